//! pest's pairs to the tree: pieces, their definitions, and the special rules.

use super::build::{Builder, Parts, mismatch};
use super::grammar::{Node, ParseResult, Rule};
use super::token::RESERVED;
use super::tree::{ItemKind, PieceName, SpecialRule};
use crate::arith::Int;
use crate::board::{Fairy, Piece, Role, Side};
use crate::source::Diagnostic;

pub fn colour(parts: &mut Parts) -> ParseResult<Side> {
    Ok(if parts.need(Rule::colour)?.as_str() == "black" { Side::Black } else { Side::White })
}

/// A definition in its standard form, if the language could hold it.
pub fn checked_piece(fairy: Fairy) -> Result<Fairy, String> {
    match RESERVED.contains(&&*fairy.name) {
        true => Err(format!("`{}` is a keyword, and cannot name a piece", fairy.name)),
        false => fairy.checked(),
    }
}

impl Builder<'_> {
    pub fn piece(&self, node: Node) -> ParseResult<PieceName> {
        let mut parts = Parts::of(node);
        self.role(colour(&mut parts)?, &parts.any()?)
    }

    fn role(&self, side: Side, node: &Node) -> ParseResult<PieceName> {
        if node.as_rule() == Rule::fairy {
            return Ok(PieceName::Fairy(side, Box::new(self.word(node))));
        }
        let role = Role::all().find(|role| role.name() == node.as_str()).ok_or_else(mismatch)?;
        Ok(PieceName::BuiltIn(Piece::Of(side, role)))
    }

    pub fn new_piece(&self, mut parts: Parts) -> ParseResult<ItemKind> {
        let name = self.word(&parts.need(Rule::name)?);
        let mut fairy = Fairy { name: name.text.clone(), ..Fairy::default() };
        for attribute in Parts::of(parts.need(Rule::attributes)?).all(Rule::attribute) {
            let all = |rule| Parts::of(attribute.clone()).all(rule);
            let mut texts = all(Rule::string).map(|it| self.quoted(&it).text);
            let sizes = all(Rule::size).map(|it| self.size(it)).collect::<ParseResult<Vec<_>>>()?;
            match Parts::of(attribute.clone()).any()?.as_rule() {
                Rule::kw_letter if fairy.letter.is_empty() => fairy.letter.extend(texts.next()),
                Rule::kw_picture if fairy.picture.is_empty() => fairy.picture.extend(texts),
                Rule::kw_royal => fairy.royal = true,
                Rule::kw_leaps => fairy.leaps.extend(sizes),
                Rule::kw_circles => fairy.circles.extend(sizes),
                Rule::kw_rides if all(Rule::kw_primes).count() > 0 => {
                    fairy.prime_rides.extend(sizes)
                }
                Rule::kw_rides => fairy.rides.extend(sizes),
                _ => {
                    return Err(
                        Diagnostic::error("this is said twice").label(self.span(&attribute), "")
                    );
                }
            }
        }
        let fairy =
            checked_piece(fairy).map_err(|why| Diagnostic::error(why).label(name.span, ""))?;
        Ok(ItemKind::Piece(name, Box::new(fairy)))
    }

    fn size(&self, node: Node) -> ParseResult<[i64; 2]> {
        let mut parts = Parts::of(node);
        let mut part =
            || self.number(&parts.need(Rule::number)?).map(|it| it.to_i64().unwrap_or(i64::MAX));
        Ok([part()?, part()?])
    }

    pub fn special_rule(&self, node: Node) -> ParseResult<SpecialRule> {
        let (rule, mut parts) = (node.as_rule(), Parts::of(node));
        Ok(match rule {
            Rule::promotes => {
                let (side, ranks) = (colour(&mut parts)?, self.exprs(parts.need(Rule::list)?)?);
                let roles =
                    parts.into_iter().filter(|it| matches!(it.as_rule(), Rule::fairy | Rule::role));
                let choices = roles.map(|it| self.role(side, &it)).collect::<ParseResult<_>>()?;
                SpecialRule::Promotes(side, ranks, choices)
            }
            Rule::wins => {
                let side = colour(&mut parts)?;
                SpecialRule::Wins(side, parts.all(Rule::name).map(|it| self.word(&it)).collect())
            }
            Rule::kings => SpecialRule::SeveralKings(colour(&mut parts)?),
            Rule::unmoved => SpecialRule::Unmoved(self.exprs(parts.need(Rule::list)?)?),
            Rule::en_passant => SpecialRule::EnPassant(self.expr(parts.need(Rule::expr)?)?),
            _ => {
                let limit = self.number(&parts.need(Rule::number)?)?;
                let count =
                    parts.seek(Rule::number).map_or(Ok(Int::ZERO), |it| self.number(&it))?;
                SpecialRule::MoveRule(limit, count)
            }
        })
    }
}

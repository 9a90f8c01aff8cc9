//! The statements that ask for special rules.

use std::collections::BTreeSet;

use super::plan::Plan;
use super::state::Layout;
use crate::board::{
    Family, Game, Lookup, MoveRule, Piece, Position, Promotion, Region, Role, Special, Square,
    SymbolicSquare, Win,
};
use crate::elaborate::errors::{SourceResult, error};
use crate::elaborate::evaluator::Evaluator;
use crate::elaborate::value::Scope;
use crate::source::Span;
use crate::syntax::tree::{SpecialRule, Word};

/// What those statements come to. Where two disagree, the later counts.
#[derive(Default)]
pub struct Asked {
    pub first: Option<Span>,
    pub several_kings: [bool; 2],
    /// It has no rights yet.
    special: Special,
    pub unmoved: Vec<(Region, Span)>,
}

fn win(word: &Word) -> SourceResult<Win> {
    Win::named(&word.text).ok_or_else(|| {
        let names = Win::ALL.map(|it| format!("`{}`", it.name())).join(", ");
        error(word.span, format!("no way to win is called `{}`", word.text))
            .note(format!("there are {names}"))
    })
}

impl<'a> Layout<'_, 'a> {
    pub(super) fn special_rule(
        &mut self,
        rule: &'a SpecialRule,
        span: Span,
        scope: &Scope<'a>,
    ) -> SourceResult<()> {
        let name = match rule {
            SpecialRule::Promotes(..) => "promotion",
            SpecialRule::Wins(..) => "other ways to win",
            SpecialRule::SeveralKings(_) => "several kings",
            SpecialRule::Unmoved(_) => "the double step and castling",
            SpecialRule::EnPassant(_) => "en passant",
            SpecialRule::MoveRule(..) => "the move rule",
        };
        self.ev.allow_special(name, span)?;
        self.plan.asked.first.get_or_insert(span);
        let frame = &scope.frame;
        if !matches!(rule, SpecialRule::Unmoved(_)) {
            self.require_board(span)?;
        }
        let known = |point: &SymbolicSquare| {
            frame
                .outward(point)
                .as_square()
                .ok_or_else(|| error(span, "this cannot depend on a variable"))
        };
        let special = &mut self.plan.asked.special;
        match rule {
            SpecialRule::Promotes(side, ranks, choices) => {
                if !frame.is_upright() {
                    return Err(error(
                        span,
                        "a position with promotion cannot be turned or swapped",
                    ));
                }
                let ranks = self.ev.numbers(ranks, scope)?.into_iter();
                let ranks = ranks.map(|y| Ok(known(&SymbolicSquare::new(0, y))?.y));
                let mut roles = Vec::<Role>::new();
                for choice in choices {
                    roles.extend(
                        self.ev.piece(choice, span)?.role().filter(|it| !roles.contains(it)),
                    );
                }
                let roles = if roles.is_empty() { Promotion::USUAL.into() } else { roles };
                special.promotions[*side as usize] =
                    Promotion { ranks: ranks.collect::<SourceResult<_>>()?, roles };
            }
            SpecialRule::Wins(side, words) => {
                special.set_wins(
                    frame.side(*side),
                    words.iter().map(win).collect::<SourceResult<_>>()?,
                );
            }
            SpecialRule::EnPassant(square) => {
                special.en_passant = Some(known(&self.ev.square(square, scope)?)?)
            }
            SpecialRule::MoveRule(limit, count) => {
                let rule = MoveRule::new(count.clone(), limit.clone());
                special.move_rule = Some(rule.map_err(|why| error(span, why))?);
            }
            SpecialRule::SeveralKings(side) => {
                self.plan.asked.several_kings[frame.side(*side) as usize] = true
            }
            SpecialRule::Unmoved(list) => self.squares(list, scope, &mut |this, (at, span)| {
                let region = this.region(frame.outward(&at), span)?;
                this.plan.asked.unmoved.push((region, span));
                Ok(())
            })?,
        }
        Ok(())
    }
}

impl Evaluator<'_> {
    /// The special rules of a position with no parameters. An empty square has no right.
    pub fn special(&self, plan: &Plan, position: &Position) -> SourceResult<Special> {
        let Asked { special, unmoved, .. } = &plan.asked;
        let Some((_, first)) = unmoved.first() else { return Ok(special.clone()) };
        let board = Lookup::new(position).map_err(|why| error(*first, why.0))?;
        let mut rights = BTreeSet::<Square>::new();
        for (region, span) in unmoved {
            let families = vec![Family { piece: Piece::Void, region: region.clone() }];
            let squares = Position::new(Game::CHESS, position.turn, Vec::new(), families);
            let squares = squares.listed(Position::LISTED).ok_or_else(|| {
                error(*span, format!("`unmoved` takes at most {} squares", Position::LISTED))
            })?;
            self.charge(squares.pieces.len(), *span)?;
            let has_piece = |at: &Square| board.get(at).is_some_and(|it| it.side().is_some());
            rights.extend(squares.pieces.into_iter().map(|it| it.0).filter(has_piece));
        }
        Ok(Special { rights, ..special.clone() })
    }
}

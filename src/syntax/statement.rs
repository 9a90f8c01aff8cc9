//! pest's pairs to the tree: statements.

use super::build::{Builder, Parts, exact, mismatch};
use super::expr::{binary, operator};
use super::grammar::{Node, ParseResult, Rule};
use super::outline::check_line;
use super::piece::colour;
use super::slip::Slip;
use super::text::{INVISIBLE, lines};
use super::tree::{
    AnyStatement, Block, Choice, Comparison, Expr, ExprKind, Leg, Loop, Mark, MoveStatement,
    Operator, PieceName, PlaceStatement, Placed, Statement, StatementKind, Symmetry, Word,
};
use crate::board::Piece;
use crate::source::Span;

impl Builder<'_> {
    pub fn block(&self, node: Node) -> ParseResult<Block> {
        let span = self.span(&node);
        let Some(large) = self.excerpt.large_block(span.start) else {
            let statements = Parts::of(node).all(Rule::statement).map(|it| self.statement(it));
            return Ok(Block { statements: exact(statements)?, span });
        };
        let mut statements = Vec::new();
        large.statements(|node, offset| {
            self.inside(&large, offset).statement(node).map(|it| statements.push(it))
        })?;
        statements.shrink_to_fit();
        Ok(Block { statements, span })
    }

    fn statement(&self, node: Node) -> ParseResult<Statement> {
        let node = Parts::of(node).any()?;
        let (span, rule) = (self.span(&node), node.as_rule());
        let mut parts = Parts::of(node.clone());
        let parts = &mut parts;
        let expr = |parts: &mut Parts| self.expr(parts.need(Rule::expr)?);
        let list = |parts: &mut Parts| self.exprs(parts.need(Rule::list)?);
        let block = |parts: &mut Parts| self.block(parts.need(Rule::block)?);
        let reference = |parts: &mut Parts| self.operand(parts.need(Rule::reference)?);
        let kind = match rule {
            Rule::constant => self
                .binding(Parts::of(node))
                .map(|(name, value)| StatementKind::Let(name, value))?,
            Rule::carried => self
                .binding(Parts::of(node))
                .map(|(name, value)| StatementKind::Var(name, value))?,
            Rule::repeat => StatementKind::For(Box::new(Loop {
                variable: self.word(&parts.need(Rule::variable)?),
                over: self.range(parts.need(Rule::range)?)?,
                down_to: parts.take(Rule::kw_down).map(|_| expr(parts)).transpose()?,
                body: block(parts)?,
            })),
            Rule::branch => {
                let mut branches = Vec::new();
                while parts.take(Rule::kw_if).is_some() {
                    branches.push((expr(parts)?, block(parts)?));
                    parts.take(Rule::kw_else);
                }
                StatementKind::If(
                    branches,
                    parts.take(Rule::block).map(|it| self.block(it)).transpose()?,
                )
            }
            Rule::routine | Rule::state => {
                StatementKind::Definition(Box::new(self.definition(node)?))
            }
            Rule::turn => StatementKind::Turn(colour(parts)?),
            Rule::game => StatementKind::Game(self.word(&parts.need(Rule::name)?)),
            Rule::place => StatementKind::Place(Box::new(self.place(node)?)),
            Rule::place_any => StatementKind::PlaceAny(Box::new(AnyStatement {
                what: reference(parts)?,
                at: list(parts)?,
                within: parts.take(Rule::kw_within).map(|_| expr(parts)).transpose()?,
            })),
            Rule::overlay if parts.take(Rule::kw_over).is_some() => {
                StatementKind::Over(block(parts)?)
            }
            Rule::overlay => StatementKind::Also(block(parts)?),
            Rule::exit => StatementKind::Exit(block(parts)?),
            Rule::background => StatementKind::Background(self.piece(parts.need(Rule::piece)?)?),
            Rule::matrix => {
                let cells = [reference(parts)?, reference(parts)?, reference(parts)?];
                StatementKind::Matrix(Box::new((cells, [expr(parts)?, expr(parts)?])))
            }
            Rule::edge => StatementKind::Edge(expr(parts)?, expr(parts)?),
            Rule::clear => StatementKind::Clear(list(parts)?),
            Rule::diagram => {
                parts.any()?;
                let at = parts.take(Rule::kw_at).map(|_| expr(parts)).transpose()?;
                let rows = self.quoted(&parts.any()?);
                for (at, row) in lines(&rows.text) {
                    check_line(row, Span { start: rows.span.start + at, ..rows.span })?;
                }
                StatementKind::Diagram(at, rows)
            }
            Rule::arrow => StatementKind::Arrow(expr(parts)?, expr(parts)?),
            Rule::highlight => StatementKind::Highlight(list(parts)?),
            Rule::region => StatementKind::Region(list(parts)?),
            Rule::play => StatementKind::Move(Box::new(self.play(Parts::of(node))?)),
            Rule::choose => {
                let choices = Parts::of(node).all(Rule::choice).map(|choice| self.choice(choice));
                StatementKind::Choose(colour(parts)?, choices.collect::<ParseResult<_>>()?)
            }
            Rule::call => match (reference(parts)?, parts.seek(Rule::expr)) {
                (target, Some(value)) => StatementKind::Assign(target, self.expr(value)?),
                (line, None) => StatementKind::Call(line),
            },
            Rule::with => StatementKind::With(reference(parts)?, block(parts)?),
            Rule::together => StatementKind::Together(block(parts)?),
            Rule::free_move => StatementKind::FreeMove,
            Rule::assume_side => {
                StatementKind::AssumeSide(colour(parts)?, self.prose(&parts.any()?))
            }
            Rule::assume_value => StatementKind::AssumeValue(expr(parts)?),
            Rule::assume_none => StatementKind::AssumeNoValue,
            Rule::pass => StatementKind::Pass(colour(parts)?),
            Rule::promotes
            | Rule::wins
            | Rule::kings
            | Rule::unmoved
            | Rule::en_passant
            | Rule::move_rule => StatementKind::Special(Box::new(self.special_rule(node)?)),
            Rule::mate => StatementKind::Mate,
            _ => return Err(mismatch()),
        };
        Ok(Statement { kind, span })
    }

    /// Quoted text, with its line breaks and indentation made single spaces.
    fn prose(&self, node: &Node) -> Word {
        let Word { text, span } = self.quoted(node);
        Word {
            text: text.replace(INVISIBLE, "").split_whitespace().collect::<Vec<_>>().join(" "),
            span,
        }
    }

    fn place(&self, node: Node) -> ParseResult<PlaceStatement> {
        let mut contents = Vec::new();
        let (mut gadget, mut symmetries, mut at, mut label) = (None, Vec::new(), Vec::new(), None);
        for part in node.into_inner() {
            match (part.as_rule(), part.as_str()) {
                (Rule::content, "empty") => contents.push(None),
                (Rule::content, "void") => contents.push(Some(PieceName::BuiltIn(Piece::Void))),
                (Rule::content, text) if text.starts_with("neutral") => {
                    contents.push(Some(PieceName::BuiltIn(Piece::Obstacle)))
                }
                (Rule::content, _) => contents.push(Some(self.piece(Parts::of(part).any()?)?)),
                (Rule::reference, _) => gadget = Some(self.operand(part)?),
                (Rule::symmetry, "mirrored") => symmetries.push(Symmetry::Mirrored),
                (Rule::symmetry, "flipped") => symmetries.push(Symmetry::Flipped),
                (Rule::symmetry, "transposed") => symmetries.push(Symmetry::Transposed),
                (Rule::symmetry, _) => symmetries.push(Symmetry::Swapped),
                (Rule::list, _) => at = self.exprs(part)?,
                (Rule::label, _) => {
                    let mut named = Parts::of(Parts::of(part).need(Rule::named)?);
                    let name = self.word(&named.any()?);
                    label = Some((
                        name,
                        named.take(Rule::index).map_or(Ok(Vec::new()), |it| self.exprs(it))?,
                    ));
                }
                _ => {}
            }
        }
        Ok(PlaceStatement {
            what: gadget.map_or(Placed::Contents(contents), Placed::Gadget),
            symmetries,
            at,
            label,
        })
    }

    fn play(&self, mut parts: Parts) -> ParseResult<MoveStatement> {
        let (piece, from) = (self.piece(parts.any()?)?, self.expr(parts.any()?)?);
        let mut legs = Vec::new();
        while let Some(sign) = parts.take(Rule::to).or_else(|| parts.take(Rule::kw_takes)) {
            let to = self.expr(parts.any()?)?;
            if let ExprKind::Binary(Operator::Compare(Comparison::Greater), left, right) = &to.kind
            {
                let between = Span { start: left.span.end, end: right.span.start, ..to.span };
                return Err(Slip::Spelling { written: ">", meant: "->" }.at(between));
            }
            legs.push(Leg { takes: sign.as_rule() == Rule::kw_takes, to });
        }
        legs.shrink_to_fit();
        let endless = parts.take(Rule::kw_forever).is_some();
        let marks = parts.into_iter().map(|mark| Ok((self.mark(mark.clone())?, self.span(&mark))));
        Ok(MoveStatement { piece, from, legs, endless, marks: marks.collect::<ParseResult<_>>()? })
    }

    fn mark(&self, node: Node) -> ParseResult<Mark> {
        let rule = node.as_rule();
        let mut parts = Parts::of(node);
        parts.any().ok();
        Ok(match rule {
            Rule::kw_check => Mark::Check,
            Rule::forced => match parts.seek(Rule::reference) {
                Some(threat) => Mark::ForcedBy(self.operand(threat)?),
                None => Mark::Forced,
            },
            Rule::assume => Mark::Assume(self.prose(&parts.any()?)),
            _ => {
                let condition =
                    parts.take(Rule::kw_if).map(|_| self.expr(parts.any()?)).transpose()?;
                Mark::Otherwise(condition, self.block(parts.any()?)?)
            }
        })
    }

    fn choice(&self, node: Node) -> ParseResult<Choice> {
        let span = self.span(&node);
        let mut parts = Parts::of(node);
        let fresh = parts.take(Rule::kw_fresh).is_some();
        let variable = self.word(&parts.any()?);
        let range = parts.take(Rule::kw_in).map(|_| self.range(parts.any()?)).transpose()?;
        let mut conditions = Vec::new();
        if let Some(sign) = parts.take(Rule::comparison) {
            let chosen = Expr { kind: ExprKind::Name(variable.text.clone()), span: variable.span };
            conditions.push(binary(operator(&sign), chosen, self.expr(parts.any()?)?));
        }
        let pool = parts.take(Rule::kw_from).map(|_| self.operand(parts.any()?)).transpose()?;
        conditions.extend(parts.seek(Rule::expr).map(|it| self.expr(it)).transpose()?);
        Ok(Choice { fresh, variable, range, conditions, pool, span })
    }
}

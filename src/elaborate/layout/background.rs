//! `background`: a piece on every square that nothing else is said of.

use super::plan::{Entry, Plan, Purpose, Squares};
use super::state::{Layout, Writing};
use crate::arith::{Constraint, Linear, Var};
use crate::board::{Contents, Family, Piece, Position, Region, Side, SymbolicSquare, complement};
use crate::elaborate::errors::{SourceResult, error};
use crate::elaborate::evaluator::Evaluator;
use crate::elaborate::program::Origin;
use crate::elaborate::value::Scope;
use crate::kernel::chase::{Matrix, Picture};
use crate::source::Span;
use crate::syntax::tree::PieceName;

/// The most squares of a cell, or of what lies over a background in a chase.
const PICTURE: usize = 100_000;

#[derive(Clone)]
pub struct Background {
    /// A matrix may stand on an empty board.
    pub piece: Option<Piece>,
    pub origin: Origin,
    pub matrix: Option<Matrix>,
}

impl<'a> Layout<'_, 'a> {
    pub(super) fn require_board(&self, span: Span) -> SourceResult<()> {
        let is_board = matches!(self.purpose, Purpose::Position | Purpose::Lemma);
        if !(is_board && self.here.writing == Writing::Beside && self.is_plain()) {
            return Err(error(span, "this belongs in a position, and cannot depend on a variable"));
        }
        Ok(())
    }

    /// It comes first, since it decides what the dots of later diagrams mean.
    pub(super) fn background(
        &mut self,
        piece: &PieceName,
        span: Span,
        scope: &Scope<'a>,
    ) -> SourceResult<()> {
        self.require_board(span)?;
        let piece = scope.frame.piece(self.ev.piece(piece, span)?);
        match (&self.ev.background, self.plan.entries.first()) {
            (Some(earlier), _) if earlier.piece == Some(piece) => Ok(()),
            (Some(earlier), _) => {
                Err(error(span, "a board has only one background, which comes before its matrix")
                    .label(earlier.origin.span, "the first"))
            }
            (None, Some(entry)) => Err(error(span, "the background must come before all pieces")
                .label(entry.origin.span, "this is placed earlier")),
            (None, None) if piece.is_royal() => {
                Err(error(span, "a royal piece cannot be the background"))
            }
            (None, None) => {
                let origin = Origin { span, placement: None };
                self.ev.background = Some(Background { piece: Some(piece), origin, matrix: None });
                Ok(())
            }
        }
    }
}

impl Plan {
    /// All that hides the background.
    pub fn drawn(&self) -> impl Iterator<Item = &Entry> {
        self.holes.iter().chain(&self.gaps).chain(&self.entries)
    }
}

impl Evaluator<'_> {
    /// Adds the background's pieces to a plan, as families. One with a matrix has none.
    pub fn fill(&mut self, plan: &mut Plan) -> SourceResult<()> {
        let Some(Background { piece: Some(piece), origin, matrix: None }) = self.background else {
            return Ok(());
        };
        let names = &["x", "y", "z"][..self.game.dimensions()];
        let indices: Vec<Var> = names.iter().map(|name| self.variable(*name)).collect();
        let point = SymbolicSquare(
            [0, 1, 2].map(|at| indices.get(at).map_or(Linear::default(), |it| (*it).into())),
        );
        let mut holes: Vec<Vec<Constraint>> = Vec::new();
        for entry in plan.drawn() {
            let intricate = || {
                error(entry.origin.span, "these squares are too intricate to lie over a background")
            };
            let each = entry.squares.region().membership().ok_or_else(intricate)?;
            let rows = each.iter().map(|rows| point.put_into(rows));
            let possible = rows.filter(|rows| rows.iter().all(|row| row.truth() != Some(false)));
            holes.extend(
                possible.map(|rows| rows.into_iter().filter(|row| row.truth().is_none()).collect()),
            );
        }
        let cases = complement(&self.facts, holes);
        self.charge(cases.len(), origin.span)?;
        plan.entries.extend(cases.iter().map(|case| {
            let (point, indices) = (point.clone(), indices.clone());
            let region = Region { point, indices, constraints: case.since(&self.facts) };
            Entry { contents: Some(piece.into()), squares: Squares::Many(Box::new(region)), origin }
        }));
        Ok(())
    }

    /// What a plan lays over the background, if that is few and known squares.
    pub fn picture(&self, plan: &Plan) -> Option<Picture> {
        let mut picture = Picture::default();
        let mut room = PICTURE;
        for Entry { contents, squares, .. } in plan.drawn() {
            let contents = contents.map_or(Some(Contents::EMPTY), |it| {
                it.as_piece(self.game.roles()).map(Contents::from)
            })?;
            let squares = match squares {
                Squares::Known(square) => vec![square.clone()],
                Squares::Many(region) => {
                    let mut vars = region
                        .point
                        .vars()
                        .chain(region.constraints.iter().flat_map(|it| it.form().vars()));
                    vars.all(|var| region.indices.contains(&var)).then_some(())?;
                    let families = vec![Family { piece: Piece::Void, region: (**region).clone() }];
                    let alone = Position::new(self.game, Side::Black, Vec::new(), families);
                    alone.cut(None, room).ok()?.iter().map(|(square, _)| square).collect()
                }
            };
            room = room.checked_sub(squares.len())?;
            for square in squares {
                picture.insert(square.as_step()?, contents);
            }
        }
        Some(picture)
    }
}

//! The referee's two questions about a whole board of draughts: whether a side can move or jump
//! anywhere, and where a long jump first fails. Arithmetic rules squares out, and a square that it
//! suggests is then looked at.

use std::rc::Rc;

use crate::arith::{Constraint, Facts, Int, Meter};
use crate::board::{Move, Piece, Side, Square, SymbolicSquare, TooHard};
use crate::rules::leg::Leg;
use crate::rules::{Board, Illegal};

const FUEL: u64 = 5_000_000;

/// Each piece with conditions on the coordinates of its squares.
struct Survey(Vec<(Piece, Vec<Constraint>)>);

fn too_hard() -> TooHard {
    TooHard("the families are too intricate to search for jumps".into())
}

impl Survey {
    fn of(board: &Board) -> Result<Self, TooHard> {
        let mut all = Vec::new();
        for family in board.position().all_families() {
            let cases = family.region.membership().ok_or_else(too_hard)?;
            all.extend(cases.into_iter().map(|rows| (family.piece, rows)));
        }
        Ok(Self(all))
    }

    /// The ways for a point to hold a piece of one side, or any piece.
    fn holding(
        &self,
        point: &SymbolicSquare,
        side: Option<Side>,
    ) -> impl Iterator<Item = Vec<Constraint>> {
        let wanted = self.0.iter().filter(move |(piece, _)| side.is_none() || piece.side() == side);
        wanted.map(|(_, rows)| point.put_into(rows))
    }
}

impl Board {
    /// One hop, or one step, of the side to move.
    pub(super) fn find_move(&self, hop: bool) -> Result<Option<Move>, TooHard> {
        let side = self.turn();
        let of_piece = |(from, piece): (&Square, Piece)| {
            let to =
                if hop { self.hops(from, piece).next() } else { self.steps(from, piece).next() };
            Some(Move::new(from.clone(), to?))
        };
        let far = self
            .lazy_board()
            .map(|it| it.node_past(self.changed().map(|it| it.0)))
            .unwrap_or_default();
        let far = far.iter().filter(|it| it.1.side() == Some(side)).map(|(at, piece)| (at, *piece));
        let found = self.singles(side).chain(far).find_map(of_piece);
        if found.is_some() || self.start().families.iter().all(|it| it.piece.side() != Some(side)) {
            return Ok(found);
        }
        let (survey, mut facts) = (Survey::of(self)?, Facts::new(Rc::new(Meter::new(FUEL))));
        let axes = [facts.invent(), facts.invent()];
        let (from, mut is_sure) = (SymbolicSquare::new(axes[0], axes[1]), true);
        for (piece, rows) in survey.0.iter().filter(|(piece, _)| piece.side() == Some(side)) {
            let Some(here) = facts.and(from.put_into(rows)) else { continue };
            for step in self.game().steps(*piece) {
                let (next, to) = (from.along(step, 1), from.along(step, 1 + i64::from(hop)));
                let ready = match hop {
                    true => {
                        survey.holding(&next, Some(!side)).filter_map(|r| here.and(r)).collect()
                    }
                    false => vec![here.clone()],
                };
                for case in ready.iter().flat_map(|case| case.minus_all(survey.holding(&to, None)))
                {
                    let square = case.example(&axes).map(|values| from.evaluate(&values));
                    let square = square.filter(|square| self.get(square) == Some(*piece));
                    if let Some(found) = square.and_then(|square| of_piece((&square, *piece))) {
                        return Ok(Some(found));
                    }
                    is_sure = false;
                }
            }
        }
        if is_sure { Ok(None) } else { Err(too_hard()) }
    }

    pub(super) fn first_obstacle(&self, leg: &Leg) -> Result<Option<Illegal>, TooHard> {
        let (survey, mut facts) = (Survey::of(self)?, Facts::new(Rc::new(Meter::new(FUEL))));
        let gone = facts.invent();
        let last = leg.length.iter().map(|length| Constraint::at_most(gone, length.clone()));
        let facts = facts.assuming(last.chain([Constraint::at_least(gone, 1)]));
        let point = SymbolicSquare::from(&leg.from).along(leg.step, gone);
        let even = Constraint::multiple(gone.into(), &Int::new(2));
        let (over, onto) = (facts.assuming([even.negated()]), facts.assuming([even]));
        let mut cases = over.minus_all(survey.holding(&point, Some(!self.turn())));
        cases.extend(survey.holding(&point, None).filter_map(|rows| onto.and(rows)));
        let mut suspects: Vec<_> =
            cases.iter().filter_map(|case| Some(case.example(&[gone])?.get(gone))).collect();
        suspects.sort();
        match suspects.iter().find_map(|gone| self.obstacle(leg, gone)) {
            None if !cases.is_empty() => Err(too_hard()),
            found => Ok(found),
        }
    }
}

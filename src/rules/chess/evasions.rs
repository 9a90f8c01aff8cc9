//! The ways out of check. Even on an infinite board they are finitely many.

use std::ops::ControlFlow;

use crate::arith::{Constraint, Int, Var};
use crate::board::{Family, Lookup, Move, Piece, Region, Role, Square, SymbolicSquare, TooHard};
use crate::rules::Board;

/// Up to this length, every square of a check is tried for a block.
const SHORT: i64 = 100;

/// The most squares of a longer check that are tried.
const CROSSINGS: usize = 100_000;

impl Board {
    /// The legal moves, in order, of a side that is in check; none if it is not. The board must need
    /// no special rule.
    pub fn evasions(&mut self) -> Result<Vec<Move>, TooHard> {
        let mut moves = Vec::new();
        let _ = self.each_evasion(|play| {
            moves.push(play);
            ControlFlow::Continue(())
        })?;
        moves.sort();
        moves.dedup();
        Ok(moves)
    }

    /// One of them, if there is any.
    pub(super) fn first_evasion(&mut self) -> Result<Option<Move>, TooHard> {
        let mut first = None;
        let _ = self.each_evasion(|play| {
            first = Some(play);
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// A king moves, or another piece takes the first checker or steps in its way.
    fn each_evasion(
        &mut self,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, TooHard> {
        let (side, go_on) = (self.turn(), Ok(ControlFlow::Continue(())));
        let checkers = self.checkers(side);
        let (Some(king), Some(checker)) = (self.king(side).cloned(), checkers.first()) else {
            return go_on;
        };
        let mut stops = |board: &mut Self, moves: Vec<Move>| {
            moves.into_iter().any(|play| board.is_legal(&play) && visit(play).is_break())
        };
        let onto = |square: &Square, movers: Vec<Square>| -> Vec<Move> {
            let others = movers.into_iter().filter(|from| *from != king);
            others.map(|from| Move::new(from, square.clone())).collect()
        };
        let flights =
            self.rays(&king, Piece::Of(side, Role::KING)).flat_map(|ray| ray.moves(1)).collect();
        let captures = onto(checker, self.attackers(checker, side));
        if stops(self, flights) || stops(self, captures) {
            return Ok(ControlFlow::Break(()));
        }
        let line = Move::new(checker.clone(), king.clone());
        let check = self.get(checker).and_then(|piece| self.movement(piece, &line));
        // Fairy riders may check along one line, so that one piece can stop them both.
        let may_be_blocked = checkers.len() == 1 || !self.is_orthodox();
        let Some((movement, length)) = check.filter(|_| may_be_blocked) else { return go_on };
        let reach = (length > Int::new(SHORT) && self.lazy_board().is_none())
            .then(|| self.reach())
            .transpose()?;
        let (mut gone, mut square) = (Int::ZERO, king.clone());
        for _ in 0..CROSSINGS {
            let further = match &reach {
                Some(reach) => {
                    reach.first_on_ray(&square, -movement.step).map(|(further, _)| further)
                }
                None => Some(Int::ONE),
            };
            let Some(further) = further.filter(|further| &gone + further < length) else {
                return go_on;
            };
            (gone, square) = (gone + &further, square.along(-movement.step, &further));
            let blockers = self.reaching(&square, side, |movement| movement.quiet);
            if stops(self, onto(&square, blockers)) {
                return Ok(ControlFlow::Break(()));
            }
        }
        Err(TooHard(format!(
            "pieces aim at more than {CROSSINGS} squares of the check from {checker}"
        )))
    }

    /// The squares to which the side to move could go if nothing were ever in the way.
    fn reach(&self) -> Result<Lookup, TooHard> {
        let single = |(square, piece): (&Square, Option<Piece>)| {
            Some(Family { piece: piece?, region: Region::single(SymbolicSquare::from(square)) })
        };
        let all = self.start().all_families().chain(self.changed().filter_map(single));
        let mut families = Vec::new();
        for Family { piece, region } in all.filter(|f| f.piece.side() == Some(self.turn())) {
            let last = region.indices.iter().max().unwrap_or(&Var::FIRST_NAMED);
            let steps = Var(last.0 + 1);
            for movement in self.game().movements(piece).iter().filter(|movement| movement.quiet) {
                let mut region = region.clone();
                region.point = region.point.along(movement.step, steps);
                region.indices.push(steps);
                let bound = if movement.slides { Constraint::at_least } else { Constraint::equal };
                region.constraints.push(bound(steps, 1));
                families.push(Family { piece, region });
            }
        }
        Lookup::new(&self.start().with(Vec::new(), families))
    }
}

//! Which pieces have a clear way to a square.

use super::Board;
use crate::arith::Int;
use crate::board::{Move, Movement, Piece, Side, Square, Step};

impl Board {
    /// The pieces of `by` that could take on the square, pinned or not.
    pub fn attackers(&self, square: &Square, by: Side) -> Vec<Square> {
        self.reaching(square, by, |movement| movement.captures)
    }

    /// The pieces of `by` that have a clear way to the square by a movement that `suits`.
    pub fn reaching(
        &self,
        square: &Square,
        by: Side,
        suits: impl Fn(&Movement) -> bool,
    ) -> Vec<Square> {
        let ways = self.ways(by).iter();
        let reaches = |way: &Movement| {
            let (distance, piece) = if way.slides {
                self.first_on_ray(square, -way.step)?
            } else {
                (Int::ONE, self.get(&square.along(-way.step, &Int::ONE))?)
            };
            let fits = |movement: &Movement| {
                movement.step == way.step
                    && (movement.slides || distance == Int::ONE)
                    && suits(movement)
            };
            (piece.side() == Some(by) && self.game().movements(piece).iter().any(fits))
                .then(|| square.along(-way.step, &distance))
        };
        ways.filter_map(reaches).collect()
    }

    /// The pieces that give check to this side.
    pub fn checkers(&self, side: Side) -> Vec<Square> {
        if self.is_special() {
            return self.checks(side).into_iter().map(|check| check.from).collect();
        }
        let king = self.king(side).filter(|_| !self.is_known_safe(side));
        king.map_or_else(Vec::new, |king| self.attackers(king, !side))
    }

    pub fn in_check(&self, side: Side) -> bool {
        !self.checkers(side).is_empty()
    }

    /// A movement by which the piece makes the move, and the number of steps. Its way is clear if
    /// that of any is.
    pub fn movement(&self, piece: Piece, Move { from, to, .. }: &Move) -> Option<(Movement, Int)> {
        let fitting = |movement: &Movement| match movement.slides {
            true => Some((*movement, from.steps_to(to, movement.step)?)),
            false => (from.along(movement.step, &Int::ONE) == *to).then_some((*movement, Int::ONE)),
        };
        let mut all = self.game().movements(piece).iter().filter_map(fitting);
        if self.is_orthodox() {
            return all.next();
        }
        all.min_by_key(|(movement, length)| self.blocker(from, movement.step, length).is_some())
    }

    /// The nearest piece that is fewer than `length` steps on, and its distance.
    pub(super) fn blocker(&self, from: &Square, step: Step, length: &Int) -> Option<(Int, Piece)> {
        (*length > Int::ONE).then(|| self.first_on_ray(from, step))?.filter(|it| it.0 < *length)
    }
}

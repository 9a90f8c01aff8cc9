//! The moves of one piece.

use super::windings::is_prime;
use crate::arith::Int;
use crate::board::{Move, Piece, Square, Step};
use crate::rules::Board;

/// The moves of a piece in one direction: from one step to `length` steps, or without end.
#[derive(Clone, Debug)]
pub struct Ray {
    pub from: Square,
    pub step: Step,
    pub length: Option<Int>,
    /// Whether only a prime number of steps counts.
    pub primes: bool,
}

impl Ray {
    /// One leap.
    pub(super) fn leap(from: &Square, step: Step) -> Self {
        Self { from: from.clone(), step, length: Some(Int::ONE), primes: false }
    }

    /// Whether it has the move of so many steps, which are at least one.
    pub fn has(&self, steps: &Int) -> bool {
        self.length.as_ref().is_none_or(|it| steps <= it) && (!self.primes || is_prime(steps))
    }

    pub fn nth(&self, steps: &Int) -> Move {
        Move::new(self.from.clone(), self.from.along(self.step, steps))
    }

    /// Its moves of at most so many steps, the shortest first.
    pub fn moves(self, most: i64) -> impl Iterator<Item = Move> {
        let length = self.length.as_ref().and_then(Int::to_i64).map_or(most, |it| it.min(most));
        let all = (1..=length).map(Int::new);
        all.filter_map(move |steps| (!self.primes || is_prime(&steps)).then(|| self.nth(&steps)))
    }
}

impl Board {
    /// Where the piece could leap or ride from this square, with no thought for its king or for the turn.
    pub fn rays<'a>(&'a self, from: &'a Square, piece: Piece) -> impl Iterator<Item = Ray> + 'a {
        self.game().movements(piece).iter().filter_map(move |movement| {
            let first = match movement.slides {
                true => self.first_on_ray(from, movement.step).map(|(at, it)| (at, Some(it))),
                false => Some((Int::ONE, self.get(&from.along(movement.step, &Int::ONE)))),
            };
            let side = piece.side()?;
            let length =
                first.map(|(at, met)| at - i64::from(!self.may_end_on(movement, side, met)));
            let ray = Ray { from: from.clone(), step: movement.step, length, primes: false };
            ray.length.as_ref().is_none_or(Int::is_positive).then_some(ray)
        })
    }
}

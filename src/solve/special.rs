//! The methods for the pieces and rules that the faster searches lack.

use std::ops::Range;

use super::Method;
use super::budget::Budget;
use super::mate::{Plain, Ruling, Stop};
use crate::arith::Int;
use crate::board::{Border, Move, Position};

/// A move on the referee's board takes about as long as so many of the search by zones.
const STEPS_PER_MOVE: u64 = 16;

/// Whether the position has a special rule, or fairy pieces on a board so small that no slide is cut.
pub fn needs_referee(position: &Position) -> bool {
    let is_short = |edges: &[Option<Int>]| {
        let length = edges[0].as_ref().zip(edges[1].as_ref()).map(|(low, high)| high - low);
        length.and_then(|it| it.to_usize()).is_some_and(|it| it <= Plain::FAR)
    };
    let is_small =
        || position.game.dimensions() == 2 && Border::of(position).0.0.chunks(2).all(is_short);
    position.special_rule().is_some() || position.game.has_fairies() && is_small()
}

impl Method for Plain {
    fn rule(&mut self, open: Range<u32>, budget: &Budget) -> Result<Option<Ruling>, Stop> {
        self.rule(open.start, &|moves| budget.spend(STEPS_PER_MOVE * moves))
    }

    fn line(&mut self, _: u32, _: &Budget) -> Result<Vec<Move>, Stop> {
        Ok(self.line.clone())
    }

    fn share(&self) -> u64 {
        4
    }
}

/// A method that knows nothing of the move rule, kept to the depths within which that cannot run out.
pub struct BeforeDraw {
    pub method: Box<dyn Method>,
    pub depth: u32,
}

impl Method for BeforeDraw {
    fn rule(&mut self, open: Range<u32>, budget: &Budget) -> Result<Option<Ruling>, Stop> {
        let open = open.start..open.end.min(self.depth + 1);
        if open.is_empty() { Err(Stop::TooLarge) } else { self.method.rule(open, budget) }
    }

    fn line(&mut self, depth: u32, budget: &Budget) -> Result<Vec<Move>, Stop> {
        self.method.line(depth, budget)
    }

    fn share(&self) -> u64 {
        self.method.share()
    }
}

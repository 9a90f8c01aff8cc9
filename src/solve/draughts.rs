//! The methods for draughts.

use std::ops::Range;

use super::Method;
use super::budget::Budget;
use super::mate::{Exhaustive, Ruling, Stop};
use crate::board::Move;
use crate::rules::Board;

/// None if the position is of another kind.
pub fn methods(board: &Board) -> Vec<Box<dyn Method>> {
    Exhaustive::new(board.start()).into_iter().map(|it| Box::new(it) as Box<dyn Method>).collect()
}

/// A shortest win in a finite position, if it takes at most so many moves and steps.
pub fn shortest_win(board: &Board, most: u32, steps: u64) -> Option<Vec<Move>> {
    let mut finite = Exhaustive::new(&board.position())?;
    let budget = Budget::new(super::Progress::default(), steps, &|_| true);
    let go_on = |tried| budget.spend(tried);
    for depth in 1..=most {
        if finite.rule(depth, &go_on).ok()?.mates() {
            return finite.line(depth, &|_| true).ok();
        }
    }
    None
}

impl Method for Exhaustive {
    fn rule(&mut self, open: Range<u32>, budget: &Budget) -> Result<Option<Ruling>, Stop> {
        self.rule(open.start, &|tried| budget.spend(tried)).map(Some)
    }

    fn line(&mut self, depth: u32, budget: &Budget) -> Result<Vec<Move>, Stop> {
        self.line(depth, &|tried| budget.spend(tried))
    }

    fn share(&self) -> u64 {
        1
    }
}

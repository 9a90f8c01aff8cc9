//! The methods for finitely many pieces in the plane.

use super::Method;
use super::budget::{Budget, Progress};
use super::guide::{Breadth, Hunter};
use super::mate::{Finite, Guide, Ruling, Stop};
use crate::board::Move;
use crate::rules::Board;

/// Each move looks at every piece, so beyond `MANY` the symbolic board is no slower, and beyond `FEW`
/// a hasty search is not worth starting.
const MANY: usize = 5000;
const FEW: usize = 64;

const CHECKS: Breadth = Breadth { flights: 8, quiet: 0 };
const WIDE: Breadth = Breadth { flights: 8, quiet: 12 };

/// Forced runs of checks, then all moves, which alone can say "none", then some moves between.
const SEARCHES: [(Breadth, bool); 5] = [
    (Breadth { flights: 1, quiet: 0 }, true),
    (CHECKS, false),
    (CHECKS, true),
    (Breadth { flights: 3, quiet: 4 }, true),
    (WIDE, true),
];

struct Search {
    position: Finite,
    breadth: Breadth,
    narrow: bool,
}

/// None if the position is of another kind.
pub fn methods(board: &Board) -> Vec<Box<dyn Method>> {
    let position = board.start();
    let Ok(cut) = position.cut(None, MANY) else { return Vec::new() };
    let position = &position.with(cut.iter().collect(), Vec::new());
    let method = |(breadth, narrow)| -> Option<Box<dyn Method>> {
        Some(Box::new(Search { position: Finite::new(position, narrow)?, breadth, narrow }))
    };
    SEARCHES.into_iter().map_while(method).collect()
}

/// A guide that looks wide, and gives up after so many steps.
pub fn hasty_guide(steps: u64) -> impl Guide {
    let budget = Budget::new(Progress::default(), steps, &|_| true);
    Hunter { breadth: WIDE, is_parallel: false, go_on: move |tried| budget.spend(tried) }
}

/// A mate within `depth` among few pieces, if about so many steps find one.
pub fn quickly(board: &Board, depth: u32, steps: u64) -> Option<Vec<Move>> {
    let start = board.start();
    (start.families.is_empty() && start.pieces.len() <= FEW).then_some(())?;
    let (mut position, guide) = (Finite::new(&board.position(), true)?, hasty_guide(steps));
    let rulings = (1..=depth).map_while(|depth| position.rule(depth, &guide).ok());
    let depth = rulings.flatten().next()?.depth();
    position.line(depth, &hasty_guide(steps.saturating_mul(4))).ok()
}

fn hunter(breadth: Breadth, budget: &Budget) -> impl Guide {
    Hunter { breadth, is_parallel: true, go_on: |tried| budget.spend(tried) }
}

impl Method for Search {
    fn rule(&mut self, depth: u32, budget: &Budget) -> Result<Option<Ruling>, Stop> {
        self.position.rule(depth, &hunter(self.breadth, budget))
    }

    fn line(&mut self, depth: u32, budget: &Budget) -> Result<Vec<Move>, Stop> {
        self.position.line(depth, &hunter(self.breadth, budget))
    }

    fn share(&self) -> u64 {
        if self.narrow { 1 } else { 16 }
    }
}

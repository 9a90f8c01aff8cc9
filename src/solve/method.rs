//! What the methods of search have in common.

use std::ops::Range;

use super::budget::Budget;
use super::mate::{Ruling, Stop};
use crate::board::Move;

/// A way to get rulings on one position.
pub trait Method: Send {
    /// A ruling on one of the depths that are still open. `None` if this method cannot tell at the
    /// least of them.
    fn rule(&mut self, open: Range<u32>, budget: &Budget) -> Result<Option<Ruling>, Stop>;

    /// A play that ends in mate, after a ruling that there is one within `depth`.
    fn line(&mut self, depth: u32, budget: &Budget) -> Result<Vec<Move>, Stop>;

    /// Its budget, as a multiple of that of the others.
    fn share(&self) -> u64;
}

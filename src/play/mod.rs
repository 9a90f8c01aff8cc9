//! A line on the concrete board, for particular choices.

mod cursor;
mod line_values;
mod playout;
mod replay;
mod tree;

pub use cursor::{Cursor, Event, Policy, Wishes};
pub use line_values::LineValues;
pub use playout::{Playout, Ply, play};
pub use replay::{Replay, witness};
pub use tree::climb;

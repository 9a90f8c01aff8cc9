//! Text to a tree with spans. The grammar is `grammar/ich.pest`.

mod build;
mod error;
mod excerpt;
mod expr;
mod format;
mod grammar;
mod item;
mod limits;
mod outline;
mod parse;
mod piece;
mod slip;
mod statement;
mod suggestion;
#[cfg(test)]
mod tests;
pub mod text;
pub mod token;
pub mod tree;

pub use format::format;
#[cfg(any(test, fuzzing))]
pub use format::soundness;
pub use limits::{MAX_DIGITS, MAX_ERRORS, MAX_NESTING, too_many_digits};
pub use parse::parse;
pub use piece::checked_piece;
pub use slip::{Slip, slip_near};
pub use suggestion::{STATEMENT_WORDS, closest};

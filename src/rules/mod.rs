//! How the pieces move, and a referee that plays moves on one position.

mod bearing;
mod board;
mod draughts;
mod evasions;
mod gait;
mod illegal;
mod leg;
mod shortcuts;
mod survey;
#[cfg(test)]
pub mod tests;

pub use bearing::{REACH, bearing_on_check};
pub use board::Board;
pub use gait::{Gait, diagonals, gaits};
pub use illegal::Illegal;

//! How the pieces move, and a referee that plays moves on one position.

mod board;
mod evasions;
mod gait;
mod illegal;
#[cfg(test)]
pub mod tests;

pub use board::Board;
pub use gait::{Gait, gaits};
pub use illegal::Illegal;

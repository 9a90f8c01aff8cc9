//! How the pieces move, and a referee that plays moves on one position.

mod attacks;
mod bearing;
mod board;
mod chess;
mod draughts;

mod illegal;
mod leg;
mod memory;
mod ray_cache;
mod referee;
#[cfg(test)]
pub mod tests;
mod variant;

pub use bearing::bearing_on_check;
pub use board::Board;

pub use chess::{Ray, Stretch, arcs, directions, is_prime};
pub use illegal::Illegal;
pub use variant::Standing;

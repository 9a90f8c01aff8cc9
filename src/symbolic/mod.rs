//! A position that depends on variables, and its moves.
//!
//! Each question is answered by the cases in which the answer *may* be yes. No case means surely no.

mod attack;
mod draughts;
mod layer;
mod moves;
mod scene;
mod sheet;
#[cfg(test)]
mod tests;

pub use layer::{Cell, Cover, Layer};
pub use moves::{Flaw, Motion};
pub use scene::{Found, Scene};

//! Proofs of lemmas that have overlays: cells, tallies and tables.
//!
//! The search works on the kernel's own cases, one example at a time, and looks no farther ahead than
//! a move and an answer. Only `layers`, `states` and `stated` are trusted: they say what a lemma means.

mod choice;
mod explore;
mod folding;
mod layers;
mod matching;
mod question;
mod replies;
mod search;
mod stalemate;
mod stated;
mod states;
mod stuck;
mod table;

pub use explore::{Exploration, NewState, STATES, explore};
pub use search::prove;
pub use stated::Stated;
pub use states::{StateSource, states, window};
#[cfg(test)]
pub use table::solve;

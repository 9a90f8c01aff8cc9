//! Lines, their effects and values, and lemmas. The only place that can make a verdict.
//!
//! `docs/kernel.md` states each rule and why it is sound.

// What goes in and comes out.
mod advisor;
pub mod claim;
pub mod mate;
mod options;
mod report;
mod words;

// Bounds on positions.
mod bound;
mod goal;
mod lemma;
mod order;
mod pattern;
mod setting;

// A line for all choices.
mod carried;
mod closing;
mod effect;
mod legal;
mod repeat;
mod stops;
mod supremum;
mod threat;
mod trace;
mod value;
mod walk;
mod worth;

// A line for particular choices.
mod better;
mod cursor;
mod playout;
mod replay;

// A tree of tiles.
mod climb;
mod tile;
mod tree;

mod check;
#[cfg(test)]
mod tests;

pub use advisor::{Advisor, Aim, Hope, Proposals};
pub use check::check;
pub use climb::climb;
pub use lemma::Lemmas;
pub use options::Options;
pub use playout::{Playout, Ply, play};
pub use report::{Derived, Fault, OpenTurn, Report, Verdict, Witness};
pub use setting::validate;
pub use tile::{Child, Rank, Tile, Tree};

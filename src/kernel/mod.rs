//! Lines, their effects and values, and lemmas. The only place that can make a verdict.

pub mod claim;
mod report;

pub use report::{Derived, Fault, OpenTurn, Options, Playout, Ply, Report, Verdict, Witness};

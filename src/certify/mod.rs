//! From what a search found to a proof for the kernel. Nothing here is trusted but `statement`.
//!
//! A search leaves a [`Strategy`]: what to do, and when. The rest of a proof is found from examples.
//! Take values of the variables that no case covers yet, see what works for them, widen that to a
//! guard under which it works, and go on until nothing is left.

mod attack;
mod builder;
mod every;
mod example;
mod layers;
mod listing;
mod obligation;
mod statement;
mod strategy;
mod words;

pub use attack::{alive, safe, threats};
pub use builder::{Built, Unbuilt, UsedLemmas};
pub use example::{Example, Named, cover, solution, unknown};
pub use layers::stacked;
pub use listing::{AnyMove, Pinned, list};
pub use obligation::{Cache, Followed, Obligation};
pub use statement::{Numbering, bound};
pub use strategy::{Action, Plan, Recorder, Strategy};

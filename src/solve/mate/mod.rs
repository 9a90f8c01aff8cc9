//! Mate in n on the unbounded board. docs/reference/solve.md gives the argument as a whole.

mod army;
mod bare;
#[cfg(test)]
mod bound_tests;
mod class;
mod cover;
mod covering;
mod draughts;
mod finite;
mod flight;
pub mod general;
mod guide;
mod last;
mod man;
mod memo;
mod plain;
mod retrograde;
mod ruling;
pub mod run;
mod search;
mod special;
#[cfg(test)]
mod special_tests;
mod term;
#[cfg(test)]
pub mod tests;
mod winding;

pub use army::{Army, Plan};
pub use draughts::Exhaustive;
pub use finite::Finite;
pub use man::{DIRECTIONS, Man, across, offset, step_of};
pub use plain::Plain;
pub use retrograde::Retrograde;
pub use term::{Term, Zone};

pub use guide::Guide;
pub use ruling::{Ruling, Stop};

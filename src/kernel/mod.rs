//! The kernel: the only maker of a [`Theorem`]. It imports nothing else from the crate.
//!
//! [`check`] follows the proof of one statement, which may use others. [`conclude`] makes theorems of
//! statements whose proofs use only each other and earlier theorems. docs/reference/proofs.md gives
//! the rules in words.

mod case;
mod cell;
pub mod chase;
mod check;
pub mod constraint;
mod draughts;
mod formula;
mod gait;
mod int;
mod linear;
mod listing;
pub mod omega;
mod pattern;
mod piece;
mod proof;
mod refuter;
mod regions;
mod role;
mod rules;
mod square;
mod statement;
pub mod table;
mod theorem;

pub use case::Case;
pub use cell::{Cell, Family, State};
pub use constraint::{Constraint, Relation};
pub use formula::Formula;
pub use gait::{Gait, Kind};
pub use int::Int;
pub use linear::{Assignment, Linear, Names, Var};
pub use pattern::{Guard, Pattern, Placement, arguments};
pub use piece::{Contents, Piece, Side};
pub use proof::{Gap, Leg, Listed, Listing, Move, Proof, Rejection};
pub use refuter::Conjunction;
pub use role::{Fairy, Role};
pub use rules::{Capture, Jumps, Movement, RULES, Rules};
pub use square::{Step, SymbolicSquare};
pub use statement::{Bound, Goal, Statement};
pub use table::{Entry, Fight, Table};
pub use theorem::{Inference, Theorem, check, conclude};

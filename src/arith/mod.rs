//! Linear integer arithmetic: numbers of any size, constraints, and a decision procedure.

mod constraint;
mod facts;
mod int;
mod linear;
mod meter;
mod omega;
mod project;
mod range;
mod shape;
#[cfg(test)]
mod tests;

pub use constraint::{Constraint, Relation};
pub use facts::{Facts, Pool};
pub use int::Int;
pub use linear::{Assignment, Linear, Names, Var};
pub use meter::{Finding, Meter};
pub use omega::{Answer, smallest, solve, with_quotient};
pub use project::{project, simplify};
pub use range::Range;

//! Linear integer arithmetic for searches: cases, projection and fuel, on the kernel's numbers.

mod facts;
mod meter;
mod project;
mod prune;
mod range;
mod shape;
mod smallest;
#[cfg(test)]
mod tests;
mod witness;

pub use crate::kernel::omega::{Answer, solve, with_quotient};
pub use crate::kernel::{Assignment, Constraint, Int, Linear, Names, Relation, Var};
pub use facts::{Facts, Pool};
pub use meter::{Finding, Meter};
pub use project::{project, project_unrolling, simplify};
pub use prune::{prune, try_prune};
pub use range::Range;
pub use smallest::smallest;
pub use witness::{Projection, implicant};

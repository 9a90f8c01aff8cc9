//! Files as text: positions in JSON, in ICN and as `.ich` written from either; proof files, Lean and SMT-LIB.

mod collisions;
pub mod ich;
pub mod icn;
pub mod json;
pub mod lean;
pub mod proof;
pub mod smt;
pub mod text;
pub mod xml;

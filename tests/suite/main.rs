//! The tests that run the program. They are one binary, to save link time.

// Helpers here are not `#[test]` functions, so clippy.toml does not reach them.
#![allow(clippy::unwrap_used)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod architecture;
mod audit;
mod catalogue;
mod chase;
mod commands;
mod conditions;
mod damage;
mod designing;
mod draughts;
mod editor;
mod explore;
mod fairy;
mod fight;
mod figures;
mod formats;
mod hunt;
mod kernel;
mod language;
mod lean;
mod limits;
mod long_proofs;
mod proofs;
mod regression;
mod released;
mod safety;
mod site_rules;
mod solving;
mod support;
mod trees;
mod verdicts;

//! The tests that run the program. They are one binary, to save link time.

// Helpers here are not `#[test]` functions, so clippy.toml does not reach them.
#![allow(clippy::unwrap_used)]

mod draughts;
mod editor;
mod kernel;
mod language;
mod regression;
mod support;

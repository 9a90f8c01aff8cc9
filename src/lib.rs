//! A language and checker for constructions in infinite chess.

// Each module knows only those above it.
mod source;

mod arith;

mod ordinal;

mod board;

mod rules;

mod symbolic;

mod kernel;

mod search;

mod syntax;

mod elaborate;

mod formats;

mod render;

mod lsp;

mod cli;

#[doc(hidden)]
pub use cli::main;

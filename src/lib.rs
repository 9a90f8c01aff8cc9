//! A language and checker for constructions in infinite chess.
//!
//! Most people use the `ich` command. From Rust, [`check`] verifies the claims of a source text, and
//! a [`Construction`] answers questions about its position.
//!
//! ```
//! let source = "
//!     position net {
//!         white to move
//!         place black king at (0, 0)
//!         place white rook at (-50, 1), (-50, -1), (-40, 5)
//!     }
//!     claim net has value 1 { white rook (-40, 5) -> (-40, 0) check  mate }
//! ";
//! let outcomes = ich::check(source)?;
//! assert_eq!(outcomes[0].verdict(), ich::Verdict::Proved);
//! assert_eq!(outcomes[0].value(), Some("1"));
//! # Ok::<(), ich::Error>(())
//! ```
//!
//! The default feature `cli` builds the command. Without it the library needs no threads, clock,
//! files or C compiler. The feature `threads` brings back the use of all cores.

// Much of the engine is reached only from the command line and the language server.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]
#![cfg_attr(test, allow(clippy::disallowed_methods, clippy::disallowed_types))]

// docs/internals/architecture.md gives the order in which these know each other.
mod api;
mod arith;
mod board;
mod cells;
mod certify;
mod chase;
mod check;
mod claim;
#[cfg(feature = "cli")]
mod cli;
mod elaborate;
mod engine;
mod follow;
mod formats;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod ide;
mod kernel;
#[cfg(test)]
mod kernel_tests;
mod line;
#[cfg(feature = "cli")]
mod lsp;
mod moves;
mod ordinal;
mod parallel;
mod play;
mod playground;
mod prove;
mod reach;
mod refute;
mod render;
mod rules;
mod solve;
mod source;
mod symbolic;
mod syntax;

pub use api::{Construction, Error, Outcome, check};
pub use claim::Verdict;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
#[doc(hidden)]
pub use playground::{Host, Playground};

//! What an editor shows of a `.ich` text, with no protocol, files or threads.
//!
//! Each function takes the text as it is being typed, and finds its imports through an
//! [`Engine`](crate::engine::Engine). Places are lines and UTF-16 columns, as editors count them.

mod completion;
mod describe;
mod diagnostics;
mod formatting;
mod highlight;
mod hover;
mod lines;
mod markup;
mod navigation;
mod parsed;
mod picture;

pub use completion::{Completion, completions};
pub use describe::NameKind;
pub use diagnostics::{Problem, check, checking_problems, reading_problems};
pub use formatting::format;
pub use highlight::{Highlight, HighlightKind, highlights};
pub use hover::hover;
pub use lines::{FileRange, LineIndex, Locator, TextPosition, TextRange};
pub use markup::Markup;
pub use navigation::{OutlineEntry, definition, outline};

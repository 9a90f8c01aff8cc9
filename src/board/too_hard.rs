//! The refusal of a question.

use std::fmt;

/// The question is beyond the arithmetic, so it has no answer rather than a guessed one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooHard(pub String);

impl fmt::Display for TooHard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for TooHard {}

//! The ways in which a command can fail.

use crate::board::TooHard;
use crate::source::Diagnostic;

pub type Outcome<T = ()> = Result<T, Failure>;

/// Why a command stops: its exit status, and a message unless it has printed its own.
#[derive(Debug)]
pub struct Failure {
    pub status: u8,
    pub error: Option<Box<Diagnostic>>,
}

impl Failure {
    /// A fault in the input that has been shown already.
    pub const REPORTED: Self = Self { status: 1, error: None };

    /// A fault in the input, or a limit reached.
    pub fn fault(message: impl Into<String>) -> Self {
        Self { status: 1, error: Some(Box::new(Diagnostic::error(message))) }
    }

    /// Wrong usage, or a file that cannot be read or written.
    pub fn usage(message: impl Into<String>) -> Self {
        Self { status: 2, ..Self::fault(message) }
    }

    pub fn too_hard_to_list() -> Self {
        Self::fault("the arithmetic of a family is too hard to list its pieces")
    }

    pub fn note(self, text: impl Into<String>) -> Self {
        Self { error: self.error.map(|error| Box::new(error.note(text))), ..self }
    }
}

impl From<TooHard> for Failure {
    fn from(error: TooHard) -> Self {
        Self::fault(error.to_string())
    }
}

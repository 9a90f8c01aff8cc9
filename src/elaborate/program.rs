//! What the elaborator is given, and what it gives back.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::arith::{Int, Linear};
use crate::board::{LazyBoard, Position, Region, SymbolicSquare, Window};
use crate::claim::{ChaseSetting, Claim, Lemma, States, Verdict};
use crate::source::{Diagnostic, Source, Span};

/// Reads the files that `use` names.
pub trait Loader {
    /// The file at `path`, relative to the folder of the file named `from`, or `None` if there is
    /// no such file. One file must always get the same name, however it is reached.
    fn load(&self, from: &str, path: &str) -> Result<Option<Source>, String>;
}

/// Finds no file, so that only the library can be imported.
pub struct NoFiles;

impl Loader for NoFiles {
    fn load(&self, _: &str, _: &str) -> Result<Option<Source>, String> {
        Ok(None)
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    /// Values for parameters, from `--set`.
    pub set: Vec<(String, Int)>,
    /// The steps that unfolding gadgets and lines may take, beyond two for each byte of source.
    pub max_expansion: u64,
    /// Where recursive gadgets are unfolded.
    pub window: Option<Window>,
    /// Whether to leave out claims, lemmas and expectations, for a command that needs only a board.
    pub positions_only: bool,
}

impl Options {
    pub fn value_of(&self, name: &str) -> Option<Linear> {
        self.set.iter().rfind(|(other, _)| other == name).map(|(_, value)| value.clone().into())
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { set: Vec::new(), max_expansion: 2_000_000, window: None, positions_only: false }
    }
}

/// The items of one file, in their order. One that has an error is left out.
#[derive(Debug, Default)]
pub struct Program {
    pub positions: Vec<Construction>,
    pub claims: Vec<Claim>,
    /// The file's own lemmas, then those that it imports. Every claim may use them.
    pub lemmas: Vec<Lemma>,
    /// The file's own `states`.
    pub states: Vec<Arc<States>>,
    pub expectations: Vec<Expectation>,
    /// What each definition and claim of any of the files is called, such as `gadget tower`.
    pub items: BTreeMap<Span, String>,
    /// Errors, and then warnings.
    pub diagnostics: Vec<Diagnostic>,
}

impl Program {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The checker tests the position of a claim, for all its parameters. These are the rest.
    pub fn unclaimed_positions(&self) -> impl Iterator<Item = &Construction> {
        let claimed: BTreeSet<_> = self.claims.iter().map(|claim| &claim.name).collect();
        self.positions.iter().filter(move |position| !claimed.contains(&position.name))
    }
}

/// A position with known parameters, and where its pieces came from.
#[derive(Clone, Debug)]
pub struct Construction {
    pub name: String,
    pub span: Span,
    pub doc: String,
    /// As set, or else the smallest that the position allows.
    pub parameters: Vec<(String, Int)>,
    pub position: Position,
    /// If not, it is recursive or has a matrix, and holds all its pieces only in the window that was asked for.
    pub is_whole: bool,
    /// The position again, if it has a background.
    pub chase: Option<ChaseSetting>,
    /// The whole board, if it has a matrix.
    pub lazy: Option<Arc<LazyBoard>>,
    /// One for each of `position.pieces`.
    pub piece_origins: Vec<Origin>,
    /// One for each of `position.families`.
    pub family_origins: Vec<Origin>,
    pub placements: Vec<Placement>,
    pub marks: Vec<Mark>,
}

impl Construction {
    /// The gadgets that hold a piece, innermost first.
    pub fn chain(&self, origin: Origin) -> impl Iterator<Item = &Placement> {
        let first = origin.placement.map(|at| &self.placements[at]);
        std::iter::successors(first, |inner| inner.parent.map(|at| &self.placements[at]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// What placed the piece: its square in a `place`, or its letter in a diagram.
    pub span: Span,
    /// The gadget in which that stands, as an index into the placements.
    pub placement: Option<usize>,
}

/// A gadget, placed once for each value of the indices of the loops round it.
#[derive(Clone, Debug)]
pub struct Placement {
    pub gadget: String,
    pub arguments: Vec<Linear>,
    /// Where the gadget's own (0, 0) lies. Its families have these indices, and maybe more.
    pub anchor: Region,
    pub span: Span,
    pub parent: Option<usize>,
}

/// Something to draw in a figure.
#[derive(Clone, Debug)]
pub enum Mark {
    Highlight(Region),
    /// From each square of the region to this point, which has the same indices.
    Arrow(Region, Box<SymbolicSquare>),
}

/// An `expect` item.
#[derive(Clone, Debug)]
pub struct Expectation {
    /// The whole item, from `expect` on.
    pub span: Span,
    pub subject: Subject,
    pub expected: Expected,
}

/// The item that an expectation follows, by its index in the [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Position(usize),
    Claim(usize),
    Lemma(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    /// `expect proved`, or `expect failed "words that the message holds"`.
    Verdict(Verdict, Option<String>),
    /// `expect value ω^4`, printed as the checker prints it.
    Value(String),
    /// `expect open 12`.
    Open(usize),
    /// `expect digest "…"`, after a position or a claim.
    Digest(String),
}

//! Proof files. docs/reference/proofs.md gives the format.

mod chase;
mod fairies;
mod read;
mod read_cells;
mod write;
mod write_cells;

use serde::{Deserialize, Serialize};

use crate::board::Game;
use crate::claim::Certificate;
pub use read::Malformed;

const MAGIC: &str = "ich-proof";

/// Version 2 adds cells and tables. A proof with neither is written in version 1. Version 3 holds a chase.
/// Version 4 is version 2 with fairy pieces.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Version {
    #[default]
    Plain = 1,
    WithCells = 2,
    Chase = 3,
    WithFairies = 4,
}

impl Version {
    fn has_cells(self) -> bool {
        matches!(self, Self::WithCells | Self::WithFairies)
    }
}

#[derive(Clone, Debug)]
pub struct ProofFile {
    /// The name and those of the parameters are only labels, which nothing checks.
    pub name: String,
    pub parameters: Vec<String>,
    pub game: Game,
    pub certificate: Certificate,
}

/// The second line.
#[derive(Serialize, Deserialize)]
struct Header {
    name: String,
    game: String,
    parameters: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pieces: Vec<fairies::Label>,
}

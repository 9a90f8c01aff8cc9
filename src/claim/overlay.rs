//! What a lemma lays over its position: more squares, cells and a table.

use std::sync::Arc;

use crate::arith::Linear;
use crate::board::{Contents, Game, Region, SymbolicSquare};
use crate::kernel::{Bound, Cell, Guard, Step};
use crate::source::Span;

/// Each lies over the position and the overlays before it.
#[derive(Clone, Debug)]
pub enum Overlay {
    Squares(Squares),
    /// The cell at each anchor is in some state. With no budget, their weights are part of the tally.
    Cells {
        states: Arc<States>,
        anchors: Region,
        budget: Option<Bound>,
    },
    /// The side whose bound it is wins the fight in this window, in at most `clock` moves.
    Table {
        window: Arc<Window>,
        at: SymbolicSquare,
        clock: Linear,
    },
}

#[derive(Clone, Debug)]
pub struct Squares {
    pub span: Span,
    pub contents: Contents,
    pub region: Region,
    /// Whether it replaces what the squares held, rather than adding to it.
    pub opaque: bool,
}

/// A `states` item.
#[derive(Debug)]
pub struct States {
    pub name: String,
    pub span: Span,
    pub game: Game,
    pub cell: Arc<Cell>,
    pub labels: Vec<Label>,
    /// All that some state allows on the squares of each guard, counted from the anchor.
    pub loose: Vec<(Guard, Contents)>,
    /// The single squares that the states mention, which tell most of them apart.
    pub probes: Vec<Step>,
}

/// How one state is written.
#[derive(Clone, Debug)]
pub struct Label {
    pub name: String,
    pub parameters: Vec<String>,
    pub statements: Vec<String>,
}

/// A `table` item: its squares, its exits, and last its contents.
#[derive(Debug)]
pub struct Window {
    pub squares: Vec<Step>,
    pub boards: Vec<Vec<Contents>>,
}

//! What the statements of a position come to.

use rustc_hash::FxHashSet;

use super::special::Asked;
use crate::arith::Var;
use crate::board::{Contents, Region, Side, Square};
use crate::cells::StateSource;
use crate::claim::{self, Overlay};
use crate::elaborate::program::{Mark, Origin, Placement};

/// One known square, or a family of them.
#[derive(Clone)]
pub enum Squares {
    Known(Square),
    Many(Box<Region>),
}

impl Squares {
    pub fn known(&self) -> Option<&Square> {
        if let Self::Known(square) = self { Some(square) } else { None }
    }

    pub fn region(&self) -> Region {
        match self {
            Self::Known(square) => Region::single(square.into()),
            Self::Many(region) => (**region).clone(),
        }
    }
}

#[derive(Clone)]
pub struct Entry {
    /// `None` clears the squares.
    pub contents: Option<Contents>,
    pub squares: Squares,
    pub origin: Origin,
}

/// All that a position's statements said, in their order.
#[derive(Default)]
pub struct Plan {
    pub turns: Vec<StatedTurn>,
    pub entries: Vec<Entry>,
    /// The entries that clear, once they have been applied to the others.
    pub holes: Vec<Entry>,
    /// The empty squares of diagrams, where there is a background for them to hide.
    pub gaps: Vec<Entry>,
    /// The edges of a matrix, each as the square (parent, child).
    pub edges: Vec<Entry>,
    pub overlays: Vec<Overlay>,
    pub states: Vec<StateSource>,
    pub exits: Vec<Vec<claim::Squares>>,
    pub placements: Vec<Placement>,
    pub marks: Vec<Mark>,
    pub asked: Asked,
    pub regions: Vec<Region>,
    /// The indices of loops that count down.
    pub falling: FxHashSet<Var>,
}

impl Plan {
    /// Of the lists to which a loop can add.
    pub fn lengths(&self) -> [usize; 9] {
        [
            self.turns.len(),
            self.entries.len(),
            self.gaps.len(),
            self.edges.len(),
            self.overlays.len(),
            self.placements.len(),
            self.marks.len(),
            self.regions.len(),
            self.asked.unmoved.len(),
        ]
    }

    /// Takes back what has been added since it had these [lengths](Self::lengths).
    pub fn truncate(&mut self, lengths: [usize; 9]) {
        let [turns, entries, gaps, edges, overlays, placements, marks, regions, unmoved] = lengths;
        self.turns.truncate(turns);
        self.entries.truncate(entries);
        self.gaps.truncate(gaps);
        self.edges.truncate(edges);
        self.overlays.truncate(overlays);
        self.placements.truncate(placements);
        self.marks.truncate(marks);
        self.regions.truncate(regions);
        self.asked.unmoved.truncate(unmoved);
    }
}

/// What the statements describe, which decides what they may say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Position,
    Lemma,
    Region,
    States,
    Table,
    /// One of the three of a matrix.
    Cell,
    /// A `state` or an `exit`.
    Board,
}

/// A `white to move` or `black to move` that was reached.
pub struct StatedTurn {
    pub side: Side,
    /// The cases and rounds in which it is reached. The square means nothing.
    pub when: Region,
    pub origin: Origin,
}

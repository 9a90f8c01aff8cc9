//! A board with a matrix of cells, which is looked up square by square and never listed.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::{Contents, Lookup, Piece, Square, Step, TooHard};
use crate::arith::{Assignment, Int, Linear, Var};
use crate::kernel::chase::{CellKind, Chase, Matrix, Recursion};
use crate::ordinal::Ordinal;

#[derive(Debug)]
pub struct LazyBoard {
    pub chase: Arc<Chase>,
    pub matrix: Matrix,
    /// The ordinal that the chase's recursion starts from. That must descend.
    pub rank: Ordinal,
    /// Further edges, each as a piece on the square (parent, child).
    listed: Lookup,
    /// No single square lies over the matrix past this column.
    last_column: i64,
    /// The recursion's edges, by their children.
    edges: OnceLock<BTreeMap<i64, Edge>>,
    /// Whether a look-up has gone past the limits, and been answered with a void.
    is_lost: AtomicBool,
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub parent: i64,
    pub child: i64,
    /// The child's.
    pub rank: Ordinal,
}

impl Square {
    /// Its coordinates, if a matrix can compute with them.
    pub fn as_step(&self) -> Option<Step> {
        let small = |it: &Int| it.to_i64().filter(|it| it.unsigned_abs() < 1 << 39);
        Some(Step([small(&self.x)?, small(&self.y)?, small(&self.z)?]))
    }
}

impl From<Step> for Square {
    fn from(Step([x, y, z]): Step) -> Self {
        Self { x: x.into(), y: y.into(), z: z.into() }
    }
}

impl LazyBoard {
    /// The edges of a recursion are known as far as this column.
    pub const COLUMNS: i64 = 10_000;

    /// `None` if the chase has no matrix.
    pub fn new(chase: Arc<Chase>, rank: Ordinal, listed: Lookup) -> Option<Self> {
        let (edges, is_lost) = Default::default();
        let matrix = chase.matrix.clone()?;
        let last_column = chase.squares.keys().map(|at| matrix.locate(*at).0[1]).max().unwrap_or(0);
        Some(Self { matrix, chase, rank, listed, last_column, edges, is_lost })
    }

    /// Fails if some answer so far was made up.
    pub fn is_exact(&self) -> Result<(), TooHard> {
        let message =
            || format!("a matrix is looked up only as far as its column {}", Self::COLUMNS);
        if self.is_lost.load(Ordering::Relaxed) { Err(TooHard(message())) } else { Ok(()) }
    }

    /// The recursion's edges from a node, in order.
    pub fn edges_from(&self, node: i64) -> impl Iterator<Item = &Edge> {
        self.edges().values().filter(move |edge| edge.parent == node)
    }

    /// The recursion's edge into a node, if it has one.
    pub fn edge_to(&self, node: i64) -> Option<&Edge> {
        self.edges().get(&node)
    }

    fn edges(&self) -> &BTreeMap<i64, Edge> {
        self.edges.get_or_init(|| {
            self.chase.edges.as_ref().map_or_else(BTreeMap::new, |it| edges(it, &self.rank))
        })
    }

    fn kind(&self, [row, column]: [i64; 2]) -> Option<CellKind> {
        let is_made = || self.edges().get(&column).is_some_and(|edge| edge.parent == row);
        let is_edge = self.listed.get(&Square::new(row, column)).is_some() || is_made();
        let is_known = column <= Self::COLUMNS || self.chase.edges.is_none();
        is_known.then_some(if is_edge { CellKind::Edge } else { CellKind::NoEdge })
    }

    /// What the matrix has on a square, if that does not depend on the edges.
    fn for_any_edges(&self, square: Step) -> Option<Contents> {
        let ([row, column], place) = self.matrix.locate(square);
        let sea = Contents::from(self.chase.background);
        let of = |kind| self.matrix.get(kind, place).unwrap_or(sea);
        match column - row {
            gap if row < 0 || gap < 0 => Some(sea),
            0 => Some(of(CellKind::Node)),
            _ => Some(of(CellKind::Edge)).filter(|held| *held == of(CellKind::NoEdge)),
        }
    }

    fn contents(&self, square: Step) -> Option<Contents> {
        let fixed = self.chase.squares.get(&square).copied().or_else(|| self.for_any_edges(square));
        fixed.or_else(|| {
            let (cell, place) = self.matrix.locate(square);
            Some(self.matrix.get(self.kind(cell)?, place).unwrap_or(self.chase.background.into()))
        })
    }

    pub fn get(&self, square: &Square) -> Option<Piece> {
        let held = square.as_step().and_then(|at| self.contents(at));
        self.is_lost.fetch_or(held.is_none(), Ordering::Relaxed);
        held.map_or(Some(Piece::Void), |it| it.as_piece(self.chase.rules.roles))
    }

    /// The nearest piece beyond `from`, and its distance.
    pub fn first_on_ray(&self, from: &Square, step: Step) -> Option<(Int, Piece)> {
        let [down, right] = self.matrix.scaled(step);
        let stays_inside = step.0[2] == 0 && 0 <= down && down <= right;
        let (mut square, mut distance, mut clear) = (from.clone(), 0, 0);
        // The places in their cells come round again after at most as many steps as a cell has squares.
        while clear < self.matrix.area() {
            (square, distance) = (square.along(step, &Int::ONE), distance + 1);
            if let Some(piece) = self.get(&square) {
                return Some((distance.into(), piece));
            }
            let repeats = |at: Step| {
                let ([row, column], _) = self.matrix.locate(at);
                let is_typical =
                    row >= 0 && column > self.last_column && (column > row + 1 || down == right);
                is_typical && self.for_any_edges(at).is_some()
            };
            clear =
                if stays_inside && square.as_step().is_some_and(repeats) { clear + 1 } else { 0 };
            if distance > Self::COLUMNS * Matrix::LONGEST_STEP {
                self.is_lost.store(true, Ordering::Relaxed);
                return Some((distance.into(), Piece::Void));
            }
        }
        None
    }

    /// The pieces of the first node's cell that lies past some squares and all single pieces.
    pub fn node_past<'a>(&self, squares: impl Iterator<Item = &'a Square>) -> Vec<(Square, Piece)> {
        let columns = squares.filter_map(Square::as_step).map(|at| self.matrix.locate(at).0[1]);
        let anchor = self.matrix.anchor([columns.fold(self.last_column.max(0), i64::max) + 1; 2]);
        let cell = BTreeMap::from_iter(&self.matrix.cells()[CellKind::Node as usize]);
        cell.into_iter()
            .filter_map(|(at, held)| {
                Some(((anchor + *at).into(), held.as_piece(self.chase.rules.roles)?))
            })
            .collect()
    }

    /// All that stands anywhere.
    pub fn kinds(&self) -> Contents {
        let pictures = self.matrix.cells().iter().chain([&self.chase.squares]);
        pictures.flat_map(|it| it.values()).fold(self.chase.background.into(), |all, it| all | *it)
    }
}

/// Columns grow with each call, and no two calls share one. So there are few up to the limit.
fn edges(recursion: &Recursion, rank: &Ordinal) -> BTreeMap<i64, Edge> {
    let (mut pending, mut edges) = (vec![(rank.clone(), recursion.root.clone())], BTreeMap::new());
    while let Some((rank, numbers)) = pending.pop() {
        let values = Assignment((Var::FIRST_NAMED.0..).map(Var).zip(numbers).collect());
        let [parent, child] = recursion.edge.each_ref().map(|it| it.evaluate(&values).to_i64());
        let lower = rank.predecessor().map(|it| (it, &recursion.calls[0])).or_else(|| {
            Some((rank.fundamental(&recursion.term.evaluate(&values))?, &recursion.calls[1]))
        });
        if let (Some(parent), Some(child @ ..=LazyBoard::COLUMNS), Some((lower, call))) =
            (parent, child, lower)
        {
            let numbers = |forms: &[Linear]| forms.iter().map(|it| it.evaluate(&values)).collect();
            pending.extend([(lower.clone(), numbers(&call.child)), (rank, numbers(&call.sibling))]);
            edges.insert(child, Edge { parent, child, rank: lower });
        }
    }
    edges
}

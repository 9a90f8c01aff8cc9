//! The partition of the board into the cells of an adjacency matrix.

use rustc_hash::FxHashMap;

use super::frame::{colour, is_near};
use super::{Checked, Contents, Rejection, Step, require};

/// What some squares may hold.
pub type Picture = FxHashMap<Step, Contents>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    /// The cell (i, i), for each i ≥ 0.
    Node,
    /// A cell (i, j) with 0 ≤ i < j, if there is no edge from i to j.
    NoEdge,
    Edge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To the next row.
    Down,
    /// To the next column.
    Right,
}

/// The cell (i, j) is the picture of its kind, moved i steps down and j steps right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix {
    steps: [Step; 2],
    cells: [Picture; 3],
    /// The least row and column of any square of the pictures, times the area.
    corner: [i64; 2],
}

impl Matrix {
    pub const LONGEST_STEP: i64 = 1000;

    /// Premises: the steps span the plane and keep a square's colour, and the pictures fit in one
    /// parallelogram that they span. Conclusion: each square belongs to one cell, and no two overlap.
    pub fn new(steps: [Step; 2], cells: [Picture; 3]) -> Checked<Self> {
        let is_short = |by: &i64| (-Self::LONGEST_STEP..=Self::LONGEST_STEP).contains(by);
        let suits = |it: &Step| it.0.iter().all(is_short) && it.0[2] == 0 && colour(*it) == 0;
        let mut matrix = Self { steps, cells, corner: [0; 2] };
        let squares: Vec<Step> = matrix.cells.iter().flat_map(Picture::keys).copied().collect();
        require(steps.iter().all(suits) && matrix.area() > 0, Rejection::Malformed)?;
        require(squares.iter().all(|it| is_near(*it)), Rejection::Malformed)?;
        let least = |axis: usize| squares.iter().map(|it| matrix.scaled(*it)[axis]).min();
        matrix.corner = [0, 1].map(|axis| least(axis).unwrap_or(0));
        require(squares.iter().all(|it| matrix.locate(*it).0 == [0, 0]), Rejection::Overlap)?;
        Ok(matrix)
    }

    pub fn step(&self, direction: Direction) -> Step {
        self.steps[direction as usize]
    }

    pub fn cells(&self) -> &[Picture; 3] {
        &self.cells
    }

    pub fn corner(&self) -> [i64; 2] {
        self.corner
    }

    fn determinant(&self) -> i64 {
        let [Step([a, b, _]), Step([c, d, _])] = self.steps;
        a * d - b * c
    }

    /// The squares of one cell, in one layer.
    pub fn area(&self) -> i64 {
        self.determinant().abs()
    }

    /// How many steps down and right a square lies from (0, 0), times the area.
    pub fn scaled(&self, Step([x, y, _]): Step) -> [i64; 2] {
        let [Step([a, b, _]), Step([c, d, _])] = self.steps;
        let sign = self.determinant().signum();
        [(x * d - y * c) * sign, (a * y - b * x) * sign]
    }

    /// Where the cell's own (0, 0) lies.
    pub fn anchor(&self, [row, column]: [i64; 2]) -> Step {
        let [Step([a, b, _]), Step([c, d, _])] = self.steps;
        Step([row * a + column * c, row * b + column * d, 0])
    }

    /// The row and column of a square's cell, and its place in that.
    pub fn locate(&self, square: Step) -> ([i64; 2], Step) {
        let ([down, right], [top, left], area) = (self.scaled(square), self.corner, self.area());
        let cell = [(down - top).div_euclid(area), (right - left).div_euclid(area)];
        (cell, square - self.anchor(cell))
    }

    /// `None` where the background shows.
    pub fn get(&self, kind: CellKind, place: Step) -> Option<Contents> {
        self.cells[kind as usize].get(&place).copied()
    }

    /// Whether a ray by this step stays in its row, and goes from column to column.
    pub fn runs_right(&self, step: Step) -> bool {
        matches!(self.scaled(step), [0, (1..)]) && step.0[2] == 0
    }
}

//! Sets of squares that are affine images of integer polyhedra.

use super::{Piece, Square, SymbolicSquare};
use crate::arith::{Constraint, Facts, Linear, Range, Var, project_unrolling, simplify};

/// The squares `point` for all values of `indices` that satisfy `constraints`.
/// Any other variable is a parameter.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Region {
    pub point: SymbolicSquare,
    pub indices: Vec<Var>,
    pub constraints: Vec<Constraint>,
}

/// One kind of piece on every square of a region.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Family {
    pub piece: Piece,
    pub region: Region,
}

impl Region {
    pub fn single(point: SymbolicSquare) -> Self {
        Self { point, ..Self::default() }
    }

    /// Replaces parameters. The forms put in must not mention the indices.
    pub fn substitute(&self, value: &impl Fn(Var) -> Option<Linear>) -> Self {
        let value = |var| if self.indices.contains(&var) { None } else { value(var) };
        let constraints = self.constraints.iter().map(|row| row.substitute(&value)).collect();
        Self { point: self.point.substitute(&value), indices: self.indices.clone(), constraints }
    }

    /// The same squares with fewer indices and constraints, or `None` if there are plainly none.
    pub fn simplified(mut self) -> Option<Self> {
        let hidden = |var| self.indices.contains(&var);
        simplify(&mut self.constraints, &mut self.point.0, 3, hidden).then(|| {
            let forms = || self.point.0.iter().chain(self.constraints.iter().map(Constraint::form));
            let used = |index: &Var| forms().any(|form| form.mentions(*index));
            Self { indices: self.indices.iter().copied().filter(used).collect(), ..self.clone() }
        })
    }

    /// Conjunctions over [`Var::AXES`] and the parameters, one of which holds exactly on the
    /// region's squares. `None` if that is too hard to find.
    pub fn membership(&self) -> Option<Vec<Vec<Constraint>>> {
        project_unrolling(&self.holding(&SymbolicSquare::anywhere()), &self.indices)
    }

    /// That the indices are in range and give `point`.
    pub fn holding(&self, point: &SymbolicSquare) -> Vec<Constraint> {
        self.point.equals(point).into_iter().chain(self.constraints.iter().cloned()).collect()
    }

    pub fn bounds(&self, facts: &Facts) -> Bounds {
        Bounds::under(&self.point, &self.constraints, facts)
    }
}

/// Outer bounds on the x, y, x+y, x-y and z of a set of squares. Sets whose bounds do not meet are
/// disjoint, which is far cheaper to see than by solving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds([Range; 5]);

impl Bounds {
    pub const EVERYWHERE: Self = Self([Range::ALL; 5]);

    pub fn of(point: &SymbolicSquare, facts: &Facts) -> Self {
        let [x, y, z] = &point.0;
        Self([x, y, &(x + y), &(x - y), z].map(|form| facts.range(form)))
    }

    pub fn at(Square { x, y, z }: &Square) -> Self {
        Self([x, y, &(x + y), &(x - y), z].map(Range::at))
    }

    /// The bounds of a point where more constraints hold. They are read twice, since a bound passes
    /// only to the constraints after it.
    pub fn under(point: &SymbolicSquare, more: &[Constraint], facts: &Facts) -> Self {
        Self::of(point, &facts.assuming(more.iter().chain(more).cloned()))
    }

    /// Whether the bounds meet, with no thought for remainders.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        a[0].overlaps(&b[0])
            && a[1].overlaps(&b[1])
            && a[2].overlaps(&b[2])
            && a[3].overlaps(&b[3])
            && a[4].overlaps(&b[4])
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.overlaps(other) && self.0.iter().zip(&other.0).all(|(a, b)| a.in_step_with(b))
    }

    /// The bounds in one of the directions, which are numbered in a cycle.
    pub(super) fn along(&self, direction: usize) -> (Option<i64>, Option<i64>) {
        let range = self.0[direction % self.0.len()];
        (range.low(), range.high())
    }

    /// Bounds that hold both.
    pub fn hull(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at].hull(other.0[at])))
    }
}

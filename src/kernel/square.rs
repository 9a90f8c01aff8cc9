//! Squares that are given by linear forms, and the steps between them.
//!
//! Each has a third coordinate, which is zero in the games of the plane.

use std::fmt;
use std::ops::{Add, Neg, Sub};

use super::{Constraint, Formula, Int, Linear, Names, Relation, Var};

/// A piece's step, or the direction of its ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step(pub [i64; 3]);

impl Neg for Step {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.map(|by| -by))
    }
}

impl Add for Step {
    type Output = Self;

    #[inline]
    fn add(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] + x, self.0[1] + y, self.0[2] + z])
    }
}

impl Sub for Step {
    type Output = Self;

    #[inline]
    fn sub(self, Self([x, y, z]): Self) -> Self {
        Self([self.0[0] - x, self.0[1] - y, self.0[2] - z])
    }
}

/// A square that depends on variables.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolicSquare(pub [Linear; 3]);

impl SymbolicSquare {
    /// The square whose coordinates are [`Var::AXES`].
    pub fn anywhere() -> Self {
        Self(Var::AXES.map(Linear::from))
    }

    /// What a conjunction over [`Var::AXES`] says of this point.
    pub fn put_into(&self, conjunction: &[Constraint]) -> Vec<Constraint> {
        let coordinate = |var: Var| self.0.get(var.0 as usize).cloned();
        conjunction.iter().map(|row| row.substitute(&coordinate)).collect()
    }

    pub fn substitute(&self, value: &impl Fn(Var) -> Option<Linear>) -> Self {
        Self(self.0.each_ref().map(|form| form.substitute(value)))
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> + '_ {
        self.0.iter().flat_map(Linear::vars)
    }

    /// The point that lies `times` steps on.
    pub fn along(&self, step: Step, times: impl Into<Linear>) -> Self {
        let (mut point, times) = (self.clone(), times.into());
        for (form, by) in point.0.iter_mut().zip(step.0) {
            form.add_scaled(&by.into(), &times);
        }
        point
    }

    /// With a multiple of another square added to it.
    pub fn plus(&self, times: i64, other: &Self) -> Self {
        Self([0, 1, 2].map(|axis| &self.0[axis] + &other.0[axis] * times))
    }

    /// That some coordinate is greater than all the limits, or its opposite is.
    pub fn is_past(&self, limits: &[Linear]) -> Formula {
        let is_past =
            |form: Linear| Formula::all(limits.iter().map(|it| Constraint::less(it, &form)));
        Formula::any(self.0.iter().flat_map(|form| [form.clone(), form * -1]).map(is_past))
    }

    /// That the two are the same square.
    pub fn equals(&self, other: &Self) -> [Constraint; 3] {
        [0, 1, 2].map(|axis| {
            let mut gap = self.0[axis].clone();
            gap.add_scaled(&Int::new(-1), &other.0[axis]);
            Constraint::new(gap, Relation::Zero)
        })
    }

    /// The point as an author would write it, such as `(5, 2n + 6)`.
    pub fn show(&self, names: &Names) -> String {
        let shown = if self.0[2] == Linear::default() { &self.0[..2] } else { &self.0[..] };
        format!("({})", shown.iter().map(|form| form.show(names)).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Debug for SymbolicSquare {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.show(&Names::default()))
    }
}

//! Known squares.
//!
//! Each has a third coordinate, which is zero in the games of the plane.

use std::fmt;
use std::ops::{Add, Sub};

use super::{Step, SymbolicSquare};
use crate::arith::{Assignment, Int, Linear};

/// Squares are ordered by x, then y, then z.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub x: Int,
    pub y: Int,
    pub z: Int,
}

impl Square {
    pub fn new(x: impl Into<Int>, y: impl Into<Int>) -> Self {
        Self { x: x.into(), y: y.into(), z: Int::ZERO }
    }

    pub fn coordinates(&self) -> [&Int; 3] {
        [&self.x, &self.y, &self.z]
    }

    /// With y negated.
    pub fn flipped(&self) -> Self {
        Self { y: -&self.y, ..self.clone() }
    }

    /// The square that lies `times` steps on.
    pub fn along(&self, step: Step, times: &Int) -> Self {
        let [dx, dy, dz] = step.0;
        Self { x: &self.x + times * dx, y: &self.y + times * dy, z: &self.z + times * dz }
    }

    /// A square that names the line of steps through this one, and the number of steps from it.
    pub fn on_line(&self, step: Step) -> (Self, Int) {
        let axis = step.0.iter().position(|by| *by != 0).unwrap_or_default();
        let steps = self.coordinates()[axis].div_floor(&step.0[axis].into());
        (self.along(-step, &steps), steps)
    }

    /// The number of steps to another square, if that lies ahead on their line.
    pub fn steps_to(&self, other: &Self, step: Step) -> Option<Int> {
        let axis = step.0.iter().position(|by| *by != 0)?;
        let gap = other.coordinates()[axis] - self.coordinates()[axis];
        let steps = gap.div_floor(&step.0[axis].into());
        (steps.is_positive() && self.along(step, &steps) == *other).then_some(steps)
    }
}

/// `x,y`, or `x,y,z` off the plane.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)?;
        if self.z.is_zero() { Ok(()) } else { write!(f, ",{}", self.z) }
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({self})")
    }
}

impl SymbolicSquare {
    pub fn new(x: impl Into<Linear>, y: impl Into<Linear>) -> Self {
        Self([x.into(), y.into(), Linear::default()])
    }

    pub fn as_square(&self) -> Option<Square> {
        let [x, y, z] = self.0.each_ref().map(|form| form.as_constant().cloned());
        Some(Square { x: x?, y: y?, z: z? })
    }

    pub fn evaluate(&self, values: &Assignment) -> Square {
        let [x, y, z] = self.0.each_ref().map(|form| form.evaluate(values));
        Square { x, y, z }
    }
}

impl From<&Square> for SymbolicSquare {
    fn from(square: &Square) -> Self {
        Self(square.coordinates().map(|number| number.clone().into()))
    }
}

impl Add for &SymbolicSquare {
    type Output = SymbolicSquare;

    fn add(self, other: Self) -> SymbolicSquare {
        SymbolicSquare([0, 1, 2].map(|axis| &self.0[axis] + &other.0[axis]))
    }
}

impl Sub for &SymbolicSquare {
    type Output = SymbolicSquare;

    fn sub(self, other: Self) -> SymbolicSquare {
        SymbolicSquare([0, 1, 2].map(|axis| &self.0[axis] - &other.0[axis]))
    }
}

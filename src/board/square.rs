//! Known squares, and the moves between them.
//!
//! Each has a third coordinate, which is zero in the games of the plane.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use super::{Finish, Route, Step, SymbolicSquare};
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

/// The one or two letters of a piece, by which a move can name it before its game is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter([u8; 2]);

impl Letter {
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end()
    }
}

impl FromStr for Letter {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match *text.as_bytes() {
            [only] if only.is_ascii_alphabetic() => Ok(Self([only, b' '])),
            [a, b] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => Ok(Self([a, b])),
            _ => Err("a promotion names a piece by its letter, as in 3,7>3,8=Q"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub route: Route<Square>,
    pub promotion: Option<Letter>,
}

impl Move {
    #[inline]
    pub fn new(from: Square, to: Square) -> Self {
        Self { from, to, route: Route::default(), promotion: None }
    }

    /// The other side's move, with each y negated.
    pub fn flipped(&self) -> Self {
        let other_case = |byte: u8| if byte == b' ' { byte } else { byte ^ b'a' ^ b'A' };
        Self {
            from: self.from.flipped(),
            to: self.to.flipped(),
            route: self.route.map(Square::flipped),
            promotion: self.promotion.map(|it| Letter(it.0.map(other_case))),
        }
    }

    /// The straight parts of the move.
    pub fn legs(&self) -> impl Iterator<Item = Self> {
        self.route.legs(&self.from, &self.to).map(|(a, b, _)| Self::new(a.clone(), b.clone()))
    }
}

/// `0,0>2,2>0,4`, with `>...` after an endless jump and `=Q` after a promotion.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        [&self.from].into_iter().chain(&self.route.via).try_for_each(|at| write!(f, "{at}>"))?;
        write!(f, "{}{}", self.to, if self.route.finish == Finish::Lands { "" } else { ">..." })?;
        self.promotion.iter().try_for_each(|letter| write!(f, "={}", letter.as_str()))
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

//! A move between known squares.

use std::fmt;
use std::str::FromStr;

use super::{Finish, Route, Square};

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

//! What can stand on a square.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

use super::Role;

/// White is the side that tries to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    White,
    Black,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        [Self::Black, Self::White][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Piece {
    Of(Side, Role),
    /// Blocks, and cannot be taken.
    Void,
    /// Blocks, and either side may take it. The kernel has no rule for it.
    Obstacle,
}

impl Piece {
    /// The first player's pieces of some roles, the second's, and the void.
    pub fn all(roles: &[Role]) -> impl Iterator<Item = Self> {
        let sided = |side| roles.iter().map(move |role| Self::Of(side, *role));
        Side::BOTH.into_iter().flat_map(sided).chain([Self::Void])
    }

    #[inline]
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Of(side, _) => Some(side),
            _ => None,
        }
    }

    #[inline]
    pub fn role(self) -> Option<Role> {
        match self {
            Self::Of(_, role) => Some(role),
            _ => None,
        }
    }

    /// Its one or two letters in a diagram: ICN's, or `#` for a void.
    #[inline]
    pub fn letter(self) -> &'static str {
        match self {
            Self::Of(side, role) => role.letters()[side as usize],
            Self::Void => "#",
            Self::Obstacle => "ob",
        }
    }
}

/// A set of things that a square may hold: pieces, or nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Contents(pub u64);

const _: () = assert!(2 + 2 * Role::PLACES <= 62, "each piece needs a bit");

impl Contents {
    pub const NONE: Self = Self(0);
    pub const EMPTY: Self = Self(1);
    pub const ANY: Self = Self(u64::MAX);

    /// Every piece of one side.
    pub fn side(side: Side) -> Self {
        Self((((1 << (2 * Role::PLACES)) - 1) / 3) << (2 + side as usize))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_single(self) -> bool {
        self.0.is_power_of_two()
    }

    /// Each of its things alone.
    pub fn each(self) -> impl Iterator<Item = Self> {
        (0..u64::BITS).map(|bit| Self(1 << bit)).filter(move |it| self.meets(*it))
    }

    /// The roles are those of the game, which give the bits their meaning.
    pub fn pieces(self, roles: &[Role]) -> impl Iterator<Item = Piece> {
        Piece::all(roles).chain([Piece::Obstacle]).filter(move |piece| self.meets((*piece).into()))
    }

    /// The piece, if the set holds it and nothing else.
    pub fn as_piece(self, roles: &[Role]) -> Option<Piece> {
        self.pieces(roles).next().filter(|piece| self == (*piece).into())
    }
}

impl From<Piece> for Contents {
    fn from(piece: Piece) -> Self {
        match piece {
            Piece::Void => Self(2),
            Piece::Obstacle => Self(1 << 62),
            Piece::Of(side, role) => Self(4 << (2 * role.index() + side as usize)),
        }
    }
}

impl From<Option<Piece>> for Contents {
    fn from(piece: Option<Piece>) -> Self {
        piece.map_or(Self::EMPTY, Self::from)
    }
}

impl BitOr for Contents {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Contents {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Contents {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl fmt::Debug for Contents {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (roles, empty) = (Vec::from_iter(Role::all()), self.meets(Self::EMPTY).then_some("."));
        let built_in = Piece::all(&roles).filter(|it| self.meets((*it).into()));
        f.write_str(&built_in.map(Piece::letter).chain(empty).collect::<String>())?;
        // Fairy pieces are known only by their bits. A complement would have them all.
        let fairies = self.0 >> (2 + 2 * Role::COUNT);
        if fairies == 0 || self.0 >> 63 == 1 { Ok(()) } else { write!(f, "+{fairies:x}") }
    }
}

//! What can stand on a square.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};
use std::sync::LazyLock;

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
}

impl Piece {
    /// The pieces of every game. Two of different games may have one name or letter.
    pub fn all() -> impl Iterator<Item = Self> {
        static ALL: LazyLock<Vec<Piece>> = LazyLock::new(|| {
            let sided = |side| Role::all().map(move |role| Piece::Of(side, role));
            Side::BOTH.into_iter().flat_map(sided).chain([Piece::Void]).collect()
        });
        ALL.iter().copied()
    }

    #[inline]
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Of(side, _) => Some(side),
            Self::Void => None,
        }
    }

    #[inline]
    pub fn role(self) -> Option<Role> {
        match self {
            Self::Of(_, role) => Some(role),
            Self::Void => None,
        }
    }

    /// The letter in a diagram: FEN's, or `#` for a void.
    #[inline]
    pub fn letter(self) -> char {
        match self {
            Self::Of(side, role) => role.letters()[side as usize].into(),
            Self::Void => '#',
        }
    }
}

/// A set of things that a square may hold: pieces, or nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Contents(pub u64);

const _: () = assert!(2 + 2 * Role::COUNT <= 64, "each piece needs a bit");

impl Contents {
    pub const NONE: Self = Self(0);
    pub const EMPTY: Self = Self(1);
    pub const ANY: Self = Self(u64::MAX);

    /// Every piece of one side.
    pub fn side(side: Side) -> Self {
        Role::all().fold(Self::NONE, |all, role| all | Piece::Of(side, role).into())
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

    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        Piece::all().filter(move |piece| self.meets((*piece).into()))
    }

    /// The piece, if the set holds it and nothing else.
    pub fn as_piece(self) -> Option<Piece> {
        self.pieces().next().filter(|piece| self == (*piece).into())
    }
}

impl From<Piece> for Contents {
    fn from(piece: Piece) -> Self {
        match piece {
            Piece::Void => Self(2),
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
        let empty = self.meets(Self::EMPTY).then_some('.');
        f.write_str(&self.pieces().map(Piece::letter).chain(empty).collect::<String>())
    }
}

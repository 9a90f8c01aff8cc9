//! What can stand on a square.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};
use std::sync::LazyLock;

/// White is the side that tries to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    White,
    Black,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    pub fn name(self) -> &'static str {
        ["white", "black"][self as usize]
    }

    /// The name of the player, for use in a sentence.
    pub fn player(self) -> &'static str {
        ["White", "Black"][self as usize]
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        [Self::Black, Self::White][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    Man,
    /// The king of draughts, which may be taken like any other piece.
    Crowned,
}

impl Role {
    /// The roles of chess.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    pub const DRAUGHTS: [Self; 2] = [Self::Man, Self::Crowned];

    #[inline]
    pub fn is_draughts(self) -> bool {
        self >= Self::Man
    }

    pub fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king", "man", "king"][self as usize]
    }

    /// The letter of the black piece, which in chess is FEN's.
    #[inline]
    pub fn letter(self) -> char {
        ['p', 'n', 'b', 'r', 'q', 'k', 'b', 'B'][self as usize]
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
            let sided = |roles: &'static [Role]| {
                Side::BOTH
                    .into_iter()
                    .flat_map(move |side| roles.iter().map(move |role| Piece::Of(side, *role)))
            };
            sided(&Role::ALL).chain([Piece::Void]).chain(sided(&Role::DRAUGHTS)).collect()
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

    /// The letter in a diagram: FEN's, or `#` for a void. In draughts it is the colour's, and a
    /// capital for a king.
    #[inline]
    pub fn letter(self) -> char {
        match self {
            Self::Of(side, role) => [b"PNBRQKrR", b"pnbrqkbB"][side as usize][role as usize].into(),
            Self::Void => '#',
        }
    }

    /// The piece of chess that has the letter.
    #[cfg(test)]
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::all().find(|piece| piece.letter() == letter)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Of(Side::White, role) if role.is_draughts() => write!(f, "red {}", role.name()),
            Self::Of(side, role) => write!(f, "{} {}", side.name(), role.name()),
            Self::Void => f.write_str("void"),
        }
    }
}

/// A set of things that a square may hold: pieces, or nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Contents(u32);

impl Contents {
    pub const NONE: Self = Self(0);
    pub const EMPTY: Self = Self(1);
    pub const ANY: Self = Self(u32::MAX);

    /// Every piece of one side.
    pub fn side(side: Side) -> Self {
        let roles = Role::ALL.into_iter().chain(Role::DRAUGHTS);
        roles.fold(Self::NONE, |all, role| all | Piece::Of(side, role).into())
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_single(self) -> bool {
        self.0.is_power_of_two()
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
            Piece::Of(side, role) => Self(4 << (2 * role as u32 + side as u32)),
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

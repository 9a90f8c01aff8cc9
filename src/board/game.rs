//! The games, and what they call their sides and pieces.

use super::{Piece, Role, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Game {
    #[default]
    Chess,
    Chess3d,
    /// Red is [`Side::White`].
    Draughts(Rules),
}

/// What is compulsory in draughts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rules {
    Standard,
    OptionalContinuation,
    OptionalJump,
}

impl Rules {
    pub const ALL: [Self; 3] = [Self::Standard, Self::OptionalContinuation, Self::OptionalJump];

    pub fn name(self) -> &'static str {
        ["standard", "optional-continuation", "optional-jump"][self as usize]
    }

    /// Whether a side that can jump may make no other move.
    pub fn must_jump(self) -> bool {
        self != Self::OptionalJump
    }

    /// Whether a jump goes on for as long as it can.
    pub fn must_continue(self) -> bool {
        self == Self::Standard
    }
}

impl Game {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Chess, Self::Chess3d].into_iter().chain(Rules::ALL.map(Self::Draughts))
    }

    /// What follows `game` in the language.
    pub fn name(self) -> &'static str {
        match self {
            Self::Chess => "chess",
            Self::Chess3d => "chess-3d",
            Self::Draughts(Rules::Standard) => "draughts",
            Self::Draughts(Rules::OptionalContinuation) => "draughts-optional-continuation",
            Self::Draughts(Rules::OptionalJump) => "draughts-optional-jump",
        }
    }

    pub fn dimensions(self) -> usize {
        if self == Self::Chess3d { 3 } else { 2 }
    }

    #[inline]
    pub fn is_draughts(self) -> bool {
        matches!(self, Self::Draughts(_))
    }

    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        let fits = move |role: Role| role.is_draughts() == self.is_draughts();
        Piece::all().filter(move |piece| piece.role().is_none_or(fits))
    }

    pub fn colour(self, side: Side) -> &'static str {
        if self.is_draughts() && side == Side::White { "red" } else { side.name() }
    }

    /// The name of the player, for use in a sentence.
    pub fn player(self, side: Side) -> &'static str {
        if self.is_draughts() && side == Side::White { "Red" } else { side.player() }
    }
}

//! What pieces and players are called, and which pieces are royal.

use std::fmt;

use super::{Piece, Role, Side};

impl Side {
    /// The name of the player, for use in a sentence.
    pub fn player(self) -> &'static str {
        ["White", "Black"][self as usize]
    }
}

impl Piece {
    /// Such as `white` or `red`.
    pub fn colour(self) -> Option<&'static str> {
        Some(self.role()?.colours()[self.side()? as usize])
    }

    /// Whether it can be in check.
    pub fn is_royal(self) -> bool {
        self.role().is_some_and(|it| it == Role::KING || it.fairy().is_some_and(|it| it.royal))
    }

    /// Whether it may castle, as a king does: it is royal, and only leaps.
    pub fn castles(self) -> bool {
        let fairy = self.role().and_then(Role::fairy);
        self.is_royal() && fairy.is_none_or(|it| it.sizes().count() == it.leaps.len())
    }

    /// The piece of chess that has the letter.
    #[cfg(test)]
    pub fn from_letter(letter: char) -> Option<Self> {
        super::Game::CHESS.pieces().find(|piece| piece.letter().chars().eq([letter]))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Of(side, role) => write!(f, "{} {}", role.colours()[*side as usize], role.name()),
            Self::Void => f.write_str("void"),
            Self::Obstacle => f.write_str("neutral obstacle"),
        }
    }
}

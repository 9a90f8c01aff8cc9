//! The rules of infinitechess.org that go beyond how the pieces move. The kernel has none of them.

use std::collections::BTreeSet;

use super::{Contents, Piece, Position, Role, Side, Square};
use crate::arith::Int;

/// The rules that a position asks for, and what they remember of earlier moves. By default, none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Special {
    /// By side.
    pub promotions: [Promotion; 2],
    /// How each side wins. An empty list means by checkmate.
    pub wins: [Vec<Win>; 2],
    /// The squares of the pieces that may still make a double step, or castle.
    pub rights: BTreeSet<Square>,
    /// The square that a pawn has just passed over.
    pub en_passant: Option<Square>,
    pub move_rule: Option<MoveRule>,
    /// Whether the last move won the game by another way than checkmate.
    pub is_won: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Promotion {
    pub ranks: Vec<Int>,
    pub roles: Vec<Role>,
}

impl Promotion {
    pub const USUAL: [Role; 4] = [Role::QUEEN, Role::ROOK, Role::BISHOP, Role::KNIGHT];
}

/// The game is drawn when `count`, the plies since a capture or a pawn's move, reaches `limit`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveRule {
    pub count: Int,
    pub limit: Int,
}

impl MoveRule {
    pub fn new(count: Int, limit: Int) -> Result<Self, &'static str> {
        if !limit.is_positive() {
            Err("the move rule's limit must be at least 1")
        } else if count.is_negative() || count > limit {
            Err("the move rule's count must lie between 0 and its limit")
        } else {
            Ok(Self { count, limit })
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Win {
    Checkmate,
    RoyalCapture,
    AllRoyalsCaptured,
    AllPiecesCaptured,
    /// King of the hill. The hill's ranks are 4 and 5 times `sign`, so that the board can be turned over.
    Koth {
        sign: i64,
    },
}

impl Win {
    pub const ALL: [Self; 5] = [
        Self::Checkmate,
        Self::RoyalCapture,
        Self::AllRoyalsCaptured,
        Self::AllPiecesCaptured,
        Self::Koth { sign: 1 },
    ];

    /// As in ICN.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::RoyalCapture => "royalcapture",
            Self::AllRoyalsCaptured => "allroyalscaptured",
            Self::AllPiecesCaptured => "allpiecescaptured",
            Self::Koth { .. } => "koth",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }
}

impl Special {
    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }

    pub fn wins(&self, side: Side) -> &[Win] {
        let wins = &self.wins[side as usize];
        if wins.is_empty() { &[Win::Checkmate] } else { wins }
    }

    pub fn set_wins(&mut self, side: Side, wins: Vec<Win>) {
        self.wins[side as usize] = if wins == [Win::Checkmate] { Vec::new() } else { wins };
    }

    /// What a pawn can become.
    pub fn promoted(&self) -> Contents {
        let of = |(side, it): (Side, &Promotion)| {
            it.roles.iter().fold(Contents::NONE, |all, role| all | Piece::Of(side, *role).into())
        };
        Side::BOTH.into_iter().zip(&self.promotions).map(of).fold(Contents::NONE, |a, b| a | b)
    }

    pub(super) fn colours_swapped(&self) -> Self {
        let mut swapped = Self {
            rights: self.rights.iter().map(Square::flipped).collect(),
            en_passant: self.en_passant.as_ref().map(Square::flipped),
            ..self.clone()
        };
        swapped.promotions.reverse();
        swapped.promotions.iter_mut().flat_map(|it| &mut it.ranks).for_each(|it| *it = -&*it);
        swapped.wins.reverse();
        for win in swapped.wins.iter_mut().flatten() {
            if let Win::Koth { sign } = win {
                *sign = -*sign;
            }
        }
        swapped
    }
}

impl Piece {
    /// What the kernel lacks in order to know this piece, if anything.
    pub fn special_rule(self) -> Option<String> {
        let fairy = self.role().and_then(Role::fairy).filter(|it| !it.is_plain());
        let name = fairy.map(|it| &*it.name).or((self == Self::Obstacle).then_some("obstacle"));
        name.map(|name| format!("the {name}"))
    }
}

impl Position {
    /// The name of a rule that can matter here and that the kernel lacks, if there is one. Such a
    /// position is not for the symbolic board, nor for a search that knows only leaps and rides.
    pub fn special_rule(&self) -> Option<String> {
        let (kinds, special) = (self.kinds(), &self.special);
        if let Some(rule) = kinds.pieces(self.game.roles()).find_map(Piece::special_rule) {
            return Some(rule);
        }
        let singles = self.pieces.iter().filter(|(at, _)| special.rights.contains(at));
        let families = self.families.iter().filter(|_| !special.rights.is_empty());
        let unmoved = singles.map(|it| it.1).chain(families.map(|it| it.piece));
        let unmoved = BTreeSet::from_iter(unmoved.filter_map(Piece::role));
        let promotes = |side: Side| {
            !special.promotions[side as usize].ranks.is_empty()
                && kinds.meets(Piece::Of(side, Role::PAWN).into())
        };
        let rules = [
            (unmoved.contains(&Role::PAWN), "the double step"),
            (unmoved.contains(&Role::KING), "castling"),
            (special.en_passant.is_some(), "en passant"),
            (Side::BOTH.into_iter().any(promotes), "promotion"),
            (special.move_rule.is_some(), "the move rule"),
            (Side::BOTH.into_iter().any(|side| self.has_several_kings(side)), "several kings"),
        ];
        let win = special.wins.iter().flatten().find(|it| **it != Win::Checkmate);
        let rule = rules.into_iter().find(|it| it.0).map(|it| it.1.into());
        rule.or(win.map(|it| format!("a win by `{}`", it.name())))
    }

    /// The position must have no parameters. Where it is too hard to tell, it may have several.
    pub fn has_several_kings(&self, side: Side) -> bool {
        let king = Piece::Of(side, Role::KING);
        let kings = self.only(|piece| piece == king);
        if kings.families.is_empty() { kings.pieces.len() > 1 } else { kings.cut(None, 1).is_err() }
    }
}

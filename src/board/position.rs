//! A position, finite or infinite.

use super::{Contents, Family, Game, Piece, Region, Side, Special, Square, SymbolicSquare};
use crate::arith::{Answer, Assignment, solve};

/// Pieces on known squares, and families that may depend on parameters. No two share a square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub game: Game,
    pub turn: Side,
    pub pieces: Vec<(Square, Piece)>,
    pub families: Vec<Family>,
    pub special: Box<Special>,
}

impl Position {
    /// A position whose families are too intricate is taken piece by piece, up to this many.
    pub const LISTED: usize = 100_000;

    /// With no special rule.
    pub fn new(
        game: Game,
        turn: Side,
        pieces: Vec<(Square, Piece)>,
        families: Vec<Family>,
    ) -> Self {
        Self { game, turn, pieces, families, special: Box::default() }
    }

    /// Other pieces, with the same rules and side to move.
    pub fn with(&self, pieces: Vec<(Square, Piece)>, families: Vec<Family>) -> Self {
        Self { pieces, families, special: self.special.clone(), ..*self }
    }

    /// Just the pieces of some kinds.
    pub fn only(&self, keeps: impl Fn(Piece) -> bool) -> Self {
        let pieces = self.pieces.iter().filter(|it| keeps(it.1)).cloned().collect();
        let families = self.families.iter().filter(|it| keeps(it.piece)).cloned().collect();
        Self::new(self.game, self.turn, pieces, families)
    }

    /// The kinds of piece that it has.
    pub fn kinds(&self) -> Contents {
        let all = self.pieces.iter().map(|it| it.1).chain(self.families.iter().map(|it| it.piece));
        all.fold(Contents::NONE, |kinds, piece| kinds | piece.into())
    }

    /// Its game with only the fairy pieces that are on the board, or that a pawn can become.
    pub fn own_game(&self) -> Game {
        if !self.game.has_fairies() {
            return self.game;
        }
        let kinds = self.kinds() | self.special.promoted();
        self.game
            .keeping(|role| Side::BOTH.iter().any(|it| kinds.meets(Piece::Of(*it, role).into())))
    }

    /// The same position in [`Self::own_game`].
    pub fn trimmed(mut self) -> Self {
        let game = self.own_game();
        if game != self.game {
            let singles = self.pieces.iter_mut().map(|it| &mut it.1);
            let all = singles.chain(self.families.iter_mut().map(|it| &mut it.piece));
            all.for_each(|piece| *piece = game.namesake(*piece));
            let roles = self.special.promotions.iter_mut().flat_map(|it| &mut it.roles);
            roles.for_each(|role| *role = game.role(role.name()).unwrap_or(*role));
        }
        Self { game, ..self }
    }

    /// Everything on the board, with each single piece as a family of one.
    pub fn all_families(&self) -> impl Iterator<Item = Family> + '_ {
        let single = |(square, piece): &(Square, Piece)| Family {
            piece: *piece,
            region: Region::single(SymbolicSquare::from(square)),
        };
        self.pieces.iter().map(single).chain(self.families.iter().cloned())
    }

    /// The same position with no families, if it has at most so many pieces.
    pub fn listed(&self, most: usize) -> Option<Self> {
        let pieces = self.cut(None, most).ok()?.iter().collect();
        Some(self.with(pieces, Vec::new()))
    }

    /// The position with the colours exchanged and the board turned over, so that pawns still go forwards.
    pub fn colours_swapped(&self) -> Self {
        let swap = |piece: Piece| {
            piece.side().zip(piece.role()).map_or(piece, |(side, role)| Piece::Of(!side, role))
        };
        let pieces =
            self.pieces.iter().map(|(square, piece)| (square.flipped(), swap(*piece))).collect();
        let mut families = self.families.clone();
        for Family { piece, region } in &mut families {
            (*piece, region.point.0[1]) = (swap(*piece), -&region.point.0[1]);
        }
        let special = Box::new(self.special.colours_swapped());
        Self { turn: !self.turn, pieces, families, special, ..*self }
    }

    /// The position for given values of its parameters.
    pub fn instantiate(&self, values: &Assignment) -> Self {
        let mut result = self.with(self.pieces.clone(), Vec::new());
        for Family { piece, region } in &self.families {
            let region = region.substitute(&|var| Some(values.get(var).into())).simplified();
            let Some(region) = region.filter(|r| solve(&r.constraints) != Answer::Impossible)
            else {
                continue;
            };
            match region.point.as_square().filter(|_| region.constraints.is_empty()) {
                Some(square) => result.pieces.push((square, *piece)),
                None => result.families.push(Family { piece: *piece, region }),
            }
        }
        result
    }
}

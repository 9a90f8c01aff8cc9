//! Playing moves on a board, by the rules of its game.

use super::chess::{Chess, NO_PROMOTION};
use super::variant::{Standing, Variant};
use super::{Board, Illegal};
use crate::board::{Capture, Game, Move, Piece, TooHard};

fn variant(game: Game) -> &'static dyn Variant {
    match game.capture() {
        Capture::Replacement => &Chess,
        Capture::Jumping(jumps) => jumps,
    }
}

impl Board {
    /// Plays the move and returns what it took. An illegal move changes nothing.
    pub fn play(&mut self, play: &Move) -> Result<Option<Piece>, Illegal> {
        if self.memory.is_some() && (self.has_lost_otherwise() || self.is_out_of_moves()) {
            return Err(Illegal::GameOver(self.has_lost_otherwise()));
        }
        self.play_on(play)
    }

    /// The same, even if a special rule has ended the game.
    pub(super) fn play_on(&mut self, play: &Move) -> Result<Option<Piece>, Illegal> {
        let piece = self.get(&play.from).ok_or_else(|| Illegal::NoPiece(play.from.clone()))?;
        if piece.side() != Some(self.turn()) {
            return Err(Illegal::OutOfTurn(play.from.clone(), piece, self.game()));
        }
        if play.promotion.is_some() && !self.is_special() {
            return Err(Illegal::Forbidden(play.clone(), NO_PROMOTION));
        }
        let game = self.game();
        self.take_turn(|board| variant(game).play(board, piece, play))
    }

    pub fn is_legal(&mut self, play: &Move) -> bool {
        self.play(play).map(|_| self.undo()).is_ok()
    }

    pub fn standing(&self) -> Result<Standing, TooHard> {
        variant(self.game()).standing(self)
    }

    /// Whether the side to move has lost.
    pub fn is_checkmate(&self) -> Result<bool, TooHard> {
        Ok(self.standing()? == Standing::Lost)
    }
}

//! Proofs and lines as players. Each follows a game on the referee's board, says what the position
//! is worth, and has a move for its side. Nothing here is trusted: the referee judges every move.

mod chase;
mod legs;
mod line;
mod proof;

use std::rc::Rc;

pub use chase::follow_chase;
pub use line::follow_line;
pub use proof::follow_proof;

use crate::board::{Move, Piece};
use crate::ordinal::Ordinal;
use crate::rules::Board;
use crate::source::Span;

/// A proof or a line, at one position of a game.
pub trait Follower<'a> {
    /// The bound that a proof gives here, or the value of the rest of a line.
    fn value(&self) -> Option<GameValue>;

    /// Its move for the side to move. A proof of an upper bound has White's, and one of a lower bound Black's.
    fn answer(&self) -> Option<Move>;

    /// Where that move is written, if it is.
    fn place(&self) -> Option<Span> {
        None
    }

    /// After a legal move of the piece, which has been played on the board.
    fn after(&self, board: &Board, piece: Piece, play: &Move) -> Followed<'a>;
}

pub type Followed<'a> = Result<Rc<dyn Follower<'a> + 'a>, Stop>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GameValue {
    Ordinal(Ordinal),
    /// White cannot force a win.
    NoValue,
}

/// Why a game is followed no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The move is not the one that it had.
    Left,
    /// It has no more to say.
    Ended,
    /// The game has gone past what can be looked up or counted.
    TooFar,
    /// A proof has no case for the position. For one that the kernel accepts, that is a fault here.
    Uncovered,
}

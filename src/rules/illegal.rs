//! Why a move cannot be played.

use std::fmt;

use crate::board::{Game, Move, Piece, Role, Square, TooHard};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Illegal {
    NoPiece(Square),
    /// The piece does not belong to the side to move.
    OutOfTurn(Square, Piece, Game),
    /// No movement of the piece joins the two squares.
    WrongShape(Move, Piece),
    /// The piece stands in the way.
    Blocked(Square, Piece),
    /// The move ends on a piece that it cannot take.
    Occupied(Square, Piece),
    /// A pawn's diagonal step ends on an empty square.
    NothingToTake(Square),
    /// After the move, the piece on `from` could take the mover's king on `to`.
    Exposes(Move, Piece, Role),
    /// A jump passes over a square that holds no enemy.
    NothingToJump(Square, Option<Piece>),
    /// The move is a step, though there is a hop from one square to the other.
    MustJump(Square, Square),
    /// The jump stops on one square, though it can go on to the other.
    MustContinue(Square, Square),
    /// A special rule does not allow the move, for this reason.
    Forbidden(Move, &'static str),
    /// A special rule has ended the game, with a win or else with a draw.
    GameOver(bool),
    /// The referee cannot tell, so the move may well be legal.
    Unknown(TooHard),
}

impl Illegal {
    /// The squares to look at, the most important first.
    pub fn squares(&self) -> Vec<Square> {
        match self {
            Self::NoPiece(at)
            | Self::OutOfTurn(at, ..)
            | Self::Blocked(at, _)
            | Self::Occupied(at, _)
            | Self::NothingToJump(at, _)
            | Self::NothingToTake(at) => vec![at.clone()],
            Self::MustJump(from, to) | Self::MustContinue(from, to) => {
                vec![from.clone(), to.clone()]
            }
            Self::Unknown(_) | Self::GameOver(_) => Vec::new(),
            Self::WrongShape(Move { from, to, .. }, _)
            | Self::Forbidden(Move { from, to, .. }, _)
            | Self::Exposes(Move { from, to, .. }, ..) => {
                vec![from.clone(), to.clone()]
            }
        }
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let place = |square: &Square| format!("({})", square.to_string().replace(',', ", "));
        match self {
            Self::NoPiece(at) => write!(f, "there is no piece on {}", place(at)),

            Self::NothingToJump(at, None) => write!(f, "there is nothing to jump on {}", place(at)),
            Self::NothingToJump(at, Some(piece)) => {
                write!(f, "{} holds a {piece}, which this move cannot jump", place(at))
            }
            Self::MustJump(from, to) => {
                write!(f, "a jump is compulsory: {} takes {}", place(from), place(to))
            }
            Self::MustContinue(from, to) => {
                write!(f, "the jump must go on from {} to {}", place(from), place(to))
            }
            Self::Forbidden(_, why) => f.write_str(why),
            Self::GameOver(true) => f.write_str("the game has been won"),
            Self::GameOver(false) => f.write_str("the move rule has ended the game"),
            Self::Unknown(why) => write!(f, "the move cannot be judged: {why}"),
            Self::OutOfTurn(at, piece, game) => match piece.side() {
                Some(side) => {
                    write!(
                        f,
                        "{} holds a {piece}, and it is {}'s turn",
                        place(at),
                        game.player(!side)
                    )
                }
                None => write!(f, "{} is a {piece}, which never moves", place(at)),
            },
            Self::WrongShape(Move { from, to, .. }, piece) => {
                write!(f, "a {piece} does not move from {} to {}", place(from), place(to))
            }
            Self::Blocked(at, piece) => write!(f, "the {piece} on {} is in the way", place(at)),
            Self::Occupied(at, piece) => {
                write!(f, "{} holds a {piece}, which this move cannot take", place(at))
            }
            Self::NothingToTake(at) => {
                write!(f, "a pawn steps diagonally only to take, and {} is empty", place(at))
            }
            Self::Exposes(Move { from, to, .. }, piece, royal) => {
                let (from, to, royal) = (place(from), place(to), royal.name());
                write!(f, "the {royal} on {to} would be in check from the {piece} on {from}")
            }
        }
    }
}

impl std::error::Error for Illegal {}

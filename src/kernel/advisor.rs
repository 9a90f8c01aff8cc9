//! What the kernel asks of a search. It checks every answer, so a wrong one costs only time.

use super::mate::Guide;
use crate::arith::Facts;
use crate::board::{Move, Side};
use crate::rules::Board;
use crate::symbolic::{Motion, Scene};

pub trait Advisor: Sync {
    /// Moves worth trying, the most promising first, each in a refinement of `facts`.
    fn moves<'a>(&self, scene: &'a Scene, facts: &Facts, side: Side, aim: Aim) -> Proposals<'a>;

    /// A better move for the side to move than `played`, and how play goes on after it.
    fn better(&self, board: &Board, played: &Move, hope: Hope, effort: u64) -> Option<Vec<Move>>;

    /// Advice for a short mate among few pieces. It gives up after so many steps.
    fn guide(&self, steps: u64) -> Box<dyn Guide>;
}

pub type Proposals<'a> = Box<dyn Iterator<Item = (Facts, Motion)> + 'a>;

/// What a proposed move is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// To mate at once.
    Mate,
    /// To end the game within a few moves.
    Attack,
    /// To reach a lemma or just to last, which any move may do.
    Hold,
}

/// What would make a move better than the line's.
#[derive(Clone, Copy, Debug)]
pub enum Hope<'a> {
    /// White mates in at most this many moves, whatever Black does. The line shows a longest defence.
    Mate(usize),
    /// Black forces stalemate, or mates.
    Escape,
    /// White ignores a threat, Black plays these moves of it, and White mates first. White takes
    /// nothing after his first move, since Black could have stopped to save it.
    Race(&'a [Move]),
    /// At most this many moves of White's that may mate if Black stands still. Only a hint.
    Route(usize),
}

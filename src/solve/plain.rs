//! Mate in n by plain search on the referee's board, which alone has the special rules.
//!
//! A long slide is followed only so far. What lies beyond is never taken to be like the rest: it
//! leaves the answer open, unless a move that was tried settles it.

use super::{Cut, MAX_DEPTH, Progress, STACK, STACK_PER_MOVE, Solution, Watcher};
use crate::arith::Int;
use crate::board::{Border, Move, Position, Side, TooHard};
use crate::parallel;
use crate::rules::Board;

/// The moves of one slide that are tried.
const FAR: usize = 64;

/// The moves between two looks at the watcher.
const SLICE: u64 = 256;

/// Whether the position has a special rule, or fairy pieces on a board so small that no slide is cut.
pub fn is_needed(position: &Position) -> bool {
    let is_short = |edges: &[Option<Int>]| {
        let length = edges[0].as_ref().zip(edges[1].as_ref()).map(|(low, high)| high - low);
        length.and_then(|it| it.to_usize()).is_some_and(|it| it <= FAR)
    };
    let is_small =
        || position.game.dimensions() == 2 && Border::of(position).0.0.chunks(2).all(is_short);
    position.special_rule().is_some() || position.game.has_fairies() && is_small()
}

pub fn solve(board: Board, depth: u32, watcher: Watcher) -> Result<Solution, TooHard> {
    let depth = depth.min(MAX_DEPTH);
    let mut search = Search { board, watcher, known: Progress::default(), killers: Vec::new() };
    parallel::on_stacks(STACK + STACK_PER_MOVE * depth as usize, move || search.deepen(depth))
        .map_err(|why| TooHard(format!("cannot start the search: {why}")))?
}

enum Outcome {
    /// White wins in time against every defence. One play follows, with its last move first.
    Wins(Vec<Move>),
    Fails,
    /// It turns on moves that were not tried.
    Open,
}

/// The watcher has had enough.
struct Interrupted;

struct Search<'a> {
    board: Board,
    watcher: Watcher<'a>,
    known: Progress,
    /// By ply, the move that last settled a position there. It is tried first.
    killers: Vec<Option<Move>>,
}

impl Search<'_> {
    fn deepen(&mut self, depth: u32) -> Result<Solution, TooHard> {
        self.board.army(Side::White).and(self.board.army(Side::Black))?;
        for moves in 0..=depth {
            let cut = Cut { at_least: self.known.at_least, interrupted: false };
            match self.outcome(moves, 0) {
                Ok(Outcome::Wins(mut line)) => {
                    line.reverse();
                    return Ok(Solution::Mate {
                        moves,
                        line,
                        cut: (cut.at_least < moves).then_some(cut),
                    });
                }
                Ok(Outcome::Fails) => self.known.at_least = moves + 1,
                Ok(Outcome::Open) => {}
                Err(Interrupted) => {
                    return Ok(Solution::Undecided(Cut { interrupted: true, ..cut }));
                }
            }
        }
        let cut = Cut { at_least: self.known.at_least, interrupted: false };
        Ok(if cut.at_least > depth { Solution::None } else { Solution::Undecided(cut) })
    }

    /// Whether White wins within so many of his moves.
    fn outcome(&mut self, depth: u32, ply: usize) -> Result<Outcome, Interrupted> {
        let is_white = self.board.turn() == Side::White;
        match self.board.is_checkmate() {
            Ok(true) if !is_white => return Ok(Outcome::Wins(Vec::new())),
            Ok(false) if depth > 0 && !self.board.is_out_of_moves() => {}
            Err(_) => return Ok(Outcome::Open),
            Ok(_) => return Ok(Outcome::Fails),
        }
        let (mut moves, mut is_whole) = self.moves()?;
        self.killers.resize(self.killers.len().max(ply + 1), None);
        if let Some(at) = moves.iter().position(|it| Some(it) == self.killers[ply].as_ref()) {
            moves[..=at].rotate_right(1);
        }
        let mut longest: Option<Vec<Move>> = None;
        for play in moves {
            self.spend()?;
            if self.board.play(&play).is_err() {
                is_whole = false;
                continue;
            }
            let outcome = self.outcome(depth - u32::from(is_white), ply + 1);
            self.board.undo();
            match (outcome?, is_white) {
                (Outcome::Wins(mut line), _) => {
                    line.push(play.clone());
                    if is_white {
                        self.killers[ply] = Some(play);
                        return Ok(Outcome::Wins(line));
                    }
                    longest = longest.into_iter().chain([line]).max_by_key(Vec::len);
                }
                (Outcome::Fails, false) => {
                    self.killers[ply] = Some(play);
                    return Ok(Outcome::Fails);
                }
                (Outcome::Fails, true) => {}
                (Outcome::Open, _) => is_whole = false,
            }
        }
        // A Black who has no move and is not mated is stalemated.
        Ok(if is_whole { longest.map_or(Outcome::Fails, Outcome::Wins) } else { Outcome::Open })
    }

    /// Legal moves, and whether they are all of them.
    fn moves(&mut self) -> Result<(Vec<Move>, bool), Interrupted> {
        let army = self.board.army(self.board.turn());
        let (mut moves, mut is_whole) = (Vec::new(), army.is_ok());
        for (from, piece) in army.unwrap_or_default() {
            self.spend()?;
            let stretches = self.board.legal_stretches(&from, piece);
            is_whole &= stretches.is_ok();
            for stretch in stretches.unwrap_or_default() {
                let mut all = stretch.moves();
                moves.extend(all.by_ref().take(FAR));
                is_whole &= all.next().is_none();
            }
        }
        Ok((moves, is_whole))
    }

    fn spend(&mut self) -> Result<(), Interrupted> {
        self.known.tried += 1;
        let goes_on = !self.known.tried.is_multiple_of(SLICE) || (self.watcher)(self.known);
        goes_on.then_some(()).ok_or(Interrupted)
    }
}

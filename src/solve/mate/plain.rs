//! Mate in n by plain search on the referee's board, which alone has all the pieces and rules.
//!
//! A long slide is followed only so far. What lies beyond is never taken to be like the rest: it
//! leaves the answer open, unless a move that was tried settles it.

use super::{Ruling, Stop};
use crate::board::{Move, Side, TooHard};
use crate::rules::Board;

/// The moves between two reports.
const SLICE: u64 = 256;

pub struct Plain {
    board: Board,
    /// By ply, the move that last settled a position there. It is tried first.
    killers: Vec<Option<Move>>,
    /// A play of the last mate that was found.
    pub line: Vec<Move>,
}

impl Plain {
    /// The moves of one slide that are tried.
    pub const FAR: usize = 64;

    /// Fails if a side's pieces cannot be listed.
    pub fn new(board: &Board) -> Result<Self, TooHard> {
        board.army(Side::White).and(board.army(Side::Black))?;
        Ok(Self { board: board.clone(), killers: Vec::new(), line: Vec::new() })
    }

    /// Whether the value is at most `depth`. `None` if that turns on moves that were not tried.
    pub fn rule(
        &mut self,
        depth: u32,
        go_on: &dyn Fn(u64) -> bool,
    ) -> Result<Option<Ruling>, Stop> {
        let Self { board, killers, line } = self;
        let mates = match (Search { board, killers, go_on, tried: 0 }).outcome(depth, 0)? {
            Outcome::Wins(play) => {
                *line = play.into_iter().rev().collect();
                true
            }
            Outcome::Fails => false,
            Outcome::Open => return Ok(None),
        };
        Ok(Some(Ruling { depth, mates }))
    }
}

enum Outcome {
    /// White wins in time against every defence. One play follows, with its last move first.
    Wins(Vec<Move>),
    Fails,
    /// It turns on moves that were not tried.
    Open,
}

struct Search<'a> {
    board: &'a mut Board,
    killers: &'a mut Vec<Option<Move>>,
    go_on: &'a dyn Fn(u64) -> bool,
    tried: u64,
}

impl Search<'_> {
    /// Whether White wins within so many of his moves.
    fn outcome(&mut self, depth: u32, ply: usize) -> Result<Outcome, Stop> {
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
    fn moves(&mut self) -> Result<(Vec<Move>, bool), Stop> {
        let army = self.board.army(self.board.turn());
        let (mut moves, mut is_whole) = (Vec::new(), army.is_ok());
        for (from, piece) in army.unwrap_or_default() {
            self.spend()?;
            let stretches = self.board.legal_stretches(&from, piece);
            is_whole &= stretches.is_ok();
            for stretch in stretches.unwrap_or_default() {
                let mut all = stretch.moves();
                moves.extend(all.by_ref().take(Plain::FAR));
                is_whole &= all.next().is_none();
            }
        }
        Ok((moves, is_whole))
    }

    fn spend(&mut self) -> Result<(), Stop> {
        self.tried += 1;
        let goes_on = !self.tried.is_multiple_of(SLICE) || (self.go_on)(SLICE);
        goes_on.then_some(()).ok_or(Stop::Interrupted)
    }
}

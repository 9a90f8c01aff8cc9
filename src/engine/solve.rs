//! Whether a side wins within a number of moves.

use std::sync::Arc;

use serde::Serialize;

use super::error::Error;
use super::game::Moment;
use super::handle::Engine;
use super::load::Input;
use super::wording::{compact, count, written};
use crate::board::{Move, Position, Side};
use crate::rules::Board;
use crate::solve::{Cut, Progress, Solution, Watcher, solve};

/// Whether a side wins within so many moves.
#[derive(Clone, Copy)]
pub struct Question {
    pub winner: Side,
    pub depth: u32,
    /// Whether to stop at the first win, and seek no shorter one.
    pub takes_first: bool,
}

/// A question about a position.
#[derive(Clone)]
pub struct Problem {
    position: Arc<Position>,
    question: Question,
}

/// A problem, and what a search found.
pub struct Solved {
    position: Arc<Position>,
    question: Question,
    solution: Solution,
}

#[derive(Serialize)]
pub struct SolveReport {
    pub verdict: Answer,
    /// The side whose win was sought.
    pub side: &'static str,
    pub moves: Option<u32>,
    pub shortest: bool,
    pub line: Vec<String>,
    pub depth: u32,
    /// It does not win in fewer moves than this.
    pub at_least: u32,
    pub cut: Option<StoppedBy>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Mate,
    None,
    Undecided,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StoppedBy {
    Time,
    Arithmetic,
    First,
}

impl Engine<'_> {
    pub fn problem(
        &self,
        input: &Input,
        moment: &Moment,
        question: Question,
    ) -> Result<Problem, Error> {
        let position = self.position_at(input, moment)?;
        Ok(Problem { position: Arc::new(position), question })
    }
}

impl Problem {
    /// The engine has no clock: the search goes on for as long as the watcher says. It may be slow
    /// to notice, so a caller with a deadline should be ready to [give up](Self::given_up).
    pub fn solve(self, watcher: Watcher) -> Result<Solved, Error> {
        let Self { position, question } = self;
        let Question { winner, depth, takes_first } = question;
        let watcher = |known: Progress| watcher(known) && !(takes_first && known.at_most.is_some());
        // The search knows only White's wins.
        let swapped = (winner == Side::Black).then(|| position.colours_swapped());
        let mut solution = solve(swapped.as_ref().unwrap_or(&position), depth, &watcher)?;
        if let (Solution::Mate { line, .. }, Side::Black) = (&mut solution, winner) {
            line.iter_mut().for_each(|play| *play = play.flipped());
        }
        Ok(Solved { position, question, solution })
    }

    /// The answer if the search is not waited for, from the last that its watcher heard.
    pub fn given_up(self, known: Progress) -> Solved {
        let Self { position, question } = self;
        Solved { position, question, solution: Solution::so_far(known, question.depth, true) }
    }
}

impl Solved {
    pub fn is_decided(&self) -> bool {
        !matches!(self.solution, Solution::Undecided(_))
    }

    fn stopped_by(&self, cut: Cut) -> StoppedBy {
        match cut.interrupted {
            _ if self.question.takes_first && self.is_decided() => StoppedBy::First,
            true => StoppedBy::Time,
            false => StoppedBy::Arithmetic,
        }
    }

    pub fn report(&self) -> SolveReport {
        let (verdict, moves, line, cut) = match &self.solution {
            Solution::Mate { moves, line, cut } => (Answer::Mate, Some(*moves), &line[..], *cut),
            Solution::None => (Answer::None, None, &[][..], None),
            Solution::Undecided(cut) => (Answer::Undecided, None, &[][..], Some(*cut)),
        };
        SolveReport {
            verdict,
            side: self.position.game.colour(self.question.winner),
            moves,
            shortest: moves.is_some() && cut.is_none(),
            line: line.iter().map(|play| compact(self.position.game, play)).collect(),
            depth: self.question.depth,
            at_least: cut.map(|cut| cut.at_least).or(moves).unwrap_or(self.question.depth + 1),
            cut: cut.map(|cut| self.stopped_by(cut)),
        }
    }

    pub fn text(&self) -> Result<String, Error> {
        let moves = |number: u32| count(number as usize, "move");
        let (game, depth) = (self.position.game, moves(self.question.depth));
        let ([winner, loser], words) = (
            [self.question.winner, !self.question.winner].map(|side| game.player(side)),
            game.words(),
        );
        let wins = words.wins;
        let (mut text, cut) = match &self.solution {
            Solution::Mate { moves: 0, .. } => {
                let is_mate = !Board::new(&self.position)?.has_lost_otherwise();
                (format!("{loser} {}.\n", if is_mate { words.has_lost } else { "has lost" }), None)
            }
            Solution::Mate { moves: number, line, cut } => {
                let more = if cut.is_none() { ", and in no fewer" } else { "" };
                let line = match line.is_empty() {
                    true => String::new(),
                    false => numbered(Board::new(&self.position)?, self.question.winner, line),
                };
                (format!("{winner} {wins} in {}{more}.\n{line}", moves(*number)), *cut)
            }
            Solution::None => {
                (format!("{winner} cannot force {} within {depth}.\n", words.a_win), None)
            }
            Solution::Undecided(cut) => {
                (format!("Undecided whether {winner} {wins} within {depth}.\n"), Some(*cut))
            }
        };
        if let Some(cut) = cut {
            if cut.at_least > 1 {
                text += &format!("There is no {} within {}. ", words.win, moves(cut.at_least - 1));
            }
            text += &format!("The search for one in {} ", cut.at_least);
            text += match self.stopped_by(cut) {
                StoppedBy::Time => "ran out of time; raise --time-limit.\n",
                StoppedBy::Arithmetic if self.position.special_rule().is_some() => {
                    "turns on a slide that is too long to follow under these rules.\n"
                }
                StoppedBy::Arithmetic => "is beyond the arithmetic.\n",
                StoppedBy::First => "was cut short by --first.\n",
            };
        }
        Ok(text)
    }
}

/// One move to a line, with the winner's numbered.
fn numbered(mut board: Board, winner: Side, line: &[Move]) -> String {
    let (mut text, mut number) = (String::new(), 0);
    for (ply, play) in line.iter().enumerate() {
        let is_winner = board.turn() == winner;
        number += usize::from(is_winner);
        let label = if is_winner { format!("{number}.") } else { String::new() };
        text += &format!("{label:>5} {}", written(&board, play));
        let is_check = board.play(play).is_ok() && board.in_check(board.turn());
        text += match is_check {
            _ if board.has_lost_otherwise() => " wins\n",
            true if ply + 1 == line.len() => " mate\n",
            true => " check\n",
            false => "\n",
        };
    }
    text
}

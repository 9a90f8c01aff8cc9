//! Whether a side wins within a number of moves.

use serde::Serialize;

use super::error::Error;
use super::game::Moment;
use super::handle::Engine;
use super::load::Input;
use super::wording::{compact, count, written};
use crate::board::{Move, Position, Side};
use crate::rules::Board;
use crate::solve::{Solution, Watcher, solve};

/// A position, and what a search to some depth found.
pub struct Solved {
    position: Position,
    winner: Side,
    depth: u32,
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
}

impl Engine<'_> {
    /// The engine has no clock: the search goes on for as long as the watcher says.
    pub fn solve(
        &self,
        input: &Input,
        moment: &Moment,
        winner: Side,
        depth: u32,
        watcher: Watcher,
    ) -> Result<Solved, Error> {
        let mut position = self.position_at(input, moment)?;
        // A move rule that cannot run out in time would only keep the position from the fast searches.
        position.special.move_rule.take_if(|it| &it.count + 2 * i64::from(depth) < it.limit);
        // The search knows only White's wins.
        let swapped = (winner == Side::Black).then(|| position.colours_swapped());
        let mut solution = solve(swapped.as_ref().unwrap_or(&position), depth, watcher)?;
        if let (Solution::Mate { line, .. }, Side::Black) = (&mut solution, winner) {
            line.iter_mut().for_each(|play| *play = play.flipped());
        }
        Ok(Solved { position, winner, depth, solution })
    }
}

impl Solved {
    pub fn is_decided(&self) -> bool {
        !matches!(self.solution, Solution::Undecided(_))
    }

    pub fn report(&self) -> SolveReport {
        let (verdict, moves, line, cut) = match &self.solution {
            Solution::Mate { moves, line, cut } => (Answer::Mate, Some(*moves), &line[..], *cut),
            Solution::None => (Answer::None, None, &[][..], None),
            Solution::Undecided(cut) => (Answer::Undecided, None, &[][..], Some(*cut)),
        };
        SolveReport {
            verdict,
            side: self.position.game.colour(self.winner),
            moves,
            shortest: moves.is_some() && cut.is_none(),
            line: line.iter().map(|play| compact(self.position.game, play)).collect(),
            depth: self.depth,
            at_least: cut.map(|cut| cut.at_least).or(moves).unwrap_or(self.depth + 1),
            cut: cut.map(|it| if it.interrupted { StoppedBy::Time } else { StoppedBy::Arithmetic }),
        }
    }

    pub fn text(&self) -> Result<String, Error> {
        let moves = |number: u32| count(number as usize, "move");
        let (game, depth) = (self.position.game, moves(self.depth));
        let ([winner, loser], words) =
            ([self.winner, !self.winner].map(|side| game.player(side)), game.words());
        let wins = words.wins;
        let (mut text, cut) = match &self.solution {
            Solution::Mate { moves: 0, .. } => (format!("{loser} {}.\n", words.has_lost), None),
            Solution::Mate { moves: number, line, cut } => {
                let more = if cut.is_none() { ", and in no fewer" } else { "" };
                let line = numbered(Board::new(&self.position)?, self.winner, line);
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
            text += match cut.interrupted {
                true => "ran out of time; raise --time-limit.\n",
                false => "is beyond the arithmetic.\n",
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
            true if ply + 1 == line.len() => " mate\n",
            true => " check\n",
            false => "\n",
        };
    }
    text
}

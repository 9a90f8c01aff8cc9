//! The methods for any position: runs of checks on the referee, and all moves on the symbolic board.

use std::ops::Range;

use super::Method;
use super::budget::Budget;
use super::checks::Runs;
use super::mate::{Ruling, Stop, general, run};
use super::scout::Scout;
use crate::arith::{Int, smallest};
use crate::board::{Move, Position, Side};
use crate::moves::legal_moves;
use crate::rules::Board;

/// The steps that the search for a run takes between two looks at its budget.
const SLICE: u64 = 50_000;

/// How far along its families of moves a line is sought.
const FAR: usize = 64;

pub fn methods(board: &Board) -> Vec<Box<dyn Method>> {
    vec![Box::new(Runs::new(Scout::new(board.clone(), 0))), Box::new(Unfolding(board.clone()))]
}

impl Runs {
    fn run(&mut self, depth: u32) -> Option<Vec<Move>> {
        let board = &mut self.scout.board;
        match board.turn() {
            Side::White => self.attack(depth, None),
            Side::Black if board.in_check(Side::Black) => {
                let answers = board.evasions().ok()?;
                self.defend(&answers, depth)
            }
            Side::Black => None,
        }
    }
}

impl Method for Runs {
    fn rule(&mut self, open: Range<u32>, budget: &Budget) -> Result<Option<Ruling>, Stop> {
        let depth = open.start;
        // What was learnt is kept, so each slice goes on about where the last one stopped.
        for slice in (1..).map(|count| count * SLICE) {
            (self.scout.spent, self.scout.limit) = (0, slice);
            let (found, go_on) = (self.run(depth).is_some(), budget.spend(self.scout.spent));
            if found {
                let mut choose =
                    |board: &Board, _| self.choice(board).filter(|_| budget.is_wanted());
                return Ok(run::confirm(&mut self.scout.board.clone(), depth, &mut choose));
            } else if self.scout.has_budget() || !go_on {
                break;
            }
        }
        if self.scout.has_budget() { Ok(None) } else { Err(Stop::Interrupted) }
    }

    fn line(&mut self, depth: u32, _: &Budget) -> Result<Vec<Move>, Stop> {
        (self.scout.spent, self.scout.limit) = (0, SLICE);
        self.run(depth).ok_or(Stop::Interrupted)
    }

    fn share(&self) -> u64 {
        1
    }
}

struct Unfolding(Board);

impl Method for Unfolding {
    fn rule(&mut self, open: Range<u32>, budget: &Budget) -> Result<Option<Ruling>, Stop> {
        general::rule(self.0.start(), open.start, &|steps| budget.spend(steps)).map(Some)
    }

    /// At each turn, the first move that keeps the value as it should be.
    fn line(&mut self, mut depth: u32, budget: &Budget) -> Result<Vec<Move>, Stop> {
        let (mut board, mut line) = (self.0.clone(), Vec::new());
        while depth > 0 {
            let (is_white, length) = (board.turn() == Side::White, line.len());
            for play in some_moves(&mut board) {
                if board.play(&play).is_err() {
                    continue;
                }
                let ruling =
                    general::rule(&board.position(), depth - 1, &|steps| budget.spend(steps))?;
                if ruling.mates() == is_white {
                    line.push(play);
                    break;
                }
                board.undo();
            }
            if is_white && line.len() == length {
                return Err(Stop::TooLarge);
            }
            depth -= u32::from(is_white || line.len() == length);
        }
        Ok(line)
    }

    /// It keeps nothing from one turn to the next.
    fn share(&self) -> u64 {
        16
    }
}

/// Some of the legal moves, and perhaps others: the checks, the single moves, and then ever further
/// members of each family.
pub fn some_moves(board: &mut Board) -> impl Iterator<Item = Move> + use<> {
    let checks = Scout::new(board.clone(), u64::MAX).checks();
    let position: Position = board.position();
    let (singles, families) = legal_moves(&position, FAR)
        .map(|moves| (moves.singles, moves.families))
        .unwrap_or_default();
    let members = (0..FAR as i64).flat_map(move |further| {
        let members = families.iter().flat_map(|family| {
            let least =
                smallest(&family.from.constraints, &family.from.indices).unwrap_or_default();
            let shifts = family
                .from
                .indices
                .iter()
                .flat_map(move |index| [(*index, further), (*index, -further)]);
            shifts.take(if further == 0 { 1 } else { usize::MAX }).map(move |(index, by)| {
                let mut values = least.clone();
                values.set(index, values.get(index) + Int::new(by));
                family.member(&values)
            })
        });
        members.collect::<Vec<_>>()
    });
    checks.into_iter().chain(singles).chain(members)
}

//! Looks for a better move than a line's, on one concrete board and within a budget of steps.

mod approach;
mod race;
mod route;
mod run;
mod scout;
#[cfg(test)]
mod tests;

pub use race::Races;
pub use run::Runs;
pub use scout::Scout;

use super::solve;
use crate::board::Move;
use crate::kernel::Hope;
use crate::rules::Board;

/// The steps for one question at the least effort. A step is about one move on a finite board.
const STEPS: u64 = 4000;

/// The longest run of checks that Black tries.
const BLACK_CHECKS: u32 = 8;

/// White is stalemated by one move only if he has fewer than this many.
const CRAMPED: usize = 6;

/// How far Black slides in trying to stalemate.
const REACH: i64 = 8;

/// A move other than `played` that does what is hoped, and how play goes on after it.
pub fn better(
    board: &Board,
    played: &Move,
    hope: Hope,
    effort: u64,
    races: &mut Races,
) -> Option<Vec<Move>> {
    let steps = STEPS.saturating_mul(effort);
    let scout = || Scout::new(board.clone(), steps);
    match hope {
        Hope::Mate(most) => {
            let most = u32::try_from(most).unwrap_or(u32::MAX);
            let quiet =
                || solve::quickly(board, most, steps).filter(|line| line.first() != Some(played));
            shortest_run(scout(), played, most).or_else(quiet)
        }
        Hope::Escape => {
            let mut scout = scout();
            stalemating(&mut scout, played).or_else(|| shortest_run(scout, played, BLACK_CHECKS))
        }
        Hope::Route(most) => races.ways(board, most, steps).next().cloned(),
        Hope::Race(threat) => races.find(board, played, threat, steps),
    }
}

fn shortest_run(scout: Scout, played: &Move, most: u32) -> Option<Vec<Move>> {
    let mut runs = Runs::new(scout);
    for depth in 1..=most {
        runs.was_cut = false;
        let run = runs.attack(depth, Some(played));
        if run.is_some() || !runs.was_cut || !runs.scout.has_budget() {
            return run;
        }
    }
    None
}

/// A move of Black's that leaves White with none.
fn stalemating(scout: &mut Scout, played: &Move) -> Option<Vec<Move>> {
    scout.board.pass();
    let is_free = scout.has_moves(CRAMPED);
    scout.board.undo();
    let moves = if is_free { Vec::new() } else { scout.short_moves(REACH) };
    // Most of the budget is kept for the checks.
    let limit = scout.limit;
    scout.limit = limit / 4;
    let mut others = moves.into_iter().filter(|play| play != played);
    let found =
        others.find(|play| scout.after(play, |scout| scout.is_stalemate().then_some(())).is_some());
    scout.limit = limit;
    found.map(|play| vec![play])
}

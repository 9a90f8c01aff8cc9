//! Which moves are worth trying on a symbolic board.

use std::sync::Mutex;

use super::refute::{Races, better};
use crate::arith::Facts;
use crate::board::{Contents, Move, Role, Side};
use crate::kernel::mate::Guide;
use crate::kernel::{Advisor, Aim, Hope, Proposals};
use crate::rules::Board;
use crate::symbolic::{Motion, Scene};

/// A side with more moves than this is not searched for quiet wins.
const FEW: usize = 48;

/// The moves that are tried in search of a quicker win in draughts, for the least effort.
const DRAUGHTS_STEPS: u64 = 20_000;

/// The advisor for one claim.
#[derive(Default)]
pub struct Search {
    races: Mutex<Races>,
}

impl Advisor for Search {
    fn moves<'a>(&self, scene: &'a Scene, facts: &Facts, side: Side, aim: Aim) -> Proposals<'a> {
        // A side may have thousands of moves, and none is of use once the budget is spent.
        let budget = facts.clone();
        let moves = scene.moves(facts, side).take_while(move |_| !budget.meter().is_spent());
        match aim {
            // Jumps come first as it is.
            _ if scene.game.is_draughts() => Box::new(moves),
            Aim::Mate => {
                Box::new(moves.flat_map(move |(case, motion)| as_check(scene, &case, &motion)))
            }
            Aim::Attack => {
                let moves: Vec<_> = moves.take(FEW + 1).collect();
                let is_few = moves.len() <= FEW;
                let checks: Vec<_> =
                    moves.iter().flat_map(|(case, motion)| as_check(scene, case, motion)).collect();
                Box::new(checks.into_iter().chain(moves.into_iter().filter(move |_| is_few)))
            }
            Aim::Hold => {
                // Captures come first, then pawn moves: neither can be undone, so they make progress.
                let mut moves: Vec<_> = moves.collect();
                moves.sort_by_cached_key(|(case, motion)| {
                    let is_quiet = scene.find(case, &motion.to, Contents::EMPTY).next().is_some();
                    (is_quiet, side == Side::White && motion.role != Role::Pawn)
                });
                Box::new(moves.into_iter())
            }
        }
    }

    fn better(&self, board: &Board, played: &Move, hope: Hope, effort: u64) -> Option<Vec<Move>> {
        match hope {
            _ if !board.game().is_draughts() => {
                better(board, played, hope, effort, &mut *self.races.lock().ok()?)
            }
            Hope::Mate(most) => {
                let steps = DRAUGHTS_STEPS.saturating_mul(effort);
                super::solve::shortest_win(board, u32::try_from(most).ok()?, steps)
            }
            Hope::Escape | Hope::Race(_) | Hope::Route(_) => None,
        }
    }

    fn guide(&self, steps: u64) -> Box<dyn Guide> {
        Box::new(super::solve::hasty_guide(steps))
    }
}

/// The move, in the cases in which it may give check.
fn as_check(scene: &Scene, facts: &Facts, motion: &Motion) -> Vec<(Facts, Motion)> {
    let checks = scene.after(facts, motion).checks(facts, !motion.side);
    let cases = facts.gather(checks.into_iter().map(|check| check.piece.facts));
    cases.into_iter().map(|case| (case, motion.clone())).collect()
}

//! Which moves are worth trying on a symbolic board. The prover checks each, so a poor one costs only time.

use crate::arith::Facts;
use crate::board::{Contents, Role, Side};
use crate::symbolic::{SymbolicBoard, SymbolicMove};

/// A side with more moves than this is not searched for quiet wins.
const FEW: usize = 48;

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

/// The moves, the most promising first, each in a refinement of `facts`.
pub fn proposals<'a>(
    scene: &'a SymbolicBoard,
    facts: &Facts,
    side: Side,
    aim: Aim,
) -> Box<dyn Iterator<Item = (Facts, SymbolicMove)> + 'a> {
    // A side may have thousands of moves, and none is of use once the budget is spent.
    let budget = facts.clone();
    let moves = scene.moves(facts, side).take_while(move |_| !budget.meter().is_spent());
    match aim {
        // Captures come first as it is.
        _ if !scene.game.has_check() => Box::new(moves),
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
                (is_quiet, side == Side::White && motion.role != Role::PAWN)
            });
            Box::new(moves.into_iter())
        }
    }
}

/// The move, in the cases in which it may give check.
fn as_check(
    scene: &SymbolicBoard,
    facts: &Facts,
    motion: &SymbolicMove,
) -> Vec<(Facts, SymbolicMove)> {
    let checks = scene.after(facts, motion).checks(facts, !motion.side);
    let cases = facts.project_union(checks.into_iter().map(|check| check.piece.facts));
    cases.into_iter().map(|case| (case, motion.clone())).collect()
}

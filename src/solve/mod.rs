//! Mate in n. Several methods take turns, with growing budgets, at narrowing the value down. Each
//! step is a ruling of the checker.

mod approach;
mod budget;
mod checks;
mod draughts;
pub mod fight;
mod finite;
mod general;
mod guide;
pub mod mate;
mod method;
mod proof_numbers;
mod room;
mod scout;
mod special;
#[cfg(test)]
mod tests;

use budget::Budget;
pub use budget::{Progress, Watcher};
pub use checks::Runs;
pub use draughts::shortest_win;
pub use finite::{hasty_guide, quickly};
pub use general::some_moves;
use method::Method;
pub use scout::Scout;
use special::BeforeDraw;

use crate::board::{Move, Position, Side, TooHard};
use crate::parallel;
use crate::rules::Board;
use crate::solve::mate::{Plain, Stop};

/// The greatest depth that may be asked for.
pub const MAX_DEPTH: u32 = 10_000;

/// The most single pieces. Each method indexes them all, at a great cost in memory.
const MAX_PIECES: usize = 500_000;

/// The stack of a thread, and what is added for each move, since the search recurses.
const STACK: usize = 64 << 20;
const STACK_PER_MOVE: usize = 48 << 10;

/// The moves that a method may try in its first turn.
const FIRST_TURN: u64 = 5000;

/// The moves that may be tried in search of a line, beyond twice those for its ruling.
const FOR_LINE: u64 = 2_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// White mates within `moves` against every defence; unless the search was cut, not within fewer.
    Mate {
        moves: u32,
        line: Vec<Move>,
        cut: Option<Cut>,
    },
    /// No attack mates within the depth.
    None,
    Undecided(Cut),
}

impl Solution {
    /// What follows for a depth from the rulings so far. A mate comes with no line.
    pub fn so_far(known: Progress, depth: u32, interrupted: bool) -> Self {
        let cut = Cut { at_least: known.at_least, interrupted };
        match known.at_most {
            Some(moves) => {
                Self::Mate { moves, line: Vec::new(), cut: (known.at_least < moves).then_some(cut) }
            }
            None if known.at_least > depth => Self::None,
            None => Self::Undecided(cut),
        }
    }
}

/// Where the search over all moves stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    /// White does not mate in fewer moves than this.
    pub at_least: u32,
    /// Whether the watcher stopped it, rather than a limit of the arithmetic.
    pub interrupted: bool,
}

/// Whether the value of a position without parameters is at most `depth`.
pub fn solve(position: &Position, depth: u32, watcher: Watcher) -> Result<Solution, TooHard> {
    if position.pieces.len() > MAX_PIECES {
        return Err(TooHard(format!(
            "there are more than {MAX_PIECES} single pieces to search, which is a fixed limit; \
             `ich compile --window` cuts a position down"
        )));
    }
    let board = Board::new(position)?;
    if board.in_check(!position.turn) {
        let side = (!position.turn).player();
        return Err(TooHard(format!("{side} is in check, and it is not {side}'s turn")));
    }
    if position.game.has_check() && !board.is_special() && board.king(Side::Black).is_none() {
        return Ok(Solution::None);
    }
    let depth = depth.min(MAX_DEPTH);
    let methods = methods(&board, depth)?;
    let stack = STACK + STACK_PER_MOVE * depth as usize;
    parallel::on_stacks(stack, || take_turns(methods, board, depth, watcher))
        .map_err(|why| TooHard(format!("cannot start the search: {why}")))
}

fn methods(board: &Board, depth: u32) -> Result<Vec<Box<dyn Method>>, TooHard> {
    if let Some(rule) = &board.start().special.move_rule {
        let mut endless = board.start().clone();
        endless.special.move_rule = None;
        let methods = methods(&Board::new(&endless)?, depth)?;
        let plies = (&rule.limit - &rule.count).to_i64().and_then(|it| u32::try_from(it).ok());
        let moves =
            |plies: u32| if board.turn() == Side::White { plies.div_ceil(2) } else { plies / 2 };
        let Some(depth) = plies.map(moves).filter(|it| *it < depth) else {
            return Ok(methods);
        };
        let kept = methods.into_iter().map(|method| Box::new(BeforeDraw { method, depth }) as _);
        return Ok(kept.chain(Plain::new(board).map(|it| Box::new(it) as _)).collect());
    }
    // The first kind of method that can take the position is the quickest.
    let mut methods = finite::methods(board);
    if methods.is_empty() && special::needs_referee(board.start()) {
        methods.push(Box::new(Plain::new(board)?));
    }
    for kind in [draughts::methods, general::methods] {
        if methods.is_empty() {
            methods = kind(board);
        }
    }
    Ok(methods)
}

fn take_turns(
    methods: Vec<Box<dyn Method>>,
    mut board: Board,
    depth: u32,
    watcher: Watcher,
) -> Solution {
    // Each method comes with the depth that it is to try next.
    let mut methods: Vec<_> = methods.into_iter().map(|method| (method, 0)).collect();
    let (mut known, mut finder) = (Progress::default(), 0);
    let horizon = |known: &Progress| known.at_most.unwrap_or(depth + 1);
    let mut allowance = FIRST_TURN;
    let interrupted = loop {
        if methods.iter().all(|(_, next)| known.at_least.max(*next) >= horizon(&known)) {
            break false;
        } else if !watcher(known) {
            // More time is of use only if some method is still at work on the least open depth.
            break methods.iter().any(|(_, next)| *next <= known.at_least);
        }
        for (number, (method, next)) in methods.iter_mut().enumerate() {
            let end = known.tried.saturating_add(allowance.saturating_mul(method.share()));
            *next = known.at_least.max(*next);
            while *next < horizon(&known) && known.tried < end && watcher(known) {
                let budget = Budget::new(known, end - known.tried, watcher);
                let ruling = method.rule(*next..horizon(&known), &budget);
                known.tried += budget.spent();
                match ruling {
                    Ok(Some(ruling)) if ruling.mates() => {
                        (known.at_most, finder) = (Some(ruling.depth()), number);
                    }
                    Ok(Some(ruling)) => {
                        (known.at_least, *next) = (ruling.depth() + 1, ruling.depth() + 1);
                    }
                    Ok(None) => *next += 1,
                    Err(Stop::Interrupted) => break,
                    Err(Stop::TooLarge) => *next = depth + 1,
                }
            }
        }
        allowance = allowance.saturating_mul(2);
    };
    // The watcher hears of the last ruling, but the line is finished whatever it says.
    watcher(known);
    let mut solution = Solution::so_far(known, depth, interrupted);
    if let Solution::Mate { moves, line, .. } = &mut solution {
        // The line only illustrates the ruling. It costs no more than that did, and is replayed.
        let budget = Budget::new(known, 2 * known.tried + FOR_LINE, &|_| true);
        let found = methods[finder].0.line(*moves, &budget).ok().filter(|line| {
            line.iter().all(|play| board.play(play).is_ok()) && board.is_checkmate() == Ok(true)
        });
        *line = found.unwrap_or_default();
    }
    solution
}

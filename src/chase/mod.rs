//! Proofs for a chase, in which neither side has a move to spare, and plays that follow them.

mod checks;
mod found;
mod jumps;
mod play;
mod room;
mod search;
mod walk;

pub use play::{Policy, play};
pub use room::find_room;
pub use search::Stuck;

use std::sync::Arc;

use crate::arith::Meter;
use crate::board::{Side, Step};
use crate::kernel::chase::{Chase, Frame, Length, Proof};
use crate::ordinal::{Ordinal, Shape};
use search::Search;

/// How far a port remembers the cells behind it. Less makes fewer ports, and may lose a proof.
const MARGINS: [i64; 2] = [14, 24];

/// A margin that reaches as far up and down as a knight can come from.
fn margin(chase: &Chase, reach: i64) -> Step {
    Step([reach, reach, if chase.rules.dimensions == 3 { reach.min(4) } else { 0 }])
}

/// A proof of the best bounds that are found, and why one of them is missing.
pub fn prove(chase: &Arc<Chase>, meter: &Meter) -> Result<(Proof, Option<Stuck>), Stuck> {
    let throne = find_room(chase)?;
    let frame = Frame::new(chase, throne.room)?;
    let attempt = |reach: i64| -> Result<_, Stuck> {
        let (margin, mut tables, mut stuck) =
            (margin(chase, reach), [Vec::new(), Vec::new()], None);
        for side in Side::BOTH {
            match Search::new(&frame, side, margin, meter).table(frame.start()?) {
                Ok(turns) => tables[side as usize] = turns,
                Err(why) => stuck = stuck.or(Some(why)),
            }
        }
        Ok((Proof { throne, margin, tables }, stuck))
    };
    match attempt(MARGINS[0])? {
        (_, Some(Stuck { needs_margin: true, .. })) if chase.matrix.is_some() => {
            attempt(MARGINS[1])
        }
        found => Ok(found),
    }
}

/// What a node of this rank is worth. In draughts that is known only for a limit.
pub fn node_value(chase: &Chase, rank: &Ordinal) -> Option<Ordinal> {
    let omega = Ordinal::term(Ordinal::finite(1), 1.into());
    match chase.rules.jumps() {
        None => Some(&omega * &(&Ordinal::finite(1) + rank)),
        Some(_) => (rank.shape() == Shape::Limit).then(|| rank.clone()),
    }
}

/// The ordinal that a bound comes to where node 0 has this rank. For "below λ" that is λ.
pub fn bound(chase: &Chase, length: Length, rank: &Ordinal) -> Option<Ordinal> {
    let finite = |moves: u64| Ordinal::finite(moves.cast_signed());
    match length {
        Length::Finite(moves) => Some(finite(moves)),
        Length::Below => node_value(chase, rank),
        Length::Beyond(moves) => Some(&node_value(chase, rank)? + &finite(moves)),
    }
}

//! The source of a position that has a given value.

use super::error::Error;
use crate::arith::Int;
use crate::board::{Capture, Game, Side};
use crate::elaborate;
use crate::ordinal::Ordinal;

/// The greatest finite part of a value in a matrix. The proof follows each of those moves.
const STEPS: i64 = 10_000;
const STEPS_IN_DRAUGHTS: i64 = 500;

/// A file whose claim has the value that a text names, in draughts or in chess.
pub fn synthesize(ordinal: &str, game: Game) -> Result<String, Error> {
    let value = elaborate::ordinal(ordinal)
        .map_err(|why| Error::NotAnOrdinal { text: ordinal.into(), cause: why.to_string() })?;
    if value.is_zero() {
        return Err(Error::ZeroOrdinal);
    }
    let (limit, steps) = value.split();
    let fits =
        steps <= Int::new(if game.takes_by_replacement() { STEPS } else { STEPS_IN_DRAUGHTS });
    match game.capture() {
        Capture::Replacement if fits => Ok(chess(&value)),
        Capture::Replacement => Err(Error::LongCorridor { steps, limit: STEPS }),
        Capture::Jumping(jumps) if jumps.must_jump && fits => Ok(matrix(
            game,
            ["ladders", "ladder-tree"],
            Some(limit).filter(|it| !it.is_zero()),
            &value,
        )),
        Capture::Jumping(_) => Ok(tiles(&value, game)),
    }
}

fn chess(value: &Ordinal) -> String {
    let (limit, _) = value.split();
    // A tree of rank α is worth ω·(1 + α).
    let below = |ordinal: &Ordinal| {
        ordinal.as_finite().map_or(ordinal.clone(), |it| Ordinal::finite(it - 1))
    };
    let terms =
        limit.terms().iter().map(|(exponent, times)| Ordinal::term(below(exponent), times.clone()));
    let rank = below(&terms.fold(Ordinal::ZERO, |sum, term| &sum + &term));
    matrix(Game::CHESS, ["matrix", "chess-tree"], Some(rank).filter(|_| !limit.is_zero()), value)
}

/// With no rank, the value is finite.
fn matrix(game: Game, [module, tree]: [&str; 2], rank: Option<Ordinal>, value: &Ordinal) -> String {
    let (_, steps) = value.split();
    let (what, gadget, arguments) = match rank {
        None => ("into a dead end".into(), "dead-end", steps.to_string()),
        Some(rank) => (format!("through a tree of rank {rank}"), tree, format!("{rank}, {steps}")),
    };
    format!(
        "// A king is driven {what}.
game {}
use {module}::{{{gadget}}}

position climb {{
    black to move
    place {gadget}({arguments})
}}

claim climb has value {value}
",
        game.name()
    )
}

/// A tree of tiles in draughts, whose value is only `conditional`.
fn tiles(value: &Ordinal, game: Game) -> String {
    let (tree, rests) = if game.must_continue() { ("locked-tree", 2) } else { ("twin-tree", 1) };
    // A tree of rank α is worth 1 + rests·α, and one more if Red is to move.
    let (limit, mut finite) = value.split();
    finite = finite - i64::from(limit.is_zero());
    let rank = &limit + &Ordinal::finite(finite.div_floor(&Int::new(rests)));
    let turn = if finite.mod_floor(&Int::new(rests)).is_zero() { Side::Black } else { Side::White };
    format!(
        "// The black king climbs a tree of rank {rank}.
game {}
use trees::{{{tree}}}

position climb {{
    {} to move
    place {tree}({rank})
}}

claim climb has value {value}
",
        game.name(),
        game.colour(turn)
    )
}

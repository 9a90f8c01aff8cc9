//! The moves of an ICN file or of a command line, played on a position.

use super::wording::explain_fault;
use crate::board::{Move, Position, TooHard};
use crate::claim::{Fault, Witness};
use crate::formats::icn::RecordedMove;
use crate::ordinal::Ordinal;
use crate::play::{Playout, Ply};
use crate::rules::Board;
use crate::source::{Diagnostic, Severity, Span};

/// The moves must be legal. They have no values, so those of the playout are all zero.
pub fn replay(start: &Position, moves: &[RecordedMove]) -> Result<Playout, Diagnostic> {
    play_all(Board::new(start).map_err(too_hard)?, moves.iter().map(|it| (&it.play, it.span)))
}

fn too_hard(error: TooHard) -> Diagnostic {
    Diagnostic::error(error.to_string())
}

/// The same for moves that each come with their place.
pub fn play_all<'a>(
    mut board: Board,
    moves: impl Iterator<Item = (&'a Move, Span)>,
) -> Result<Playout, Diagnostic> {
    let (start, mut plies) = (board.position(), Vec::<Ply>::new());
    for (play, span) in moves {
        let piece = board.get(&play.from);
        let takes = board.play(play).map_err(|illegal| {
            let shown = [illegal.squares(), vec![play.from.clone(), play.to.clone()]].concat();
            let (start, moves) = match board.surroundings(&shown) {
                Some(near) => (near, Vec::new()),
                None => (start.clone(), plies.iter().map(|ply| ply.play.clone()).collect()),
            };
            let witness = Witness {
                trial: Vec::new(),
                is_in_line: span != Span::default(),
                choices: Vec::new(),
                start,
                moves,
                faulty: Some(play.clone()),
                better: Vec::new(),
                squares: illegal.squares(),
            };
            let fault = Fault::at(&span.into(), format!("illegal move: {illegal}"));
            explain_fault(&Fault { witness: Some(witness), ..fault }, Severity::Error)
        })?;
        // The letter is taken in either case, and written in its side's.
        let promoted = play.promotion.and_then(|_| board.get(&play.to)?.letter().parse().ok());
        plies.extend(piece.map(|piece| Ply {
            piece,
            play: Move { promotion: promoted, ..play.clone() },
            takes,
            check: board.in_check(board.turn()),
            choices: Vec::new(),
            value: Ordinal::ZERO,
        }));
    }
    let mate = !plies.is_empty() && board.is_checkmate().map_err(too_hard)?;
    Ok(Playout { start, value: Ordinal::ZERO, plies, mate })
}

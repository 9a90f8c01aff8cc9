//! Diagrams: rows of FEN letters, and in three dimensions layers of them.

use crate::board::{Game, Piece, Role, Side};
use crate::elaborate::errors::{SourceResult, error};
use crate::elaborate::game::plural;
use crate::source::Span;
use crate::syntax::text::{is_blank, lines};
use crate::syntax::tree::Word;

const FIGURINES: &str = "♔♕♖♗♘♙♚♛♜♝♞♟";

/// A row's squares, each with its place in the source. `None` leaves the background as it is.
type Row = Vec<(Option<Option<Piece>>, Span)>;

/// An offset from the bottom-left square, and what is there.
type Drawn = ([i64; 3], Option<Piece>, Span);

/// The pieces and, if `with_gaps`, the empty squares. Blank lines part the layers, lowest first.
pub fn read(diagram: &Word, game: Game, with_gaps: bool) -> SourceResult<Vec<Drawn>> {
    let mut layers: Vec<Vec<(Row, Span)>> = vec![Vec::new()];
    for (at, line) in lines(&diagram.text) {
        let start = diagram.span.start + at;
        let code = line.split("//").next().unwrap_or_default();
        let row = row(code, game, Span { start, ..diagram.span })?;

        match (row.first().zip(row.last()), layers.last_mut()) {
            (Some((first, last)), Some(layer)) => {
                let span = Span { end: last.1.end, ..first.1 };
                layer.push((row, span));
            }
            (None, _) if game.dimensions() == 3 && code.len() == line.len() => {
                layers.push(Vec::new())
            }
            _ => {}
        }
    }
    layers.retain(|layer| !layer.is_empty());
    let Some((model, model_span)) = layers.first().map(|layer| (layer[0].0.len(), layer[0].1))
    else {
        return Err(error(diagram.span, "this diagram has no rows"));
    };

    let mut pieces = Vec::new();
    for (z, layer) in (0..).zip(&layers) {
        if layer.len() != layers[0].len() {
            let message = format!(
                "this layer has {} rows, but the first has {}",
                layer.len(),
                layers[0].len()
            );
            return Err(error(layer[0].1, message));
        }
        for (y, (row, span)) in (0..).zip(layer.iter().rev()) {
            if row.len() != model {
                return Err(error(
                    *span,
                    format!("this row has {} squares, but the first has {model}", row.len()),
                )
                .label(model_span, "the first row")
                .note("write `.` for each empty square"));
            }
            let drawn =
                (0..).zip(row).filter_map(|(x, (it, span))| Some(([x, y, z], (*it)?, *span)));
            pieces.extend(drawn.filter(|it| with_gaps || it.1.is_some()));
        }
    }
    Ok(pieces)
}

fn row(text: &str, game: Game, from: Span) -> SourceResult<Row> {
    // A variation selector may follow a chess symbol.
    let is_blank = |c: char| is_blank(c) || matches!(c, '\u{FE0E}' | '\u{FE0F}');
    let square = |(at, symbol): (usize, char)| {
        let span =
            Span { start: from.start + at, end: from.start + at + symbol.len_utf8(), ..from };
        match piece(symbol, game) {
            None if matches!(symbol, '-' | '−' | '–') => Ok((None, span)),
            None if !matches!(symbol, '.' | '·') => {
                Err(error(span, format!("`{}` is not a piece", symbol.escape_debug()))
                    .note(format!("write {}, `#` for a void and `.` for nothing", letters(game)))
                    .note(format!(
                        "the first letter of each pair is {}'s",
                        game.player(Side::White)
                    )))
            }
            piece => Ok((Some(piece), span)),
        }
    };
    text.char_indices().filter(|(_, symbol)| !is_blank(*symbol)).map(square).collect()
}

/// The piece of a game that a letter or a chess symbol stands for.
fn piece(symbol: char, game: Game) -> Option<Piece> {
    match FIGURINES.chars().zip("KQRBNPkqrbnp".chars()).find(|(it, _)| *it == symbol) {
        Some((_, letter)) => {
            let piece = Game::CHESS.pieces().find(|piece| piece.letter() == letter)?;
            game.pieces().find(|own| *own == piece)
        }
        None => game.pieces().find(|piece| piece.letter() == symbol),
    }
}

/// Such as `r and b for men, R and B for kings`.
fn letters(game: Game) -> String {
    let of = |role: &Role| {
        let [first, second] = Side::BOTH.map(|side| Piece::Of(side, *role).letter());
        format!("{first} and {second} for {}", plural(role.name()))
    };
    game.roles().iter().map(of).collect::<Vec<_>>().join(", ")
}

//! Diagrams: rows of letters, and in three dimensions layers of them.

use crate::board::{Fairy, Game, Piece, Role, Side};
use crate::elaborate::errors::{SourceResult, error};
use crate::elaborate::pieces::plural;
use crate::source::Span;
use crate::syntax::text::{is_blank, lines};
use crate::syntax::tree::Word;

const FIGURINES: &str = "♔♕♖♗♘♙♚♛♜♝♞♟";

/// A row's squares, each with its place in the source. `None` leaves the background as it is.
type Row = Vec<(Option<Option<Piece>>, Span)>;

/// An offset from the bottom-left square, and what is there.
type Drawn = ([i64; 3], Option<Piece>, Span);

/// The pieces and, if `with_gaps`, the empty squares. Blank lines part the layers, lowest first.
/// It may use the pieces of some roles.
pub fn read(
    diagram: &Word,
    game: Game,
    roles: &[Role],
    with_gaps: bool,
) -> SourceResult<Vec<Drawn>> {
    let mut layers: Vec<Vec<(Row, Span)>> = vec![Vec::new()];
    for (at, line) in lines(&diagram.text) {
        let start = diagram.span.start + at;
        let code = without_comment(line);
        let row = row(code, game, roles, Span { start, ..diagram.span })?;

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

fn without_comment(line: &str) -> &str {
    line.split("//").next().unwrap_or_default()
}

/// A variation selector may follow a chess symbol.
fn is_gap(character: char) -> bool {
    is_blank(character) || matches!(character, '\u{FE0E}' | '\u{FE0F}')
}

/// Whether a diagram may have the piece.
pub fn is_drawn(Fairy { letter, .. }: &Fairy, diagram: &str) -> bool {
    let letters = [letter.clone(), letter.to_lowercase()];
    let mut words = lines(diagram).flat_map(|(_, line)| without_comment(line).split(is_gap));
    words.any(|word| letters.iter().any(|it| word == it || it.len() == 1 && word.contains(it)))
}

/// A word that is the two letters of a piece is one square. In any other, each character is.
fn row(text: &str, game: Game, roles: &[Role], from: Span) -> SourceResult<Row> {
    let square = |symbol: &str| {
        let start = from.start + symbol.as_ptr().addr() - text.as_ptr().addr();
        let span = Span { start, end: start + symbol.len(), ..from };
        match piece(symbol, roles) {
            None if matches!(symbol, "-" | "−" | "–") => Ok((None, span)),
            None if !matches!(symbol, "." | "·") => {
                let has_pairs = roles.iter().any(|it| it.letters()[0].len() > 1);
                let mut fault = error(span, format!("`{}` is not a piece", symbol.escape_debug()))
                    .note(format!("write {}, `#` for a void and `.` for nothing", letters(roles)))
                    .note(format!(
                        "the first letter of each pair is {}'s",
                        game.player(Side::White)
                    ));
                fault.notes.extend(
                    has_pairs.then(|| "a piece of two letters has a space on each side".into()),
                );
                Err(fault)
            }
            piece => Ok((Some(piece), span)),
        }
    };
    let symbols = text.split(is_gap).flat_map(|word| {
        let is_pair = word.len() == 2 && piece(word, roles).is_some();
        word.split_inclusive(move |_| !is_pair)
    });
    symbols.map(square).collect()
}

/// The piece that some letters or a chess symbol stand for.
fn piece(symbol: &str, roles: &[Role]) -> Option<Piece> {
    let mut all = Piece::all(roles).chain([Piece::Obstacle]);
    match FIGURINES.chars().position(|it| symbol.starts_with(it)) {
        Some(at) => {
            let piece = Game::CHESS.pieces().find(|it| it.letter() == &"KQRBNPkqrbnp"[at..=at])?;
            all.find(|own| *own == piece)
        }
        None => all.find(|piece| piece.letter() == symbol),
    }
}

/// Such as `r and b for men, R and B for kings`.
fn letters(roles: &[Role]) -> String {
    let of = |role: &Role| {
        let [first, second] = role.letters();
        format!("{first} and {second} for {}", plural(role.name()))
    };
    roles.iter().map(of).collect::<Vec<_>>().join(", ")
}

//! The usual entry of a piece list, read straight from the bytes, which is far quicker than by tokens.
//!
//! It finds no faults: whatever is unusual or wrong is left to the tokens.

use std::sync::LazyLock;

use crate::board::{Game, Piece, Square};

/// The most digits that are sure to fit a machine word.
const DIGITS: usize = 18;

/// Visits each entry such as `R3,-2|` at the start of the text, with its offset, as long as a
/// letter follows it. Gives the length of those entries.
#[inline]
pub fn entries(text: &str, mut visit: impl FnMut(usize, Square, Piece)) -> usize {
    static BY_LETTER: LazyLock<[Option<Piece>; 256]> = LazyLock::new(|| {
        let mut table = [None; 256];
        for piece in Game::CHESS.pieces().filter(|piece| *piece != Piece::Void) {
            table[usize::from(piece.letter().as_bytes()[0])] = Some(piece);
        }
        table
    });
    let (by_letter, mut rest) = (&*BY_LETTER, text.as_bytes());
    while let Some((piece, [x, y], next)) = entry(rest, by_letter) {
        visit(text.len() - rest.len(), Square::new(x, y), piece);
        rest = next;
    }
    text.len() - rest.len()
}

#[inline]
fn entry<'a>(
    text: &'a [u8],
    by_letter: &[Option<Piece>; 256],
) -> Option<(Piece, [i64; 2], &'a [u8])> {
    let (piece, rest) = match text {
        [b'v', b'o', rest @ ..] => (Piece::Void, rest),
        [letter, rest @ ..] => (by_letter[usize::from(*letter)]?, rest),
        [] => return None,
    };
    let (x, rest) = number(rest, b',')?;
    let (y, rest) = number(rest, b'|')?;
    rest.first()?.is_ascii_alphabetic().then_some((piece, [x, y], rest))
}

/// The number before `end`, and what follows that.
#[inline]
fn number(text: &[u8], end: u8) -> Option<(i64, &[u8])> {
    let (is_negative, digits) = match text {
        [b'0', next, rest @ ..] => return (*next == end).then_some((0, rest)),
        [b'-', digits @ ..] => (true, digits),
        _ => (false, text),
    };
    let [first @ b'1'..=b'9', rest @ ..] = digits else { return None };
    let (mut size, mut rest) = (i64::from(first - b'0'), rest);
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        (size, rest) = (size.wrapping_mul(10).wrapping_add(i64::from(digit - b'0')), after);
    }
    (digits.len() - rest.len() <= DIGITS).then_some(())?;
    Some((if is_negative { -size } else { size }, rest.strip_prefix(&[end])?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (String, &str) {
        let mut found = String::new();
        let length =
            entries(text, |at, square, piece| found += &format!("{at} {piece} {square}; "));
        (found, &text[length..])
    }

    #[test]
    fn reads_up_to_the_last_entry() {
        let expected = "0 white rook 30,-2; 7 void 0,0; 13 black king -999999999999999999,7; ";
        assert_eq!(read("R30,-2|vo0,0|k-999999999999999999,7|p1,1"), (expected.into(), "p1,1"));
    }

    #[test]
    fn leaves_the_unusual_alone() {
        let unusual = [
            "P1,2+|",
            "2Q1,2|",
            "ro1,2|",
            "#1,2|",
            "P01,2|",
            "P-0,2|",
            "P1e+3,2|",
            "P−1,2|",
            "P,2|",
            "P1,2| ",
            "P1,2,3|",
            "P1,9999999999999999999|",
        ];
        for entry in unusual {
            assert_eq!(read(&format!("{entry}k0,0")).0, "", "{entry}");
        }
    }
}

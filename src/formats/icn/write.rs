//! Writes ICN that the site opens. Each rule that `ich` lacks is switched off by leaving it out.

use std::io::Write;

use super::Border;
use crate::board::{Cut, Move, Piece, Side};

/// Above this many pieces, the site plays for the king's capture in place of checkmate.
pub const SITE_LIMIT: usize = 50_000;

/// How many numbers the writer remembers the digits of.
const NUMERALS: usize = 1 << 12;

/// The parts of a file other than its pieces.
pub struct Writer<'a> {
    pub turn: Side,
    pub border: &'a Border,
    /// Each move, with a comment that may be empty.
    pub moves: &'a [(Move, String)],
}

impl Writer<'_> {
    pub fn write(&self, pieces: &Cut) -> String {
        let mut out = Vec::from(if self.turn == Side::White { "w 1" } else { "b 1" });
        if *self.border != Border::default() {
            let edges = self.border.0.iter().map(|edge| edge.as_ref().map(ToString::to_string));
            let edges: Vec<_> = edges.map(|edge| edge.unwrap_or("_".into())).collect();
            let _ = write!(out, " {}", edges.join(","));
        }
        let start = out.len();
        write_pieces(&mut out, pieces);
        if let Some(first_bar) = out.get_mut(start) {
            *first_bar = b' ';
        }
        for (number, (play, comment)) in self.moves.iter().enumerate() {
            let _ = match number {
                0 => write!(out, "\n\n1. {play}"),
                _ if number % 2 == 0 => write!(out, "\n{}. {play}", number / 2 + 1),
                _ => write!(out, " | {play}"),
            };
            if !comment.is_empty() {
                let _ = write!(out, " {{{}}}", comment.replace('}', ")"));
            }
        }
        out.push(b'\n');
        String::from_utf8(out).unwrap_or_default()
    }
}

/// Each comes after a `|`.
fn write_pieces(out: &mut Vec<u8>, pieces: &Cut) {
    out.reserve(12 * pieces.len());
    let Some(small) = pieces.iter_small() else {
        for (square, piece) in pieces.iter() {
            write_code(out, piece);
            let _ = write!(out, "{square}");
        }
        return;
    };
    // A window has few files and ranks, so each is put into digits once and then copied.
    let mut numerals = vec![Numeral::of(0); NUMERALS];
    let mut write_number = |out: &mut Vec<u8>, number: i64| {
        let slot = usize::try_from(number.cast_unsigned() % NUMERALS as u64).unwrap_or_default();
        if numerals[slot].number != number {
            numerals[slot] = Numeral::of(number);
        }
        numerals[slot].write(out);
    };
    for ([x, y, _], piece) in small {
        write_code(out, piece);
        write_number(out, x);
        out.push(b',');
        write_number(out, y);
    }
}

#[inline(always)]
fn write_code(out: &mut Vec<u8>, piece: Piece) {
    match piece {
        Piece::Void => out.extend_from_slice(b"|vo"),
        _ => out.extend_from_slice(&[b'|', piece.letter() as u8]),
    }
}

#[derive(Clone)]
struct Numeral {
    number: i64,
    digits: [u8; 20],
    length: u8,
}

impl Numeral {
    #[cold]
    fn of(number: i64) -> Self {
        let (mut digits, mut buffer) = ([0; 20], itoa::Buffer::new());
        let text = buffer.format(number).as_bytes();
        digits[..text.len()].copy_from_slice(text);
        Self { number, digits, length: u8::try_from(text.len()).unwrap_or_default() }
    }

    /// A copy of fixed length needs no call, so the padding is written too and then cut off.
    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        let end = out.len() + usize::from(self.length);
        out.extend_from_slice(&self.digits);
        out.truncate(end);
    }
}

//! Writes ICN that the site opens. Each rule that `ich` lacks is switched off by leaving it out.

use std::io::Write;

use super::Border;
use crate::board::{Cut, Move, Piece, Side};

/// Above this many pieces, the site plays for the king's capture in place of checkmate.
pub const SITE_LIMIT: usize = 50_000;

/// How many numbers the writer remembers the digits of.
const NUMERALS: usize = 1 << 12;

/// The bytes of pieces that are gathered before they are added to the text.
const BATCH: usize = 1 << 12;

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
    let Some(small) = pieces.iter_small() else {
        for (square, piece) in pieces.iter() {
            let (code, length) = code(piece);
            out.extend_from_slice(&code[..length]);
            let _ = write!(out, "{square}");
        }
        return;
    };
    out.reserve(12 * pieces.len());
    // A window has few files and ranks, so each is put into digits once and then copied.
    let mut numerals = vec![(0, digits(0)); NUMERALS];
    let (mut batch, mut end) = ([0; BATCH + 64], 0);
    for ([x, y, _], piece) in small {
        if end > BATCH {
            out.extend_from_slice(&batch[..end]);
            end = 0;
        }
        end = put(&mut batch, end, code(piece));
        end = put(&mut batch, end, numeral(&mut numerals, x));
        end = put(&mut batch, end, (*b",", 1));
        end = put(&mut batch, end, numeral(&mut numerals, y));
    }
    out.extend_from_slice(&batch[..end]);
}

/// Some bytes, and how many of them count. A copy of a fixed size is much the quickest.
type Padded<const SIZE: usize> = ([u8; SIZE], usize);

/// Gives the end of the text. What comes next overwrites the padding.
#[inline]
fn put<const SIZE: usize>(batch: &mut [u8], at: usize, (bytes, length): Padded<SIZE>) -> usize {
    batch[at..][..SIZE].copy_from_slice(&bytes);
    at + length
}

#[inline]
fn code(piece: Piece) -> Padded<4> {
    if piece == Piece::Void { (*b"|vo ", 3) } else { ([b'|', piece.letter() as u8, 0, 0], 2) }
}

#[inline(always)]
fn numeral(known: &mut [(i64, Padded<24>)], number: i64) -> Padded<24> {
    let slot = usize::try_from(number.cast_unsigned() % NUMERALS as u64).unwrap_or_default();
    if known[slot].0 != number {
        known[slot] = (number, digits(number));
    }
    known[slot].1
}

#[cold]
fn digits(number: i64) -> Padded<24> {
    let (mut bytes, mut buffer) = ([0; 24], itoa::Buffer::new());
    let text = buffer.format(number).as_bytes();
    bytes[..text.len()].copy_from_slice(text);
    (bytes, text.len())
}

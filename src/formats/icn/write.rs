//! Writes ICN that the site opens. Each rule that `ich` lacks is switched off by leaving it out.

use std::fmt::Write;

use super::Border;
use crate::board::{Move, Piece, Side, Square};
use crate::formats::push_number;

/// Above this many pieces, the site plays for the king's capture in place of checkmate.
pub const SITE_LIMIT: usize = 50_000;

/// The parts of a file other than its pieces.
pub struct Writer<'a> {
    pub turn: Side,
    pub border: &'a Border,
    /// Each move, with a comment that may be empty.
    pub moves: &'a [(Move, String)],
}

impl Writer<'_> {
    pub fn write(&self, pieces: impl Iterator<Item = (Square, Piece)>) -> String {
        let mut out = String::with_capacity(12 * pieces.size_hint().1.unwrap_or_default());
        out += if self.turn == Side::White { "w 1" } else { "b 1" };
        if *self.border != Border::default() {
            let edges = self.border.0.iter().map(|edge| edge.as_ref().map(ToString::to_string));
            let edges: Vec<_> = edges.map(|edge| edge.unwrap_or("_".into())).collect();
            let _ = write!(out, " {}", edges.join(","));
        }
        // Pieces come file by file, so the text of x seldom changes.
        let (mut separator, mut file, mut file_text) = (' ', None, String::new());
        for (square, piece) in pieces {
            out.push(separator);
            separator = '|';
            match piece {
                Piece::Void => out.push_str("vo"),
                _ => out.push(piece.letter()),
            }
            if file.as_ref() != Some(&square.x) {
                file_text = format!("{},", square.x);
                file = Some(square.x);
            }
            out.push_str(&file_text);
            push_number(&mut out, &square.y);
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
        out + "\n"
    }
}

//! Positions as text: our JSON, the ICN of infinitechess.org, and `.ich` written from either.

pub mod ich;
pub mod icn;
pub mod json;
pub mod smt;
pub mod text;

use crate::arith::Int;
use crate::board::{Piece, Square};

/// Writes a number without the machinery of `fmt`, which would be most of the cost of a window.
#[inline]
fn push_number(out: &mut String, number: &Int) {
    match number.to_i64() {
        Some(word) => out.push_str(itoa::Buffer::new().format(word)),
        None => out.push_str(&number.to_string()),
    }
}

/// The places in the list of each two pieces that share a square, the earlier first.
fn collisions(pieces: &[(Square, Piece)]) -> Vec<(usize, usize)> {
    if pieces.is_sorted_by(|a, b| a.0 < b.0) {
        return Vec::new();
    }
    let mut last = rustc_hash::FxHashMap::default();
    last.reserve(pieces.len());
    let earlier = |(at, (square, _))| Some((last.insert(square, at)?, at));
    pieces.iter().map(|(square, piece)| (square, piece)).enumerate().filter_map(earlier).collect()
}

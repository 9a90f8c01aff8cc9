//! Positions as text: our JSON, the ICN of infinitechess.org, and `.ich` written from either.

pub mod ich;
pub mod icn;
pub mod json;
pub mod smt;
pub mod text;
pub mod xml;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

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
    // Squares whose fingerprints differ are not the same, and one word is quicker to hash and keep.
    let fingerprints_differ = || {
        let mut seen = FxHashSet::with_capacity_and_hasher(pieces.len(), FxBuildHasher);
        pieces.iter().all(|(square, _)| {
            let [x, y, z] = square.coordinates().map(|at| at.to_i64().unwrap_or_default());
            seen.insert(x.wrapping_add(y << 21).wrapping_add(z << 42))
        })
    };
    if pieces.is_sorted_by(|a, b| a.0 < b.0) || fingerprints_differ() {
        return Vec::new();
    }
    let mut last = FxHashMap::with_capacity_and_hasher(pieces.len(), FxBuildHasher);
    let earlier = |(at, (square, _))| Some((last.insert(square, at)?, at));
    pieces.iter().map(|(square, piece)| (square, piece)).enumerate().filter_map(earlier).collect()
}

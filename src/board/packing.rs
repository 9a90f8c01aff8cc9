//! A piece and its square in one machine word, so that a large window is quick to sort and write.

use super::{Game, Piece, Square, Window};
use crate::arith::Int;

const KIND_BITS: u64 = 6;

/// With a piece on one square in this many, [`order`] goes through the squares and compares nothing.
const DENSE: u64 = 32;

/// From the top, a word holds the offsets in x, y and z from a corner, then a place in `kinds`.
/// So words are ordered as their squares are.
pub struct Packing {
    corner: Square,
    /// The lowest bit of each offset.
    shifts: [u64; 3],
    /// The greatest value that each offset has room for.
    masks: [u64; 3],
    kinds: [Piece; 1 << KIND_BITS],
}

impl Packing {
    /// For the squares of a window, unless it is too large.
    pub fn new(game: Game, window: &Window) -> Option<Self> {
        let bits @ [x, y, z] = window.size().map(|side| (side - 1).bits());
        let mut pieces = game.all_pieces();
        (KIND_BITS + z + y + x < 63).then(|| Self {
            corner: window.low.clone(),
            shifts: [KIND_BITS + z + y, KIND_BITS + z, KIND_BITS],
            masks: bits.map(|bits| (1 << bits) - 1),
            kinds: std::array::from_fn(|_| pieces.next().unwrap_or(Piece::Void)),
        })
    }

    #[inline]
    pub fn pack(&self, square: &Square, piece: Piece) -> u64 {
        let (at, low) = (square, &self.corner);
        let kind = self.kinds.iter().take_while(|kind| **kind != piece).count();
        self.step(&[&at.x - &low.x, &at.y - &low.y, &at.z - &low.z]) | kind as u64
    }

    /// What a step from one square of the window to another adds to a word, with wrapping.
    #[inline]
    pub fn step(&self, by: &[Int; 3]) -> u64 {
        let part = |axis: usize| by[axis].to_i64().unwrap_or_default() << self.shifts[axis];
        part(0).wrapping_add(part(1)).wrapping_add(part(2)).cast_unsigned()
    }

    #[inline]
    fn offset(&self, word: u64, axis: usize) -> i64 {
        (word >> self.shifts[axis] & self.masks[axis]).cast_signed()
    }

    #[inline]
    fn piece(&self, word: u64) -> Piece {
        self.kinds[usize::from(kind(word))]
    }

    #[inline]
    pub fn unpack(&self, word: u64) -> (Square, Piece) {
        let (Square { x, y, z }, offset) = (&self.corner, |axis| self.offset(word, axis));
        (Square { x: x + offset(0), y: y + offset(1), z: z + offset(2) }, self.piece(word))
    }

    /// Unpacks to machine words, if every coordinate is sure to fit one.
    #[inline]
    pub fn small_unpacker(&self) -> Option<impl Fn(u64) -> ([i64; 3], Piece)> {
        let [x, y, z] = self.corner.coordinates().map(|at| at.to_i64().filter(|at| *at < 1 << 62));
        let corner = [x?, y?, z?];
        Some(move |word| {
            let at = |axis: usize| corner[axis].wrapping_add(self.offset(word, axis));
            ([at(0), at(1), at(2)], self.piece(word))
        })
    }

    /// Tells whether a word's square is in a window.
    #[inline]
    pub fn test(&self, window: &Window) -> impl Fn(u64) -> bool {
        let offsets = |square: &Square| {
            [0, 1, 2].map(|axis| {
                let offset = square.coordinates()[axis] - self.corner.coordinates()[axis];
                offset.to_i64().unwrap_or(offset.signum() * i64::MAX)
            })
        };
        let (low, high) = (offsets(&window.low), offsets(&window.high));
        let holds = move |word, axis: usize| {
            let offset = self.offset(word, axis);
            (low[axis] <= offset) & (offset <= high[axis])
        };
        move |word| holds(word, 0) & holds(word, 1) & holds(word, 2)
    }
}

#[inline]
fn kind(word: u64) -> u8 {
    word.to_le_bytes()[0] % (1 << KIND_BITS)
}

/// Sorts words, and drops those that are repeated.
pub fn order(words: &mut Vec<u64>) {
    let squares = words.iter().max().map_or(0, |last| (last >> KIND_BITS) + 1);
    let dense = usize::try_from(squares).ok().filter(|_| squares / DENSE < words.len() as u64);
    let Some(squares) = dense else {
        words.sort_unstable();
        return words.dedup();
    };
    let (mut kinds, mut occupied) = (vec![0; squares], vec![0u64; squares.div_ceil(64)]);
    for word in words.drain(..) {
        let square = usize::try_from(word >> KIND_BITS).unwrap_or_default();
        kinds[square] = kind(word);
        occupied[square / 64] |= 1 << (square % 64);
    }
    for (first, mut bits) in (0..).step_by(64).zip(occupied) {
        words.extend((0..bits.count_ones()).map(|_| {
            let square: usize = first | bits.trailing_zeros() as usize;
            bits &= bits.wrapping_sub(1);
            (square as u64) << KIND_BITS | u64::from(kinds[square])
        }));
    }
}

//! Finitely many pieces, indexed by square and by the lines through them.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Piece, Square, Step};
use crate::arith::Int;

/// Two numbers that name a line in some direction, and then the place along it.
type Key = [Int; 3];

#[derive(Clone, Debug, Default)]
pub struct PieceIndex {
    pieces: FxHashMap<Square, Piece>,
    /// One index for each pair of opposite directions, made when it is first needed.
    lines: [OnceLock<BTreeMap<Key, Piece>>; 13],
    /// The same for the longer steps of fairy riders.
    rides: OnceLock<Box<Ride>>,
}

/// The index for one step, and then those for others.
#[derive(Clone, Debug)]
struct Ride {
    step: Step,
    line: BTreeMap<(Square, Int), Piece>,
    next: OnceLock<Box<Self>>,
}

impl PieceIndex {
    pub fn get(&self, square: &Square) -> Option<Piece> {
        self.pieces.get(square).copied()
    }

    pub fn set(&mut self, square: &Square, piece: Option<Piece>) {
        let old = match piece {
            Some(piece) => self.pieces.insert(square.clone(), piece),
            None => self.pieces.remove(square),
        };
        let indexes = self.lines.iter_mut().zip(0..).filter(|_| old != piece);
        for (line, direction) in indexes.filter_map(|(line, at)| Some((line.get_mut()?, at))) {
            match piece {
                Some(piece) => line.insert(key(square, direction), piece),
                None => line.remove(&key(square, direction)),
            };
        }
        let mut next = self.rides.get_mut();
        while let Some(ride) = next {
            match piece {
                Some(piece) => ride.line.insert(square.on_line(ride.step), piece),
                None => ride.line.remove(&square.on_line(ride.step)),
            };
            next = ride.next.get_mut();
        }
    }

    /// The nearest piece beyond `from`, and its distance in steps.
    pub fn first_on_ray(&self, from: &Square, step: Step) -> Option<(Int, Piece)> {
        if step.0.iter().any(|by| by.abs() > 1) {
            return self.first_on_ride(from, step);
        }
        let signed = 9 * step.0[0] + 3 * step.0[1] + step.0[2];
        let direction = signed.abs() - 1;
        let line = self.lines.get(usize::try_from(direction).ok()?)?.get_or_init(|| {
            self.pieces.iter().map(|(square, piece)| (key(square, direction), *piece)).collect()
        });
        if line.is_empty() {
            return None;
        }
        let here = key(from, direction);
        let (there, piece) = if signed > 0 {
            line.range::<Key, _>((Excluded(&here), Unbounded)).next()?
        } else {
            line.range::<Key, _>(..&here).next_back()?
        };
        (there[..2] == here[..2]).then(|| ((&there[2] - &here[2]).abs(), *piece))
    }

    fn first_on_ride(&self, from: &Square, way: Step) -> Option<(Int, Piece)> {
        let step = way.max(-way);
        let index = || {
            let line = self.pieces.iter().map(|(at, piece)| (at.on_line(step), *piece)).collect();
            Box::new(Ride { step, line, next: OnceLock::new() })
        };
        let mut ride = self.rides.get_or_init(index);
        while ride.step != step {
            ride = ride.next.get_or_init(index);
        }
        let here = from.on_line(step);
        let (there, piece) = match way == step {
            true => ride.line.range((Excluded(&here), Unbounded)).next()?,
            false => ride.line.range(..&here).next_back()?,
        };
        (there.0 == here.0).then(|| ((&there.1 - &here.1).abs(), *piece))
    }
}

impl FromIterator<(Square, Piece)> for PieceIndex {
    fn from_iter<I: IntoIterator<Item = (Square, Piece)>>(pieces: I) -> Self {
        Self { pieces: pieces.into_iter().collect(), ..Self::default() }
    }
}

/// `direction + 1` is a step whose first non-zero part is 1, written in balanced ternary.
fn key(Square { x, y, z }: &Square, direction: i64) -> Key {
    let digits = direction + 14;
    let (dy, dz) = (digits / 3 % 3 - 1, digits % 3 - 1);
    match direction {
        0 => [x.clone(), y.clone(), z.clone()],
        1..=3 => [x.clone(), z - y * dz, y.clone()],
        _ => [y - x * dy, z - x * dz, x.clone()],
    }
}

//! Stretches of lines that all the pieces of the start position have left.
//!
//! A ray meets those pieces one by one, only to find each gone. Without a memory of that, a long
//! game would cost as the square of its length.

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::arith::Int;
use crate::board::{Square, Step};

/// For each direction, disjoint stretches. A clone starts with none.
#[derive(Debug, Default)]
pub struct RayCache(Mutex<BTreeMap<Step, Stretches>>);

/// From the place of a stretch's last square to the number of its first.
type Stretches = BTreeMap<OnLine, Int>;

/// A square that names a line, and the number of steps from it.
type OnLine = (Square, Int);

/// The ends of the first stretch that has a square from `from` up to number `to` of the same line.
fn meeting(stretches: &Stretches, from: &OnLine, to: &Int) -> Option<(Int, Int)> {
    let ((line, last), first) = stretches.range(from..).next()?;
    (*line == from.0 && first <= to).then(|| (first.clone(), last.clone()))
}

impl RayCache {
    /// How many squares beyond this one are in a stretch with it.
    pub fn beyond(&self, square: &Square, step: Step) -> Int {
        let here = square.on_line(step);
        let stretch = self.0.lock().ok().and_then(|all| meeting(all.get(&step)?, &here, &here.1));
        stretch.map_or(Int::ZERO, |(_, last)| last - &here.1)
    }

    /// Notes the `length` squares beyond `from`.
    pub fn note(&self, from: &Square, step: Step, length: &Int) {
        let Ok(mut all) = self.0.lock() else { return };
        let stretches = all.entry(step).or_default();
        let start = from.along(step, &Int::ONE).on_line(step);
        let (mut first, mut last) = (start.1.clone(), &start.1 + length - 1);
        while let Some((low, high)) = meeting(stretches, &start, &last) {
            stretches.remove(&(start.0.clone(), high.clone()));
            (first, last) = (first.min(low), last.max(high));
        }
        stretches.insert((start.0, last), first);
    }

    /// Takes a square out, since its piece is back.
    pub fn forget(&mut self, square: &Square) {
        for (step, stretches) in self.0.get_mut().into_iter().flatten() {
            let here = square.on_line(*step);
            let Some((first, last)) = meeting(stretches, &here, &here.1) else { continue };
            let (line, at) = here;
            stretches.remove(&(line.clone(), last.clone()));
            let parts = [(first, &at - 1), (&at + 1, last)].into_iter().filter(|(a, b)| a <= b);
            stretches.extend(parts.map(|(first, last)| ((line.clone(), last), first)));
        }
    }
}

impl Clone for RayCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

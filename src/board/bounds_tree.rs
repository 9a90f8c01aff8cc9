//! Many bounds in a tree of their hulls, so that finding those near another need not try them all.

use super::Bounds;

/// The most bounds that are tried one by one.
const FEW: usize = 16;

/// Bounds, each with a number.
pub struct BoundsTree {
    hull: Option<Bounds>,
    members: Vec<(usize, Bounds)>,
    halves: Vec<Self>,
}

impl BoundsTree {
    pub fn new(members: Vec<(usize, Bounds)>) -> Self {
        Self::split(members, 0)
    }

    fn split(mut members: Vec<(usize, Bounds)>, depth: usize) -> Self {
        let hull = members.iter().map(|(_, bounds)| *bounds).reduce(|a, b| a.hull(&b));
        if members.len() <= FEW {
            return Self { hull, members, halves: Vec::new() };
        }
        // The sort is stable, so bounds that tie this way are still parted in the last one.
        members.sort_by_key(|(_, bounds)| bounds.along(depth));
        let upper = members.split_off(members.len() / 2);
        members.shrink_to_fit();
        let halves = [members, upper].map(|half| Self::split(half, depth + 1)).into();
        Self { hull, members: Vec::new(), halves }
    }

    /// The members whose bounds overlap these, in the order of their numbers.
    pub fn overlapping(&self, bounds: &Bounds) -> Vec<&(usize, Bounds)> {
        let mut found = Vec::new();
        self.gather(bounds, &mut found);
        found.sort_by_key(|(number, _)| *number);
        found
    }

    fn gather<'a>(&'a self, bounds: &Bounds, found: &mut Vec<&'a (usize, Bounds)>) {
        if self.hull.as_ref().is_some_and(|hull| hull.overlaps(bounds)) {
            found.extend(self.members.iter().filter(|(_, member)| member.overlaps(bounds)));
            self.halves.iter().for_each(|half| half.gather(bounds, found));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::arith::{Constraint, Facts, Meter, Var};
    use crate::board::SymbolicSquare;

    #[test]
    fn finds_what_trying_them_all_does() {
        let (mut rng, n) = (fastrand::Rng::with_seed(1), Var::FIRST_NAMED);
        let facts = Facts::new(Rc::new(Meter::new(u64::MAX)));
        let mut ray = || {
            let [x, y] = [(); 2].map(|()| n * rng.i64(-1..=1) + rng.i64(-50..50));
            Bounds::under(&SymbolicSquare::new(x, y), &[Constraint::at_least(n, 0)], &facts)
        };
        let members: Vec<_> = (0..300).map(|number| (number, ray())).collect();
        let thicket = BoundsTree::new(members.clone());
        for (_, bounds) in &members {
            let all = members.iter().filter(|(_, other)| other.overlaps(bounds));
            assert_eq!(thicket.overlapping(bounds), Vec::from_iter(all));
        }
    }
}

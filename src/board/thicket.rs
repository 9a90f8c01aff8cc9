//! Many shadows in a tree of their hulls, so that finding those near another need not try them all.

use super::Shadow;

/// The most shadows that are tried one by one.
const FEW: usize = 16;

/// Shadows, each with a number.
pub struct Thicket {
    hull: Option<Shadow>,
    members: Vec<(usize, Shadow)>,
    halves: Vec<Self>,
}

impl Thicket {
    pub fn new(members: Vec<(usize, Shadow)>) -> Self {
        Self::split(members, 0)
    }

    fn split(mut members: Vec<(usize, Shadow)>, depth: usize) -> Self {
        let hull = members.iter().map(|(_, shadow)| *shadow).reduce(|a, b| a.hull(&b));
        if members.len() <= FEW {
            return Self { hull, members, halves: Vec::new() };
        }
        // The sort is stable, so shadows that tie this way are still parted in the last one.
        members.sort_by_key(|(_, shadow)| shadow.bounds(depth));
        let upper = members.split_off(members.len() / 2);
        members.shrink_to_fit();
        let halves = [members, upper].map(|half| Self::split(half, depth + 1)).into();
        Self { hull, members: Vec::new(), halves }
    }

    /// The members whose bounds overlap the shadow's, in the order of their numbers.
    pub fn overlapping(&self, shadow: &Shadow) -> Vec<&(usize, Shadow)> {
        let mut found = Vec::new();
        self.gather(shadow, &mut found);
        found.sort_by_key(|(number, _)| *number);
        found
    }

    fn gather<'a>(&'a self, shadow: &Shadow, found: &mut Vec<&'a (usize, Shadow)>) {
        if self.hull.as_ref().is_some_and(|hull| hull.overlaps(shadow)) {
            found.extend(self.members.iter().filter(|(_, member)| member.overlaps(shadow)));
            self.halves.iter().for_each(|half| half.gather(shadow, found));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::arith::{Constraint, Facts, Meter, Var};
    use crate::board::Point;

    #[test]
    fn finds_what_trying_them_all_does() {
        let (mut rng, n) = (fastrand::Rng::with_seed(1), Var::FIRST_NAMED);
        let facts = Facts::new(Rc::new(Meter::new(u64::MAX)));
        let mut ray = || {
            let [x, y] = [(); 2].map(|()| n * rng.i64(-1..=1) + rng.i64(-50..50));
            Shadow::under(&Point::new(x, y), &[Constraint::at_least(n, 0)], &facts)
        };
        let members: Vec<_> = (0..300).map(|number| (number, ray())).collect();
        let thicket = Thicket::new(members.clone());
        for (_, shadow) in &members {
            let all = members.iter().filter(|(_, other)| other.overlaps(shadow));
            assert_eq!(thicket.overlapping(shadow), Vec::from_iter(all));
        }
    }
}

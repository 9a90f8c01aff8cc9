//! Squares that are written one over another, as the layers of a pattern.

use crate::arith::{Answer, Assignment, Constraint, Relation, Var, solve};
use crate::board::{Contents, Square, SymbolicSquare};
use crate::certify::{Built, Numbering};
use crate::claim::Squares;
use crate::kernel::{Pattern, Placement};

/// A pattern in the making. Placements share a layer unless one has to hide another.
pub struct Layers {
    below: Pattern,
    top: Vec<Placement>,
}

impl Layers {
    pub fn over(below: Pattern) -> Self {
        Self { below, top: Vec::new() }
    }

    /// Where two of the group overlap, a square may hold what either gives it.
    pub fn add(&mut self, group: Vec<Placement>) {
        let overlap = |a: &Placement, b: &Placement| {
            solve(&[&a.guard[..], &b.guard].concat()) != Answer::Impossible
        };
        if group.iter().any(|new| new.opaque && self.top.iter().any(|old| overlap(new, old))) {
            self.below = self.below.with(std::mem::take(&mut self.top));
        }
        self.top.extend(group);
    }

    pub fn write(&mut self, numbering: Numbering, squares: &Squares) -> Built<()> {
        let Squares { contents, region, opaque, .. } = squares;
        let guards = numbering.regions(std::slice::from_ref(region))?.into_iter();
        self.add(
            guards.map(|guard| Placement { guard, contents: *contents, opaque: *opaque }).collect(),
        );
        Ok(())
    }

    pub fn finish(self) -> Pattern {
        if self.top.is_empty() { self.below } else { self.below.with(self.top) }
    }
}

/// What a square may hold, for these values of the variables.
pub fn contents_at(pattern: &Pattern, values: &Assignment, square: &Square) -> Contents {
    let (mut values, mut held) = (values.clone(), Contents::NONE);
    Var::AXES
        .into_iter()
        .zip(square.coordinates())
        .for_each(|(axis, it)| values.set(axis, it.clone()));
    for layer in pattern.layers() {
        let here = layer.iter().filter(|it| it.guard.iter().all(|row| row.holds(&values)));
        let (contents, hides) =
            here.fold((held, false), |(all, hides), it| (all | it.contents, hides || it.opaque));
        held = contents;
        if hides {
            return held;
        }
    }
    held | Contents::EMPTY
}

/// The one square that a guard can hold, if its equations plainly give it.
pub fn only_square(guard: &[Constraint], dimensions: usize) -> Option<SymbolicSquare> {
    let (mut square, mut rows) = (SymbolicSquare::anywhere(), guard.to_vec());
    for axis in Var::AXES.into_iter().take(dimensions) {
        let (form, by) =
            rows.iter().filter(|it| *it.relation() == Relation::Zero).find_map(|row| {
                Some((row.form(), row.form().coefficient(axis).filter(|by| by.is_unit())?))
            })?;
        let value = form.without(axis) * &-by;
        rows.iter_mut().for_each(|row| row.replace(axis, &value));
        square.0.iter_mut().for_each(|form| form.replace(axis, &value));
    }
    square.0[dimensions..].fill(0.into());
    Some(square)
}

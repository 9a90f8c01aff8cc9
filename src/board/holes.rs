//! A region with some of its squares taken out.

use super::{Region, Square};
use crate::arith::{Answer, Constraint, solve};

impl Region {
    /// Disjoint parts that hold all but the `holes`, which are in order.
    ///
    /// The parts are slabs between the holes, so each has few constraints however many those are.
    pub fn punctured(&self, holes: &[&Square]) -> Vec<Self> {
        let mut parts = Vec::new();
        self.slice(holes, 0, &mut parts);
        parts
    }

    /// The region and the holes agree on the axes before this one.
    fn slice(&self, holes: &[&Square], axis: usize, parts: &mut Vec<Self>) {
        if holes.is_empty() {
            return parts.push(self.clone());
        }
        let Some(form) = self.point.0.get(axis) else { return };
        let mut above = None;
        for level in holes.chunk_by(|a, b| a.coordinates()[axis] == b.coordinates()[axis]) {
            let at = level[0].coordinates()[axis];
            let below = Constraint::less(form, at.clone());
            parts.extend(self.narrowed(above.take().into_iter().chain([below])));
            if let Some(slab) = self.narrowed([Constraint::equal(form, at.clone())]) {
                slab.slice(level, axis + 1, parts);
            }
            above = Some(Constraint::less(at.clone(), form));
        }
        parts.extend(self.narrowed(above));
    }

    /// The part in which more constraints hold, unless it is surely empty.
    pub fn narrowed(&self, more: impl IntoIterator<Item = Constraint>) -> Option<Self> {
        let mut part = self.clone();
        part.constraints.extend(more);
        part.simplified().filter(|part| solve(&part.constraints) != Answer::Impossible)
    }
}

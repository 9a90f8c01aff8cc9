//! What each square of a board may hold.

use std::sync::Arc;

use super::{Conjunction, Constraint, Contents, Formula, Linear, SymbolicSquare, Var};

/// Constraints that must all hold.
pub type Guard = Vec<Constraint>;

/// The squares whose coordinates, put for [`Var::AXES`], meet the guard may hold these contents.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub guard: Guard,
    pub contents: Contents,
    /// Whether it hides what the layers below allow there.
    pub opaque: bool,
}

/// A stack of layers on an empty board. A board *fits* it if each square holds something that it may.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern(Option<Arc<Layer>>);

#[derive(Debug, PartialEq, Eq)]
struct Layer {
    /// Of this layer and those below: their number, all their contents and their greatest variable.
    height: usize,
    contents: Contents,
    last: Option<Var>,
    placements: Vec<Placement>,
    below: Pattern,
}

impl SymbolicSquare {
    /// That the square meets a guard on the coordinates.
    pub fn meets(&self, guard: &[Constraint]) -> Formula {
        Formula::all(guard.iter().map(|row| row.with(|var| self.0.get(var.0 as usize))))
    }

    pub fn meets_any(&self, guards: &[Guard]) -> Formula {
        Formula::any(guards.iter().map(|guard| self.meets(guard)))
    }
}

impl Pattern {
    /// The most layers that a statement should have, since questions recurse on them.
    pub const MAX_HEIGHT: usize = 1000;

    pub fn with(&self, placements: Vec<Placement>) -> Self {
        let contents = placements.iter().fold(self.contents(), |all, it| all | it.contents);
        let vars = placements.iter().flat_map(|it| &it.guard).flat_map(|row| row.form().vars());
        let (height, last) = (self.height() + 1, vars.max().max(self.last()));
        Self(Some(Arc::new(Layer { height, contents, last, placements, below: self.clone() })))
    }

    /// With one square replaced.
    pub fn put(&self, square: &SymbolicSquare, contents: Contents) -> Self {
        let rows = SymbolicSquare::anywhere().equals(square);
        self.with(vec![Placement { guard: rows.into(), contents, opaque: true }])
    }

    /// The top layer and the pattern below it.
    pub fn top(&self) -> Option<(&[Placement], &Self)> {
        self.0.as_ref().map(|layer| (&layer.placements[..], &layer.below))
    }

    /// From the top down.
    pub fn layers(&self) -> impl Iterator<Item = &[Placement]> {
        std::iter::successors(self.top(), |(_, below)| below.top()).map(|(layer, _)| layer)
    }

    pub fn height(&self) -> usize {
        self.0.as_ref().map_or(0, |layer| layer.height)
    }

    /// Everything that some square may hold, and perhaps more.
    pub fn contents(&self) -> Contents {
        self.0.as_ref().map_or(Contents::EMPTY, |layer| layer.contents)
    }

    /// The greatest variable that it mentions.
    pub fn last(&self) -> Option<Var> {
        self.0.as_ref()?.last
    }

    /// That the square may hold one of `wanted`.
    pub fn may(&self, square: &SymbolicSquare, wanted: Contents) -> Formula {
        let Some((placements, below)) = self.top().filter(|_| self.contents().meets(wanted)) else {
            return Constraint::constant(self.contents().meets(wanted)).into();
        };
        let giving = placements.iter().filter(|it| it.contents.meets(wanted));
        Formula::any(giving.map(|it| square.meets(&it.guard))).or(|| {
            // A placement that gives one of `wanted` has answered for its squares already.
            let hiding = placements.iter().filter(|it| it.opaque && !it.contents.meets(wanted));
            let shows = !Formula::any(hiding.map(|it| square.meets(&it.guard)));
            if shows.is_false() { shows } else { below.may(square, wanted).and(|| shows) }
        })
    }

    /// With forms for the variables from [`Var::FIRST_NAMED`] on. It shares the layers that stay the same.
    pub fn instance(&self, forms: &[Linear]) -> Self {
        let vars = (Var::FIRST_NAMED.0..).map(Var);
        let changed = vars.zip(forms).find(|(var, form)| Linear::from(*var) != **form);
        let is_changed = changed.is_some_and(|(var, _)| Some(var) <= self.last());
        let Some((placements, below)) = self.top().filter(|_| is_changed) else {
            return self.clone();
        };
        let put = |it: &Placement| {
            let guard = it.guard.iter().map(|row| row.substitute(&arguments(forms))).collect();
            Placement { guard, ..*it }
        };
        below.instance(forms).with(placements.iter().map(put).collect())
    }

    /// Each placement that is one of `shared` only hides. What it gave, a top layer with it gives too.
    pub fn without_contents_of(&self, shared: &[Placement]) -> Self {
        // A long list would be searched for each placement.
        let Some((placements, below)) = self.top().filter(|_| shared.len() < 200) else {
            return self.clone();
        };
        let keep = |it: &Placement| {
            let contents = if shared.contains(it) { Contents::NONE } else { it.contents };
            Placement { contents, ..it.clone() }
        };
        below.without_contents_of(shared).with(placements.iter().map(keep).collect())
    }

    /// Placements of which one holds wherever this pattern allows more than `other`. `None` if the two
    /// share no layer. A placement that both have at one height changes nothing, and one that only
    /// adds to `other` does no harm.
    pub fn differences<'a>(&'a self, other: &'a Self) -> Option<Vec<&'a Placement>> {
        let (mut stacks, mut touched) = ([self, other], Vec::new());
        while stacks[0] != stacks[1] {
            let height = stacks[0].height().max(stacks[1].height());
            let [own, theirs] = [0, 1].map(|side| match stacks[side].top() {
                Some((layer, below)) if stacks[side].height() == height => {
                    stacks[side] = below;
                    layer
                }
                _ => &[],
            });
            let is_shared = |at: usize| own.get(at) == theirs.get(at);
            touched.extend((0..own.len()).filter(|at| !is_shared(*at)).map(|at| &own[at]));
            let hiding = (0..theirs.len()).filter(|at| theirs[*at].opaque && !is_shared(*at));
            touched.extend(hiding.map(|at| &theirs[at]));
        }
        stacks[0].top().map(|_| touched)
    }

    /// A pattern that allows the same on the square, given the facts. It has no placement that plainly
    /// misses the square, and no layer that is plainly hidden there.
    pub fn near(&self, square: &SymbolicSquare, facts: &Conjunction) -> Self {
        let Some((layer, below)) = self.top() else { return Self::default() };
        let here = |row: &Constraint| row.with(|var| square.0.get(var.0 as usize));
        let misses = |it: &Placement| it.guard.iter().any(|row| facts.excludes(&here(row)));
        let kept: Vec<_> = layer.iter().filter(|it| !misses(it)).cloned().collect();
        let hides = kept
            .iter()
            .any(|it| it.opaque && it.guard.iter().all(|row| facts.excludes(&here(row).negated())));
        if hides { Self::default() } else { below.near(square, facts) }.with(kept)
    }

    /// That one square may hold something here that another may not hold in `other`.
    pub fn exceeds(
        &self,
        square: &SymbolicSquare,
        other: &Self,
        theirs: &SymbolicSquare,
    ) -> Formula {
        let each = self.contents().each();
        Formula::any(each.map(|it| self.may(square, it).and(|| !other.may(theirs, it))))
    }

    /// The same where the second square meets one of some guards, given the facts.
    pub fn exceeds_within<'a>(
        &self,
        square: &SymbolicSquare,
        (other, theirs): (&Self, &SymbolicSquare),
        guards: impl IntoIterator<Item = &'a Guard>,
        facts: &Conjunction,
    ) -> Formula {
        Formula::any(guards.into_iter().map(|guard| {
            let rows = theirs.put_into(guard);
            let facts = facts.and(&rows);
            let (own, other) = (self.near(square, &facts), other.near(theirs, &facts));
            Formula::all(rows).and(|| own.exceeds(square, &other, theirs))
        }))
    }
}

/// The substitution of these forms for the parameters of a statement.
pub fn arguments(forms: &[Linear]) -> impl Fn(Var) -> Option<Linear> {
    |var| forms.get(var.0.checked_sub(Var::FIRST_NAMED.0)? as usize).cloned()
}

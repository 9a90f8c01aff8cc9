//! Positions and bounds in the kernel's terms. This decides what a theorem is about.

use std::sync::Arc;

use super::builder::{Built, Unbuilt};
use crate::arith::{Constraint, Linear, Relation, Var};
use crate::board::{Contents, Game, Region, Side};
use crate::claim::Setting;
use crate::kernel::{Bound, Goal, Guard, Pattern, Placement, Statement};
use crate::ordinal::Formula;

const TOO_INTRICATE: Unbuilt = Unbuilt::Inexpressible("the squares of a family are too intricate");

/// The variables that are a statement's parameters, in order.
#[derive(Clone, Copy)]
pub struct Numbering<'a> {
    pub game: Game,
    pub parameters: &'a [Var],
}

/// `None` unless its exponents are small numbers and its coefficients linear.
pub fn bound(value: &Formula) -> Option<Bound> {
    value.terms().try_fold(Bound::default(), |sum, (exponent, by)| {
        let exponent = exponent.as_finite()?.to_usize().filter(|it| *it <= Bound::MAX_EXPONENT)?;
        Some(sum.raised(exponent, by.as_linear()?))
    })
}

impl Numbering<'_> {
    /// What the kernel has for a variable. In the plane, z is 0.
    pub fn rename(&self, var: Var) -> Option<Linear> {
        let place = (Var::FIRST_NAMED.0..).zip(self.parameters).find(|(_, it)| **it == var);
        let is_flat = Var::AXES[self.game.dimensions()..].contains(&var);
        place.map(|(number, _)| Var(number).into()).or(is_flat.then(Linear::default))
    }

    /// `None` if it is plainly false.
    pub fn guard(&self, rows: &[Constraint]) -> Option<Guard> {
        let mut guard: Vec<_> =
            rows.iter().map(|row| row.substitute(&|var| self.rename(var))).collect();
        // A known coordinate makes most other constraints on it plainly true.
        for at in 0..guard.len() {
            let [(var, by)] = guard[at].form().terms() else { continue };
            if *guard[at].relation() == Relation::Zero {
                let (var, value) = (*var, Linear::from(-guard[at].form().constant() * by));
                let others = guard.iter_mut().enumerate().filter(|(other, _)| *other != at);
                others.for_each(|(_, row)| row.replace(var, &value));
            }
        }
        guard.retain(|row| row.truth() != Some(true));
        guard.sort();
        guard.dedup();
        guard.iter().all(|row| row.truth().is_none()).then_some(guard)
    }

    /// Guards of which one holds exactly on the region's squares, unless those are too hard to find.
    pub fn region(&self, region: &Region) -> Option<Vec<Guard>> {
        Some(region.membership()?.iter().filter_map(|rows| self.guard(rows)).collect())
    }

    pub fn regions(&self, regions: &[Region]) -> Built<Vec<Guard>> {
        Ok(regions
            .iter()
            .map(|it| self.region(it))
            .collect::<Option<Vec<_>>>()
            .ok_or(TOO_INTRICATE)?
            .concat())
    }

    pub fn placements(
        &self,
        contents: Contents,
        region: &Region,
        opaque: bool,
    ) -> Option<Vec<Placement>> {
        Some(
            self.region(region)?
                .into_iter()
                .map(|guard| Placement { guard, contents, opaque })
                .collect(),
        )
    }

    /// The pattern is numbered already, and so is the region of a goal.
    pub fn statement(
        &self,
        given: &[Constraint],
        pattern: Pattern,
        turn: Side,
        goal: &Goal,
    ) -> Statement {
        Statement {
            rules: self.game.rules(),
            parameters: u32::try_from(self.parameters.len()).unwrap_or(u32::MAX),
            given: self.guard(given).unwrap_or_else(|| vec![Constraint::constant(false)]),
            pattern,
            families: Arc::default(),
            fight: None,
            turn,
            goal: goal.substitute(&|var| self.rename(var)),
        }
    }
}

impl Setting {
    pub fn numbering(&self) -> Numbering<'_> {
        Numbering { game: self.position.game, parameters: &self.parameters }
    }

    pub fn regions(&self) -> impl Iterator<Item = (Contents, Region)> {
        let exact = self.position.all_families().map(|family| (family.piece.into(), family.region));
        exact.chain(self.loose.iter().cloned())
    }

    /// That the goal holds of all its positions.
    pub fn statement(&self, goal: &Goal) -> Built<Arc<Statement>> {
        let numbering = self.numbering();
        // The kernel would take any other piece for one that never moves.
        let known = numbering.game.pieces().fold(Contents::EMPTY, |all, it| all | it.into());
        let kinds = self.loose.iter().fold(self.position.kinds(), |all, it| all | it.0);
        if kinds.meets(!known) || !self.position.special.is_none() {
            return Err(Unbuilt::Inexpressible("the position needs a rule that the kernel lacks"));
        }
        let each = self.regions().map(|(contents, it)| numbering.placements(contents, &it, true));
        let placements = each.collect::<Option<Vec<_>>>().ok_or(TOO_INTRICATE)?.concat();
        let pattern = Pattern::default().with(placements);
        Ok(Arc::new(numbering.statement(&self.given, pattern, self.position.turn, goal)))
    }
}

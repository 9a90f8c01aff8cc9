//! Listing all the moves of one kind.

use super::builder::{Built, Unbuilt};
use super::example::{CASES, Example, solution, unknown};
use crate::arith::{Constraint, Linear, Projection, Relation, Var, implicant, simplify};
use crate::board::SymbolicSquare;
use crate::kernel::{Case, Formula, Gait, Gap, Guard, Kind, Listed, Listing};

/// Any move by one gait, named by the last variables of the case.
pub struct AnyMove<'a> {
    pub case: Case,
    pub gait: &'a Gait,
    pub from: SymbolicSquare,
    pub length: Linear,
    /// The first of those variables.
    first: Var,
    /// That its square is one from which moves are wanted.
    source: Formula,
}

/// A move with as few of those variables as a guard allows.
pub struct Pinned {
    pub guard: Guard,
    pub from: SymbolicSquare,
    pub length: Linear,
}

/// `pick` gives a case for each move that is left. `None` if the kernel needs no listing.
pub fn list(
    case: &Case,
    gait: &Gait,
    source: &dyn Fn(&SymbolicSquare) -> Formula,
    pick: &dyn Fn(&AnyMove, &Example) -> Built<Listed>,
) -> Built<Option<Listing>> {
    let (first, mut case) = (case.unused, case.clone());
    let (from, variable) = (case.square(), case.variable());
    let length = if gait.repeats() { variable.into() } else { Linear::from(1) };
    let any = AnyMove { source: source(&from), case, gait, from, length, first };
    let AnyMove { case, from, length, .. } = &any;
    let possible = any.source.clone().and(|| gait.may_land(&case.pattern, from, length));
    if solution(&case.facts, &possible)?.is_none() {
        return Ok(None);
    }
    let (mut gaps, mut cases) = (Vec::new(), Vec::<Listed>::new());
    let (mut unlisted, mut passes) = (Vec::new(), case.passes(gait, from, length, &gaps)?);
    while gaps.len() + cases.len() < CASES {
        let missing =
            Formula::all([&possible].into_iter().chain(&unlisted).chain([&passes]).cloned());
        let Some(values) = solution(&case.facts, &missing)? else {
            let (role, step) = (gait.role, gait.movement.step);
            let kind = if gait.is_jump() { gait.kind } else { Kind::Plain };
            let is_needed = gaps.len() + cases.len() > 0;
            return Ok(is_needed.then_some(Listing { role, step, kind, gaps, cases }));
        };
        let example = Example { case, values: &values };
        if let Some(gap) = any.obstacle(&example)? {
            gaps.push(gap);
            passes = case.passes(gait, from, length, &gaps)?;
        } else {
            let listed = pick(&any, &example)?;
            unlisted.push(!listed.covers(from, length));
            cases.push(listed);
        }
    }
    Err(Unbuilt::TooLarge)
}

impl AnyMove<'_> {
    /// That the square so many steps on surely stops the move.
    fn is_stopped(&self) -> Formula {
        !self.gait.may_pass(&self.case.pattern, &self.from, &self.length, &unknown(0).into())
    }

    /// The distance of something that stops the example.
    fn obstacle(&self, example: &Example) -> Built<Option<Gap>> {
        let stopped = self.is_stopped();
        let Some(all) = example.extend(&stopped)? else { return Ok(None) };
        let found =
            Projection::of(implicant(&stopped, &all), self.case.unused, &all).quotients.pop();
        Ok(found.map(|(_, form, by)| Gap(form, by)))
    }

    /// A guard that holds the example, and under which nothing surely stops the move.
    pub fn possible(&self, example: &Example) -> Built<Guard> {
        let lands = self.gait.may_land(&self.case.pattern, &self.from, &self.length);
        let flaws = Formula::any([!self.source.clone(), !lands, self.is_stopped()]);
        example.avoiding(&flaws)?.ok_or(Unbuilt::NoPlan)
    }

    /// The equations that say which piece the example moves.
    pub fn mover(&self, example: &Example) -> Guard {
        let is_own = |row: &Constraint| row.form().vars().any(|var| var >= self.first);
        let rows = implicant(&self.source, example.values).into_iter();
        rows.filter(|row| *row.relation() == Relation::Zero && is_own(row)).collect()
    }

    pub fn pinned(&self, mut guard: Guard) -> Pinned {
        let mut forms = [&self.from.0[..], std::slice::from_ref(&self.length)].concat();
        simplify(&mut guard, &mut forms, 4, |var| var >= self.first);
        Pinned {
            guard,
            from: SymbolicSquare([0, 1, 2].map(|axis| forms[axis].clone())),
            length: forms[3].clone(),
        }
    }

    /// A form in the variables that are left.
    pub fn within(&self, pinned: &Pinned, form: &Linear) -> Linear {
        let pairs =
            || self.from.0.iter().zip(&pinned.from.0).chain([(&self.length, &pinned.length)]);
        form.substitute(&|var| {
            pairs().find(|(old, _)| old.mentions(var)).map(|(_, new)| new.clone())
        })
    }
}

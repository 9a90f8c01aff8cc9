//! Every move of the side that has no choice.

use super::question::{own, square_of};
use super::search::{Found, Path, Played, Search, tried, unless};
use crate::arith::{Constraint, Projection, implicant};
use crate::board::SymbolicSquare;
use crate::certify::{AnyMove, Built, Example, Named, Pinned, Unbuilt, list, unknown};
use crate::kernel::{
    Case, Cell, Family, Formula, Gait, Gap, Goal, Guard, Kind, Listed, Listing, Proof,
};

/// A cell that is still in its family and holds a square, and its anchor.
pub type Owner = (Named, std::sync::Arc<Cell>, SymbolicSquare);

/// That the first unknowns are an anchor of the family, whose cell holds the square.
fn holds(case: &Case, family: &Family, square: &SymbolicSquare) -> Formula {
    let at = square_of(&[0, 1, 2].map(own), case.rules.dimensions);
    square.plus(-1, &at).meets_any(family.cell.region()).and(|| family.has_anchor(&at))
}

pub fn owner(example: &Example, square: &SymbolicSquare) -> Built<Option<Owner>> {
    let vars = [0, 1, 2].map(own);
    let at = square_of(&vars, example.case.rules.dimensions);
    for family in example.case.families.iter() {
        let holds = holds(example.case, family, square);
        if let Some(all) = example.extend(&holds)? {
            let named =
                example.name(&holds, &all, &vars, Formula::FALSE)?.ok_or(Unbuilt::NoPlan)?;
            let at = at.substitute(&|var| named.form(var));
            return Ok(Some((named, family.cell.clone(), at)));
        }
    }
    Ok(None)
}

impl Search<'_> {
    pub fn every(&self, case: &Case, goal: &Goal) -> Built<Vec<Listing>> {
        let each = Gait::all(case.rules, case.turn, Kind::Plain).map(|gait| {
            let source = |from: &SymbolicSquare| case.pattern.may(from, gait.piece());
            list(case, &gait, &source, &|any, example| self.listed(any, example, goal))
        });
        each.filter_map(Result::transpose).collect()
    }

    /// A move that has no proof is passed over, so that the search can report more than the first.
    fn listed(&self, any: &AnyMove, example: &Example, goal: &Goal) -> Built<Listed> {
        self.has_patience()?;
        let Pinned { guard, from, length } = any.pinned(source(any, example));
        let (case, played) = (any.case.assuming(&guard)?, Played { gait: *any.gait, from, length });
        let found = tried(self.reply(
            &Example { case: &case, ..*example },
            goal,
            &played,
            &Path::default(),
        ))?;
        let (more, proof) = match found {
            Some(found) => found,
            None if self.stuck.borrow().is_empty() => return Err(Unbuilt::NoPlan),
            None => (any.possible(example)?, Proof::Trivial),
        };
        Ok(Listed {
            guard: [guard, more].concat(),
            from: played.from,
            length: played.length,
            proof,
        })
    }

    /// The proof for one move, from the board before it.
    fn reply(&self, example: &Example, goal: &Goal, played: &Played, path: &Path) -> Built<Found> {
        let (case, Played { gait, from, length }) = (example.case, played);
        self.charge()?;
        if let Some(found) =
            (!path.open.is_empty()).then(|| blocked(example, played)).transpose()?.flatten()
        {
            return Ok(found);
        }
        let touches = touches_fight(case, played);
        if let Some(fight) = case.fight.as_ref().filter(|_| touches.holds(example.values)) {
            let leaves = fight.is_left(from, gait.movement.step, length, &unknown(0).into());
            if example.extend(&leaves)?.is_none() {
                return unless(example, &leaves, |example| {
                    let after =
                        Example { case: &example.case.defended(gait, from, length)?, ..*example };
                    let (guard, next) =
                        self.prove(&after, &goal.after(case.turn), &path.after(played))?;
                    Ok((guard, Proof::Inside(Box::new(next))))
                });
            }
        }
        let again = |example: &Example, path: &Path| self.reply(example, goal, played, path);
        if let Some((named, cell, at)) = owner(example, from)? {
            return self.focus(example, (&named, &cell, &at), path, &again);
        }
        if let Some((named, cell, at)) = owner(example, &played.to())? {
            // The piece comes from outside, and no state need be asked where else it might have stood.
            let path = Path { is_unlike: Some(is_impossible(case, played)), ..path.clone() };
            return self.focus(example, (&named, &cell, &at), &path, &again);
        }
        let owned = case
            .families
            .iter()
            .flat_map(|it| [holds(case, it, from), holds(case, it, &played.to())]);
        let path = Path {
            is_unlike: Some(Formula::any(owned.chain([is_impossible(case, played)]))),
            ..path.after(played)
        };
        moved(example, played, |after| self.prove(after, &goal.after(case.turn), &path))
    }
}

/// Goes on after a move. That it leaves a fight alone is added to the guard last, when it mostly follows.
pub fn moved(
    example: &Example,
    played: &Played,
    rest: impl FnOnce(&Example) -> Built<Found>,
) -> Built<Found> {
    let (case, touches) = (example.case, touches_fight(example.case, played));
    let fight = case.fight.clone().filter(|_| !touches.holds(example.values));
    let after =
        Case { fight: None, ..case.clone() }.moved(&played.gait, &played.from, &played.length);
    let (mut guard, proof) =
        rest(&Example { case: &Case { fight: fight.clone(), ..after }, ..*example })?;
    if fight.is_some() {
        let rest = Example { case: &case.assuming(&guard)?, ..*example }.avoiding(&touches)?;
        guard.extend(rest.ok_or(Unbuilt::NoPlan)?);
    }
    Ok((guard, proof))
}

fn is_impossible(case: &Case, Played { gait, from, length }: &Played) -> Formula {
    let stopped = !gait.may_pass(&case.pattern, from, length, &unknown(0).into());
    (!case.pattern.may(from, gait.piece()).and(|| gait.may_land(&case.pattern, from, length)))
        .or(|| stopped)
}

fn touches_fight(case: &Case, played: &Played) -> Formula {
    Formula::any(
        case.fight.iter().flat_map(|it| [it.contains(&played.from), it.contains(&played.to())]),
    )
}

/// The guard of the placement that gives the example its piece.
pub fn source(any: &AnyMove, example: &Example) -> Guard {
    let giving =
        any.case.pattern.layers().flatten().filter(|it| it.contents.meets(any.gait.piece()));
    let mut guards = giving.map(|it| any.from.put_into(&it.guard));
    guards.find(|guard| guard.iter().all(|row| row.holds(example.values))).unwrap_or_default()
}

/// The rule `Blocked`, by the nearest obstacle, if the move is impossible.
fn blocked(example: &Example, Played { gait, from, length }: &Played) -> Built<Option<Found>> {
    let (case, mut gaps) = (example.case, Vec::new());
    let mut possible = case.may_move(gait, from, length, &gaps)?;
    if possible.holds(example.values) {
        let (distance, mut nearest) = (unknown(0), None);
        let stopped = !gait.may_pass(&case.pattern, from, length, &distance.into());
        let mut nearer = Formula::TRUE;
        while let Some(all) = example.extend(&nearer.and(|| stopped.clone()))? {
            nearer = Constraint::less(distance, all.get(distance)).into();
            nearest = Some(all);
        }
        let Some(all) = nearest else { return Ok(None) };
        let found = Projection::of(implicant(&stopped, &all), case.unused, &all).quotients.pop();
        gaps.extend(found.map(|(_, form, by)| Gap(form, by)));
        possible = case.may_move(gait, from, length, &gaps)?;
    }
    Ok(example.avoiding(&possible)?.map(|guard| (guard, Proof::Blocked(gaps))))
}

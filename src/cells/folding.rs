//! Showing that a board has the cells and the fight that a lemma asks for.

use std::sync::Arc;

use super::layers::{contents_at, only_square};
use super::matching::{Fitting, unknowns};
use super::question::{Answer, FLAW, Question, own, square_of};
use super::search::{Found, Path, Search, unless, within};
use super::stuck::Reason;
use super::table;
use crate::arith::{Constraint, Int, Linear, Relation, Var, project};
use crate::board::SymbolicSquare;
use crate::certify::{Built, Example, Named, Unbuilt, cover, solution};
use crate::kernel::{Cell, Family, Fight, Formula, Guard, Proof, State, arguments};

/// Up to so many cells on fixed squares are folded one by one.
const FEW: usize = 16;

type Rest<'a> = &'a dyn Fn(&Example) -> Built<Found>;

impl Search<'_> {
    /// Finds the families and the fight of a lemma, and then uses it.
    pub fn with_cells(&self, example: &Example, fitting: &Fitting) -> Built<Found> {
        let Fitting { path, number, forms, ref unwanted, .. } = *fitting;
        let (case, lemma) = (example.case, &self.lemmas[number].statement);
        let families: Vec<_> = lemma.families.iter().map(|it| it.instance(forms)).collect();
        let unknowns = || unknowns(&self.lemmas[number], 0);
        let again = |example: &Example| self.with_cells(example, fitting);
        if let Some(fight) = lemma
            .fight
            .as_ref()
            .filter(|it| case.fight.as_ref().is_none_or(|own| own.table != it.table))
        {
            let in_time = |example: &Example| {
                let clock = fight.clock.substitute(&arguments(&unknowns()));
                unwanted.replace(
                    example.case.fight.as_ref().map(|it| Constraint::less(clock, &it.clock).into()),
                );
                again(example)
            };
            return self
                .enter(example, &fight.substitute(&arguments(forms)), &in_time)?
                .ok_or_else(|| {
                    self.note_miss(example, number, forms, Reason::Fight);
                    Unbuilt::NoPlan
                });
        }
        for (at, family) in families.iter().enumerate() {
            let (known, dimensions) = (case.family(&family.cell), case.rules.dimensions);
            let singles = family.anchors.iter().filter_map(|it| only_square(&it.0, dimensions));
            let few = few_anchors(family, dimensions)?;
            let mut all = path.open.iter().map(|it| it.at.clone()).chain(singles).chain(few);
            let is_missing = |it: &SymbolicSquare| {
                family.has_anchor(it).and(|| !known.has_anchor(it)).holds(example.values)
            };
            let Some(anchor) = all.find(is_missing) else { continue };
            if let Some(found) = self.fold(example, &family.cell, &anchor, &again)? {
                return Ok(found);
            } else if let Some(found) =
                self.by_other_cell(example, path, (&anchor, &families), &again)?
            {
                return Ok(found);
            }
            self.note_miss(
                example,
                number,
                forms,
                Reason::Cell(family.cell.clone(), anchor.evaluate(example.values)),
            );
            unwanted.replace(Some(lemma.families[at].instance(&unknowns()).has_anchor(&anchor)));
            return Err(Unbuilt::NoPlan);
        }
        let lacks = |family: &Family| {
            let [anchors, _] = case.lacks(family);
            anchors
        };
        let lacking: Vec<_> = families.iter().map(lacks).collect();
        let is_lacking = lacking
            .iter()
            .map(|it| Ok(example.extend(it)?.is_some()))
            .collect::<Built<Vec<_>>>()?;
        if let Some(at) = is_lacking.iter().position(|it| *it) {
            // `Gather` is slow, and of no use if the other cells weigh too much already.
            let whole = lemma.families.iter().zip(&is_lacking).filter(|it| !it.1).map(|it| it.0);
            self.budgets(example, fitting, &Vec::from_iter(whole))?;
            let family = &families[at];
            let on_stray = |example: &Example, at: &SymbolicSquare| {
                self.note_miss(
                    example,
                    number,
                    forms,
                    Reason::Cell(family.cell.clone(), at.evaluate(example.values)),
                );
            };
            return unless(example, &path.is_unlike(), |example| {
                self.gather(example, family, &on_stray, &again)
            });
        }
        unless(example, &Formula::any(lacking), |example| self.finish(example, fitting))
    }

    /// The rule `Fold`, with the lightest state that fits. `None` if there is none.
    pub fn fold(
        &self,
        example: &Example,
        cell: &Arc<Cell>,
        at: &SymbolicSquare,
        rest: Rest,
    ) -> Built<Option<Found>> {
        let Some((state, Answer { named, forms })) = self.state_at(example, cell, at)? else {
            return Ok(None);
        };
        let weight = cell.states()[state].weight.substitute(&arguments(&forms));
        let found = within(example, &named, |example| {
            let (guard, next) =
                rest(&Example { case: &example.case.with_anchor(cell, at, &weight), ..*example })?;
            let (cell, at, next) = (cell.clone(), Box::new(at.clone()), Box::new(next));
            Ok((guard, Proof::Fold { cell, at, state, arguments: forms, next }))
        });
        found.map(Some)
    }

    pub fn state_at(
        &self,
        example: &Example,
        cell: &Arc<Cell>,
        at: &SymbolicSquare,
    ) -> Built<Option<(usize, Answer)>> {
        let case = example.case;
        let probes = self.states(cell)?.probes.iter().map(|step| {
            let held = contents_at(
                &case.pattern,
                example.values,
                &at.along(*step, 1).evaluate(example.values),
            );
            (SymbolicSquare(step.0.map(Linear::from)), held)
        });
        let (probes, mut best) = (Vec::from_iter(probes), None::<(Vec<Int>, usize, Answer)>);
        for (number, state) in cell.states().iter().enumerate() {
            let allows = probes
                .iter()
                .flat_map(|(at, held)| held.each().map(|it| state.pattern.may(at, it)));
            if solution(
                &Default::default(),
                &Formula::all(allows).and(|| Formula::all(state.given.clone())),
            )?
            .is_none()
            {
                continue;
            }
            let Some(answer) = fitting(example, cell, at, state)? else { continue };
            let (weight, values) =
                (state.weight.substitute(&arguments(&answer.forms)), answer.named.values(example));
            let weight: Vec<_> = (0..cell.width())
                .rev()
                .map(|it| weight.coefficient(it).evaluate(&values))
                .collect();
            let is_least = weight.iter().all(Int::is_zero);
            if best.as_ref().is_none_or(|it| weight < it.0) {
                best = Some((weight, number, answer));
            }
            if is_least {
                break;
            }
        }
        Ok(best.map(|(_, number, answer)| (number, answer)))
    }

    /// The rule `Gather`, for all the anchors of a family.
    fn gather(
        &self,
        example: &Example,
        family: &Family,
        on_stray: &dyn Fn(&Example, &SymbolicSquare),
        rest: Rest,
    ) -> Built<Found> {
        self.gathered.update(|it| it + 1);
        let (cell, mut any) = (family.cell.clone(), example.case.clone());
        let (anchors, at) =
            (Vec::from_iter(family.anchors.iter().map(|it| it.0.clone())), any.square());
        let limits = if cell.width() > 0 { limits(&anchors) } else { Vec::new() };
        let one = |guard: &Guard| {
            let case = any.assuming(&at.put_into(guard))?;
            if cell.width() > 0 && solution(&case.facts, &at.is_past(&limits))?.is_some() {
                return Err(Unbuilt::Inexpressible("infinitely many cells have a weight"));
            }
            cover(&case, |example| self.anchor(example, &cell, &at, on_stray))
        };
        let each = anchors.iter().map(one).collect::<Built<_>>()?;
        let next = Box::new(cover(&example.case.with_anchors(&cell, &anchors)?, rest)?);
        Ok((Vec::new(), Proof::Gather { cell, anchors, limits, each, next }))
    }

    /// That a square is an anchor: it was one, or the board is in a state there, perhaps by another cell.
    fn anchor(
        &self,
        example: &Example,
        cell: &Arc<Cell>,
        at: &SymbolicSquare,
        on_stray: &dyn Fn(&Example, &SymbolicSquare),
    ) -> Built<Found> {
        self.charge()?;
        let done = |_: &Example| Ok((Vec::new(), Proof::Trivial));
        let was_none = !example.case.family(cell).has_anchor(at);
        if !was_none.holds(example.values) {
            return unless(example, &was_none, done);
        }
        if let Some(found) = self.fold(example, cell, at, &done)? {
            return Ok(found);
        }
        let found = self.by_other_cell(example, &Path::default(), (at, &[]), &|example| {
            self.anchor(example, cell, at, on_stray)
        })?;
        found.ok_or_else(|| {
            on_stray(example, at);
            Unbuilt::NoPlan
        })
    }

    /// Goes on in each state of a cell of another kind that has this anchor, unless it is wanted as it is.
    fn by_other_cell(
        &self,
        example: &Example,
        path: &Path,
        (at, wanted): (&SymbolicSquare, &[Family]),
        rest: Rest,
    ) -> Built<Option<Found>> {
        let has = |family: &Family| family.has_anchor(at).holds(example.values);
        let is_spare =
            |own: &&Family| has(own) && !wanted.iter().any(|it| it.cell == own.cell && has(it));
        let Some(other) = example.case.families.iter().find(is_spare) else {
            return Ok(None);
        };
        let guard = example.avoiding(&!other.has_anchor(at))?.ok_or(Unbuilt::NoPlan)?;
        let named = Named { guard, quotients: Vec::new(), forms: Vec::new() };
        self.focus(example, (&named, &other.cell, at), path, &|it, _| rest(it)).map(Some)
    }

    /// The rule `Enter`, with the fight solved for what the window holds.
    fn enter(&self, example: &Example, fight: &Fight, rest: Rest) -> Built<Option<Found>> {
        let (case, Fight { table, at, .. }) = (example.case, fight);
        let held = |square: SymbolicSquare| {
            contents_at(&case.pattern, example.values, &square.evaluate(example.values))
        };
        let board: Vec<_> = fight.squares().map(held).collect();
        let solve = || table::solve(table, case.rules, &board, self.effort).map(Arc::from);
        let entries = self.solved.borrow_mut().entry(board.clone()).or_insert_with(solve).clone();
        let Some(entries) = entries.filter(|_| fight.turn == table.attacker) else {
            return Ok(None);
        };
        let differs =
            fight.squares().zip(&board).map(|(square, held)| case.pattern.may(&square, !*held));
        let found = unless(example, &Formula::any(differs), |example| {
            let (guard, next) =
                rest(&Example { case: &example.case.enter(table, at, &entries)?, ..*example })?;
            Ok((
                guard,
                Proof::Enter {
                    table: table.clone(),
                    at: Box::new(at.clone()),
                    entries,
                    next: Box::new(next),
                },
            ))
        });
        found.map(Some)
    }
}

/// The anchors of cells with weights, if they are few and fixed. `Gather` would forget what they weigh.
fn few_anchors(family: &Family, dimensions: usize) -> Built<Vec<SymbolicSquare>> {
    let mut vars = family.anchors.iter().flat_map(|it| &it.0).flat_map(|row| row.form().vars());
    if family.cell.width() == 0 || vars.any(|var| var >= Var::FIRST_NAMED) {
        return Ok(Vec::new());
    }
    let (at, mut found) = (square_of(&FLAW, dimensions), Vec::new());
    while found.len() <= FEW {
        let is_known = Formula::any(found.iter().map(|it| Formula::all(at.equals(it))));
        match solution(&Default::default(), &family.has_anchor(&at).and(|| !is_known))? {
            Some(values) => found.push(SymbolicSquare::from(&at.evaluate(&values))),
            None => return Ok(found),
        }
    }
    Ok(Vec::new())
}

/// Arguments for which the board is in a state.
pub fn fitting(
    example: &Example,
    cell: &Cell,
    at: &SymbolicSquare,
    state: &State,
) -> Built<Option<Answer>> {
    let (case, offset) = (example.case, square_of(&FLAW, example.case.rules.dimensions));
    let unknowns: Vec<_> = (0..state.parameters as usize).map(|at| own(at).into()).collect();
    let given = state.given.iter().map(|row| row.substitute(&arguments(&unknowns))).collect();
    let flaws =
        |forms: &[Linear]| case.leaves_state(cell, at, &state.pattern.instance(forms), &offset);
    Question::new(vec![None; unknowns.len()], given, Formula::TRUE, &flaws).answer(example)
}

/// Forms of which one is as great as any coordinate of these squares, if they are finitely many.
fn limits(guards: &[Guard]) -> Vec<Linear> {
    let mut limits = vec![Linear::default()];
    for (guard, axis) in guards.iter().flat_map(|guard| Var::AXES.map(|axis| (guard, axis))) {
        let rows = project(guard, |var| var != axis && Var::AXES.contains(&var))
            .into_iter()
            .flatten()
            .flatten();
        let is_bound = |it: &Relation| matches!(it, Relation::NonNegative | Relation::Zero);
        for row in rows.filter(|row| row.mentions(axis) && is_bound(row.relation())) {
            limits.extend([row.form().without(axis), -row.form().without(axis)]);
        }
    }
    limits.sort();
    limits.dedup();
    limits
}

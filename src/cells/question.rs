//! Finding forms for some unknowns, such that nothing is wrong at any square.
//!
//! Guess forms from what is known to be needed, look for a counterexample, learn from it what else is
//! needed, and guess again. Each lesson holds for all values of the variables, so the forms come out
//! general.

use std::cell::OnceCell;

use crate::arith::{Assignment, Constraint, Linear, Projection, Relation, Var, implicant};
use crate::board::SymbolicSquare;
use crate::certify::{Built, Example, Named, Unbuilt, solution, unknown};
use crate::kernel::{Conjunction, Formula, Guard};

/// The counterexamples of one question.
const LESSONS: usize = 300;

/// The unknown with this number.
pub fn own(number: usize) -> Var {
    unknown(16 + u32::try_from(number).unwrap_or(0))
}

/// The variables of a flaw, which come after all unknowns: a square, and one more.
pub const FLAW: [Var; 4] =
    [unknown(1 << 20), unknown((1 << 20) + 1), unknown((1 << 20) + 2), unknown((1 << 20) + 3)];

pub fn square_of(vars: &[Var], dimensions: usize) -> SymbolicSquare {
    SymbolicSquare(
        [0, 1, 2].map(|axis| if axis < dimensions { vars[axis].into() } else { 0.into() }),
    )
}

pub struct Question<'a> {
    /// For each unknown, a form that is likely to be right.
    hints: Vec<Option<Linear>>,
    wanted: Formula,
    /// What may be wrong with these forms for the unknowns.
    flaws: &'a dyn Fn(&[Linear]) -> Formula,
    any_flaws: OnceCell<Formula>,
    /// The values at which guesses failed on the example itself.
    pub failures: Vec<Assignment>,
}

/// Forms for the unknowns, which are right under the guard of `named`.
pub struct Answer {
    pub named: Named,
    pub forms: Vec<Linear>,
}

impl<'a> Question<'a> {
    pub fn new(
        hints: Vec<Option<Linear>>,
        given: Guard,
        wanted: Formula,
        flaws: &'a dyn Fn(&[Linear]) -> Formula,
    ) -> Self {
        let wanted = Formula::all(given).and(|| wanted);
        Self { hints, wanted, flaws, any_flaws: OnceCell::new(), failures: Vec::new() }
    }

    /// Rules out the answers that meet a formula.
    pub fn exclude(&mut self, unwanted: Formula) {
        self.wanted = std::mem::replace(&mut self.wanted, Formula::TRUE).and(|| !unwanted);
    }

    pub fn answer(&mut self, example: &Example) -> Built<Option<Answer>> {
        for _ in 0..LESSONS {
            let Some(answer) = self.guess(example)? else { return Ok(None) };
            let (facts, flaws) =
                (answer.named.enter(example.case)?.facts, (self.flaws)(&answer.forms));
            let Some(anywhere) = solution(&facts, &flaws)? else { return Ok(Some(answer)) };
            let vars = (Var::FIRST_NAMED.0..example.case.unused.0).map(Var);
            let pins: Guard =
                vars.map(|var| Constraint::equal(var, example.values.get(var))).collect();
            let is_here = pins.iter().all(|row| row.holds(&anywhere));
            let here =
                if is_here { Some(anywhere.clone()) } else { solution(&facts.and(&pins), &flaws)? };
            let (fails_here, mut values) = (here.is_some(), here.unwrap_or(anywhere));
            for (at, form) in answer.forms.iter().enumerate() {
                values.set(own(at), form.evaluate(&values));
            }
            let lesson = self.lesson(&values);
            self.exclude(lesson);
            self.failures.extend(fails_here.then_some(values));
        }
        Err(Unbuilt::TooLarge)
    }

    /// Forms that meet all that is known to be needed, as near to the hints as that allows.
    fn guess(&self, example: &Example) -> Built<Option<Answer>> {
        let wanted = example.specialise(&self.wanted);
        let Some(mut all) = solution(&Conjunction::default(), &wanted)? else { return Ok(None) };
        let (mut facts, mut hinted) = (Conjunction::default(), vec![None; self.hints.len()]);
        for change in [0, -1, 1] {
            for (at, hint) in self.hints.iter().enumerate() {
                let Some(form) =
                    hint.as_ref().filter(|_| hinted[at].is_none()).map(|it| it + change)
                else {
                    continue;
                };
                let row = Constraint::equal(own(at), form.evaluate(example.values));
                let more = facts.and([&row]);
                let found =
                    if row.holds(&all) { Some(all.clone()) } else { solution(&more, &wanted)? };
                if let Some(found) = found {
                    (all, facts, hinted[at]) =
                        (found, more, Some(Constraint::equal(own(at), form)));
                }
            }
        }
        all = example.completed(all);
        // The hints come first, since a lemma with the same arguments has the same placements.
        let rows = hinted.into_iter().flatten().chain(implicant(&self.wanted, &all));
        // A projection takes the least value that it can, so an unknown below its hint changes sign.
        let is_below = |(at, hint): (usize, &Option<Linear>)| {
            hint.as_ref().filter(|it| it.evaluate(&all) > all.get(own(at))).map(|_| own(at))
        };
        let below: Vec<_> = self.hints.iter().enumerate().filter_map(is_below).collect();
        let flip = |var| below.contains(&var).then(|| -Linear::from(var));
        let mut rows: Guard = rows.map(|row| row.substitute(&flip)).collect();
        // Of two bounds that are equally near, the one that is no constant is the more general.
        rows.sort_by_key(|row| row.form().terms().len() == 1 && *row.relation() != Relation::Zero);
        below.iter().for_each(|var| all.set(*var, -all.get(*var)));
        let unknowns: Vec<_> = (0..self.hints.len()).map(own).collect();
        let mut named = example.forms(rows, &all, &unknowns);
        let form = |var: &Var| flip(*var).unwrap_or((*var).into()).substitute(&|it| named.form(it));
        let forms: Vec<_> = unknowns.iter().map(form).collect();
        let wanted = self
            .wanted
            .substitute(&|var| forms.get(var.0.checked_sub(own(0).0)? as usize).cloned());
        let guard = match named.quotients.is_empty() {
            true => example.implying(&wanted)?,
            false => example
                .avoiding(&Formula::all(named.definitions(example.case)?.1).and(|| !wanted))?,
        };
        named.guard = guard.ok_or(Unbuilt::NoPlan)?;
        Ok(Some(Answer { named, forms }))
    }

    /// The flaw that these values have, with a form for its square that fits all values near them.
    fn lesson(&self, values: &Assignment) -> Formula {
        let unknowns = || Vec::from_iter((0..self.hints.len()).map(|at| own(at).into()));
        let flaw = narrowed(self.any_flaws.get_or_init(|| (self.flaws)(&unknowns())), values);
        let projection = Projection::of(implicant(&flaw, values), FLAW[0], values);
        if projection.quotients.iter().any(|(.., by)| !by.is_unit()) {
            return Formula::all(projection.rows);
        }
        let mut forms = FLAW.map(|var| Linear::from(values.get(var)));
        let put =
            |forms: &[Linear], var: Var| forms.get(var.0.checked_sub(FLAW[0].0)? as usize).cloned();
        for (var, form, _) in &projection.quotients {
            forms[(var.0 - FLAW[0].0) as usize] = form.substitute(&|var| put(&forms, var));
        }
        flaw.substitute(&|var| put(&forms, var))
    }
}

/// The formula with one true part for each of its outermost disjunctions.
fn narrowed(formula: &Formula, values: &Assignment) -> Formula {
    let true_part = |formula: &'_ Formula| match formula {
        Formula::Any(parts) => parts.iter().find(|it| it.holds(values)).unwrap_or(formula).clone(),
        _ => formula.clone(),
    };
    match true_part(formula) {
        Formula::All(parts) => Formula::all(parts.iter().map(true_part)),
        other => other,
    }
}

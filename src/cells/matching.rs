//! Recognising a position as one of a lemma's.

use std::cell::RefCell;
use std::cmp::Reverse;

use super::question::{Answer, FLAW, Question, own, square_of};
use super::search::{Found, Path, Search, tried, within};
use super::stated::Stated;
use super::stuck::Reason;
use crate::arith::{Constraint, Linear, Var};
use crate::certify::{Built, Example, Unbuilt};
use crate::kernel::{Case, Family, Formula, Goal, Guard, Proof, Statement, arguments};

/// The sets of arguments that are tried for one lemma, when its pattern fits and its cells do not.
const ATTEMPTS: usize = 4;

/// A lemma whose pattern fits, for these arguments.
pub struct Fitting<'a> {
    pub goal: &'a Goal,
    pub path: &'a Path,
    pub number: usize,
    pub forms: &'a [Linear],
    /// The arguments that would fail as these have: they ask for a cell that is in no state, or
    /// leave too little time for a fight.
    pub unwanted: RefCell<Option<Formula>>,
}

/// What the arguments of a lemma must meet, apart from its pattern and its cells: its conditions, and the rest.
pub fn conditions(lemma: &Statement, forms: &[Linear], goal: &Goal) -> (Guard, Formula) {
    let put = arguments(forms);
    let given = lemma.given.iter().map(|row| row.substitute(&put)).collect();
    (given, !goal.unmet_by(&lemma.goal.substitute(&put)))
}

/// The unknowns for a lemma's arguments, from the one with this number on.
pub fn unknowns(lemma: &Stated, first: usize) -> Vec<Linear> {
    (0..lemma.parameters.len()).map(|at| own(first + at).into()).collect()
}

pub fn strays(case: &Case, lemma: &Statement, forms: &[Linear]) -> Formula {
    case.strays(&lemma.pattern.instance(forms), &square_of(&FLAW, case.rules.dimensions))
}

/// Whether the parameter with this number decides what any square holds.
fn is_placed(lemma: &Statement, number: usize) -> bool {
    let var = Var(Var::FIRST_NAMED.0 + u32::try_from(number).unwrap_or(0));
    let anchors = lemma.families.iter().flat_map(|it| &it.anchors).map(|it| &it.0);
    let guards = lemma.pattern.layers().flatten().map(|it| &it.guard).chain(anchors);
    guards.flatten().any(|row| row.mentions(var))
}

impl<'a> Search<'a> {
    /// The lemmas that could be used here, the likeliest first. One that needs a fight solved comes last.
    pub fn candidates(&self, case: &Case, goal: &Goal) -> Vec<usize> {
        let is_upper = |goal: &Goal| matches!(goal, Goal::AtMost(_));
        let fits = |at: &usize| {
            let lemma = &self.lemmas[*at].statement;
            let is_enough = is_upper(goal) == is_upper(&lemma.goal)
                && (*goal != Goal::NoValue || lemma.goal == *goal);
            let may_win =
                case.fight.is_some() || lemma.fight.iter().all(|it| it.turn == it.table.attacker);
            let is_alike = lemma.rules == case.rules && lemma.turn == case.turn;
            is_alike && is_enough && may_win && (case.has_moved || *at < self.earlier)
        };
        let mut all: Vec<_> = (0..self.lemmas.len()).filter(fits).collect();
        let differs = |at: usize| self.lemmas[at].statement.fight.is_some() != case.fight.is_some();
        all.sort_by_key(|at| (differs(*at), self.ranks.borrow()[*at]));
        all
    }

    /// Each parameter is likely to be the one of the same name.
    pub fn hints(&self, lemma: &Stated) -> Vec<Option<Linear>> {
        let own = || self.own.parameters.iter().zip((Var::FIRST_NAMED.0..).map(Var));
        lemma.parameters.iter().map(|name| Some(own().find(|it| it.0 == name)?.1.into())).collect()
    }

    pub fn by_lemma(&self, example: &Example, goal: &Goal, path: &Path) -> Built<Option<Found>> {
        for number in self.candidates(example.case, goal) {
            if let Some(found) =
                self.apply(example, goal, path, number, self.hints(&self.lemmas[number]))?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    pub fn apply(
        &self,
        example: &Example,
        goal: &Goal,
        path: &Path,
        number: usize,
        hints: Vec<Option<Linear>>,
    ) -> Built<Option<Found>> {
        let (stated, unknowns) = (&self.lemmas[number], unknowns(&self.lemmas[number], 0));
        let lemma = &stated.statement;
        let flaws = |forms: &[Linear]| strays(example.case, lemma, forms);
        let (given, wanted) = conditions(lemma, &unknowns, goal);
        let mut question = Question::new(hints, given, wanted, &flaws);
        for attempt in 0..ATTEMPTS {
            self.charge()?;
            let Some(Answer { named, forms }) = question.answer(example)? else {
                if attempt == 0 {
                    self.note_pattern(example, number, &question.failures);
                }
                break;
            };
            let fitting =
                Fitting { goal, path, number, forms: &forms, unwanted: RefCell::default() };
            let rest = |example: &Example| self.with_cells(example, &fitting);
            let gathered = self.gathered.get();
            if let Some(found) = tried(within(example, &named, rest))? {
                let rank = &mut self.ranks.borrow_mut()[number];
                rank.needs_gather = self.gathered.get() > gathered;
                rank.last_use = Reverse(self.examples.get());
                return Ok(Some(found));
            }
            let Some(unwanted) = fitting.unwanted.take().filter(|_| named.quotients.is_empty())
            else {
                break;
            };
            question.exclude(unwanted);
        }
        Ok(None)
    }

    /// Arguments that describe the same squares as these, and fit the budgets that are known so far.
    pub fn budgets(
        &self,
        example: &Example,
        fitting: &Fitting,
        known: &[&Family],
    ) -> Built<Answer> {
        let Fitting { goal, number, forms, .. } = *fitting;
        let (lemma, unknowns) = (&self.lemmas[number].statement, unknowns(&self.lemmas[number], 0));
        let (mut given, wanted) = conditions(lemma, &unknowns, goal);
        let placed = (0..forms.len()).filter(|at| is_placed(lemma, *at));
        given.splice(..0, placed.map(|at| Constraint::equal(own(at), &forms[at])));
        let budgets = known.iter().map(|it| {
            let budget = it.budget.substitute(&arguments(&unknowns));
            budget.plus(-1, &example.case.family(&it.cell).budget).has_negative()
        });
        let fight = lemma.fight.iter().map(|it| it.substitute(&arguments(&unknowns)));
        let fight = fight.map(|it| it.unmet_by(example.case.fight.as_deref()));
        let wanted = wanted.and(|| !Formula::any(budgets.chain(fight)));
        let answer = Question::new(vec![None; forms.len()], given, wanted, &|_| Formula::FALSE)
            .answer(example)?;
        answer.ok_or_else(|| {
            self.note_miss(example, number, forms, Reason::Bound);
            Unbuilt::NoPlan
        })
    }

    /// The rule `Use`, once the cells are in order. The budgets are known only now.
    pub fn finish(&self, example: &Example, fitting: &Fitting) -> Built<Found> {
        let lemma = &self.lemmas[fitting.number].statement;
        let Answer { named, forms } =
            self.budgets(example, fitting, &Vec::from_iter(lemma.families.iter()))?;
        let at = self.used.number(lemma);
        named.then(example.case, |_| Ok(Proof::Use(at, forms)))
    }
}

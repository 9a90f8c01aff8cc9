//! Whether a formula has an integer solution: a tableau on top of the Omega test.
//!
//! Each branch keeps a solution of its constraints, and splits only on a disjunction that this
//! solution breaks. A branch is closed only if some of its constraints have no solution, so a wrong
//! solution could lose a refutation but not make one.

use std::rc::Rc;

use super::constraint::tidy;
use super::omega::{Answer, solve_counting};
use super::{Assignment, Constraint, Formula, Linear, Relation, Var};

/// The branches that one question may take before it is given up.
const BRANCHES: usize = 200_000;

/// The variables from here on are the refuter's own. No formula has one.
const FIRST_QUOTIENT: u32 = 1 << 30;

/// Constraints that all hold.
#[derive(Clone, Debug, Default)]
pub struct Conjunction {
    /// Variables that an equation gives in terms of the others. They occur nowhere else.
    solved: Vec<(Var, Rc<Linear>)>,
    /// The other constraints: those that the solution meets, and those that are still to be looked at.
    rows: Vec<Rc<Constraint>>,
    new: Vec<Constraint>,
    solution: Assignment,
    is_absurd: bool,
    /// How many congruences have become equations.
    quotients: u32,
}

impl Conjunction {
    pub fn and<'a>(&self, more: impl IntoIterator<Item = &'a Constraint>) -> Self {
        let mut all = self.clone();
        more.into_iter().for_each(|row| all.add(row));
        all.settle();
        all
    }

    /// Values that satisfy both these constraints and the formula.
    pub fn solve(&self, formula: &Formula) -> Answer {
        if formula.is_false() {
            return Answer::Impossible;
        }
        // Each entry is a branch, its disjunctions, and the alternatives that are still to be tried.
        let mut pending = vec![(self.clone(), Vec::new(), std::slice::from_ref(formula))];
        for _ in 0..BRANCHES {
            let Some((rest, later, alternatives)) = pending.last_mut() else {
                return Answer::Impossible;
            };
            let Some(at) = alternatives.iter().position(|it| !rest.rules_out(it)) else {
                pending.pop();
                continue;
            };
            let (chosen, mut branch, mut open) = (&alternatives[at], rest.clone(), Vec::new());
            *alternatives = &alternatives[at + 1..];
            // The later alternatives need not cover again what this one does.
            if let Formula::Atom(row) = chosen {
                rest.add(&row.negated());
            }
            branch.assume(chosen, &mut open);
            if !branch.settle() {
                return Answer::Unknown;
            } else if !branch.is_absurd {
                open.extend_from_slice(later);
                let Some(at) = branch.broken(&open) else {
                    return Answer::Solution(branch.solution);
                };
                let alternatives = open.remove(at);
                pending.push((branch, open, alternatives));
            }
        }
        Answer::Unknown
    }

    /// Adds the formula's constraints, and lists its disjunctions.
    fn assume<'f>(&mut self, formula: &'f Formula, open: &mut Vec<&'f [Formula]>) {
        match formula {
            _ if self.is_absurd => {}
            Formula::Atom(row) => self.add(row),
            Formula::All(parts) => parts.iter().for_each(|part| self.assume(part, open)),
            Formula::Any(parts) => open.push(parts),
        }
    }

    /// A disjunction that the solution breaks: one that leaves no choice, or else the first.
    fn broken(&self, open: &[&[Formula]]) -> Option<usize> {
        let is_broken = |at: &usize| !open[*at].iter().any(|part| part.holds(&self.solution));
        let is_forced =
            |at: &usize| open[*at].iter().filter(|it| !self.rules_out(it)).nth(1).is_none();
        let mut broken = (0..open.len()).filter(is_broken).peekable();
        let first = *broken.peek()?;
        broken.find(is_forced).or(Some(first))
    }

    /// Whether the equations, or they and one other constraint, make this one false.
    pub fn excludes(&self, row: &Constraint) -> bool {
        self.is_absurd
            || !row.holds(&self.solution) && {
                let row = self.reduced(row);
                row.truth() == Some(false) || self.rows.iter().any(|other| row.excludes(other))
            }
    }

    fn rules_out(&self, formula: &Formula) -> bool {
        match formula {
            _ if self.is_absurd => true,
            Formula::Atom(row) => self.excludes(row),
            Formula::All(parts) => parts.iter().any(|part| self.rules_out(part)),
            Formula::Any(parts) => parts.iter().all(|part| self.rules_out(part)),
        }
    }

    fn reduced(&self, row: &Constraint) -> Constraint {
        row.with(|var| self.solved.iter().find(|it| it.0 == var).map(|it| &*it.1))
    }

    fn add(&mut self, row: &Constraint) {
        let row = self.reduced(row);
        let unit = row.form().terms().iter().rfind(|(_, by)| by.is_unit());
        match (row.truth(), unit) {
            (Some(holds), _) => self.is_absurd |= !holds,
            (None, Some(&(var, ref by))) if *row.relation() == Relation::Zero => {
                let value = row.form().without(var) * &-by;
                self.new.extend(
                    self.rows.extract_if(.., |it| it.mentions(var)).map(Rc::unwrap_or_clone),
                );
                self.new.iter_mut().for_each(|other| other.replace(var, &value));
                for (_, other) in self.solved.iter_mut().filter(|it| it.1.mentions(var)) {
                    Rc::make_mut(other).replace(var, &value);
                }
                self.solved.push((var, Rc::new(value)));
            }
            // As an equation, a stride settles most later questions on remainders by substitution.
            (None, Some(_)) if let Relation::Multiple(modulus) = row.relation() => {
                let quotient = Var(FIRST_QUOTIENT + self.quotients);
                let form =
                    row.form().map(|by| if by + by > *modulus { by - modulus } else { by.clone() });
                self.quotients += 1;
                self.solution.set(quotient, form.evaluate(&self.solution).div_floor(modulus));
                self.add(&Constraint::equal(form, quotient * modulus));
            }
            _ => self.new.push(row),
        }
    }

    /// Mends the solution, or finds that there is none. `false` if that is too hard.
    fn settle(&mut self) -> bool {
        self.is_absurd = self.is_absurd || !tidy(&mut self.new);
        self.rows.extend(self.new.extract_if(.., |row| row.holds(&self.solution)).map(Rc::new));
        if !self.is_absurd && !self.new.is_empty() {
            // Rows that share no variable with the broken ones keep their part of the solution.
            let (mut vars, mut linked) =
                (Vec::new(), Vec::from_iter(self.new.drain(..).map(Rc::new)));
            for at in 0.. {
                let (Some(row), known) = (linked.get(at), vars.len()) else { break };
                row.form()
                    .vars()
                    .for_each(|var| vars.extend((!vars.contains(&var)).then_some(var)));
                if vars.len() > known {
                    linked
                        .extend(self.rows.extract_if(.., |it| {
                            vars[known..].iter().any(|var| it.mentions(*var))
                        }));
                }
            }
            match solve_counting(linked.iter().map(|row| (**row).clone()).collect()).0 {
                Answer::Solution(values) => {
                    vars.into_iter().for_each(|var| self.solution.set(var, values.get(var)))
                }
                Answer::Impossible => self.is_absurd = true,
                Answer::Unknown => {
                    self.new = linked.into_iter().map(Rc::unwrap_or_clone).collect();
                    return false;
                }
            }
            self.rows.append(&mut linked);
        }
        for (var, value) in self.solved.iter().filter(|_| !self.is_absurd) {
            self.solution.set(*var, value.evaluate(&self.solution));
        }
        true
    }
}

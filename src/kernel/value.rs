//! The value of a line: an ordinal for each value of the variables, given case by case.

use std::rc::Rc;

use super::claim::Choice;
use super::order::{exceeds, least_sign};
use crate::arith::{Assignment, Constraint, Facts, Int, Linear, Names, Relation, Var};
use crate::ordinal::{Formula, Ordinal};

/// The values of a bounded choice, or the residues of an unbounded one, that are tried one by one.
const TRIED: i64 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// In its case, each infinite term has a positive coefficient, so what a sum absorbs can be read off.
    Is(Formula),
    /// The first value where the condition holds, and the second elsewhere.
    Split(Constraint, Rc<Value>, Rc<Value>),
    /// No rule applies, for this reason.
    Unknown(&'static str),
}

impl Value {
    pub fn count(moves: i64) -> Self {
        Self::Is(Formula::finite(moves))
    }

    /// The value of a formula with linear coefficients.
    pub fn of(facts: &Facts, formula: &Formula) -> Self {
        let unsure =
            formula.terms().find(|(e, by)| least_sign(facts, by) < Some((!e.is_zero()).into()));
        let Some((exponent, by)) = unsure else { return Self::Is(formula.clone()) };
        match by.numerator().filter(|_| least_sign(facts, by).is_some()) {
            Some(form) => Self::split(facts, Constraint::at_least(form, 1), |case, positive| {
                Self::of(case, &formula.only(|other| positive || other != exponent))
            }),
            None => Self::Unknown("a coefficient may be negative"),
        }
    }

    /// The value that `part` gives for each side of a condition that is possible.
    pub fn split(
        facts: &Facts,
        condition: Constraint,
        part: impl Fn(&Facts, bool) -> Self,
    ) -> Self {
        if facts.meter().is_spent() {
            return Self::Unknown("the fuel ran out");
        }
        let Some(yes) = facts.and([condition.clone()]) else { return part(facts, false) };
        let Some(no) = facts.and([condition.negated()]) else { return part(facts, true) };
        let (yes, no) = (part(&yes, true), part(&no, false));
        if yes == no { yes } else { Self::Split(condition, Rc::new(yes), Rc::new(no)) }
    }

    fn bind(&self, facts: &Facts, leaf: &impl Fn(&Facts, &Formula) -> Self) -> Self {
        match self {
            Self::Is(formula) => leaf(facts, formula),
            Self::Split(condition, yes, no) => {
                Self::split(facts, condition.clone(), |case, holds| {
                    if holds { yes } else { no }.bind(case, leaf)
                })
            }
            Self::Unknown(_) => self.clone(),
        }
    }

    /// The ordinal sum. Play counts down, so if A is played before B, the value is B's plus A's.
    pub fn plus(&self, other: &Self, facts: &Facts) -> Self {
        other.bind(facts, &|case, right| self.bind(case, &|_, left| Self::Is(left.plus(right))))
    }

    /// The value where `var` is `value`.
    pub fn at(&self, var: Var, value: &Linear) -> Self {
        let put = |other| (other == var).then(|| value.clone());
        match self {
            Self::Is(formula) => Self::Is(formula.substitute(&put)),
            Self::Split(condition, yes, no) => Self::Split(
                condition.substitute(&put),
                yes.at(var, value).into(),
                no.at(var, value).into(),
            ),
            Self::Unknown(_) => self.clone(),
        }
    }

    pub fn mentions(&self, var: Var) -> bool {
        match self {
            Self::Is(formula) => formula.vars().any(|other| other == var),
            Self::Split(test, yes, no) => {
                test.mentions(var) || yes.mentions(var) || no.mentions(var)
            }
            Self::Unknown(_) => false,
        }
    }

    fn conditions_on(&self, var: Var) -> Vec<&Constraint> {
        let Self::Split(test, yes, no) = self else { return Vec::new() };
        let below = [yes.conditions_on(var), no.conditions_on(var)].concat();
        test.mentions(var).then_some(test).into_iter().chain(below).collect()
    }

    /// This value with one condition settled.
    fn given(&self, condition: &Constraint, holds: bool) -> Self {
        match self {
            Self::Split(test, yes, no) if test == condition => {
                if holds { yes } else { no }.given(condition, holds)
            }
            Self::Split(test, yes, no) => Self::Split(
                test.clone(),
                yes.given(condition, holds).into(),
                no.given(condition, holds).into(),
            ),
            _ => self.clone(),
        }
    }

    /// The possible cases, each with its formula, or why there is none.
    pub fn cases(&self, facts: &Facts) -> Result<Vec<(Facts, Formula)>, &'static str> {
        match self {
            Self::Is(formula) => Ok(vec![(facts.clone(), formula.clone())]),
            Self::Split(test, yes, no) => {
                let side = |test, value: &Self| {
                    facts.and([test]).map_or(Ok(Vec::new()), |case| value.cases(&case))
                };
                Ok([side(test.clone(), yes)?, side(test.negated(), no)?].concat())
            }
            Self::Unknown(reason) => Err(reason),
        }
    }

    /// Whether this is surely no greater than `other`.
    fn is_at_most(&self, other: &Self, facts: &Facts) -> bool {
        self.cases(facts).is_ok_and(|mine| {
            mine.iter().all(|(case, a)| {
                other
                    .cases(case)
                    .is_ok_and(|theirs| theirs.iter().all(|(c, b)| exceeds(c, a, b).is_empty()))
            })
        })
    }

    pub fn evaluate(&self, values: &Assignment) -> Result<Ordinal, &'static str> {
        match self {
            Self::Is(formula) => Ok(formula.evaluate(values)),
            Self::Split(test, yes, no) => {
                if test.holds(values) { yes } else { no }.evaluate(values)
            }
            Self::Unknown(reason) => Err(reason),
        }
    }

    /// The loop rule: the value of rounds `from <= index < to`, where this is the value of one.
    ///
    /// The rounds' leading terms add up, and each absorbs the lower terms of the rounds after it, so
    /// only the first round's lower terms remain. A condition on the index splits the range.
    pub fn repeated(&self, facts: &Facts, index: Var, from: &Linear, to: &Linear) -> Self {
        if let Some(&condition) = self.conditions_on(index).first() {
            return self.repeated_across(facts, condition, index, from, to);
        }
        self.bind(facts, &|case, round| {
            let Some((leading, by)) = round.terms().next() else { return Self::count(0) };
            let least = if leading.is_zero() { from.clone() } else { from + 1 };
            Self::split(case, Constraint::at_least(to, least), |_, runs| {
                let first = round
                    .only(|e| e != leading)
                    .substitute(&|v| (v == index).then(|| from.clone()));
                if runs {
                    Self::Is(first.raised(leading.clone(), by.sum(index, from, to)))
                } else {
                    Self::count(0)
                }
            })
        })
    }

    fn repeated_across(
        &self,
        facts: &Facts,
        test: &Constraint,
        index: Var,
        from: &Linear,
        to: &Linear,
    ) -> Self {
        let Some(by) = test.form().coefficient(index).filter(|by| by.is_unit()) else {
            return Self::Unknown("the rounds of a loop differ in a way that is too hard to sum");
        };
        let root = test.form().without(index) * &-by;
        // Where each stretch of the range ends, and whether the condition holds on it.
        let stretches = match test.relation() {
            Relation::NonNegative if by.is_positive() => vec![(root, false), (to.clone(), true)],
            Relation::NonNegative => vec![(root + 1, true), (to.clone(), false)],
            Relation::Zero => vec![(root.clone(), false), (root + 1, true), (to.clone(), false)],
            Relation::NonZero => vec![(root.clone(), true), (root + 1, false), (to.clone(), true)],
            _ => return Self::Unknown("the rounds of a loop differ in value by a remainder"),
        };
        self.stretches(facts, test, &stretches, index, from, to)
    }

    fn stretches(
        &self,
        facts: &Facts,
        test: &Constraint,
        stretches: &[(Linear, bool)],
        index: Var,
        from: &Linear,
        to: &Linear,
    ) -> Self {
        let Some(((end, holds), later)) = stretches.split_first() else { return Self::count(0) };
        let round = self.given(test, *holds);
        Self::split(facts, Constraint::at_least(end, to), |facts, is_last| match is_last {
            true => round.repeated(facts, index, from, to),
            false => Self::split(facts, Constraint::less(from, end), |facts, runs| match runs {
                true => {
                    let rest = self.stretches(facts, test, later, index, end, to);
                    rest.plus(&round.repeated(facts, index, from, end), facts)
                }
                false => self.stretches(facts, test, later, index, from, to),
            }),
        })
    }

    /// The choice rule: the supremum over a choice. `facts` hold before it and `inside` after.
    ///
    /// A candidate is reached or approached by values that the choice allows. It is taken only if no
    /// value of the choice exceeds it. Freshness rules out finitely many values, and for an
    /// unbounded choice the candidates come from endless runs of values, so it changes nothing.
    pub fn supremum(&self, facts: &Facts, inside: &Facts, choice: &Choice) -> Self {
        let Choice { var, least, most, .. } = choice;
        if !self.mentions(*var) {
            return self.clone();
        }
        let candidates: Vec<Self> = match most {
            Some(most) => {
                let span =
                    (most - least).as_constant().and_then(Int::to_i64).filter(|n| *n <= TRIED);
                let between = (1..span.unwrap_or(0)).map(|step| least + step);
                let tried = [most.clone(), least.clone()].into_iter().chain(between);
                tried.map(|value| self.at(*var, &value)).collect()
            }
            None => {
                let period =
                    self.conditions_on(*var).into_iter().fold(Int::ONE, |period, test| match test
                        .relation()
                    {
                        Relation::Multiple(m) | Relation::NonMultiple(m) => {
                            (&period * m).div_floor(&period.gcd(m))
                        }
                        _ => period,
                    });
                let residues = 0..period.to_i64().map_or(TRIED, |period| period.min(TRIED));
                residues
                    .map(|residue| self.at(*var, &(*var * &period + residue)).limit(facts, *var))
                    .collect()
            }
        };
        let best = candidates.into_iter().find(|candidate| self.is_at_most(candidate, inside));
        best.unwrap_or(Self::Unknown("the supremum over a choice is too hard to find"))
    }

    /// What the value comes to, or approaches from below, as `var` grows. No congruence mentions it.
    fn limit(&self, facts: &Facts, var: Var) -> Self {
        match self {
            Self::Split(test, yes, no) => match test.form().coefficient(var) {
                None => Self::split(facts, test.clone(), |case, holds| {
                    if holds { yes } else { no }.limit(case, var)
                }),
                Some(by) => if test.relation().holds(by) { yes } else { no }.limit(facts, var),
            },
            Self::Is(formula) => match formula.terms().find(|(_, by)| by.degree(var) > 0) {
                None => self.clone(),
                Some((exponent, by)) if least_sign(facts, &by.leading(var)) == Some(1) => {
                    Self::Is(formula.only(|other| other > exponent).raised(exponent.successor(), 1))
                }
                // A count such as n·h grows with h only where n is positive.
                Some((_, by)) => {
                    match by.leading(var).numerator().filter(|rate| rate.terms().len() == 1) {
                        Some(rate) => self.limit_by_rate(facts, var, &rate),
                        None => Self::Unknown("a count may not grow with its choice"),
                    }
                }
            },
            Self::Unknown(_) => self.clone(),
        }
    }

    fn limit_by_rate(&self, facts: &Facts, var: Var, rate: &Linear) -> Self {
        Self::split(facts, Constraint::at_least(rate, 1), |case, grows| {
            let (other, by) = &rate.terms()[0];
            let root = (-rate.constant()).div_floor(by);
            if grows {
                self.limit(case, var)
            } else if case.implies(&Constraint::equal(*other, root.clone())) {
                self.at(*other, &root.into()).limit(case, var)
            } else {
                Self::Unknown("a count may not grow with its choice")
            }
        })
    }

    /// The value as text, case by case.
    pub fn show(&self, facts: &Facts, names: &Names) -> String {
        let case = |(case, formula): &(Facts, Formula)| {
            let conditions: Vec<_> =
                case.since(facts).iter().map(|test| test.show(names)).collect();
            let when = if conditions.is_empty() {
                String::new()
            } else {
                format!(" if {}", conditions.join(" and "))
            };
            formula.show(names) + &when
        };
        match self.cases(facts) {
            Ok(cases) => cases.iter().map(case).collect::<Vec<_>>().join("; "),
            Err(reason) => format!("unknown, since {reason}"),
        }
    }
}

//! Conditions, as trees of single constraints.

use super::errors::{SourceResult, error, with_trace};
use super::evaluator::Evaluator;
use super::piecewise::Piecewise;
use super::resolve::DeclarationKind;
use super::value::{Scope, Value, mistyped};
use crate::arith::{Constraint, Facts, Int, Linear};
use crate::ordinal::Shape;
use crate::source::Span;
use crate::syntax::tree::{Comparison, Definition, Expr, ExprKind, Operator};

/// A condition, with only those tests that the facts leave open.
#[derive(Clone)]
pub enum Decision {
    Known(bool),
    /// A test, what follows if it holds, and what follows if not.
    Split(Constraint, Box<Decision>, Box<Decision>),
}

impl Decision {
    /// Disjoint conjunctions that cover the cases in which the condition has this truth.
    pub fn cases(&self, wanted: bool) -> Vec<Vec<Constraint>> {
        let (test, yes, no) = match self {
            Self::Known(truth) => {
                return if *truth == wanted { vec![Vec::new()] } else { Vec::new() };
            }
            Self::Split(test, yes, no) => (test, yes, no),
        };
        let branches = [(test.clone(), yes), (test.negated(), no)].into_iter();
        branches
            .flat_map(|(test, rest)| {
                rest.cases(wanted).into_iter().map(move |case| [vec![test.clone()], case].concat())
            })
            .collect()
    }

    fn negated(self) -> Self {
        match self {
            Self::Known(truth) => Self::Known(!truth),
            Self::Split(test, yes, no) => {
                Self::Split(test, Box::new(yes.negated()), Box::new(no.negated()))
            }
        }
    }
}

type Next<'n, 'a> = &'n mut dyn FnMut(&mut Evaluator<'a>) -> SourceResult<Decision>;

impl<'a> Evaluator<'a> {
    pub fn decide(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> SourceResult<Decision> {
        self.nested(expr.span, |this| match &expr.kind {
            ExprKind::Tuple(group) if group.len() == 1 => this.decide(&group[0], scope),
            ExprKind::Not(inner) => Ok(this.decide(inner, scope)?.negated()),
            ExprKind::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                let first = this.decide(left, scope)?;
                this.graft(first, *operator == Operator::And, expr.span, &mut |this| {
                    this.decide(right, scope)
                })
            }
            ExprKind::Binary(Operator::Compare(how), left, right) => match &left.kind {
                // `a < b < c` says `a < b and b < c`.
                ExprKind::Binary(Operator::Compare(_), _, middle) => {
                    let first = this.decide(left, scope)?;
                    this.graft(first, true, expr.span, &mut |this| {
                        this.compare(*how, middle, right, scope)
                    })
                }
                _ => this.compare(*how, left, right, scope),
            },
            ExprKind::Call(callee, arguments)
                if let (ExprKind::Name(name), [ordinal]) = (&callee.kind, &arguments[..])
                    && Shape::ALL.iter().any(|shape| shape.name() == name)
                    && !this.names_a_condition(callee) =>
            {
                Ok(Decision::Known(this.shape_of(ordinal, scope)?.name() == name))
            }
            ExprKind::Name(_) | ExprKind::Call(..) | ExprKind::Member(..)
                if let Value::Closure(named) = this.value(expr, scope)?
                    && named.definition.is_condition() =>
            {
                let Definition { name, conditions, .. } = named.definition;
                this.decide_all(conditions, &named.enter(expr.span)?).map_err(|fault| {
                    with_trace(fault, expr.span, format!("in this `{}`", name.text))
                })
            }
            _ => Err(error(expr.span, "expected a condition, such as `n >= 1`")),
        })
    }

    fn names_a_condition(&self, name: &Expr) -> bool {
        let declaration = self.resolution.meaning_at(name.span);
        matches!(declaration.map(|it| it.kind), Some(DeclarationKind::Definition(it)) if it.is_condition())
    }

    pub fn decide_all(&mut self, exprs: &'a [Expr], scope: &Scope<'a>) -> SourceResult<Decision> {
        exprs.iter().try_fold(Decision::Known(true), |so_far, expr| {
            self.graft(so_far, true, expr.span, &mut |this| this.decide(expr, scope))
        })
    }

    /// Goes on with `next` wherever `first` has the truth `at`.
    fn graft(
        &mut self,
        first: Decision,
        at: bool,
        span: Span,
        next: Next<'_, 'a>,
    ) -> SourceResult<Decision> {
        match first {
            Decision::Known(truth) if truth == at => next(self),
            Decision::Known(_) => Ok(first),
            Decision::Split(test, yes, no) => self.nested(span, |this| {
                this.charge(8, span)?;
                let yes = this.with_facts(this.facts.assuming([test.clone()]), |this| {
                    this.graft(*yes, at, span, next)
                })?;
                let no = this.with_facts(this.facts.assuming([test.negated()]), |this| {
                    this.graft(*no, at, span, next)
                })?;
                Ok(match (yes, no) {
                    (Decision::Known(a), Decision::Known(b)) if a == b => Decision::Known(a),
                    (yes, no) => Decision::Split(test, Box::new(yes), Box::new(no)),
                })
            }),
        }
    }

    fn test(&self, test: Constraint) -> Decision {
        if self.facts.implies(&test) {
            Decision::Known(true)
        } else if self.facts.implies(&test.negated()) {
            Decision::Known(false)
        } else {
            Decision::Split(test, Box::new(Decision::Known(true)), Box::new(Decision::Known(false)))
        }
    }

    fn compare(
        &mut self,
        how: Comparison,
        left: &'a Expr,
        right: &'a Expr,
        scope: &Scope<'a>,
    ) -> SourceResult<Decision> {
        match how {
            Comparison::Equal => self.equal(left, right, scope),
            Comparison::Unequal => Ok(self.equal(left, right, scope)?.negated()),
            _ => {
                let number = self.piecewise(left, scope)?.numeric(left)?;
                self.compare_number(how, &number, right, scope)
            }
        }
    }

    fn compare_number(
        &mut self,
        how: Comparison,
        left: &Piecewise<'a>,
        right: &'a Expr,
        scope: &Scope<'a>,
    ) -> SourceResult<Decision> {
        let other = self.piecewise(right, scope)?.numeric(right)?;
        let difference = self.distribute(Operator::Subtract, left, &other, right.span)?;
        self.sign(how, &difference, right.span)
    }

    /// Compares a number with zero.
    fn sign(
        &mut self,
        how: Comparison,
        number: &Piecewise<'a>,
        span: Span,
    ) -> SourceResult<Decision> {
        use Comparison::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        match (how, number) {
            (_, Piecewise::One(Value::Number(form))) => Ok(self.test(match how {
                Equal => Constraint::equal(form, 0),
                Unequal => Constraint::equal(form, 0).negated(),
                Less => Constraint::less(form, 0),
                AtMost => Constraint::at_most(form, 0),
                Greater => Constraint::less(0, form),
                AtLeast => Constraint::at_least(form, 0),
            })),
            (_, Piecewise::One(other)) => {
                Err(error(span, format!("expected a number, found {}", other.kind())))
            }
            (Unequal, _) => Ok(self.sign(Equal, number, span)?.negated()),
            (Equal, _) => {
                let first = self.sign(AtMost, number, span)?;
                self.graft(first, true, span, &mut |this| this.sign(AtLeast, number, span))
            }
            (_, Piecewise::Many { is_max, parts }) => self.nested(span, |this| {
                let needs_all = *is_max == matches!(how, Less | AtMost);
                parts.iter().try_fold(Decision::Known(needs_all), |so_far, part| {
                    this.graft(so_far, needs_all, span, &mut |this| this.sign(how, part, span))
                })
            }),
        }
    }

    fn equal(
        &mut self,
        left: &'a Expr,
        right: &'a Expr,
        scope: &Scope<'a>,
    ) -> SourceResult<Decision> {
        let congruence = match (self.remainder(left, scope)?, self.remainder(right, scope)?) {
            (Some((a, modulus)), Some((b, other))) if modulus == other => {
                Some(Constraint::multiple(a - b, &modulus))
            }
            (Some(remainder), _) => Some(self.leaves(remainder, right, scope)?),
            (_, Some(remainder)) => Some(self.leaves(remainder, left, scope)?),
            (None, None) => None,
        };
        if let Some(congruence) = congruence {
            return Ok(self.test(congruence));
        }
        match self.piecewise(left, scope)? {
            Piecewise::One(Value::Square(a)) => {
                let tests = a.equals(&self.square(right, scope)?);
                tests.into_iter().try_fold(Decision::Known(true), |so_far, test| {
                    self.graft(so_far, true, left.span, &mut |this| Ok(this.test(test.clone())))
                })
            }
            Piecewise::One(other) if other.as_number().is_none() => {
                Err(mistyped(left, "a number or a square", &other))
            }
            number => self.compare_number(Comparison::Equal, &number, right, scope),
        }
    }

    /// The two parts of `form % modulus`, if the form varies and the modulus is known and positive.
    fn remainder(
        &mut self,
        expr: &'a Expr,
        scope: &Scope<'a>,
    ) -> SourceResult<Option<(Linear, Int)>> {
        match &expr.kind {
            ExprKind::Tuple(group) if group.len() == 1 => self.remainder(&group[0], scope),
            ExprKind::Binary(Operator::Remainder, form, modulus) => {
                let (form, modulus) = (self.number(form, scope)?, self.number(modulus, scope)?);
                let modulus = modulus
                    .as_constant()
                    .filter(|it| it.is_positive() && form.as_constant().is_none());
                Ok(modulus.map(|modulus| (form, modulus.clone())))
            }
            _ => Ok(None),
        }
    }

    fn leaves(
        &mut self,
        (form, modulus): (Linear, Int),
        rest: &'a Expr,
        scope: &Scope<'a>,
    ) -> SourceResult<Constraint> {
        let value = self.number(rest, scope)?;
        match value.as_constant() {
            Some(known) if known.is_negative() || *known >= modulus => {
                Ok(Constraint::constant(false))
            }
            Some(_) => Ok(Constraint::multiple(form - value, &modulus)),
            None => Err(error(rest.span, "a remainder can be compared only with a known number")
                .note(format!("write `(a - b) % {modulus} == 0`"))),
        }
    }

    /// The facts in each case in which a condition holds, and in each in which it fails.
    pub fn split(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> SourceResult<[Vec<Facts>; 2]> {
        let decision = self.decide(expr, scope)?;
        Ok([true, false].map(|truth| {
            decision.cases(truth).into_iter().map(|case| self.facts.assuming(case)).collect()
        }))
    }

    /// Refuses arguments that can break a definition's `where`.
    pub fn require(
        &mut self,
        definition: &'a Definition,
        scope: &Scope<'a>,
        call: Span,
    ) -> SourceResult<()> {
        for condition in &definition.conditions {
            let cases = self.decide(condition, scope)?.cases(false);
            if let Some(case) = cases.into_iter().find(|case| !self.depends_on_carried(case)) {
                let (name, needs) = (&definition.name.text, self.text(condition.span));
                let when = self.when(&self.facts.assuming(case));
                return Err(error(
                    call,
                    format!("`{name}` needs `{needs}`, which is false here{when}"),
                )
                .label(condition.span, "required here"));
            }
        }
        Ok(())
    }
}

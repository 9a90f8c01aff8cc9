//! `if`, `for` and ranges of squares among the pieces.

use std::rc::Rc;

use super::state::Layout;
use crate::arith::{Facts, Linear};
use crate::board::SymbolicSquare;
use crate::elaborate::errors::SourceResult;
use crate::elaborate::range::{Interval, LoopValues};
use crate::elaborate::value::{Scope, Value, mistyped};
use crate::source::Span;
use crate::syntax::tree::{Block, Expr, ExprKind, Loop};

/// Loops of known length are run round by round while they make at most this many copies.
const UNROLLED: usize = 32;

type Body<'b, 'e, 'a, T> = &'b mut dyn FnMut(&mut Layout<'e, 'a>, T) -> SourceResult<()>;

impl<'e, 'a> Layout<'e, 'a> {
    pub(super) fn branch(
        &mut self,
        branches: &'a [(Expr, Block)],
        otherwise: Option<&'a Block>,
        scope: &Scope<'a>,
    ) -> SourceResult<()> {
        self.within(|this| {
            let mut rest = vec![this.ev.facts.clone()];
            for (condition, body) in branches {
                for case in std::mem::take(&mut rest) {
                    let [holds, fails] =
                        this.ev.with_facts(case, |ev| ev.split(condition, scope))?;
                    this.in_cases(holds, body, scope)?;
                    rest.extend(fails);
                }
            }
            otherwise.map_or(Ok(()), |body| this.in_cases(rest, body, scope))
        })
    }

    fn in_cases(
        &mut self,
        cases: Vec<Facts>,
        body: &'a Block,
        scope: &Scope<'a>,
    ) -> SourceResult<()> {
        cases.into_iter().try_for_each(|case| {
            self.ev.facts = case;
            self.block(body, scope.clone(), false)
        })
    }

    pub(super) fn repeat(&mut self, repeat: &'a Loop, scope: &Scope<'a>) -> SourceResult<()> {
        let name = repeat.variable.text.as_str();
        let round = |this: &mut Self, value| {
            this.block(&repeat.body, scope.with(&repeat.variable, value), false)
        };
        match self.ev.loop_values(repeat, scope)? {
            LoopValues::List(items) => items.iter().try_for_each(|item| round(self, item.clone())),
            LoopValues::Range(interval) => self
                .each(name, &interval, true, &mut |this, value| round(this, Value::Number(value))),
        }
    }

    /// Runs a body once for a whole range if it can, and else once for each value.
    fn each(
        &mut self,
        name: &str,
        interval: &Interval,
        may_unroll: bool,
        body: Body<'_, 'e, 'a, Linear>,
    ) -> SourceResult<()> {
        let count = interval.count();
        let is_short = |count: usize| {
            may_unroll && self.here.indices.is_empty() && count * self.here.copies <= UNROLLED
        };
        if !count.is_some_and(|count| count <= 1 || is_short(count)) {
            let (lengths, deferred) = (self.plan.lengths(), self.ev.deferred.len());
            match self.all_at_once(name, interval, body) {
                Err(_) if count.is_some() && !self.ev.is_spent() => {}
                done => return done,
            }
            self.ev.deferred.truncate(deferred);
            self.plan.truncate(lengths);
        }
        let count = count.unwrap_or_default();
        self.within(|this| {
            this.here.copies = (this.here.copies * count).min(UNROLLED + 1);
            (0..count).try_for_each(|round| body(this, interval.nth(round)))
        })
    }

    fn all_at_once(
        &mut self,
        name: &str,
        interval: &Interval,
        body: Body<'_, 'e, 'a, Linear>,
    ) -> SourceResult<()> {
        let index = self.ev.variable(name);
        let Some(facts) = self.ev.facts.and(interval.holding(&index.into())) else { return Ok(()) };
        if interval.falling {
            self.plan.falling.insert(index);
        }
        let first = self.plan.overlays.len();
        self.within(|this| {
            this.ev.facts = facts;
            this.here.indices.push(index);
            body(this, index.into())
        })?;
        self.check_order(first, index)
    }

    /// Runs a body for each square of a list. An entry may be a list itself, or have ranges for coordinates.
    pub(super) fn squares(
        &mut self,
        list: &'a [Expr],
        scope: &Scope<'a>,
        body: Body<'_, 'e, 'a, (SymbolicSquare, Span)>,
    ) -> SourceResult<()> {
        for expr in list {
            let is_range = |part: &Expr| matches!(part.kind, ExprKind::Range { .. });
            if let ExprKind::Tuple(parts) = &expr.kind
                && parts.iter().any(is_range)
            {
                self.ev.check_dimensions(parts.len(), expr.span)?;
                let sides = parts
                    .iter()
                    .map(|part| self.side_of_box(part, scope))
                    .collect::<SourceResult<Vec<_>>>()?;
                let area =
                    sides.iter().try_fold(1_usize, |area, side| area.checked_mul(side.count()?));
                let is_small = area.is_some_and(|area| area <= UNROLLED);
                self.fill(&sides, 0, SymbolicSquare::default(), is_small, &mut |this, at| {
                    body(this, (at, expr.span))
                })?;
                continue;
            }
            let items = match self.ev.value(expr, scope)? {
                Value::List(items) => items,
                one => Rc::from([one]),
            };
            for item in items.iter() {
                let Value::Square(at) = item else {
                    return Err(mistyped(expr, "a square such as `(3, 4)`", item));
                };
                body(self, ((**at).clone(), expr.span))?;
            }
        }
        Ok(())
    }

    fn side_of_box(&mut self, part: &'a Expr, scope: &Scope<'a>) -> SourceResult<Interval> {
        match self.ev.interval(part, scope)? {
            Some(interval) => Ok(interval),
            None => self.ev.number(part, scope).map(|at| Interval {
                low: Some(at.clone()),
                high: Some(at),
                falling: false,
            }),
        }
    }

    fn fill(
        &mut self,
        sides: &[Interval],
        axis: usize,
        at: SymbolicSquare,
        is_small: bool,
        body: Body<'_, 'e, 'a, SymbolicSquare>,
    ) -> SourceResult<()> {
        let Some(side) = sides.get(axis) else { return body(self, at) };
        self.each(["x", "y", "z"][axis], side, is_small, &mut |this, value| {
            let mut at = at.clone();
            at.0[axis] = value;
            this.fill(sides, axis + 1, at, is_small, body)
        })
    }
}

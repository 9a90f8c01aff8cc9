//! The one recursive gadget that a claim may be about, and its placements for any arguments.

use std::rc::Rc;

use crate::arith::{Int, Linear, Var};
use crate::claim::Rank;
use crate::elaborate::errors::{SourceResult, error};
use crate::elaborate::evaluator::Evaluator;
use crate::elaborate::frame::Frame;
use crate::elaborate::value::{Closure, DeferredTile, Instance, Transfinite, Value};
use crate::ordinal::{Ordinal, Shape};
use crate::source::Span;

/// The gadget, its ordinal and its numbers.
type Root<'a> = (DeferredTile<'a>, Ordinal, Vec<Int>);

impl<'a> Evaluator<'a> {
    /// The one that the position at hand has placed, if any.
    pub(super) fn root(&self, claim: Span) -> SourceResult<Option<Root<'a>>> {
        let Some((root, others)) = self.deferred.split_last() else { return Ok(None) };
        let (first, rest) = root.shape.arguments().split_first().unzip();
        let known = |value: &Value| value.as_number()?.as_constant().cloned();
        let numbers: Option<Vec<Int>> = rest.and_then(|rest| rest.iter().map(known).collect());
        let is_alone = others.is_empty()
            && self.parameters().is_empty()
            && *root.instance.frame == Frame::default();
        match first.and_then(Value::as_ordinal).zip(numbers).filter(|_| is_alone) {
            Some((rank, numbers)) => Ok(Some((root.clone(), rank, numbers))),
            None => Err(error(
                claim,
                "a claim can be made only of one recursive gadget, placed once and with no `at`",
            )
            .label(root.span, "placed here")
            .note("it cannot be turned; its first argument must be a known ordinal, and the others known numbers")),
        }
    }
}

impl<'a> DeferredTile<'a> {
    /// The same gadget for any ordinal of one shape, with variables for its numbers.
    pub(super) fn for_any(&self, shape: Shape, numbers: &[Var]) -> SourceResult<Rc<Instance<'a>>> {
        let forms = numbers.iter().map(|var| Value::Number((*var).into()));
        let arguments = Some([Value::any(shape, Rank::Same)].into_iter().chain(forms).collect());
        let closure = Closure {
            definition: self.shape.definition,
            scope: self.shape.scope.clone(),
            arguments,
        };
        closure.place(Frame::default(), self.span)
    }

    /// Its ordinal and its numbers, from those of the same gadget that places it.
    pub(super) fn arguments_in(&self, parent: &Instance<'a>) -> SourceResult<(Rank, Vec<Linear>)> {
        let is_own = std::ptr::eq(self.shape.definition, parent.definition)
            && self.instance.frame == parent.frame;
        let parts = match self.shape.arguments() {
            [Value::Ordinal(rank), rest @ ..]
                if is_own && let Transfinite::Any(_, rank) = &**rank =>
            {
                rest.iter()
                    .map(Value::as_number)
                    .collect::<Option<_>>()
                    .map(|it| (rank.clone(), it))
            }
            _ => None,
        };
        parts.ok_or_else(|| {
            error(self.span, "a tile that is checked can place only itself, with no `at`")
                .note("its ordinal α must become `α`, `α - 1` or `α[n]`")
        })
    }
}

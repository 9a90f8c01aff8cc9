//! What positions, claims and lemmas share: the cases of `where`, and a board.

use std::rc::Rc;

use super::errors::{SourceResult, error, with_trace};
use super::evaluator::Evaluator;
use super::frame::Frame;
use super::layout::{Plan, Squares};
use super::value::{Closure, Instance, Scope, Value};
use crate::arith::Constraint;
use crate::board::{Family, Position, Side};
use crate::claim::Setting;
use crate::source::Span;
use crate::syntax::tree::{Definition, Expr};

impl<'a> Evaluator<'a> {
    /// A position or lemma of a module, at the origin.
    pub fn instance(
        &self,
        definition: &'a Definition,
        module: usize,
        arguments: Vec<Value<'a>>,
    ) -> SourceResult<Rc<Instance<'a>>> {
        self.members(definition)?;
        Closure { definition, scope: Scope::of_module(module), arguments: Some(arguments) }
            .place(Frame::default(), definition.name.span)
    }

    /// The disjoint cases in which `where` conditions hold. There is at least one.
    pub fn allowed(
        &mut self,
        conditions: &[(&'a [Expr], &Scope<'a>)],
        subject: Span,
    ) -> SourceResult<Vec<Vec<Constraint>>> {
        let mut cases = vec![Vec::new()];
        for (condition, scope) in
            conditions.iter().flat_map(|(all, scope)| all.iter().map(move |it| (it, scope)))
        {
            for case in std::mem::take(&mut cases) {
                let decision = self.with_facts(self.facts.assuming(case.clone()), |this| {
                    this.decide(condition, scope)
                })?;
                cases.extend(
                    decision.cases(true).into_iter().map(|more| [case.clone(), more].concat()),
                );
            }
            if cases.is_empty() {
                let how =
                    if self.parameters().is_empty() { "is false here" } else { "leaves no values" };
                let fault = error(
                    condition.span,
                    format!("the condition `{}` {how}", self.text(condition.span)),
                );
                return Err(with_trace(fault, subject, "for this"));
            }
        }
        Ok(cases)
    }

    pub fn position(&self, plan: &Plan, turn: Side) -> Position {
        let mut position = Position::new(self.game, turn, Vec::new(), Vec::new());
        for entry in &plan.entries {
            match (
                entry.contents.and_then(|contents| contents.as_piece(self.game.roles())),
                &entry.squares,
            ) {
                (Some(piece), Squares::Known(square)) => {
                    position.pieces.push((square.clone(), piece))
                }
                (Some(piece), Squares::Many(region)) => {
                    position.families.push(Family { piece, region: (**region).clone() })
                }
                (None, _) => {}
            }
        }
        position
    }

    pub fn setting(&self, plan: &Plan, turn: Side, given: Vec<Constraint>) -> Setting {
        let contents =
            plan.entries.iter().filter_map(|entry| Some((entry.contents?, &entry.squares)));
        let loose = contents
            .filter(|(it, _)| it.as_piece(self.game.roles()).is_none())
            .map(|(it, squares)| (it, squares.region()))
            .collect();
        let mut names = self.names.clone();
        names.0.retain(|var, _| *var < self.unused);
        Setting {
            parameters: self.parameters(),
            given,
            position: self.position(plan, turn),
            loose,
            names,
        }
    }
}

//! The items `states` and `table`.

use std::sync::Arc;

use super::plan::Purpose;
use super::state::{Layout, Writing};
use crate::arith::Var;
use crate::cells::{self, StateSource};
use crate::certify::{Unbuilt, bound};
use crate::claim::{Label, Overlay, Squares, States, Window};
use crate::elaborate::errors::{SourceResult, error};
use crate::elaborate::evaluator::Evaluator;
use crate::elaborate::parameters::assemble;
use crate::elaborate::value::{Closure, Scope};
use crate::source::{Diagnostic, Span};
use crate::syntax::tree::{Block, Definition, DefinitionKind, Expr, Word};

fn squares(overlays: Vec<Overlay>) -> Vec<Squares> {
    overlays
        .into_iter()
        .filter_map(|it| if let Overlay::Squares(it) = it { Some(it) } else { None })
        .collect()
}

fn unbuilt(name: &Word, why: Unbuilt) -> Diagnostic {
    let fault =
        error(name.span, format!("the squares of `{}` are too many or too intricate", name.text));
    if let Unbuilt::Inexpressible(why) = why { fault.note(why) } else { fault }
}

impl<'a> Evaluator<'a> {
    /// Runs the body of either item, with no regard to the lemma that places it.
    fn cell_body(&mut self, item: &Closure<'a>, purpose: Purpose) -> SourceResult<super::Plan> {
        if !self.game.takes_by_replacement() {
            return Err(error(item.definition.name.span, "cells and tables are only for chess"));
        }
        self.with_facts(self.facts.blank(), |this| {
            let mut layout = Layout::new(this, purpose);
            layout.here.writing = Writing::Over;
            layout.block(&item.definition.body, item.scope.clone(), false)?;
            Ok(layout.plan)
        })
    }

    /// Makes either item, which no lemma need place, and gives it if it is `states`.
    pub fn cell_item(
        &mut self,
        definition: &'a Definition,
        module: usize,
    ) -> SourceResult<Option<Arc<States>>> {
        self.begin_item(self.game_of_modules(&[module])?);
        let item = Closure { definition, scope: Scope::of_module(module), arguments: None };
        match definition.kind {
            DefinitionKind::States => self.states(&item).map(Some),
            _ => self.window(&item).map(|_| None),
        }
    }

    pub fn states(&mut self, item: &Closure<'a>) -> SourceResult<Arc<States>> {
        let (name, game) = (&item.definition.name, self.game);
        if let Some(known) = self.known_states.get(&(name.span, game)) {
            return Ok(known.clone());
        }
        let sources = self.cell_body(item, Purpose::States)?.states;
        if sources.is_empty() {
            return Err(error(name.span, format!("`{}` has no `state`", name.text)));
        }
        let states = cells::states(name.text.clone(), name.span, game, &sources)
            .map_err(|why| unbuilt(name, why))?;
        Ok(self.known_states.entry((name.span, game)).or_insert(Arc::new(states)).clone())
    }

    pub fn window(&mut self, item: &Closure<'a>) -> SourceResult<Arc<Window>> {
        let (name, plan) = (&item.definition.name, self.cell_body(item, Purpose::Table)?);
        if plan.exits.is_empty() {
            return Err(error(name.span, format!("`{}` has no `exit`", name.text)));
        }
        let window = cells::window(self.game, &squares(plan.overlays), &plan.exits);
        window.map(Arc::new).map_err(|why| unbuilt(name, why))
    }
}

impl<'a> Layout<'_, 'a> {
    /// What a block writes, under the present facts.
    fn written(&mut self, block: &'a Block, scope: &Scope<'a>) -> SourceResult<Vec<Squares>> {
        let mut layout = Layout::new(self.ev, Purpose::Board);
        layout.here.writing = Writing::Over;
        layout.block(block, scope.clone(), false)?;
        Ok(squares(layout.plan.overlays))
    }

    fn is_plainly_in(&self, purpose: Purpose) -> bool {
        self.purpose == purpose && self.here.indices.is_empty()
    }

    /// It starts from what the statements above it have written.
    pub(super) fn state(
        &mut self,
        state: &'a Definition,
        weight: Option<&'a Expr>,
        scope: &Scope<'a>,
    ) -> SourceResult<()> {
        if !self.is_plainly_in(Purpose::States) {
            return Err(error(
                state.name.span,
                "a `state` belongs in `states`, and in no long loop",
            ));
        }
        let (mut scope, mut parameters) = (scope.clone(), Vec::<(String, Var)>::new());
        for parameter in &state.parameters {
            let names = self.ev.numbers_in(&parameter.name.text, parameter.kind).into_iter();
            let own: Vec<_> = names.map(|name| (name.clone(), self.ev.variable(name))).collect();
            scope =
                scope.with(&parameter.name, assemble(own.iter().map(|it| it.1.into()).collect()));
            parameters.extend(own);
        }
        let (names, parameters): (_, Vec<_>) = parameters.into_iter().unzip();
        let statements = state
            .body
            .statements
            .iter()
            .map(|it| self.ev.text(it.span).trim().to_owned())
            .collect();
        let label = Label { name: state.name.text.clone(), parameters: names, statements };
        for given in self.ev.allowed(&[(&state.conditions, &scope)], state.name.span)? {
            self.within(|this| {
                this.ev.facts = this.ev.facts.assuming(given.clone());
                let weight = weight.map(|it| {
                    bound(&this.ev.ordinal(it, &scope)?)
                        .ok_or_else(|| error(it.span, "a weight is below ω^64"))
                });
                let weight = weight.transpose()?.unwrap_or_default();
                let squares =
                    [squares(this.plan.overlays.clone()), this.written(&state.body, &scope)?]
                        .concat();
                let (label, parameters) = (label.clone(), parameters.clone());
                this.plan.states.push(StateSource { label, parameters, given, squares, weight });
                Ok(())
            })?;
        }
        Ok(())
    }

    pub(super) fn exit(
        &mut self,
        block: &'a Block,
        span: Span,
        scope: &Scope<'a>,
    ) -> SourceResult<()> {
        if !self.is_plainly_in(Purpose::Table) {
            return Err(error(span, "an `exit` belongs in a `table`, and in no endless loop"));
        }
        self.written(block, scope).map(|it| self.plan.exits.push(it))
    }
}

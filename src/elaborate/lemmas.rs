//! A file's lemmas.

use super::errors::{Errors, ItemResult, SourceResult, error, with_trace};
use super::evaluator::Evaluator;
use super::layout::{Layout, Purpose};
use super::modules::ItemId;
use super::program::Options;
use super::value::{Scope, Value};
use crate::board::{Region, Side};
use crate::claim::{Lemma, Statement};
use crate::ordinal::Formula;
use crate::source::Span;
use crate::syntax::tree::{
    Assertion, Block, Definition, DefinitionKind, Expr, ExprKind, Item, ItemKind, Operator,
    ParameterKind, Relation, Word,
};

pub const TALLY: &str = "tally";

/// Whether it is a lemma that says nothing until a `lemma … for` gives it gadgets.
pub fn waits_for_gadgets(item: &Item) -> bool {
    let ItemKind::Definition(it) = &item.kind else { return false };
    matches!(it.kind, DefinitionKind::Lemma(..)) && it.gadget_parameters().next().is_some()
}

impl<'a> Evaluator<'a> {
    /// One lemma for each case of the conditions.
    pub fn lemma(&mut self, ItemId { module, index }: ItemId) -> ItemResult<Vec<Lemma>> {
        let item @ Item { kind, span } = &self.modules[module].items[index];
        match kind {
            ItemKind::Definition(
                definition @ Definition { kind: DefinitionKind::Lemma(_, said), .. },
            ) if !waits_for_gadgets(item) => {
                self.begin_item(self.game_of(definition, &[module])?);
                self.cases_of_lemma(definition, module, Vec::new(), Span { end: said.end, ..*span })
            }
            ItemKind::LemmaFor(name, gadgets) => self.lemma_for(name, gadgets, module, *span),
            _ => Ok(Vec::new()),
        }
    }

    fn lemma_for(
        &mut self,
        name: &Word,
        gadgets: &'a [Expr],
        module: usize,
        span: Span,
    ) -> ItemResult<Vec<Lemma>> {
        let scope = Scope::of_module(module);
        self.begin_item(self.game_of_modules(&[module])?);
        let lemma = match self.lookup(name.span, &scope)? {
            Some(Value::Closure(it)) if matches!(it.definition.kind, DefinitionKind::Lemma(..)) => {
                it
            }
            Some(other) => {
                return Err(
                    error(name.span, format!("expected a lemma, found {}", other.kind())).into()
                );
            }
            None => return Err(self.unknown(&name.text, name.span).into()),
        };
        let (definition, home) = (lemma.definition, lemma.scope.module);
        let (wanted, given) = (definition.gadget_parameters().count(), gadgets.len());
        if wanted != given {
            let wanted = match wanted {
                0 => "no gadget".into(),
                1 => "one gadget".into(),
                count => format!("{count} gadgets"),
            };
            let message = format!("`{}` takes {wanted}, but is given {given}", name.text);
            return Err(error(span, message).label(definition.name.span, "defined here").into());
        }
        self.begin_item(self.game_of(definition, &[module, home])?);
        let gadgets = gadgets
            .iter()
            .map(|it| self.callable(it, &scope, &["gadget", "position"]).map(Value::Closure));
        let gadgets = gadgets.collect::<SourceResult<_>>()?;
        self.cases_of_lemma(definition, home, gadgets, span).map_err(|Errors(faults)| {
            Errors(
                faults.into_iter().map(|fault| with_trace(fault, span, "in this lemma")).collect(),
            )
        })
    }

    /// `gadgets` has one for each parameter that is a gadget. The other parameters are left open.
    fn cases_of_lemma(
        &mut self,
        definition: &'a Definition,
        module: usize,
        gadgets: Vec<Value<'a>>,
        span: Span,
    ) -> ItemResult<Vec<Lemma>> {
        let DefinitionKind::Lemma(assertion, said) = &definition.kind else {
            return Ok(Vec::new());
        };
        let mut gadgets = gadgets.into_iter();
        let arguments = definition.parameters.iter().filter_map(|it| match it.kind {
            ParameterKind::Gadget => gadgets.next(),
            kind => Some(self.declare_parameter(&it.name.text, kind, &Options::default())),
        });
        let arguments = arguments.collect();
        let instance = self.instance(definition, module, arguments)?;
        let scope = instance.scope();
        let mut lemmas = Vec::new();
        for given in self.allowed(&[(&definition.conditions, &scope)], definition.name.span)? {
            lemmas.push(self.with_facts(
                self.facts.assuming(given.clone()),
                |this| -> ItemResult<_> {
                    let mut plan = this.board(&instance, Purpose::Lemma)?;
                    this.fill(&mut plan)?;
                    let (statement, has_tally) = match this.before_tally(assertion, &scope) {
                        Some(Some(rest)) => (Statement::AtMost(this.ordinal(rest, &scope)?), true),
                        Some(None) => (Statement::AtMost(Formula::finite(0)), true),
                        None => (this.assertion(assertion, *said, &scope)?, false),
                    };
                    let is_on_values =
                        matches!(assertion, Assertion::Value(..) | Assertion::NoValue);
                    let allows_overlays = is_on_values && this.game.takes_by_replacement();
                    if !plan.overlays.is_empty() && !allows_overlays {
                        let message =
                            "`over`, `also` and `place any` are only for lemmas on values in chess";
                        return Err(error(*said, message).into());
                    }
                    let turn = match statement {
                        Statement::Locks(_) | Statement::Confines(..) | Statement::Seals { .. } => {
                            // These speak of both sides' moves.
                            this.turn_of(&plan, definition).unwrap_or(Side::White)
                        }
                        _ => this.turn_of(&plan, definition)?,
                    };
                    Ok(Lemma {
                        name: definition.name.text.clone(),
                        span,
                        setting: this.setting(&plan, turn, given),
                        overlays: plan.overlays,
                        statement,
                        has_tally,
                    })
                },
            )?);
        }
        Ok(lemmas)
    }

    /// If an upper bound is `tally` or ends in `+ tally`: what comes before that.
    fn before_tally(
        &self,
        assertion: &'a Assertion,
        scope: &Scope<'a>,
    ) -> Option<Option<&'a Expr>> {
        let Assertion::Value(Relation::AtMost, bound) = assertion else { return None };
        let (rest, last) = match &bound.kind {
            ExprKind::Binary(Operator::Add, rest, last) => (Some(&**rest), &**last),
            _ => (None, bound),
        };
        let is_tally = matches!(&last.kind, ExprKind::Name(name) if name == TALLY);
        (is_tally && !self.is_declared(last.span, scope)).then_some(rest)
    }

    fn assertion(
        &mut self,
        assertion: &'a Assertion,
        span: Span,
        scope: &Scope<'a>,
    ) -> ItemResult<Statement> {
        Ok(match assertion {
            Assertion::Value(Relation::AtMost, bound) => {
                Statement::AtMost(self.ordinal(bound, scope)?)
            }
            Assertion::Value(Relation::AtLeast, bound) => {
                Statement::AtLeast(self.ordinal(bound, scope)?)
            }
            Assertion::Value(..) => {
                return Err(error(
                    span,
                    "a lemma gives one bound: `has value at most` or `has value at least`",
                )
                .into());
            }
            Assertion::NoValue => Statement::NoValue,
            Assertion::Locks(region) => Statement::Locks(self.regions(region, scope)?),
            Assertion::Seals(piece, [from, to]) => Statement::Seals {
                piece: self.piece(piece, span)?,
                from: self.regions(from, scope)?,
                to: self.regions(to, scope)?,
            },
            Assertion::Confines(piece, region) => {
                Statement::Confines(self.piece(piece, span)?.into(), self.regions(region, scope)?)
            }
        })
    }

    fn regions(&mut self, block: &'a Block, scope: &Scope<'a>) -> ItemResult<Vec<Region>> {
        let regions = Layout::run(self, Purpose::Region, block, scope)?.regions;
        if regions.is_empty() {
            Err(error(block.span, "this region has no squares").into())
        } else {
            Ok(regions)
        }
    }
}

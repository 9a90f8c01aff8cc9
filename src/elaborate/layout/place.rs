//! `place`, for pieces and for gadgets.

use std::rc::Rc;

use super::plan::Purpose;
use super::state::{Layout, Writing};
use crate::board::{Contents, SymbolicSquare};
use crate::elaborate::errors::{SourceResult, error, with_trace};
use crate::elaborate::program::Placement;
use crate::elaborate::value::{DeferredTile, Instance, Scope, Value};
use crate::source::Span;
use crate::syntax::tree::{Expr, PlaceStatement, Placed};

/// Gadgets may nest one level for so many steps of `--max-expansion`, and never fewer than `LEVELS`.
const STEPS_PER_LEVEL: u64 = 2000;
const LEVELS: u64 = 256;

impl<'a> Layout<'_, 'a> {
    pub(super) fn place(
        &mut self,
        place: &'a PlaceStatement,
        span: Span,
        scope: &Scope<'a>,
    ) -> SourceResult<()> {
        let contents = match &place.what {
            Placed::Contents(contents) => contents,
            Placed::Gadget(gadget) if place.at.is_empty() => {
                return self.gadget(gadget, place, &SymbolicSquare::default(), span, scope);
            }
            Placed::Gadget(gadget) => {
                let whole = |square| if place.at.len() == 1 { span } else { square };
                return self.squares(&place.at, scope, &mut |this, (at, span)| {
                    this.gadget(gadget, place, &at, whole(span), scope)
                });
            }
        };
        let named =
            contents.iter().map(|it| it.as_ref().map(|it| self.ev.piece(it, span)).transpose());
        let contents = named
            .collect::<SourceResult<Vec<_>>>()?
            .iter()
            .fold(Contents::NONE, |all, it| all | it.map(|it| scope.frame.piece(it)).into());
        if contents == Contents::EMPTY && self.here.writing == Writing::Beside {
            return Err(
                error(span, "`empty` alone places nothing").note("remove pieces with `clear`")
            );
        } else if contents.as_piece(self.ev.game.roles()).is_none()
            && self.purpose == Purpose::Position
        {
            return Err(error(span, "only a lemma can leave open what a square holds"));
        }
        self.squares(&place.at, scope, &mut |this, (at, span)| {
            this.put(Some(contents), scope.frame.outward(&at), span)
        })
    }

    fn gadget(
        &mut self,
        gadget: &'a Expr,
        place: &'a PlaceStatement,
        at: &SymbolicSquare,
        span: Span,
        scope: &Scope<'a>,
    ) -> SourceResult<()> {
        let shape = self.ev.callable(gadget, scope, &["gadget", "position"])?;
        let name = &shape.definition.name.text;
        let levels = LEVELS.max(self.ev.max_expansion / STEPS_PER_LEVEL);
        if self.here.level >= levels {
            return Err(error(span, format!("gadgets are placed inside each other more than {levels} deep"))
                .note("a gadget that places itself must stop, at a depth that depends on known numbers only")
                .note(format!("if it does stop, raise `--max-expansion`: each {STEPS_PER_LEVEL} steps allow a level")));
        }
        let instance = shape.place(scope.frame.inner(at, &place.symmetries), gadget.span)?;
        if let Some(within) = &shape.definition.within {
            if self.purpose != Purpose::Position {
                return Err(error(span, "a lemma or a cell cannot hold a recursive gadget"));
            } else if !self.is_plain() {
                return Err(error(
                    span,
                    "whether a recursive gadget is placed cannot depend on a variable",
                ));
            }
            self.ev.members(instance.definition)?;
            self.ev.require(instance.definition, &instance.scope(), gadget.span)?;
            self.ev.deferred.push(DeferredTile { shape: shape.clone(), instance, within, span });
            return Ok(());
        }
        if let Some((_, indices)) = &place.label {
            self.ev.numbers(indices, scope)?;
        }
        self.plan.placements.push(Placement {
            gadget: name.clone(),
            arguments: shape.arguments().iter().filter_map(Value::as_number).collect(),
            anchor: self.region(instance.frame.origin.clone(), span)?,
            span,
            parent: self.here.placement,
        });
        self.inside(&instance, gadget.span)
            .map_err(|error| with_trace(error, span, format!("in this `{name}`")))
    }

    fn inside(&mut self, instance: &Rc<Instance<'a>>, call: Span) -> SourceResult<()> {
        self.ev.members(instance.definition)?;
        self.ev.require(instance.definition, &instance.scope(), call)?;
        self.within(|this| {
            this.here.placement = Some(this.plan.placements.len() - 1);
            this.here.level += 1;
            let turns = this.plan.turns.len();
            this.block(&instance.definition.body, instance.scope(), true)?;
            this.keep_own_turn(turns);
            Ok(())
        })
    }
}

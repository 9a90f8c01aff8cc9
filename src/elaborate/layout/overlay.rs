//! `over`, `also` and `place any`: what a lemma lays over its position.

use super::plan::Purpose;
use super::state::{Layout, Writing};
use crate::arith::{Constraint, Var};
use crate::board::{Contents, Region, SymbolicSquare};
use crate::certify::bound;
use crate::claim::Overlay;
use crate::elaborate::errors::{SourceResult, error};
use crate::elaborate::primed::{primed, with_primed_indices};
use crate::elaborate::value::Scope;
use crate::source::Span;
use crate::syntax::tree::{AnyStatement, Block, DefinitionKind, MoveStatement};

/// An overlay of a loop, with all the squares that it writes.
struct Written<'o> {
    overlay: &'o Overlay,
    span: Span,
    regions: Vec<Region>,
}

impl<'o> Written<'o> {
    /// `None` for a table, which is in no loop.
    fn of(overlay: &'o Overlay) -> Option<Self> {
        let (span, regions) = match overlay {
            Overlay::Squares(squares) => (squares.span, vec![squares.region.clone()]),
            Overlay::Cells { states, anchors, .. } => {
                // A cell's guards are on the coordinates, which here count from the anchor.
                let part = |guard: &Vec<Constraint>| Region {
                    point: anchors.point.plus(1, &SymbolicSquare::anywhere()),
                    indices: [&anchors.indices[..], &Var::AXES].concat(),
                    constraints: [&anchors.constraints[..], guard].concat(),
                };
                (states.span, states.cell.region().iter().map(part).collect())
            }
            Overlay::Table { .. } => return None,
        };
        Some(Self { overlay, span, regions })
    }

    /// Whether it is all one which of the two lies on top. Cells of one kind are a single family.
    fn commutes_with(&self, other: &Self) -> bool {
        match (self.overlay, other.overlay) {
            (Overlay::Squares(a), Overlay::Squares(b)) => {
                a.opaque == b.opaque && (a.contents == b.contents || !a.opaque)
            }
            (Overlay::Cells { states: a, .. }, Overlay::Cells { states: b, .. }) => {
                a.cell == b.cell
            }
            _ => false,
        }
    }
}

impl<'a> Layout<'_, 'a> {
    pub(super) fn overlay(
        &mut self,
        writing: Writing,
        block: &'a Block,
        span: Span,
        scope: &Scope<'a>,
    ) -> SourceResult<()> {
        if matches!(self.purpose, Purpose::Position | Purpose::Cell) {
            return Err(error(span, "only a lemma can write over its squares"));
        }
        self.within(|this| {
            this.here.writing = writing;
            this.block(block, scope.clone(), false)
        })
    }

    /// A loop that runs all at once has laid the overlays from `first` on in the order of the text.
    /// That is the order in time only if none of them is hidden by what an earlier round wrote.
    pub(super) fn check_order(&self, first: usize, index: Var) -> SourceResult<()> {
        let earlier_round = match self.plan.falling.contains(&index) {
            true => Constraint::less(index, primed(index)),
            false => Constraint::less(primed(index), index),
        };
        let outer = self.here.indices.iter().map(|it| Constraint::equal(*it, primed(*it)));
        let order = Vec::from_iter(outer.chain([earlier_round]));
        let written = Vec::from_iter(self.plan.overlays[first..].iter().filter_map(Written::of));
        for (at, upper) in written.iter().enumerate() {
            self.ev.charge(at * upper.regions.len(), upper.span)?;
            let earlier = Vec::from_iter(upper.regions.iter().map(with_primed_indices));
            let is_met = |later: &Region| {
                let rows = |it: &Region| {
                    [&later.constraints[..], &it.holding(&later.point), &order].concat()
                };
                earlier.iter().any(|it| self.ev.facts.and(rows(it)).is_some())
            };
            for lower in written[..at].iter().filter(|it| !it.commutes_with(upper)) {
                if lower.regions.iter().any(is_met) {
                    let message = "a later round of this loop writes over an earlier one";
                    return Err(error(lower.span, message).note(
                        "give each statement a loop of its own, in the order that is meant",
                    ));
                }
            }
        }
        Ok(())
    }

    /// It only says where the piece has gone. Nothing checks that it could.
    pub(super) fn shift(
        &mut self,
        play: &'a MoveStatement,
        span: Span,
        scope: &Scope<'a>,
    ) -> SourceResult<()> {
        if let Some((_, mark)) = play.marks.first() {
            return Err(error(*mark, "here a move only describes a board, and takes no mark"));
        }
        let piece = Contents::from(scope.frame.piece(self.ev.piece(&play.piece, span)?));
        let stations = [&play.from].into_iter().chain(play.legs.iter().map(|leg| &leg.to));
        for (at, station) in stations.enumerate() {
            let square = scope.frame.outward(&self.ev.square(station, scope)?);
            self.put((at == play.legs.len()).then_some(piece), square, span)?;
        }
        Ok(())
    }

    pub(super) fn place_any(
        &mut self,
        any: &'a AnyStatement,
        span: Span,
        scope: &Scope<'a>,
    ) -> SourceResult<()> {
        if self.purpose != Purpose::Lemma {
            return Err(error(span, "only a lemma can place cells or a table"));
        } else if !scope.frame.is_upright() {
            return Err(error(
                span,
                "cells and tables cannot be mirrored, flipped, transposed or swapped",
            ));
        }
        let item = self.ev.callable(&any.what, scope, &["set of states", "table"])?;
        item.enter(any.what.span)?;
        if matches!(item.definition.kind, DefinitionKind::Table) {
            let clock = any
                .within
                .as_ref()
                .ok_or_else(|| error(span, "a table needs a clock").note("add `within t`"))?;
            let (window, clock) = (self.ev.window(&item)?, self.ev.number(clock, scope)?);
            return self.squares(&any.at, scope, &mut |this, (at, _)| {
                let is_first =
                    !this.plan.overlays.iter().any(|it| matches!(it, Overlay::Table { .. }));
                if !(is_first && this.is_plain()) {
                    return Err(error(span, "a lemma has at most one table, in no `for` or `if`"));
                }
                let (window, clock) = (window.clone(), clock.clone());
                this.plan.overlays.push(Overlay::Table {
                    window,
                    at: scope.frame.outward(&at),
                    clock,
                });
                Ok(())
            });
        }
        let (states, mut budget) = (self.ev.states(&item)?, None);
        if let Some(within) = &any.within {
            let value = self.ev.ordinal(within, scope)?;
            let is_fixed = value.vars().all(|var| var < self.ev.first_bound);
            let fault = || {
                error(
                    within.span,
                    "a budget is below ω^64, and depends only on the lemma's parameters",
                )
            };
            budget = Some(bound(&value).filter(|_| is_fixed).ok_or_else(fault)?);
        }
        self.squares(&any.at, scope, &mut |this, (at, span)| {
            let anchors = this.region(scope.frame.outward(&at), span)?;
            this.plan.overlays.push(Overlay::Cells {
                states: states.clone(),
                anchors,
                budget: budget.clone(),
            });
            Ok(())
        })
    }
}

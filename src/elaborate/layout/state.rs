//! Where among loops, conditions and gadgets a statement is being run.

use super::plan::{Entry, Plan, Purpose, Squares};
use crate::arith::{Constraint, Facts, Var};
use crate::board::{Contents, Region, SymbolicSquare};
use crate::claim::{self, Overlay};
use crate::elaborate::errors::SourceResult;
use crate::elaborate::evaluator::Evaluator;
use crate::elaborate::program::Origin;
use crate::source::Span;

/// What it costs to record a family or a placement, which take more room than a single piece.
const RECORD: usize = 10;

pub struct Layout<'e, 'a> {
    pub ev: &'e mut Evaluator<'a>,
    pub purpose: Purpose,
    /// What is known of the parameters.
    pub given: Facts,
    pub plan: Plan,
    pub here: Surroundings,
    /// How many blocks enclose the statement, those of gadgets among them.
    pub blocks: usize,
}

/// The loops and gadgets round the statement being run.
#[derive(Clone, Default)]
pub struct Surroundings {
    pub indices: Vec<Var>,
    /// How many times unrolled loops repeat the statement.
    pub copies: usize,
    pub placement: Option<usize>,
    /// How many gadgets enclose the statement.
    pub level: u64,
    pub writing: Writing,
}

/// What a piece does to those that are on its square already.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Writing {
    /// There must be none.
    #[default]
    Beside,
    Over,
    /// The square may hold either.
    Also,
}

impl<'e, 'a> Layout<'e, 'a> {
    pub fn new(ev: &'e mut Evaluator<'a>, purpose: Purpose) -> Self {
        let (given, here) =
            (ev.facts.clone(), Surroundings { copies: 1, ..Surroundings::default() });
        Self { ev, purpose, given, plan: Plan::default(), here, blocks: 0 }
    }

    /// Runs `work`, and undoes what it did to the facts and the surroundings.
    pub fn within(&mut self, work: impl FnOnce(&mut Self) -> SourceResult<()>) -> SourceResult<()> {
        let outer = (self.here.clone(), self.ev.facts.clone());
        let result = work(self);
        (self.here, self.ev.facts) = outer;
        result
    }

    /// A point for all rounds of the loops round it. It is paid for, since it will be kept.
    pub fn region(&self, point: SymbolicSquare, span: Span) -> SourceResult<Region> {
        let (indices, constraints) = (self.here.indices.clone(), self.ev.facts.since(&self.given));
        self.ev.charge(RECORD + indices.len().max(constraints.len() / 2), span)?;
        self.ev.charge_copies(constraints.iter().map(Constraint::form).chain(&point.0), span)?;
        Ok(Region { point, indices, constraints })
    }

    pub fn put(
        &mut self,
        contents: Option<Contents>,
        at: SymbolicSquare,
        span: Span,
    ) -> SourceResult<()> {
        if self.here.writing != Writing::Beside {
            let (contents, opaque) =
                (contents.unwrap_or(Contents::EMPTY), self.here.writing == Writing::Over);
            let squares = claim::Squares { span, contents, region: self.region(at, span)?, opaque };
            self.plan.overlays.push(Overlay::Squares(squares));
            return Ok(());
        }
        self.entry(contents, at, span).map(|entry| self.plan.entries.push(entry))
    }

    /// Whether the statement is reached just once, whatever the parameters are.
    pub fn is_plain(&self) -> bool {
        self.here.indices.is_empty() && self.ev.facts.is_all_of(&self.given)
    }

    pub fn entry(
        &self,
        contents: Option<Contents>,
        at: SymbolicSquare,
        span: Span,
    ) -> SourceResult<Entry> {
        self.ev.charge(1, span)?;
        let squares = match at.as_square().filter(|_| self.is_plain()) {
            Some(square) => self.ev.charge_copies(&at.0, span).map(|()| Squares::Known(square))?,
            None => Squares::Many(Box::new(self.region(at, span)?)),
        };
        Ok(Entry { contents, squares, origin: Origin { span, placement: self.here.placement } })
    }
}

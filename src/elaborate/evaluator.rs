//! The state that positions and lines share while they unfold: variables, facts and limits.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cell::Cell;
use super::errors::{SourceResult, error};
use super::layout::Background;
use super::modules::{ItemId, Module};
use super::resolve::Resolution;
use super::stack::with_stack;
use super::value::{CellKey, DeferredTile, Value};
use crate::arith::{Assignment, Constraint, Facts, Linear, Meter, Names, Var};
use crate::board::Game;
use crate::claim::States;
use crate::source::{Sources, Span};

/// How deep expressions, the names in them and the blocks of lines may nest.
const MAX_DEPTH: usize = 2048;

/// A number takes one step more for so many bits, each time that it is copied.
const BITS_PER_STEP: u64 = 256;

pub struct Evaluator<'a> {
    pub sources: &'a Sources,
    pub modules: &'a [Module],
    pub resolution: &'a Resolution<'a>,
    pub game: Game,
    /// Chess with the fairy pieces that the files use.
    pub army: Game,
    /// Whether the item at hand is a position by itself, and so is not for the kernel.
    pub is_concrete: bool,
    /// What holds at the place being unfolded.
    pub facts: Facts,
    pub cells: BTreeMap<CellKey, Cell<'a>>,
    pub names: Names,
    pub unused: Var,
    /// The parameters are the variables below this one.
    pub first_bound: Var,
    /// Variables of which the checker will know more than the facts say.
    pub carried: FxHashSet<Var>,
    /// Choices that are out of scope in the side line being unfolded.
    pub hidden: Vec<Var>,
    /// The `let`s of files. The game is all that they depend on, beside their text.
    pub constants: FxHashMap<(ItemId, Game), Value<'a>>,
    /// The same for `states`, by where their names stand.
    pub known_states: FxHashMap<(Span, Game), Arc<States>>,
    /// The empty ranges that have been met, of those written in plain numbers.
    pub empty_ranges: BTreeSet<Span>,
    /// The recursive gadgets that have been placed and not unfolded.
    pub deferred: Vec<DeferredTile<'a>>,
    /// That of the position at hand, once its statement has been reached.
    pub background: Option<Background>,
    /// As `--max-expansion` gave it.
    pub max_expansion: u64,
    meter: Rc<Meter>,
    depth: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(
        sources: &'a Sources,
        modules: &'a [Module],
        resolution: &'a Resolution<'a>,
        max_expansion: u64,
    ) -> Self {
        let size: usize = modules.iter().map(|module| sources.get(module.file).text.len()).sum();
        let meter = Rc::new(Meter::new(max_expansion.saturating_add(2 * size as u64)));
        Self {
            sources,
            modules,
            resolution,
            game: Game::default(),
            army: Game::default(),
            is_concrete: false,
            facts: Facts::new(meter.clone()),
            cells: BTreeMap::new(),
            names: Names::default(),
            unused: Var::FIRST_NAMED,
            first_bound: Var::FIRST_NAMED,
            carried: FxHashSet::default(),
            hidden: Vec::new(),
            empty_ranges: BTreeSet::new(),
            constants: FxHashMap::default(),
            known_states: FxHashMap::default(),
            deferred: Vec::new(),
            background: None,
            max_expansion,
            meter,
            depth: 0,
        }
    }

    /// Forgets all of the last item, so that the order of the items cannot matter.
    pub fn begin_item(&mut self, game: Game) {
        (self.game, self.is_concrete) = (game, false);
        self.facts = Facts::new(self.meter.clone());
        (self.unused, self.first_bound) = (Var::FIRST_NAMED, Var::FIRST_NAMED);
        self.names.0.clear();
        self.cells.clear();
        self.carried.clear();
        self.hidden.clear();
        self.deferred.clear();
        self.background = None;
    }

    /// Runs `work` with no facts, on a budget of its own, and takes back its variables.
    pub fn on_own_budget<T>(&mut self, steps: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let meter = Rc::new(Meter::new(steps));
        let outer = (std::mem::replace(&mut self.meter, meter.clone()), self.unused);
        let result = self.with_facts(Facts::new(meter), work);
        (self.meter, self.unused) = outer;
        result
    }

    pub fn variable(&mut self, name: impl Into<String>) -> Var {
        let var = self.unused;
        self.unused.0 += 1;
        self.names.0.insert(var, name.into());
        self.carried.remove(&var);
        var
    }

    pub fn is_spent(&self) -> bool {
        self.meter.is_spent()
    }

    pub fn charge(&self, steps: usize, span: Span) -> SourceResult<()> {
        self.meter.charge(steps);
        if !self.is_spent() {
            return Ok(());
        }
        Err(error(span, "unfolding this file takes too many steps")
            .note(format!("the limit is {}: raise it with `--max-expansion STEPS`", self.max_expansion))
            .note("a `for` whose squares are linear in its variable is unfolded once, however long it is"))
    }

    /// Pays for the memory that copies of very large numbers take.
    pub fn charge_copies<'f>(
        &self,
        forms: impl IntoIterator<Item = &'f Linear>,
        span: Span,
    ) -> SourceResult<()> {
        let bits = |form: &Linear| {
            form.terms().iter().map(|(_, by)| by.bits()).sum::<u64>() + form.constant().bits()
        };
        let steps = forms.into_iter().map(bits).sum::<u64>() / BITS_PER_STEP;
        self.charge(usize::try_from(steps).unwrap_or(usize::MAX), span)
    }

    /// Runs one level of recursion, and pays for it.
    pub fn nested<T>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> SourceResult<T>,
    ) -> SourceResult<T> {
        self.enter(span)?;
        let result = with_stack(|| work(self));
        self.leave();
        result
    }

    pub fn enter(&mut self, span: Span) -> SourceResult<()> {
        self.charge(1, span)?;
        if self.depth == MAX_DEPTH {
            return Err(error(span, "this is defined in terms of itself, or nested too deeply")
                .note(format!("the limit of {MAX_DEPTH} levels is fixed")));
        }
        self.depth += 1;
        Ok(())
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    /// Runs `work` under other facts.
    pub fn with_facts<T>(&mut self, facts: Facts, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.facts, facts);
        let result = work(self);
        self.facts = outer;
        result
    }

    /// Runs `work` with each `var` as it starts.
    pub fn before_assignments<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let cells = std::mem::take(&mut self.cells);
        let result = work(self);
        self.cells = cells;
        result
    }

    /// The parameters that have no value.
    pub fn parameters(&self) -> Vec<Var> {
        (Var::FIRST_NAMED.0..self.first_bound.0).map(Var).collect()
    }

    pub fn text(&self, span: Span) -> &'a str {
        self.sources.text(span)
    }

    /// Whether a case turns on a carried variable, so that only the checker can tell if it arises.
    pub fn depends_on_carried(&self, case: &[Constraint]) -> bool {
        case.iter().flat_map(|row| row.form().vars()).any(|var| self.carried.contains(&var))
    }

    /// Small values at which a case arises, such as ` when n = 2`, or nothing if it has no variables.
    pub fn when(&self, case: &Facts) -> String {
        let mut vars: Vec<Var> =
            case.since(&self.facts).iter().flat_map(|row| row.form().vars()).collect();
        vars.sort();
        vars.dedup();
        case.example(&vars).map_or(String::new(), |values| self.listing(" when ", &vars, &values))
    }

    /// `lead` and the values of some variables, or nothing if there are none.
    pub fn listing(&self, lead: &str, vars: &[Var], values: &Assignment) -> String {
        let each: Vec<_> = vars
            .iter()
            .map(|var| format!("{} = {}", self.names.of(*var), values.get(*var)))
            .collect();
        if each.is_empty() { String::new() } else { format!("{lead}{}", each.join(", ")) }
    }
}

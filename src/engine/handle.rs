//! What every job of the engine works with: files, settings, and someone to warn.

use super::world::World;
use crate::arith::Int;
use crate::source::{Diagnostic, Sources};
use crate::{claim, elaborate};

/// Does the jobs of `ich` on the files of a world.
#[derive(Clone)]
pub struct Engine<'a> {
    pub world: &'a dyn World,
    pub settings: Settings,
    pub listener: &'a dyn Listener,
    pub store: &'a dyn Store,
}

impl<'a> Engine<'a> {
    /// An engine whose warnings go unheard, and which keeps no proofs.
    pub fn new(world: &'a dyn World, settings: Settings) -> Self {
        Self { world, settings, listener: &(), store: &() }
    }

    /// Passes on a warning or a note that has no place.
    pub(super) fn remark(&self, remark: Diagnostic) {
        self.listener.warn(&Sources::default(), &[remark]);
    }
}

/// Hears the warnings and notes of a job as they arise, even if the job then fails. Those of a
/// check or a test are part of its result instead.
pub trait Listener: Sync {
    fn warn(&self, sources: &Sources, diagnostics: &[Diagnostic]);

    /// A check has so many cases of lemmas and claims to do.
    fn expect(&self, _steps: usize) {}

    /// One of those is done.
    fn advance(&self) {}
}

/// Keeps texts from one job to the next, if it likes. Nothing that it gives back is trusted.
pub trait Store: Sync {
    fn get(&self, key: &str) -> Option<String>;
    fn put(&self, key: &str, text: &str);
}

impl Store for () {
    fn get(&self, _: &str) -> Option<String> {
        None
    }

    fn put(&self, _: &str, _: &str) {}
}

impl Listener for () {
    fn warn(&self, _: &Sources, _: &[Diagnostic]) {}
}

/// How files are read, and the limits on the work done with them.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Values for parameters.
    pub set: Vec<(String, Int)>,
    /// Whether to read ICN as if it had no special rule.
    pub waive: bool,
    /// The steps that unfolding gadgets and lines may take.
    pub max_expansion: u64,
    /// The steps of arithmetic for one claim, lemma or comparison.
    pub fuel: u64,
    /// Multiplies the work spent on closing and refuting each turn.
    pub effort: u64,
    /// The most pieces to write one by one, in any format.
    pub max_pieces: usize,
    /// The most half-moves to play.
    pub max_plies: usize,
    /// The most squares to draw.
    pub max_squares: u32,
}

impl Default for Settings {
    fn default() -> Self {
        let claim::Options { fuel, effort, .. } = claim::Options::default();
        Self {
            set: Vec::new(),
            waive: false,
            max_expansion: elaborate::Options::default().max_expansion,
            fuel,
            effort,
            max_pieces: 5_000_000,
            max_plies: 1_000_000,
            max_squares: 1_000_000,
        }
    }
}

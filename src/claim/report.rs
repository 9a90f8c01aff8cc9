//! What the checker found out about a claim.

use super::certificate::Proved;
use super::statement::{Setting, Site};
use crate::arith::{Assignment, Finding, Int, Var};
use crate::board::{Move, Position, Side, Square};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The kernel has checked a proof.
    Proved,
    /// The line holds and has the claimed value, which rests on its open turns.
    Conditional,
    /// A limit was reached, or the checker cannot tell.
    Undecided,
    /// A move is illegal, a mark is false, the value differs, or another move breaks the claim.
    Failed,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["proved", "conditional", "undecided", "failed"][self as usize]
    }
}

/// Only `check` and `prove` make one.
#[derive(Clone, Debug)]
pub struct Report {
    /// It is `Proved` only with a proof.
    verdict: Verdict,
    proof: Option<Proved>,
    pub upper: bool,
    pub lower: bool,
    /// The claimed value, as text.
    pub claimed: String,
    /// The value derived from the line, as text.
    pub value: Option<String>,
    pub open: Vec<OpenTurn>,
    /// Why the claim is failed or undecided. The first is the one to act on.
    pub faults: Vec<Fault>,
    /// What is worth knowing but changes no verdict, such as a better move at an open turn.
    pub notes: Vec<Fault>,
    /// How the value arises: filled in for a wrong value, and when asked to explain.
    pub derivation: Vec<Derived>,
    /// The lemmas and threats that were verified for it, by name.
    pub lemmas: Vec<String>,
    pub threats: Vec<String>,
    pub attempts: Attempts,
    pub findings: Vec<Finding>,
    pub steps: u64,
}

impl Report {
    /// A report that has shown nothing yet.
    pub fn undecided(claimed: String) -> Self {
        Self {
            verdict: Verdict::Undecided,
            proof: None,
            upper: false,
            lower: false,
            claimed,
            value: None,
            open: Vec::new(),
            faults: Vec::new(),
            notes: Vec::new(),
            derivation: Vec::new(),
            lemmas: Vec::new(),
            threats: Vec::new(),
            attempts: Attempts::default(),
            findings: Vec::new(),
            steps: 0,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    pub fn proof(&self) -> Option<&Proved> {
        self.proof.as_ref()
    }

    /// The only way to the verdict `Proved`.
    pub fn prove(&mut self, proof: Proved) {
        if !proof.theorems.is_empty() || proof.chase.is_some() {
            (self.verdict, self.proof) = (Verdict::Proved, Some(proof));
        }
    }

    /// Gives any other verdict.
    pub fn give(&mut self, verdict: Verdict) {
        (self.verdict, self.proof) = (verdict.max(Verdict::Conditional), None);
    }

    /// Whether the value is proved to be at most what is claimed.
    pub fn upper(&self) -> bool {
        self.upper
    }

    /// Whether the value is proved to be at least what is claimed.
    pub fn lower(&self) -> bool {
        self.lower
    }
}

/// What the refuter tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Attempts {
    /// Plays of the line, for different choices and parameters.
    pub plays: usize,
    /// Turns, in all of those, at which it looked for a better move.
    pub turns: usize,
    /// Replies to a threat that White tried to do without.
    pub races: usize,
    /// Replies round which a fight was solved.
    pub fights: usize,
    /// Searches for a piece that can get out and mate.
    pub break_outs: usize,
    /// Searches for a shelter for the white king.
    pub shelters: usize,
}

impl std::iter::Sum for Attempts {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self {
            plays: a.plays + b.plays,
            turns: a.turns + b.turns,
            races: a.races + b.races,
            fights: a.fights + b.fights,
            break_outs: a.break_outs + b.break_outs,
            shelters: a.shelters + b.shelters,
        })
    }
}

/// A turn at which some other move has no proved bound, or an assumed value. A move that the source
/// writes once counts once, however often it is played.
#[derive(Clone, Debug)]
pub struct OpenTurn {
    pub site: Site,
    pub side: Side,
    /// Kinds of move not covered, in words.
    pub uncovered: Vec<String>,
    /// The square of the piece in the example of each kind, as far as there are examples.
    pub movers: Vec<Option<Square>>,
    /// The item of the source that writes the turn, such as `gadget tower`. The checker leaves it out.
    pub item: Option<String>,
    /// The author's `assume` text.
    pub assume: Option<String>,
    /// The threats that were verified for this turn.
    pub threats: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub site: Site,
    /// A short lower-case sentence.
    pub message: String,
    pub notes: Vec<String>,
    pub witness: Option<Witness>,
}

impl Fault {
    pub fn at(site: &Site, message: impl Into<String>) -> Self {
        Self { site: site.clone(), message: message.into(), notes: Vec::new(), witness: None }
    }

    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }
}

/// A fault as it shows on the concrete board.
#[derive(Clone, Debug)]
pub struct Witness {
    /// The parameters and then the choices, in the order made.
    pub choices: Vec<(String, Int)>,
    /// Where play starts, for these parameters.
    pub start: Position,
    /// The legal moves that lead to the fault. Where one side moves twice, the other has passed.
    pub moves: Vec<Move>,
    /// The moves of a threat that were tried after those. Where one side moves twice, the other passes.
    pub trial: Vec<Move>,
    /// The move of the line that is at fault there, if it is a move.
    pub faulty: Option<Move>,
    /// Whether `faulty` is written in a line, rather than ruled out by a lemma.
    pub is_in_line: bool,
    /// A better move and how play goes on after it, if that is the fault.
    pub better: Vec<Move>,
    /// The squares to look at, the most important first.
    pub squares: Vec<Square>,
}

impl Witness {
    /// The position for these values of the parameters, with no move played.
    pub fn at_start(setting: &Setting, values: &Assignment, start: Position) -> Self {
        let named = |var: &Var| (setting.names.of(*var), values.get(*var));
        let (moves, trial, better, squares) = Default::default();
        Self {
            choices: setting.parameters.iter().map(named).collect(),
            start,
            moves,
            trial,
            faulty: None,
            is_in_line: false,
            better,
            squares,
        }
    }
}

/// What one part of a line adds to the value.
#[derive(Clone, Debug)]
pub struct Derived {
    /// How many loops and branches lie round it.
    pub depth: usize,
    pub span: Span,
    /// Such as `n rounds of 2` or `the supremum over h`.
    pub what: String,
    pub value: String,
}

//! Statements that are to become theorems, and the proofs that are kept of them.

use std::sync::Arc;

use super::builder::{Built, Unbuilt, derive};
use super::strategy::Strategy;
use crate::arith::Var;
use crate::claim::{Certificate, Derivation, Fault, Site};
use crate::kernel::{Inference, Rejection, Statement};
use crate::parallel;

/// A statement, and what a search found for it.
pub struct Obligation {
    pub statement: Arc<Statement>,
    /// What the strategy calls the statement's parameters.
    pub parameters: Vec<Var>,
    pub strategy: Strategy,
}

/// Derivations that the kernel has followed. They may still rest on lemmas.
#[derive(Default)]
pub struct Followed {
    pub derivations: Vec<Arc<Derivation>>,
    pub inferences: Vec<Inference>,
}

/// Keeps proofs from one check to the next. What it gives back is checked again, so it may be anything.
pub trait Cache: Sync {
    /// `context` is whatever else decides if a proof is found.
    fn load(&self, statement: &Arc<Statement>, context: &str) -> Option<Certificate>;
    fn save(&self, statement: &Arc<Statement>, context: &str, proof: Certificate);
}

impl Cache for () {
    fn load(&self, _: &Arc<Statement>, _: &str) -> Option<Certificate> {
        None
    }

    fn save(&self, _: &Arc<Statement>, _: &str, _: Certificate) {}
}

impl Followed {
    pub fn new(obligations: Vec<Obligation>) -> Built<Self> {
        let each = parallel::map(obligations.into_iter(), |it| {
            derive(it.statement, &it.parameters, &it.strategy)
        });
        Self::of(each.into_iter().collect::<Built<_>>()?)
    }

    pub fn of(derivations: Vec<Derivation>) -> Built<Self> {
        let inferences = parallel::map(derivations.iter(), Derivation::check);
        let inferences = inferences.into_iter().collect::<Result<_, _>>()?;
        Ok(Self { derivations: derivations.into_iter().map(Arc::new).collect(), inferences })
    }

    /// What the cache has for the statement, if the kernel follows it and it rests only on these lemmas.
    pub fn load(
        cache: &dyn Cache,
        statement: &Arc<Statement>,
        context: &str,
        lemmas: &[Arc<Statement>],
    ) -> Option<Self> {
        let kept = cache.load(statement, context)?.derivations;
        let (last, own) = kept.split_last().filter(|(last, _)| last.statement == *statement)?;
        let now = |old: &Arc<Statement>| match own.iter().any(|it| Arc::ptr_eq(&it.statement, old))
        {
            true => Some(old.clone()),
            false if Arc::ptr_eq(&last.statement, old) => Some(statement.clone()),
            false => lemmas.iter().find(|it| *it == old).cloned(),
        };
        let renewed = |old: &Arc<Derivation>| {
            let lemmas = old.lemmas.iter().map(now).collect::<Option<_>>()?;
            Some(Derivation { statement: now(&old.statement)?, proof: old.proof.clone(), lemmas })
        };
        Self::of(kept.iter().map(renewed).collect::<Option<_>>()?).ok()
    }

    /// Under the last statement.
    pub fn save(&self, cache: &dyn Cache, context: &str) {
        if let Some(last) = self.derivations.last() {
            let conclusions = self.derivations.iter().map(|it| it.statement.clone()).collect();
            cache.save(
                &last.statement,
                context,
                Certificate { derivations: self.derivations.clone(), conclusions, chase: None },
            );
        }
    }
}

impl Unbuilt {
    pub fn fault(self, site: &Site) -> Fault {
        let bug = "this is a bug in `ich`, and says nothing of the claim; please report it";
        let unwritten = Fault::at(site, "no proof is written for the kernel");
        match self {
            Self::Rejected(why) => Fault::at(site, "the kernel rejects the proof that was found")
                .note(why.words())
                .note(bug),
            Self::NoPlan => unwritten.note(bug),
            Self::TooLarge => unwritten.note("it would be too large"),
            Self::Inexpressible(why) => unwritten.note(why),
        }
    }
}

impl Rejection {
    /// What is wrong with the proof, as a short lower-case sentence.
    pub fn words(self) -> &'static str {
        match self {
            Self::Malformed => "a variable is out of scope, or a number is out of range",
            Self::WrongRule => "a rule does not fit its goal",
            Self::MissingCase => "a case is missing",
            Self::MissingMove => "a move is left out",
            Self::UnsureMove => "a move may be impossible",
            Self::MissedJump => "a jump may be compulsory",
            Self::WeakBound => "a bound is too weak",
            Self::NegativeBound => "a bound may have a negative coefficient",
            Self::UnmetCondition => "the conditions of a lemma may not hold",
            Self::OutsidePattern => "a position may not be one of a lemma's",
            Self::OutsideRegion => "a piece may leave its region",
            Self::NoCell => "a square may not be the anchor of a cell",
            Self::OutsideState => "a cell may not be in the state that is named",
            Self::EndlessTally => "infinitely many cells may have a weight",
            Self::NoFight => "a fight is not shown to be won in time",
            Self::Overlap => "two cells may overlap",
            Self::LateColumn => "only the first two columns of a matrix may have squares over them",
            Self::NoDescent => "a way may not lead down a tree of the stated rank",
            Self::NoThrone => "the black king and White's other pieces are not sealed in one room",
            Self::NoPrison => "Red is not compelled to take a prisoner at each move",
            Self::NoMate => "the threat in the throne room may not mate",
            Self::MayBeInCheck => "the white king may be left in check",
            Self::NoCheck => "a move may give no check",
            Self::OutsideFrame => "a move may come from a square of which nothing is known",
            Self::UnprovedLemma => "a lemma that is used is not proved",
            Self::TooHard => "a question of arithmetic is too hard, or a chase is too large",
        }
    }
}

//! Statements with their proofs, as they are kept and passed on.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::kernel::chase::{self, Chase};
use crate::kernel::{self, Inference, Proof, Rejection, Statement, Theorem};

#[derive(Clone, Debug)]
pub struct Derivation {
    pub statement: Arc<Statement>,
    pub proof: Proof,
    /// What the proof's `Use` rules name.
    pub lemmas: Arc<[Arc<Statement>]>,
}

impl Derivation {
    pub fn check(&self) -> Result<Inference, Rejection> {
        kernel::check(&self.statement, &self.proof, &self.lemmas)
    }
}

/// All that the kernel needs to make theorems of some statements.
#[derive(Clone, Debug, Default)]
pub struct Certificate {
    /// A derivation that is used before any move comes before those that use it.
    pub derivations: Vec<Arc<Derivation>>,
    pub conclusions: Vec<Arc<Statement>>,
    /// The proof of a chase stands alone.
    pub chase: Option<(Arc<Chase>, Arc<chase::Proof>)>,
}

/// What stands behind a `proved`.
#[derive(Clone, Debug)]
pub struct Proved {
    pub theorems: Vec<Theorem>,
    pub chase: Option<chase::Theorem>,
    /// Its conclusions are the statements of those theorems.
    pub certificate: Certificate,
}

impl Certificate {
    /// It keeps those of the derivations that the conclusions rest on.
    pub fn new<'a>(
        derivations: impl Iterator<Item = &'a Arc<Derivation>> + Clone,
        conclusions: Vec<Arc<Statement>>,
    ) -> Self {
        let of: FxHashMap<_, _> =
            derivations.clone().map(|it| (Arc::as_ptr(&it.statement), it)).collect();
        let (mut needed, mut pending) = (FxHashSet::default(), Vec::from_iter(&conclusions));
        while let Some(statement) = pending.pop().map(Arc::as_ptr) {
            if needed.insert(statement) {
                pending.extend(of.get(&statement).into_iter().flat_map(|it| it.lemmas.iter()));
            }
        }
        let kept = derivations.filter(|it| needed.contains(&Arc::as_ptr(&it.statement)));
        Self { derivations: kept.cloned().collect(), conclusions, chase: None }
    }

    /// The theorems of its conclusions, each once, from the kernel alone.
    pub fn verify(&self) -> Result<Vec<Theorem>, Rejection> {
        let inferences = crate::parallel::map(self.derivations.iter(), |it| it.check());
        let all = kernel::conclude([], &inferences.into_iter().collect::<Result<Vec<_>, _>>()?)?;
        let mut of: FxHashMap<_, _> =
            all.into_iter().map(|it| (Arc::as_ptr(it.statement()), it)).collect();
        Ok(self.conclusions.iter().filter_map(|it| of.remove(&Arc::as_ptr(it))).collect())
    }
}

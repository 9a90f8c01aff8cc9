//! Statements that are to become theorems, and the proofs that are kept of them.

use std::sync::Arc;

use super::builder::{Built, derive};
use super::strategy::Strategy;
use crate::arith::Var;
use crate::claim::{Certificate, Derivation};
use crate::kernel::{Inference, Statement};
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

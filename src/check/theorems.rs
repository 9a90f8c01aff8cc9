//! The kernel's theorems for a claim. A bound counts as shown only when it has one.

use std::sync::Arc;

use super::Judge;
use crate::board::Side;
use crate::cells::{self, Stated};
use crate::certify::{Built, Followed, Obligation, Strategy, Unbuilt};
use crate::claim::{Certificate, Claim, Fault, Proved};
use crate::kernel::{self, Statement, Theorem};
use crate::prove::Goal;

/// A claim with more single pieces is seldom proved, and even to look its proof up takes long.
const PIECES: usize = 10_000;

/// What has been proved of a claim so far.
#[derive(Default)]
pub struct Theorems {
    /// That the position is legal, and each bound.
    conclusions: Vec<Theorem>,
    followed: Followed,
}

impl Judge<'_> {
    /// The bound that needs the turns of `side` closed.
    pub(super) fn goal(&self, side: Side) -> Goal {
        let value = self.claim.value.clone();
        if side == Side::Black { Goal::AtMost(value) } else { Goal::AtLeast(value) }
    }

    pub(super) fn statement(&self, side: Side) -> Built<Arc<Statement>> {
        let goal = self.goal(side).at_least_as_strong();
        self.claim
            .setting
            .statement(&goal.ok_or(Unbuilt::Inexpressible("the bound is not linear"))?)
    }

    /// What else decides whether a proof is found.
    fn context(&self) -> String {
        let line = self.claim.line.as_ref().map(|line| line.outline());
        format!("{} {}", self.options.context(), line.unwrap_or_default())
    }

    /// Settles a bound by a proof from the cache, if there is one.
    pub(super) fn recall(&mut self, side: Side) -> bool {
        if self.claim.setting.position.pieces.len() > PIECES {
            return false;
        }
        let kept = |statement| {
            Followed::load(self.cache, &statement, &self.context(), &self.lemmas.statements())
        };
        self.statement(side)
            .ok()
            .and_then(kept)
            .is_some_and(|proof| self.conclude(side, proof).is_ok())
    }

    /// Settles a bound by a strategy for the start, which may use the lemmas of a line.
    pub(super) fn settle(
        &mut self,
        side: Side,
        mut lemmas: Vec<Obligation>,
        strategy: Strategy,
    ) -> Built<()> {
        let parameters = self.claim.setting.parameters.clone();
        lemmas.push(Obligation { statement: self.statement(side)?, parameters, strategy });
        let proof = Followed::new(lemmas)?;
        // A check that finds its proof in the cache would not make these notes again.
        if self.report.notes.is_empty() {
            proof.save(self.cache, &self.context());
        }
        self.conclude(side, proof)
    }

    /// Settles a bound from the lemmas with overlays, if some are on that side.
    pub(super) fn by_cells(&mut self, side: Side) -> Option<Result<(), Fault>> {
        let goal =
            self.goal(side).at_least_as_strong().filter(|it| self.lemmas.has_overlays(it))?;
        let (Claim { name, setting, .. }, lemmas) = (self.claim, self.lemmas.stated());
        let site = self.site.clone();
        let mut settle = || {
            let own =
                Stated::new(name, setting, &[], &goal, false).map_err(|why| why.fault(&site))?;
            let found = cells::prove(&own, lemmas, lemmas.len(), (setting, &site), self.options);
            let proof = Followed::of(vec![found.map_err(|mut faults| faults.swap_remove(0))?]);
            proof.iter().for_each(|it| it.save(self.cache, &self.context()));
            proof.and_then(|it| self.conclude(side, it)).map_err(|why| why.fault(&site))
        };
        Some(settle())
    }

    fn conclude(&mut self, side: Side, proof: Followed) -> Built<()> {
        if self.theorems.conclusions.is_empty() {
            let statement = self.claim.setting.statement(&kernel::Goal::Legal)?;
            self.add(Followed::new(vec![Obligation {
                statement,
                parameters: Vec::new(),
                strategy: Vec::new(),
            }])?)?;
        }
        self.add(proof)?;
        *if side == Side::Black { &mut self.report.upper } else { &mut self.report.lower } = true;
        Ok(())
    }

    /// The last statement is the one that is wanted.
    fn add(&mut self, proof: Followed) -> Built<()> {
        let theorem = kernel::conclude(self.lemmas.theorems(), &proof.inferences)?.pop();
        self.theorems.conclusions.extend(theorem);
        self.theorems.followed.derivations.extend(proof.derivations);
        Ok(())
    }

    /// The proof of the claim, if each bound that it needs has a theorem.
    pub(super) fn proved(&self) -> Option<Proved> {
        let Theorems { conclusions, followed } = &self.theorems;
        let has = |goal: Built<Arc<Statement>>| {
            goal.is_ok_and(|it| conclusions.iter().any(|known| *known.statement() == it))
        };
        let bounds = self.sides().into_iter().map(|side| self.statement(side));
        bounds.chain([self.claim.setting.statement(&kernel::Goal::Legal)]).all(has).then(|| {
            let statements = conclusions.iter().map(|it| it.statement().clone()).collect();
            let certificate = Certificate::new(
                self.lemmas.derivations().chain(&followed.derivations),
                statements,
            );
            Proved { theorems: conclusions.clone(), chase: None, certificate }
        })
    }

    /// The lemmas of the file that the proofs so far use.
    pub(super) fn used(&self) -> impl Iterator<Item = usize> {
        self.theorems.followed.derivations.iter().flat_map(|it| self.lemmas.used_by(it))
    }
}

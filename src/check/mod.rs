//! The verdict on a claim.

mod chase;
mod line;
mod outright;
mod setting;
#[cfg(test)]
pub mod tests;
mod theorems;
mod threats;

pub use setting::{two_kings, validate};

use crate::arith::Facts;
use crate::board::Side;
use crate::certify::Cache;
use crate::claim::{Claim, Fault, Kind, Lemma, Options, Proved, Report, Site, Tree, Verdict};
use crate::ordinal::is_ordinal;
use crate::parallel;
use crate::prove::{Closer, Induction, Lemmas, Prover, Threats};
use crate::refute::{Attacker, Search};
use crate::symbolic::SymbolicBoard;

/// `advance` is called for each lemma that is done.
pub fn lemmas(
    lemmas: &[Lemma],
    cache: &dyn Cache,
    advance: &(dyn Fn() + Sync),
    options: &Options,
) -> Lemmas {
    Lemmas::verify(lemmas, cache, advance, options)
}

pub fn claim(claim: &Claim, lemmas: &Lemmas, cache: &dyn Cache, options: &Options) -> Report {
    check(claim, lemmas, &Search::default(), cache, options)
}

/// Threats can be half the work, so another thread verifies them. Unless they all hold within the
/// fuel, the claim is judged again in order, to find its first fault.
fn check(
    claim: &Claim,
    lemmas: &Lemmas,
    attacker: &dyn Attacker,
    cache: &dyn Cache,
    options: &Options,
) -> Report {
    let judged = |threats| judge(claim, lemmas, attacker, cache, options, threats);
    let Some(line) = claim.line.as_ref().filter(|line| threats::any(line)) else {
        return judged(Threats::Verify);
    };
    let (mut report, apart) =
        parallel::join(|| judged(Threats::Skip), || threats::verify(claim, line, options));
    match apart {
        Some((steps, findings)) if report.steps + steps < options.fuel => {
            report.steps += steps;
            report.findings.extend(findings);
            report
        }
        // The line itself goes wrong, which comes before any threat.
        _ if report.verdict() == Verdict::Failed && report.value.is_none() => report,
        _ => judged(Threats::Verify),
    }
}

fn judge(
    claim: &Claim,
    lemmas: &Lemmas,
    attacker: &dyn Attacker,
    cache: &dyn Cache,
    options: &Options,
    threats: Threats,
) -> Report {
    let (facts, proved) = (options.facts(), lemmas.proved());
    let prover = Prover::new(&proved);
    let closer = Closer {
        prover: &prover,
        setting: &claim.setting,
        effort: options.effort,
        thorough: options.explain,
        in_vain: 0.into(),
    };
    let report = Report::undecided(claim.value.show(&claim.setting.names));
    let (site, theorems) = (claim.span.into(), Default::default());
    let mut judge =
        Judge { claim, site, lemmas, closer, attacker, cache, options, threats, theorems, report };
    let (outcome, proof) = judge.outcome(&facts);
    let searched = prover.used.take().into_iter().filter(|_| proof.is_none());
    judge.report.lemmas = lemmas.names(judge.used().chain(searched).collect());
    let mut report = judge.report;
    (report.steps, report.findings) = (facts.meter().used(), facts.meter().take_findings());
    match (outcome, proof) {
        (_, Some(proof)) => report.prove(proof),
        (Ok(()), _) if !report.open.is_empty() && !facts.meter().is_spent() => {
            report.give(Verdict::Conditional)
        }
        (Err(Rejection(verdict, fault)), _)
            if fault.witness.is_some() || !facts.meter().is_spent() =>
        {
            report.faults.push(*fault);
            report.give(verdict);
        }
        _ => report.faults.push(options.out_of_fuel(&claim.span.into())),
    }
    if report.verdict() == Verdict::Failed {
        (report.upper, report.lower) = (false, false);
    }
    report
}

struct Rejection(Verdict, Box<Fault>);

impl From<Fault> for Rejection {
    fn from(fault: Fault) -> Self {
        Self(Verdict::Failed, Box::new(fault))
    }
}

fn undecided(fault: Fault) -> Rejection {
    Rejection(Verdict::Undecided, Box::new(fault))
}

struct Judge<'a> {
    claim: &'a Claim,
    site: Site,
    lemmas: &'a Lemmas,
    closer: Closer<'a>,
    attacker: &'a dyn Attacker,
    cache: &'a dyn Cache,
    options: &'a Options,
    threats: Threats,
    theorems: theorems::Theorems,
    report: Report,
}

impl<'a> Judge<'a> {
    /// Where the rule for a chase does not settle a position that has no matrix, the others may.
    fn outcome(&mut self, facts: &Facts) -> (Result<(), Rejection>, Option<Proved>) {
        let mut doubt = None;
        if let Some(setting) = &self.claim.chase {
            match self.chase(setting, facts) {
                Ok(proof) => return (Ok(()), Some(proof)),
                Err(Rejection(Verdict::Undecided, fault)) if setting.chase.matrix.is_none() => {
                    (doubt, self.report.upper, self.report.lower) = (Some(fault), false, false);
                }
                Err(why) => return (Err(why), None),
            }
        }
        match (self.claim(facts), doubt) {
            (Ok(()), _) => (Ok(()), self.report.open.is_empty().then(|| self.proved()).flatten()),
            (Err(Rejection(Verdict::Undecided, fault)), Some(chase)) => {
                let note = format!("as a chase it is not proved either: {}", chase.message);
                (
                    Err(undecided(if chase.witness.is_some() { *chase } else { fault.note(note) })),
                    None,
                )
            }
            (why, _) => (why, None),
        }
    }

    /// If this succeeds and leaves nothing open, the claim is proved.
    fn claim(&mut self, facts: &Facts) -> Result<(), Rejection> {
        let Claim { setting, value, line, kind, .. } = self.claim;
        let facts = facts.and(setting.given.iter().cloned());
        let facts = facts.ok_or_else(|| {
            Fault::at(&self.site, "no values of the parameters satisfy the `where`")
        })?;
        if let Some((verdict, fault)) = setting::fault(setting, &facts) {
            return Err(Rejection(verdict, Box::new(Fault { site: self.site.clone(), ..fault })));
        } else if !is_ordinal(&facts, value) {
            return Err(Fault::at(
                &self.site,
                "a coefficient of the claimed value may be negative",
            )
            .into());
        }
        let scene = SymbolicBoard::of(&setting.position, &setting.loose, &facts);
        match line {
            _ if let Some(tree) = &self.claim.tree => self.tree(tree, &facts),
            Some(line) => self.line(line, scene, &facts),
            None if *kind == Kind::Delays => {
                Err(Fault::at(&self.site, "a claim of a delay needs a line").into())
            }
            None => self.search(&scene, &facts),
        }
    }

    /// The rule for a tree always leaves something open, so it proves nothing outright.
    fn tree(&mut self, tree: &Tree, facts: &Facts) -> Result<(), Rejection> {
        let Claim { setting, kind, value, .. } = self.claim;
        let induction = Induction { tree, setting, prover: self.closer.prover };
        let (derived, _) = induction.value(facts).map_err(|fault| {
            Rejection(
                if fault.witness.is_some() { Verdict::Failed } else { Verdict::Undecided },
                fault,
            )
        })?;
        self.report.value = Some(derived.to_string());
        let holds = value.as_ordinal().is_some_and(|claimed| match kind {
            Kind::Exactly | Kind::Delays | Kind::Encodes => derived == claimed,
            Kind::AtMost => derived <= claimed,
            Kind::AtLeast => derived >= claimed,
        });
        if !holds {
            let message =
                format!("the tiles give the value {derived}, not {}", self.report.claimed);
            return Err(Fault::at(&self.site, message).into());
        }
        let sides = self.sides();
        self.report.open = induction.ledger();
        self.report.open.retain(|open| sides.contains(&open.side));
        Ok(())
    }

    /// The sides whose turns the claim needs closed: Black's for an upper bound, White's for a lower.
    fn sides(&self) -> Vec<Side> {
        match self.claim.kind {
            Kind::Exactly | Kind::Delays | Kind::Encodes => Side::BOTH.into(),
            Kind::AtMost => vec![Side::Black],
            Kind::AtLeast => vec![Side::White],
        }
    }
}

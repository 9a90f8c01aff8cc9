//! The verdict on a claim.

use super::advisor::Advisor;
use super::better::Refuter;
use super::bound::{Goal, Prover};
use super::claim::{Claim, Kind, Line, Site};
use super::closing::{Closer, Slack};
use super::lemma::Lemmas;
use super::order::{exceeds, is_ordinal};
use super::report::{Fault, Options, Report, Verdict};
use super::trace::{Place, Tracer};
use super::tree::{Induction, Tree};
use super::walk::{Ledger, Suspect, Walk};
use super::words::{example, example_move, for_example};
use super::{replay, setting};
use crate::arith::Facts;
use crate::board::Side;
use crate::ordinal::Ordinal;
use crate::symbolic::Scene;

/// The steps of the search for a claim that has no line, for the least effort.
const STEPS: u64 = 2_000_000;
/// The same for the search that tries to show the opposite of a claim.
const STEPS_TO_CONTRADICT: u64 = 100_000;

pub fn check(claim: &Claim, lemmas: &Lemmas, advisor: &dyn Advisor, options: &Options) -> Report {
    let (facts, proved) = (options.facts(), lemmas.proved());
    let prover = Prover::new(&proved, advisor);
    let closer = Closer {
        prover: &prover,
        setting: &claim.setting,
        effort: options.effort,
        thorough: options.explain,
    };
    let report = Report::undecided(claim.value.show(&claim.setting.names));
    let mut judge = Judge { claim, site: claim.span.into(), closer, advisor, options, report };
    let outcome = judge.claim(&facts);
    let mut report = judge.report;
    (report.steps, report.findings) = (facts.meter().used(), facts.meter().take_findings());
    report.lemmas = lemmas.names(prover.used.take());
    report.verdict = match outcome {
        Ok(()) if report.open.is_empty() => Verdict::Proved,
        Ok(()) if !facts.meter().is_spent() => Verdict::Conditional,
        Err(Setback(verdict, fault)) if fault.witness.is_some() || !facts.meter().is_spent() => {
            report.faults.push(*fault);
            verdict
        }
        _ => {
            let message = format!("the check used up its {} steps of fuel", options.fuel);
            report
                .faults
                .push(Fault::at(&claim.span.into(), message).note("`--fuel` raises the limit"));
            Verdict::Undecided
        }
    };
    if report.verdict == Verdict::Failed {
        (report.upper, report.lower) = (false, false);
    }
    report
}

struct Setback(Verdict, Box<Fault>);

impl From<Fault> for Setback {
    fn from(fault: Fault) -> Self {
        Self(Verdict::Failed, Box::new(fault))
    }
}

fn undecided(fault: Fault) -> Setback {
    Setback(Verdict::Undecided, Box::new(fault))
}

struct Judge<'a> {
    claim: &'a Claim,
    site: Site,
    closer: Closer<'a>,
    advisor: &'a dyn Advisor,
    options: &'a Options,
    report: Report,
}

impl<'a> Judge<'a> {
    /// If this succeeds and leaves nothing open, the claim is proved.
    fn claim(&mut self, facts: &Facts) -> Result<(), Setback> {
        let Claim { setting, value, line, kind, .. } = self.claim;
        let facts = facts.and(setting.given.iter().cloned());
        let facts = facts.ok_or_else(|| {
            Fault::at(&self.site, "no values of the parameters satisfy the `where`")
        })?;
        if let Some((verdict, fault)) = setting::fault(setting, &facts) {
            return Err(Setback(verdict, Box::new(Fault { site: self.site.clone(), ..fault })));
        } else if !is_ordinal(&facts, value) {
            return Err(Fault::at(
                &self.site,
                "a coefficient of the claimed value may be negative",
            )
            .into());
        }
        let scene = Scene::of(&setting.position, &setting.loose, &facts);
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
    fn tree(&mut self, tree: &Tree, facts: &Facts) -> Result<(), Setback> {
        let Claim { setting, kind, value, .. } = self.claim;
        let induction = Induction { tree, setting, prover: self.closer.prover };
        let (derived, _) = induction.value(facts).map_err(|fault| {
            Setback(
                if fault.witness.is_some() { Verdict::Failed } else { Verdict::Undecided },
                fault,
            )
        })?;
        self.report.value = Some(derived.to_string());
        let holds = value.as_ordinal().is_some_and(|claimed| match kind {
            Kind::Exactly | Kind::Delays => derived == claimed,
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
            Kind::Exactly | Kind::Delays => Side::BOTH.into(),
            Kind::AtMost => vec![Side::Black],
            Kind::AtLeast => vec![Side::White],
        }
    }

    /// A case in which one bound is not shown from the start position, by lemmas and search alone.
    fn unbounded(&self, scene: &Scene, facts: &Facts, side: Side, plies: usize) -> Option<Facts> {
        let value = self.claim.value.clone();
        let goal = if side == Side::Black { Goal::AtMost(value) } else { Goal::AtLeast(value) };
        self.doubt(scene, facts, &goal, plies, STEPS)
    }

    fn doubt(
        &self,
        scene: &Scene,
        facts: &Facts,
        goal: &Goal,
        plies: usize,
        steps: u64,
    ) -> Option<Facts> {
        let search = || {
            self.closer.prover.doubts(scene, facts, self.claim.setting.position.turn, goal, plies)
        };
        facts.meter().within(steps.saturating_mul(self.options.effort.max(1)), search).pop()
    }

    /// Fails if the opposite of one bound is shown from the start position, for all parameters.
    fn contradict(
        &self,
        scene: &Scene,
        facts: &Facts,
        side: Side,
        plies: usize,
    ) -> Result<(), Fault> {
        let past = |by: i64| self.claim.value.raised(Ordinal::ZERO, by);
        let (goal, relation) = match side {
            Side::Black => (Goal::AtLeast(past(1)), "has no value, or more than"),
            Side::White => (Goal::AtMost(past(-1)), "has a value less than"),
        };
        match self.doubt(scene, facts, &goal, plies, STEPS_TO_CONTRADICT) {
            Some(_) => Ok(()),
            None => Err(Fault::at(
                &self.site,
                format!("the position {relation} {}", self.report.claimed),
            )
            .note("this is proved from the start position, by the lemmas and a short search")),
        }
    }

    fn settle(&mut self, side: Side) {
        *if side == Side::Black { &mut self.report.upper } else { &mut self.report.lower } = true;
    }

    fn search(&mut self, scene: &Scene, facts: &Facts) -> Result<(), Setback> {
        let (setting, mut fault) = (&self.claim.setting, None);
        for side in self.sides() {
            let Some(doubt) = self.unbounded(scene, facts, side, self.closer.plies() + 1) else {
                self.settle(side);
                continue;
            };
            let bound = if side == Side::Black { "upper" } else { "lower" };
            let message = format!("the {bound} bound is not shown{}", for_example(&doubt, setting));
            let culprit =
                self.closer.prover.culprit.take().filter(|_| side == setting.position.turn);
            let culprit = culprit.map(|(case, motion)| {
                format!("no bound is found after {}", example_move(&case, &motion, setting))
            });
            let found =
                Fault { notes: culprit.into_iter().collect(), ..Fault::at(&self.site, message) };
            self.contradict(scene, facts, side, self.closer.plies() + 1)?;
            fault.get_or_insert(found.note(
                "with no line, only lemmas and a short search are tried; `--effort` deepens it",
            ));
        }
        self.report.value =
            (self.report.upper && self.report.lower).then(|| self.report.claimed.clone());
        fault.map_or(Ok(()), |fault| Err(undecided(fault)))
    }

    fn line(&mut self, line: &'a Line, scene: Scene, facts: &Facts) -> Result<(), Setback> {
        let Claim { setting, kind, value, .. } = self.claim;
        let is_delay = *kind == Kind::Delays;
        let tracer = Tracer { game: setting.position.game, names: &setting.names };
        let start = Place {
            facts: facts.clone(),
            turn: setting.position.turn,
            scope: setting.parameters.clone(),
        };
        let trace = tracer.line(&line.steps, &line.end, start)?;
        let walk = Walk::new(&tracer, &trace, scene.clone());
        self.settle_doubts(line, walk.suspects(is_delay)?)?;
        self.compare(&walk, facts)?;
        for threat in walk.turns().flat_map(|turn| &turn.play.threats) {
            if !self.report.threats.contains(&threat.name) {
                self.report.threats.push(threat.name.clone());
            }
        }

        // A bound that a lemma gives outright needs no turn closed.
        let is_outright =
            |side: &Side| !is_delay && self.unbounded(&scene, facts, *side, 0).is_none();
        let (outright, needed): (Vec<_>, Vec<_>) = self.sides().into_iter().partition(is_outright);
        let mut ledger = Ledger::default();
        walk.close(
            &self.closer,
            &needed,
            (!is_delay).then(|| Slack::of(value, facts)).as_ref(),
            &mut ledger,
        );
        let (open, closed): (Vec<_>, Vec<_>) =
            needed.into_iter().filter(|_| !is_delay).partition(|side| ledger.gaps[*side as usize]);
        if self.closer.prover.has_lemmas() {
            open.into_iter().try_for_each(|side| self.contradict(&scene, facts, side, 2))?;
        }
        outright.into_iter().chain(closed).for_each(|side| self.settle(side));
        if is_delay && ledger.open.is_empty() {
            return Err(Fault::at(
                &self.site,
                "a line that ends in mate has a value: claim that instead",
            )
            .into());
        }

        let unforced = ledger.unforced.iter().map(|(play, _)| play.site.span);
        let turns: Vec<_> = ledger
            .open
            .iter()
            .filter(|_| !is_delay)
            .map(|open| open.site.span)
            .chain(unforced)
            .collect();
        (self.report.open, self.report.notes) = (ledger.open, ledger.notes);
        let refuter = Refuter {
            claim: self.claim,
            walk: &walk,
            advisor: self.advisor,
            options: self.options,
        };
        self.report.notes.extend(refuter.run(line, facts, &turns)?);
        match ledger.unforced.into_iter().next() {
            Some((play, other)) => Err(undecided(
                Fault::at(&play.site, "the move is not shown to be forced")
                    .note(format!("not covered: {other}")),
            )),
            None => Ok(()),
        }
    }

    /// A doubt that replays is a failure, and any other leaves the claim undecided.
    fn settle_doubts(&self, line: &'a Line, suspects: Vec<Suspect<'a>>) -> Result<(), Setback> {
        let setting = &self.claim.setting;
        // Once the fuel is spent everything is in doubt, and a long replay would be for nothing.
        let likely = suspects.iter().filter(|suspect| !suspect.doubt.facts.meter().is_spent());
        for Suspect { doubt, detour, reply } in likely.take(3) {
            let (Some(values), _) = example(&doubt.facts, setting.parameters.iter().copied())
            else {
                continue;
            };
            if let Some(fault) = replay::witness(setting, line, &values, detour, *reply) {
                return Err(fault.into());
            }
        }
        let Some(Suspect { doubt, .. }) = suspects.first() else { return Ok(()) };
        let fault = Fault::at(&doubt.site, format!("it is not shown that {}", doubt.what));
        let note = format!(
            "no play that was tried goes wrong, though one may{}",
            for_example(&doubt.facts, setting)
        );
        Err(undecided(fault.note(note)))
    }

    /// Compares the value of the line with the claim.
    fn compare(&mut self, walk: &Walk, facts: &Facts) -> Result<(), Setback> {
        let Claim { setting, kind, value: claimed, .. } = self.claim;
        let (derived, names) = (&walk.worth.total, &setting.names);
        let cases = derived.cases(facts);
        let cases = cases.map_err(|reason| {
            undecided(Fault::at(&self.site, format!("the line's value is unknown, since {reason}")))
        })?;
        let above: Vec<_> =
            cases.iter().flat_map(|(case, value)| exceeds(case, value, claimed)).collect();
        let below: Vec<_> =
            cases.iter().flat_map(|(case, value)| exceeds(case, claimed, value)).collect();
        let shown = if above.is_empty() && below.is_empty() {
            claimed.show(names)
        } else {
            derived.show(facts, names)
        };
        self.report.value = Some(shown.clone());
        let above = above
            .iter()
            .filter(|_| *kind != Kind::AtLeast)
            .map(|case| (case, std::cmp::Ordering::Greater));
        let below = below
            .iter()
            .filter(|_| *kind != Kind::AtMost)
            .map(|case| (case, std::cmp::Ordering::Less));
        let wrong: Vec<_> = above.chain(below).collect();
        if self.options.explain || !wrong.is_empty() {
            self.report.derivation = walk.worth.derivation(walk.trace, names);
        }
        let sure = wrong.iter().find(|(case, order)| {
            let values = case.example(&setting.parameters);
            values.is_some_and(|values| {
                derived
                    .evaluate(&values)
                    .is_ok_and(|value| value.cmp(&claimed.evaluate(&values)) == *order)
            })
        });
        match (sure, wrong.first()) {
            (Some((case, _)), _) => {
                let relation = match kind {
                    Kind::AtMost => "which is more than",
                    Kind::AtLeast => "which is less than",
                    Kind::Exactly | Kind::Delays => "not",
                };
                let message = format!(
                    "the line has value {shown}, {relation} {}{}",
                    self.report.claimed,
                    for_example(case, setting)
                );
                Err(Fault::at(&self.site, message).into())
            }
            (None, Some(_)) => Err(undecided(Fault::at(
                &self.site,
                format!("the line's value, {shown}, is too hard to compare with the claim"),
            ))),
            (None, None) => Ok(()),
        }
    }
}

//! A claim with a line: that it can be played, what it is worth, and which of its turns stay open.

use super::{Judge, Rejection, undecided};
use crate::arith::Facts;
use crate::certify::Unbuilt;
use crate::claim::{Claim, Fault, Kind, Line, example, for_example};
use crate::line::{Context, Tracer};
use crate::ordinal::exceeds;
use crate::prove::{Ledger, LineLemmas, LinePatterns, Slack, Suspect, Walk};
use crate::refute::{self, Target};
use crate::symbolic::SymbolicBoard;

impl<'a> Judge<'a> {
    pub(super) fn line(
        &mut self,
        line: &'a Line,
        scene: SymbolicBoard,
        facts: &Facts,
    ) -> Result<(), Rejection> {
        let Claim { setting, kind, value, .. } = self.claim;
        let is_delay = *kind == Kind::Delays;
        let tracer = Tracer { game: setting.position.game, names: &setting.names };
        let trace = tracer.line(&line.steps, &line.end, Context::start(setting, facts))?;
        let walk = Walk::new(&tracer, &trace, scene.clone());
        self.settle_doubts(line, walk.suspects(is_delay, self.threats)?)?;
        self.compare(&walk, facts)?;
        for threat in walk.turns().flat_map(|turn| &turn.play.threats) {
            if !self.report.threats.contains(&threat.name) {
                self.report.threats.push(threat.name.clone());
            }
        }

        // A bound that a lemma gives outright needs no turn closed.
        let (mut outright, mut needed) = (Vec::new(), Vec::new());
        for side in self.sides() {
            if is_delay {
                needed.push(side);
            } else if !self.recall(side) {
                match self.outright(&scene, facts, side, 0) {
                    Ok(strategy) => outright.push((side, strategy)),
                    Err(_) => needed.push(side),
                }
            }
        }
        let (mut ledger, slack) = (Ledger::default(), Slack::of(value, facts));
        walk.close(&self.closer, &needed, (!is_delay).then_some(&slack), &mut ledger);
        self.report.notes = std::mem::take(&mut ledger.notes);
        let (open, closed): (Vec<_>, Vec<_>) =
            needed.into_iter().filter(|_| !is_delay).partition(|side| ledger.gaps[*side as usize]);
        // The line's own faults come first, since they say where it goes wrong.
        let contradiction = |judge: &Self| {
            let parameters = refute::parameters(setting, line, facts, judge.options.effort);
            let mut tries =
                parameters.iter().flat_map(|values| open.iter().map(move |side| (values, *side)));
            tries.try_for_each(|(values, side)| judge.contradict_at(&scene, facts, values, side))
        };
        for (side, strategy) in outright {
            self.settle(side, Vec::new(), strategy).or_else(|why| self.unproved(why, &ledger))?;
        }
        for side in closed {
            let settled = self.statement(side).and_then(|start| {
                let patterns = LinePatterns::new(line, &scene, &start)?;
                let mut lemmas = LineLemmas::new(&ledger, &slack, side, patterns);
                let strategy = lemmas.line(&walk)?;
                self.settle(side, lemmas.obligations, strategy)
            });
            settled.or_else(|why| self.unproved(why, &ledger))?;
        }
        if is_delay && ledger.open.is_empty() {
            return Err(Fault::at(
                &self.site,
                "a line that ends in mate has a value: claim that instead",
            )
            .into());
        }

        let unforced = ledger.unforced.iter().map(|(play, _)| play.site.span);
        let turns = ledger
            .open
            .iter()
            .filter(|_| !is_delay)
            .map(|open| open.site.span)
            .chain(unforced)
            .collect();
        self.report.open = ledger.open;
        let target = Target {
            claim: self.claim,
            line,
            walk: &walk,
            attacker: self.attacker,
            options: self.options,
        };
        let findings = refute::refute(&target, facts, &turns)?;
        self.report.notes.extend(findings.notes);
        self.report.attempts = findings.attempts;
        if self.options.effort > 0 {
            contradiction(self)?;
        }
        findings.objection.map_or(Ok(()), |objection| Err(undecided(objection)))?;
        match ledger.unforced.into_iter().next() {
            Some((play, other)) => Err(undecided(
                Fault::at(&play.site, "the move is not shown to be forced")
                    .note(format!("not covered: {other}")),
            )),
            None => Ok(()),
        }
    }

    /// A bound has no theorem, though its search succeeded. With an open turn the claim would be none
    /// anyway, and only loses that bound.
    fn unproved(&mut self, why: Unbuilt, ledger: &Ledger) -> Result<(), Rejection> {
        if ledger.open.is_empty() || matches!(why, Unbuilt::Rejected(_)) {
            return Err(undecided(why.fault(&self.site)));
        }
        self.report.notes.push(why.fault(&self.site));
        Ok(())
    }

    /// A doubt that replays is a failure, and any other leaves the claim undecided.
    fn settle_doubts(&self, line: &'a Line, suspects: Vec<Suspect<'a>>) -> Result<(), Rejection> {
        let setting = &self.claim.setting;
        // Once the fuel is spent everything is in doubt, and a long replay would be for nothing.
        let likely = suspects.iter().filter(|suspect| !suspect.doubt.facts.meter().is_spent());
        for Suspect { doubt, detour, reply } in likely.take(3) {
            let (Some(values), _) = example(&doubt.facts, setting.parameters.iter().copied())
            else {
                continue;
            };
            if let Some(fault) = crate::play::witness(setting, line, &values, detour, *reply) {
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
    fn compare(&mut self, walk: &Walk, facts: &Facts) -> Result<(), Rejection> {
        let Claim { setting, kind, value: claimed, .. } = self.claim;
        let (derived, names) = (&walk.value.total, &setting.names);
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
            self.report.derivation = walk.value.derivation(walk.trace, names);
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
                    Kind::Exactly | Kind::Delays | Kind::Encodes => "not",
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

//! A verdict and what it rests on, for people.

use super::judgement::{Case, Judgement, union};
use super::ledger;
use super::report::bound;

use crate::claim::{Derived, Kind, Report, Verdict};
use crate::engine::wording::{Colour, Text};
use crate::formats::smt;
use crate::render::terminal::Style;
use crate::source::{Sources, printable_line};

impl Judgement {
    pub fn text(&self, sources: &Sources, explain: bool, style: Style) -> String {
        let (verdict, mut text) = (self.verdict(), Text::new(style));
        let colour = match verdict {
            Verdict::Proved => Colour::Green,
            Verdict::Conditional => Colour::Yellow,
            Verdict::Undecided => Colour::Magenta,
            Verdict::Failed => Colour::Red,
        };
        text.paint(colour, verdict.name());
        text.line(&format!(": {} ({})", self.statement(), sources.place(self.span)));
        text.line(&self.scope());
        for case @ Case { report, .. } in self.deciding_cases() {
            if let Some(value) = report.value.as_ref().filter(|it| **it != report.claimed) {
                let whose = if self.is_chase { "position" } else { "line" };
                text.line(&format!("  The {whose} has value {value}{}.", self.naming(case)));
            }
        }
        if verdict == Verdict::Conditional && self.kind.is_some_and(|kind| kind != Kind::Delays) {
            let [upper, lower] =
                [Report::upper, Report::lower].map(|it| bound(self.reports().all(it)));
            text.line(&format!("  The line holds. Upper bound {upper}, lower bound {lower}."));
        }
        // A one-sided claim can be proved while the other side's turns are open.
        if verdict == Verdict::Conditional || verdict == Verdict::Proved && explain {
            ledger::write(&mut text, sources, self.game, &self.open(), explain);
            ledger::write_attempts(&mut text, self.reports().map(|report| report.attempts).sum());
        }
        let lemmas = union(self.reports().map(|report| &report.lemmas));
        let threats = union(self.reports().map(|report| &report.threats));
        for (title, names) in [("Lemmas", lemmas), ("Threats", threats)] {
            if explain && !names.is_empty() {
                text.line(&format!("  {title} verified: {}", names.join(", ")));
            }
        }
        for case in self.deciding_cases().iter().filter(|it| !it.report.derivation.is_empty()) {
            text.line(&format!("  How the value is derived{}:", self.naming(case)));
            for Derived { depth, span, what, value } in &case.report.derivation {
                let (indent, place) = ("  ".repeat(*depth), sources.place(*span));
                text.line(&format!("    {indent}{what}: {value} ({place})"));
            }
        }
        text.finish()
    }

    /// The arithmetic behind the verdict as SMT-LIB, if the check recorded it.
    pub fn smt_script(&self, sources: &Sources) -> String {
        let (verdict, place) = (self.verdict().name(), sources.place(self.span));
        let title = format!("{verdict}: {} ({place})", self.statement());
        let findings: Vec<_> = self.reports().flat_map(|it| it.findings.iter().cloned()).collect();
        smt::script(&printable_line(&title), &findings)
    }

    /// What the verdict is about.
    fn scope(&self) -> String {
        let (deciding, all) = (self.deciding_cases().len(), self.cases().len());
        let case = match self.case() {
            Some(case) if deciding < all => format!(" Case: {case} ({deciding} of {all})."),
            Some(case) => format!(" Case: {case}."),
            None => String::new(),
        };
        let fairies = Vec::from_iter(self.game.fairies().map(|it| &*it.name)).join(", ");
        let fairies = if fairies.is_empty() { fairies } else { format!(" with {fairies}") };
        format!("  Rules: {}{fairies}.{case} Digest: {}.", self.game.name(), self.digest)
    }

    /// Words that tell one case from the others, if there are others.
    fn naming(&self, case: &Case) -> String {
        let condition = case.condition.as_ref().filter(|_| self.cases().len() > 1);
        condition.map(|condition| format!(" for {condition}")).unwrap_or_default()
    }
}

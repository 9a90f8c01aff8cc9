//! One verdict for a claim or lemma, over all the cases of its `where`.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::arith::{Constraint, Facts, Linear, Meter};
use crate::board::Game;
use crate::claim::{Certificate, Claim, Fault, Kind, Lemma, OpenTurn, Report, Setting, Verdict};
use crate::elaborate::Subject;
use crate::engine::wording::explain_fault;
use crate::formats::proof::ProofFile;
use crate::source::{Diagnostic, Severity, Span};

/// A claim or a lemma, checked.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub name: String,
    pub span: Span,
    /// Its first case in the program, which is what expectations refer to.
    pub subject: Subject,
    /// `None` for a lemma.
    pub kind: Option<Kind>,
    pub game: Game,
    /// Whether a value that is found is that of the position, by the rule for a chase, and not of a line.
    pub is_chase: bool,
    /// The names of the parameters that its first case leaves unknown.
    parameters: Vec<String>,
    /// Of its position.
    pub digest: String,
    /// The worst first, and otherwise in the order written. There is at least one.
    cases: Vec<Case>,
}

/// Some values of the parameters, and what holds for them.
#[derive(Clone, Debug)]
pub struct Case {
    /// Such as `k = 3 and n >= 1`. `None` if there are no parameters.
    pub condition: Option<String>,
    pub report: Report,
}

impl Judgement {
    /// The claim whose cases start at an index of the program. It takes a report for each.
    pub(super) fn of_claim(
        at: usize,
        cases: &[Claim],
        digest: String,
        reports: impl Iterator<Item = Report>,
    ) -> Self {
        let Claim { name, span, kind, setting, chase, .. } = &cases[0];
        let conditions = cases.iter().map(|it| condition(&it.setting, &it.arguments));
        let (game, cases) = (setting.position.game, worst_first(conditions, reports));
        let subject = Subject::Claim(at);
        Self {
            name: name.clone(),
            span: *span,
            subject,
            kind: Some(*kind),
            is_chase: chase.is_some(),
            game,
            parameters: parameters(setting),
            digest,
            cases,
        }
    }

    /// The lemma whose cases start at an index of the program. It takes a report for each.
    pub(super) fn of_lemma(
        at: usize,
        cases: &[Lemma],
        digest: String,
        reports: impl Iterator<Item = Report>,
    ) -> Self {
        let Lemma { name, span, setting, .. } = &cases[0];
        let conditions = cases.iter().map(|it| condition(&it.setting, &[]));
        let (game, cases) = (setting.position.game, worst_first(conditions, reports));
        let subject = Subject::Lemma(at);
        Self {
            name: name.clone(),
            span: *span,
            subject,
            kind: None,
            is_chase: false,
            game,
            parameters: parameters(setting),
            digest,
            cases,
        }
    }

    pub fn is_lemma(&self) -> bool {
        self.kind.is_none()
    }

    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    pub fn reports(&self) -> impl Iterator<Item = &Report> + Clone {
        self.cases.iter().map(|case| &case.report)
    }

    /// The worst verdict of any case.
    pub fn verdict(&self) -> Verdict {
        self.cases[0].report.verdict()
    }

    /// The cases that have the verdict.
    pub fn deciding_cases(&self) -> &[Case] {
        &self.cases[..self.cases.partition_point(|it| it.report.verdict() == self.verdict())]
    }

    /// Those cases in words, if there are parameters.
    pub fn case(&self) -> Option<String> {
        let each = self.deciding_cases().iter().map(|case| case.condition.as_deref());
        Some(each.collect::<Option<Vec<_>>>()?.join(" or "))
    }

    /// The value that is claimed. A formula such as `abs(n)` comes to another in each case.
    pub fn claimed(&self) -> String {
        let first = &self.cases[0].report.claimed;
        if self.reports().all(|report| report.claimed == *first) {
            return first.clone();
        }
        let each = self.cases.iter().map(|Case { condition, report }| {
            format!("{} if {}", report.claimed, condition.as_deref().unwrap_or_default())
        });
        each.collect::<Vec<_>>().join(", ")
    }

    /// The value derived from the line, if all cases have the same.
    pub fn value(&self) -> Option<&str> {
        let first = self.cases[0].report.value.as_deref();
        first.filter(|_| self.reports().all(|report| report.value.as_deref() == first))
    }

    /// The turns that are open in any case, each once.
    pub fn open(&self) -> Vec<OpenTurn> {
        let (mut open, mut places) = (Vec::<OpenTurn>::new(), FxHashMap::default());
        for turn in self.reports().flat_map(|report| &report.open) {
            match places.entry((&turn.site, turn.side)) {
                Entry::Vacant(place) => {
                    place.insert(open.len());
                    open.push(turn.clone());
                }
                Entry::Occupied(place) => {
                    let known = &mut open[*place.get()];
                    known.uncovered = union([&known.uncovered, &turn.uncovered]);
                    known.threats.retain(|threat| turn.threats.contains(threat));
                }
            }
        }
        open
    }

    /// The proof of all its cases, if it is proved.
    pub fn proof(&self) -> Option<ProofFile> {
        let proofs: Vec<_> =
            self.reports().map(|it| Some(&it.proof()?.certificate)).collect::<Option<_>>()?;
        let mut seen = FxHashSet::default();
        let derivations =
            proofs.iter().flat_map(|it| &it.derivations).filter(|it| seen.insert(Arc::as_ptr(it)));
        let conclusions = proofs.iter().flat_map(|it| it.conclusions.clone()).collect();
        // A chase has no parameters, and so only one case.
        let chase = proofs[0].chase.clone();
        let certificate =
            Certificate { derivations: derivations.cloned().collect(), conclusions, chase };
        Some(ProofFile {
            name: self.name.clone(),
            parameters: self.parameters.clone(),
            game: self.game,
            certificate,
        })
    }

    /// Why it is failed or undecided. The first is the one to act on.
    pub fn faults(&self) -> impl Iterator<Item = &Fault> + Clone {
        self.reports().flat_map(|report| &report.faults)
    }

    pub fn statement(&self) -> String {
        let (name, claimed) = (&self.name, self.claimed());
        match self.kind {
            None => format!("lemma {name}"),
            Some(Kind::Exactly) => format!("{name} has value {claimed}"),
            Some(Kind::AtMost) => format!("{name} has value at most {claimed}"),
            Some(Kind::AtLeast) => format!("{name} has value at least {claimed}"),
            Some(Kind::Delays) => format!("{name} delays {claimed}"),
            Some(Kind::Encodes) => format!("{name} encodes trees"),
        }
    }

    /// Its faults as errors, and its notes. Each names its case, if there are several.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut all = Vec::new();
        for Case { condition, report } in &self.cases {
            let case = condition.as_ref().filter(|_| self.cases.len() > 1);
            let errors = report.faults.iter().map(|fault| explain_fault(fault, Severity::Error));
            let notes = report.notes.iter().map(|note| explain_fault(note, Severity::Note));
            all.extend(errors.chain(notes).map(|mut diagnostic| {
                diagnostic.notes.splice(..0, case.map(|case| format!("in the case {case}")));
                diagnostic
            }));
        }
        all
    }
}

/// The texts of some lists, each once.
pub fn union<'a>(lists: impl IntoIterator<Item = &'a Vec<String>>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    lists.into_iter().flatten().filter(|text| seen.insert(*text)).cloned().collect()
}

fn parameters(setting: &Setting) -> Vec<String> {
    setting.parameters.iter().map(|var| setting.names.of(*var)).collect()
}

fn worst_first(
    conditions: impl Iterator<Item = Option<String>>,
    reports: impl Iterator<Item = Report>,
) -> Vec<Case> {
    let mut cases: Vec<_> =
        conditions.zip(reports).map(|(condition, report)| Case { condition, report }).collect();
    cases.sort_by_key(|case| Reverse(case.report.verdict()));
    cases
}

/// The arguments that are not just their parameters' names, and the conditions on the unknowns.
fn condition(setting: &Setting, arguments: &[(String, Linear)]) -> Option<String> {
    let Setting { parameters, given, names, .. } = setting;
    let given = without_implied(given);
    let arguments = arguments.iter().map(|(name, value)| (name, value.show(names)));
    let fixed = arguments.filter(|(name, value)| *name != value);
    let free = parameters.iter().filter(|var| !given.iter().any(|row| row.mentions(**var)));
    let parts: Vec<_> = (fixed.map(|(name, value)| format!("{name} = {value}")))
        .chain(given.iter().map(|row| row.show(names)))
        .chain(free.map(|var| format!("any {}", names.of(*var))))
        .collect();
    (!parts.is_empty()).then(|| parts.join(" and "))
}

/// Cases are made disjoint, which gives one such as `n != 0 and n == 1`.
fn without_implied(rows: &[Constraint]) -> Vec<Constraint> {
    const STEPS: u64 = 1000;
    let (facts, mut rows) = (Facts::new(Rc::new(Meter::new(STEPS))), rows.to_vec());
    for at in (0..rows.len()).rev().take_while(|_| !facts.meter().is_spent()) {
        let row = rows.remove(at);
        if !facts.assuming(rows.iter().cloned()).implies(&row) {
            rows.insert(at, row);
        }
    }
    rows
}

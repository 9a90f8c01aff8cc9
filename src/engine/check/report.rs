//! Verdicts and what they rest on, as data for programs.

use serde::Serialize;

use super::checked::Checked;
use super::judgement::{Case, Judgement, union};
use crate::claim::{Attempts, Derived, OpenTurn, Report};
use crate::engine::error::Error;
use crate::engine::wording::{DiagnosticReport, Location, WitnessReport};
use crate::source::{Diagnostic, LINE_ENDS, Sources, Span};

/// The characters of a move that are quoted.
const QUOTED: usize = 90;

/// What was found in some files.
#[derive(Default, Serialize)]
pub struct CheckReport {
    pub claims: Vec<VerdictReport>,
    pub lemmas: Vec<VerdictReport>,
    pub diagnostics: Vec<DiagnosticReport>,
}

impl CheckReport {
    pub fn add(&mut self, sources: &Sources, checked: &Checked) {
        self.add_diagnostics(sources, &checked.diagnostics);
        for judgement in &checked.judgements {
            self.add_diagnostics(sources, &judgement.diagnostics());
            let list = if judgement.is_lemma() { &mut self.lemmas } else { &mut self.claims };
            list.push(VerdictReport::new(sources, judgement));
        }
    }

    /// Records a file that could not be checked.
    pub fn add_error(&mut self, error: &Error) {
        let faults = error.diagnostics();
        self.add_diagnostics(&faults.sources, &faults.list);
    }

    pub fn add_diagnostics(&mut self, sources: &Sources, list: &[Diagnostic]) {
        self.diagnostics.extend(list.iter().map(|one| DiagnosticReport::new(sources, one)));
    }
}

#[derive(Serialize)]
pub struct VerdictReport {
    #[serde(flatten)]
    pub name: Name,
    pub file: String,
    pub line: usize,
    pub statement: String,
    pub claimed: String,
    pub verdict: &'static str,
    pub rules: &'static str,
    /// The fairy pieces of those rules.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pieces: Vec<&'static str>,
    /// The cases that have the verdict, in words.
    pub case: Option<String>,
    pub cases: Vec<CaseReport>,
    pub digest: String,
    pub value: Option<String>,
    pub upper: &'static str,
    pub lower: &'static str,
    pub open: Vec<OpenTurnReport>,
    pub faults: Vec<String>,
    pub witness: Option<WitnessReport>,
    pub derivation: Vec<DerivedReport>,
    pub lemmas: Vec<String>,
    pub threats: Vec<String>,
    pub refuter: Attempts,
    pub steps: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Name {
    Position(String),
    Lemma(String),
}

#[derive(Serialize)]
pub struct CaseReport {
    pub case: Option<String>,
    pub verdict: &'static str,
    pub value: Option<String>,
}

#[derive(Serialize)]
pub struct OpenTurnReport {
    #[serde(flatten)]
    pub location: Location,
    pub side: &'static str,
    #[serde(rename = "move")]
    pub written: String,
    pub uncovered: Vec<String>,
    /// The gadget or other item that writes the turn.
    pub item: Option<String>,
    pub assume: Option<String>,
    pub threats: Vec<String>,
}

#[derive(Serialize)]
pub struct DerivedReport {
    #[serde(flatten)]
    pub location: Location,
    pub depth: usize,
    pub what: String,
    pub value: String,
}

impl VerdictReport {
    pub fn new(sources: &Sources, judgement: &Judgement) -> Self {
        let Judgement { name, span, game, digest, .. } = judgement;
        let case = |Case { condition, report }: &Case| CaseReport {
            case: condition.clone(),
            verdict: report.verdict().name(),
            value: report.value.clone(),
        };
        let turn = |OpenTurn { site, side, uncovered, item, assume, threats, .. }| OpenTurnReport {
            location: Location::of(sources, site.span),
            side: game.colour(side),
            written: quote(sources, site.span),
            uncovered,
            item,
            assume,
            threats,
        };
        let step = |Derived { depth, span, what, value }: &Derived| DerivedReport {
            location: Location::of(sources, *span),
            depth: *depth,
            what: what.clone(),
            value: value.clone(),
        };
        let reports = || judgement.reports();
        Self {
            name: if judgement.is_lemma() { Name::Lemma } else { Name::Position }(name.clone()),
            file: sources.get(span.file).name.clone(),
            line: sources.line_and_column(*span).0,
            statement: judgement.statement(),
            claimed: judgement.claimed(),
            verdict: judgement.verdict().name(),
            rules: game.name(),
            pieces: game.fairies().map(|it| &*it.name).collect(),
            case: judgement.case(),
            cases: judgement.cases().iter().map(case).collect(),
            digest: digest.clone(),
            value: judgement.value().map(String::from),
            upper: bound(reports().all(Report::upper)),
            lower: bound(reports().all(Report::lower)),
            open: judgement.open().into_iter().map(turn).collect(),
            faults: judgement.faults().map(|fault| fault.message.clone()).collect(),
            witness: judgement.faults().find_map(WitnessReport::of),
            derivation: judgement.cases()[0].report.derivation.iter().map(step).collect(),
            lemmas: union(reports().map(|report| &report.lemmas)),
            threats: union(reports().map(|report| &report.threats)),
            refuter: reports().map(|report| report.attempts).sum(),
            steps: reports().map(|report| report.steps).sum(),
        }
    }
}

pub fn bound(is_proved: bool) -> &'static str {
    if is_proved { "proved" } else { "open" }
}

/// The start of the move that is written at a place.
pub fn quote(sources: &Sources, span: Span) -> String {
    let line = sources.text(span).split(LINE_ENDS).next().unwrap_or_default();
    let words = line.split_whitespace().take_while(|word| *word != "otherwise");
    let text = words.collect::<Vec<_>>().join(" ");
    let text = text.split(" assume \"").next().unwrap_or_default();
    match text.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

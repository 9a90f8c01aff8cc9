//! The faults and verdicts of a document, as marks in its text.

use serde::Serialize;

use super::lines::{FileRange, Locator, TextRange};
use crate::claim::Verdict;
use crate::elaborate::{Expected, Program};
use crate::engine::{Checked, Detail, Document, Engine, Judgement, count};
use crate::source::{Diagnostic, Severity};

/// A diagnostic at a range of the document.
#[derive(Serialize)]
pub struct Problem {
    pub range: TextRange,
    pub severity: Severity,
    pub message: String,
    /// Other places that bear on it.
    pub related: Vec<(FileRange, String)>,
}

/// What reading the document found. This is known long before its verdicts.
pub fn reading_problems(document: &Document) -> Vec<Problem> {
    problems(document, &document.program.diagnostics)
}

/// Checks the document. Gives all its problems, and its verdicts in one line.
pub fn check(engine: &Engine, document: &Document) -> (Vec<Problem>, String) {
    let checked = engine.check(document, Detail::default());
    let verdict = |it: &Judgement| format!("{} {}", it.name, it.verdict().name());
    let summary = match &checked.judgements[..] {
        [] if checked.has_errors() => "it has errors".into(),
        [] => "no claim".into(),
        all => all.iter().map(verdict).collect::<Vec<_>>().join(", "),
    };
    (checking_problems(document, &checked), summary)
}

/// What a check found, and reading before it.
pub fn checking_problems(document: &Document, checked: &Checked) -> Vec<Problem> {
    let mut diagnostics = checked.diagnostics.clone();
    diagnostics.extend(checked.judgements.iter().flat_map(|it| remarks(it, &document.program)));
    problems(document, &diagnostics)
}

fn remarks(judgement: &Judgement, program: &Program) -> Vec<Diagnostic> {
    let (verdict, mut remarks) = (judgement.verdict(), judgement.diagnostics());
    let is_expected = program.expectations.iter().any(|one| {
        one.subject == judgement.subject
            && matches!(one.expected, Expected::Verdict(it, _) if it == verdict)
    });
    for remark in remarks.iter_mut().filter(|remark| remark.is_error()) {
        let aside = if is_expected { ", as expected" } else { "" };
        remark.message = format!("{}{aside}: {}", verdict.name(), remark.message);
        remark.severity = match verdict {
            _ if is_expected => Severity::Note,
            Verdict::Undecided => Severity::Warning,
            _ => Severity::Error,
        };
        if remark.labels.iter().all(|(span, _)| *span != judgement.span) {
            remark.labels.push((judgement.span, "in checking this".into()));
        }
    }
    if verdict == Verdict::Conditional {
        let open = judgement.open();
        let message = format!("conditional: the value rests on {}", count(open.len(), "open turn"));
        let note = Diagnostic::new(Severity::Note, message).label(judgement.span, "");
        remarks.push(open.iter().fold(note, |note, turn| {
            note.label(
                turn.site.span,
                format!("{}'s turn is open", judgement.game.player(turn.side)),
            )
        }));
    }
    remarks
}

fn problems(Document { sources, root, .. }: &Document, list: &[Diagnostic]) -> Vec<Problem> {
    let locator = Locator::new(sources);
    let problem = |Diagnostic { severity, message, labels, notes }: &Diagnostic| {
        // A fault inside an imported file is shown where this file leads to it.
        let own = labels.iter().position(|(span, _)| span.file == *root);
        let mut message = message.clone();
        if let Some((span, text)) = labels.first() {
            if span.file != *root {
                message = format!("{}: {message}", sources.place(*span));
            }
            message.extend((!text.is_empty()).then(|| format!("\n{text}")));
        }
        message.extend(notes.iter().map(|note| format!("\n{note}")));
        let others = labels.iter().enumerate().filter(|(at, _)| own != Some(*at));
        let related = others.map(|(_, (span, text))| {
            (locator.locate(*span), if text.is_empty() { "here".into() } else { text.clone() })
        });
        let range = own.map(|at| locator.locate(labels[at].0).range).unwrap_or_default();
        Problem { range, severity: *severity, message, related: related.collect() }
    };
    list.iter().map(problem).collect()
}

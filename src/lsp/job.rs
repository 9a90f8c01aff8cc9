//! What passes between the server and a worker that checks one document.

use std::io::{self, Write};
use std::thread;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::lines::Lines;
use super::workspace::Workspace;
use crate::source::{Diagnostic, FileId, Source, Sources, Span};

/// What a worker is told, as one line of JSON.
#[derive(Serialize, Deserialize)]
pub struct Job {
    pub workspace: Workspace,
    pub(super) uri: String,
}

/// What it answers: once the file is read, and again once its claims are checked.
#[derive(Serialize, Deserialize)]
pub struct Findings {
    pub(super) diagnostics: Vec<Value>,
    /// The names of the files that were read.
    pub(super) files: Vec<String>,
    /// The verdicts in words. Only the last answer has them.
    pub(super) summary: Option<String>,
}

impl Job {
    /// Reads a job. The process ends as soon as its input does, so that it never outlives the server.
    pub fn receive() -> Option<(Self, Source)> {
        let job: Self = serde_json::from_str(&io::stdin().lines().next()?.ok()?).ok()?;
        thread::spawn(|| {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            std::process::exit(0);
        });
        let source = job.workspace.source(&job.uri)?;
        Some((job, source))
    }

    pub fn answer(
        &self,
        sources: &Sources,
        root: FileId,
        list: &[Diagnostic],
        summary: Option<String>,
    ) {
        let lines = Lines::new(&sources.get(root).text);
        let convert = |diagnostic: &Diagnostic| {
            let Diagnostic { severity, message, labels, notes } = diagnostic;
            // A fault inside an imported file is shown where this file leads to it.
            let own = labels.iter().position(|(span, _)| span.file == root);
            let mut message = message.clone();
            if let Some((span, text)) = labels.first() {
                if span.file != root {
                    message = format!("{}: {message}", sources.place(*span));
                }
                message.extend((!text.is_empty()).then(|| format!("\n{text}")));
            }
            message.extend(notes.iter().map(|note| format!("\n{note}")));
            let others = labels.iter().enumerate().filter(|(at, _)| own != Some(*at));
            let related = others.filter_map(|(_, (span, text))| {
                let location = self.workspace.location(sources, *span)?;
                let message = if text.is_empty() { "here" } else { text };
                Some(json!({"location": location, "message": message}))
            });
            json!({
                "range": lines.range(own.map_or(Span::default(), |at| labels[at].0)),
                "severity": *severity as u8 + 1,
                "source": "ich",
                "message": message,
                "relatedInformation": related.collect::<Value>(),
            })
        };
        let files = sources.iter().map(|source| source.name.clone()).collect();
        let findings = Findings { diagnostics: list.iter().map(convert).collect(), files, summary };
        let _ = writeln!(io::stdout(), "{}", json!(findings));
    }
}

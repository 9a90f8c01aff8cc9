//! `ich check`

use std::path::{Path, PathBuf};
use std::time::Duration;

use rayon::prelude::*;
use serde_json::json;

use super::console::{Output, count};
use super::diagnostics::{place, to_json};
use super::files::{self, Disk};
use super::input::{Document, Needs, Reading, flaw};
use super::ledger::{Entry, Ledger};
use super::{Console, Failure, Outcome, fault, game, watch};
use crate::formats::smt;
use crate::kernel::{self, Report, Verdict};
use crate::search;
use crate::source::{Diagnostic, Severity, Sources};

/// Verify the claims of files, for all of Black's choices
#[derive(clap::Args)]
#[command(after_help = "\
Verdicts:
  proved       The line holds, and every other move that matters is dealt with
  conditional  The line holds and has the claimed value, but some turns are open
  failed       A move is illegal, a mark is false, the value differs, or a better move exists
  undecided    A limit was reached, or the checker cannot tell

Examples:
  ich check ladder.ich
  ich check omega4.ich --explain
  ich check *.ich --strict --format json")]
pub struct Args {
    /// .ich, .json or .icn files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fail unless every claim is proved
    #[arg(long)]
    strict: bool,
    /// List what each open turn leaves uncovered, and show how the value is derived
    #[arg(long)]
    explain: bool,
    /// Check only the claims about this position
    #[arg(long, value_name = "NAME")]
    position: Option<String>,
    /// Write the arithmetic behind each claim and lemma to this folder, as SMT-LIB
    #[arg(long, value_name = "DIR")]
    emit_smt: Option<PathBuf>,
    /// Check again whenever a file changes
    #[arg(long)]
    watch: bool,
    /// What to write [default: by the output's extension, or text]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    budget: Budget,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

/// How much work a check may do.
#[derive(clap::Args)]
pub struct Budget {
    /// Multiply the work spent on closing and refuting each turn
    #[arg(long, value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = kernel::Options::default().effort)]
    effort: u64,
    /// The steps of arithmetic for one claim or lemma
    #[arg(long, value_name = "N", help_heading = "Limits")]
    #[arg(default_value_t = kernel::Options::default().fuel)]
    fuel: u64,
}

impl Budget {
    pub fn options(&self) -> kernel::Options {
        kernel::Options { fuel: self.fuel, effort: self.effort, ..kernel::Options::default() }
    }
}

/// A file and what the kernel says of it.
pub struct Checked {
    pub document: Document,
    /// The file's own lemmas and then its claims, each in the order written.
    pub entries: Vec<Entry>,
    /// The imported lemmas that are proved, and so go unmentioned.
    pub imported: Vec<Entry>,
    /// The faults of reading the file, and those of its positions.
    pub diagnostics: Vec<Diagnostic>,
}

impl Checked {
    /// Nothing is checked in a file that has an error.
    pub fn new(mut document: Document, options: &kernel::Options) -> Self {
        let mut diagnostics = std::mem::take(&mut document.program.diagnostics);
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Self { document, entries: Vec::new(), imported: Vec::new(), diagnostics };
        }
        let program = &document.program;
        // The kernel tests a claim's own position, and for all of its parameters.
        let claimed = |name: &String| program.claims.iter().any(|claim| claim.name == *name);
        for construction in program.positions.iter().filter(|one| !claimed(&one.name)) {
            let replayed = || game::replay(&construction.position, &document.moves).err();
            let flaw = flaw(construction).or_else(|| replayed().map(|error| *error));
            diagnostics.extend(flaw);
        }
        let lemmas = search::lemmas(&program.lemmas, options);
        let (mut entries, imported): (Vec<_>, Vec<_>) = lemmas
            .reports()
            .map(|(lemma, report)| Entry::lemma(lemma, report.clone()))
            .partition(|entry| {
                entry.span.file == document.root || entry.report.verdict() != Verdict::Proved
            });
        let claims = program.claims.par_iter();
        entries.par_extend(
            claims.map(|claim| Entry::claim(claim, search::check(claim, &lemmas, options))),
        );
        if entries.is_empty() {
            let name = &document.sources.get(document.root).name;
            diagnostics.push(Diagnostic::warning(format!("{name} has no claim to check")));
        }
        Self { document, entries, imported, diagnostics }
    }

    /// Writes a script for each claim and lemma. Names may repeat, so they are numbered on from
    /// those `written` already.
    fn emit_smt(&self, folder: &Path, written: &mut usize) -> Outcome {
        std::fs::create_dir_all(folder).map_err(|error| {
            Failure::usage(format!("cannot make {}: {}", folder.display(), files::cause(&error)))
        })?;
        for entry in self.imported.iter().chain(&self.entries) {
            *written += 1;
            let (verdict, at) = (entry.report.verdict(), place(&self.document.sources, entry.span));
            let title = format!("{}: {} ({at})", verdict.name(), entry.statement());
            let path = folder.join(format!("{written:03}-{}.smt2", entry.name));
            files::write(&path, smt::script(&title, &entry.report.findings).as_bytes())?;
        }
        Ok(())
    }
}

pub fn faults(report: &Report) -> Vec<Diagnostic> {
    let errors = report.faults.iter().map(|one| fault::diagnostic(one, Severity::Error));
    errors.chain(report.notes.iter().map(|one| fault::diagnostic(one, Severity::Note))).collect()
}

pub fn run(args: &Args, console: &Console) -> Outcome {
    if !args.watch {
        return check_all(args, &args.reading.disk(), console);
    }
    if args.files.iter().any(|file| file.as_os_str() == "-") {
        return Err(Failure::usage("standard input cannot be watched"));
    }
    watch::repeat(console, || args.reading.disk(), |disk| check_all(args, disk, console))
}

fn check_all(args: &Args, disk: &Disk, console: &Console) -> Outcome {
    let as_json = args.format.or(args.output.format()) == Some(Format::Json);
    let (audit, mut scripts) = (args.emit_smt.is_some(), 0);
    let options = kernel::Options { explain: args.explain, audit, ..args.budget.options() };
    let (mut claims, mut lemmas, mut diagnostics) = (Vec::new(), Vec::new(), Vec::new());
    let (mut text, mut status, mut matched) = (String::new(), 0, args.position.is_none());
    for file in &args.files {
        let mut document = match args.reading.open(file, disk, Needs::Claims) {
            Ok(document) => document,
            Err(failure) => {
                diagnostics
                    .extend(failure.error.iter().map(|error| to_json(&Sources::default(), error)));
                status = status.max(console.fail(failure));
                continue;
            }
        };
        if let Some(name) = &args.position {
            document.program.claims.retain(|claim| claim.name == *name);
            document.program.positions.retain(|position| position.name == *name);
            matched |= document.program.has_errors() || !document.program.positions.is_empty();
        }
        let checked = with_spinner(file, || Checked::new(document, &options));
        if let Some(folder) = &args.emit_smt {
            checked.emit_smt(folder, &mut scripts)?;
        }
        let sources = &checked.document.sources;
        let mut report = |list: &[Diagnostic]| {
            diagnostics.extend(list.iter().map(|one| to_json(sources, one)));
            console.report(sources, list).is_ok()
        };
        let mut passes = report(&checked.diagnostics);
        let ledger = Ledger { sources, explain: args.explain, style: console.style(&args.output) };
        for entry in &checked.entries {
            let worst = if args.strict { Verdict::Proved } else { Verdict::Conditional };
            passes &= report(&faults(&entry.report)) && entry.report.verdict() <= worst;
            if as_json {
                if entry.kind.is_some() { &mut claims } else { &mut lemmas }
                    .push(ledger.json(entry));
            } else if args.output.path.is_some() {
                text += &ledger.text(entry);
            } else {
                console.print(&args.output, &ledger.text(entry))?;
            }
        }
        let conditional = |entry: &&Entry| entry.report.verdict() == Verdict::Conditional;
        let unproved = checked.entries.iter().filter(conditional).count();
        if args.strict && unproved > 0 {
            let message =
                format!("--strict does not accept {}", count(unproved, "conditional claim"));
            console.remark(Diagnostic::error(message));
        }
        status = status.max(u8::from(!passes));
    }
    if as_json {
        args.output
            .write_json(&json!({"claims": claims, "lemmas": lemmas, "diagnostics": diagnostics}))?;
    } else {
        console.print(&args.output, &text)?;
    }
    match &args.position {
        Some(name) if !matched => Err(Failure::usage(format!("no position is called `{name}`"))),
        _ if status > 0 => Err(Failure { status, error: None }),
        _ => Ok(()),
    }
}

/// Shows that work is going on, if standard error is a terminal.
fn with_spinner<T>(file: &Path, work: impl FnOnce() -> T) -> T {
    let style = indicatif::ProgressStyle::default_spinner().tick_chars("-\\|/ ");
    let spinner = indicatif::ProgressBar::new_spinner().with_style(style);
    if !spinner.is_hidden() {
        spinner.set_message(format!("checking {}", file.display()));
        spinner.enable_steady_tick(Duration::from_millis(120));
    }
    let result = work();
    spinner.finish_and_clear();
    result
}

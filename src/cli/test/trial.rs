//! One file, checked and compared with its `expect` items.

use std::collections::HashSet;
use std::path::Path;

use rayon::prelude::*;

use super::{Args, CATALOGUE, snapshot};
use crate::arith::{Answer, solve};
use crate::board::{Piece, Square, TooHard};
use crate::cli::console::count;
use crate::cli::diagnostics::place;
use crate::cli::diff::{Difference, Layout};
use crate::cli::input::flaw;
use crate::elaborate::{self, Construction, Expectation, Expected, Loader, Program, Subject};
use crate::kernel::claim::Claim;
use crate::kernel::{Fault, Report, Verdict};
use crate::search;
use crate::source::{Diagnostic, FileId, Source, Sources, Span};

/// The changed regions that one position lists.
const REGIONS_SHOWN: usize = 20;

pub struct Trial {
    pub sources: Sources,
    pub root: FileId,
    /// Faults that keep the file from being tested.
    pub errors: Vec<Diagnostic>,
    pub cases: Vec<Case>,
}

/// A position, claim or lemma of the file.
pub struct Case {
    pub kind: &'static str,
    pub name: String,
    pub span: Span,
    pub found: Option<Found>,
    /// The snapshot of its position, if that is one to pin with a digest.
    pub snapshot: Option<String>,
    pub expectations: Vec<Expectation>,
    pub differences: Vec<Mismatch>,
    /// Whether `--bless` accepted the differences or added an `expect`.
    pub blessed: bool,
}

/// The outcome of a check, over all cases of a `where`.
pub struct Found {
    pub verdict: Verdict,
    pub value: Option<String>,
    pub open: Vec<Span>,
    pub faults: Vec<Fault>,
}

pub struct Mismatch {
    pub span: Span,
    pub message: String,
    pub details: Vec<String>,
}

impl Args {
    pub(super) fn elaborate(
        &self,
        source: Source,
        loader: &dyn Loader,
    ) -> (Sources, FileId, Program) {
        let mut sources = Sources::default();
        let root = sources.add(source.name, source.text);
        let options =
            elaborate::Options { max_expansion: self.max_expansion, ..Default::default() };
        let program = elaborate::elaborate(&mut sources, root, loader, &options);
        (sources, root, program)
    }
}

impl Trial {
    pub fn run(source: Source, loader: &dyn Loader, args: &Args) -> Self {
        let (sources, root, program) = args.elaborate(source, loader);
        // The kernel tests a claim's own position, and a file may expect that to fail.
        let claimed = |name: &String| program.claims.iter().any(|claim| claim.name == *name);
        let flaws = program.positions.iter().filter(|one| !claimed(&one.name)).filter_map(flaw);
        let errors = program.diagnostics.iter().filter(|one| one.is_error()).cloned();
        let errors: Vec<_> = errors.chain(flaws).collect();
        let tester = Tester { sources: &sources, root, program: &program, loader, args };
        let cases = if errors.is_empty() { tester.cases() } else { Vec::new() };
        Self { sources, root, errors, cases }
    }

    pub fn name(&self) -> &str {
        &self.sources.get(self.root).name
    }

    pub fn passed(&self) -> bool {
        self.errors.is_empty() && self.cases.iter().all(Case::passed)
    }
}

impl Case {
    pub fn passed(&self) -> bool {
        self.blessed || self.differences.is_empty()
    }

    pub fn digest(&self) -> Option<(Span, &str)> {
        self.expectations.iter().find_map(|one| match &one.expected {
            Expected::Digest(digest) => Some((one.span, digest.as_str())),
            _ => None,
        })
    }

    fn differs(&mut self, span: Span, message: impl Into<String>, details: Vec<String>) {
        self.differences.push(Mismatch { span, message: message.into(), details });
    }
}

impl Found {
    fn of<'r>(reports: impl Iterator<Item = &'r Report>) -> Self {
        let mut reports: Vec<_> = reports.collect();
        reports.sort_by_key(|report| std::cmp::Reverse(report.verdict()));
        let value = reports.first().and_then(|report| report.value.clone());
        let mut seen = HashSet::new();
        let open = reports.iter().flat_map(|report| &report.open);
        Self {
            verdict: reports.first().map_or(Verdict::Undecided, |report| report.verdict()),
            value: value.filter(|_| reports.iter().all(|one| one.value == reports[0].value)),
            open: open
                .filter(|turn| seen.insert((&turn.site, turn.side)))
                .map(|turn| turn.site.span)
                .collect(),
            faults: reports.iter().flat_map(|report| report.faults.clone()).collect(),
        }
    }

    /// Whether this is what an item expects. A digest is not about a check.
    pub fn meets(&self, expected: &Expected) -> bool {
        match expected {
            Expected::Verdict(verdict, reason) => {
                let said = self.faults.iter().flat_map(|it| it.notes.iter().chain([&it.message]));
                let is_said =
                    |reason: &String| said.clone().any(|text| plain(text).contains(&plain(reason)));
                *verdict == self.verdict && reason.as_ref().is_none_or(is_said)
            }
            Expected::Value(value) => self.value.as_ref() == Some(value),
            Expected::Open(open) => *open == self.open.len(),
            Expected::Digest(_) => true,
        }
    }
}

/// A message as a string of the language can hold it.
pub fn plain(message: &str) -> String {
    message.replace('"', "'").replace('\n', " ")
}

struct Tester<'a> {
    sources: &'a Sources,
    root: FileId,
    program: &'a Program,
    loader: &'a dyn Loader,
    args: &'a Args,
}

impl Tester<'_> {
    fn case(&self, kind: &'static str, name: &str, span: Span, subject: Subject) -> Case {
        let own = self.program.expectations.iter().filter(|one| one.subject == subject);
        Case {
            kind,
            name: name.into(),
            span,
            found: None,
            snapshot: None,
            expectations: own.cloned().collect(),
            differences: Vec::new(),
            blessed: false,
        }
    }

    fn cases(&self) -> Vec<Case> {
        let Program { positions, claims, lemmas, .. } = self.program;
        let options = self.args.budget.options();
        let fuel = options.fuel;
        let lemmas = search::lemmas(lemmas, &options);
        let reports: Vec<_> =
            claims.par_iter().map(|claim| search::check(claim, &lemmas, &options)).collect();

        let (mut cases, mut pinned) = (Vec::new(), Vec::new());
        let general = self.general_positions();
        for (at, built) in positions.iter().enumerate() {
            let mut case = self.case("position", &built.name, built.span, Subject::Position(at));
            let own = general.iter().filter(|claim| claim.name == built.name);
            let settings: Vec<_> = own.map(|claim| &claim.setting).collect();
            let layout = if settings.is_empty() {
                Layout::of_position(&built.position, fuel)
            } else {
                let parameters = built.parameters.iter().map(|(name, _)| name.clone()).collect();
                Layout::of_settings(&settings, fuel).map(|layout| Layout { parameters, ..layout })
            };
            if built.parameters.is_empty() || !settings.is_empty() {
                pinned.push(&built.name);
            }
            self.compare_position(&mut case, layout, Some(built));
            cases.push(case);
        }

        let numbered: Vec<_> = claims.iter().zip(&reports).enumerate().collect();
        for group in numbered.chunk_by(|(_, (a, _)), (_, (b, _))| a.span == b.span) {
            let (at, (claim, _)) = group[0];
            let mut case = self.case("claim", &claim.name, claim.span, Subject::Claim(at));
            if !pinned.contains(&&claim.name) || case.digest().is_some() {
                let settings: Vec<_> = group.iter().map(|(_, (claim, _))| &claim.setting).collect();
                self.compare_position(&mut case, Layout::of_settings(&settings, fuel), None);
            }
            self.compare_check(&mut case, Found::of(group.iter().map(|(_, (_, report))| *report)));
            cases.push(case);
        }

        // An imported lemma is listed only if it lets this file down.
        let own = lemmas.reports().enumerate().filter(|(_, (lemma, report))| {
            lemma.span.file == self.root || report.verdict() != Verdict::Proved
        });
        for group in own.collect::<Vec<_>>().chunk_by(|(_, (a, _)), (_, (b, _))| a.span == b.span) {
            let (at, (lemma, _)) = group[0];
            let mut case = self.case("lemma", &lemma.name, lemma.span, Subject::Lemma(at));
            self.compare_check(&mut case, Found::of(group.iter().map(|(_, (_, report))| *report)));
            cases.push(case);
        }
        cases.sort_by_key(|case| case.span);
        cases
    }

    /// The positions that have parameters, for all their values: each as the setting of a claim
    /// about it. One that needs known numbers, as for `n * n`, is left out.
    fn general_positions(&self) -> Vec<Claim> {
        let mut source = self.sources.get(self.root).clone();
        let end = source.text.len();
        for built in self.program.positions.iter().filter(|built| !built.parameters.is_empty()) {
            let unknowns: Vec<_> =
                (0..built.parameters.len()).map(|at| format!("__{at}")).collect();
            source.text += &format!("\nclaim {}({}) has value 0", built.name, unknowns.join(", "));
        }
        if source.text.len() == end {
            return Vec::new();
        }
        let (_, _, program) = self.args.elaborate(source, self.loader);
        program.claims.into_iter().filter(|claim| claim.span.start >= end).collect()
    }

    fn compare_check(&self, case: &mut Case, found: Found) {
        let verdict = found.verdict.name();
        let faults = || -> Vec<String> {
            let fault =
                |it: &Fault| format!("{}: {}", place(self.sources, it.site.span), it.message);
            found.faults.iter().map(fault).collect()
        };
        let open = || -> Vec<String> {
            let turn = |span: &Span| {
                let text = self.sources.text(*span).lines().next().unwrap_or_default();
                format!("open at {}: {text}", place(self.sources, *span))
            };
            found.open.iter().map(turn).collect()
        };
        let expectations = case.expectations.clone();
        for Expectation { span, expected, .. } in
            expectations.iter().filter(|it| !found.meets(&it.expected))
        {
            let (message, details) = match expected {
                Expected::Verdict(wanted, Some(reason)) if *wanted == found.verdict => (
                    format!("{verdict} as expected, but not for the reason \"{reason}\""),
                    faults(),
                ),
                Expected::Verdict(wanted, _) => {
                    let details = if found.faults.is_empty() { open() } else { faults() };
                    (format!("expected {}, found {verdict}", wanted.name()), details)
                }
                Expected::Value(value) => {
                    let derived = found.value.as_deref().unwrap_or("none");
                    (format!("expected the value {value}, found {derived}"), Vec::new())
                }
                Expected::Open(wanted) => {
                    let wanted = count(*wanted, "open turn");
                    (format!("expected {wanted}, found {}", found.open.len()), open())
                }
                Expected::Digest(_) => continue,
            };
            case.differs(*span, message, details);
        }
        let stated = expectations.iter().any(|it| matches!(it.expected, Expected::Verdict(..)));
        let enough = if case.kind == "lemma" { Verdict::Proved } else { Verdict::Conditional };
        if !stated && found.verdict > enough {
            case.differs(
                case.span,
                format!("{verdict}, and no `expect {verdict}` follows it"),
                faults(),
            );
        }
        case.found = Some(found);
    }

    fn compare_position(
        &self,
        case: &mut Case,
        layout: Result<Layout, TooHard>,
        built: Option<&Construction>,
    ) {
        case.snapshot = layout.as_ref().ok().map(snapshot::write);
        let Some((span, digest)) = case.digest() else { return };
        if case.snapshot.as_ref().is_some_and(|text| snapshot::digest(text) == digest) {
            return;
        }
        let path = snapshot::path(Path::new(&self.sources.get(self.root).name));
        let beside = snapshot::path(Path::new(path.file_name().unwrap_or_default()));
        let kept = self.loader.load(&self.sources.get(self.root).name, &beside.to_string_lossy());
        let kept = kept.ok().flatten().map(|source| source.text);
        // A copy of an example finds its snapshot in the catalogue.
        let files = kept.as_deref().into_iter().chain(CATALOGUE.iter().map(|(_, text)| *text));
        let mut texts = files.filter_map(|file| snapshot::find(file, digest));
        let Some((old, text)) = texts.find_map(|text| snapshot::read(&text).zip(Some(text))) else {
            let why = format!(
                "{} has no position with this digest, so the squares cannot be named",
                path.display()
            );
            return case.differs(span, "the position does not have this digest", vec![why]);
        };
        let lines = layout.and_then(|new| {
            let origin = |square: &Square, piece| self.origin(built?, square, piece);
            Ok(Difference::between(&old, &new, self.args.budget.options().fuel)?
                .lines(REGIONS_SHOWN, origin))
        });
        match lines {
            // It is only written differently, and the digest may stand.
            Ok(lines) if lines.is_empty() => case.snapshot = Some(text),
            Ok(lines) => case.differs(span, "the position has changed", lines),
            Err(why) => case.differs(span, "the position may have changed", vec![why.to_string()]),
        }
    }

    /// Where the source places a piece.
    fn origin(&self, built: &Construction, square: &Square, piece: Piece) -> Option<String> {
        let origins = built.piece_origins.iter().chain(&built.family_origins);
        let (_, origin) = built.position.all_families().zip(origins).find(|(family, _)| {
            family.piece == piece
                && matches!(solve(&family.region.holding(&square.into())), Answer::Solution(_))
        })?;
        Some(place(self.sources, origin.span))
    }
}

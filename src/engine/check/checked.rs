//! From a document to a judgement on each of its lemmas and claims.

use super::cache::StoredProofs;
use super::digest::{claim_digest, lemma_digest, share_position};
use super::judgement::Judgement;
use super::ledger::add_origins;
use crate::claim::{Claim, Options, Verdict};
use crate::elaborate::Program;
use crate::engine::document::Document;
use crate::engine::handle::{Engine, Settings};
use crate::engine::load::illegality;
use crate::engine::replay::replay;
use crate::source::{Diagnostic, Span};
use crate::{check, parallel};

/// What a check records besides its verdicts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Detail {
    /// Every kind of move that an open turn leaves uncovered, and how each value is derived.
    pub explain: bool,
    /// The arithmetic that each verdict relies on.
    pub audit: bool,
}

/// What was found out about a document.
#[derive(Default)]
pub struct Checked {
    /// The file's own lemmas, the imported ones that are not proved, and then its claims.
    pub judgements: Vec<Judgement>,
    /// The imported lemmas that are proved, and so go unmentioned.
    pub imported: Vec<Judgement>,
    /// The faults of reading the file, and those of the positions that no claim is about.
    pub diagnostics: Vec<Diagnostic>,
}

impl Checked {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Whether the file has no error, and no verdict worse than this.
    pub fn passes(&self, worst: Verdict) -> bool {
        !self.has_errors() && self.judgements.iter().all(|it| it.verdict() <= worst)
    }

    /// The claims, and then the lemmas that are not proved: all that a summary must show.
    pub fn summary(&self) -> impl Iterator<Item = &Judgement> {
        let (lemmas, claims): (Vec<_>, Vec<_>) =
            self.judgements.iter().partition(|it| it.is_lemma());
        claims.into_iter().chain(lemmas.into_iter().filter(|it| it.verdict() != Verdict::Proved))
    }
}

impl Engine<'_> {
    /// Nothing is checked in a file that could not be read without an error.
    pub fn check(&self, document: &Document, detail: Detail) -> Checked {
        let program = &document.program;
        let mut diagnostics = program.diagnostics.clone();
        if program.has_errors() {
            return Checked { diagnostics, ..Checked::default() };
        }
        // A fault in a claim's position is that claim's verdict, which a file may expect.
        for construction in program.unclaimed_positions() {
            let illegal_move = || replay(&construction.position, &document.moves).err();
            diagnostics.extend(illegality(construction).or_else(illegal_move));
        }
        let Settings { fuel, effort, .. } = self.settings;
        let options = Options { fuel, effort, explain: detail.explain, audit: detail.audit };
        let (judgements, imported) = judge(program, &options, self)
            .into_iter()
            .partition(|it| it.span.file == document.root || it.verdict() != Verdict::Proved);
        Checked { judgements, imported, diagnostics }
    }
}

/// The lemmas and then the claims.
fn judge(program: &Program, options: &Options, engine: &Engine) -> Vec<Judgement> {
    // A proof that is not sought again would leave no arithmetic to audit.
    let cache = &StoredProofs(if options.audit { &() } else { engine.store });
    let advance = &|| engine.listener.advance();
    engine.listener.expect(program.lemmas.len() + program.claims.len());
    let verify = || {
        let lemmas = check::lemmas(&program.lemmas, cache, advance, options);
        let claims = parallel::map(program.claims.iter(), |claim| {
            let mut report = check::claim(claim, &lemmas, cache, options);
            add_origins(&mut report, program, &claim.name);
            advance();
            report
        });
        (lemmas, claims)
    };
    let ((lemmas, claims), digests) = parallel::join(verify, || claim_digests(&program.claims));
    let mut lemma_reports = lemmas.reports().map(|(_, report)| report.clone());
    let mut claim_reports = claims.into_iter();
    let lemma =
        |(at, cases)| Judgement::of_lemma(at, cases, lemma_digest(cases), &mut lemma_reports);
    let claim = |((at, cases), digest)| Judgement::of_claim(at, cases, digest, &mut claim_reports);
    let lemmas = items(&program.lemmas, |it| it.span).map(lemma);
    lemmas.chain(items(&program.claims, |it| it.span).zip(digests).map(claim)).collect()
}

/// One for each claim of the source. A run of claims about one position needs only one made.
fn claim_digests(claims: &[Claim]) -> Vec<String> {
    let items: Vec<_> = items(claims, |it| it.span).map(|(_, cases)| cases).collect();
    let runs = items.chunk_by(|a, b| share_position(a, b));
    runs.flat_map(|run| vec![claim_digest(run[0]); run.len()]).collect()
}

/// The cases of each item of the source, with the index of the first. A `where` with an `or` makes
/// several.
fn items<T>(cases: &[T], span: fn(&T) -> Span) -> impl Iterator<Item = (usize, &[T])> {
    cases.chunk_by(move |a, b| span(a) == span(b)).scan(0, |next, item| {
        *next += item.len();
        Some((*next - item.len(), item))
    })
}

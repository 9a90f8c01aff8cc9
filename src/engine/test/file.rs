//! Tests one file: its verdicts against their expectations, and its positions against their digests.

use std::path::Path;

use super::blessed;
use super::expectation::{Strictness, compare};
use super::item::{FileTest, ItemTest};
use crate::arith::{Answer, solve};
use crate::board::{Piece, Square, TooHard};
use crate::claim::{ChaseSetting, Claim};
use crate::elaborate::{Construction, Program, Subject};
use crate::engine::catalogue::Catalogue;
use crate::engine::check::{Checked, Detail, Judgement};
use crate::engine::difference::Difference;
use crate::engine::document::{Document, Needs};
use crate::engine::handle::Engine;
use crate::engine::snapshot::{Snapshot, digest, matrix_text};
use crate::source::{Diagnostic, Source, Span};

/// The changed regions that one position lists.
const REGIONS_SHOWN: usize = 20;

/// Tests the source that was read from a path.
pub fn test_file(engine: &Engine, path: &Path, source: Source, strictness: Strictness) -> FileTest {
    let document = engine.elaborate(source, Needs::CLAIMS);
    let Checked { judgements, diagnostics, .. } = engine.check(&document, Detail::default());
    let errors: Vec<_> = diagnostics.into_iter().filter(Diagnostic::is_error).collect();
    let tester = Tester { engine, path, document: &document };
    let items = if errors.is_empty() { tester.items(judgements, strictness) } else { Vec::new() };
    FileTest { path: path.into(), sources: document.sources, root: document.root, errors, items }
}

struct Tester<'a> {
    engine: &'a Engine<'a>,
    path: &'a Path,
    document: &'a Document,
}

impl Tester<'_> {
    fn item(&self, name: &str, span: Span, subject: Subject) -> ItemTest {
        let own = self.document.program.expectations.iter().filter(|one| one.subject == subject);
        ItemTest {
            subject,
            name: name.into(),
            span,
            expectations: own.cloned().collect(),
            found: None,
            snapshot: None,
            regressions: Vec::new(),
            improvements: Vec::new(),
            blessed: false,
        }
    }

    fn items(&self, judgements: Vec<Judgement>, strictness: Strictness) -> Vec<ItemTest> {
        let (Program { positions, claims, .. }, fuel) =
            (&self.document.program, self.engine.settings.fuel);
        let (mut items, mut pinned) = (Vec::new(), Vec::new());
        let general = self.general_positions();
        for (at, built) in positions.iter().enumerate() {
            let mut item = self.item(&built.name, built.span, Subject::Position(at));
            let own = general.iter().filter(|claim| claim.name == built.name);
            let settings: Vec<_> = own.map(|claim| &claim.setting).collect();
            let snapshot = if settings.is_empty() {
                Snapshot::of_position(&built.position, fuel)
            } else {
                let parameters = built.parameters.iter().map(|(name, _)| name.clone()).collect();
                Snapshot::of_settings(&settings, fuel).map(|it| Snapshot { parameters, ..it })
            };
            if built.parameters.is_empty() || !settings.is_empty() {
                pinned.push(&built.name);
            }
            self.compare_position(&mut item, snapshot, built.chase.as_ref(), Some(built));
            items.push(item);
        }
        for found in judgements {
            let mut item = self.item(&found.name, found.span, found.subject);
            if let Subject::Claim(at) = found.subject
                && (!pinned.contains(&&found.name) || item.expected_digest().is_some())
            {
                let cases = claims[at..].iter().take(found.cases().len());
                let settings: Vec<_> = cases.map(|claim| &claim.setting).collect();
                self.compare_position(
                    &mut item,
                    Snapshot::of_settings(&settings, fuel),
                    claims[at].chase.as_ref(),
                    None,
                );
            }
            compare(&mut item, found, &self.document.sources, strictness);
            items.push(item);
        }
        items.sort_by_key(|item| item.span);
        items
    }

    /// The positions that have parameters, for all their values: each as the setting of a claim
    /// about it. One that needs known numbers, as for `n * n`, is left out.
    fn general_positions(&self) -> Vec<Claim> {
        let mut source = self.document.source().clone();
        let end = source.text.len();
        for built in self.document.program.positions.iter().filter(|it| !it.parameters.is_empty()) {
            // The coordinates of a square are one argument.
            let arguments = built
                .parameters
                .iter()
                .filter(|(name, _)| !name.ends_with(".y") && !name.ends_with(".z"));
            let unknowns: Vec<_> = (0..arguments.count()).map(|at| format!("__{at}")).collect();
            source.text += &format!("\nclaim {}({}) has value 0", built.name, unknowns.join(", "));
        }
        if source.text.len() == end {
            return Vec::new();
        }
        let claims = self.engine.elaborate(source, Needs::CLAIMS).program.claims;
        claims.into_iter().filter(|claim| claim.span.start >= end).collect()
    }

    fn compare_position(
        &self,
        item: &mut ItemTest,
        snapshot: Result<Snapshot, TooHard>,
        chase: Option<&ChaseSetting>,
        built: Option<&Construction>,
    ) {
        item.snapshot =
            matrix_text(chase).or_else(|| snapshot.as_ref().ok().map(Snapshot::to_text));
        let Some((span, expected)) = item.expected_digest() else { return };
        if item.snapshot.as_ref().is_some_and(|text| digest(text) == expected) {
            return;
        }
        let path = blessed::path(self.path);
        let kept = self.engine.world.is_file(&path).then(|| self.engine.read(&path).ok()).flatten();
        // A copy of an example finds its snapshot in the catalogue.
        let built_in = Catalogue::FILES.iter().map(|(_, text)| *text);
        let files = kept.iter().map(|source| source.text.as_str()).chain(built_in);
        let mut texts = files.filter_map(|file| blessed::find(file, expected));
        let Some((old, text)) = texts.find_map(|it| Snapshot::from_text(&it).zip(Some(it))) else {
            let why = format!(
                "{} has no position with this digest, so the squares cannot be named",
                path.display()
            );
            return item.regress(span, "the position does not have this digest", vec![why]);
        };
        let origin = |square: &Square, piece| self.origin(built?, square, piece);
        match snapshot.and_then(|new| Difference::between(old, new, self.engine.settings.fuel)) {
            // It is only written differently, and the digest may stand.
            Ok(difference) if difference.is_empty() => item.snapshot = Some(text),
            Ok(difference) => {
                item.regress(
                    span,
                    "the position has changed",
                    difference.lines(REGIONS_SHOWN, origin),
                );
            }
            Err(why) => item.regress(span, "the position may have changed", vec![why.to_string()]),
        }
    }

    /// Where the source places a piece.
    fn origin(&self, built: &Construction, square: &Square, piece: Piece) -> Option<String> {
        let origins = built.piece_origins.iter().chain(&built.family_origins);
        let (_, origin) = built.position.all_families().zip(origins).find(|(family, _)| {
            family.piece == piece
                && matches!(solve(&family.region.holding(&square.into())), Answer::Solution(_))
        })?;
        Some(self.document.sources.place(origin.span))
    }
}

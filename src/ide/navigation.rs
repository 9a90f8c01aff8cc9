//! Go to definition, and the outline of a document.

use super::describe::{NameKind, one_line, signature};
use super::lines::{FileRange, LineIndex, Locator, TextPosition, TextRange};
use super::parsed::ParsedFile;
use crate::elaborate::{Declaration, DeclarationKind, Visibility};
use crate::engine::Engine;
use crate::source::{Source, Span};
use crate::syntax::tree::{Item, ItemKind};

/// Where the name or the module under the cursor is declared.
pub fn definition(engine: &Engine, source: Source, cursor: TextPosition) -> Option<FileRange> {
    let parsed = ParsedFile::load(engine, source);
    let here = parsed.at(LineIndex::new(parsed.text()).offset(cursor));
    let module = parsed.items(parsed.root).iter().find_map(|item| match &item.kind {
        ItemKind::Use { module, .. } if module.span.contains(here) => {
            Some(Span { file: parsed.imported(&module.text)?, ..Span::default() })
        }
        _ => None,
    });
    let target = module.or_else(|| Some(parsed.resolution().at(here)?.1.span))?;
    Some(Locator::new(&parsed.sources).locate(target))
}

pub struct OutlineEntry {
    pub name: String,
    pub signature: String,
    pub kind: NameKind,
    pub whole: TextRange,
    pub name_range: TextRange,
    pub children: Vec<OutlineEntry>,
}

/// The items of a document, with their lines and members.
pub fn outline(engine: &Engine, source: Source) -> Vec<OutlineEntry> {
    let parsed = ParsedFile::load(engine, source);
    let (resolution, index) = (parsed.resolution(), LineIndex::new(parsed.text()));
    let entry = |name: String, signature: String, kind: NameKind, whole: Span, span: Span| {
        let [range, name_range] = [whole, span].map(|span| index.range(span));
        let children = Vec::new();
        (whole, OutlineEntry { name, signature, kind, whole: range, name_range, children })
    };
    let is_listed = |it: &&Declaration| match it.kind {
        _ if it.span.file != parsed.root => false,
        DeclarationKind::Parameter => false,
        DeclarationKind::Definition(_) => true,
        _ => !matches!(it.visibility, Visibility::Local(_)),
    };
    let declared = resolution.declarations().iter().filter(is_listed).map(|it| {
        entry(it.name.into(), signature(&parsed, *it), NameKind::of(*it), it.whole, it.span)
    });
    let unnamed = parsed.items(parsed.root).iter().filter_map(|Item { kind, span }| {
        let (end, kind, name) = match kind {
            ItemKind::Claim(claim) => (
                claim.ordinal.as_ref().map_or(*span, |it| it.span).end,
                NameKind::Claim,
                claim.subject.span,
            ),
            ItemKind::LemmaFor(lemma, _) => (span.end, NameKind::Lemma, lemma.span),
            _ => return None,
        };
        let heading = one_line(parsed.sources.text(Span { end, ..*span }));
        Some(entry(heading, String::new(), kind, *span, name))
    });
    let mut entries: Vec<_> = declared.chain(unnamed).collect();
    // From the last to the first, each takes as its children those that lie inside it.
    entries.sort_by_key(|(whole, _)| whole.start);
    let mut later: Vec<(Span, OutlineEntry)> = Vec::new();
    for (whole, mut entry) in entries.into_iter().rev() {
        let children = std::iter::from_fn(|| later.pop_if(|(inner, _)| whole.contains(*inner)));
        entry.children = children.map(|(_, child)| child).collect();
        later.push((whole, entry));
    }
    later.into_iter().rev().map(|(_, entry)| entry).collect()
}

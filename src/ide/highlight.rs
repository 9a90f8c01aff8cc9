//! Colours: names by what they mean, and the rest by the lexer.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;

use super::describe::NameKind;
use super::lines::{LineIndex, TextPosition, lines};
use super::parsed::ParsedFile;
use crate::board::Role;
use crate::engine::Engine;
use crate::source::{Source, Span};
use crate::syntax::token::{self, Kind};
use crate::syntax::tree::ItemKind;

/// A stretch of one line.
#[derive(Serialize)]
pub struct Highlight {
    pub start: TextPosition,
    /// In columns.
    pub length: usize,
    pub kind: HighlightKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum HighlightKind {
    Keyword,
    Comment,
    Documentation,
    String,
    Number,
    Operator,
    /// A colour, a role, `void` or `empty`.
    Piece,
    Declaration(NameKind),
    Use(NameKind),
}

/// The words that the grammar spells out.
pub fn keywords() -> BTreeSet<&'static str> {
    let is_word =
        |part: &&str| part.len() > 1 && part.bytes().all(|byte| byte.is_ascii_lowercase());
    include_str!("../../grammar/ich.pest").split('"').filter(is_word).collect()
}

fn is_piece(word: &str) -> bool {
    let is_named = |role: Role| role.name() == word || role.colours().contains(&word);
    ["void", "empty", "neutral", "obstacle"].contains(&word) || Role::all().any(is_named)
}

/// In the order of the text. No two overlap.
pub fn highlights(engine: &Engine, source: Source) -> Vec<Highlight> {
    let parsed = ParsedFile::load(engine, source);
    // Where several claim a place, the longest wins, and then a name.
    let mut marks = names(&parsed);
    marks.extend(tokens(&parsed));
    marks.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));

    let (index, mut highlights, mut end) = (LineIndex::new(parsed.text()), Vec::new(), 0);
    for (span, kind) in marks {
        if span.start < end {
            continue;
        }
        end = span.end;
        let mut start = index.position(span.start);
        for line in lines(parsed.sources.text(span)) {
            let length = line.encode_utf16().count();
            highlights.extend((length > 0).then_some(Highlight { start, length, kind }));
            start = TextPosition { line: start.line + 1, column: 0 };
        }
    }
    highlights
}

fn names(parsed: &ParsedFile) -> Vec<(Span, HighlightKind)> {
    let resolution = parsed.resolution();
    let declared = resolution.declarations().iter().filter(|it| it.span.file == parsed.root);
    let declared = declared.map(|it| (it.span, HighlightKind::Declaration(NameKind::of(*it))));
    let used = resolution.uses().iter().filter(|used| used.span.file == parsed.root).map(|used| {
        let kind = match resolution.meaning(used) {
            _ if used.is_piece => HighlightKind::Piece,
            Some(declaration) => HighlightKind::Use(NameKind::of(declaration)),
            None if matches!(used.name, "ω" | "omega") => HighlightKind::Number,
            None => HighlightKind::Use(NameKind::Variable),
        };
        (used.span, kind)
    });
    let modules = parsed.items(parsed.root).iter().filter_map(|item| match &item.kind {
        ItemKind::Use { module, is_path: false, .. } => {
            Some((module.span, HighlightKind::Use(NameKind::Module)))
        }
        _ => None,
    });
    declared.chain(used).chain(modules).collect()
}

fn tokens(parsed: &ParsedFile) -> impl Iterator<Item = (Span, HighlightKind)> {
    let (text, keywords) = (parsed.text(), keywords());
    token::lex(parsed.root, text).into_iter().filter_map(move |token| {
        let word = token.text(text);
        let kind = match token.kind {
            Kind::Comment if word.starts_with("///") => HighlightKind::Documentation,
            Kind::Comment => HighlightKind::Comment,
            Kind::String | Kind::LongString => HighlightKind::String,
            Kind::Number | Kind::Superscript => HighlightKind::Number,
            Kind::Symbol if ![",", ";", ":", "."].contains(&word) => HighlightKind::Operator,
            Kind::Word if is_piece(word) => HighlightKind::Piece,
            Kind::Word if keywords.contains(word) => HighlightKind::Keyword,
            _ => return None,
        };
        Some((token.span, kind))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_textmate_grammar_knows_just_the_keywords_of_the_grammar() {
        let grammar: serde_json::Value =
            serde_json::from_str(include_str!("../../grammar/ich.tmLanguage.json")).unwrap();
        let rules = grammar["repository"]["keywords"]["patterns"].as_array().unwrap();
        let lists =
            rules.iter().map(|rule| rule["match"].as_str().unwrap().split_once("(?:").unwrap().1);
        let known: BTreeSet<_> =
            lists.flat_map(|list| list.split_once(')').unwrap().0.split('|')).collect();
        assert!(token::RESERVED.iter().all(|word| keywords().contains(word)));
        assert_eq!(known, keywords());
    }
}

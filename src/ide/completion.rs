//! The names and keywords that may stand at the cursor.

use std::collections::BTreeMap;

use serde::Serialize;

use super::describe::{NameKind, documentation, signature};
use super::highlight::keywords;
use super::lines::{LineIndex, TextPosition, TextRange};
use super::markup::Markup;
use super::parsed::ParsedFile;
use crate::elaborate::{Declaration, LIBRARY, Resolution};
use crate::engine::Engine;
use crate::source::{FileId, LINE_ENDS, Source, Span};
use crate::syntax::token::{self, Kind, Token};

#[derive(Serialize)]
pub struct Completion {
    pub word: String,
    /// `None` for a keyword.
    pub kind: Option<NameKind>,
    /// The signature and the documentation of what is declared somewhere.
    pub declaration: Option<(String, Markup)>,
}

/// The start of a word before the cursor, and what may replace it. `None` in a comment or a string.
pub fn completions(
    engine: &Engine,
    source: Source,
    cursor: TextPosition,
) -> Option<(TextRange, Vec<Completion>)> {
    let (text, index) = (&source.text, LineIndex::new(&source.text));
    let offset = index.offset(cursor);
    let mut tokens = token::lex(FileId(0), text);
    tokens.retain(|token| token.span.start < offset);
    let is_prose = |last: &Token| match last.kind {
        Kind::Comment => !text[last.span.start..offset].contains(LINE_ENDS),
        kind => matches!(kind, Kind::String | Kind::LongString) && offset < last.span.end,
    };
    if tokens.last().is_some_and(is_prose) {
        return None;
    }
    // A hyphen may be part of the name being typed, or a minus before it.
    let start = |also: &[char]| {
        text[..offset].trim_end_matches(|c: char| c.is_alphanumeric() || also.contains(&c)).len()
    };
    let past = |start: usize| {
        offset
            - text[start..offset].trim_start_matches(|c: char| c.is_ascii_digit() || c == '-').len()
    };
    let offer = |start: usize| {
        let before = &tokens[..tokens.partition_point(|token| token.span.end <= start)];
        let before = before.iter().filter(|token| token.kind != Kind::Comment);
        let words: Vec<_> = before.map(|token| token.text(text)).collect();
        (start, offers(engine, &source, &words, offset))
    };
    let (mut start, mut offered) = offer(past(start(&['_', '-'])));
    let typed = &text[start..offset];
    let begins = |offer: &Completion| offer.word.starts_with(typed);
    if let Some(hyphen) = typed.rfind('-').filter(|_| !offered.iter().any(begins)) {
        (start, offered) = offer(past(start + hyphen));
    }
    Some((index.range(Span { start, end: offset, ..Span::default() }), offered))
}

/// `before` are the tokens before the word being typed.
fn offers(engine: &Engine, source: &Source, before: &[&str], offset: usize) -> Vec<Completion> {
    let bare = |word: &str, kind| Completion { word: word.into(), kind, declaration: None };
    let import = imported(before);
    let parsed = match &import {
        _ if before.last() == Some(&"use") => {
            return LIBRARY.iter().map(|(name, _)| bare(name, Some(NameKind::Module))).collect();
        }
        // The module's names are those in scope in a file that imports them all.
        Some(module) => {
            let text = format!("use {module}::*");
            ParsedFile::load(engine, Source { name: source.name.clone(), text })
        }
        None => repaired(engine, source, offset),
    };
    let (resolution, here) = (parsed.resolution(), parsed.at(offset));
    let declared = |it: Declaration| Completion {
        word: it.name.into(),
        kind: Some(NameKind::of(it)),
        declaration: Some((
            signature(&parsed, it),
            Markup::default().prose(documentation(&parsed, it)),
        )),
    };
    if let [path @ .., "."] = before {
        if let Some(gadget) = gadget(&resolution, path, here) {
            return resolution.members_of(gadget.span).map(declared).collect();
        }
        // After a parameter, which may be any gadget, the first member of each name is offered.
        let members = resolution.declarations().iter().filter(|it| it.owner().is_some());
        let members: BTreeMap<_, _> = members.rev().map(|it| (it.name, *it)).collect();
        return members.into_values().map(declared).collect();
    }
    let words = keywords().into_iter().chain(["omega", "ω"]).filter(|_| import.is_none());
    let visible = resolution.visible(here).into_values().map(declared);
    visible.chain(words.map(|word| bare(word, None))).collect()
}

/// The module, if the tokens end inside the names of a `use`.
fn imported(before: &[&str]) -> Option<String> {
    let item = &before[before.iter().rposition(|word| *word == "use")? + 1..];
    let (module, names) = item.split_at(item.iter().position(|word| *word == "::")?);
    let is_open = names.len() == 1 || names[1] == "{" && !names.contains(&"}");
    is_open.then(|| module.concat())
}

/// The gadget that the end of the tokens names, such as `cannons[b].rounds[i]`.
fn gadget<'a>(
    resolution: &Resolution<'a>,
    mut path: &[&str],
    here: Span,
) -> Option<Declaration<'a>> {
    let mut depth = 0;
    while let [rest @ .., last] = path {
        match *last {
            ")" | "]" => depth += 1,
            "(" | "[" if depth > 0 => depth -= 1,
            _ if depth == 0 => break,
            _ => {}
        }
        path = rest;
    }
    resolution.behind(match path {
        [rest @ .., ".", name] => resolution.member(gadget(resolution, rest, here)?, name)?,
        _ => *resolution.visible(here).get(path.last()?)?,
    })
}

/// The document, changed as little as it takes for the item round the cursor to parse.
fn repaired(engine: &Engine, source: &Source, offset: usize) -> ParsedFile {
    let (before, after) = source.text.split_at(offset);
    let start = before.rfind(LINE_ENDS).map_or(0, |at| at + 1);
    let rest = &after[after.find(LINE_ENDS).unwrap_or(after.len())..];
    let blanked = format!("{}{}", &before[..start], " ".repeat(offset - start));
    // The line may have opened a block, and the blocks round it may not be closed yet.
    let fillers = ["", " together {", " }", " } }", " } } }"];
    let drafts = [source.text.clone(), format!("{before}_{after}")];
    let drafts =
        drafts.into_iter().chain(fillers.iter().map(|filler| format!("{blanked}{filler}{rest}")));
    let parses = |text: &String| {
        let here = Span { start: offset, end: offset, ..Span::default() };
        crate::syntax::parse(here.file, text).0.iter().any(|item| item.span.contains(here))
    };
    let text = drafts.into_iter().find(parses).unwrap_or_else(|| format!("{blanked}{rest}"));
    ParsedFile::load(engine, Source { name: source.name.clone(), text })
}

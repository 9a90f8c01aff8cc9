//! The names and keywords that may stand at the cursor.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::describe::{documentation, kinds, signature};
use super::highlight::keywords;
use super::index::{Index, Symbol};
use super::lines::Lines;
use super::project::Project;
use super::workspace::Workspace;
use crate::elaborate::LIBRARY;
use crate::source::{FileId, Source, Span};
use crate::syntax::token::{self, Kind, Token};

/// The protocol's kinds of completion.
const MODULE: u8 = 9;
const KEYWORD: u8 = 14;

pub fn complete(workspace: &Workspace, source: Source, offset: usize) -> Option<Value> {
    let text = source.text.clone();
    let mut tokens = token::lex(FileId(0), &text);
    tokens.retain(|token| token.span.start < offset);
    let is_prose = |last: &Token| match last.kind {
        Kind::Comment => !text[last.span.start..offset].contains('\n'),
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
        let words: Vec<_> = before.map(|token| token.text(&text)).collect();
        (start, offers(workspace, &source, &words, offset))
    };
    let (mut start, mut offered) = offer(past(start(&['_', '-'])));
    let typed = &text[start..offset];
    let begins =
        |item: &Value| item["label"].as_str().is_some_and(|label| label.starts_with(typed));
    if let Some(hyphen) = typed.rfind('-').filter(|_| !offered.iter().any(begins)) {
        (start, offered) = offer(past(start + hyphen));
    }
    let range = Lines::new(&text).range(Span { start, end: offset, ..Span::default() });
    for item in &mut offered {
        item["textEdit"] = json!({"range": range, "newText": item["label"]});
    }
    Some(offered.into())
}

/// `before` are the tokens before the word being typed.
fn offers(workspace: &Workspace, source: &Source, before: &[&str], offset: usize) -> Vec<Value> {
    let plain = |label: &str, kind: u8| json!({"label": label, "kind": kind});
    let import = imported(before);
    let project = match &import {
        _ if before.last() == Some(&"use") => {
            return LIBRARY.iter().map(|(name, _)| plain(name, MODULE)).collect();
        }
        // The module's names are those in scope in a file that imports them all.
        Some(module) => {
            Project::load(workspace, Source { text: format!("use {module}::*"), ..source.clone() })
        }
        None => repaired(workspace, source, offset),
    };
    let (index, here) = (Index::new(&project), project.at(offset));
    let names: BTreeSet<_> = index.symbols().map(|symbol| symbol.name).collect();
    let item = |symbol: Symbol| {
        let doc = json!({"kind": "markdown", "value": documentation(&project, symbol)});
        let (kind, detail) = (kinds(symbol.role).completion, signature(&project, symbol));
        json!({"label": symbol.name, "kind": kind, "detail": detail, "documentation": doc})
    };
    if let [path @ .., "."] = before {
        let gadget = gadget(&index, path, here);
        // After a parameter, which may be any gadget, every member is offered.
        let member = |name: &str| match gadget {
            Some(gadget) => index.member(gadget, name),
            None => index.symbols().find(|it| it.name == name && it.owner.is_some()),
        };
        return names.into_iter().filter_map(member).map(item).collect();
    }
    let visible = names.into_iter().filter_map(|name| index.lookup(name, here)).map(item);
    let words = keywords().into_iter().chain(["omega", "ω"]).filter(|_| import.is_none());
    visible.chain(words.map(|word| plain(word, KEYWORD))).collect()
}

/// The module, if the tokens end inside the names of a `use`.
fn imported(before: &[&str]) -> Option<String> {
    let item = &before[before.iter().rposition(|word| *word == "use")? + 1..];
    let (module, names) = item.split_at(item.iter().position(|word| *word == "::")?);
    let is_open = names.len() == 1 || names[1] == "{" && !names.contains(&"}");
    is_open.then(|| module.concat())
}

/// The gadget that the end of the tokens names, such as `cannons[b].rounds[i]`.
fn gadget<'a>(index: &Index<'a>, mut path: &[&str], here: Span) -> Option<Symbol<'a>> {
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
    index.behind(match path {
        [rest @ .., ".", name] => index.member(gadget(index, rest, here)?, name)?,
        _ => index.lookup(path.last()?, here)?,
    })
}

/// The document, changed as little as it takes for the item round the cursor to parse.
fn repaired(workspace: &Workspace, source: &Source, offset: usize) -> Project {
    let (before, after) = source.text.split_at(offset);
    let start = before.rfind('\n').map_or(0, |at| at + 1);
    let rest = &after[after.find('\n').unwrap_or(after.len())..];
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
    Project::load(workspace, Source { name: source.name.clone(), text })
}

//! What tokens alone can tell: where items start, and whether their brackets match.

use super::MAX_NESTING;
use super::token::{Kind, Token};
use crate::source::Diagnostic;

/// These words never stand inside another item, so one of them starts an item even after a missing `}`.
const ITEM_WORDS: [&str; 6] = ["gadget", "position", "claim", "lemma", "use", "expect"];

pub fn split<'t>(text: &str, tokens: &'t [Token]) -> Vec<&'t [Token]> {
    let mut pieces = Vec::new();
    let (mut start, mut depth) = (0, 0_usize);
    for (i, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            Kind::Word if ITEM_WORDS.contains(&token.text(text)) => {
                let (before, after) = (&text[..token.span.start], &text[token.span.end..]);
                let before_blanks = before.trim_end_matches([' ', '\t']);
                let stands_first =
                    before_blanks.ends_with('\n') || (depth == 0 && before_blanks.ends_with('}'));
                if stands_first && !after.starts_with('-') {
                    pieces.push(&tokens[start..i]);
                    (start, depth) = (i, 0);
                }
            }
            _ => {}
        }
    }
    pieces.push(&tokens[start..]);
    pieces
}

/// Refuses stray characters, and brackets that do not match or nest too deeply.
pub fn check(text: &str, item: &[Token]) -> Result<(), Diagnostic> {
    let mut open: Vec<Token> = Vec::new();
    for &token in item {
        match token.kind {
            Kind::Unknown => return Err(stray(text, token)),
            Kind::Open if open.len() == MAX_NESTING => {
                return Err(Diagnostic::error(format!(
                    "brackets nest more than {MAX_NESTING} deep"
                ))
                .label(token.span, "")
                .note(
                    "this limit is fixed: name the inner parts with `let`, or make them gadgets",
                ));
            }
            Kind::Open => open.push(token),
            Kind::Close => match open.pop() {
                Some(opener) if closer(opener.text(text)) == token.text(text) => {}
                Some(opener) => {
                    return Err(
                        unclosed(text, opener).label(token.span, "this closes something else")
                    );
                }
                None => {
                    let message = format!("this `{}` closes nothing", token.text(text));
                    return Err(Diagnostic::error(message).label(token.span, ""));
                }
            },
            _ => {}
        }
    }
    open.pop().map_or(Ok(()), |opener| Err(unclosed(text, opener)))
}

fn closer(opener: &str) -> &'static str {
    match opener {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

fn unclosed(text: &str, opener: Token) -> Diagnostic {
    let bracket = opener.text(text);
    Diagnostic::error(format!("this `{bracket}` is never closed"))
        .label(opener.span, format!("it needs a `{}`", closer(bracket)))
}

fn stray(text: &str, token: Token) -> Diagnostic {
    let rest = text.get(token.span.start..).unwrap_or_default();
    let character = rest.chars().next().unwrap_or_default();
    let hint = match character {
        '"' if rest.starts_with(r#"""""#) => {
            return Diagnostic::error(r#"this `"""` is never closed"#).label(token.span, "");
        }
        '"' => {
            return Diagnostic::error("this text has no closing `\"` on its line")
                .label(token.span, "")
                .note(r#"text of several lines goes between `"""` and `"""`"#);
        }
        '“' | '”' | '‘' | '’' | '\'' => "text goes between straight double quotes: \"…\"",
        '#' => "a comment starts with `//`, and checkmate is written `mate`",
        '&' | '∧' => "write `and`",
        '|' | '∨' => "write `or`",
        '!' | '¬' => "write `not`",
        '…' => "write `a..b` to leave out b, or `a..=b` to include it",
        '—' => "this is a long dash: write `-`",
        '∞' => {
            "a range with no end is written `1..`, and the first infinite ordinal `ω` or `omega`"
        }
        '∈' => "write `in`",
        '÷' => "write `/`",
        _ => "",
    };
    let shown = character.escape_debug();
    let error =
        Diagnostic::error(format!("`{shown}` (U+{:04X}) means nothing here", u32::from(character)));
    error.label(token.span, hint)
}

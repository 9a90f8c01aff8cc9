//! Decides where lines start, how deep, and which tokens touch.

use super::atom::{Atom, Line, closes, has_semicolon, opens};
use crate::source::FileId;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::grammar::{Node, ParseResult, Rule};
use crate::syntax::{outline, token};

pub fn atoms(file: FileId, text: &str) -> ParseResult<Vec<Atom>> {
    let mut walk = Walk { text, atoms: Vec::new() };
    for piece in outline::split(text, &token::lex(file, text)) {
        let excerpt = Excerpt::new(text, piece);
        for item in excerpt.items()? {
            let start = walk.atoms.len();
            walk.node(item, &excerpt, excerpt.offset, start)?;
            walk.atoms[start].indent = None;
            walk.start_line(start);
        }
    }
    Ok(walk.atoms)
}

struct Walk<'a> {
    text: &'a str,
    atoms: Vec<Atom>,
}

impl Walk<'_> {
    /// `anchor` is the atom under whose line this node's further lines hang.
    fn node(
        &mut self,
        node: Node,
        excerpt: &Excerpt,
        offset: usize,
        anchor: usize,
    ) -> ParseResult<()> {
        let parent = node.as_rule();
        let is_block = matches!(parent, Rule::block | Rule::attributes);
        let (mut inner, mut statements) = (anchor, Vec::new());
        let (first, count) = (self.atoms.len(), node.clone().into_inner().len());
        for (at, child) in node.into_inner().enumerate() {
            let (rule, here) = (child.as_rule(), self.atoms.len());
            let hyphenated = hyphenated(&child).filter(|_| parent == Rule::arguments);
            if hyphenated.is_none() && !child.clone().into_inner().is_empty() {
                let is_statement = matches!(rule, Rule::statement | Rule::attribute);
                let hangs = is_statement || matches!(rule, Rule::otherwise | Rule::provided);
                self.node(child, excerpt, offset, if hangs { here } else { inner })?;
                if hangs {
                    self.atoms[here].indent = Some((inner, 1));
                }
                statements.extend(is_statement.then_some(here));
                continue;
            }
            let (text, start) = (hyphenated.unwrap_or(child.as_str()), child.as_span().start());
            let range = offset + start..offset + start + text.len();
            let touches = touches(rule, text, parent, [at > 0, at + 1 < count]);
            let joins = matches!(rule, Rule::open_brace | Rule::kw_else | Rule::kw_defence);
            let line = if joins { Line::Same } else { Line::AsWritten };
            let indent = Some((inner, usize::from(!joins && !closes(rule))));
            self.atoms.push(Atom { rule, range, touches, line, indent });
            if opens(rule) && !is_block {
                inner = here;
            } else if closes(rule) {
                inner = anchor;
            } else if let Some(large) = excerpt.large_block(offset + start) {
                large.statements(|statement, offset| {
                    let here = self.atoms.len();
                    self.node(statement, &large, offset, here)?;
                    self.atoms[here].indent = Some((inner, 1));
                    statements.push(here);
                    Ok(())
                })?;
            }
        }
        if is_block {
            self.block(first, &statements);
        }
        Ok(())
    }

    /// A block stays on one line only if it was written so, and all that it holds may stay too.
    fn block(&mut self, open: usize, statements: &[usize]) {
        let close = self.atoms.len() - 1;
        statements.iter().skip(1).for_each(|start| self.start_line(*start));
        let written = &self.text[self.atoms[open].range.start..self.atoms[close].range.end];
        if written.contains('\n') || self.atoms[open..].iter().any(|atom| atom.line == Line::New) {
            self.atoms[open + 1].line = Line::New;
            self.atoms[close].line = Line::New;
        } else if statements.is_empty() {
            self.atoms[close].touches[0] = true;
        }
    }

    fn start_line(&mut self, atom: usize) {
        let before = atom.checked_sub(1).map_or(0, |before| self.atoms[before].range.end);
        if !has_semicolon(&self.text[before..self.atoms[atom].range.start]) {
            self.atoms[atom].line = Line::New;
        }
    }
}

/// An argument such as `way-out` may be one name, so it keeps its shape.
fn hyphenated<'a>(node: &Node<'a>) -> Option<&'a str> {
    let text = node.as_str().split("//").next()?.trim_end();
    let is_name = text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_');
    let is_whole = node.as_str()[text.len()..]
        .lines()
        .all(|rest| rest.trim().is_empty() || rest.trim().starts_with("//"));
    (is_name && is_whole).then_some(text)
}

/// `neighbours` says whether the token has a sibling before it, and one after it.
fn touches(rule: Rule, text: &str, parent: Rule, neighbours: [bool; 2]) -> [bool; 2] {
    match rule {
        Rule::open_paren | Rule::open_bracket => {
            [matches!(parent, Rule::arguments | Rule::index | Rule::header | Rule::condition), true]
        }
        Rule::open_brace => [false, parent == Rule::import],
        Rule::close_brace => [parent == Rule::import, false],
        Rule::close_paren | Rule::close_bracket | Rule::comma | Rule::colon | Rule::superscript => {
            [true, false]
        }
        Rule::negate | Rule::coefficient => [false, true],
        Rule::dot | Rule::colons | Rule::caret => [true, true],
        Rule::star => [!matches!(text, "*" | "×"); 2],
        Rule::dots => neighbours,
        _ => [false, false],
    }
}

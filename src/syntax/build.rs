//! pest's pairs to the tree: what items, statements and expressions share.

use std::cell::Cell;

use pest::iterators::{Pair, Pairs};

use super::Rule;
use super::token::{Kind, Token};
use super::tree::Word;
use crate::source::{Diagnostic, FileId, Span};

pub type Node<'i> = Pair<'i, Rule>;
pub type Built<T> = Result<T, Diagnostic>;

/// The children of a node that are still unread.
pub struct Parts<'i>(Pairs<'i, Rule>);

impl<'i> Parts<'i> {
    pub fn of(node: Node<'i>) -> Self {
        Self(node.into_inner())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The next child, if it is of this rule.
    pub fn take(&mut self, rule: Rule) -> Option<Node<'i>> {
        self.0.peek().filter(|node| node.as_rule() == rule).and_then(|_| self.0.next())
    }

    /// The next child of this rule, passing over keywords and punctuation.
    pub fn seek(&mut self, rule: Rule) -> Option<Node<'i>> {
        self.0.find(|node| node.as_rule() == rule)
    }

    /// Like [`Self::seek`], where the grammar promises such a child.
    pub fn need(&mut self, rule: Rule) -> Built<Node<'i>> {
        self.seek(rule).ok_or_else(mismatch)
    }

    pub fn any(&mut self) -> Built<Node<'i>> {
        self.0.next().ok_or_else(mismatch)
    }

    pub fn all(self, rule: Rule) -> impl Iterator<Item = Node<'i>> {
        self.0.filter(move |node| node.as_rule() == rule)
    }
}

impl<'i> IntoIterator for Parts<'i> {
    type Item = Node<'i>;
    type IntoIter = Pairs<'i, Rule>;

    fn into_iter(self) -> Self::IntoIter {
        self.0
    }
}

pub fn mismatch() -> Diagnostic {
    Diagnostic::error("the grammar and the tree disagree, which is a fault in ich")
}

pub struct Builder<'a> {
    file: FileId,
    pub text: &'a str,
    pub tokens: &'a [Token],
    /// Where in the file the text that pest saw begins.
    offset: usize,
    /// How many operators enclose the expression being built.
    pub depth: Cell<usize>,
}

impl<'a> Builder<'a> {
    pub fn new(file: FileId, text: &'a str, tokens: &'a [Token], offset: usize) -> Self {
        Self { file, text, tokens, offset, depth: Cell::new(0) }
    }

    /// A node's place, without the blanks and comments that pest skips in search of an optional part.
    pub fn span(&self, node: &Node) -> Span {
        let (start, mut end) =
            (self.offset + node.as_span().start(), self.offset + node.as_span().end());
        if node.as_str().ends_with(char::is_whitespace)
            || self.text[end..].starts_with(['\r', '\n'])
        {
            let before = &self.tokens[..self.tokens.partition_point(|token| token.span.end <= end)];
            end = before
                .iter()
                .rfind(|token| token.kind != Kind::Comment)
                .map_or(end, |token| token.span.end);
        }
        Span { file: self.file, start, end: end.max(start) }
    }

    pub fn word(&self, node: &Node) -> Word {
        Word { text: node.as_str().into(), span: self.span(node) }
    }

    /// What stands between a string's quotes.
    pub fn quoted(&self, node: &Node) -> Word {
        let quotes = if node.as_rule() == Rule::long_string { 3 } else { 1 };
        let whole = self.span(node);
        let span = Span { start: whole.start + quotes, end: whole.end - quotes, ..whole };
        Word { text: self.text[span.start..span.end].into(), span }
    }
}

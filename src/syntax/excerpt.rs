//! A part of a file, as pest is given it.
//!
//! pest keeps about forty bytes for each byte that it reads. So a large block is first blanked out, and
//! then read one statement at a time.

use std::borrow::Cow;

use pest::Parser;
use pest::iterators::Pairs;

use super::error::explain;
use super::grammar::{Grammar, Node, ParseResult, Rule};
use super::token::{Kind, Token};

/// The bytes from which a block is large.
pub const LARGE: usize = 1 << 14;

/// Each level of large blocks inside each other takes a copy of the text. Deeper ones are read whole.
const LEVELS: usize = 8;

pub struct Excerpt<'a> {
    file: &'a str,
    /// Their brackets match, but for the `}` that ends a large block.
    tokens: &'a [Token],
    text: Cow<'a, str>,
    /// Where in the file the text begins.
    pub offset: usize,
    level: usize,
    /// The tokens of each block that is blanked out, with its braces.
    large_blocks: Vec<&'a [Token]>,
}

impl<'a> Excerpt<'a> {
    pub fn new(file: &'a str, tokens: &'a [Token]) -> Self {
        Self::at_level(file, tokens, 0)
    }

    fn at_level(file: &'a str, tokens: &'a [Token], level: usize) -> Self {
        let ends = tokens.first().zip(tokens.last());
        let (offset, end) = ends.map_or((0, 0), |(first, last)| (first.span.start, last.span.end));
        let mut text = Cow::from(&file[offset..end]);
        let large_blocks = if level < LEVELS { large_blocks(file, tokens) } else { Vec::new() };
        for block in &large_blocks {
            let inside = block[0].span.end - offset..block[block.len() - 1].span.start - offset;
            // pest skips a comment far faster than spaces.
            let comment = "/".repeat(inside.len() - 1) + "\n";
            text.to_mut().replace_range(inside, &comment);
        }
        Self { file, tokens, text, offset, level, large_blocks }
    }

    fn parse(&self, rule: Rule, from: usize) -> ParseResult<Pairs<'_, Rule>> {
        Grammar::parse(rule, &self.text[from..])
            .map_err(|fault| explain(self.file, self.tokens, self.offset + from, &fault))
    }

    pub fn items(&self) -> ParseResult<impl Iterator<Item = Node<'_>>> {
        Ok(self.parse(Rule::file, 0)?.filter(|node| node.as_rule() == Rule::item))
    }

    /// What follows the `{` at an offset of the file, if its block is blanked out.
    pub fn large_block(&self, start: usize) -> Option<Self> {
        let at =
            self.large_blocks.binary_search_by_key(&start, |block| block[0].span.start).ok()?;
        Some(Self::at_level(self.file, &self.large_blocks[at][1..], self.level + 1))
    }

    /// Gives each statement of a large block, with the offset in the file that its spans count from.
    pub fn statements(
        &self,
        mut visit: impl FnMut(Node, usize) -> ParseResult<()>,
    ) -> ParseResult<()> {
        let (mut previous, mut from) = (0, 0);
        loop {
            // The statement before may have stopped short of a part with an error, and know more of it.
            let explained =
                |fault| self.parse(Rule::rest_of_block, previous).err().unwrap_or(fault);
            let next = self.parse(Rule::next_statement, from).map_err(explained)?.next();
            let length = next.as_ref().map_or(0, |next| next.as_str().len());
            let first = next.and_then(|next| next.into_inner().next());
            let Some(statement) = first.filter(|it| it.as_rule() == Rule::statement) else {
                return Ok(());
            };
            visit(statement, self.offset + from)?;
            (previous, from) = (from, from + length);
        }
    }
}

/// The outermost blocks that are large.
fn large_blocks<'t>(file: &str, tokens: &'t [Token]) -> Vec<&'t [Token]> {
    let (mut blocks, mut open) = (Vec::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        if token.kind == Kind::Open {
            open.push(at);
        } else if token.kind == Kind::Close
            && let Some(first) = open.pop().filter(|_| open.is_empty())
            && token.span.start - tokens[first].span.end >= LARGE
            && token.text(file) == "}"
        {
            let words = tokens[..first].iter().rev().filter(|token| token.kind != Kind::Comment);
            let before = Vec::from_iter(words.take(2).map(|token| token.text(file)));
            let has_no_statements = matches!(before[..], ["::", ..] | [_, "piece"]);
            blocks.extend((!has_no_statements).then_some(&tokens[first..=at]));
        }
    }
    blocks
}

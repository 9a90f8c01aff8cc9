//! pest's pairs to the tree: items.

use super::build::{Builder, Parts, mismatch};
use super::grammar::{Node, ParseResult, Rule};
use super::tree::{
    Assertion, Block, Claim, Definition, DefinitionKind, Expect, Expr, Item, ItemKind, Parameter,
    ParameterKind, Relation, Statement, StatementKind, Within, Word,
};
use crate::source::Span;

impl Builder<'_> {
    /// The `///` comments just before a place.
    fn doc(&self, start: usize) -> String {
        let before = &self.tokens[..self.tokens.partition_point(|token| token.span.start < start)];
        let comments =
            before.iter().rev().map_while(|token| token.text(self.text).strip_prefix("///"));
        let mut lines: Vec<&str> =
            comments.map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end()).collect();
        lines.reverse();
        lines.join("\n")
    }

    pub fn items(&self) -> ParseResult<Vec<Item>> {
        self.excerpt.items()?.map(|item| self.item(Parts::of(item).any()?)).collect()
    }

    fn item(&self, node: Node) -> ParseResult<Item> {
        let span = self.span(&node);
        let kind = match node.as_rule() {
            Rule::import => self.import(Parts::of(node))?,
            Rule::game => ItemKind::Game(self.word(&Parts::of(node).need(Rule::name)?)),
            Rule::constant => {
                self.binding(Parts::of(node)).map(|(name, value)| ItemKind::Let(name, value))?
            }
            Rule::new_piece => self.new_piece(Parts::of(node))?,
            Rule::claim => ItemKind::Claim(self.claim(Parts::of(node))?),
            Rule::expect => ItemKind::Expect(self.expect(Parts::of(node))?),
            Rule::lemma_for => self.lemma_for(Parts::of(node))?,
            Rule::condition => ItemKind::Definition(self.condition(node)?),
            Rule::states => ItemKind::Definition(self.named_block(DefinitionKind::States, node)?),
            Rule::table => ItemKind::Definition(self.named_block(DefinitionKind::Table, node)?),
            _ => ItemKind::Definition(self.definition(node)?),
        };
        Ok(Item { kind, span })
    }

    fn import(&self, mut parts: Parts) -> ParseResult<ItemKind> {
        parts.need(Rule::kw_use)?;
        let module = parts.any()?;
        let is_path = module.as_rule() == Rule::string;
        let module = if is_path { self.quoted(&module) } else { self.word(&module) };
        let names: Vec<Word> = parts.all(Rule::name).map(|name| self.word(&name)).collect();
        Ok(ItemKind::Use { module, is_path, names: Some(names).filter(|names| !names.is_empty()) })
    }

    fn lemma_for(&self, mut parts: Parts) -> ParseResult<ItemKind> {
        let name = self.word(&parts.need(Rule::name)?);
        let gadgets = parts.all(Rule::reference).map(|it| self.operand(it));
        Ok(ItemKind::LemmaFor(name, gadgets.collect::<ParseResult<_>>()?))
    }

    fn condition(&self, node: Node) -> ParseResult<Definition> {
        let whole = self.span(&node);
        Ok(Definition {
            kind: DefinitionKind::Condition,
            name: self.word(&Parts::of(node.clone()).need(Rule::variable)?),
            doc: self.doc(whole.start),
            parameters: self.parameters(node.clone())?,
            conditions: self.exprs(node)?,
            within: None,
            body: Block { statements: Vec::new(), span: Span { start: whole.end, ..whole } },
        })
    }

    /// A definition that has only a name and a body.
    fn named_block(&self, kind: DefinitionKind, node: Node) -> ParseResult<Definition> {
        let (doc, mut parts) = (self.doc(self.span(&node).start), Parts::of(node));
        let (name, body) =
            (self.word(&parts.need(Rule::name)?), self.block(parts.need(Rule::block)?)?);
        Ok(Definition {
            kind,
            name,
            doc,
            parameters: Vec::new(),
            conditions: Vec::new(),
            within: None,
            body,
        })
    }

    fn parameters(&self, heading: Node) -> ParseResult<Vec<Parameter>> {
        let parameter = |node| {
            let mut parts = Parts::of(node);
            let name = self.word(&parts.need(Rule::variable)?);
            let kind = match parts.into_iter().last().map(|it| it.as_rule()) {
                Some(Rule::kw_square) => ParameterKind::Square,
                Some(Rule::kw_gadget) => ParameterKind::Gadget,
                _ => ParameterKind::Unstated,
            };
            Ok(Parameter { name, kind })
        };
        Parts::of(heading).all(Rule::parameter).map(parameter).collect()
    }

    pub fn binding(&self, mut parts: Parts) -> ParseResult<(Word, Expr)> {
        Ok((self.word(&parts.need(Rule::variable)?), self.expr(parts.need(Rule::expr)?)?))
    }

    pub fn definition(&self, node: Node) -> ParseResult<Definition> {
        let doc = self.doc(self.span(&node).start);
        let mut parts = Parts::of(node);
        let keyword = parts.any()?.as_rule();
        let header = parts.need(Rule::header)?;
        let parameters = self.parameters(header.clone())?;
        let mut header = Parts::of(header);
        let name = self.word(&header.need(Rule::name)?);
        let conditions = header.seek(Rule::provided).map_or(Ok(Vec::new()), |it| self.exprs(it))?;
        let assertion = if keyword == Rule::kw_lemma { Some(parts.any()?) } else { None };
        let within = parts.take(Rule::within).map(|node| -> ParseResult<_> {
            let ranks = Parts::of(node.clone()).all(Rule::variable).map(|it| self.word(&it));
            let block = self.last_block(Parts::of(node))?.ok_or_else(mismatch)?;
            Ok(Within { ranks: ranks.collect(), block })
        });
        let within = within.transpose()?;
        let weight = parts.take(Rule::weight).map(|it| self.expr(Parts::of(it).need(Rule::expr)?));
        let body = self.block(parts.need(Rule::block)?)?;
        let kind = match (keyword, assertion) {
            (_, Some(node)) => {
                let span = self.span(&node);
                DefinitionKind::Lemma(self.assertion(node)?, span)
            }
            (Rule::kw_gadget, _) => DefinitionKind::Gadget,
            (Rule::kw_position, _) => DefinitionKind::Position,
            (Rule::kw_line, _) => DefinitionKind::Line,
            (Rule::kw_state, _) => DefinitionKind::State(weight.transpose()?),
            (Rule::kw_delay, _) => DefinitionKind::Delay,
            _ => DefinitionKind::Threat { defence: self.last_block(parts)? },
        };
        Ok(Definition { kind, name, doc, parameters, conditions, within, body })
    }

    fn last_block(&self, mut parts: Parts) -> ParseResult<Option<Block>> {
        parts.seek(Rule::block).map(|block| self.block(block)).transpose()
    }

    fn assertion(&self, node: Node) -> ParseResult<Assertion> {
        let rule = node.as_rule();
        Ok(match rule {
            Rule::has_no_value => Assertion::NoValue,
            Rule::has_value => {
                self.bound(node).map(|(relation, ordinal)| Assertion::Value(relation, ordinal))?
            }
            Rule::locks => Assertion::Locks(self.region(&mut Parts::of(node))?),
            Rule::seals => {
                let parts = &mut Parts::of(node);
                Assertion::Seals(
                    self.piece(parts.need(Rule::piece)?)?,
                    [self.region(parts)?, self.region(parts)?],
                )
            }
            _ => {
                let mut parts = Parts::of(node);
                Assertion::Confines(self.piece(parts.need(Rule::piece)?)?, self.region(&mut parts)?)
            }
        })
    }

    fn region(&self, parts: &mut Parts) -> ParseResult<Block> {
        let node = Parts::of(parts.need(Rule::squares)?).any()?;
        if node.as_rule() == Rule::block {
            return self.block(node);
        }
        let span = self.span(&node);
        Ok(Block {
            statements: vec![Statement { kind: StatementKind::Region(self.exprs(node)?), span }],
            span,
        })
    }

    fn bound(&self, node: Node) -> ParseResult<(Relation, Expr)> {
        let mut relation = Relation::Exactly;
        for part in node.into_inner() {
            match part.as_rule() {
                Rule::kw_most => relation = Relation::AtMost,
                Rule::kw_least => relation = Relation::AtLeast,
                Rule::kw_delays => relation = Relation::Delays,
                Rule::expr => return Ok((relation, self.expr(part)?)),
                _ => {}
            }
        }
        Err(mismatch())
    }

    fn claim(&self, mut parts: Parts) -> ParseResult<Claim> {
        let subject = self.operand(parts.need(Rule::reference)?)?;
        let conditions = parts.take(Rule::provided).map_or(Ok(Vec::new()), |it| self.exprs(it))?;
        let (relation, ordinal) = match parts.take(Rule::encodes) {
            Some(_) => (Relation::Encodes, None),
            None => {
                self.bound(parts.any()?).map(|(relation, ordinal)| (relation, Some(ordinal)))?
            }
        };
        Ok(Claim { subject, conditions, relation, ordinal, line: self.last_block(parts)? })
    }

    fn expect(&self, mut parts: Parts) -> ParseResult<Expect> {
        parts.need(Rule::kw_expect)?;
        let what = parts.any()?;
        Ok(match what.as_rule() {
            Rule::kw_value => Expect::Value(self.expr(parts.any()?)?),
            Rule::kw_open => Expect::Open(self.number(&parts.any()?)?),
            Rule::kw_digest => Expect::Digest(self.plain_text(&parts.any()?)),
            _ => Expect::Verdict(
                self.word(&what),
                parts.take(Rule::string).map(|reason| self.plain_text(&reason)),
            ),
        })
    }
}

//! The rules of scope: one walk over the tree, which binds names and looks them up.

use rustc_hash::FxHashMap;

use super::declaration::{Declaration, DeclarationKind, Use, Visibility};
use super::members::Members;
use super::resolution::Resolution;
use crate::board::Fairy;
use crate::elaborate::layout::is_drawn;
use crate::elaborate::modules::{ItemId, Module};
use crate::elaborate::stack::with_stack;
use crate::source::Span;
use crate::syntax::tree::{
    Assertion, Block, Choice, Claim, Definition, DefinitionKind, Expect, Expr, ExprKind, Item,
    ItemKind, Mark, MoveStatement, Parameter, PieceName, Placed, SpecialRule, Statement,
    StatementKind, Within, Word,
};

impl<'a> Resolution<'a> {
    pub fn new(modules: &'a [Module]) -> Self {
        let mut resolution = Self { modules, ..Self::default() };
        for (at, module) in modules.iter().enumerate() {
            for (index, item) in module.items.iter().enumerate() {
                resolution.declare_item(item, ItemId { module: at, index });
            }
            let mut walk = Walk {
                resolution: &mut resolution,
                module,
                pieces: module.pieces(modules).collect(),
                locals: FxHashMap::default(),
                bound: Vec::new(),
                scope_end: 0,
                owner: Owner::None,
                claim_parameters: Vec::new(),
            };
            module.items.iter().for_each(|item| walk.item(item));
        }
        resolution
    }

    /// Items and members may be used above their place, so they are declared before the walk.
    fn declare_item(&mut self, item: &'a Item, id: ItemId) {
        let (word, kind) = match &item.kind {
            ItemKind::Let(name, value) => (name, DeclarationKind::Let(value)),
            ItemKind::Piece(name, fairy) => (name, DeclarationKind::Piece(fairy)),
            ItemKind::Definition(it) => (&it.name, DeclarationKind::Definition(it)),
            _ => return,
        };
        let (name, span, whole) = (&word.text, word.span, item.span);
        self.items.insert(id, self.declarations.len());
        let visibility = Visibility::Item(id);
        self.declarations.push(Declaration { name, span, kind, whole, visibility });
        if let ItemKind::Definition(definition) = &item.kind
            && definition.has_members()
        {
            self.members.insert(span, Members::of(definition, whole, &mut self.declarations));
        }
    }
}

/// Whose members are in scope.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    None,
    /// The definition whose name stands here.
    Known(Span),
    /// The subject of a claim that does not simply name it.
    Unknown,
}

struct Walk<'r, 'a> {
    resolution: &'r mut Resolution<'a>,
    module: &'a Module,
    pieces: Vec<(ItemId, &'a Fairy)>,
    /// The declarations that each local name has, innermost last.
    locals: FxHashMap<&'a str, Vec<usize>>,
    /// The local names, in the order in which they were bound.
    bound: Vec<&'a str>,
    scope_end: usize,
    owner: Owner,
    /// Those of the claim above, which an `expect value` may use.
    claim_parameters: Vec<usize>,
}

impl<'a> Walk<'_, 'a> {
    /// The names that `work` binds last to the end of `text`.
    fn scoped(&mut self, text: Span, work: impl FnOnce(&mut Self)) {
        let outer = (self.bound.len(), std::mem::replace(&mut self.scope_end, text.end));
        with_stack(|| work(self));
        for name in self.bound.drain(outer.0..) {
            self.locals.get_mut(name).and_then(Vec::pop);
        }
        self.scope_end = outer.1;
    }

    /// Declares a local name, which is in scope from `start` on.
    fn declare(&mut self, name: &'a Word, kind: DeclarationKind<'a>, whole: Span, start: usize) {
        self.declare_at(&name.text, name.span, kind, whole, start);
    }

    fn declare_at(
        &mut self,
        name: &'a str,
        span: Span,
        kind: DeclarationKind<'a>,
        whole: Span,
        start: usize,
    ) {
        let visibility = Visibility::Local(Span { start, end: self.scope_end, ..span });
        self.resolution.declarations.push(Declaration { name, span, kind, whole, visibility });
        self.bind(self.resolution.declarations.len() - 1);
    }

    fn bind(&mut self, declaration: usize) {
        let name = self.resolution.declarations[declaration].name;
        self.locals.entry(name).or_default().push(declaration);
        self.bound.push(name);
    }

    fn local(&self, name: &str) -> Option<usize> {
        self.locals.get(name)?.last().copied()
    }

    fn lookup(&self, name: &str) -> Option<usize> {
        let member = || match self.owner {
            Owner::Known(owner) => self.resolution.members(owner)?.declaration(name),
            _ => None,
        };
        let item = || self.resolution.items.get(self.module.names.get(name)?).copied();
        self.local(name).or_else(member).or_else(item)
    }

    fn record(&mut self, name: &'a str, span: Span, of: Option<&'a Expr>) {
        let declaration = self.lookup(name).filter(|_| of.is_none());
        let may_be_member = self.owner == Owner::Unknown && self.local(name).is_none();
        let uses = &mut self.resolution.uses;
        self.resolution.uses_by_span.insert(span, uses.len());
        uses.push(Use {
            name,
            span,
            of,
            is_statement: false,
            is_piece: false,
            may_be_member,
            declaration,
        });
    }

    /// No local name hides a piece.
    fn piece(&mut self, piece: &'a PieceName) {
        let PieceName::Fairy(_, word) = piece else { return };
        let Resolution { items, declarations, uses, uses_by_span, pieces, .. } = self.resolution;
        let item = self.module.names.get(&word.text).and_then(|id| items.get(id)).copied();
        let declaration =
            item.filter(|it| matches!(declarations[*it].kind, DeclarationKind::Piece(_)));
        pieces.extend(declaration);
        uses_by_span.insert(word.span, uses.len());
        let (name, span) = (&*word.text, word.span);
        uses.push(Use {
            name,
            span,
            of: None,
            is_statement: false,
            is_piece: true,
            may_be_member: false,
            declaration,
        });
    }

    fn diagram(&mut self, text: &Word) {
        let drawn = self.pieces.iter().filter(|(_, fairy)| is_drawn(fairy, &text.text));
        self.resolution.pieces.extend(drawn.map(|(id, _)| self.resolution.items[id]));
    }

    fn special_rule(&mut self, rule: &'a SpecialRule) {
        match rule {
            SpecialRule::Promotes(_, ranks, choices) => {
                self.exprs(ranks);
                choices.iter().for_each(|it| self.piece(it));
            }
            SpecialRule::Unmoved(squares) => self.exprs(squares),
            SpecialRule::EnPassant(square) => self.expr(square),
            SpecialRule::Wins(..) | SpecialRule::SeveralKings(_) | SpecialRule::MoveRule(..) => {}
        }
    }

    fn enter(&mut self, owner: Span, text: Span) {
        self.owner = Owner::Known(owner);
        self.resolution.owners.push((text, owner));
    }

    fn item(&mut self, Item { kind, span }: &'a Item) {
        self.owner = Owner::None;
        self.scoped(*span, |this| match kind {
            ItemKind::Use { names, .. } => {
                names.iter().flatten().for_each(|name| this.record(&name.text, name.span, None));
            }
            ItemKind::Let(_, value) => this.expr(value),
            ItemKind::Definition(definition) => this.definition(definition, *span),
            ItemKind::LemmaFor(lemma, gadgets) => {
                this.record(&lemma.text, lemma.span, None);
                this.exprs(gadgets);
            }
            ItemKind::Claim(claim) => this.claim(claim, *span),
            ItemKind::Expect(Expect::Value(value)) => {
                this.claim_parameters.clone().into_iter().for_each(|it| this.bind(it));
                this.expr(value);
            }
            ItemKind::Expect(_) | ItemKind::Game(_) | ItemKind::Piece(..) => {}
        });
    }

    fn definition(&mut self, definition: &'a Definition, whole: Span) {
        let heading = Span { end: definition.body.span.start, ..whole };
        self.scoped(whole, |this| {
            if definition.has_members() {
                this.enter(definition.name.span, whole);
            } else {
                for Parameter { name, .. } in &definition.parameters {
                    this.declare(name, DeclarationKind::Parameter, heading, name.span.start);
                }
            }
            this.exprs(&definition.conditions);
            if let Some(Within { ranks, block }) = &definition.within {
                this.scoped(block.span, |this| {
                    for rank in ranks {
                        this.declare(rank, DeclarationKind::Parameter, heading, block.span.start);
                    }
                    this.block(block);
                });
            }
            match &definition.kind {
                DefinitionKind::Lemma(Assertion::Value(_, bound), _) => this.expr(bound),
                DefinitionKind::State(weight) => this.exprs(weight),
                DefinitionKind::Lemma(Assertion::Locks(it), _) => this.block(it),
                DefinitionKind::Lemma(Assertion::Confines(piece, it), _) => {
                    this.piece(piece);
                    this.block(it);
                }
                DefinitionKind::Lemma(Assertion::Seals(piece, regions), _) => {
                    this.piece(piece);
                    regions.iter().for_each(|it| this.block(it))
                }
                _ => {}
            }
            let statements = definition.body.statements.iter();
            this.scoped(definition.body.span, |this| {
                statements.for_each(|it| this.statement(it, definition.has_members()));
            });
            if let DefinitionKind::Threat { defence: Some(block) } = &definition.kind {
                this.block(block);
            }
        });
    }

    fn claim(&mut self, claim: &'a Claim, whole: Span) {
        let (subject, first) = (&claim.subject, self.resolution.declarations.len());
        let (callee, arguments) = match &subject.kind {
            ExprKind::Call(callee, arguments) => (&**callee, &arguments[..]),
            _ => (subject, &[][..]),
        };
        self.expr(callee);
        arguments.iter().for_each(|argument| self.declare_free_names(argument, subject.span));
        self.exprs(arguments);
        let parameters = self.resolution.declarations[first..].to_vec();
        self.claim_parameters = (first..first + parameters.len()).collect();
        self.resolution.claim_parameters.insert(subject.span, parameters);

        let named = self.resolution.meaning_at(callee.span);
        match named {
            Some(Declaration { kind: DeclarationKind::Definition(_), span, .. }) => {
                self.enter(span, Span { start: subject.span.end, ..whole });
            }
            _ => self.owner = Owner::Unknown,
        }
        self.exprs(claim.conditions.iter().chain(&claim.ordinal));
        claim.line.iter().for_each(|line| self.block(line));
    }

    fn declare_free_names(&mut self, argument: &'a Expr, subject: Span) {
        let parts = match &argument.kind {
            ExprKind::Name(name) | ExprKind::Hyphenated(name, _) if self.lookup(name).is_some() => {
                return;
            }
            ExprKind::Name(name) => {
                let (span, kind) = (argument.span, DeclarationKind::Parameter);
                return self.declare_at(name, span, kind, subject, span.start);
            }
            ExprKind::Call(_, arguments) => arguments.iter().collect(),
            ExprKind::Member(..) | ExprKind::Index(..) => return,
            _ => argument.parts(),
        };
        with_stack(|| parts.into_iter().for_each(|part| self.declare_free_names(part, subject)));
    }

    fn block(&mut self, block: &'a Block) {
        self.scoped(block.span, |this| this.statements(block));
    }

    fn statements(&mut self, block: &'a Block) {
        with_stack(|| block.statements.iter().for_each(|it| self.statement(it, false)));
    }

    /// `is_top` is whether it stands at the top of a gadget, where what it names is a member.
    fn statement(&mut self, Statement { kind, span }: &'a Statement, is_top: bool) {
        let declare = |this: &mut Self, name, kind| {
            if !is_top {
                this.declare(name, kind, *span, span.end);
            }
        };
        match kind {
            StatementKind::Let(name, value) => {
                self.expr(value);
                declare(self, name, DeclarationKind::Let(value));
            }
            StatementKind::Var(name, value) => {
                self.expr(value);
                declare(self, name, DeclarationKind::Variable);
            }
            StatementKind::Definition(definition) => {
                self.definition(definition, *span);
                declare(self, &definition.name, DeclarationKind::Definition(definition));
            }
            StatementKind::For(repeat) => self.scoped(*span, |this| {
                this.exprs([&repeat.over].into_iter().chain(&repeat.down_to));
                let heading = Span { end: repeat.body.span.start, ..*span };
                this.declare(&repeat.variable, DeclarationKind::Variable, heading, heading.end);
                this.block(&repeat.body);
            }),
            StatementKind::If(branches, otherwise) => {
                for (condition, body) in branches {
                    self.expr(condition);
                    self.block(body);
                }
                otherwise.iter().for_each(|body| self.block(body));
            }
            StatementKind::Place(place) => {
                match &place.what {
                    Placed::Gadget(gadget) => self.expr(gadget),
                    Placed::Contents(all) => all.iter().flatten().for_each(|it| self.piece(it)),
                }
                self.exprs(&place.at);
                self.exprs(place.label.iter().flat_map(|(_, indices)| indices));
            }
            StatementKind::PlaceAny(any) => {
                self.exprs([&any.what].into_iter().chain(&any.at).chain(&any.within));
            }
            StatementKind::Over(body) | StatementKind::Also(body) | StatementKind::Exit(body) => {
                self.block(body)
            }
            StatementKind::Move(moves) => self.moves(moves),
            StatementKind::Choose(_, choices) => {
                choices.iter().for_each(|choice| self.choice(choice, *span));
            }
            StatementKind::With(delay, body) => {
                self.expr(delay);
                self.block(body);
            }
            // The names that it binds stay in scope after it.
            StatementKind::Together(body) => self.statements(body),
            StatementKind::Call(line) => {
                self.expr(line);
                if let Some(used) = self.resolution.uses.last_mut() {
                    used.is_statement = used.span == line.span;
                }
            }
            StatementKind::Clear(all)
            | StatementKind::Highlight(all)
            | StatementKind::Region(all) => self.exprs(all),
            StatementKind::Arrow(a, b)
            | StatementKind::Assign(a, b)
            | StatementKind::Edge(a, b) => self.exprs([a, b]),
            StatementKind::Matrix(matrix) => self.exprs(matrix.0.iter().chain(&matrix.1)),
            StatementKind::AssumeValue(value) => self.expr(value),
            StatementKind::Diagram(at, text) => {
                self.exprs(at);
                self.diagram(text);
            }
            StatementKind::Background(piece) => self.piece(piece),
            StatementKind::Special(rule) => self.special_rule(rule),
            StatementKind::Turn(_)
            | StatementKind::Game(_)
            | StatementKind::FreeMove
            | StatementKind::AssumeSide(..)
            | StatementKind::Pass(_)
            | StatementKind::AssumeNoValue
            | StatementKind::Mate => {}
        }
    }

    fn moves(&mut self, moves: &'a MoveStatement) {
        self.piece(&moves.piece);
        self.exprs([&moves.from].into_iter().chain(moves.legs.iter().map(|leg| &leg.to)));
        for (mark, _) in &moves.marks {
            match mark {
                Mark::ForcedBy(threat) => self.expr(threat),
                Mark::Otherwise(condition, body) => {
                    self.exprs(condition);
                    self.block(body);
                }
                Mark::Check | Mark::Forced | Mark::Assume(_) => {}
            }
        }
    }

    fn choice(&mut self, choice: &'a Choice, whole: Span) {
        self.exprs(choice.range.iter().chain(&choice.pool));
        self.declare(&choice.variable, DeclarationKind::Variable, whole, choice.span.start);
        self.exprs(&choice.conditions);
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        with_stack(|| exprs.into_iter().for_each(|expr| self.expr(expr)));
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Number(_) => {}
            ExprKind::Name(name) => self.record(name, expr.span, None),
            ExprKind::Hyphenated(name, _) if self.lookup(name).is_some() => {
                self.record(name, expr.span, None);
            }
            ExprKind::Hyphenated(name, difference) if self.owner == Owner::Unknown => {
                self.record(name, expr.span, None);
                self.expr(difference);
            }
            ExprKind::Member(of, name) => {
                self.exprs([&**of]);
                self.record(&name.text, name.span, Some(of));
            }
            _ => self.exprs(expr.parts()),
        }
    }
}

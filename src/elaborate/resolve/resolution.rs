//! The declarations and uses of a file and its imports, and the questions that can be put to them.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::declaration::{Declaration, DeclarationKind, Use, Visibility};
use super::members::Members;
use crate::board::Fairy;
use crate::elaborate::modules::{ItemId, Module};
use crate::source::Span;
use crate::syntax::tree::{Expr, ExprKind};

/// How many `let`s and labels are followed to find the gadget that a name stands for.
const HOPS: usize = 32;

#[derive(Default)]
pub struct Resolution<'a> {
    pub(super) modules: &'a [Module],
    pub(super) declarations: Vec<Declaration<'a>>,
    pub(super) uses: Vec<Use<'a>>,
    /// Indices into `uses`.
    pub(super) uses_by_span: FxHashMap<Span, usize>,
    /// Indices into `declarations`.
    pub(super) items: FxHashMap<ItemId, usize>,
    /// By the place of the definition's name.
    pub(super) members: FxHashMap<Span, Members<'a>>,
    /// Each definition or claim, with the place of the name of that whose members it sees.
    pub(super) owners: Vec<(Span, Span)>,
    /// The fairy pieces that a statement or a diagram names, as indices into `declarations`.
    pub(super) pieces: BTreeSet<usize>,
    /// The parameters of each claim, by the place of its subject.
    pub(super) claim_parameters: FxHashMap<Span, Vec<Declaration<'a>>>,
}

impl<'a> Resolution<'a> {
    /// Those of every file.
    pub fn declarations(&self) -> &[Declaration<'a>] {
        &self.declarations
    }

    /// Those of every file. An argument such as `a-b` is one use if it names something, else two.
    pub fn uses(&self) -> &[Use<'a>] {
        &self.uses
    }

    /// The fairy pieces that some file uses, each with the place of its name.
    pub fn pieces(&self) -> impl Iterator<Item = (&'a Fairy, Span)> {
        self.pieces.iter().filter_map(|index| match self.declarations[*index] {
            Declaration { kind: DeclarationKind::Piece(fairy), span, .. } => Some((fairy, span)),
            _ => None,
        })
    }

    /// The use that is written exactly here.
    pub fn use_at(&self, span: Span) -> Option<&Use<'a>> {
        self.uses_by_span.get(&span).map(|index| &self.uses[*index])
    }

    /// The [meaning](Self::meaning) of the use that is written exactly here.
    pub fn meaning_at(&self, span: Span) -> Option<Declaration<'a>> {
        self.meaning(self.use_at(span)?)
    }

    /// What a use means. For a bare name this is exact. After a dot it is what the text shows, and
    /// after a parameter, which may be any gadget, the first member of that name.
    pub fn meaning(&self, used: &Use) -> Option<Declaration<'a>> {
        match used.of.map(|of| self.gadget(of, HOPS)) {
            None => used.declaration.map(|index| self.declarations[index]),
            Some(Some(gadget)) => self.member(gadget, used.name),
            Some(None) => {
                let mut members = self.declarations.iter().filter(|it| it.owner().is_some());
                members.find(|it| it.name == used.name).copied()
            }
        }
    }

    /// The name that is written round a place, and what it means.
    pub fn at(&self, place: Span) -> Option<(Span, Declaration<'a>)> {
        let declared = self.declarations.iter().find(|it| it.span.contains(place));
        let mut uses = self.uses.iter().filter(|used| used.span.contains(place));
        let used = || uses.find_map(|used| Some((used.span, self.meaning(used)?)));
        declared.map(|it| (it.span, *it)).or_else(used)
    }

    /// Every name in scope at a place, with what it means there.
    pub fn visible(&self, place: Span) -> BTreeMap<&'a str, Declaration<'a>> {
        let module = self.modules.iter().filter(|module| module.file == place.file);
        let items = module.flat_map(|module| module.names.values());
        let items = items.map(|item| self.declarations[self.items[item]]);
        let owners = self.owners.iter().filter(|(text, _)| text.contains(place));
        let members = owners.flat_map(|(_, owner)| self.members_of(*owner));
        // These are in the order of the text, so an inner one comes after what it shadows.
        let locals = self.declarations.iter().copied().filter(
            |it| matches!(it.visibility, Visibility::Local(scope) if scope.contains(place)),
        );
        items.chain(members).chain(locals).map(|it| (it.name, it)).collect()
    }

    /// The members of the gadget, position or lemma whose name stands here.
    pub fn members(&self, owner: Span) -> Option<&Members<'a>> {
        self.members.get(&owner)
    }

    /// The declarations of [`Self::members`], by name.
    pub fn members_of(&self, owner: Span) -> impl Iterator<Item = Declaration<'a>> {
        let indices = self
            .members(owner)
            .into_iter()
            .flat_map(|members| members.names().filter_map(|name| members.declaration(name)));
        indices.map(|index| self.declarations[index])
    }

    pub fn member(&self, gadget: Declaration, name: &str) -> Option<Declaration<'a>> {
        Some(self.declarations[self.members(gadget.span)?.declaration(name)?])
    }

    /// The names in a claim's arguments that mean nothing else: it is made for all their values.
    pub fn parameters_of_claim(&self, subject: &Expr) -> &[Declaration<'a>] {
        self.claim_parameters.get(&subject.span).map_or(&[], Vec::as_slice)
    }

    /// The definition that a declaration stands for, through `let`s and labels.
    pub fn behind(&self, declaration: Declaration<'a>) -> Option<Declaration<'a>> {
        self.follow(declaration, HOPS)
    }

    fn follow(&self, declaration: Declaration<'a>, hops: usize) -> Option<Declaration<'a>> {
        match declaration.kind {
            DeclarationKind::Definition(_) => Some(declaration),
            DeclarationKind::Let(value) | DeclarationKind::Label(Some(value)) => {
                self.gadget(value, hops.checked_sub(1)?)
            }
            _ => None,
        }
    }

    fn gadget(&self, expr: &Expr, hops: usize) -> Option<Declaration<'a>> {
        match &expr.kind {
            ExprKind::Name(_) | ExprKind::Hyphenated(..) => {
                self.follow(self.meaning_at(expr.span)?, hops)
            }
            ExprKind::Call(inner, _) | ExprKind::Index(inner, _) => self.gadget(inner, hops),
            // Halving bounds the work on names that stand for each other.
            ExprKind::Member(of, name) => {
                self.follow(self.member(self.gadget(of, hops / 2)?, &name.text)?, hops / 2)
            }
            _ => None,
        }
    }
}

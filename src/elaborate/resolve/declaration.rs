//! The places where a name is given a meaning, and those where it is used.

use crate::board::Fairy;
use crate::elaborate::modules::ItemId;
use crate::source::Span;
use crate::syntax::tree::{Definition, Expr};

#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub name: &'a str,
    /// Where the name stands. No two declarations have the same.
    pub span: Span,
    pub kind: DeclarationKind<'a>,
    /// The statement, item or heading that declares it.
    pub whole: Span,
    pub visibility: Visibility,
}

impl Declaration<'_> {
    /// Where the name of the gadget, position or lemma stands of which it is a member.
    pub fn owner(&self) -> Option<Span> {
        match self.visibility {
            Visibility::Member(owner) => Some(owner),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub enum DeclarationKind<'a> {
    Definition(&'a Definition),
    /// After `as`, with the gadget that is placed.
    Label(Option<&'a Expr>),
    Let(&'a Expr),
    Piece(&'a Fairy),
    /// Of a `var`, a loop or a choice.
    Variable,
    Parameter,
}

/// Where the bare name means a declaration, unless another shadows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    /// In this part of the text.
    Local(Span),
    /// In the definition whose name stands here, and in the claims about it.
    Member(Span),
    /// In its file, and in those that import it.
    Item(ItemId),
}

#[derive(Clone, Copy)]
pub struct Use<'a> {
    pub name: &'a str,
    pub span: Span,
    /// What stands before the dot.
    pub of: Option<&'a Expr>,
    /// Whether it is a whole statement, as a misspelt keyword would be.
    pub is_statement: bool,
    /// Whether it stands where a kind of piece does.
    pub is_piece: bool,
    /// Whether it stands in a claim whose subject only evaluation can tell. A member of the subject
    /// then comes before the declaration that was found.
    pub may_be_member: bool,
    /// What a bare name means, as an index into the declarations.
    pub(super) declaration: Option<usize>,
}

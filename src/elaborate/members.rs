//! What a gadget offers by name: its `let`s, `var`s and lines, and whatever it places `as` something.

use std::collections::BTreeMap;

use super::fault::{Outcome, defined_twice, error};
use super::stack::with_stack;
use crate::source::Span;
use crate::syntax::tree::{Block, Definition, Expr, ExprKind, Loop, Place, StatementKind, Word};

pub type Members<'a> = BTreeMap<&'a str, Member<'a>>;

pub enum Member<'a> {
    Let(&'a Word, &'a Expr),
    Var(&'a Word, &'a Expr),
    Definition(&'a Definition),
    /// One name may be given in several places, for different indices.
    Labels(Vec<Label<'a>>),
}

/// A `place … as name[indices]`, and the way to it from the top of its gadget.
pub struct Label<'a> {
    pub name: &'a Word,
    pub indices: &'a [Expr],
    pub place: &'a Place,
    pub path: Vec<Gate<'a>>,
}

/// What a label stands inside or after.
#[derive(Clone, Copy)]
pub enum Gate<'a> {
    For(&'a Loop),
    If(&'a Expr, bool),
    Let(&'a Word, &'a Expr),
}

impl Member<'_> {
    fn span(&self) -> Span {
        match self {
            Self::Let(name, _) | Self::Var(name, _) => name.span,
            Self::Definition(definition) => definition.name.span,
            Self::Labels(labels) => labels[0].name.span,
        }
    }
}

impl Label<'_> {
    pub fn index_of(&self, repeat: &Loop) -> Option<usize> {
        self.indices.iter().position(
            |index| matches!(&index.kind, ExprKind::Name(name) if *name == repeat.variable.text),
        )
    }
}

pub fn members_of(definition: &Definition) -> Outcome<Members<'_>> {
    let mut members = Members::new();
    gather(&definition.body, &mut Vec::new(), &mut members)?;
    for parameter in &definition.parameters {
        if let Some(member) = members.get(parameter.text.as_str()) {
            return Err(defined_twice(&parameter.text, member.span(), parameter.span));
        }
    }
    Ok(members)
}

fn add<'a>(members: &mut Members<'a>, name: &'a Word, member: Member<'a>) -> Outcome<()> {
    match (members.get_mut(name.text.as_str()), member) {
        (None, member) => drop(members.insert(&name.text, member)),
        (Some(Member::Labels(old)), Member::Labels(new))
            if old[0].indices.len() == new[0].indices.len() =>
        {
            old.extend(new);
        }
        (Some(old), _) => return Err(defined_twice(&name.text, name.span, old.span())),
    }
    Ok(())
}

fn gather<'a>(
    block: &'a Block,
    path: &mut Vec<Gate<'a>>,
    members: &mut Members<'a>,
) -> Outcome<()> {
    let outer = path.len();
    for statement in &block.statements {
        let here = path.len();
        match &statement.kind {
            StatementKind::Let(name, expr) if outer > 0 => path.push(Gate::Let(name, expr)),
            StatementKind::Var(..) | StatementKind::Definition(_) if outer > 0 => {
                return Err(error(
                    statement.span,
                    "this belongs at the top of its gadget, outside `for` and `if`",
                ));
            }
            StatementKind::Let(name, expr) => add(members, name, Member::Let(name, expr))?,
            StatementKind::Var(name, expr) => add(members, name, Member::Var(name, expr))?,
            StatementKind::Definition(definition) => {
                add(members, &definition.name, Member::Definition(definition))?
            }
            StatementKind::For(repeat) => {
                path.push(Gate::For(repeat));
                with_stack(|| gather(&repeat.body, path, members))?;
                path.truncate(here);
            }
            StatementKind::If(branches, otherwise) => {
                for (condition, body) in branches {
                    path.push(Gate::If(condition, true));
                    with_stack(|| gather(body, path, members))?;
                    path.pop();
                    path.push(Gate::If(condition, false));
                }
                otherwise.iter().try_for_each(|body| with_stack(|| gather(body, path, members)))?;
                path.truncate(here);
            }
            StatementKind::Place(place) => {
                let Some((name, indices)) = &place.label else { continue };
                let label = Label { name, indices, place, path: path.clone() };
                check_label(&label)?;
                add(members, name, Member::Labels(vec![label]))?;
            }
            _ => {}
        }
    }
    path.truncate(outer);
    Ok(())
}

fn check_label(label: &Label) -> Outcome<()> {
    let name = &label.name.text;
    if let [_, second, ..] = &label.place.at[..] {
        return Err(error(label.name.span, format!("`{name}` can name only one thing"))
            .label(second.span, "a second"));
    }
    for gate in &label.path {
        if let Gate::For(repeat) = gate
            && label.index_of(repeat).is_none()
        {
            let variable = &repeat.variable;
            return Err(error(
                label.name.span,
                format!("`{name}` would name one thing for each `{}`", variable.text),
            )
            .note(format!("give it that index: `as {name}[{}]`", variable.text)));
        }
    }
    Ok(())
}

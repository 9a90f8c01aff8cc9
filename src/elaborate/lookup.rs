//! The values of names. Which declaration a name means is for the [`Resolution`](super::Resolution) to say.

use std::rc::Rc;

use super::cell::Cell;
use super::errors::{SourceResult, error};
use super::evaluator::Evaluator;
use super::modules::ItemId;
use super::resolve::{Member, Members, Visibility};
use super::value::{Binding, Instance, Known, Scope, Value, closure};
use crate::source::Span;
use crate::syntax::tree::{Definition, Expr, ItemKind, Word};

impl<'a> Evaluator<'a> {
    /// The value of the bare name that stands here, if it is declared.
    pub fn lookup(&mut self, span: Span, scope: &Scope<'a>) -> SourceResult<Option<Value<'a>>> {
        let Some(used) = self.resolution.use_at(span) else { return Ok(None) };
        let visibility = self.resolution.meaning(used).map(|it| it.visibility);
        if let Some(owner) = &scope.owner
            && (used.may_be_member || matches!(visibility, Some(Visibility::Member(_))))
            && let Some(member) = self.member(owner, used.name, span)?
        {
            return Ok(Some(member));
        }
        if let Some(Visibility::Item(item)) = visibility {
            return self.item(item);
        }
        Ok(match self.local(span, scope)? {
            Some(Binding::Fixed(value)) => Some(value.clone()),
            Some(Binding::Changing(key)) => self.cells.get(key).map(Cell::value),
            None => None,
        })
    }

    /// Whether the name that stands here has a declaration, which hides a built-in meaning.
    pub fn is_declared(&self, span: Span, scope: &Scope<'a>) -> bool {
        let Some(used) = self.resolution.use_at(span) else { return false };
        let owner = scope.owner.as_ref().filter(|_| used.may_be_member);
        let members = owner.and_then(|owner| self.resolution.members(owner.definition.name.span));
        self.resolution.meaning(used).is_some()
            || members.is_some_and(|it| it.get(used.name).is_some())
    }

    /// What the name that stands here is bound to, if it is a local one.
    pub fn local<'s>(
        &self,
        span: Span,
        scope: &'s Scope<'a>,
    ) -> SourceResult<Option<&'s Binding<'a>>> {
        let declaration = self.resolution.meaning_at(span);
        let local = declaration.filter(|it| matches!(it.visibility, Visibility::Local(_)));
        let Some((binding, later)) = local.and_then(|it| scope.local(it.span)) else {
            return Ok(None);
        };
        self.charge(later / 64, span).map(|()| Some(binding))
    }

    pub fn item(&mut self, id: ItemId) -> SourceResult<Option<Value<'a>>> {
        let scope = Scope::of_module(id.module);
        let expr = match &self.modules[id.module].items[id.index].kind {
            ItemKind::Definition(definition) => return Ok(Some(closure(definition, scope))),
            ItemKind::Let(_, expr) => expr,
            _ => return Ok(None),
        };
        let key = (id, self.game);
        if !self.constants.contains_key(&key) {
            let value = self.with_facts(self.facts.blank(), |this| {
                this.before_assignments(|this| this.value(expr, &scope))
            })?;
            self.constants.insert(key, value);
        }
        Ok(self.constants.get(&key).cloned())
    }

    /// The members of a gadget, position or lemma, unless they have an error.
    pub fn members(&self, definition: &Definition) -> SourceResult<&'a Members<'a>> {
        let Word { text, span } = &definition.name;
        let members = self.resolution.members(*span);
        let members = members.ok_or_else(|| error(*span, format!("`{text}` has no members")))?;
        members.errors.first().cloned().map_or(Ok(members), Err)
    }

    /// A member, in the owner's coordinates.
    pub fn member(
        &mut self,
        owner: &Rc<Instance<'a>>,
        name: &str,
        span: Span,
    ) -> SourceResult<Option<Value<'a>>> {
        let Some(member) = self.members(owner.definition)?.get(name) else { return Ok(None) };
        Ok(Some(match member {
            Member::Parameter(name) => match owner.outside.local(name.span) {
                Some((Binding::Fixed(value), _)) => value.clone(),
                _ => return Ok(None),
            },
            Member::Let(name, expr) => self.member_let(owner, name, expr)?,
            Member::Var(name, first) => self.member_cell(owner, name, first, span)?.1.value(),
            Member::Definition(definition) => closure(definition, owner.scope()),
            Member::Labels(labels) if labels[0].indices.is_empty() => {
                self.labelled(owner, labels, &[], span)?
            }
            Member::Labels(labels) => Value::Indexed(owner.clone(), &labels[0].name.text),
        }))
    }

    fn member_let(
        &mut self,
        owner: &Rc<Instance<'a>>,
        name: &'a Word,
        expr: &'a Expr,
    ) -> SourceResult<Value<'a>> {
        if let Some(Known { value, facts }) = owner.known.borrow().get(name.text.as_str())
            && (facts.is_empty() || self.facts.constraints().ends_with(facts))
        {
            return Ok(value.clone());
        }
        let value = self.before_assignments(|this| this.value(expr, &owner.scope()))?;
        // Any other value may hold its owner, which could then never be freed.
        if matches!(value, Value::Number(_) | Value::Square(_)) {
            let known = Known { value: value.clone(), facts: self.facts.constraints() };
            owner.known.borrow_mut().insert(&name.text, known);
        }
        Ok(value)
    }
}

//! What a name can stand for, and the scopes that hold names.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::address::Address;
use super::errors::{SourceResult, error};
use super::frame::Frame;
use super::stack::with_stack;
use crate::arith::{Constraint, Linear, Var};
use crate::board::SymbolicSquare;
use crate::claim::Rank;
use crate::ordinal::{Ordinal, Shape};
use crate::source::{Diagnostic, Span};
use crate::syntax::tree::{Definition, Expr, ExprKind, Parameter, ParameterKind, Within, Word};

#[derive(Clone)]
pub enum Value<'a> {
    Number(Linear),
    /// In the coordinates of the scope that holds it.
    Square(Box<SymbolicSquare>),
    Ordinal(Rc<Transfinite>),
    List(Rc<[Value<'a>]>),
    Closure(Rc<Closure<'a>>),
    Instance(Rc<Instance<'a>>),
    /// A name given by `as name[…]`, still without its indices.
    Indexed(Rc<Instance<'a>>, &'a str),
}

impl Value<'_> {
    pub fn square(point: SymbolicSquare) -> Self {
        Self::Square(Box::new(point))
    }

    pub fn ordinal(ordinal: Ordinal) -> Self {
        let infinite = || Self::Ordinal(Rc::new(Transfinite::Known(ordinal.clone())));
        ordinal.as_finite().map_or_else(infinite, |number| Self::Number(number.into()))
    }

    pub fn as_ordinal(&self) -> Option<Ordinal> {
        match self {
            Self::Number(form) => {
                form.as_constant().filter(|it| !it.is_negative()).cloned().map(Ordinal::finite)
            }
            Self::Ordinal(ordinal) => match &**ordinal {
                Transfinite::Known(known) => Some(known.clone()),
                Transfinite::Any(..) => None,
            },
            _ => None,
        }
    }

    pub fn any(shape: Shape, rank: Rank) -> Self {
        Self::Ordinal(Rc::new(Transfinite::Any(shape, rank)))
    }

    pub fn as_number(&self) -> Option<Linear> {
        if let Self::Number(form) = self { Some(form.clone()) } else { None }
    }

    /// What it is, for a message.
    pub fn kind(&self) -> String {
        match self {
            Self::Number(_) => "a number".into(),
            Self::Square(_) => "a square".into(),
            Self::Ordinal(_) => "an ordinal".into(),
            Self::List(_) => "a list".into(),
            Self::Closure(closure) => format!("a {}", closure.definition.kind.keyword()),
            Self::Instance(_) => "a placed gadget".into(),
            Self::Indexed(_, name) => format!("a name that needs an index, as in `{name}[1]`"),
        }
    }

    /// What a parameter of this kind wants, if this is not that.
    fn falls_short_of(&self, kind: ParameterKind) -> Option<&'static str> {
        match (kind, self) {
            (ParameterKind::Unstated, _) | (ParameterKind::Square, Self::Square(_)) => None,
            (ParameterKind::Gadget, Self::Closure(it)) if it.definition.places_pieces() => None,
            (ParameterKind::Square, _) => Some("a square"),
            (ParameterKind::Gadget, _) => Some("a gadget"),
        }
    }

    pub fn mentions(&self, test: impl Fn(Var) -> bool) -> bool {
        match self {
            Self::Number(form) => form.vars().any(test),
            Self::Square(point) => point.vars().any(test),
            Self::Instance(instance) => instance.frame.origin.vars().any(test),
            Self::Closure(closure) => closure.scope.frame.origin.vars().any(test),
            _ => false,
        }
    }
}

pub fn mistyped(expr: &Expr, wanted: &str, found: &Value) -> Diagnostic {
    let fault = error(expr.span, format!("expected {wanted}, found {}", found.kind()));
    // `(6 -4)` reads as a subtraction.
    match (&expr.kind, found) {
        (ExprKind::Tuple(_), Value::Number(_)) => {
            fault.note("is a comma missing between its coordinates?")
        }
        _ => fault,
    }
}

pub fn closure<'a>(definition: &'a Definition, scope: Scope<'a>) -> Value<'a> {
    Value::Closure(Rc::new(Closure { definition, scope, arguments: None }))
}

/// An ordinal that is not a plain number.
#[derive(Clone)]
pub enum Transfinite {
    Known(Ordinal),
    /// Any of one shape, or one that is made from it.
    Any(Shape, Rank),
}

/// A definition, with the scope that it was written in.
pub struct Closure<'a> {
    pub definition: &'a Definition,
    pub scope: Scope<'a>,
    /// `None` until it is given any.
    pub arguments: Option<Vec<Value<'a>>>,
}

impl<'a> Closure<'a> {
    pub fn arguments(&self) -> &[Value<'a>] {
        self.arguments.as_deref().unwrap_or_default()
    }

    /// The scope of its body, with the parameters bound.
    pub fn enter(&self, span: Span) -> SourceResult<Scope<'a>> {
        let Definition { name, parameters, .. } = self.definition;
        let given = self.arguments().len();
        if given != parameters.len() {
            let names: Vec<&str> =
                parameters.iter().map(|parameter| parameter.name.text.as_str()).collect();
            let wanted = match names.len() {
                0 => "no arguments".into(),
                1 => format!("one argument ({})", names[0]),
                count => format!("{count} arguments ({})", names.join(", ")),
            };
            let message = format!("`{}` takes {wanted}, but is given {given}", name.text);
            return Err(error(span, message).label(name.span, "defined here"));
        }
        let mut scope = self.scope.clone();
        for (Parameter { name: parameter, kind }, value) in parameters.iter().zip(self.arguments())
        {
            if let Some(wanted) = value.falls_short_of(*kind) {
                let (name, found) = (&name.text, value.kind());
                let message = format!(
                    "`{name}` takes {wanted} as `{}`, but is given {found}",
                    parameter.text
                );
                return Err(error(span, message).label(parameter.span, "declared here"));
            }
            scope = scope.with(parameter, value.clone());
        }
        Ok(scope)
    }

    /// Its instance, under the name that it has by itself.
    pub fn place(&self, frame: Frame, span: Span) -> SourceResult<Rc<Instance<'a>>> {
        let numbers = self.arguments().iter().flat_map(|argument| match argument {
            Value::Number(form) => std::slice::from_ref(form),
            Value::Square(square) => &square.0,
            _ => &[],
        });
        let names = vec![self.definition.name.span];
        self.place_as(Address { names, numbers: numbers.cloned().collect() }, frame, span)
    }

    pub fn place_as(
        &self,
        address: Address,
        frame: Frame,
        span: Span,
    ) -> SourceResult<Rc<Instance<'a>>> {
        Ok(Rc::new(Instance {
            definition: self.definition,
            address: Rc::new(address),
            frame: Rc::new(frame),
            outside: self.enter(span)?,
            known: RefCell::default(),
        }))
    }
}

/// A gadget or position that stands somewhere. Its members are worked out when they are asked for.
pub struct Instance<'a> {
    pub definition: &'a Definition,
    pub address: Rc<Address>,
    pub frame: Rc<Frame>,
    /// Binds its parameters.
    pub outside: Scope<'a>,
    /// The numbers and squares among its `let`s that have been worked out.
    pub known: RefCell<FxHashMap<&'a str, Known<'a>>>,
}

/// A value that holds wherever the facts do under which it was found: `abs(n)` may have become `n`.
pub struct Known<'a> {
    pub value: Value<'a>,
    /// The latest first.
    pub facts: Vec<Constraint>,
}

impl<'a> Instance<'a> {
    /// The scope of its body.
    pub fn scope(self: &Rc<Self>) -> Scope<'a> {
        Scope { owner: Some(self.clone()), frame: self.frame.clone(), ..self.outside.clone() }
    }
}

/// A recursive gadget that has been placed, and is still to be unfolded.
#[derive(Clone)]
pub struct DeferredTile<'a> {
    pub shape: Rc<Closure<'a>>,
    pub instance: Rc<Instance<'a>>,
    pub within: &'a Within,
    pub span: Span,
}

/// The values of the local names, and the instance whose members are in scope.
#[derive(Clone, Default)]
pub struct Scope<'a> {
    locals: Option<Rc<Local<'a>>>,
    pub owner: Option<Rc<Instance<'a>>>,
    pub module: usize,
    pub frame: Rc<Frame>,
}

struct Local<'a> {
    declaration: Span,
    binding: Binding<'a>,
    outer: Option<Rc<Local<'a>>>,
}

pub enum Binding<'a> {
    Fixed(Value<'a>),
    Changing(CellKey),
}

impl<'a> Scope<'a> {
    pub fn of_module(module: usize) -> Self {
        Self { module, ..Self::default() }
    }

    pub fn with(&self, name: &Word, value: Value<'a>) -> Self {
        self.binding(name.span, Binding::Fixed(value))
    }

    pub fn binding(&self, declaration: Span, binding: Binding<'a>) -> Self {
        let local = Local { declaration, binding, outer: self.locals.clone() };
        Self { locals: Some(Rc::new(local)), ..self.clone() }
    }

    /// What the local name that is declared at a place stands for, and how many were bound since.
    pub fn local(&self, declaration: Span) -> Option<(&Binding<'a>, usize)> {
        let locals = std::iter::successors(self.locals.as_deref(), |local| local.outer.as_deref());
        let (local, later) = locals.zip(0..).find(|(it, _)| it.declaration == declaration)?;
        Some((&local.binding, later))
    }
}

/// Scopes and closures can form a chain as long as a file, which plain recursion could not drop.
impl Drop for Local<'_> {
    fn drop(&mut self) {
        let rest = (
            self.outer.take(),
            std::mem::replace(&mut self.binding, Binding::Changing(CellKey::Local(0))),
        );
        with_stack(|| drop(rest));
    }
}

/// Which `var` is meant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CellKey {
    /// One declared in a line. Each time the declaration is passed, it is a new one.
    Local(usize),
    /// One declared in a gadget. Each placement has its own.
    Member(Span, Rc<Address>),
}

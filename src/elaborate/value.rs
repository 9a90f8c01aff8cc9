//! What a name can stand for, and the scopes that hold names.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::frame::Frame;
use super::recursion::Transfinite;
use crate::arith::{Linear, Var};
use crate::board::Point;
use crate::source::Span;
use crate::syntax::tree::Definition;

#[derive(Clone)]
pub enum Value<'a> {
    Number(Linear),
    /// In the coordinates of the scope that holds it.
    Square(Box<Point>),
    Ordinal(Rc<Transfinite>),
    List(Rc<[Value<'a>]>),
    Closure(Rc<Closure<'a>>),
    Instance(Rc<Instance<'a>>),
    /// A name given by `as name[…]`, still without its indices.
    Indexed(Rc<Instance<'a>>, &'a str),
}

impl Value<'_> {
    pub fn square(point: Point) -> Self {
        Self::Square(Box::new(point))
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

    pub fn mentions(&self, test: impl Fn(Var) -> bool) -> bool {
        match self {
            Self::Number(form) => form.vars().any(test),
            Self::Square(point) => point.vars().any(test),
            Self::Instance(instance) => instance.frame.origin.vars().any(test),
            _ => false,
        }
    }
}

/// A gadget, line, delay or threat, with the scope that it was written in.
pub struct Closure<'a> {
    pub definition: &'a Definition,
    pub scope: Scope<'a>,
    /// `None` until it is given any.
    pub arguments: Option<Vec<Value<'a>>>,
}

/// A gadget or position that stands somewhere. Its members are worked out when they are asked for.
pub struct Instance<'a> {
    pub definition: &'a Definition,
    pub frame: Rc<Frame>,
    /// Binds its parameters.
    pub outside: Scope<'a>,
    /// The numbers and squares among its members that are known so far.
    pub known: RefCell<FxHashMap<&'a str, Value<'a>>>,
}

impl<'a> Instance<'a> {
    /// The scope of its body.
    pub fn scope(self: &Rc<Self>) -> Scope<'a> {
        Scope { owner: Some(self.clone()), frame: self.frame.clone(), ..self.outside.clone() }
    }
}

/// A name is sought among the locals, then the owner's members, then the module's items.
#[derive(Clone, Default)]
pub struct Scope<'a> {
    locals: Option<Rc<Local<'a>>>,
    pub owner: Option<Rc<Instance<'a>>>,
    pub module: usize,
    pub frame: Rc<Frame>,
}

struct Local<'a> {
    name: &'a str,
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

    pub fn with(&self, name: &'a str, value: Value<'a>) -> Self {
        self.binding(name, Binding::Fixed(value))
    }

    pub fn binding(&self, name: &'a str, binding: Binding<'a>) -> Self {
        let local = Local { name, binding, outer: self.locals.clone() };
        Self { locals: Some(Rc::new(local)), ..self.clone() }
    }

    /// Innermost first.
    pub fn locals(&self) -> impl Iterator<Item = (&'a str, &Binding<'a>)> {
        std::iter::successors(self.locals.as_deref(), |local| local.outer.as_deref())
            .map(|local| (local.name, &local.binding))
    }
}

/// Scopes and closures can form a chain as long as a file, which plain recursion could not drop.
impl Drop for Local<'_> {
    fn drop(&mut self) {
        let rest = (
            self.outer.take(),
            std::mem::replace(&mut self.binding, Binding::Changing(CellKey::Local(0))),
        );
        super::evaluator::with_stack(|| drop(rest));
    }
}

/// Which `var` is meant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CellKey {
    /// One declared in a line. Each time the declaration is passed, it is a new one.
    Local(usize),
    /// One declared in a gadget. Each placement has its own.
    Member(Span, Rc<Frame>),
}

/// A `var`. A number is kept as the first coordinate of a point.
#[derive(Clone, PartialEq, Eq)]
pub struct Cell<'a> {
    pub name: &'a str,
    pub is_square: bool,
    pub first: Point,
    pub now: Point,
}

impl<'a> Cell<'a> {
    pub fn new(name: &'a str, value: &Value) -> Option<Self> {
        let (is_square, now) = match value {
            Value::Number(form) => (false, Point::new(form, 0)),
            Value::Square(point) => (true, (**point).clone()),
            _ => return None,
        };
        Some(Self { name, is_square, first: now.clone(), now })
    }

    pub fn value(&self) -> Value<'a> {
        if self.is_square {
            Value::square(self.now.clone())
        } else {
            Value::Number(self.now.0[0].clone())
        }
    }
}

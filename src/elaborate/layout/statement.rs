//! Runs the statements of a position, and lists what they place and clear.

use std::rc::Rc;

use super::diagram;
use super::plan::{Plan, Purpose};
use super::state::{Layout, Writing};
use crate::arith::Linear;
use crate::board::SymbolicSquare;
use crate::elaborate::errors::{Errors, ItemResult, SourceResult, error};
use crate::elaborate::evaluator::Evaluator;
use crate::elaborate::program::Mark;
use crate::elaborate::stack::with_stack;
use crate::elaborate::value::{Instance, Scope};
use crate::syntax::MAX_ERRORS;
use crate::syntax::tree::{Block, Definition, DefinitionKind, Statement, StatementKind};

/// Each block takes some kilobytes of stack, so no option lifts this.
const MAX_BLOCKS: usize = 20_000;

impl<'a> Evaluator<'a> {
    /// The plan of a whole position or lemma, without its background.
    pub fn board(&mut self, instance: &Rc<Instance<'a>>, purpose: Purpose) -> ItemResult<Plan> {
        self.background = None;
        self.plan(instance, purpose)
    }

    /// The plan of one placement of a recursive gadget.
    pub fn tile_plan(&mut self, instance: &Rc<Instance<'a>>) -> ItemResult<Plan> {
        let ground = |this: &Self| (this.background.is_some(), this.matrix().is_some());
        let (before, plan) = (ground(self), self.plan(instance, Purpose::Position)?);
        let message = "a recursive gadget cannot set the background or the matrix";
        if let Some(span) = plan.asked.first {
            Err(error(span, "a recursive gadget cannot ask for a special rule").into())
        } else if ground(self) == before {
            Ok(plan)
        } else {
            Err(error(instance.definition.name.span, message).into())
        }
    }

    /// What an instance leaves on the board. No two of its pieces share a square.
    pub fn plan(&mut self, instance: &Rc<Instance<'a>>, purpose: Purpose) -> ItemResult<Plan> {
        let mut plan = Layout::run(self, purpose, &instance.definition.body, &instance.scope())?;
        self.apply_clears(&mut plan)?;
        let clashes = self.clashes(&plan)?;
        if clashes.is_empty() { Ok(plan) } else { Err(Errors(clashes)) }
    }
}

impl<'e, 'a> Layout<'e, 'a> {
    /// Runs a whole body. Each of its statements may give an error.
    pub fn run(
        ev: &'e mut Evaluator<'a>,
        purpose: Purpose,
        body: &'a Block,
        scope: &Scope<'a>,
    ) -> ItemResult<Plan> {
        let mut layout = Self::new(ev, purpose);
        let (mut scope, mut errors) = (scope.clone(), Vec::new());
        for statement in &body.statements {
            errors
                .extend(layout.statement(statement, &mut scope, purpose != Purpose::Region).err());
            if layout.ev.is_spent() || errors.len() >= MAX_ERRORS {
                break;
            }
        }
        layout.keep_own_turn(0);
        if errors.is_empty() { Ok(layout.plan) } else { Err(Errors(errors)) }
    }

    pub(super) fn block(
        &mut self,
        block: &'a Block,
        mut scope: Scope<'a>,
        is_top: bool,
    ) -> SourceResult<()> {
        self.ev.charge(1, block.span)?;
        if self.blocks == MAX_BLOCKS {
            return Err(error(
                block.span,
                format!("gadgets, `for`s and `if`s nest more than {MAX_BLOCKS} deep"),
            )
            .note("this limit is fixed: repeat a part with `for`, or halve it at each level"));
        }
        self.blocks += 1;
        let result = with_stack(|| {
            block.statements.iter().try_for_each(|it| self.statement(it, &mut scope, is_top))
        });
        self.blocks -= 1;
        result
    }

    fn statement(
        &mut self,
        statement: &'a Statement,
        scope: &mut Scope<'a>,
        is_top: bool,
    ) -> SourceResult<()> {
        let span = statement.span;
        self.ev.charge(1, span)?;
        match &statement.kind {
            // At the top of a gadget these are members, which are found by name.
            StatementKind::Let(name, _) | StatementKind::Var(name, _) if is_top => {
                let value =
                    scope.owner.as_ref().map(|it| self.ev.member(it, &name.text, name.span));
                value.transpose().map(drop)
            }
            StatementKind::Let(name, expr) => {
                self.ev.value(expr, scope).map(|value| *scope = scope.with(name, value))
            }
            StatementKind::For(repeat) => self.repeat(repeat, scope),
            StatementKind::If(branches, otherwise) => {
                self.branch(branches, otherwise.as_ref(), scope)
            }
            StatementKind::Region(list) if self.purpose == Purpose::Region => {
                self.squares(list, scope, &mut |this, (at, _)| {
                    this.plan.regions.push(this.region(scope.frame.outward(&at), span)?);
                    Ok(())
                })
            }
            StatementKind::Region(_) => {
                Err(error(span, "`region` belongs in the block after `locks` or `confines … to`"))
            }
            _ if self.purpose == Purpose::Region => {
                Err(error(span, "a region holds only `region`, `for`, `if` and `let`"))
            }
            StatementKind::Definition(it)
                if let Definition { kind: DefinitionKind::State(weight), .. } = &**it =>
            {
                self.state(it, weight.as_ref(), scope)
            }
            StatementKind::Exit(block) => self.exit(block, span, scope),
            StatementKind::Over(block) => self.overlay(Writing::Over, block, span, scope),
            StatementKind::Also(block) => self.overlay(Writing::Also, block, span, scope),
            StatementKind::PlaceAny(any) => self.place_any(any, span, scope),
            StatementKind::Move(play) if self.here.writing == Writing::Over => {
                self.shift(play, span, scope)
            }
            StatementKind::Definition(_) | StatementKind::Game(_) if is_top => Ok(()),
            StatementKind::Turn(side) if is_top => self.turn(*side, span, scope),
            StatementKind::Turn(_) | StatementKind::Game(_) => {
                Err(error(span, "this cannot depend on a `for` or an `if`"))
            }
            StatementKind::Place(place) => self.place(place, span, scope),
            StatementKind::Clear(_)
                if !self.ev.deferred.is_empty() && self.purpose != Purpose::Cell =>
            {
                Err(error(span, "`clear` must come before any recursive gadget is placed"))
            }
            StatementKind::Clear(list) => self.squares(list, scope, &mut |this, (at, span)| {
                this.put(None, scope.frame.outward(&at), span)
            }),
            StatementKind::Diagram(at, text) => {
                let corner = at
                    .as_ref()
                    .map_or(Ok(SymbolicSquare::default()), |at| self.ev.square(at, scope))?;
                self.ev.charge(text.text.len() / 8, span)?;
                let has_gaps = self.ev.background.is_some() && self.here.writing == Writing::Beside;
                let roles = self.ev.roles_in(scope.module);
                for (offset, piece, span) in diagram::read(text, self.ev.game, &roles, has_gaps)? {
                    piece.map_or(Ok(()), |it| self.ev.admit(it, span))?;
                    let at =
                        scope.frame.outward(&(&corner + &SymbolicSquare(offset.map(Linear::from))));
                    match piece {
                        Some(piece) => self.put(Some(scope.frame.piece(piece).into()), at, span)?,
                        None => self.plan.gaps.push(self.entry(None, at, span)?),
                    }
                }
                Ok(())
            }
            StatementKind::Background(piece) => self.background(piece, span, scope),
            StatementKind::Special(rule) => self.special_rule(rule, span, scope),
            StatementKind::Matrix(matrix) => self.matrix(&matrix.0, &matrix.1, span, scope),
            StatementKind::Edge(parent, child) => self.edge([parent, child], span, scope),
            StatementKind::Highlight(list) => self.squares(list, scope, &mut |this, (at, _)| {
                this.plan.marks.push(Mark::Highlight(this.region(scope.frame.outward(&at), span)?));
                Ok(())
            }),
            StatementKind::Arrow(from, to) => {
                let (from, to) = (self.ev.square(from, scope)?, self.ev.square(to, scope)?);
                self.plan.marks.push(Mark::Arrow(
                    self.region(scope.frame.outward(&from), span)?,
                    Box::new(scope.frame.outward(&to)),
                ));
                Ok(())
            }
            StatementKind::Call(callee) => {
                self.ev.value(callee, scope)?;
                Err(error(span, "nothing is done with this")
                    .note("a gadget is put on the board with `place`"))
            }
            _ => Err(error(span, "this belongs in a claim or a `line`, not among the pieces")),
        }
    }
}

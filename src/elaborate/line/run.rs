//! Plays the tasks and statements of a line.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::flow::round;
use super::play::legs;
use super::scopes::narrow_scopes;
use super::state::{Context, Delay, Ending, LineBuilder, Task, Variation, Work};
use crate::board::Side;
use crate::claim::{End, Line, Site, Step};
use crate::elaborate::errors::{SourceResult, error, with_trace};
use crate::elaborate::evaluator::Evaluator;
use crate::elaborate::stack::with_stack;
use crate::elaborate::value::{Binding, CellKey, Closure, Scope, closure};
use crate::source::Span;
use crate::syntax::tree::{Block, Statement, StatementKind};

/// How deep lines may call each other. The checker walks the result by recursion.
const MAX_CALLS: usize = 256;

impl<'e, 'a> LineBuilder<'e, 'a> {
    pub fn unfold(
        ev: &'e mut Evaluator<'a>,
        block: &'a Block,
        scope: Scope<'a>,
        turn: Side,
        ending: Ending,
    ) -> SourceResult<Line> {
        let at = Context {
            scope,
            calls: Arc::new([]),
            delay: None,
            reasons: [None; 2],
            free_move: None,
        };
        let mut lines = Self { ev, pools: BTreeMap::new(), local_vars: 0 };
        let mut line = lines.line(Variation::new(at.run(block), Some(turn), ending))?;
        narrow_scopes(&mut line);
        Ok(line)
    }

    /// Plays a variation to its end, and leaves the facts and the `var`s as they were.
    pub(super) fn line(&mut self, mut variation: Variation<'a>) -> SourceResult<Line> {
        let (cells, mut steps) = (self.ev.cells.clone(), Vec::new());
        let end = self.run(&mut variation, &mut steps);
        self.ev.cells = cells;
        let last = Span { start: variation.span.end.saturating_sub(1), ..variation.span };
        match end? {
            Some(end) => Ok(Line { steps, end }),
            None if variation.ending == Ending::MayStop => {
                Ok(Line { steps, end: End::Stop(Site { span: last, ..Site::default() }) })
            }
            None => Err(error(last, "this line stops without an end")
                .note("end it with `mate`, or with `assume value …` while it is unfinished")),
        }
    }

    /// Plays the tasks above the floor, until one ends the line. The facts are left as they were.
    pub(super) fn run(
        &mut self,
        variation: &mut Variation<'a>,
        steps: &mut Vec<Step>,
    ) -> SourceResult<Option<End>> {
        let (facts, span) = (self.ev.facts.clone(), variation.span);
        self.ev.charge(1 + variation.tasks.len() / 4 + self.ev.cells.len(), span)?;
        self.ev.enter(span)?;
        let end = with_stack(|| {
            while let Some(task) =
                (variation.tasks.len() > variation.floor).then(|| variation.tasks.pop()).flatten()
            {
                let calls = task.at.calls.clone();
                let end = self.task(task, variation, steps);
                let end = end.map_err(|fault| {
                    calls.iter().fold(fault, |it, call| with_trace(it, *call, "played from here"))
                })?;
                if end.is_some() {
                    return Ok(end);
                }
            }
            variation
                .expect_no_choice(Span { start: span.end.saturating_sub(1), ..span })
                .map(|()| None)
        });
        self.ev.leave();
        self.ev.facts = facts;
        end
    }

    fn task(
        &mut self,
        task: Task<'a>,
        variation: &mut Variation<'a>,
        steps: &mut Vec<Step>,
    ) -> SourceResult<Option<End>> {
        self.ev.charge(1, task.span)?;
        match task.work {
            Work::Run { statements: [statement, rest @ ..], leaks_to } => {
                variation.tasks.push(Task {
                    work: Work::Run { statements: rest, leaks_to },
                    at: task.at.clone(),
                    ..task
                });
                let end = self.statement(statement, task.at, variation, steps)?;
                return match rest.first().filter(|_| end.is_some()) {
                    Some(next) => Err(error(next.span, "the line is over by now")
                        .label(statement.span, "it ends here")),
                    None => Ok(end),
                };
            }
            Work::Run { leaks_to: Some(outer), .. } => {
                variation.tasks[outer].at.scope = task.at.scope
            }
            Work::Run { .. } | Work::Waiting(None) => {}
            Work::Move { play, .. }
                if play.piece.side().map(|it| task.at.scope.frame.side(it))
                    == Some(Side::White)
                    && task.is_free(variation) =>
            {
                self.delay(task, variation)?;
            }
            Work::Move { play, leg } => {
                steps.push(self.play(play, leg, task.span, &task.at, variation)?)
            }
            Work::Rounds { repeat, over, next } => round(repeat, over, next, task.at, variation),
            Work::Test { .. } => return self.test(task, variation, steps),
            Work::Waiting(Some(free)) => {
                let white = self.ev.game.player(Side::White);
                return Err(error(task.span, format!("this delay never lets {white} move"))
                    .label(free.span, "this move is left waiting")
                    .note("write `white moves` where the free move is played"));
            }
        }
        Ok(None)
    }

    /// Plays one statement. The rest of its block is the task on top of the stack.
    fn statement(
        &mut self,
        statement: &'a Statement,
        mut at: Context<'a>,
        variation: &mut Variation<'a>,
        steps: &mut Vec<Step>,
    ) -> SourceResult<Option<End>> {
        let (span, rest) = (statement.span, variation.tasks.len() - 1);
        let scope = &at.scope.clone();
        match &statement.kind {
            StatementKind::Let(name, expr) => {
                at.scope = scope.with(name, self.ev.value(expr, scope)?)
            }
            StatementKind::Var(name, expr) => {
                let (key, cell) =
                    (CellKey::Local(self.local_vars), self.ev.new_cell(name, expr, scope)?);
                self.local_vars += 1;
                self.ev.cells.insert(key.clone(), cell);
                at.scope = scope.binding(name.span, Binding::Changing(key));
            }
            StatementKind::Assign(target, expr) => self.ev.assign(target, expr, scope)?,
            StatementKind::Definition(definition) => {
                at.scope = scope.with(&definition.name, closure(definition, scope.clone()));
            }
            StatementKind::AssumeSide(side, reason) => {
                at.reasons[scope.frame.side(*side) as usize] = Some(&reason.text)
            }
            StatementKind::Choose(side, choices) => {
                for choice in choices {
                    steps.push(self.choose(scope.frame.side(*side), choice, &mut at, variation)?);
                }
            }
            StatementKind::Move(play) => {
                variation.tasks.extend(legs(play, span, &at, self.ev.game).rev())
            }
            StatementKind::For(repeat) => self.repeat(repeat, span, &at, variation, steps)?,
            StatementKind::If(branches, otherwise) => {
                variation.tasks.extend(self.branch(branches, otherwise.as_ref(), &at)?)
            }
            StatementKind::Call(line) => {
                let line = self.ev.callable(line, scope, &["line"])?;
                variation.tasks.push(self.call(&line, span, &at)?.run(&line.definition.body));
            }
            StatementKind::With(delay, block) => {
                let closure = self.ev.callable(delay, scope, &["delay"])?;
                closure.enter(delay.span)?;
                let delay = Some(Rc::new(Delay { closure, at: at.clone(), span: delay.span }));
                variation.tasks.push(Context { delay, ..at.clone() }.run(block));
            }
            StatementKind::Together(block) => {
                let work = Work::Run { statements: &block.statements, leaks_to: Some(rest) };
                let task =
                    Task { work, at: at.clone(), span: Span { end: block.span.start, ..span } };
                if task.is_free(variation) {
                    self.delay(task, variation)?
                } else {
                    variation.tasks.push(task)
                }
            }
            StatementKind::FreeMove => variation.release(span, &at)?,
            StatementKind::Pass(side) => {
                let side = scope.frame.side(*side);
                variation.expect_no_choice(span)?;
                match variation.turn {
                    None => {
                        return Err(error(
                            span,
                            "in a threat the defender passes without saying so",
                        ));
                    }
                    Some(turn) if turn != side => {
                        return Err(error(
                            span,
                            format!("it is {}'s turn here", self.ev.game.player(turn)),
                        ));
                    }
                    Some(_) => (variation.turn, variation.opens_side_line) = (Some(!side), false),
                }
                steps.push(Step::Pass(at.site(span), side));
            }
            StatementKind::Mate | StatementKind::AssumeValue(..) | StatementKind::AssumeNoValue => {
                return self.end(statement, &at, variation).map(Some);
            }
            _ => {
                return Err(error(
                    span,
                    "this belongs in a position or a gadget, not among the moves",
                ));
            }
        }
        variation.tasks[rest].at = at;
        Ok(None)
    }

    fn end(
        &mut self,
        statement: &'a Statement,
        at: &Context<'a>,
        variation: &Variation<'a>,
    ) -> SourceResult<End> {
        let span = statement.span;
        variation.expect_no_choice(span)?;
        match &statement.kind {
            _ if variation.ending == Ending::GoesOn => {
                Err(error(span, "a line cannot end inside a loop")
                    .note("let the loop run out, and end the line after it"))
            }
            StatementKind::AssumeValue(..) | StatementKind::AssumeNoValue
                if variation.turn.is_none() =>
            {
                Err(error(span, "a threat cannot assume a value"))
            }
            StatementKind::AssumeValue(value) => {
                Ok(End::Assume(at.site(span), self.ev.ordinal(value, &at.scope)?))
            }
            StatementKind::AssumeNoValue => Ok(End::NoValue(at.site(span))),
            _ => Ok(End::Mate(at.site(span))),
        }
    }

    /// Where the body of a line, delay or threat stands when it is called at `span`.
    pub(super) fn call(
        &mut self,
        callee: &Closure<'a>,
        span: Span,
        at: &Context<'a>,
    ) -> SourceResult<Context<'a>> {
        if at.calls.len() >= MAX_CALLS {
            return Err(error(span, format!("lines call each other more than {MAX_CALLS} deep"))
                .note("a line that calls itself must stop, at a depth that depends on known numbers only")
                .note("this limit is fixed: repeat moves with `for`"));
        }
        self.ev.charge(at.calls.len() / 4, span)?;
        let scope = callee.enter(span)?;
        self.ev.require(callee.definition, &scope, span)?;
        let calls = std::iter::once(span).chain(at.calls.iter().copied()).collect();
        Ok(Context { scope, calls, free_move: None, ..at.clone() })
    }
}

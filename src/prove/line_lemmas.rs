//! A line whose turns are closed, as lemmas: one for each turn and each end, with the board there,
//! and the value of the rest of the line for its bound. Each is proved by one move and the next lemma.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::closing::{Played, Slack};
use super::line_patterns::{LinePatterns, conditions, rising};
use super::successors::{Place, Successor, Successors};
use super::walk::{Ledger, Walk};
use crate::arith::{Constraint, Facts, Linear, Var};
use crate::board::Side;
use crate::certify::{Action, Built, Numbering, Obligation, Plan, Strategy, Unbuilt};
use crate::claim::Choice;
use crate::kernel::{Formula, Goal, Statement};
use crate::line::{Context, Stop, Turn, Value};
use crate::symbolic::SymbolicBoard;

/// A side line may use up the slack once, so each needs less of it than the line that it leaves.
const NESTING: i64 = 100;

pub struct LineLemmas<'l, 'a> {
    ledger: &'l Ledger<'a>,
    slack: &'l Slack,
    /// The side whose turns are closed: Black for an upper bound.
    closed: Side,
    patterns: LinePatterns,
    pub obligations: Vec<Obligation>,
}

/// The lemma for one place in a line, in one case of its value. It is in the line's variables.
struct Lemma {
    statement: Arc<Statement>,
    scope: Vec<Var>,
    case: Vec<Constraint>,
    goal: Goal,
}

/// The lemmas of one line or side line.
struct Lemmas(FxHashMap<Place, Vec<Lemma>>);

impl<'l, 'a> LineLemmas<'l, 'a> {
    pub fn new(
        ledger: &'l Ledger<'a>,
        slack: &'l Slack,
        closed: Side,
        patterns: LinePatterns,
    ) -> Self {
        Self { ledger, slack, closed, patterns, obligations: Vec::new() }
    }

    /// Adds the line's lemmas, and gives the strategy for its start.
    pub fn line(&mut self, walk: &Walk<'_, 'a>) -> Built<Strategy> {
        let lemmas = self.walk(walk, NESTING)?;
        Ok(lemmas.uses(&Successors::of(walk.trace).first()))
    }

    fn walk(&mut self, walk: &Walk<'_, 'a>, times: i64) -> Built<Lemmas> {
        // The first move of a side line belongs to the turn that it leaves.
        let stops = || walk.stops.iter().skip(usize::from(walk.is_aside));
        let (mut lemmas, successors) = (Lemmas(FxHashMap::default()), Successors::of(walk.trace));
        for stop in stops() {
            let (place, context, board, value) = match stop {
                Stop::Turn(turn) => {
                    (Place::of(turn.first), &turn.start, &turn.scene, walk.value.before_turn(turn))
                }
                Stop::End { end, scene, .. } => {
                    (Place::of(*end), successors.at_end(end), scene, Value::count(0))
                }
                Stop::Carried { .. } | Stop::Pass { .. } => continue,
            };
            lemmas.0.insert(place, self.lemmas(walk, context, board, &value, times)?);
        }
        for stop in stops() {
            let (place, turn) = match stop {
                Stop::Turn(turn) => (Place::of(turn.first), Some((turn, successors.after(turn)))),
                Stop::End { end, .. } => (Place::of(*end), None),
                Stop::Carried { .. } | Stop::Pass { .. } => continue,
            };
            let replies = match &turn {
                Some((turn, next)) if turn.play.side() == self.closed => {
                    self.replies(walk, turn, lemmas.uses(next), times)?
                }
                _ => Vec::new(),
            };
            for Lemma { statement, scope, goal, .. } in &lemmas.0[&place] {
                let strategy = match &turn {
                    Some((turn, next)) if turn.play.side() != self.closed => {
                        lemmas.choice(turn, next, goal)
                    }
                    _ => {
                        let every = Plan::always(Action::Every(None, replies.clone()));
                        vec![Plan { when: goal.is_not_trivial(statement.turn), ..every }]
                    }
                };
                self.obligations.push(Obligation {
                    statement: statement.clone(),
                    parameters: scope.clone(),
                    strategy,
                });
            }
        }
        Ok(lemmas)
    }

    fn lemmas(
        &mut self,
        walk: &Walk,
        Context { facts, turn, scope }: &Context,
        board: &SymbolicBoard,
        value: &Value,
        times: i64,
    ) -> Built<Vec<Lemma>> {
        let scope = &self.patterns.parameters(scope);
        let numbering = Numbering { game: board.game, parameters: scope };
        let pattern = self.patterns.of(board, facts, numbering)?;
        let goals = match walk.is_lost {
            true => vec![(facts.clone(), super::Goal::NoValue)],
            false => {
                self.slack.times(times).goals(value, facts, self.closed).ok_or(Unbuilt::TooLarge)?
            }
        };
        let lemma = |(case, goal): (Facts, super::Goal)| {
            let goal = goal
                .exactly()
                .ok_or(Unbuilt::Inexpressible("a count of moves in the line is not linear"))?;
            let statement =
                Arc::new(numbering.statement(&conditions(&case), pattern.clone(), *turn, &goal));
            Ok(Lemma { statement, scope: scope.clone(), case: case.since(facts), goal })
        };
        goals.into_iter().map(lemma).collect()
    }

    /// A plan for each move at a closed turn: the line's, those of its side lines, and the rest.
    fn replies(
        &mut self,
        walk: &Walk<'_, 'a>,
        turn: &Turn,
        next: Strategy,
        times: i64,
    ) -> Built<Vec<Plan>> {
        let mut replies = vec![played(
            &Played { play: turn.play, choices: turn.choices.clone(), when: &[] },
            next,
        )];
        for side_line in self.ledger.covering(turn.play) {
            let plan = walk.aside(turn, side_line, |aside, first| -> Built<_> {
                let (Some(first), Some(turn)) = (first, aside.turns().next()) else {
                    return Ok(None);
                };
                let next =
                    self.walk(aside, times - 1)?.uses(&Successors::of(aside.trace).after(turn));
                Ok(Some(played(&first, next)))
            });
            replies.extend(plan.ok().flatten().transpose()?.flatten());
        }
        replies.extend_from_slice(self.ledger.replies(turn.play));
        Ok(replies)
    }
}

fn played(Played { play, choices, when }: &Played, next: Strategy) -> Plan {
    let ranges = choices.iter().copied().flat_map(Choice::range);
    Plan {
        when: Formula::all(ranges.chain(when.iter().cloned())),
        own: choices.iter().map(|choice| choice.var).collect(),
        action: Action::Move(Box::new(play.symbolic()), next),
    }
}

impl Lemmas {
    /// Each lemma that may come next, with the condition under which it does.
    fn next<'s>(
        &'s self,
        next: &'s [Successor],
    ) -> impl Iterator<Item = (Formula, &'s Lemma, &'s Successor)> {
        next.iter().flat_map(|it| {
            self.0.get(&it.place).into_iter().flatten().map(move |lemma| {
                let case = lemma.case.iter().map(|row| row.substitute(&it.value()));
                (Formula::all(it.when.iter().cloned().chain(case)), lemma, it)
            })
        })
    }

    fn uses(&self, next: &[Successor]) -> Strategy {
        let plan = |(when, lemma, it): (Formula, &Lemma, &Successor)| {
            let forms =
                lemma.scope.iter().map(|var| Linear::from(*var).substitute(&it.value())).collect();
            Plan { when, ..Plan::always(Action::Use(lemma.statement.clone(), forms)) }
        };
        self.next(next).map(plan).collect()
    }

    /// The line's move, for choices that meet the goal or, if that is a limit, each approximation.
    fn choice(&self, turn: &Turn, next: &[Successor], goal: &Goal) -> Strategy {
        let meeting = |goal: &Goal| {
            let wanted = goal.after(turn.play.side());
            let each = self.next(next).map(|(when, lemma, it)| {
                when.and(|| !wanted.unmet_by(&lemma.goal.substitute(&it.value())))
            });
            let plan = played(
                &Played { play: turn.play, choices: turn.choices.clone(), when: &[] },
                self.uses(next),
            );
            match turn.choices.is_empty() {
                true => plan,
                false => {
                    let rises = Formula::all(rising(&turn.choices).0);
                    Plan { when: Formula::all([plan.when, rises, Formula::any(each)]), ..plan }
                }
            }
        };
        let mut plans = vec![meeting(goal)];
        if let Goal::AtLeast(bound) = goal {
            let count = turn.facts.unused();
            for exponent in 1..bound.0.len() {
                let then = vec![meeting(&Goal::AtLeast(bound.approximation(exponent, count)))];
                let lower =
                    Formula::all(bound.0[..exponent].iter().map(|it| Constraint::at_most(it, 0)));
                let is_highest = exponent + 1 == bound.0.len();
                let is_there = Formula::any([
                    Constraint::constant(is_highest),
                    Constraint::less(0, &bound.0[exponent]),
                ]);
                let limit = Action::Limit { goal: goal.clone(), exponent, count, then };
                plans.push(Plan { when: lower.and(|| is_there), ..Plan::always(limit) });
            }
        }
        plans
    }
}

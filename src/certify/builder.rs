//! Following a strategy.

use std::cell::RefCell;
use std::sync::Arc;

use super::attack::{alive, safe};
use super::example::{Example, Named, cover, unknown};
use super::strategy::{Action, Plan, Strategy};
use crate::arith::{Assignment, Constraint, Int, Linear, Var};
use crate::board::{Piece, Side, SymbolicSquare};
use crate::claim::Derivation;
use crate::kernel::{
    Case, Formula, Gait, Goal, Guard, Kind, Leg, Move, Proof, Rejection, Statement,
};
use crate::symbolic::SymbolicMove;

/// The distance of something that stops a move. It comes after the lengths of any legs.
const OBSTACLE: Var = unknown(1 << 9);

/// Why a strategy gave no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unbuilt {
    /// The strategy does not cover some position.
    NoPlan,
    TooLarge,
    /// The kernel has no way to say what is needed.
    Inexpressible(&'static str),
    Rejected(Rejection),
}

impl From<Rejection> for Unbuilt {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection)
    }
}

pub type Built<T> = Result<T, Unbuilt>;

/// A proof of the statement, which is not checked yet. The strategy calls its parameters `parameters`.
pub fn derive(
    statement: Arc<Statement>,
    parameters: &[Var],
    strategy: &Strategy,
) -> Built<Derivation> {
    let (builder, case) = (Builder::default(), Case::of(&statement)?);
    let numbers = (Var::FIRST_NAMED.0..).map(|number| Var(number).into());
    let scope = Scope(parameters.iter().copied().zip(numbers).collect());
    let proof = match statement.goal {
        Goal::Legal => safe(&case)?,
        _ => builder.prove(&case, &statement.goal, strategy, &scope)?,
    };
    Ok(Derivation { statement, proof, lemmas: builder.lemmas.all().into() })
}

/// The kernel's form for each variable of the strategy that has one so far.
#[derive(Clone)]
pub struct Scope(Vec<(Var, Linear)>);

impl Scope {
    /// The unknown that stands for a variable until it has a form.
    fn unknown(var: Var) -> Var {
        unknown(var.0 + (1 << 10))
    }

    pub fn get(&self) -> impl Fn(Var) -> Option<Linear> {
        |var| match self.0.iter().rfind(|(other, _)| *other == var) {
            Some((_, form)) => Some(form.clone()),
            None => Some(Self::unknown(var).into()),
        }
    }

    /// With the forms that were found for a plan's own variables.
    pub fn with(&self, plan: &Plan, named: &Named) -> Self {
        let own = plan.own.iter().filter_map(|var| Some((*var, named.form(Self::unknown(*var))?)));
        Self(self.0.iter().cloned().chain(own).collect())
    }
}

impl Plan {
    pub(super) fn unknowns(&self) -> Vec<Var> {
        self.own.iter().copied().map(Scope::unknown).collect()
    }
}

#[derive(Default)]
pub struct Builder {
    lemmas: UsedLemmas,
}

/// The lemmas that one proof uses. It names them by their numbers.
#[derive(Default)]
pub struct UsedLemmas(RefCell<Vec<Arc<Statement>>>);

impl UsedLemmas {
    pub fn number(&self, lemma: &Arc<Statement>) -> usize {
        let mut lemmas = self.0.borrow_mut();
        lemmas.iter().position(|it| Arc::ptr_eq(it, lemma)).unwrap_or_else(|| {
            lemmas.push(lemma.clone());
            lemmas.len() - 1
        })
    }

    pub fn all(&self) -> Vec<Arc<Statement>> {
        self.0.borrow().clone()
    }
}

impl Builder {
    pub fn prove(
        &self,
        case: &Case,
        goal: &Goal,
        strategy: &Strategy,
        scope: &Scope,
    ) -> Built<Proof> {
        let is_not_trivial = goal.is_not_trivial(case.turn);
        cover(case, |example| {
            if !is_not_trivial.holds(example.values) {
                return Ok((
                    example.avoiding(&is_not_trivial)?.ok_or(Unbuilt::NoPlan)?,
                    Proof::Trivial,
                ));
            }
            for plan in strategy {
                let when = plan.when.substitute(&scope.get());
                if let Some(all) = example.extend(&when)? {
                    return self.follow(example, goal, plan, scope, when, all);
                }
            }
            example.illegal(Kind::Attack)?.ok_or(Unbuilt::NoPlan)
        })
    }

    /// The case of a proof that a plan gives. `all` meets `when`, which is its condition.
    fn follow(
        &self,
        example: &Example,
        goal: &Goal,
        plan: &Plan,
        scope: &Scope,
        mut when: Formula,
        mut all: Assignment,
    ) -> Built<(Guard, Proof)> {
        let (mut legs, mut flaws) = (Vec::new(), Formula::FALSE);
        if let Action::Move(play, _) = &plan.action {
            let play = play.substitute(&scope.get());
            let (found, shape) = shape(example, &play, &mut all)?;
            if let [(gait, length)] = &found[..]
                && has_parallel(example.case, gait)
            {
                flaws = gait.may_fail(&example.case.pattern, &play.from, length, &OBSTACLE.into());
            }
            (legs, when) = (found, shape.and(|| when));
        }
        let named = example.name(&when, &all, &plan.unknowns(), flaws)?.ok_or(Unbuilt::NoPlan)?;
        let scope = &scope.with(plan, &named);
        named.then(example.case, |case| match &plan.action {
            Action::Use(lemma, forms) => {
                let forms = forms.iter().map(|form| form.substitute(&scope.get())).collect();
                Ok(Proof::Use(self.lemmas.number(lemma), forms))
            }
            Action::Move(play, then) => {
                legs.iter_mut()
                    .for_each(|(_, length)| *length = length.substitute(&|var| named.form(var)));
                let from = play.from.substitute(&scope.get());
                self.play(case, from, &legs, &|after| {
                    self.prove(after, &goal.after(case.turn), then, scope)
                })
            }
            Action::Limit { goal: limit, exponent, count, then } => {
                weaken(goal, Some(limit), scope, |goal| {
                    let mut case = case.clone();
                    let var = case.variable();
                    let case = case.assuming(&[Constraint::at_least(var, 0)])?;
                    let scope = Scope([&scope.0[..], &[(*count, var.into())]].concat());
                    let goal = goal.map(|bound| bound.approximation(*exponent, var));
                    Ok(Proof::Limit(*exponent, Box::new(self.prove(&case, &goal, then, &scope)?)))
                })
            }
            Action::Every(stronger, replies) => weaken(goal, stronger.as_ref(), scope, |goal| {
                let moves = self.every(case, goal, replies, scope)?;
                Ok(match (goal, case.turn) {
                    (Goal::AtMost(_), Side::Black) => {
                        Proof::Loses { alive: Box::new(alive(case)?), moves }
                    }
                    _ => Proof::Every(moves),
                })
            }),
            Action::Stalemate => {
                let moves = self.every(case, &Goal::Illegal, &[], scope)?;
                Ok(Proof::Stalemate { legal: Box::new(safe(&case.passed())?), moves })
            }
            Action::Enclosure(inside) => Ok(Proof::Enclosure(inside.clone())),
        })
    }

    /// The rule `Move` or `Jump`.
    fn play(
        &self,
        case: &Case,
        from: SymbolicSquare,
        legs: &[(Gait, Linear)],
        next: &dyn Fn(&Case) -> Built<Proof>,
    ) -> Built<Proof> {
        let (gait, length) = legs.first().ok_or(Unbuilt::NoPlan)?;
        let role = gait.role;
        if gait.is_jump() {
            let leg = |(gait, hops): &(Gait, Linear)| Leg {
                step: gait.movement.step,
                hops: gait.repeats().then(|| hops.clone()),
            };
            let legs: Vec<_> = legs.iter().map(leg).collect();
            let next = Box::new(next(&case.after(case.jump(role, &from, &legs)?))?);
            return Ok(Proof::Jump { role, from: Box::new(from), legs, next });
        }
        let after = case.after(gait.after(&case.pattern, &from, length));
        let play = Box::new(Move { role, step: gait.movement.step, from, length: length.clone() });
        Ok(Proof::Move { play, legal: Box::new(safe(&after)?), next: Box::new(next(&after)?) })
    }
}

/// A proof of the goal from one of a stronger goal, if the strategy has one.
fn weaken(
    goal: &Goal,
    stronger: Option<&Goal>,
    scope: &Scope,
    prove: impl FnOnce(&Goal) -> Built<Proof>,
) -> Built<Proof> {
    // Black's move changes no bound, but writes 0 in one way.
    let is_same = |other: &Goal| other.after(Side::Black) == goal.after(Side::Black);
    match stronger.map(|it| it.substitute(&scope.get())).filter(|it| !is_same(it)) {
        Some(stronger) => Ok(Proof::Weaken(stronger.clone(), Box::new(prove(&stronger)?))),
        None => prove(goal),
    }
}

/// Whether the piece has another way along the same line. Then one may be open where the other is blocked.
fn has_parallel(case: &Case, gait: &Gait) -> bool {
    let own = gait.movement.step.0;
    let is_parallel = |other: [i64; 3]| {
        (0..3).all(|a| {
            own[a] * other[a] >= 0 && (0..a).all(|b| own[a] * other[b] == own[b] * other[a])
        })
    };
    let movements = case.rules.movements(Piece::Of(gait.side, gait.role));
    movements.iter().filter(|it| is_parallel(it.step.0)).count() > 1
}

/// The gait of each leg of a move for these values, with an unknown for its length, which is added to
/// them. The formula says that the move has that shape.
fn shape(
    example: &Example,
    play: &SymbolicMove,
    all: &mut Assignment,
) -> Built<(Vec<(Gait, Linear)>, Formula)> {
    let (mut legs, mut rows, case) = (Vec::new(), Vec::new(), example.case);
    for (number, (from, to, is_endless)) in (0..).zip(play.route.legs(&play.from, &play.to)) {
        let kinds = if is_endless { &[Kind::Endless][..] } else { &[Kind::Plain, Kind::Leg] };
        let gaits = kinds.iter().flat_map(|kind| Gait::all(case.rules, case.turn, *kind));
        let way = (to - from).evaluate(all);
        let fitting = |gait: Gait| {
            let unit = gait.end(&SymbolicSquare::default(), &1.into()).evaluate(all);
            let (along, by) =
                way.coordinates().into_iter().zip(unit.coordinates()).find(|it| !it.1.is_zero())?;
            let count = if gait.repeats() { along.div_floor(by) } else { Int::ONE };
            let end = gait.end(&SymbolicSquare::default(), &count.clone().into()).evaluate(all);
            (count.is_positive() && end == way).then_some((gait, count))
        };
        let is_blocked = |(gait, count): &(Gait, Int)| {
            let (from, count) = ((&from.evaluate(all)).into(), count.clone().into());
            let stopped = || gait.may_fail(&case.pattern, &from, &count, &OBSTACLE.into());
            has_parallel(case, gait) && example.extend(&stopped()) != Ok(None)
        };
        let fitting = gaits.filter(|it| it.role == play.role).filter_map(fitting);
        let (gait, count) = fitting.min_by_key(is_blocked).ok_or(Unbuilt::NoPlan)?;
        let length = if gait.repeats() { unknown(number).into() } else { Linear::from(1) };
        all.set(unknown(number), count);
        rows.extend(
            gait.end(from, &length).equals(to).into_iter().chain([Constraint::less(0, &length)]),
        );
        legs.push((gait, length));
    }
    Ok((legs, Formula::all(rows)))
}

//! Bounds on the value of a position, straight from the definition of value and from lemmas.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::advice::{Aim, proposals};
use super::goal::Goal;
use super::matcher::Matcher;
use crate::arith::{Constraint, Facts, Var};
use crate::board::{Contents, Side, SymbolicSquare};
use crate::certify::{Action, Recorder, Strategy};
use crate::ordinal::{Formula, Ordinal, exceeds};
use crate::symbolic::{SymbolicBoard, SymbolicMove};

/// Each method returns the cases in which the goal is not shown, and notes its plans for the others.
pub struct Prover<'a> {
    lemmas: &'a [&'a Matcher],
    /// The numbers of the lemmas that have been of use.
    pub used: RefCell<BTreeSet<usize>>,
    /// The outermost move after which a goal was last not shown, for messages.
    pub culprit: RefCell<Option<(Facts, SymbolicMove)>>,
}

impl<'a> Prover<'a> {
    pub fn new(lemmas: &'a [&'a Matcher]) -> Self {
        Self { lemmas, used: RefCell::default(), culprit: RefCell::default() }
    }

    /// By a lemma, or by looking at most `plies` ahead.
    pub fn doubts(
        &self,
        scene: &SymbolicBoard,
        facts: &Facts,
        turn: Side,
        goal: &Goal,
        plies: usize,
    ) -> Vec<Facts> {
        self.search(scene, facts, turn, goal, plies).0
    }

    /// The same, with the strategy for the other cases.
    pub fn search(
        &self,
        scene: &SymbolicBoard,
        facts: &Facts,
        turn: Side,
        goal: &Goal,
        plies: usize,
    ) -> (Vec<Facts>, Strategy) {
        let (mut cases, plans) = (goal.unmet(facts, turn), Recorder::new(facts));
        for lemma in
            self.lemmas_for(goal).filter(|lemma| lemma.turn == turn && lemma.game == scene.game)
        {
            let apply = |case: &Facts| {
                let left = lemma.unless_within(scene, case, goal, &plans);
                if !matches!(&left[..], [only] if only.is_all_of(case)) {
                    self.used.borrow_mut().insert(lemma.number);
                }
                left
            };
            cases = cases.iter().flat_map(apply).collect();
        }
        let doubts =
            cases.iter().flat_map(|case| self.by_moves(scene, case, turn, goal, plies, &plans));
        (facts.project_union(doubts), plans.finish())
    }

    /// With no lemma until a move has been made, so that a lemma may be proved from itself.
    pub fn by_moves(
        &self,
        scene: &SymbolicBoard,
        facts: &Facts,
        turn: Side,
        goal: &Goal,
        plies: usize,
        plans: &Recorder,
    ) -> Vec<Facts> {
        let zero = Formula::default();
        match (goal, turn) {
            _ if facts.meter().is_spent() => vec![facts.clone()],
            (Goal::AtMost(_), Side::White) => {
                self.some_move(scene, facts, turn, &goal.after(turn), plies, plans)
            }
            (Goal::AtMost(bound), Side::Black) => {
                let cases = exceeds(facts, bound, &zero.raised(Ordinal::ZERO, -1));
                let doubts = cases
                    .iter()
                    .flat_map(|case| self.black_loses(scene, case, bound, plies, plans));
                facts.project_union(exceeds(facts, &zero, bound).into_iter().chain(doubts))
            }
            (_, Side::White) => {
                let (doubts, replies) =
                    self.every_move(scene, facts, turn, &goal.after(turn), plies);
                plans.note(facts, &doubts, || Action::Every(None, replies));
                doubts
            }
            (_, Side::Black) => {
                let moves = scene.moves(facts, turn).map(|(case, _)| case);
                let not_stalemated =
                    facts.project_union(scene.loses_if_stuck(facts, turn).into_iter().chain(moves));
                plans.note(facts, &not_stalemated, || Action::Stalemate);
                let limits = not_stalemated.iter().flat_map(|case| limits(case, goal));
                facts.project_union(limits.flat_map(|(case, exponent)| match (goal, exponent) {
                    (Goal::AtLeast(bound), Some(exponent)) => {
                        self.approximate(scene, &case, (bound, exponent), plies, plans)
                    }
                    _ => self.some_move(scene, &case, turn, goal, plies, plans),
                }))
            }
        }
    }

    /// Black's supremum is at least a limit such as ω·k if he can reach ω·(k-1)+n, for each n.
    /// The limit's last term is ω^(`below` + 1).
    fn approximate(
        &self,
        scene: &SymbolicBoard,
        facts: &Facts,
        (bound, below): (&Formula, Ordinal),
        plies: usize,
        plans: &Recorder,
    ) -> Vec<Facts> {
        let (mut case, exponent) = (facts.clone(), below.successor());
        let count = case.invent();
        let lower = bound
            .only(|other| *other >= exponent)
            .raised(exponent.clone(), -1)
            .raised(below, count);
        let case = case.assuming([Constraint::at_least(count, 0)]);
        let then = Recorder::new(&case);
        let doubts = self.some_move(scene, &case, Side::Black, &Goal::AtLeast(lower), plies, &then);
        let doubts = facts.project_union(doubts);
        let exponent = exponent.as_finite().and_then(|it| it.to_usize());
        if let (Some(goal), Some(exponent)) = (Goal::AtLeast(bound.clone()).exactly(), exponent) {
            plans.note(facts, &doubts, || Action::Limit {
                goal,
                exponent,
                count,
                then: then.finish(),
            });
        }
        doubts
    }

    /// Black is mated, or has a move and every move leads to a value of at most `bound`.
    fn black_loses(
        &self,
        scene: &SymbolicBoard,
        facts: &Facts,
        bound: &Formula,
        plies: usize,
        plans: &Recorder,
    ) -> Vec<Facts> {
        if plies == 0 || *bound == Formula::default() {
            let doubts = facts.project_union(scene.not_mated(facts, Side::Black));
            plans.note(facts, &doubts, || {
                Action::Every(Goal::AtMost(Formula::default()).exactly(), Vec::new())
            });
            return doubts;
        }
        // Values below a limit may have the limit as supremum, so there a finite bound is needed.
        let finite_part = Formula::finite(bound.coefficient(&Ordinal::ZERO));
        let below_limit = exceeds(facts, &Formula::default(), &finite_part).into_iter();
        let soon = Formula::finite(i64::try_from(plies / 2).unwrap_or(0));
        let infinite_part = bound.only(|exponent| !exponent.is_zero());
        let ordinary = exceeds(facts, &finite_part, &Formula::finite(-1)).into_iter();
        let goals = ordinary
            .map(|case| (case, bound.clone()))
            .chain(below_limit.map(|case| (case, soon.clone())));
        let mut parts = Vec::new();
        let escapes = goals.flat_map(|(case, goal)| {
            let too_great =
                if goal == *bound { Vec::new() } else { exceeds(&case, &goal, &infinite_part) };
            let goal = Goal::AtMost(goal);
            let (doubts, replies) = self.every_move(scene, &case, Side::Black, &goal, plies);
            parts.push((case, goal, replies));
            too_great.into_iter().chain(doubts)
        });
        let calm = std::iter::once(()).flat_map(|()| scene.draws_if_stuck(facts, Side::Black));
        let stuck = calm.flat_map(|case| scene.stuck(&case, Side::Black));
        let doubts = facts.project_union(escapes.chain(stuck));
        for (case, goal, replies) in parts {
            plans.note_part(facts, &case, &doubts, || Action::Every(goal.exactly(), replies));
        }
        doubts
    }

    /// With a plan for each move.
    fn every_move(
        &self,
        scene: &SymbolicBoard,
        facts: &Facts,
        side: Side,
        then: &Goal,
        plies: usize,
    ) -> (Vec<Facts>, Strategy) {
        let replies = Recorder::new(facts);
        let doubts = facts.project_union(scene.moves(facts, side).flat_map(|(case, motion)| {
            let Some(plies) = plies.checked_sub(1).filter(|_| motion.is_listed()) else {
                self.culprit.replace(Some((case.clone(), motion)));
                return vec![case];
            };
            let (doubts, next) =
                self.search(&scene.after(&case, &motion), &case, !side, then, plies);
            replies.note(&case, &[], || Action::Move(Box::new(motion.clone()), next));
            if let Some(doubt) = doubts.first() {
                self.culprit.replace(Some((doubt.clone(), motion)));
            }
            doubts
        }));
        (doubts, replies.finish())
    }

    /// Tries every proposed move with a short look ahead before any with a longer one.
    fn some_move(
        &self,
        scene: &SymbolicBoard,
        facts: &Facts,
        side: Side,
        then: &Goal,
        plies: usize,
        plans: &Recorder,
    ) -> Vec<Facts> {
        let has_lemmas = self.lemmas_for(then).next().is_some();
        let may_last = matches!(then, Goal::AtLeast(bound) if bound.as_ordinal().is_some_and(|b| b.as_finite().is_some()));
        let (mut cases, culprit) = (vec![facts.clone()], self.culprit.take());
        for ahead in (0..plies).step_by(if has_lemmas || may_last { 1 } else { 2 }) {
            let aim = match ahead {
                _ if has_lemmas || may_last => Aim::Hold,
                0 => Aim::Mate,
                _ => Aim::Attack,
            };
            let attempt = |case: &Facts| {
                let proposals = proposals(scene, case, side, aim).filter(|(proposed, motion)| {
                    motion.side == side && is_named(case, proposed, motion)
                });
                let next = &RefCell::new(Strategy::new());
                let doubts = |case: &Facts, motion: &SymbolicMove| {
                    let flaws =
                        scene.flaws(case, motion, Contents::ANY).into_iter().map(|(case, _)| case);
                    let (case, motion) = (case.clone(), motion.clone());
                    let later = move || {
                        let (doubts, strategy) =
                            self.search(&scene.after(&case, &motion), &case, !side, then, ahead);
                        next.replace(strategy);
                        doubts
                    };
                    flaws.chain(std::iter::once_with(later).flatten())
                };
                case.exists_noting(proposals, doubts, |case, motion, doubts| {
                    plans
                        .note(case, doubts, || Action::Move(Box::new(motion.clone()), next.take()));
                })
            };
            cases = cases.iter().flat_map(attempt).collect();
        }
        // What went wrong after a move that was only tried is of no interest.
        self.culprit.replace(culprit);
        cases
    }

    fn lemmas_for(&self, goal: &Goal) -> impl Iterator<Item = &'a Matcher> {
        self.lemmas.iter().copied().filter(|lemma| lemma.goal.is_upper() == goal.is_upper())
    }
}

/// Whether a proposal has invented all its variables, so that none is given out again.
fn is_named(facts: &Facts, proposed: &Facts, motion: &SymbolicMove) -> bool {
    let rows = proposed.since(facts);
    let stations = motion.route.stations(&motion.from, &motion.to).flat_map(SymbolicSquare::vars);
    let mut vars = stations.chain(rows.iter().flat_map(|row| row.form().vars()));
    proposed.unused() >= facts.unused()
        && vars.all(|var| (Var::FIRST_NAMED..proposed.unused()).contains(&var))
}

/// The cases of a goal. Where it is a limit whose last term is ω^(e+1), the case comes with e.
fn limits(facts: &Facts, goal: &Goal) -> Vec<(Facts, Option<Ordinal>)> {
    let Goal::AtLeast(bound) = goal else { return vec![(facts.clone(), None)] };
    let (mut cases, mut rest) = (Vec::new(), Some(facts.clone()));
    for (exponent, by) in bound.terms().rev() {
        let (Some(case), Some(by)) = (rest.clone(), by.numerator()) else { break };
        cases.extend(
            case.and([Constraint::at_least(&by, 1)]).map(|it| (it, exponent.predecessor())),
        );
        rest = case.and([Constraint::at_most(by, 0)]);
    }
    cases.into_iter().chain(rest.map(|case| (case, None))).collect()
}

//! Bounds on the start position itself, by lemmas and a short search, with no line.

use super::{Judge, Rejection, undecided};
use crate::arith::{Assignment, Constraint, Facts};
use crate::board::Side;
use crate::certify::Strategy;
use crate::claim::{Fault, Witness, example_move, for_example};
use crate::ordinal::{Formula, Ordinal};
use crate::prove::Goal;
use crate::refute::example_play;
use crate::rules::Board;
use crate::symbolic::SymbolicBoard;

/// The steps of the search for a claim that has no line, for the least effort.
const STEPS: u64 = 2_000_000;
/// The same for the search that tries to show the opposite of a claim.
const STEPS_TO_CONTRADICT: u64 = 100_000;
/// The same where the claim is infinite and has a line. A short search seldom reaches so far.
const STEPS_IF_INFINITE: u64 = 15_000;
/// The greatest finite value that the search looks past.
const DEEPEST: usize = 4;

impl Judge<'_> {
    pub(super) fn search(&mut self, scene: &SymbolicBoard, facts: &Facts) -> Result<(), Rejection> {
        let (setting, mut fault) = (&self.claim.setting, None);
        for side in self.sides() {
            if self.recall(side) {
                continue;
            }
            if let Some(outcome) = self.by_cells(side) {
                fault = fault.or(outcome.err());
                continue;
            }
            let doubt = match self.outright(scene, facts, side, self.closer.plies() + 1) {
                Ok(strategy) => {
                    self.settle(side, Vec::new(), strategy)
                        .map_err(|why| undecided(why.fault(&self.site)))?;
                    continue;
                }
                Err(doubt) => doubt,
            };
            let bound = if side == Side::Black { "upper" } else { "lower" };
            let message = format!("the {bound} bound is not shown{}", for_example(&doubt, setting));
            let culprit =
                self.closer.prover.culprit.take().filter(|_| side == setting.position.turn);
            let culprit = culprit.map(|(case, motion)| {
                format!("no bound is found after {}", example_move(&case, &motion, setting))
            });
            let found =
                Fault { notes: culprit.into_iter().collect(), ..Fault::at(&self.site, message) };
            self.contradict(scene, facts, side, STEPS_TO_CONTRADICT)?;
            fault.get_or_insert(found.note(
                "with no line, only lemmas and a short search are tried; `--effort` deepens it",
            ));
        }
        self.report.value =
            (self.report.upper && self.report.lower).then(|| self.report.claimed.clone());
        fault.map_or(Ok(()), |fault| Err(undecided(fault)))
    }

    /// The strategy for one bound from the start position, by lemmas and search alone, or a case in
    /// which it is not shown.
    pub(super) fn outright(
        &self,
        scene: &SymbolicBoard,
        facts: &Facts,
        side: Side,
        plies: usize,
    ) -> Result<Strategy, Facts> {
        self.strategy(scene, facts, &self.goal(side), plies, STEPS)
    }

    fn strategy(
        &self,
        scene: &SymbolicBoard,
        facts: &Facts,
        goal: &Goal,
        plies: usize,
        steps: u64,
    ) -> Result<Strategy, Facts> {
        let search = || {
            self.closer.prover.search(scene, facts, self.claim.setting.position.turn, goal, plies)
        };
        let steps = steps.saturating_mul(self.options.effort.max(1));
        let (mut doubts, strategy) = facts.meter().within(steps, search);
        doubts.pop().map_or(Ok(strategy), Err)
    }

    /// Fails if the opposite of one bound is shown for these values of the parameters.
    pub(super) fn contradict_at(
        &self,
        scene: &SymbolicBoard,
        facts: &Facts,
        values: &Assignment,
        side: Side,
    ) -> Result<(), Fault> {
        let pinned = facts
            .assuming(values.0.iter().map(|(var, value)| Constraint::equal(*var, value.clone())));
        let is_finite = self.claim.value.evaluate(values).as_finite().is_some();
        self.contradict(
            scene,
            &pinned,
            side,
            if is_finite { STEPS_TO_CONTRADICT } else { STEPS_IF_INFINITE },
        )
    }

    /// Fails if the opposite of one bound is shown from the start position, in all of a case.
    fn contradict(
        &self,
        scene: &SymbolicBoard,
        facts: &Facts,
        side: Side,
        steps: u64,
    ) -> Result<(), Fault> {
        let setting = &self.claim.setting;
        let Some(values) = facts.example(&setting.parameters) else { return Ok(()) };
        let past = |value: &Formula| match side {
            Side::Black => Goal::AtLeast(value.raised(Ordinal::ZERO, 1)),
            Side::White => Goal::AtMost(value.raised(Ordinal::ZERO, -1)),
        };
        let moves = self.claim.value.evaluate(&values).as_finite().and_then(|it| it.to_usize());
        let plies = moves
            .filter(|it| *it <= DEEPEST)
            .map_or(0, |it| 2 * it + 1)
            .max(self.closer.plies() + 1);
        if self.strategy(scene, facts, &past(&self.claim.value), plies, steps).is_err() {
            return Ok(());
        }
        let witness = Board::new(&setting.position.instantiate(&values)).ok().map(|board| {
            let goal = past(&self.claim.value.substitute(&|var| Some(values.get(var).into())));
            let (start, blank) = (board.start().clone(), facts.blank());
            let play = || example_play(board, self.closer.prover, goal, plies, &blank);
            let moves = facts.meter().within(STEPS_TO_CONTRADICT, play);
            let squares =
                moves.last().iter().flat_map(|last| [last.to.clone(), last.from.clone()]).collect();
            Witness { moves, squares, ..Witness::at_start(setting, &values, start) }
        });
        let relation = if side == Side::Black {
            "has no value, or more than"
        } else {
            "has a value less than"
        };
        let fault =
            Fault::at(&self.site, format!("the position {relation} {}", self.report.claimed));
        Err(Fault {
            witness,
            ..fault.note("this is proved from the start position, by the lemmas and a short search")
        })
    }
}

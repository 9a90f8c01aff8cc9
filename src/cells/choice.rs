//! A move for the side that chooses, found together with the lemma that it leads to.

use super::matching::{conditions, strays, unknowns};
use super::question::{Answer, FLAW, Question, own, square_of};
use super::replies::{moved, owner};
use super::search::{Found, Open, Path, Played, Search, tried, unless, within};
use crate::arith::{Constraint, Linear};
use crate::certify::{Built, Example, Unbuilt, safe, threats};
use crate::kernel::{Case, Formula, Gait, Goal, Kind, Move, Proof};

/// The first unknowns are the move's: its square and its length.
const OF_MOVE: usize = 4;

/// The moves that are tried for one gait and one lemma, when its pattern fits and its cells do not:
/// of those that take what has just moved, of those in cells whose state is known, and of all others.
const ATTEMPTS: [usize; 3] = [40, 40, 2];

fn played(case: &Case, gait: Gait, forms: &[Linear]) -> Played {
    let vars = [0, 1, 2].map(own);
    let from = square_of(&vars, case.rules.dimensions);
    let from =
        from.substitute(&|var| vars.iter().position(|it| *it == var).map(|at| forms[at].clone()));
    Played { gait, from, length: if gait.repeats() { forms[3].clone() } else { 1.into() } }
}

/// That the piece may be missing, or that the square so many steps on or the last may stop it.
pub fn may_fail(case: &Case, Played { gait, from, length }: &Played, distance: Linear) -> Formula {
    case.pattern
        .may(from, !gait.piece())
        .or(|| gait.may_fail(&case.pattern, from, length, &distance))
}

impl Search<'_> {
    /// It tries first to take what has just moved, then the moves in cells whose state is known, and then all others.
    pub fn by_move(&self, example: &Example, goal: &Goal, path: &Path) -> Built<Option<Found>> {
        let case = example.case;
        let any: Vec<Linear> = (0..OF_MOVE).map(|at| own(at).into()).collect();
        let gaits = Gait::all(case.rules, case.turn, Kind::Plain)
            .filter(|it| case.pattern.contents().meets(it.piece()));
        let moves: Vec<_> = gaits.map(|gait| played(case, gait, &any)).collect();
        let scopes = |it: &Played| {
            let takes = Formula::any(
                path.moves.last().map(|last| Formula::all(it.to().equals(&last.to()))),
            );
            let is_in = |open: &Open| {
                [&it.from, &it.to()].map(|at| at.plus(-1, &open.at).meets_any(open.cell.region()))
            };
            let is_open = Formula::any(path.open.iter().flat_map(is_in));
            let is_far = !Formula::any([takes.clone(), is_open.clone()]);
            [takes.clone(), is_open.and(|| !takes), is_far]
        };
        for (scope, attempts) in ATTEMPTS.into_iter().enumerate() {
            for any in &moves {
                let is_sure = scopes(any)[scope].clone().and(|| !may_fail(case, any, 1.into()));
                if example.extend(&is_sure)?.is_none() {
                    continue;
                }
                for number in self.candidates(&Case { has_moved: true, ..case.passed() }, goal) {
                    if let Some(found) =
                        self.towards(example, goal, path, (any.gait, &is_sure, attempts), number)?
                    {
                        return Ok(Some(found));
                    }
                }
            }
        }
        Ok(None)
    }

    /// A move by one gait to a position of one lemma.
    fn towards(
        &self,
        example: &Example,
        goal: &Goal,
        path: &Path,
        (gait, is_sure, attempts): (Gait, &Formula, usize),
        number: usize,
    ) -> Built<Option<Found>> {
        let (case, stated) = (example.case, &self.lemmas[number]);
        let flaws =
            |forms: &[Linear]| {
                let play = played(case, gait, forms);
                let after = Case { families: Default::default(), fight: None, ..case.clone() }
                    .moved(&gait, &play.from, &play.length);
                may_fail(case, &play, FLAW[3].into())
                    .or(|| strays(&after, &stated.statement, &forms[OF_MOVE..]))
            };
        let (given, wanted) =
            conditions(&stated.statement, &unknowns(stated, OF_MOVE), &goal.after(case.turn));
        let hints = [vec![None; OF_MOVE], self.hints(stated)].concat();
        let mut question = Question::new(hints, given, wanted.and(|| is_sure.clone()), &flaws);
        for _ in 0..attempts {
            self.charge()?;
            let Some(Answer { named, forms }) = question.answer(example)? else { break };
            let play = played(case, gait, &forms);
            let rest = |example: &Example| {
                self.play(example, goal, path, &play, (number, &forms[OF_MOVE..]))
            };
            if let Some(found) = tried(within(example, &named, rest))? {
                return Ok(Some(found));
            }
            let values = named.values(example);
            let same = (0..OF_MOVE).map(|at| match forms[at].vars().all(|var| var < case.unused) {
                true => Constraint::equal(own(at), &forms[at]),
                false => Constraint::equal(own(at), forms[at].evaluate(&values)),
            });
            let is_named = |at: &usize| *at < case.rules.dimensions || *at == 3 && gait.repeats();
            question.exclude(Formula::all(
                same.enumerate().filter(|it| is_named(&it.0)).map(|it| it.1),
            ));
        }
        Ok(None)
    }

    /// The rule `Move`, and then the lemma with arguments like these.
    fn play(
        &self,
        example: &Example,
        goal: &Goal,
        path: &Path,
        played: &Played,
        lemma: (usize, &[Linear]),
    ) -> Built<Found> {
        let Played { gait, from, length } = played;
        for square in [from, &played.to()] {
            if let Some((named, cell, at)) = owner(example, square)? {
                let again = |example: &Example, path: &Path| self.prove(example, goal, path);
                return self.focus(example, (&named, &cell, &at), path, &again);
            }
        }
        let goal = goal.after(example.case.turn);
        moved(example, played, |after| {
            unless(after, &threats(after.case)?, |after| {
                let hints = lemma.1.iter().cloned().map(Some).collect();
                let found = self.apply(after, &goal, &path.after(played), lemma.0, hints)?;
                let (guard, next) = found.ok_or(Unbuilt::NoPlan)?;
                let play = Move {
                    role: gait.role,
                    step: gait.movement.step,
                    from: from.clone(),
                    length: length.clone(),
                };
                let (play, legal) = (Box::new(play), Box::new(safe(after.case)?));
                Ok((guard, Proof::Move { play, legal, next: Box::new(next) }))
            })
        })
    }
}

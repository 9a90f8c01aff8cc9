//! Proofs that a king is attacked or safe, and that a side has a move. They need no strategy.

use std::cell::RefCell;

use super::builder::{Built, Unbuilt};
use super::example::{Example, Named, cover, unknown};
use super::listing::list;
use crate::arith::{Constraint, Linear, Projection};
use crate::board::SymbolicSquare;
use crate::kernel::{Case, Formula, Gait, Guard, Kind, Listed, Move, Pattern, Proof};

/// The pieces of one kind that are tried for one step, in search of a legal move.
const CANDIDATES: usize = 12;

/// A move whose square and length are unknowns.
fn any_move(case: &Case, gait: &Gait, slides: bool) -> Move {
    let axis = |axis: u32| {
        if (axis as usize) < case.rules.dimensions { unknown(axis).into() } else { 0.into() }
    };
    let length = if slides && gait.repeats() { unknown(3).into() } else { Linear::from(1) };
    Move {
        role: gait.role,
        step: gait.movement.step,
        from: SymbolicSquare([0, 1, 2].map(axis)),
        length,
    }
}

/// That the piece may be missing, or that the square so many steps on or the last may stop it.
fn may_fail(board: &Pattern, gait: &Gait, play: &Move, distance: Linear) -> Formula {
    board
        .may(&play.from, !gait.piece())
        .or(|| gait.may_fail(board, &play.from, &play.length, &distance))
}

impl Example<'_> {
    /// The gaits of the side to move whose piece may be on the board.
    fn gaits(&self, kind: Kind) -> impl Iterator<Item = Gait> {
        let all = Gait::all(self.case.rules, self.case.turn, kind);
        all.filter(|gait| self.case.pattern.contents().meets(gait.piece()))
    }

    /// A sure move by the gait that also meets `more`. `board` is the example's.
    fn sure(
        &self,
        board: &Pattern,
        gait: &Gait,
        play: &Move,
        more: &Formula,
    ) -> Built<Option<(Named, Move)>> {
        // The same as `wanted`, in a form that is quick to rule out.
        let likely = gait
            .may_land(board, &play.from, &play.length)
            .and(|| board.may(&play.from, gait.piece()));
        if self.extend(&likely)?.is_none() {
            return Ok(None);
        }
        let wanted = |board| !may_fail(board, gait, play, 1.into());
        let mut concrete = Formula::all([likely, wanted(board), more.clone()]);
        while let Some(all) = self.extend(&concrete)? {
            let value = |var| (var < unknown(4)).then(|| all.get(var).into());
            let stopped = may_fail(board, gait, play, unknown(4).into()).substitute(&value);
            if let Some(obstacle) = self.extend(&stopped)? {
                // Only a piece that is no farther from the king than the obstacle can attack it.
                let room = play.length.evaluate(&all) - obstacle.get(unknown(4));
                concrete = concrete.and(|| Constraint::at_most(&play.length, room).into());
                continue;
            }
            let (board, own) = (&self.case.pattern, [0, 1, 2, 3].map(unknown));
            let named = self.name(
                &wanted(board),
                &all,
                &own,
                may_fail(board, gait, play, unknown(4).into()),
            )?;
            return Ok(named.map(|named| {
                let put = |var| named.form(var);
                let play = Move {
                    from: play.from.substitute(&put),
                    length: play.length.substitute(&put),
                    ..*play
                };
                (named, play)
            }));
        }
        Ok(None)
    }

    /// The rule `Illegal`, by an attack on the waiting king or by a hop, if there is a sure one.
    pub fn illegal(&self, kind: Kind) -> Built<Option<(Guard, Proof)>> {
        let board = self.board();
        for gait in self.gaits(kind) {
            let play = any_move(self.case, &gait, kind == Kind::Attack);
            if let Some((named, play)) = self.sure(&board, &gait, &play, &Formula::TRUE)? {
                return named.then(self.case, |_| Ok(Proof::Illegal(Box::new(play)))).map(Some);
            }
        }
        Ok(None)
    }

    /// The rule `Move`, for any move that is legal. One step is tried first: only a pin by a rider
    /// of long steps can forbid that and allow more.
    fn some_move(&self) -> Built<(Guard, Proof)> {
        let board = self.board();
        let slides = self.gaits(Kind::Plain).filter(Gait::repeats).map(|it| (it, true));
        for (gait, slides) in self.gaits(Kind::Plain).map(|it| (it, false)).chain(slides) {
            let (any, mut untried) = (any_move(self.case, &gait, slides), Formula::TRUE);
            for _ in 0..CANDIDATES {
                let Some((mut named, play)) = self.sure(&board, &gait, &any, &untried)? else {
                    break;
                };
                let after =
                    |case: &Case| case.after(gait.after(&case.pattern, &play.from, &play.length));
                let (all, threats) =
                    (named.values(self), threats(&after(&named.enter(self.case)?))?);
                let threats = Formula::all(named.definitions(self.case)?.1).and(|| threats);
                if let Some(guard) = self.avoiding(&threats)? {
                    named.guard.extend(guard);
                    return named.then(self.case, |case| {
                        let (legal, next) =
                            (Box::new(safe(&after(case))?), Box::new(Proof::Trivial));
                        Ok(Proof::Move { play: Box::new(play.clone()), legal, next })
                    });
                }
                let tried = any.from.equals(&(&play.from.evaluate(&all)).into());
                let as_far = Constraint::equal(&any.length, play.length.evaluate(&all));
                untried = untried.and(|| !Formula::all(tried.into_iter().chain([as_far])));
            }
        }
        Err(Unbuilt::NoPlan)
    }
}

/// A proof of the goal `Legal`.
pub fn safe(case: &Case) -> Built<Proof> {
    let each = Gait::all(case.rules, case.turn, Kind::Attack).map(|gait| {
        list(case, &gait, &|from| case.pattern.may(from, gait.piece()), &|_, _| {
            Err(Unbuilt::NoPlan)
        })
    });
    Ok(Proof::Safe(each.filter_map(Result::transpose).collect::<Built<_>>()?))
}

/// Where the waiting king may be attacked.
pub fn threats(case: &Case) -> Built<Formula> {
    let found = RefCell::new(Vec::new());
    for gait in Gait::all(case.rules, case.turn, Kind::Attack) {
        list(case, &gait, &|from| case.pattern.may(from, gait.piece()), &|any, example| {
            let guard = Projection::of(any.possible(example)?, case.unused, example.values).rows;
            found.borrow_mut().push(Formula::all(guard.clone()));
            Ok(Listed {
                guard,
                from: any.from.clone(),
                length: any.length.clone(),
                proof: Proof::Trivial,
            })
        })?;
    }
    Ok(Formula::any(found.into_inner()))
}

/// A proof of the goal `NotStalemated`.
pub fn alive(case: &Case) -> Built<Proof> {
    if case.rules.jumps().is_some() {
        return Ok(Proof::Trivial);
    }
    cover(case, |example| {
        match (Example { case: &case.passed(), ..*example }).illegal(Kind::Attack)? {
            Some((guard, proof)) => Ok((guard, Proof::Check(Box::new(proof)))),
            None => example.some_move(),
        }
    })
}

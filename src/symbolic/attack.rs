//! Rays, attacks and checks.

use smallvec::SmallVec;

use super::board::king;
use super::{Found, SymbolicBoard};
use crate::arith::{Constraint, Facts, Linear};
use crate::board::{Contents, Movement, Side, Square, Step, SymbolicSquare};

/// How far along a ray from a known square to look for a piece that surely stops it.
const HORIZON: i64 = 8;
/// The same from any other square, where each look is a question of arithmetic.
const NEAR_HORIZON: i64 = 4;

/// A piece that may stand in line with a target: `distance` times `step` away from it.
#[derive(Clone, Debug)]
pub struct Approach {
    pub piece: Found,
    pub target: SymbolicSquare,
    pub step: Step,
    pub distance: Linear,
}

impl SymbolicBoard {
    /// The cases in which a piece may stand strictly between `origin` and `distance` steps on.
    pub fn blockers<'a>(
        &'a self,
        facts: &Facts,
        origin: &SymbolicSquare,
        step: Step,
        distance: &Linear,
    ) -> impl Iterator<Item = Found> + use<'a> {
        let empty = distance
            .as_constant()
            .and_then(|distance| distance.to_i64())
            .filter(|distance| *distance <= HORIZON);
        let is_clear = empty.zip(origin.as_square()).is_some_and(|(distance, origin)| {
            (1..distance)
                .all(|at| self.glimpse(facts, &origin.along(step, &at.into())) == Contents::EMPTY)
        });
        let found = if is_clear { None } else { between(facts, origin, step, distance) }
            .map(|(facts, point)| self.find(&facts, &point, !Contents::EMPTY));
        found.into_iter().flatten()
    }

    /// The cases in which there may be no such piece.
    pub fn clear(
        &self,
        facts: &Facts,
        origin: &SymbolicSquare,
        step: Step,
        distance: &Linear,
    ) -> Vec<Facts> {
        let blockers =
            self.blockers(facts, origin, step, distance).map(|found| (found.facts, found.point));
        facts.exists(blockers, |case, point| self.cases(case, point, Contents::EMPTY))
    }

    /// Whether the square surely holds a piece.
    pub(super) fn is_occupied(&self, facts: &Facts, point: &SymbolicSquare) -> bool {
        self.find(facts, point, Contents::EMPTY).next().is_none()
    }

    /// The pieces among `movers` that may reach `target` by a movement that `usable` admits, if nothing is
    /// in the way. With `look` set, those behind a sure piece near the target are left out.
    pub(super) fn approaches(
        &self,
        facts: &Facts,
        target: &SymbolicSquare,
        movers: Contents,
        usable: impl Fn(&Movement) -> bool,
        look: bool,
    ) -> Vec<Approach> {
        let mut ways = SmallVec::<[(Step, bool, Contents); 32]>::new();
        for piece in movers.pieces(self.game.roles()).filter(|piece| self.may_hold((*piece).into()))
        {
            for movement in self.game.movements(piece).iter().filter(|movement| usable(movement)) {
                match ways
                    .iter_mut()
                    .find(|way| (way.0, way.1) == (-movement.step, movement.slides))
                {
                    Some(way) => way.2 = way.2 | piece.into(),
                    None => ways.push((-movement.step, movement.slides, piece.into())),
                }
            }
        }
        let mut approaches = Vec::new();
        for (step, slides, movers) in ways {
            let mut add = |facts: &Facts, distance: Linear| {
                for piece in self.find(facts, &target.along(step, &distance), movers) {
                    approaches.push(Approach {
                        piece,
                        target: target.clone(),
                        step,
                        distance: distance.clone(),
                    });
                }
            };
            let near = (look || !slides).then(|| self.in_sight(facts, target, step, slides));
            if let Some(near) = near.flatten() {
                for (at, _) in (1..).zip(near).filter(|(_, seen)| seen.meets(movers)) {
                    add(facts, at.into());
                }
            } else {
                let mut facts = facts.clone();
                let distance = facts.invent();
                add(&facts.assuming([Constraint::at_least(distance, 1)]), distance.into());
            }
        }
        approaches
    }

    /// What each square of a ray may hold, up to the last from which a piece may reach its origin.
    /// `None` if nothing near surely stops a slider.
    fn in_sight(
        &self,
        facts: &Facts,
        origin: &SymbolicSquare,
        step: Step,
        slides: bool,
    ) -> Option<SmallVec<[Contents; 8]>> {
        let (square, mut near) = (origin.as_square(), SmallVec::new());
        for at in 1..=if square.is_some() { HORIZON } else { NEAR_HORIZON } {
            let glimpse = |square: &Square| self.glimpse(facts, &square.along(step, &at.into()));
            let seen = square.as_ref().map_or(Contents::ANY, glimpse);
            near.push(seen);
            let is_open =
                || seen == Contents::EMPTY || !self.is_occupied(facts, &origin.along(step, at));
            if !(slides && seen.meets(Contents::EMPTY) && is_open()) {
                return Some(near);
            }
        }
        None
    }

    /// The approach in the cases in which its way may be clear.
    pub(super) fn unblocked(&self, approach: Approach) -> impl Iterator<Item = Approach> + use<> {
        let Approach { piece, target, step, distance } = &approach;
        let cases = self.clear(&piece.facts, target, *step, distance).into_iter();
        cases.map(move |facts| Approach {
            piece: Found { facts, ..approach.piece.clone() },
            ..approach.clone()
        })
    }

    fn attackers(&self, facts: &Facts, target: &SymbolicSquare, by: Side) -> Vec<Approach> {
        self.approaches(facts, target, Contents::side(by), |movement| movement.captures, true)
    }

    /// The ways in which a side may be in check.
    pub fn checks(&self, facts: &Facts, side: Side) -> Vec<Approach> {
        let kings = self.kings(facts, side).into_iter();
        let aimed = kings.flat_map(|king| self.attackers(&king.facts, &king.point, !side));
        aimed.flat_map(|approach| self.unblocked(approach)).collect()
    }

    /// The cases in which a side may not be in check.
    pub fn not_in_check(&self, facts: &Facts, side: Side) -> Vec<Facts> {
        if let Some(point) = &self.kings[side as usize] {
            return self.safe(facts, point, !side);
        }
        let kings = self.all(facts, king(side)).map(|found| (found.facts, found.point));
        facts.exists(kings, |case, point| {
            self.cases(case, point, !king(side)).chain(self.safe(case, point, !side))
        })
    }

    /// The cases in which a square may not be attacked.
    fn safe(&self, facts: &Facts, target: &SymbolicSquare, by: Side) -> Vec<Facts> {
        let attackers =
            self.attackers(facts, target, by).into_iter().map(|a| (a.piece.facts.clone(), a));
        facts.exists(attackers, |case, Approach { piece, step, distance, .. }| {
            let blocked = self.blockers(case, target, *step, distance).map(|found| found.facts);
            self.cases(case, &piece.point, !piece.contents).chain(blocked)
        })
    }
}

/// Any square strictly between `origin` and `distance` steps on, unless there is surely none.
pub(super) fn between(
    facts: &Facts,
    origin: &SymbolicSquare,
    step: Step,
    distance: &Linear,
) -> Option<(Facts, SymbolicSquare)> {
    if *distance == Linear::from(1) {
        return None;
    }
    let mut facts = facts.clone();
    let part = facts.invent();
    let facts = facts.and([Constraint::at_least(part, 1), Constraint::less(part, distance)])?;
    Some((facts, origin.along(step, part)))
}

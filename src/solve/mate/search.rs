//! Mate in n among finitely many pieces, over all moves of both sides.
//!
//! Every function here answers for the real position, and leaves conditions in the zone under which
//! its answer stays the same. That is what lets one sample stand for a stretch of a ray.

use smallvec::{SmallVec, smallvec};

use super::army::{Army, Plan};
use super::bare::BareKing;
use super::flight::{flees, too_slow};
use super::last::mating_plans;
use super::man::{Man, offset};
use super::memo::Memo;
use super::term::{Term, Zone};
use super::{Guide, Stop};
use crate::board::Side;

/// How many moves are tried between two reports to the guide.
const REPORT: u64 = 1 << 8;

/// The greatest stride along a ray.
const WIDEST: i64 = 1 << 10;

/// The most stretches of a ray where a piece rides by primes, for then they need have no end.
const STRETCHES: u32 = 1 << 8;

/// What comes of a plan for the side that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PlanResult {
    Illegal,
    /// Some move of it is legal, and none works.
    Fails,
    /// By this distance, White mates in time or Black is not mated in time.
    Works(i64),
}

#[derive(Clone)]
pub struct Search<'a> {
    pub army: Army,
    pub zone: Zone,
    pub guide: &'a dyn Guide,
    pub memo: &'a Memo,
    pub bare: Option<&'a BareKing>,
    /// Whether White keeps to the guide's plans. Then only the answer "he mates" means anything.
    pub narrow: bool,
    /// Whether the answer is no longer wanted.
    pub abandoned: &'a (dyn Fn() -> bool + Sync),
    /// The moves tried since the last report.
    pub tried: u64,
}

impl Search<'_> {
    /// Whether White mates within `depth` moves.
    pub fn mates(&mut self, turn: Side, depth: u32) -> Result<bool, Stop> {
        if self.is_plainly_safe(turn, depth) {
            return Ok(false);
        }
        let key = (depth > u32::from(turn == Side::White)).then(|| Memo::key(&self.army, turn));
        if let Some(known) = key.as_ref().and_then(|key| self.memo.get(key, depth, &mut self.zone))
        {
            return Ok(known);
        } else if !self.narrow
            && turn == Side::Black
            && flees(&self.army, depth, &mut self.zone, &mut self.tried)
        {
            return Ok(false);
        }
        let mark = self.zone.rows.len();
        let (plans, hunches) = self.plans(turn, depth);
        let mut best = PlanResult::Illegal;
        for (at, plan) in plans.iter().enumerate() {
            let before = self.zone.rows.len();
            let outcome = self.follow(plan, turn, depth)?;
            if let PlanResult::Works(_) = outcome {
                // One move that works is the whole reason.
                self.zone.rows.drain(mark..before);
                best = outcome;
                break;
            } else if hunches.contains(&at) {
                self.zone.rows.truncate(before);
            } else {
                best = best.max(outcome);
            }
        }
        let mates = self.judge(turn, best);
        self.zone.tidy(mark);
        key.into_iter().for_each(|key| self.memo.put(key, depth, mates, &self.zone.rows[mark..]));
        Ok(mates)
    }

    /// Whether White fails to mate within `depth` for a reason that needs no search.
    pub fn is_plainly_safe(&mut self, turn: Side, depth: u32) -> bool {
        let mark = self.zone.rows.len();
        let safe = match turn {
            Side::White => depth == 0,
            Side::Black if depth == 0 => !self.army.in_check(turn, &mut self.zone),
            Side::Black => self.bare.is_some_and(|b| b.escapes(&self.army, depth, &mut self.zone)),
        };
        if !safe {
            self.zone.rows.truncate(mark);
        }
        safe
    }

    /// Whether White mates in time, given the best that comes of the plans.
    pub fn judge(&mut self, turn: Side, best: PlanResult) -> bool {
        match best {
            PlanResult::Works(_) => turn == Side::White,
            PlanResult::Fails => turn == Side::Black,
            PlanResult::Illegal => turn == Side::Black && self.army.in_check(turn, &mut self.zone),
        }
    }

    /// Plans that hold every move that could work, the guide's first, and which of them are hunches:
    /// single moves that a later plan covers again.
    pub fn plans(&mut self, turn: Side, depth: u32) -> (Vec<Plan>, SmallVec<[usize; 16]>) {
        let mut plans = Vec::new();
        if turn == Side::White && depth == 1 {
            for man in self.army.of(turn).map(|(man, _)| man).collect::<SmallVec<[_; 16]>>() {
                mating_plans(&mut self.army, man, &mut self.zone, &mut plans);
            }
            return (plans, SmallVec::new());
        }
        let mut hints = Zone { wishes: self.zone.wishes, ..Zone::default() };
        self.guide.suggest(&self.army, turn, depth, &mut hints, &mut plans);
        self.zone.wishes = hints.wishes;
        plans.retain(|plan| {
            let man = self.army.men.get(plan.man).filter(|man| !man.taken);
            man.is_some_and(|man| {
                let movements = man.movements.len() + man.rights().len();
                man.piece.side() == Some(turn) && plan.movement < movements
            })
        });
        // A piece that cannot start a mate counts as listed, with no plans.
        let mut listed: SmallVec<[u64; 32]> = smallvec![0; self.army.men.len()];
        if turn == Side::White && !self.narrow {
            for man in too_slow(&self.army, depth, &mut self.zone, &mut self.tried) {
                listed[man] = u64::MAX;
            }
            plans.retain(|plan| listed[plan.man] == 0);
        }
        let hunches = (0..plans.len()).filter(|at| plans[*at].distance.is_some()).collect();
        if turn == Side::Black || !self.narrow {
            for plan in plans.iter().filter(|it| it.distance.is_none() && it.promotion == 0) {
                listed[plan.man] |= 1 << plan.movement;
            }
            let is_left = |it: &Plan| it.promotion > 0 || listed[it.man] >> it.movement & 1 == 0;
            for (man, _) in self.army.of(turn).filter(|(man, _)| listed[*man] != u64::MAX) {
                self.army.plans(man).filter(is_left).for_each(|plan| plans.push(plan));
            }
        }
        (plans, hunches)
    }

    pub fn follow(&mut self, plan: &Plan, turn: Side, depth: u32) -> Result<PlanResult, Stop> {
        match plan.distance {
            None if self.army.men[plan.man].movement(plan.movement).slides => {
                self.sweep(plan, 1.into(), 1, turn, depth)
            }
            distance => self.attempt(plan, distance.unwrap_or(1.into()), turn, depth),
        }
    }

    /// Covers the distances `first`, `first + stride` and so on without end.
    ///
    /// It tries the first, with a new unknown for "so many strides further". The zone says how far
    /// the outcome stays the same, and the next try starts one stride beyond. Each stretch begins
    /// where the last ended, as terms, so they leave no gap whatever values the other unknowns take.
    fn sweep(
        &mut self,
        plan: &Plan,
        mut first: Term,
        stride: i64,
        turn: Side,
        depth: u32,
    ) -> Result<PlanResult, Stop> {
        let (unknown, start) = (self.army.spare_unknown(plan.man)?, self.zone.rows.len());
        let outer_wish = self.zone.wishes[unknown];
        let (mut best, mut parts, mut stretches) = (PlanResult::Illegal, 0, 0_u32);
        while parts < 2 {
            stretches = stretches.saturating_add(1);
            if stretches == STRETCHES && self.army.men.iter().any(Man::rides_by_primes) {
                let may_skip = self.narrow && turn == Side::White;
                return if may_skip { Ok(best) } else { Err(Stop::TooLarge) };
            }
            let mark = self.zone.rows.len();
            self.zone.wishes[unknown] = 0;
            let outcome = self.attempt(plan, first.with(unknown, stride), turn, depth)?;
            parts = std::mem::replace(&mut self.zone.wishes[unknown], outer_wish);
            if let PlanResult::Works(_) = outcome {
                self.zone.rows.drain(start..mark);
                self.zone.rows[start..].iter_mut().for_each(|row| *row = row.with(unknown, 0));
                return Ok(outcome);
            }
            best = best.max(outcome);
            let Some(end) = self.zone.eliminate(mark, unknown)? else { return Ok(best) };
            self.zone.tidy(start);
            first = first.plus_times(stride, &(end.modest()? + 1))?;
        }
        // Something further on depends on a residue of the distance, such as a bishop's colour.
        let wider = Some(stride * parts).filter(|wider| *wider <= WIDEST).ok_or(Stop::TooLarge)?;
        for residue in 0..parts {
            let mark = self.zone.rows.len();
            best = best.max(self.sweep(plan, first + residue * stride, wider, turn, depth)?);
            if let PlanResult::Works(_) = best {
                self.zone.rows.drain(start..mark);
                break;
            }
        }
        Ok(best)
    }

    fn attempt(
        &mut self,
        plan: &Plan,
        distance: Term,
        turn: Side,
        depth: u32,
    ) -> Result<PlanResult, Stop> {
        self.tried += 1;
        if self.tried >= REPORT
            && (!self.guide.go_on(std::mem::take(&mut self.tried)) || (self.abandoned)())
        {
            return Err(Stop::Interrupted);
        }
        let movement = self.army.men[plan.man].movement(plan.movement);
        let mark = self.zone.rows.len();
        let Some(undo) = self.army.play(&plan.going(distance), &mut self.zone)? else {
            return Ok(PlanResult::Illegal);
        };
        let legality = mark..self.zone.rows.len();
        let depth = depth - u32::from(turn == Side::White);
        // Near the king each square is a case of its own anyway, and as numbers they meet in the memo.
        let at = self.army.men[plan.man].at;
        let is_near = |term: &Term| term.value.abs() <= i64::from(depth.min(4)) + 1;
        if depth > 0 && offset(self.army.centre(), at).iter().all(is_near) {
            self.army.men[plan.man].at = [self.zone.pin(at[0]).into(), self.zone.pin(at[1]).into()];
        }
        let mates = self.mates(!turn, depth)?;
        self.army.undo(undo);
        if turn == Side::White && !mates && !self.narrow {
            // Where the move is illegal it fails too, so it only matters what it takes.
            self.zone.rows.drain(legality);
            self.army.occupant_among(self.army.prey(), at, &mut self.zone);
        }
        let steps = if movement.slides { distance.value } else { 1 };
        Ok(if mates == (turn == Side::White) {
            PlanResult::Works(steps)
        } else {
            PlanResult::Fails
        })
    }
}

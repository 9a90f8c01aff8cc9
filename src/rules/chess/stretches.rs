//! Exactly the legal moves of one piece, however long its rays are.
//!
//! With fairy riders or several royal pieces, a ray may be legal in parts. Its legality can change
//! only where an enemy's way meets it. Between two such marks only riders on its own line matter, so
//! it repeats with their steps, and one move can be tried for each remainder.

use std::collections::BTreeSet;

use num_integer::Integer;

use super::Ray;
use crate::arith::Int;
use crate::board::{Letter, Move, Piece, Square, Step, TooHard};
use crate::rules::{Board, Illegal};

/// Up to so many squares, each is tried.
const SHORT: i64 = 16;

/// The same where legality does not repeat.
const LONG: i64 = 10_000;

/// The moves of a ray from `first` steps on, and then every `stride`. There is at least one.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub ray: Ray,
    pub first: Int,
    pub stride: i64,
    pub promotion: Option<Letter>,
}

impl Stretch {
    fn whole(ray: Ray) -> Self {
        Self { ray, first: Int::ONE, stride: 1, promotion: None }
    }

    /// The nearest first. They may have no end.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let all = std::iter::successors(Some(self.first.clone()), |it| Some(it + self.stride));
        let all = all.take_while(|it| self.ray.length.as_ref().is_none_or(|length| it <= length));
        let moves = all.filter(|it| self.ray.has(it)).map(|it| self.ray.nth(&it));
        moves.map(|play| Move { promotion: self.promotion, ..play })
    }

    pub fn holds(&self, play: &Move) -> bool {
        let steps =
            (play.from == self.ray.from).then(|| play.from.steps_to(&play.to, self.ray.step));
        steps.flatten().is_some_and(|steps| {
            let beyond = &steps - &self.first;
            self.ray.has(&steps)
                && !beyond.is_negative()
                && beyond.mod_floor(&self.stride.into()).is_zero()
        })
    }

    /// The number of its squares, whether or not their distances are prime.
    pub fn size(&self) -> Option<Int> {
        Some((self.ray.length.as_ref()? - &self.first).div_floor(&self.stride.into()) + 1)
    }
}

/// Where some enemies' ways meet a ray, in steps along it.
struct Marks {
    all: BTreeSet<Int>,
    /// After how many steps the ways along its line repeat, if they soon do.
    period: Option<i64>,
}

impl Marks {
    /// Marks both sides of a fraction.
    fn add(&mut self, over: &Int, under: i64) {
        let at = over.div_floor(&under.into());
        self.all.extend([&at + 1, at]);
    }
}

impl Board {
    /// The legal moves of a piece of the side to move, in a game that is not over.
    pub fn legal_stretches(
        &mut self,
        from: &Square,
        piece: Piece,
    ) -> Result<Vec<Stretch>, TooHard> {
        let (side, mut found) = (self.turn(), Vec::new());
        let rays = Vec::from_iter(self.rays(from, piece).chain(self.winding_rays(from, piece)));
        if self.is_orthodox() && !self.in_check(side) {
            // Only a pin can forbid a slide, and it forbids a whole ray or none of it.
            let legal = rays.into_iter().filter(|ray| self.is_legal(&ray.nth(&Int::ONE)));
            return Ok(legal.map(Stretch::whole).collect());
        }
        let is_short = |ray: &Ray| ray.length.as_ref().is_some_and(|it| *it <= Int::new(SHORT));
        let (short, long): (Vec<_>, Vec<_>) = rays.into_iter().partition(is_short);
        for ray in short.into_iter().chain(self.special_rays(from, piece)) {
            self.try_each(piece, &Stretch::whole(ray), &mut found)?;
        }
        if long.is_empty() {
            return Ok(found);
        }
        let is_royal = piece.is_royal() && self.knows_check(side);
        let army = is_royal.then(|| self.army(!side)).transpose()?;
        self.put(from, None);
        let checker = |at: Square| self.get(&at).map(|piece| (at, piece));
        let enemies =
            army.unwrap_or_else(|| self.checkers(side).into_iter().filter_map(checker).collect());
        let marks = Vec::from_iter(long.iter().map(|ray| self.marks(ray, &enemies)));
        self.undo();
        for (ray, Marks { all, period }) in long.into_iter().zip(marks) {
            let mut rest = Stretch::whole(ray);
            if !is_royal && !enemies.is_empty() {
                // It must take or block, which it can do only between the marks.
                let Some((low, high)) = all.first().zip(all.last()) else { continue };
                rest.first = low.max(&Int::ONE).clone();
                rest.ray.length = rest.ray.length.into_iter().chain([high.clone()]).min();
            }
            // Its last square is the only one on which it can take.
            let marks = BTreeSet::from_iter(all.into_iter().chain(rest.ray.length.clone()));
            let (first, last) = (rest.first.clone(), rest.ray.length.clone());
            let is_on_ray = |it: &Int| first <= *it && last.as_ref().is_none_or(|last| it <= last);
            for mark in marks.into_iter().filter(is_on_ray) {
                rest.ray.length = Some(&mark - 1);
                self.try_between_marks(piece, &rest, period, &mut found)?;
                (rest.first, rest.ray.length) = (mark.clone(), Some(mark.clone()));
                self.try_each(piece, &rest, &mut found)?;
                rest.first = mark + 1;
            }
            rest.ray.length = last;
            self.try_between_marks(piece, &rest, period, &mut found)?;
        }
        Ok(found)
    }

    /// One legal move, if there is any. A move may be known where the list is not.
    pub fn some_move(&mut self) -> Result<Option<Move>, TooHard> {
        let mut answer = Ok(None);
        for (from, piece) in self.army(self.turn())? {
            let found = match self.legal_stretches(&from, piece) {
                Ok(all) => all.first().and_then(|it| it.moves().next()),
                Err(why) => {
                    answer = Err(why);
                    let rays = Vec::from_iter(
                        self.rays(&from, piece).chain(self.winding_rays(&from, piece)),
                    );
                    let mut moves = rays.into_iter().flat_map(|ray| ray.moves(LONG));
                    moves.find(|play| self.allows(play) == Ok(true))
                }
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        answer
    }

    fn allows(&mut self, play: &Move) -> Result<bool, TooHard> {
        match self.play_on(play).map(|_| self.undo()) {
            Err(Illegal::Unknown(why)) => Err(why),
            played => Ok(played.is_ok()),
        }
    }

    fn try_each(
        &mut self,
        piece: Piece,
        part: &Stretch,
        found: &mut Vec<Stretch>,
    ) -> Result<(), TooHard> {
        for play in part.moves() {
            let steps = play.from.steps_to(&play.to, part.ray.step).unwrap_or_default();
            for promotion in self.promotions(piece, &play.to) {
                if self.allows(&Move { promotion, ..play.clone() })? {
                    let ray = Ray { length: Some(steps.clone()), ..part.ray.clone() };
                    join(found, Stretch { ray, first: steps.clone(), stride: 1, promotion });
                }
            }
        }
        Ok(())
    }

    fn try_between_marks(
        &mut self,
        piece: Piece,
        part: &Stretch,
        period: Option<i64>,
        found: &mut Vec<Stretch>,
    ) -> Result<(), TooHard> {
        // A remainder may have no prime at all.
        let period = period.filter(|it| *it == 1 || !part.ray.primes);
        let few = Int::new(period.map_or(LONG, |it| it.max(SHORT)));
        if part.size().is_some_and(|size| size <= few) {
            return self.try_each(piece, part, found);
        }
        let stride = period.ok_or_else(|| {
            TooHard(format!("the moves of the {piece} on {} follow no pattern", part.ray.from))
        })?;
        for remainder in 0..stride {
            let class = Stretch { first: &part.first + remainder, stride, ..part.clone() };
            let example = class.moves().next();
            if example.map_or(Ok(false), |play| self.allows(&play))? {
                join(found, class);
            }
        }
        Ok(())
    }

    /// The mover is off the board. Needless marks do no harm.
    fn marks(&self, ray: &Ray, enemies: &[(Square, Piece)]) -> Marks {
        let mut marks = Marks { all: BTreeSet::new(), period: Some(1) };
        let own = ray.step.0;
        let axis = own.iter().position(|by| *by != 0).unwrap_or_default();
        let gap =
            |at: &Square| [0, 1, 2].map(|it| at.coordinates()[it] - ray.from.coordinates()[it]);
        let is_on_line = |at: &Square| {
            let gap = gap(at);
            (0..3).all(|other| &gap[other] * own[axis] == &gap[axis] * own[other])
        };
        for (at, piece) in enemies {
            let movements = self.game().movements(*piece).iter();
            let steps =
                |slides| movements.clone().filter(move |it| it.slides == slides).map(|it| it.step);
            let leaps =
                steps(false).chain(self.windings().into_iter().flat_map(|it| it.landings(*piece)));
            let mut squares = Vec::from_iter(leaps.map(|step| at.along(step, &Int::ONE)));
            squares.push(at.clone());
            let primes = self.windings().into_iter().flat_map(|it| it.prime_steps(*piece));
            for (step, by_primes) in
                steps(true).map(|it| (it, false)).chain(primes.map(|it| (it, true)))
            {
                let Step(theirs) = step;
                let cross = |(a, b): (usize, usize)| own[a] * theirs[b] - own[b] * theirs[a];
                if let Some((a, b)) =
                    [(0, 1), (0, 2), (1, 2)].into_iter().find(|it| cross(*it) != 0)
                {
                    let gap = gap(at);
                    marks.add(&(&gap[a] * theirs[b] - &gap[b] * theirs[a]), cross((a, b)));
                } else if is_on_line(at) {
                    let end = if by_primes {
                        self.first_at_prime(at, step)
                    } else {
                        self.first_on_ray(at, step)
                    };
                    squares.extend(end.map(|(distance, _)| at.along(step, &distance)));
                    let period =
                        marks.period.filter(|_| !by_primes).map(|it| it.lcm(&theirs[axis]));
                    marks.period = period.filter(|it| *it <= LONG);
                }
            }
            for square in squares.iter().filter(|it| is_on_line(it)) {
                marks.add(&gap(square)[axis], own[axis]);
            }
        }
        marks
    }
}

/// Adds a stretch, as a part of the last one if it goes on from that.
fn join(found: &mut Vec<Stretch>, next: Stretch) {
    let kind = |it: &Stretch| (it.ray.step, it.ray.primes, it.stride);
    let goes_on = |last: &&mut Stretch| {
        let end = last.ray.length.as_ref().filter(|_| last.stride == 1);
        kind(last) == kind(&next) && end.is_some_and(|end| end + 1 == next.first)
    };
    match found.last_mut().filter(goes_on) {
        Some(last) => last.ray.length = next.ray.length,
        None => found.push(next),
    }
}

//! A lower bound by counting moves: the black king runs, and White has too few moves to stop him.
//!
//! Black moves only his king, and only onto squares that are empty now. At each of his turns White
//! is given whichever position suits him best among all that his moves so far could reach, whatever
//! he had at the turn before; Black learns at most which piece moved. If even so the king always has
//! a step, and at the end is not mated, there is no mate. If not, nothing follows.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::army::Army;
use super::cover::BLOCK;
use super::covering::{Attack, Covering, Movers, Target, with_mover};
use super::man::{Man, Spot, is_between, step_of};
use super::term::{Term, Zone};
use crate::board::{Piece, Side};

/// Below these the search is as quick, and beyond them White has moves enough for anything.
const DEPTHS: Range<u32> = 2..6;

/// The bound gives up after so many questions about a square.
const QUESTIONS: usize = 20_000;

/// One of them takes about as long as a move of the search does among so many pieces.
const PIECES_PER_QUESTION: usize = 12;

type Point = [i64; 2];

/// What has been found out about one square.
#[derive(Clone, Default)]
struct Known {
    is_empty: Option<bool>,
    target: Option<Target>,
}

struct Flight<'a> {
    army: &'a Army,
    zone: &'a mut Zone,
    depth: u32,
    /// The pieces that count as in the way: not the black king, nor those that depend on an unknown.
    blockers: SmallVec<[(usize, Point); 32]>,
    /// All that the king could reach.
    squares: Vec<Known>,
    attacks: Vec<Attack>,
    safe: FxHashMap<(Point, u32, Movers), bool>,
}

/// Whether Black, to move, is surely not mated within `depth`. The work is added to `steps`.
pub fn flees(army: &Army, depth: u32, zone: &mut Zone, steps: &mut u64) -> bool {
    let flees = |flight: &mut Flight| flight.is_safe(flight.start(), 0, &Movers::new());
    ask(army, depth, zone, steps, flees)
}

/// The pieces with which White, to move, surely does not start a mate within `depth`.
pub fn too_slow(army: &Army, depth: u32, zone: &mut Zone, steps: &mut u64) -> Vec<usize> {
    if army.en_passant.is_some() {
        return Vec::new();
    }
    ask(army, depth, zone, steps, |flight| {
        let is_slow =
            |man: &usize| flight.is_safe(flight.start(), 1, &with_mover(&Movers::new(), *man));
        army.of(Side::White).map(|(man, _)| man).filter(is_slow).collect()
    })
}

/// The default answer claims nothing, and so needs no conditions.
fn ask<T: Default + PartialEq>(
    army: &Army,
    depth: u32,
    zone: &mut Zone,
    steps: &mut u64,
    question: impl FnOnce(&mut Flight) -> T,
) -> T {
    let mark = zone.rows.len();
    let Some(mut flight) = Flight::new(army, depth, zone) else { return T::default() };
    let answer = question(&mut flight);
    *steps += (PIECES_PER_QUESTION * flight.safe.len() / army.men.len()) as u64;
    if answer == T::default() {
        zone.rows.truncate(mark);
    }
    zone.tidy(mark);
    answer
}

impl<'a> Flight<'a> {
    #[inline]
    fn new(army: &'a Army, depth: u32, zone: &'a mut Zone) -> Option<Self> {
        (DEPTHS.contains(&depth) && army.men.len() <= 64).then_some(())?;
        let may_castle = army.moves_to_castle().is_some_and(|it| it <= depth as usize);
        (!may_castle && !army.may_promote(depth)).then_some(())?;
        let others = army.standing().filter(|(number, _)| *number != army.black_king);
        let blockers = others.filter_map(|(number, man)| Some((number, man.square()?))).collect();
        let (safe, squares) = (FxHashMap::default(), vec![Known::default(); side(depth).pow(2)]);
        Some(Self { army, zone, depth, safe, blockers, squares, attacks: Vec::with_capacity(256) })
    }

    fn start(&self) -> Point {
        self.army.centre().map(|at| at.value)
    }

    fn known(&mut self, [x, y]: Point) -> &mut Known {
        let [left, bottom] = self.start().map(|at| at - i64::from(self.depth) - 1);
        let index = |by: i64| usize::try_from(by).expect("the king walks no further");
        &mut self.squares[index(x - left) * side(self.depth) + index(y - bottom)]
    }

    /// Whether the king, on this square with White to make his next move, lasts to the end.
    fn is_refuge(&mut self, king: Point, made: u32, movers: &Movers) -> bool {
        // It helps to know who moves, but the cases are too many for the shallowest searches.
        let army = self.army;
        self.is_safe(king, made + 1, movers)
            || self.depth > DEPTHS.start
                && movers.len() == made as usize
                && army
                    .of(Side::White)
                    .rev()
                    .all(|(man, _)| self.is_safe(king, made + 1, &with_mover(movers, man)))
    }

    /// Whether the king, to move on this square after so many of White's moves, lasts to the end.
    fn is_safe(&mut self, king: Point, made: u32, movers: &Movers) -> bool {
        let key = (king, made, movers.clone());
        if let Some(known) = self.safe.get(&key) {
            return *known;
        } else if self.safe.len() > QUESTIONS {
            return false;
        }
        let mut good = 0;
        let is_safe = if made == self.depth {
            // After White's last move it is enough not to be in check.
            (0..9).for_each(|at| good |= u16::from(self.is_empty(step(king, at))) << at);
            !self.can_cover(king, good, made, movers)
        } else {
            (1..9).any(|at| {
                let to = step(king, at);
                self.is_empty(to) && self.is_refuge(to, made, movers) && {
                    good |= 1 << at;
                    !self.can_cover(king, good, made, movers)
                }
            })
        };
        self.safe.insert(key, is_safe);
        is_safe
    }

    fn is_empty(&mut self, square: Point) -> bool {
        let (army, spot) = (self.army, square.map(Term::from));
        let is_empty = self.known(square).is_empty.unwrap_or_else(|| {
            army.admits(spot, self.zone)
                && army.occupant(spot, self.zone).is_none_or(|it| it == army.black_king)
        });
        *self.known(square).is_empty.insert(is_empty)
    }

    /// Whether so many moves might be enough to attack these squares of the block round `king`.
    fn can_cover(&mut self, king: Point, squares: u16, moves: u32, movers: &Movers) -> bool {
        let block = std::array::from_fn(|at| match squares >> at & 1 {
            0 => Target::default(),
            _ => self.target(step(king, at)),
        });
        Covering { army: self.army, attacks: &self.attacks, block, moves, movers }
            .is_possible(squares)
    }

    fn target(&mut self, square: Point) -> Target {
        if let Some(known) = &self.known(square).target {
            return known.clone();
        }
        let start = self.attacks.len();
        for (number, man) in self.army.of(Side::White) {
            let attack = |moves| Attack { man: number, moves, ..Attack::default() };
            let standing = self.standing(attack(0), square.map(Term::from));
            self.add(start, standing);
            match man.square() {
                Some(from) if !(man.leaps() || man.slides_obliquely() || man.rides_by_primes()) => {
                    // Along the line that it is on, it can take one piece itself.
                    let captures = |it: Attack| it.captures.saturating_sub(1);
                    self.add(
                        start,
                        standing.map(|it| Attack { moves: 1, captures: captures(it), ..it }),
                    );
                    for post in crossings(man, from, square) {
                        self.add(start, self.by_way_of(attack(1), [from, post, square]));
                    }
                    self.add(start, Some(attack(2)));
                }
                Some(from) if !man.slides() => {
                    let distance = from[0].abs_diff(square[0]).max(from[1].abs_diff(square[1]));
                    let gain = u64::from(man.is_pawn() && man.is_unmoved);
                    let leaps =
                        distance.saturating_sub(gain).div_ceil(man.reach.unsigned_abs().into());
                    self.add(
                        start,
                        u8::try_from(leaps.max(2) - 1).ok().map(|moves| attack(moves.into())),
                    );
                }
                _ => self.add(start, Some(attack(1))),
            }
        }
        let all = &self.attacks[start..];
        let target = Target {
            attacks: start..self.attacks.len(),
            attackers: all.iter().fold(0, |men, it| men | 1 << it.man),
            is_in_line: all.iter().any(|it| it.moves == 0),
        };
        self.known(square).target.insert(target).clone()
    }

    /// Adds to the attacks from `start` on, unless it takes too long or one of them is no harder.
    fn add(&mut self, start: usize, attack: Option<Attack>) {
        let Some(new) = attack.filter(|it| it.cost() <= self.depth) else { return };
        let mut own = self.attacks[start..].iter().rev().take_while(|old| old.man == new.man);
        let is_no_harder = |old: &Attack| {
            (1..=new.moves).contains(&old.moves)
                && old.cleared & !new.cleared == 0
                && old.captures <= new.captures
        };
        if !own.any(is_no_harder) {
            self.attacks.push(new);
        }
    }

    /// The attack from where the piece stands.
    fn standing(&mut self, mut attack: Attack, target: Spot) -> Option<Attack> {
        let man = &self.army.men[attack.man];
        let (movement, distance) = man.aim(target, self.zone)?;
        let step = step_of(&man.movements[movement]);
        for (number, at) in
            self.blockers.iter().filter(|_| distance != 1.into() && man.winding.is_none())
        {
            let mark = self.zone.rows.len();
            if is_between(at.map(Term::from), man.at, step, distance, self.zone) {
                attack = attack.past(*number, &self.army.men[*number])?;
            } else {
                // To overlook a piece in the way only favours White, so this needs no reason.
                self.zone.rows.truncate(mark);
            }
        }
        Some(attack)
    }

    /// The attack by a slide to the post, and from there along another line.
    fn by_way_of(&self, mut attack: Attack, [from, post, target]: [Point; 3]) -> Option<Attack> {
        let (first, second) = (interior(from, post), interior(post, target));
        for (number, at) in &self.blockers {
            let man = || &self.army.men[*number];
            let stays = || matches!(man().piece, Piece::Of(Side::White, _) | Piece::Void);
            if first(*at) || second(*at) || *at == post && stays() {
                attack = attack.past(*number, man()).filter(|it| it.cost() <= self.depth)?;
            }
        }
        Some(attack)
    }
}

/// The width of the square of squares that the king could reach.
fn side(depth: u32) -> usize {
    2 * depth as usize + 3
}

fn step([x, y]: Point, at: usize) -> Point {
    [x + BLOCK[at][0], y + BLOCK[at][1]]
}

/// The squares where one of the slider's lines through `from` crosses another through `target`.
fn crossings(man: &Man, from: Point, target: Point) -> impl Iterator<Item = Point> + use<> {
    let ways = man.directions().map(|way| way.map(i64::from));
    let pairs = ways.clone().flat_map(move |a| ways.clone().map(move |b| (a, b)));
    pairs.filter_map(move |(slide, [dx, dy])| {
        let rate = slide[0] * dy - slide[1] * dx;
        let gap = (target[0] - from[0]) * dy - (target[1] - from[1]) * dx;
        let steps = match rate {
            -1 | 1 => gap * rate,
            -2 | 2 if gap % 2 == 0 => gap / 2 * rate.signum(),
            _ => return None,
        };
        let post = [from[0] + steps * slide[0], from[1] + steps * slide[1]];
        (post != from && post != target).then_some(post)
    })
}

/// A test for the squares strictly between two on a file, rank or diagonal.
#[inline]
fn interior(from: Point, to: Point) -> impl Fn(Point) -> bool {
    let [dx, dy] = [0, 1].map(|axis| (to[axis] - from[axis]).signum());
    let along = move |[x, y]: Point| x * dx + y * dy;
    let across = move |[x, y]: Point| x * dy - y * dx;
    let (line, span) = (across(from), along(from) + 1..along(to));
    move |at| across(at) == line && span.contains(&along(at))
}

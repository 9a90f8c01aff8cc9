//! One piece on a square given by terms, and the lines that it moves on.

use super::term::{Term, Zone};
use super::winding::Winding;
use crate::board::{Game, Movement, Piece, Role};

pub type Spot = [Term; 2];

/// The lines of rook, bishop, knightrider and camelrider. With longer steps a condition could overflow.
#[rustfmt::skip]
pub const DIRECTIONS: [[i8; 2]; 12] = [
    [1, 0], [0, 1],
    [1, 1], [1, -1],
    [2, 1], [1, 2], [1, -2], [2, -1],
    [3, 1], [1, 3], [1, -3], [3, -1],
];

/// The first so many of them are the queen's. The others are *oblique*.
const QUEEN_LINES: usize = 4;

/// The longest leap, along an axis.
const LEAP: i8 = 8;

/// With the two castlings, a piece's movements are the bits of a word.
const MOVEMENTS: usize = 62;

/// The step of a movement in the plane.
#[inline]
pub fn step_of(movement: &Movement) -> [i8; 2] {
    let part = |by| i8::try_from(by).unwrap_or_default();
    [part(movement.step.0[0]), part(movement.step.0[1])]
}

/// A number that is the same all along a line in this direction, and zero on the one through (0, 0).
#[inline]
pub fn across([x, y]: Spot, [dx, dy]: [i8; 2]) -> Term {
    x * dy - y * dx
}

/// A number that rises by one with each step in the direction of a slide, and is zero at (0, 0).
#[inline]
pub fn along([x, y]: Spot, [dx, dy]: [i8; 2]) -> Term {
    if dx.abs() == 1 { x * dx } else { y * dy }
}

#[inline]
pub fn offset(from: Spot, to: Spot) -> Spot {
    [to[0] - from[0], to[1] - from[1]]
}

/// Whether `spot` lies less than `distance` steps on from `from`.
#[inline]
pub fn is_between(spot: Spot, from: Spot, step: [i8; 2], distance: Term, zone: &mut Zone) -> bool {
    let way = offset(from, spot);
    let aside = across(way, step);
    !aside.is_never_zero() && {
        let ahead = along(way, step);
        zone.all([aside, -aside, ahead - 1, distance - ahead - 1])
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Man {
    pub piece: Piece,
    pub at: Spot,
    pub movements: &'static [Movement],
    /// Only for a piece that circles, or rides by primes.
    pub winding: Option<&'static Winding>,
    pub taken: bool,
    /// Whether it still has its right to a double step, or to castle.
    pub is_unmoved: bool,
    /// The farthest that it leaps along an axis, or zero if it only slides.
    pub reach: i8,
    /// A bit for each of the [`DIRECTIONS`] that it slides in.
    pub lines: u16,
}

impl Man {
    /// `None` if the piece moves in a way that an army lacks.
    pub fn of(game: Game, piece: Piece, at: Spot) -> Option<Self> {
        let fairy = piece.role().and_then(Role::fairy);
        let Some(fairy) = fairy.filter(|it| !(it.circles.is_empty() && it.prime_rides.is_empty()))
        else {
            return Self::new(piece, game.movements(piece), at);
        };
        let winding = Winding::of(fairy)?;
        Some(Self { winding: Some(winding), ..Self::new(piece, &winding.movements, at)? })
    }

    /// `None` unless its leaps are short, and its slides go both ways along whole sets of lines.
    pub fn new(piece: Piece, movements: &'static [Movement], at: Spot) -> Option<Self> {
        let size = |it: &Movement| it.step.0[0].abs().max(it.step.0[1].abs());
        let reach = movements.iter().filter(|it| !it.slides).map(size).max().unwrap_or(0);
        let reach = i8::try_from(reach).ok().filter(|reach| *reach <= LEAP)?;
        let slides = || movements.iter().filter(|it| it.slides);
        let has = |step| slides().any(|it| step_of(it) == step && it.quiet && it.captures);
        let turns = |&[x, y]: &[i8; 2]| [[x, y], [-y, x], [-x, -y], [y, -x]].into_iter().all(has);
        let lines = DIRECTIONS.iter().rev().fold(0, |all, it| all << 1 | u16::from(turns(it)));
        let has_no_other = slides().count() == 2 * lines.count_ones() as usize;
        let (winding, taken, is_unmoved) = (None, false, false);
        let man = Self { piece, at, movements, winding, taken, is_unmoved, reach, lines };
        (has_no_other && movements.len() <= MOVEMENTS).then_some(man)
    }

    #[inline]
    pub fn slides(&self) -> bool {
        self.lines != 0
    }

    #[inline]
    pub fn slides_obliquely(&self) -> bool {
        self.lines >> QUEEN_LINES != 0
    }

    #[inline]
    pub fn leaps(&self) -> bool {
        self.reach > 0
    }

    /// The places in [`DIRECTIONS`] of the lines that it slides on.
    #[inline]
    pub fn line_kinds(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let rests = std::iter::successors(Some(self.lines), |it| Some(it & it.wrapping_sub(1)));
        rests.take_while(|it| *it != 0).map(|it| it.trailing_zeros() as usize)
    }

    #[inline]
    pub fn directions(&self) -> impl Iterator<Item = [i8; 2]> + Clone + use<> {
        self.line_kinds().map(|kind| DIRECTIONS[kind])
    }

    /// Its square, unless that depends on an unknown.
    #[inline]
    pub fn square(&self) -> Option<[i64; 2]> {
        let [x, y] = self.at;
        (x.is_constant() && y.is_constant()).then_some([x.value, y.value])
    }

    /// The movement, by its number, and the distance by which it could take there on an empty board.
    /// A leap comes first, since nothing blocks it. Primes and arcs are left to the army.
    #[inline]
    pub fn aim(&self, target: Spot, zone: &mut Zone) -> Option<(usize, Term)> {
        let (way @ [x, y], reach) = (offset(self.at, target), i64::from(self.reach));
        let is_far = |by: Term| by.is_constant() && by.value.abs() > reach;
        if self.leaps()
            && !is_far(y)
            && !is_far(x)
            && zone.all([x + reach, -x + reach, y + reach, -y + reach])
        {
            let step = [zone.pin(x), zone.pin(y), 0];
            let leap = self.movements.iter().position(|it| it.captures && it.step.0 == step);
            if let Some(leap) = leap {
                return Some((leap, 1.into()));
            }
        }
        let [straight, diagonal] = [self.lines & 1 != 0, self.lines & 4 != 0];
        let aligned = straight && (zone.sign(x) == 0 || zone.sign(y) == 0)
            || diagonal && (zone.sign(x - y) == 0 || zone.sign(x + y) == 0);
        let step = match aligned {
            true => [zone.sign(x), zone.sign(y)],
            false if self.slides_obliquely() => self.step_along(way, zone)?,
            false => return None,
        };
        let slide = self.movements.iter().position(|it| it.slides && step_of(it) == step)?;
        Some((slide, along(way, step)))
    }

    /// The step along one of its lines that leads this way.
    fn step_along(&self, way: Spot, zone: &mut Zone) -> Option<[i8; 2]> {
        let line = self.directions().find(|line| zone.sign(across(way, *line)) == 0)?;
        let sense = zone.sign(along(way, line));
        Some(line.map(|by| by * sense))
    }

    /// Whether it would attack the square that lies this far from it on an empty board.
    pub fn hits(&self, way: [i64; 2]) -> bool {
        let moved = Self { at: Spot::default(), ..*self };
        moved.aim(way.map(Term::from), &mut Zone::default()).is_some()
    }
}

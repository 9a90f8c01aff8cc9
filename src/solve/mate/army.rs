//! Finitely many pieces in the plane, on squares given by terms.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Stop;
use super::cover::Cover;
use super::term::{Term, UNKNOWNS, Zone};
use crate::arith::Int;
use crate::board::{Border, Movement, Piece, Position, Role, Side};

pub type Spot = [Term; 2];

pub const DIRECTIONS: [[i8; 2]; 4] = [[1, 0], [0, 1], [1, 1], [1, -1]];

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

/// A number that rises by one with each step in this direction, and is zero at (0, 0).
#[inline]
fn along([x, y]: Spot, [dx, dy]: [i8; 2]) -> Term {
    if dx == 0 { y * dy } else { x * dx }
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

/// The longest leap, along an axis.
const LEAP: i8 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Man {
    pub piece: Piece,
    pub at: Spot,
    pub movements: &'static [Movement],
    pub taken: bool,
    /// The farthest that it leaps along an axis, or zero if it only slides.
    pub reach: i8,
    /// Whether it slides along files and ranks, and along diagonals.
    pub lines: [bool; 2],
}

impl Man {
    /// `None` unless it has only short leaps and the slides of rook or bishop, 64 in all at most.
    pub fn new(piece: Piece, movements: &'static [Movement], at: Spot) -> Option<Self> {
        let size = |it: &Movement| it.step.0[0].abs().max(it.step.0[1].abs());
        let reach = movements.iter().filter(|it| !it.slides).map(size).max().unwrap_or(0);
        let reach = i8::try_from(reach).ok().filter(|reach| *reach <= LEAP)?;
        let slides = || movements.iter().filter(|it| it.slides);
        let has = |step: [i8; 2]| slides().any(|it| step_of(it) == step);
        let lines = [[1, 0], [1, 1]]
            .map(|[x, y]| [[x, y], [-y, x], [-x, -y], [y, -x]].into_iter().all(has));
        let is_plain = |it: &Movement| {
            size(it) == 1
                && it.quiet
                && it.captures
                && lines[usize::from(!step_of(it).contains(&0))]
        };
        let man = Self { piece, at, movements, taken: false, reach, lines };
        (slides().all(is_plain) && movements.len() <= 64).then_some(man)
    }

    #[inline]
    pub fn slides(&self) -> bool {
        self.lines != [false; 2]
    }

    #[inline]
    pub fn leaps(&self) -> bool {
        self.reach > 0
    }

    /// The directions of the lines that it slides on, one for each.
    #[inline]
    pub fn directions(&self) -> &'static [[i8; 2]] {
        let [straight, diagonal] = self.lines;
        &DIRECTIONS[if straight { 0 } else { 2 }..if diagonal { 4 } else { 2 }]
    }

    /// Its square, unless that depends on an unknown.
    #[inline]
    pub fn square(&self) -> Option<[i64; 2]> {
        let [x, y] = self.at;
        (x.is_constant() && y.is_constant()).then_some([x.value, y.value])
    }

    /// The movement, by its number, and the distance by which it could take there on an empty board.
    /// A leap comes first, since nothing blocks it.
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
        let [straight, diagonal] = self.lines;
        let aligned = straight && (zone.sign(x) == 0 || zone.sign(y) == 0)
            || diagonal && (zone.sign(x - y) == 0 || zone.sign(x + y) == 0);
        let step = aligned.then(|| [zone.sign(x), zone.sign(y)])?;
        let slide = self.movements.iter().position(|it| it.slides && step_of(it) == step)?;
        Some((slide, along(way, step)))
    }

    /// Whether it would attack the square that lies this far from it on an empty board.
    pub fn hits(&self, way: [i64; 2]) -> bool {
        let moved = Self { at: Spot::default(), ..*self };
        moved.aim(way.map(Term::from), &mut Zone::default()).is_some()
    }
}

/// A move, or with no distance all the moves by one movement. Pieces and movements go by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub man: usize,
    pub movement: usize,
    pub distance: Option<Term>,
}

/// What is needed to take a move back.
pub struct Undo {
    man: usize,
    from: Spot,
    victim: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Army {
    /// White's, then Black's, then the voids.
    pub men: Vec<Man>,
    sides: [Range<usize>; 2],
    pub white_king: Option<usize>,
    /// It only ever steps, so its square never depends on an unknown.
    pub black_king: usize,
    /// The last file or rank on the left, right, bottom and top, where there is one.
    pub border: [Option<i64>; 4],
    /// For each kind of white piece.
    covers: Arc<[(Piece, OnceLock<Cover>)]>,
}

impl Army {
    /// Coordinates are counted from the black king. `None` if there is none, if the position is not
    /// finite and plane, if a piece moves in a way that no [`Man`] does, or if things lie too far apart.
    pub fn new(position: &Position, border: &Border) -> Option<Self> {
        let game = position.game;
        let is_plain = game.dimensions() == 2 && game.takes_by_replacement();
        (is_plain && position.families.is_empty()).then_some(())?;
        let mut pieces: Vec<_> = position.pieces.iter().collect();
        pieces.sort_by_key(|(square, piece)| (*piece, square));
        let king =
            |side| pieces.iter().position(|(_, piece)| *piece == Piece::Of(side, Role::KING));
        let (white_king, black_king) = (king(Side::White), king(Side::Black)?);
        let origin = pieces[black_king].0.coordinates();
        let term =
            |number: &Int, axis: usize| Term::from((number - origin[axis]).to_i64()?).modest().ok();
        let mut men = Vec::new();
        for (square, piece) in &pieces {
            let at = [term(&square.x, 0)?, term(&square.y, 1)?];
            men.push(Man::new(*piece, game.movements(*piece), at)?);
        }
        let steps = men[black_king].movements;
        let is_usual = steps.iter().all(|it| !it.slides && it.quiet && it.captures);
        (is_usual && steps.len() == 8 && men[black_king].reach == 1).then_some(())?;
        let mut edges = [None; 4];
        for (side, edge) in border.0.iter().enumerate() {
            if let Some(edge) = edge {
                edges[side] = Some(term(edge, side / 2)?.value);
            }
        }
        let count = |side| men.iter().filter(|man| man.piece.side() == Some(side)).count();
        let (white, black) = (count(Side::White), count(Side::Black));
        let kinds = men[..white].chunk_by(|a, b| a.piece == b.piece);
        let covers = kinds.map(|kind| (kind[0].piece, OnceLock::new())).collect();
        let sides = [0..white, white..white + black];
        Some(Self { men, sides, white_king, black_king, border: edges, covers })
    }

    /// What a white piece can attack of the squares round the king.
    #[inline]
    pub fn cover(&self, man: &Man) -> &Cover {
        let kind = self.covers.iter().take_while(|(piece, _)| *piece != man.piece).count();
        self.covers[kind].1.get_or_init(|| Cover::new(man))
    }

    #[inline]
    pub fn has_border(&self) -> bool {
        self.border != [None; 4]
    }

    /// Whether the square is within the border.
    #[inline]
    pub fn admits(&self, [x, y]: Spot, zone: &mut Zone) -> bool {
        let [left, right, bottom, top] = self.border;
        let above = |at: Term, edge: Option<i64>| edge.map_or(Term::default(), |edge| at - edge);
        !self.has_border()
            || zone.all([above(x, left), -above(x, right), above(y, bottom), -above(y, top)])
    }

    /// The pieces of one side that are on the board, with their numbers.
    #[inline]
    pub fn of(&self, side: Side) -> impl DoubleEndedIterator<Item = (usize, &Man)> {
        let range = self.sides[side as usize].clone();
        range.clone().zip(&self.men[range]).filter(|(_, man)| !man.taken)
    }

    #[inline]
    pub fn standing(&self) -> impl Iterator<Item = (usize, &Man)> {
        self.men.iter().enumerate().filter(|(_, man)| !man.taken)
    }

    #[inline]
    pub fn centre(&self) -> Spot {
        self.men[self.black_king].at
    }

    /// An unknown on which no square depends. Each piece has its favourite, so that the same moves
    /// in another order meet in the memo.
    pub fn spare_unknown(&self, man: usize) -> Result<usize, Stop> {
        let idle = |at| self.standing().all(|(_, man)| man.at.iter().all(|term| term.by(at) == 0));
        (man..man + UNKNOWNS).map(|at| at % UNKNOWNS).find(|at| idle(*at)).ok_or(Stop::TooLarge)
    }

    pub fn occupant(&self, spot: Spot, zone: &mut Zone) -> Option<usize> {
        self.occupant_among(self.standing(), spot, zone)
    }

    pub fn occupant_among<'a>(
        &self,
        men: impl Iterator<Item = (usize, &'a Man)>,
        spot: Spot,
        zone: &mut Zone,
    ) -> Option<usize> {
        let there = |zone: &mut Zone, (_, man): &(usize, &Man)| {
            let [x, y] = offset(spot, man.at);
            !x.is_never_zero() && !y.is_never_zero() && zone.all([x, -x, y, -y])
        };
        zone.find(men, there).map(|(number, _)| number)
    }

    /// Whether a piece stands less than `distance` steps on from `from`.
    fn is_blocked(&self, from: Spot, step: [i8; 2], distance: Term, zone: &mut Zone) -> bool {
        let between = |zone: &mut Zone, (_, man): &(usize, &Man)| {
            is_between(man.at, from, step, distance, zone)
        };
        distance != 1.into() && zone.find(self.standing(), between).is_some()
    }

    pub fn is_attacked(&self, spot: Spot, by: Side, zone: &mut Zone) -> bool {
        let attacks = |zone: &mut Zone, (_, man): &(usize, &Man)| {
            man.aim(spot, zone).is_some_and(|(movement, distance)| {
                !self.is_blocked(man.at, step_of(&man.movements[movement]), distance, zone)
            })
        };
        zone.find(self.of(by), attacks).is_some()
    }

    pub fn in_check(&self, side: Side, zone: &mut Zone) -> bool {
        let king = if side == Side::White { self.white_king } else { Some(self.black_king) };
        king.is_some_and(|king| self.is_attacked(self.men[king].at, !side, zone))
    }

    /// Makes the move if it is legal.
    pub fn play(
        &mut self,
        man: usize,
        movement: &Movement,
        distance: Term,
        zone: &mut Zone,
    ) -> Result<Option<Undo>, Stop> {
        let (Man { piece, at: from, .. }, step) = (self.men[man], step_of(movement));
        let distance = if movement.slides { distance.modest()? } else { 1.into() };
        let to =
            [(from[0] + distance * step[0]).modest()?, (from[1] + distance * step[1]).modest()?];
        let Some(side) = piece.side() else { return Ok(None) };
        if !zone.all([distance - 1])
            || !self.admits(to, zone)
            || self.is_blocked(from, step, distance, zone)
        {
            return Ok(None);
        }
        let victim = self.occupant(to, zone);
        if !movement.may_end_on(side, victim.map(|victim| self.men[victim].piece)) {
            return Ok(None);
        }
        victim.into_iter().for_each(|victim| self.men[victim].taken = true);
        self.men[man].at = to;
        let undo = Undo { man, from, victim };
        if self.in_check(side, zone) {
            self.undo(undo);
            return Ok(None);
        }
        Ok(Some(undo))
    }

    pub fn undo(&mut self, Undo { man, from, victim }: Undo) {
        self.men[man].at = from;
        victim.into_iter().for_each(|victim| self.men[victim].taken = false);
    }
}

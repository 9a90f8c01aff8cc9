//! The pieces whose ways are no straight rays: the rose, which circles, and the huygen, which rides
//! by primes.

use num_bigint::BigUint;

use super::Ray;
use crate::arith::Int;
use crate::board::{
    Border, Contents, Movement, Piece, Position, Role, Side, Square, Step, TooHard,
};
use crate::rules::Board;

/// Miller and Rabin's test is exact with these bases below 3.3·10^24 (Sorenson and Webster, 2017).
const BASES: [u32; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];

/// So coordinates stay below ten to this power wherever a piece rides by primes.
const DIGITS: u32 = 24;

/// The ways of those pieces that a board may have.
#[derive(Debug, Default)]
pub struct Windings {
    arcs: Vec<(Piece, Vec<Step>)>,
    prime_steps: Vec<(Piece, Step)>,
    /// A ride by primes passes over voids, but not over this.
    border: Border,
}

/// The eight directions of a leap, going round. Some are the same if it is straight or diagonal.
pub fn directions([a, b]: [i64; 2]) -> [Step; 8] {
    [[a, b], [b, a], [-b, a], [-a, b], [-a, -b], [-b, -a], [b, -a], [a, -b]]
        .map(|[x, y]| Step([x, y, 0]))
}

/// Each is the squares that it lands on, counted from its start.
pub fn arcs(size: [i64; 2]) -> impl Iterator<Item = Vec<Step>> {
    let arc = move |first: usize, turn: usize| {
        let leaps = (0..7).map(|nth| directions(size)[(first + nth * turn) % 8]);
        let landings = leaps.scan(Step([0; 3]), |at, leap| {
            *at = *at + leap;
            Some(*at)
        });
        landings.collect()
    };
    (0..8).flat_map(move |first| [1, 7].map(|turn| arc(first, turn)))
}

pub fn is_prime(number: &Int) -> bool {
    if let Some(small @ ..10_000) = number.to_i64() {
        return small > 1 && (2..).take_while(|it| it * it <= small).all(|it| small % it != 0);
    }
    let Ok(number) = number.to_string().parse::<BigUint>() else { return false };
    let (one, last) = (BigUint::from(1u32), &number - 1u32);
    let twos = last.trailing_zeros().unwrap_or(0);
    BASES.into_iter().all(|base| {
        let power = BigUint::from(base).modpow(&(&last >> twos), &number);
        let squares = std::iter::successors(Some(power.clone()), |it| Some(it * it % &number));
        power == one || squares.zip(0..twos).any(|(it, _)| it == last)
    })
}

impl Windings {
    pub fn new(position: &Position, kinds: Contents) -> Result<Self, TooHard> {
        let mut all = Self::default();
        for piece in kinds.pieces(position.game.roles()) {
            let Some(fairy) = piece.role().and_then(Role::fairy) else { continue };
            all.arcs.extend(fairy.circles.iter().flat_map(|it| arcs(*it)).map(|it| (piece, it)));
            let steps = fairy.prime_rides.iter().flat_map(|it| directions(*it));
            all.prime_steps.extend(steps.map(|it| (piece, it)));
        }
        all.prime_steps.sort_unstable();
        all.prime_steps.dedup();
        if let Some((piece, _)) = all.prime_steps.first() {
            let (border, inside) = Border::of(position);
            let inside =
                inside.listed(Position::LISTED + inside.pieces.len()).ok_or_else(|| {
                    TooHard(format!("a {piece} needs a board with few enough pieces to list"))
                })?;
            inside.pieces.iter().try_for_each(|it| all.admit(&it.0))?;
            all.border = border;
        }
        Ok(all)
    }

    /// That a piece may stand so far out.
    pub fn admit(&self, square: &Square) -> Result<(), TooHard> {
        let is_far = |it: &&Int| it.to_i64().is_none() && it.abs() >= Int::new(10).pow(DIGITS);
        match self.prime_steps.first().filter(|_| square.coordinates().iter().any(is_far)) {
            Some((piece, _)) => {
                Err(TooHard(format!("beside a {piece}, a coordinate has at most {DIGITS} digits")))
            }
            None => Ok(()),
        }
    }

    /// The squares that the piece can circle to on an empty board, counted from its own.
    pub fn landings(&self, piece: Piece) -> impl Iterator<Item = Step> {
        self.arcs.iter().filter(move |it| it.0 == piece).flat_map(|it| it.1.iter().copied())
    }

    pub fn prime_steps(&self, piece: Piece) -> impl Iterator<Item = Step> {
        self.prime_steps.iter().filter(move |it| it.0 == piece).map(|it| it.1)
    }
}

impl Board {
    /// The pieces on a ray with their distances, up to the first void beyond the border.
    fn on_ray<'a>(&'a self, from: &'a Square, step: Step) -> impl Iterator<Item = (Int, Piece)> {
        std::iter::successors(self.first_on_ray(from, step), move |(gone, _)| {
            let at = Some(from.along(step, gone)).filter(|at| self.is_inside(at))?;
            self.first_on_ray(&at, step).map(|(further, piece)| (further + gone, piece))
        })
    }

    fn is_inside(&self, square: &Square) -> bool {
        self.windings().is_none_or(|it| it.border.admits(square))
    }

    /// What stops a ride by primes, and its distance.
    pub(super) fn first_at_prime(&self, from: &Square, step: Step) -> Option<(Int, Piece)> {
        self.on_ray(from, step)
            .find(|(at, _)| !self.is_inside(&from.along(step, at)) || is_prime(at))
    }

    /// The squares of an arc up to the first that holds a piece, each with what it holds.
    fn on_arc(&self, from: &Square, arc: &[Step]) -> impl Iterator<Item = (Step, Option<Piece>)> {
        let mut is_open = true;
        arc.iter().map_while(move |step| {
            let held = is_open.then(|| self.get(&from.along(*step, &Int::ONE)))?;
            is_open = held.is_none();
            Some((*step, held))
        })
    }

    /// Where the piece could circle to, or ride to by primes, with no thought for its king.
    pub(super) fn winding_rays(&self, from: &Square, piece: Piece) -> Vec<Ray> {
        let (Some(windings), Some(side)) = (self.windings(), piece.side()) else {
            return Vec::new();
        };
        let may_end_on = |step, held| {
            self.may_end_on(
                &Movement { step, slides: false, quiet: true, captures: true },
                side,
                held,
            )
        };
        let arcs = windings.arcs.iter().filter(|it| it.0 == piece);
        let ends = arcs.flat_map(|it| self.on_arc(from, &it.1)).filter(|it| may_end_on(it.0, it.1));
        let mut ends = Vec::from_iter(ends.map(|it| it.0));
        ends.sort_unstable();
        ends.dedup();
        let rides = windings.prime_steps(piece).map(|step| {
            let first = self.first_at_prime(from, step);
            let length = first.map(|(at, met)| at - i64::from(!may_end_on(step, Some(met))));
            Ray { from: from.clone(), step, length, primes: true }
        });
        ends.into_iter().map(|step| Ray::leap(from, step)).chain(rides).collect()
    }

    /// The pieces of `by` that could take on the square in one of those ways.
    pub(super) fn winding_attackers(&self, square: &Square, by: Side) -> Vec<Square> {
        let (mut found, Some(windings)) = (Vec::new(), self.windings()) else { return Vec::new() };
        // An arc that is followed backwards is an arc.
        for (piece, arc) in windings.arcs.iter().filter(|it| it.0.side() == Some(by)) {
            let end = self.on_arc(square, arc).last().filter(|it| it.1 == Some(*piece));
            found.extend(end.map(|(step, _)| square.along(step, &Int::ONE)));
        }
        for &(piece, step) in windings.prime_steps.iter().filter(|it| it.0.side() == Some(by)) {
            for (distance, _) in self.on_ray(square, -step).filter(|it| it.1 == piece) {
                let from = square.along(-step, &distance);
                let is_open = || self.first_at_prime(&from, step).is_none_or(|it| it.0 >= distance);
                if is_prime(&distance) && is_open() {
                    found.push(from);
                }
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_agree_with_trial_division() {
        for number in (-3..30).chain(9_900..12_000).chain(1_000_000_000..1_000_000_100) {
            let divided = (2..).take_while(|it| it * it <= number).all(|it| number % it != 0);
            assert_eq!(is_prime(&Int::new(number)), number > 1 && divided, "{number}");
        }
        // It passes the test for each of the first nine primes.
        assert!(!is_prime(&(Int::new(149_491) * 747_451 * 34_233_211)));
        assert!(is_prime(&Int::new((1 << 61) - 1)));
    }
}

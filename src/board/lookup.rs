//! What stands on a square or along a ray of an infinite position, without expanding it.
//!
//! Each family is turned once into conditions on the coordinates alone. Only that can fail. A
//! look-up then evaluates them, and a ray solves them for one unknown, the distance.

use super::{Family, Piece, PieceIndex, Position, Square, Step, TooHard};
use crate::arith::{Constraint, Int, Relation, Var};

/// The most "is not a multiple" conditions on one cell. A ray tries up to 2 to this power squares.
const SIEVES: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Lookup {
    singles: PieceIndex,
    cells: Vec<Cell>,
}

impl Lookup {
    /// The position must have no parameters.
    pub fn new(position: &Position) -> Result<Self, TooHard> {
        let mut cells = Vec::new();
        for (family, Family { piece, region }) in position.families.iter().enumerate() {
            let fault = |what| TooHard(format!("a family of {piece}s {what}"));
            let intricate = || fault("is too intricate to look up; write it as simpler ones");
            for conjunction in region.membership().ok_or_else(intricate)? {
                let rows: Option<Vec<_>> = conjunction.iter().map(Row::new).collect();
                let rows = rows.ok_or_else(|| fault("depends on a parameter that has no value"))?;
                let sieves = rows.iter().filter(|r| matches!(r.relation, Relation::NonMultiple(_)));
                if sieves.count() > SIEVES {
                    return Err(intricate());
                }
                cells.push(Cell::new(family, *piece, rows));
            }
        }
        Ok(Self { singles: position.pieces.iter().cloned().collect(), cells })
    }

    pub fn get(&self, square: &Square) -> Option<Piece> {
        self.singles.get(square).or_else(|| Some(self.cell_on(square)?.piece))
    }

    /// The place in the position's list of the family that holds the square.
    pub fn family_on(&self, square: &Square) -> Option<usize> {
        Some(self.cell_on(square)?.family)
    }

    fn cell_on(&self, square: &Square) -> Option<&Cell> {
        let near = words(square.coordinates());
        self.cells.iter().find(|cell| {
            near.is_none_or(|at| cell.may_hold(at))
                && cell.rows.iter().all(|row| row.relation.holds(&row.at(square)))
        })
    }

    /// The nearest piece beyond `from`, and its distance in steps.
    pub fn first_on_ray(&self, from: &Square, step: Step) -> Option<(Int, Piece)> {
        let mut nearest = self.singles.first_on_ray(from, step);
        let near = words(from.coordinates());
        let mut limit =
            nearest.as_ref().and_then(|(distance, _)| distance.to_i64()).unwrap_or(i64::MAX);
        for cell in &self.cells {
            if near.is_some_and(|at| cell.is_fenced_off(at, step, limit)) {
                continue;
            }
            let bound = nearest.as_ref().map(|(distance, _)| distance - 1);
            if let Some(distance) = cell.first_on_ray(from, step, bound) {
                limit = distance.to_i64().unwrap_or(i64::MAX);
                nearest = Some((distance, cell.piece));
            }
        }
        nearest
    }
}

/// The squares on which all the rows hold.
#[derive(Clone, Debug)]
struct Cell {
    family: usize,
    piece: Piece,
    rows: Vec<Row>,
    /// Inequalities that the rows imply, in machine words. They dismiss most squares at once.
    fences: Vec<Fence>,
    /// Likewise, forms that must be multiples of a number.
    lattice: Vec<(Fence, i64)>,
}

impl Cell {
    fn new(family: usize, piece: Piece, mut rows: Vec<Row>) -> Self {
        // Equations come first, since few squares pass them.
        rows.sort_by(|a, b| a.relation.cmp(&b.relation));
        let mut fences = Vec::new();
        for row in &rows {
            let signs: &[i64] = match row.relation {
                Relation::Zero => &[1, -1],
                Relation::NonNegative => &[1],
                _ => &[],
            };
            if let Some(Fence { by, constant }) = row.small {
                let fence = |sign| Fence { by: by.map(|by| by * sign), constant: constant * sign };
                fences.extend(signs.iter().copied().map(fence));
            }
        }
        // In the plane every square passes those on z alone.
        fences.sort_by_key(|fence| fence.by[..2] == [0, 0]);
        let congruence = |row: &Row| match &row.relation {
            Relation::Multiple(modulus) => row.small.clone().zip(word(modulus)),
            _ => None,
        };
        let lattice = rows.iter().filter_map(congruence).collect();
        Self { family, piece, rows, fences, lattice }
    }

    #[inline]
    fn may_hold(&self, square: [i64; 3]) -> bool {
        self.fences.iter().all(|fence| fence.at(square) >= 0)
            && self.lattice.iter().all(|(form, modulus)| form.at(square) % modulus == 0)
    }

    /// Whether fences and lattice alone keep the ray out of the cell at all distances below `limit`.
    #[inline]
    fn is_fenced_off(&self, from: [i64; 3], step: Step, limit: i64) -> bool {
        let (mut low, mut high) = (1, limit - 1);
        for fence in &self.fences {
            match (fence.at(from), dot(fence.by, step.0)) {
                (..0, ..=0) => return true,
                (0.., 0..) => continue,
                (start, 1) => low = low.max(-start),
                (start, -1) => high = high.min(start),
                (start, slope @ 1..) => low = low.max((slope - 1 - start) / slope),
                (start, slope) => high = high.min(start / -slope),
            }
            if low > high {
                return true;
            }
        }
        let is_out_of_step = |(form, modulus): &(Fence, i64)| {
            dot(form.by, step.0) == 0 && form.at(from) % modulus != 0
        };
        low > high || self.lattice.iter().any(is_out_of_step)
    }

    /// The least distance from 1 to `high` at which the ray is in the cell.
    fn first_on_ray(&self, from: &Square, step: Step, mut high: Option<Int>) -> Option<Int> {
        let (mut low, mut stride) = (Int::ONE, Int::ONE);
        let mut gaps = Vec::new();
        // The rows are sorted, so `low` is final before a congruence sets it in step.
        for row in &self.rows {
            let (start, slope) = (row.at(from), row.slope(step));
            let mut at_most = |most: Int| high = high.take().into_iter().chain([most]).min();
            match &row.relation {
                relation if slope.is_zero() => relation.holds(&start).then_some(())?,
                Relation::Zero => {
                    low = low.max((-&start).div_ceil(&slope));
                    at_most((-&start).div_floor(&slope));
                }
                Relation::NonNegative if slope.is_negative() => at_most(start.div_floor(&-slope)),
                Relation::NonNegative => low = low.max((-start).div_ceil(&slope)),
                Relation::Multiple(modulus) => {
                    let (first, period) =
                        solve_congruence(&(&slope * &stride), &(start + slope * &low), modulus)?;
                    (low, stride) = (low + first * &stride, stride * period);
                }
                relation => gaps.push((relation, start, slope)),
            }
            if high.as_ref().is_some_and(|high| low > *high) {
                return None;
            }
        }
        // If n residue classes cover 2^n integers in a row, they cover all (Crittenden and Vanden
        // Eynden, 1970). Each disequation spoils at most one such run.
        let holes = gaps.iter().filter(|(relation, ..)| **relation == Relation::NonZero).count();
        std::iter::successors(Some(low), |distance| Some(distance + &stride))
            .take((holes + 1) << (gaps.len() - holes))
            .take_while(|distance| high.as_ref().is_none_or(|high| distance <= high))
            .find(|t| gaps.iter().all(|(relation, at, slope)| relation.holds(&(at + slope * t))))
    }
}

/// The least `t >= 0` that makes `slope·t + start` a multiple of `modulus`, and its period.
fn solve_congruence(slope: &Int, start: &Int, modulus: &Int) -> Option<(Int, Int)> {
    // Euclid's algorithm on pairs (r, s) with r = s·slope, modulo the modulus.
    let (mut old, mut new) = ((modulus.clone(), Int::ZERO), (slope.mod_floor(modulus), Int::ONE));
    while !new.0.is_zero() {
        let times = old.0.div_floor(&new.0);
        let next = (&old.0 - &times * &new.0, &old.1 - &times * &new.1);
        old = std::mem::replace(&mut new, next);
    }
    let (divisor, inverse) = old;
    let period = modulus.div_floor(&divisor);
    let first = (-start.div_floor(&divisor) * inverse).mod_floor(&period);
    start.mod_floor(&divisor).is_zero().then_some((first, period))
}

/// A condition on the coordinates of a square.
#[derive(Clone, Debug)]
struct Row {
    by: [Int; 3],
    constant: Int,
    relation: Relation,
    /// The same form in machine words, if it fits.
    small: Option<Fence>,
}

impl Row {
    fn new(constraint: &Constraint) -> Option<Self> {
        let form = constraint.form();
        form.vars().all(|var| Var::AXES.contains(&var)).then_some(())?;
        let by = Var::AXES.map(|axis| form.coefficient(axis).cloned().unwrap_or_default());
        let (constant, relation) = (form.constant().clone(), constraint.relation().clone());
        let small =
            words(by.each_ref()).zip(word(&constant)).map(|(by, constant)| Fence { by, constant });
        Some(Self { by, constant, relation, small })
    }

    #[inline]
    fn at(&self, square: &Square) -> Int {
        if let Some((fence, at)) = self.small.as_ref().zip(words(square.coordinates())) {
            return fence.at(at).into();
        }
        &self.by[0] * &square.x + &self.by[1] * &square.y + &self.by[2] * &square.z + &self.constant
    }

    #[inline]
    fn slope(&self, Step(step @ [x, y, z]): Step) -> Int {
        match &self.small {
            Some(fence) => dot(fence.by, step).into(),
            None => &self.by[0] * x + &self.by[1] * y + &self.by[2] * z,
        }
    }
}

#[derive(Clone, Debug)]
struct Fence {
    by: [i64; 3],
    constant: i64,
}

impl Fence {
    #[inline]
    fn at(&self, square: [i64; 3]) -> i64 {
        dot(self.by, square).wrapping_add(self.constant)
    }
}

/// Every factor has passed [`word`], so nothing wraps.
#[inline]
fn dot(a: [i64; 3], b: [i64; 3]) -> i64 {
    let term = |axis: usize| a[axis].wrapping_mul(b[axis]);
    term(0).wrapping_add(term(1)).wrapping_add(term(2))
}

/// The number, if a sum of a few products of such numbers fits a machine word.
#[inline]
fn word(number: &Int) -> Option<i64> {
    number.to_i64().filter(|number| number.unsigned_abs() < 1 << 30)
}

#[inline]
fn words([x, y, z]: [&Int; 3]) -> Option<[i64; 3]> {
    Some([word(x)?, word(y)?, word(z)?])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::arith::{Assignment, Linear};
    use crate::board::{Game, Region, Role, Side, SymbolicSquare};

    const INDICES: [Var; 2] = [Var(10), Var(11)];
    const PAWN: Piece = Piece::Of(Side::White, Role::PAWN);

    fn position(pieces: Vec<(Square, Piece)>, regions: Vec<Region>) -> Position {
        let families = regions.into_iter().map(|region| Family { piece: PAWN, region }).collect();
        Position::new(Game::CHESS_3D, Side::White, pieces, families)
    }

    /// Its indices lie between -4 and 4.
    fn random_region(rng: &mut fastrand::Rng, solid: bool, origin: &SymbolicSquare) -> Region {
        let mut form =
            || INDICES[0] * rng.i64(-3..=3) + INDICES[1] * rng.i64(-2..=2) + rng.i64(-4..=4);
        let point =
            SymbolicSquare([form(), form(), if solid { form() } else { Linear::default() }]);
        let forms = [form(), form(), form()];
        let mut constraints: Vec<_> = (INDICES.iter())
            .flat_map(|&index| [Constraint::at_least(index, -4), Constraint::at_most(index, 4)])
            .collect();
        for form in forms.into_iter().take(rng.usize(..4)) {
            let modulus = Int::new(rng.i64(2..5));
            let relation = match rng.u8(..4) {
                0 => Relation::NonNegative,
                1 => Relation::NonZero,
                2 => Relation::Multiple(modulus),
                _ => Relation::NonMultiple(modulus),
            };
            constraints.push(Constraint::new(form, relation));
        }
        Region { point: &point + origin, indices: INDICES.into(), constraints }
    }

    #[test]
    fn agrees_with_a_plain_expansion() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut refused, mut hits) = (0, 0);
        for round in 0..400 {
            let solid = round % 3 == 0;
            let far = if round % 4 == 0 { Int::new(10).pow(25) } else { Int::ZERO };
            let origin = Square::new(far.clone(), -far);
            let near = |rng: &mut fastrand::Rng, by: i64| {
                let z = if solid { rng.i64(-by..=by) } else { 0 };
                Step([rng.i64(-by..=by), rng.i64(-by..=by), z])
            };
            let regions: Vec<_> = (0..2)
                .map(|_| random_region(&mut rng, solid, &SymbolicSquare::from(&origin)))
                .collect();
            let mut plain = BTreeMap::new();
            for (region, at) in regions.iter().flat_map(|r| (0..81).map(move |at| (r, at))) {
                let values = [at / 9 - 4, at % 9 - 4].map(Int::new);
                let values = Assignment(INDICES.into_iter().zip(values).collect());
                if region.constraints.iter().all(|row| row.holds(&values)) {
                    plain.insert(region.point.evaluate(&values), PAWN);
                }
            }
            let singles: Vec<_> = (0..30)
                .map(|_| (origin.along(near(&mut rng, 6), &Int::ONE), Piece::Void))
                .filter(|(square, _)| !plain.contains_key(square))
                .collect();
            plain.extend(singles.iter().cloned());
            let Ok(lookup) = Lookup::new(&position(singles, regions)) else {
                refused += 1;
                continue;
            };
            for _ in 0..100 {
                let (from, step) = (origin.along(near(&mut rng, 7), &Int::ONE), near(&mut rng, 1));
                assert_eq!(lookup.get(&from), plain.get(&from).copied());
                if step != Step([0; 3]) {
                    let at = |t: Int| Some((t.clone(), *plain.get(&from.along(step, &t))?));
                    let expected = (1..40).map(Int::new).find_map(at);
                    hits += usize::from(expected.is_some());
                    assert_eq!(lookup.first_on_ray(&from, step), expected, "round {round}");
                }
            }
        }
        assert!(refused < 20 && hits > 5000, "{refused} refused, {hits} hits");
    }

    #[test]
    fn finds_a_far_member_of_a_sparse_family() {
        let (n, gap) = (INDICES[0], Int::new(10).pow(30));
        let constraints = vec![Constraint::at_least(n, 2), Constraint::equal(n, 2).negated()];
        let region =
            Region { point: SymbolicSquare::new(n * &gap, 0), indices: vec![n], constraints };
        let lookup = Lookup::new(&position(Vec::new(), vec![region])).expect("a simple family");
        let ray = |dx| lookup.first_on_ray(&Square::new(5, 0), Step([dx, 0, 0]));
        assert_eq!((ray(1), ray(-1)), (Some((gap * 3 - 5, PAWN)), None));
    }

    #[test]
    fn refuses_a_parameter() {
        let region = Region::single(SymbolicSquare::new(INDICES[0], 0));
        let fault = Lookup::new(&position(Vec::new(), vec![region])).expect_err("no value");
        assert!(fault.0.contains("parameter"));
    }
}

//! The pieces in a rectangle of a position, at a cost that follows their number.

use std::fmt;
use std::str::FromStr;

use super::runs::{Run, Unlisted};
use super::{Family, Game, Piece, Point, Position, Region, Square};
use crate::arith::{Constraint, Int, Var};

/// A box of squares, which includes its corners.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub low: Square,
    pub high: Square,
}

fn combine(a: &Square, b: &Square, by: impl Fn(&Int, &Int) -> Int) -> Square {
    Square { x: by(&a.x, &b.x), y: by(&a.y, &b.y), z: by(&a.z, &b.z) }
}

impl Window {
    /// The window with these opposite corners.
    pub fn between(a: &Square, b: &Square) -> Self {
        Self { low: a.clone(), high: a.clone() }.including(b)
    }

    /// The least window that holds the squares, if there are any.
    pub fn around<'a>(squares: impl IntoIterator<Item = &'a Square>) -> Option<Self> {
        let mut squares = squares.into_iter();
        let first = squares.next()?;
        Some(squares.fold(Self::between(first, first), Self::including))
    }

    pub fn including(self, square: &Square) -> Self {
        if self.contains(square) {
            return self;
        }
        Self {
            low: combine(&self.low, square, |a, b| a.min(b).clone()),
            high: combine(&self.high, square, |a, b| a.max(b).clone()),
        }
    }

    /// This window with a margin in x and y.
    pub fn grown(&self, margin: i64) -> Self {
        let shift = |Square { x, y, z }: &Square, by| Square { x: x + by, y: y + by, z: z.clone() };
        Self { low: shift(&self.low, -margin), high: shift(&self.high, margin) }
    }

    #[inline]
    pub fn contains(&self, square: &Square) -> bool {
        let Self { low, high } = self;
        (&low.x..=&high.x).contains(&&square.x)
            && (&low.y..=&high.y).contains(&&square.y)
            && (&low.z..=&high.z).contains(&&square.z)
    }

    /// The number of files, ranks and layers.
    pub fn size(&self) -> [Int; 3] {
        let Square { x, y, z } = combine(&self.high, &self.low, |high, low| high - low + 1);
        [x, y, z]
    }

    pub fn middle(&self) -> Square {
        combine(&self.low, &self.high, |low, high| (low + high).div_floor(&Int::new(2)))
    }

    pub fn area(&self) -> Int {
        self.size().iter().fold(Int::ONE, |area, side| area * side)
    }

    /// Voids that close the window in on every side.
    pub fn wall(&self, game: Game, thickness: i64) -> Vec<Family> {
        let indices: Vec<_> = (Var::FIRST_NAMED.0..).map(Var).take(game.dimensions()).collect();
        let coordinate = |axis| indices.get(axis).map(|index: &Var| (*index).into());
        let point = Point([0, 1, 2].map(|axis| coordinate(axis).unwrap_or_default()));
        let edges: Vec<_> = self.holding(&point).take(2 * indices.len()).collect();
        let outer = edges.iter().map(|edge| Constraint::at_least(edge.form(), -thickness));
        let beyond = |side: usize| {
            let constraints = outer.clone().chain(edges[..side].iter().cloned());
            let constraints = constraints.chain([edges[side].negated()]).collect();
            let region = Region { point: point.clone(), indices: indices.clone(), constraints };
            Family { piece: Piece::Void, region }
        };
        (0..edges.len()).map(beyond).collect()
    }

    /// That the point is inside.
    pub fn holding(&self, point: &Point) -> impl Iterator<Item = Constraint> {
        let limits = self.low.coordinates().into_iter().zip(self.high.coordinates());
        point.0.iter().zip(limits).flat_map(|(form, (low, high))| {
            [Constraint::at_least(form, low.clone()), Constraint::at_most(form, high.clone())]
        })
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.low, self.high)
    }
}

impl FromStr for Window {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let corner = |text: &str| {
            let text = text.trim().trim_start_matches('(').trim_end_matches(')').replace('−', "-");
            let numbers = text.split(',').map(|number| number.trim().parse().ok());
            match &numbers.collect::<Option<Vec<Int>>>()?[..] {
                [x, y] => Some(Square::new(x.clone(), y.clone())),
                [x, y, z] => Some(Square { x: x.clone(), y: y.clone(), z: z.clone() }),
                _ => None,
            }
        };
        let corners = text.split_once(':').and_then(|(a, b)| corner(a).zip(corner(b)));
        let (a, b) = corners.ok_or("write two opposite corners, such as -10,-10:20,15")?;
        Ok(Self::between(&a, &b))
    }
}

/// Pieces in the order of their squares: by x, then y, then z.
pub struct Cut(Listing);

enum Listing {
    Packed(Packing, Vec<u64>),
    /// For pieces too far apart to pack.
    Plain(Vec<(Square, Piece)>),
}

/// A way to hold a piece in one word: its offsets from a corner, then its place in `kinds`.
struct Packing {
    corner: Square,
    /// The lowest bits of the three offsets.
    shifts: [u64; 3],
    kinds: Vec<Piece>,
}

const KIND_BITS: u64 = 5;

impl Packing {
    fn new(window: &Window) -> Option<Self> {
        let [x, y, z] = window.size().map(|side| (side - 1).bits());
        let shifts = [KIND_BITS + z + y, KIND_BITS + z, KIND_BITS];
        let fits = shifts[0] + x < 64;
        fits.then(|| Self { corner: window.low.clone(), shifts, kinds: Piece::all().collect() })
    }

    #[inline]
    fn pack(&self, square: &Square) -> u64 {
        let offset = |at: &Int, low: &Int| (at - low).to_i64().unwrap_or_default().cast_unsigned();
        offset(&square.x, &self.corner.x) << self.shifts[0]
            | offset(&square.y, &self.corner.y) << self.shifts[1]
            | offset(&square.z, &self.corner.z) << self.shifts[2]
    }

    #[inline]
    fn unpack(&self, word: u64) -> (Square, Piece) {
        let bits = |from: u64, to: u64| ((word & ((1 << to) - 1)) >> from).cast_signed();
        let ([x, y, z], corner) = (self.shifts, &self.corner);
        let square = Square {
            x: &corner.x + bits(x, 63),
            y: &corner.y + bits(y, x),
            z: &corner.z + bits(z, y),
        };
        (square, self.kinds[usize::try_from(bits(0, z)).unwrap_or_default()])
    }
}

impl Cut {
    pub fn len(&self) -> usize {
        match &self.0 {
            Listing::Packed(_, words) => words.len(),
            Listing::Plain(pieces) => pieces.len(),
        }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        (0..self.len()).map(|at| match &self.0 {
            Listing::Packed(packing, words) => packing.unpack(words[at]),
            Listing::Plain(pieces) => pieces[at].clone(),
        })
    }
}

impl Position {
    /// The pieces in a window, or all of them, unless there are more than `limit`.
    /// The position must have no parameters.
    pub fn cut(&self, window: Option<&Window>, limit: usize) -> Result<Cut, Unlisted> {
        let limit = Int::new(i64::try_from(limit).unwrap_or(i64::MAX));
        // Counting comes first where it can matter, so that a refusal takes no memory.
        let hull = match window {
            Some(window) if window.area() <= limit => Some(window.clone()),
            _ => self.hull(window, &limit)?,
        };
        let Some(packing) = hull.as_ref().and_then(Packing::new) else {
            let mut pieces = Vec::new();
            self.runs(window, |piece, run| {
                let length = run.length.to_i64().ok_or(Unlisted::TooMany)?;
                pieces.extend((0..length).map(|number| (run.nth(&number.into()), piece)));
                Ok(())
            })?;
            pieces.sort_unstable();
            pieces.dedup();
            return Ok(Cut(Listing::Plain(pieces)));
        };
        let mut words = Vec::new();
        self.runs(window, |piece, run| {
            let kind = packing.kinds.iter().take_while(|kind| **kind != piece).count();
            let first = packing.pack(&run.first) | kind as u64;
            let length = run.length.to_i64().ok_or(Unlisted::TooMany)?.cast_unsigned();
            if length == 1 {
                words.push(first);
            } else {
                let step = (packing.pack(&run.nth(&Int::ONE)) | kind as u64).wrapping_sub(first);
                words.extend((0..length).map(|at| first.wrapping_add(step.wrapping_mul(at))));
            }
            Ok(())
        })?;
        words.sort_unstable();
        words.dedup();
        Ok(Cut(Listing::Packed(packing, words)))
    }

    /// The least window that holds the pieces of [`Self::cut`], if there are any.
    pub fn hull(&self, window: Option<&Window>, limit: &Int) -> Result<Option<Window>, Unlisted> {
        let (mut hull, mut count) = (None, Int::ZERO);
        self.runs(window, |_, run| {
            let so_far = hull.take().unwrap_or_else(|| Window::between(&run.first, &run.first));
            hull = Some(so_far.including(&run.first).including(&run.nth(&(&run.length - 1))));
            count += &run.length;
            if count > *limit { Err(Unlisted::TooMany) } else { Ok(()) }
        })?;
        Ok(hull)
    }

    fn runs(
        &self,
        window: Option<&Window>,
        mut visit: impl FnMut(Piece, Run) -> Result<(), Unlisted>,
    ) -> Result<(), Unlisted> {
        for family in &self.families {
            let region = window.map_or_else(|| family.region.clone(), |w| family.region.within(w));
            region.runs(&mut |run| visit(family.piece, run))?;
        }
        let step = [Int::ZERO; 3];
        for (square, piece) in &self.pieces {
            if window.is_none_or(|window| window.contains(square)) {
                visit(*piece, Run { first: square.clone(), step: &step, length: Int::ONE })?;
            }
        }
        Ok(())
    }
}

impl Region {
    pub fn within(&self, window: &Window) -> Self {
        let mut region = self.clone();
        region.constraints.extend(window.holding(&self.point));
        region
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::arith::{Assignment, Linear, Relation};
    use crate::board::Side;

    const INDICES: [Var; 3] = [Var(3), Var(4), Var(5)];

    fn voids(point: Point, constraints: Vec<Constraint>) -> Position {
        let region = Region { point, indices: INDICES.to_vec(), constraints };
        let families = vec![Family { piece: Piece::Void, region }];
        Position { game: Game::Chess, turn: Side::White, pieces: Vec::new(), families }
    }

    fn squares(position: &Position, window: &str) -> Vec<Square> {
        let cut = position.cut(Some(&window.parse().unwrap()), 10_000).unwrap();
        cut.iter().map(|(square, _)| square).collect()
    }

    #[test]
    fn agrees_with_plain_expansion_near_and_far() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut inhabited = 0;
        for round in 0..600 {
            let mut form = || {
                let constant = Linear::from(random.i64(-6..=6));
                INDICES.iter().fold(constant, |sum, index| sum + *index * random.i64(-3..=3))
            };
            let far = if round % 2 == 0 { Int::ZERO } else { Int::new(10).pow(30) };
            let point = Point::new(form() + far.clone(), form());
            let relations = [
                Relation::NonNegative,
                Relation::NonZero,
                Relation::Multiple(3.into()),
                Relation::NonMultiple(4.into()),
                Relation::Zero,
            ];
            let mut rows: Vec<_> = [round % 5, round / 5 % 5]
                .map(|kind| Constraint::new(form(), relations[kind].clone()))
                .into();
            for index in INDICES {
                rows.extend([Constraint::at_least(index, -4), Constraint::at_most(index, 4)]);
            }
            let window = Window::between(&Square::new(&far - 9, -5), &Square::new(&far + 7, 12));
            let expected: BTreeSet<_> = (0..729)
                .map(|code| [code % 9, code / 9 % 9, code / 81].map(|digit| Int::new(digit - 4)))
                .map(|values| Assignment(INDICES.into_iter().zip(values).collect()))
                .filter(|values| rows.iter().all(|row| row.holds(values)))
                .map(|values| point.evaluate(&values))
                .filter(|square| window.contains(square))
                .collect();
            inhabited += usize::from(!expected.is_empty());
            assert_eq!(squares(&voids(point, rows), &window.to_string()), Vec::from_iter(expected));
        }
        assert!(inhabited > 400);
    }

    #[test]
    fn skipping_the_gaps_in_a_thin_family_loses_nothing() {
        let [i, j, _] = INDICES;
        let sliver = i * 1009 - j * 1000;
        let rows = vec![Constraint::at_least(&sliver, 0), Constraint::at_most(&sliver, 1)];
        let found = squares(&voids(Point::new(i, j), rows), "0,0:9999,999999");
        assert_eq!(found.len(), 20);
    }

    #[test]
    fn pieces_too_far_apart_to_pack_are_listed_in_order() {
        let step = Int::new(10).pow(20);
        let position = voids(Point::new(INDICES[0] * &-&step, INDICES[0] * &step), Vec::new());
        let found = squares(&position, &format!("-{step},-{step}:{step},{step}"));
        let ends = [Square::new(-&step, step.clone()), Square::new(step.clone(), -&step)];
        assert_eq!(found, [ends[0].clone(), Square::new(0, 0), ends[1].clone()]);
    }

    #[test]
    fn too_many_and_endless_are_refused() {
        let plane = voids(Point::new(INDICES[0], INDICES[1]), Vec::new());
        let vast = "0,0:1000000000,1000000000".parse().unwrap();
        assert_eq!(plane.cut(Some(&vast), 1_000_000).err(), Some(Unlisted::TooMany));
        assert_eq!(plane.cut(None, 1_000_000).err(), Some(Unlisted::Endless));
    }
}

//! The pieces in a window of a position, at a cost that follows their number.

use super::packing::{self, Packing};
use super::runs::{Run, Unlisted};
use super::{Piece, Position, Square, Window};
use crate::arith::Int;

/// Pieces in the order of their squares: by x, then y, then z.
pub struct Cut(Listing);

enum Listing {
    Packed(Box<Packing>, Vec<u64>),
    /// For pieces too far apart to pack.
    Plain(Vec<(Square, Piece)>),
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

    /// A quicker [`Self::iter`], for pieces that lie together and whose coordinates are small.
    #[inline]
    pub fn iter_small(&self) -> Option<impl Iterator<Item = ([i64; 3], Piece)> + '_> {
        let Listing::Packed(packing, words) = &self.0 else { return None };
        Some(words.iter().copied().map(packing.small_unpacker()?))
    }

    /// Keeps the pieces in `core`, and those others that `keeps` accepts.
    pub fn sift(&mut self, core: &Window, mut keeps: impl FnMut(Square, Piece) -> bool) {
        let mut keeps = |(square, piece)| keeps(square, piece);
        match &mut self.0 {
            Listing::Packed(packing, words) => {
                let is_in_core = packing.test(core);
                // `retain` would make a call for each word.
                let (all, mut kept) = (words.as_mut_slice(), 0);
                for at in 0..all.len() {
                    let word = all[at];
                    all[kept] = word;
                    kept += usize::from(is_in_core(word) || keeps(packing.unpack(word)));
                }
                words.truncate(kept);
            }
            Listing::Plain(pieces) => pieces.retain(|it| core.contains(&it.0) || keeps(it.clone())),
        }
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
        let Some(packing) = hull.as_ref().and_then(|it| Packing::new(self.game, it)) else {
            let mut pieces: Vec<_> = self.singles(window).cloned().collect();
            self.runs(window, |piece, run| {
                let length = run.length.to_i64().ok_or(Unlisted::TooMany)?;
                pieces.extend((0..length).map(|number| (run.nth(&number.into()), piece)));
                Ok(())
            })?;
            pieces.sort_unstable();
            pieces.dedup();
            return Ok(Cut(Listing::Plain(pieces)));
        };
        let singles = self.singles(window).map(|(square, piece)| packing.pack(square, *piece));
        let mut words: Vec<_> = singles.collect();
        self.runs(window, |piece, run| {
            let (first, step) = (packing.pack(&run.first, piece), packing.step(run.step));
            let length = run.length.to_i64().ok_or(Unlisted::TooMany)?.cast_unsigned();
            words.extend((0..length).map(|at| first.wrapping_add(step.wrapping_mul(at))));
            Ok(())
        })?;
        packing::order(&mut words);
        Ok(Cut(Listing::Packed(Box::new(packing), words)))
    }

    /// The least window that holds the pieces of [`Self::cut`], if there are any.
    pub fn hull(&self, window: Option<&Window>, limit: &Int) -> Result<Option<Window>, Unlisted> {
        let mut singles = 0;
        let squares = self.singles(window).map(|(square, _)| square).inspect(|_| singles += 1);
        let (mut hull, mut count) = (Window::around(squares), Int::ZERO);
        let mut add = |more: &Int| {
            count += more;
            if count > *limit { Err(Unlisted::TooMany) } else { Ok(()) }
        };
        self.runs(window, |_, run| {
            let so_far = hull.take().unwrap_or_else(|| Window::between(&run.first, &run.first));
            hull = Some(so_far.including(&run.first).including(&run.nth(&(&run.length - 1))));
            add(&run.length)
        })?;
        add(&Int::new(singles)).map(|()| hull)
    }

    fn singles(&self, window: Option<&Window>) -> impl Iterator<Item = &(Square, Piece)> {
        self.pieces.iter().filter(move |(at, _)| window.is_none_or(|window| window.contains(at)))
    }

    /// The pieces of the families.
    fn runs(
        &self,
        window: Option<&Window>,
        mut visit: impl FnMut(Piece, Run) -> Result<(), Unlisted>,
    ) -> Result<(), Unlisted> {
        self.families.iter().try_for_each(|family| {
            let region = window.map_or_else(|| family.region.clone(), |w| family.region.within(w));
            region.runs(&mut |run| visit(family.piece, run))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::arith::{Assignment, Constraint, Linear, Relation, Var};
    use crate::board::{Family, Game, Region, Side, SymbolicSquare};

    const INDICES: [Var; 3] = [Var(3), Var(4), Var(5)];

    fn voids(point: SymbolicSquare, constraints: Vec<Constraint>) -> Position {
        let region = Region { point, indices: INDICES.to_vec(), constraints };
        let families = vec![Family { piece: Piece::Void, region }];
        Position::new(Game::CHESS, Side::White, Vec::new(), families)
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
            let point = SymbolicSquare::new(form() + far.clone(), form());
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
        let found = squares(&voids(SymbolicSquare::new(i, j), rows), "0,0:9999,999999");
        assert_eq!(found.len(), 20);
    }

    #[test]
    fn pieces_too_far_apart_to_pack_are_listed_in_order() {
        let step = Int::new(10).pow(20);
        let position =
            voids(SymbolicSquare::new(INDICES[0] * &-&step, INDICES[0] * &step), Vec::new());
        let found = squares(&position, &format!("-{step},-{step}:{step},{step}"));
        let ends = [Square::new(-&step, step.clone()), Square::new(step.clone(), -&step)];
        assert_eq!(found, [ends[0].clone(), Square::new(0, 0), ends[1].clone()]);
    }

    #[test]
    fn sifting_asks_only_about_the_pieces_outside() {
        for step in [Int::ONE, Int::new(1000), Int::new(10).pow(20)] {
            let corner = |by: i64| Square::new(&step * by, &step * by);
            let lattice =
                voids(SymbolicSquare::new(INDICES[0] * &step, INDICES[1] * &step), Vec::new());
            let mut cut = lattice.cut(Some(&Window::between(&corner(-3), &corner(3))), 99).unwrap();
            let (core, mut asked) = (Window::between(&corner(-1), &corner(9)), 0);
            cut.sift(&core, |square, _| {
                asked += 1;
                square.x.is_zero()
            });
            assert_eq!((asked, cut.len()), (49 - 25, 25 + 2));
        }
    }

    #[test]
    fn too_many_and_endless_are_refused() {
        let plane = voids(SymbolicSquare::new(INDICES[0], INDICES[1]), Vec::new());
        let vast = "0,0:1000000000,1000000000".parse().unwrap();
        assert_eq!(plane.cut(Some(&vast), 1_000_000).err(), Some(Unlisted::TooMany));
        assert_eq!(plane.cut(None, 1_000_000).err(), Some(Unlisted::Endless));
    }
}

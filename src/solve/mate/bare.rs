//! Lower bounds against a bare king, from a finite game in which White has every advantage.
//!
//! There each white piece has only a [class](super::class), and White picks the outcome whenever the
//! class leaves it open. His pieces never block each other, and stalemate counts as mate next move.
//! So every real win is a win there, in no more moves, and backward induction lists those. Where it
//! finds none there is none on the infinite board. Where it finds one, nothing follows.
//!
//! A king is as good as bare if he cannot reach the border, a void or a piece of his own in time.
//! Black then moves only him, and the rest can only hinder White. A white leaper that cannot come
//! near in time is left out too: to move it is to pass.

use super::army::Army;
use super::class::{BLOCK, Classes};
use super::man::{Man, offset};
use super::term::Zone;
use crate::board::{Piece, Side};
use crate::parallel;

/// The most words in the table for one depth, and in all of them.
const LAYER: usize = 4 << 20;
const TOTAL: usize = 48 << 20;

/// The white king's files, from -`FILES` to `FILES`, are the bits of a word.
const FILES: i8 = 31;
const ALL_FILES: u64 = u64::MAX >> 1;
const OUTER_FILES: u64 = 1 | 1 << (2 * FILES);

/// For each choice of classes, the squares of the white king: a word for each rank. The outermost
/// files and ranks stand for all beyond them.
type Layer = Vec<u64>;

pub struct BareKing {
    /// The white pieces but the king: number, classes, and the weight of its class in an index.
    pieces: Vec<(usize, Classes, usize)>,
    /// What they were when the tables were made. A pawn may since have promoted.
    kinds: Vec<Piece>,
    states: usize,
    /// The white king's ranks go from minus this to this.
    ranks: i8,
    /// By depth: where Black, to move, might be mated within it.
    lost: Vec<Layer>,
    /// Whether the last layer holds for all greater depths.
    settled: bool,
}

impl BareKing {
    /// The white pieces, but for the king, that could attack a square on which the black king could
    /// be, up to his move after `depth` moves of White's.
    pub fn attackers(army: &Army, depth: u32) -> Vec<usize> {
        let matters = |(number, man): &(usize, &Man)| {
            Some(*number) != army.white_king && could_matter(army, man, depth, &mut Zone::default())
        };
        army.of(Side::White).filter(matters).map(|(number, _)| number).collect()
    }

    /// Tables for the white king and these pieces. `None` if they are too many, or if one both
    /// slides and leaps, or slides obliquely.
    pub fn new(army: &Army, attackers: &[usize]) -> Option<Self> {
        let men = || attackers.iter().map(|number| &army.men[*number]);
        let is_simple = |man: &Man| man.slides() != man.leaps() && !man.slides_obliquely();
        let count = attackers.len() + usize::from(army.white_king.is_some());
        (count <= 4 && men().all(is_simple)).then_some(())?;
        let may_take = army.prey().count() > 1;
        let rank = army.white_king.map_or(0, |king| army.men[king].at[1].value.abs());
        let ranks = i8::try_from(rank + 4).map_or(FILES, |ranks| ranks.min(FILES));
        (3..=5).rev().find_map(|reach| {
            let (pieces, kinds) = (Vec::new(), men().map(|it| it.piece).collect());
            let mut table =
                Self { pieces, kinds, states: 1, ranks, lost: Vec::new(), settled: false };
            for &number in attackers {
                let man = &army.men[number];
                let classes = Classes::new(man, may_take, reach.max(2 + man.reach));
                let weight = table.states;
                table.states *= classes.all.len();
                table.pieces.push((number, classes, weight));
            }
            (table.states * table.height() <= LAYER).then_some(table)
        })
    }

    /// Whether Black, to move, is surely not mated within `depth`.
    pub fn escapes(&self, army: &Army, depth: u32, zone: &mut Zone) -> bool {
        if !self.is_alone(army, depth, zone) {
            return false;
        }
        let layer = self.lost.get(depth as usize).or(self.lost.last().filter(|_| self.settled));
        let spot = |man: usize| offset(army.centre(), army.men[man].at);
        let state = self.pieces.iter().map(|(man, classes, weight)| {
            Some(weight * classes.of((!army.men[*man].taken).then(|| spot(*man)), zone)?)
        });
        let (Some(layer), Some(state)) = (layer, state.sum::<Option<usize>>()) else {
            return false;
        };
        // With no king, White is no better off than with one far away.
        let [x, y] = army.white_king.map_or([i64::MAX.into(); 2], spot);
        let (file, rank) = (zone.clamp(x, FILES) + FILES, zone.clamp(y, self.ranks) + self.ranks);
        layer[state * self.height() + usize::from(rank.unsigned_abs())] >> file & 1 == 0
    }

    /// Whether nothing that the tables leave out could matter within `depth`.
    fn is_alone(&self, army: &Army, depth: u32, zone: &mut Zone) -> bool {
        let is_known = |number| {
            number == army.black_king
                || Some(number) == army.white_king
                || self.pieces.iter().any(|(known, ..)| *known == number)
        };
        let is_ordinary = || {
            let mut known = self.pieces.iter().zip(&self.kinds);
            known.all(|((number, ..), kind)| army.men[*number].piece == *kind)
                && !army.of(Side::White).any(|(_, it)| it.is_pawn() && it.is_unmoved)
                && !army.may_promote(depth)
                // Here the king takes pieces, which may clear the way for castling at any time.
                && army.moves_to_castle().is_none()
        };
        let (walk, centre) = (i64::from(depth) + 1, army.centre());
        (army.special.is_none() || is_ordinary())
            && [-walk, walk].into_iter().all(|by| army.admits(centre.map(|at| at + by), zone))
            && army
                .standing()
                .all(|(at, man)| is_known(at) || !could_matter(army, man, depth, zone))
    }

    /// The words in the table for one depth.
    pub fn size(&self) -> usize {
        self.states * self.height()
    }

    /// Adds the table for the next depth up to `depth`. Returns `false` if there is none to add.
    pub fn deepen(&mut self, depth: u32) -> bool {
        let size = self.size();
        if self.settled || self.lost.len() > depth as usize || self.lost.len() * size > TOTAL {
            return false;
        }
        let won = self.lost.last().map(|lost| self.white_moves(lost));
        let lost = self.black_moves(won.as_deref());
        // The first layer has a rule of its own, so it cannot show that nothing changes any more.
        self.settled = self.lost.len() > 1 && self.lost.last() == Some(&lost);
        self.lost.push(lost);
        true
    }

    fn height(&self) -> usize {
        2 * usize::from(self.ranks.unsigned_abs()) + 1
    }

    /// The squares from which the white king attacks or holds this one.
    fn around(&self, [x, y]: [i8; 2]) -> Layer {
        let word = |rank: i8| if (rank - y).abs() <= 1 { 7 << (FILES + x - 1) } else { 0 };
        (-self.ranks..=self.ranks).map(word).collect()
    }

    /// Where White, to move, might reach `lost`.
    fn white_moves(&self, lost: &[u64]) -> Layer {
        let height = self.height();
        let mut won = vec![0; lost.len()];
        parallel::for_chunks(
            &mut won,
            height,
            || (),
            |(), state, won| {
                let lost = &lost[state * height..];
                for (rank, word) in won.iter_mut().enumerate() {
                    let near = &lost[rank.saturating_sub(1)..height.min(rank + 2)];
                    let near = near.iter().fold(0, |all, word| all | word);
                    *word = (near | near << 1 | near >> 1) & ALL_FILES;
                }
            },
        );
        for (_, classes, weight) in &self.pieces {
            // Within a block only this piece and those before it vary; a run has one class of it.
            let (run, block) = (weight * height, weight * height * classes.all.len());
            parallel::for_chunks(
                &mut won,
                block,
                || (),
                |(), number, won| {
                    let lost = &lost[number * block..];
                    let mut groups = vec![0; run * classes.groups.len()];
                    for (union, members) in groups.chunks_mut(run).zip(&classes.groups) {
                        members.iter().for_each(|class| unite(union, &lost[class * run..]));
                    }
                    for (won, class) in won.chunks_mut(run).zip(&classes.all) {
                        class.moves.iter().for_each(|group| unite(won, &groups[group * run..]));
                    }
                },
            );
        }
        won
    }

    /// Where each step of the black king might be illegal or lead into `won`. With no `won`, where
    /// he might be mated.
    fn black_moves(&self, won: Option<&[u64]>) -> Layer {
        let (height, guarded) = (self.height(), BLOCK.map(|square| self.around(square)));
        let mut lost = vec![0; self.states * height];
        let scratch = || (vec![0; height], Vec::new());
        parallel::for_chunks(&mut lost, height, scratch, |(next, successors), state, lost| {
            let classes: smallvec::SmallVec<[_; 4]> = (self.pieces.iter())
                .map(|(_, classes, weight)| {
                    (&classes.all[state / weight % classes.all.len()], weight)
                })
                .collect();
            let attacked = |square: usize| classes.iter().any(|(class, _)| class.attacks[square]);
            if won.is_none() && !attacked(8) {
                return;
            }
            lost.iter_mut().zip(&guarded[8]).for_each(|(word, near)| *word = ALL_FILES & !near);
            for step in (0..8).filter(|step| !attacked(*step)) {
                next.fill(0);
                if let Some(won) = won {
                    successors.clear();
                    successors.push(0);
                    for (class, weight) in &classes {
                        let known = successors.len();
                        for at in 0..known * class.after[step].len() {
                            successors.push(
                                successors[at % known] + *weight * class.after[step][at / known],
                            );
                        }
                        successors.drain(..known);
                    }
                    successors.iter().for_each(|state| unite(next, &won[state * height..]));
                }
                let mut any = 0;
                for (rank, word) in lost.iter_mut().enumerate() {
                    *word &= guarded[step][rank] | before_step(next, rank, BLOCK[step]);
                    any |= *word;
                }
                if any == 0 {
                    return;
                }
            }
        });
        lost
    }
}

/// Whether the piece could fill or attack a square within `depth + 1` steps of the black king, if
/// White has `depth` moves and Black moves only his king.
fn could_matter(army: &Army, man: &Man, depth: u32, zone: &mut Zone) -> bool {
    let is_white = man.piece.side() == Some(Side::White);
    let near = (i64::from(depth) + 1) * (1 + if is_white { i64::from(man.reach) } else { 0 });
    let [x, y] = offset(army.centre(), man.at);
    is_white && man.slides() || zone.all([x + near, -x + near, y + near, -y + near])
}

/// The white king's files on `rank` from which, after this step of the black king, he might be in `set`.
#[inline]
fn before_step(set: &[u64], rank: usize, [dx, dy]: [i8; 2]) -> u64 {
    let mut word = set.get(rank.wrapping_add_signed((-dy).into())).copied().unwrap_or(0);
    if rank == 0 || rank + 1 == set.len() {
        word |= set[rank];
    }
    word & OUTER_FILES
        | match dx {
            1 => word << 1,
            -1 => word >> 1,
            _ => word,
        }
}

#[inline]
fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, more)| *word |= more);
}

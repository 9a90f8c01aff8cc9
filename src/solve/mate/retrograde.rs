//! Retrograde analysis of a few pieces inside a border: from every mate back to the position asked about.

use std::collections::VecDeque;

use super::{Ruling, Stop};
use crate::board::{Border, Move, Movement, Piece, Position, Role, Side, Square};

/// The most pieces, squares, and ways to put the ones on the others.
const PIECES: usize = 6;
const SQUARES: usize = 1 << 10;
const PLACEMENTS: usize = 20_000_000;

/// The placements that are looked at between two reports.
const BATCH: usize = 1 << 12;

/// The square of each piece, by its number. Zero is off the board.
type Placement = [u16; PIECES];

/// The value of a position that is not known to be won.
const UNKNOWN: u16 = u16::MAX;

struct Way {
    movement: Movement,
    /// For each square, the one a step on and the one a step back.
    next: [Vec<u16>; 2],
}

pub struct Retrograde {
    /// Those that are not voids. The first stands for all that is off the board.
    squares: Vec<Square>,
    men: Vec<(Piece, Vec<Way>)>,
    /// By piece, square and target: whether it attacks there on an empty board.
    aims: Vec<Vec<Vec<bool>>>,
    kings: [Option<usize>; 2],
    start: (Placement, Side),
    /// By placement and side to move. It grows as the placements are searched for mates.
    values: Vec<[u16; 2]>,
    /// Where Black, to move, is lost and the moves that lead there are yet to be taken back. The
    /// values rise along it.
    queue: VecDeque<Placement>,
}

impl Retrograde {
    /// `None` unless the position is finite and plane, small enough, and needs no special rule.
    pub fn new(position: &Position, border: &Border) -> Option<Self> {
        let Border([Some(left), Some(right), Some(bottom), Some(top)]) = border else {
            return None;
        };
        let (game, [width, height]) = (position.game, [right - left + 1, top - bottom + 1]);
        let is_plain = game.dimensions() == 2 && game.takes_by_replacement();
        (is_plain && position.families.is_empty() && position.special_rule().is_none())
            .then_some(())?;
        (&width * &height).to_usize().filter(|area| (1..=SQUARES).contains(area))?;
        let (width, height) = (width.to_i64()?, height.to_i64()?);
        let (mut voids, pieces): (Vec<_>, Vec<_>) =
            position.pieces.iter().partition(|(_, piece)| *piece == Piece::Void);
        voids.sort_unstable();
        let all =
            (0..width).flat_map(|x| (0..height).map(move |y| Square::new(left + x, bottom + y)));
        let open = all.filter(|at| voids.binary_search_by_key(&at, |(void, _)| void).is_err());
        let squares: Vec<_> = [Square::new(left - 1, 0)].into_iter().chain(open).collect();
        let count = squares.len().checked_pow(u32::try_from(pieces.len()).ok()?)?;
        (pieces.len() <= PIECES && count <= PLACEMENTS).then_some(())?;

        let number =
            |at: &Square| squares.binary_search(at).map_or(0, |at| u16::try_from(at).unwrap_or(0));
        let way = |movement: &Movement| {
            let next = |by: i64| {
                squares.iter().map(|at| number(&at.along(movement.step, &by.into()))).collect()
            };
            Way { movement: *movement, next: [1, -1].map(next) }
        };
        let ways = |piece| game.movements(piece).iter().map(way).collect();
        let men: Vec<_> = pieces.iter().map(|(_, piece)| (*piece, ways(*piece))).collect();
        let aims = |(_, ways): &(Piece, Vec<Way>)| {
            let aims = |from| {
                let mut targets = vec![false; squares.len()];
                for way in ways.iter().filter(|way| from != 0 && way.movement.captures) {
                    way.ray([from; PIECES], 0, 0).for_each(|to| targets[usize::from(to)] = true);
                }
                targets
            };
            squares.iter().map(number).map(aims).collect()
        };
        let aims = men.iter().map(aims).collect();
        let king = |side| men.iter().position(|(piece, _)| *piece == Piece::Of(side, Role::KING));
        let placement = std::array::from_fn(|man| pieces.get(man).map_or(0, |(at, _)| number(at)));
        let (kings, start) = (Side::BOTH.map(king), (placement, position.turn));
        Some(Self { squares, men, aims, kings, start, values: Vec::new(), queue: VecDeque::new() })
    }

    /// Whether the value is at most `depth`. `go_on` hears of the placements that were looked at
    /// since it was last called. What was learnt is kept.
    pub fn rule(&mut self, depth: u32, go_on: &dyn Fn(u64) -> bool) -> Result<Ruling, Stop> {
        let report = |steps: usize| go_on(steps as u64).then_some(()).ok_or(Stop::Interrupted);
        let count = self.men.iter().fold(1, |count, _| count * self.squares.len());
        while self.values.len() < count {
            (self.values.len()..count).take(BATCH).for_each(|index| self.seek_mate(index));
            report(BATCH)?;
        }
        let (depth_in_table, mut steps) = (u16::try_from(depth).map_err(|_| Stop::TooLarge)?, 0);
        while let Some(&lost) = self.queue.front()
            && self.value(&lost, Side::Black) < depth_in_table
        {
            self.queue.pop_front();
            steps += self.take_back(&lost);
            if steps >= BATCH {
                report(std::mem::take(&mut steps))?;
            }
        }
        let value = self.value(&self.start.0, self.start.1);
        Ok(Ruling { depth, mates: value != UNKNOWN && value <= depth_in_table })
    }

    /// After a ruling that White mates: a quickest attack against a longest defence.
    pub fn line(&self) -> Vec<Move> {
        let ((mut now, mut turn), mut line) = (self.start, Vec::new());
        loop {
            let (moves, value) = (self.moves(now, turn), |(_, next): &_| self.value(next, !turn));
            let best =
                if turn == Side::White { moves.min_by_key(value) } else { moves.max_by_key(value) };
            let Some((man, next)) = best.filter(|best| value(best) != UNKNOWN) else { return line };
            let [from, to] = [now, next].map(|at| self.squares[usize::from(at[man])].clone());
            line.push(Move::new(from, to));
            (now, turn) = (next, !turn);
        }
    }

    fn index(&self, at: &Placement) -> usize {
        let squares = at[..self.men.len()].iter().rev();
        squares.fold(0, |index, square| index * self.squares.len() + usize::from(*square))
    }

    fn value(&self, at: &Placement, turn: Side) -> u16 {
        self.values[self.index(at)][turn as usize]
    }

    fn set(&mut self, at: &Placement, turn: Side, value: u16) {
        let index = self.index(at);
        self.values[index][turn as usize] = value;
    }

    /// Adds the next placement to the table.
    fn seek_mate(&mut self, mut index: usize) {
        let at: Placement = std::array::from_fn(|_| {
            let square = index % self.squares.len();
            index /= self.squares.len();
            u16::try_from(square).unwrap_or(0)
        });
        let is_mate = (0..PIECES).all(|man| at[man] == 0 || !at[..man].contains(&at[man]))
            && self.kings.iter().flatten().all(|king| at[*king] != 0)
            && self.in_check(&at, Side::Black)
            && !self.in_check(&at, Side::White)
            && self.moves(at, Side::Black).next().is_none();
        self.values.push([UNKNOWN, if is_mate { 0 } else { UNKNOWN }]);
        self.queue.extend(is_mate.then_some(at));
    }

    /// White wins wherever he can move to `lost`. Black is then lost wherever that was his last
    /// move not known to lose. Gives the number of placements that were looked at.
    fn take_back(&mut self, lost: &Placement) -> usize {
        let (value, mut steps) = (self.value(lost, Side::Black) + 1, 1);
        for won in self.origins(lost, Side::White) {
            self.set(&won, Side::White, value);
            for before in self.origins(&won, Side::Black) {
                let is_won = |(_, next)| self.value(&next, Side::White) != UNKNOWN;
                if self.moves(before, Side::Black).all(is_won) {
                    self.set(&before, Side::Black, value);
                    self.queue.push_back(before);
                }
                steps += 4;
            }
        }
        steps
    }

    /// The pieces of a side that are on the board, each with each of its ways.
    fn ways(&self, at: Placement, side: Side) -> impl Iterator<Item = (usize, &Way)> {
        let own = self.men.iter().enumerate();
        let own = own.filter(move |(man, (piece, _))| piece.side() == Some(side) && at[*man] != 0);
        own.flat_map(|(man, (_, ways))| ways.iter().map(move |way| (man, way)))
    }

    fn in_check(&self, at: &Placement, side: Side) -> bool {
        let Some(king) = self.kings[side as usize].map(|king| at[king]) else { return false };
        self.men.iter().enumerate().any(|(man, (piece, ways))| {
            let hits =
                |way: &Way| way.movement.captures && way.ray(*at, man, 0).any(|to| to == king);
            piece.side() != Some(side)
                && self.aims[man][usize::from(at[man])][usize::from(king)]
                && ways.iter().any(hits)
        })
    }

    /// The legal moves: which piece moves, and the placement after it.
    fn moves(&self, at: Placement, side: Side) -> impl Iterator<Item = (usize, Placement)> {
        self.ways(at, side).flat_map(move |(man, way)| {
            way.ray(at, man, 0).filter_map(move |to| {
                let (mut next, victim) = (at, at.iter().position(|square| *square == to));
                way.movement.may_end_on(side, victim.map(|it| self.men[it].0)).then_some(())?;
                victim.into_iter().for_each(|victim| next[victim] = 0);
                next[man] = to;
                (!self.in_check(&next, side)).then_some((man, next))
            })
        })
    }

    /// The legal positions of unknown value from which a move of this side leads to the placement.
    fn origins(&self, at: &Placement, side: Side) -> Vec<Placement> {
        let mut origins = Vec::new();
        let taken = (0..self.men.len()).filter(|man| at[*man] == 0).map(Some);
        for victim in taken.chain([None]) {
            let held = victim.map(|victim| self.men[victim].0);
            for (man, way) in self.ways(*at, side).filter(|it| it.1.movement.may_end_on(side, held))
            {
                for from in way.ray(*at, man, 1).filter(|from| !at.contains(from)) {
                    let mut before = *at;
                    victim.into_iter().for_each(|victim| before[victim] = at[man]);
                    before[man] = from;
                    if self.value(&before, side) == UNKNOWN && !self.in_check(&before, !side) {
                        origins.push(before);
                    }
                }
            }
        }
        origins
    }
}

impl Way {
    /// The squares that a piece comes to forwards (0) or backwards (1), up to the first that is held.
    fn ray(&self, at: Placement, man: usize, sense: usize) -> impl Iterator<Item = u16> {
        let next = move |from: u16| Some(self.next[sense][usize::from(from)]).filter(|to| *to != 0);
        std::iter::successors(next(at[man]), move |square| {
            (self.movement.slides && !at.contains(square)).then(|| next(*square))?
        })
    }
}

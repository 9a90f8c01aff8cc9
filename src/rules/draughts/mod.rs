//! The referee's rules for draughts.

mod survey;

use super::leg::{Leg, is_odd};
use super::variant::{Standing, Variant};
use super::{Board, Illegal};
use crate::arith::Int;
use crate::board::{Finish, Jumps, Move, Piece, Route, Side, Square, Step, TooHard};

/// A leg of up to this many squares is played piece by piece, and a longer one over families
/// as a whole.
const SHORT: i64 = 128;

/// The most moves, and the most hops in one, that are listed for a finite position.
const MOVES: usize = 100_000;
const HOPS: usize = 100_000;

impl Variant for Jumps {
    fn play(&self, board: &mut Board, piece: Piece, play: &Move) -> Result<Option<Piece>, Illegal> {
        let is_step = |step: Step| play.from.along(step, &Int::ONE) == play.to;
        if play.route.is_plain() && board.game().steps(piece).any(is_step) {
            board.step(*self, piece, play).map(|()| None)
        } else {
            board.jump(*self, piece, play)
        }
    }

    /// The escape is a step, or else the first hop of a jump.
    fn standing(&self, board: &Board) -> Result<Standing, TooHard> {
        let found =
            board.find_move(true)?.map_or_else(|| board.find_move(false), |hop| Ok(Some(hop)))?;
        Ok(found.map_or(Standing::Lost, Standing::Escapes))
    }
}

impl Board {
    fn step(&mut self, rules: Jumps, piece: Piece, play: &Move) -> Result<(), Illegal> {
        if let Some(other) = self.get(&play.to) {
            return Err(Illegal::Blocked(play.to.clone(), other));
        } else if rules.must_jump
            && let Some(hop) = self.find_move(true).map_err(Illegal::Unknown)?
        {
            return Err(Illegal::MustJump(hop.from, hop.to));
        }
        self.write(&play.from, None);
        self.write(&play.to, Some(piece));
        Ok(())
    }

    fn jump(&mut self, rules: Jumps, piece: Piece, play: &Move) -> Result<Option<Piece>, Illegal> {
        let mut first = None;
        self.write(&play.from, None);
        for (from, to, endless) in play.route.legs(&play.from, &play.to) {
            let leg = Leg::new(self.game().movements(piece), from, to, endless)
                .filter(|_| play.route.finish != Finish::Unlisted)
                .ok_or_else(|| Illegal::WrongShape(Move::new(from.clone(), to.clone()), piece))?;
            first = first.or_else(|| self.get(&from.along(leg.step, &Int::ONE)));
            self.jump_leg(leg)?;
        }
        if play.route.finish == Finish::Lands {
            if rules.must_continue
                && let Some(next) = self.hops(&play.to, piece).next()
            {
                return Err(Illegal::MustContinue(play.to.clone(), next));
            }
            self.write(&play.to, Some(piece));
        }
        Ok(first)
    }

    /// Takes the pieces of one leg off the board.
    fn jump_leg(&mut self, leg: Leg) -> Result<(), Illegal> {
        let is_short = |length: &i64| *length <= SHORT || self.start().families.is_empty();
        let Some(length) = leg.length.as_ref().and_then(Int::to_i64).filter(is_short) else {
            if let Some(obstacle) = self.first_obstacle(&leg).map_err(Illegal::Unknown)? {
                return Err(obstacle);
            }
            self.sweep(leg);
            return Ok(());
        };
        for gone in (1..=length).map(Int::new) {
            self.obstacle(&leg, &gone).map_or(Ok(()), Err)?;
            if is_odd(&gone) {
                self.write(&leg.from.along(leg.step, &gone), None);
            }
        }
        Ok(())
    }

    /// What is wrong with the square that lies so far along a leg.
    pub(super) fn obstacle(&self, leg: &Leg, gone: &Int) -> Option<Illegal> {
        let square = leg.from.along(leg.step, gone);
        match (self.get(&square), is_odd(gone)) {
            (found, true) if found.and_then(Piece::side) == Some(!self.turn()) => None,
            (found, true) => Some(Illegal::NothingToJump(square, found)),
            (found, false) => found.map(|piece| Illegal::Blocked(square, piece)),
        }
    }

    /// Where a piece on `from` lands after one hop over an enemy.
    pub(super) fn hops(&self, from: &Square, piece: Piece) -> impl Iterator<Item = Square> {
        self.game().steps(piece).filter_map(move |step| {
            let enemy = self.get(&from.along(step, &Int::ONE))?.side()?;
            let to = from.along(step, &Int::new(2));
            (Some(!enemy) == piece.side() && self.get(&to).is_none()).then_some(to)
        })
    }

    pub(super) fn steps(&self, from: &Square, piece: Piece) -> impl Iterator<Item = Square> {
        let ends = self.game().steps(piece).map(|step| from.along(step, &Int::ONE));
        ends.filter(|to| self.get(to).is_none())
    }

    /// The pieces of a side that are in no family.
    pub(super) fn singles(&self, side: Side) -> impl Iterator<Item = (&Square, Piece)> {
        let start = self.start().pieces.iter().map(|(at, piece)| (at, Some(*piece)));
        let is_own = move |piece: &Option<Piece>| piece.and_then(Piece::side) == Some(side);
        let unmoved = start.filter(move |(at, piece)| is_own(piece) && self.get(at) == *piece);
        let placed = self.changed().filter(move |(_, piece)| is_own(piece));
        unmoved.chain(placed).filter_map(|(at, piece)| Some((at, piece?)))
    }

    /// Every legal move in a game of draughts that has no families, the jumps first.
    pub fn jumping_moves(&mut self, rules: Jumps) -> Result<Vec<Move>, TooHard> {
        let own: Vec<_> = self.singles(self.turn()).map(|(at, it)| (at.clone(), it)).collect();
        let mut moves = Vec::new();
        for (from, piece) in &own {
            if self.hops(from, *piece).next().is_some() {
                self.set(from, None);
                let listed = self.list_jumps(rules, *piece, &mut vec![from.clone()], &mut moves);
                self.set(from, Some(*piece));
                listed?;
            }
        }
        if moves.is_empty() || !rules.must_jump {
            for (from, piece) in &own {
                moves.extend(self.steps(from, *piece).map(|to| Move::new(from.clone(), to)));
            }
        }
        Ok(moves)
    }

    /// Adds the jumps that start with the hops of `path`.
    fn list_jumps(
        &mut self,
        rules: Jumps,
        piece: Piece,
        path: &mut Vec<Square>,
        moves: &mut Vec<Move>,
    ) -> Result<(), TooHard> {
        let at = path[path.len() - 1].clone();
        let ends: Vec<_> = self.hops(&at, piece).collect();
        if moves.len() >= MOVES || path.len() > HOPS {
            return Err(TooHard(format!("there are more than {MOVES} jumps to list")));
        } else if path.len() > 1 && (ends.is_empty() || !rules.must_continue) {
            let turns = path.windows(3).filter(|three| between(&three[0], &three[2]) != three[1]);
            let via = turns.map(|three| three[1].clone()).collect();
            let route = Route { via, finish: Finish::Lands };
            moves.push(Move { route, ..Move::new(path[0].clone(), at.clone()) });
        }
        for to in ends {
            let over = between(&at, &to);
            let taken = self.get(&over);
            self.set(&over, None);
            path.push(to);
            let listed = crate::parallel::grow_stack(64 << 10, 1 << 20, || {
                self.list_jumps(rules, piece, path, moves)
            });
            path.pop();
            self.set(&over, taken);
            listed?;
        }
        Ok(())
    }
}

fn between(a: &Square, b: &Square) -> Square {
    let middle = |a: &Int, b: &Int| (a + b).div_floor(&Int::new(2));
    Square::new(middle(&a.x, &b.x), middle(&a.y, &b.y))
}

//! One way of attacking the king, and the moves that bring a piece onto it.

use std::collections::BTreeSet;

use crate::arith::Int;
use crate::board::{Move, Movement, Piece, Role, Square, Step};
use crate::rules::Board;

/// A piece that is not known beforehand is found only if it can check from this near.
pub const NEAR: i64 = 4;

/// The squares from which one movement of the side to move leads to the other king.
pub struct Approach<'a> {
    board: &'a Board,
    king: &'a Square,
    way: &'a Movement,
    /// The piece nearest the king, and its distance.
    first: Option<(Int, Piece)>,
}

impl<'a> Approach<'a> {
    pub fn new(board: &'a Board, king: &'a Square, way: &'a Movement) -> Self {
        let first = match way.slides {
            true => board.first_on_ray(king, -way.step),
            false => board.get(&king.along(-way.step, &Int::ONE)).map(|piece| (Int::ONE, piece)),
        };
        Self { board, king, way, first }
    }

    fn square(&self, distance: &Int) -> Square {
        self.king.along(-self.way.step, distance)
    }

    /// A check comes from before the first piece, or from its square if it can be taken.
    fn is_open(&self, distance: &Int) -> bool {
        let is_reached = |(at, piece): &(Int, Piece)| {
            distance < at || distance == at && piece.side() == Some(!self.board.turn())
        };
        distance.is_positive() && self.first.as_ref().is_none_or(is_reached)
    }

    /// Whether the piece would check from this distance.
    fn strikes(&self, piece: Piece, distance: &Int) -> bool {
        let fits = |movement: &Movement| {
            movement.captures
                && movement.step == self.way.step
                && (movement.slides || *distance == Int::ONE)
        };
        piece.side() == Some(self.board.turn())
            && piece.role() != Some(Role::KING)
            && self.board.game().movements(piece).iter().any(fits)
    }

    /// The checks by one piece, as if nothing stood in its way.
    pub fn add_moves_of(&self, from: &Square, piece: Piece, moves: &mut BTreeSet<Move>) {
        let is_post = |at: &Int| self.is_open(at) && self.strikes(piece, at);
        if is_post(&Int::ONE) {
            let movements = self.board.game().movements(piece).iter();
            let meetings =
                movements.filter_map(|movement| meeting(self.king, -self.way.step, from, movement));
            moves.extend(
                meetings.filter(is_post).map(|at| Move::new(from.clone(), self.square(&at))),
            );
        }
    }

    /// The checks from near the king, by any piece. Gives the number of squares that were searched.
    pub fn add_near_moves(&self, moves: &mut BTreeSet<Move>) -> usize {
        let (board, mut looks) = (self.board, 0);
        for at in (1..=NEAR).map(Int::new).filter(|at| self.is_open(at)) {
            let (to, strikes) = (self.square(&at), |piece| self.strikes(piece, &at));
            if board.kinds().pieces(board.game().roles()).any(strikes) {
                let movers = board.reaching(&to, board.turn(), |_| true).into_iter();
                let movers = movers.filter(|from| board.get(from).is_some_and(strikes));
                moves.extend(movers.map(|from| Move::new(from, to.clone())));
                looks += 1;
            }
        }
        looks
    }

    /// The first piece with its square, and the square of a slider that would check but for it.
    pub fn battery(&self) -> Option<(Square, Piece, Square)> {
        let (at, screen) = self.first.as_ref().filter(|_| self.way.slides)?;
        let (further, behind) = self.board.first_on_ray(&self.square(at), -self.way.step)?;
        let distance = at + further;
        self.strikes(behind, &distance).then(|| (self.square(at), *screen, self.square(&distance)))
    }
}

/// How many steps from `origin` a piece on `from` meets that line by this movement, on an empty board.
fn meeting(origin: &Square, step: Step, from: &Square, movement: &Movement) -> Option<Int> {
    let (gap, by) =
        ([&from.x - &origin.x, &from.y - &origin.y, &from.z - &origin.z], movement.step.0);
    let cross = |a: usize, b: usize| step.0[a] * by[b] - step.0[b] * by[a];
    let (at, steps) = if movement.slides {
        let (a, b) = [(0, 1), (0, 2), (1, 2)].into_iter().find(|(a, b)| cross(*a, *b) != 0)?;
        let solve =
            |way: [i64; 3]| (&gap[a] * way[b] - &gap[b] * way[a]).div_floor(&cross(a, b).into());
        (solve(by), solve(step.0))
    } else {
        (Int::ONE, Int::ONE)
    };
    (steps.is_positive() && origin.along(step, &at) == from.along(movement.step, &steps))
        .then_some(at)
}

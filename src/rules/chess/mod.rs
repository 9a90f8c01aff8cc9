//! The referee's rules for chess: a piece takes by moving onto another, and no king is left in check.

mod evasions;
mod rays;
mod special;
mod stretches;
#[cfg(test)]
mod tests;
mod windings;

pub use rays::Ray;
pub use special::NO_PROMOTION;
pub use stretches::Stretch;
pub use windings::{Windings, arcs, directions, is_prime};

use super::variant::{Standing, Variant};
use super::{Board, Illegal};
use crate::board::{Move, Piece, Role, Side, TooHard};

pub struct Chess;

impl Variant for Chess {
    fn play(&self, board: &mut Board, piece: Piece, play: &Move) -> Result<Option<Piece>, Illegal> {
        let (side, taken) = (board.turn(), board.get(&play.to));
        let taken = if board.is_special() {
            board.play_special(piece, play)?
        } else {
            board.leaps_or_rides(piece, play, taken)?;
            board.write(&play.from, None);
            board.write(&play.to, Some(piece));
            taken
        };
        board.stays_safe(side)?;
        board.note_safe(side);
        Ok(taken)
    }

    fn standing(&self, board: &Board) -> Result<Standing, TooHard> {
        if board.has_lost_otherwise() {
            return Ok(Standing::Lost);
        } else if !board.in_check(board.turn()) {
            return Ok(Standing::NotInCheck);
        }
        let mut board = board.fork();
        let first = if board.is_special() { board.some_move()? } else { board.first_evasion()? };
        Ok(first.map_or(Standing::Lost, Standing::Escapes))
    }
}

impl Board {
    /// That the piece makes the move by one of its movements, with no thought for its king.
    fn leaps_or_rides(&self, piece: Piece, play: &Move, met: Option<Piece>) -> Result<(), Illegal> {
        let Move { from, to, route, .. } = play;
        let shape = self.movement(piece, play).filter(|_| route.is_plain());
        let (movement, length) = shape.ok_or_else(|| Illegal::WrongShape(play.clone(), piece))?;
        if let Some((distance, blocker)) = self.blocker(from, movement.step, &length) {
            return Err(Illegal::Blocked(from.along(movement.step, &distance), blocker));
        }
        match met {
            _ if self.may_end_on(&movement, self.turn(), met) => Ok(()),
            None => Err(Illegal::NothingToTake(to.clone())),
            Some(other) => Err(Illegal::Occupied(to.clone(), other)),
        }
    }

    /// That the side is not in check.
    fn stays_safe(&self, side: Side) -> Result<(), Illegal> {
        let check = match self.is_special() {
            true => self.checks(side).into_iter().next(),
            false => {
                let checker = self.checkers(side).into_iter().next();
                checker.and_then(|from| Some(Move::new(from, self.king(side)?.clone())))
            }
        };
        let exposure = check.and_then(|it| {
            let by = self.get(&it.from)?;
            let royal = self.get(&it.to).and_then(Piece::role).unwrap_or(Role::KING);
            Some(Illegal::Exposes(it, by, royal))
        });
        exposure.map_or(Ok(()), Err)
    }
}

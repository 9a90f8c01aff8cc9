//! Between the moves of a proof and those of the board.

use super::context::Context;
use crate::arith::Int;
use crate::board::{Finish, Move, Piece, Role, Route, Square, Step};
use crate::follow::Stop;
use crate::follow::legs::{Leg, legs};
use crate::kernel::{self, Kind, Listed, Listing, Proof};
use crate::rules::Board;

impl<'a> Context<'a> {
    /// The move that a rule names, if it names one, and the proof for what follows.
    pub fn own_move(&mut self, proof: &'a Proof) -> Option<(Move, &'a Proof)> {
        match proof {
            Proof::Move { play, next, .. } => {
                let to = play.from.along(play.step, &play.length).evaluate(&self.values);
                Some((Move::new(play.from.evaluate(&self.values), to), next))
            }
            Proof::Jump { from, legs, next, .. } => {
                Some((self.jump(from.evaluate(&self.values), legs)?, next))
            }
            Proof::Attack(outcomes) => {
                let (play, outcome) = self.fight.as_mut()?.attack()?;
                Some((play, &outcomes.get(outcome)?[1]))
            }
            _ => None,
        }
    }

    fn jump(&self, from: Square, legs: &[kernel::Leg]) -> Option<Move> {
        let (mut at, mut via) = (from.clone(), Vec::new());
        for kernel::Leg { step, hops } in legs {
            let hops = hops.as_ref().map_or(Int::ONE, |it| it.evaluate(&self.values));
            at = at.along(*step, &(hops * 2));
            via.push(at.clone());
        }
        let finish = if legs.last()?.hops.is_some() { Finish::Lands } else { Finish::Endless };
        let mut play = Move::new(from, via.pop()?);
        play.route = Route { via, finish };
        Some(play)
    }

    /// The proof that some listings have for what follows a legal move.
    pub fn any_move(
        &mut self,
        listings: &'a [Listing],
        board: &Board,
        piece: Piece,
        play: &Move,
    ) -> Result<&'a Proof, Stop> {
        let role = piece.role().ok_or(Stop::Uncovered)?;
        if board.game().is_jump(piece, play) {
            return self.any_jump(listings, role, play);
        }
        let (movement, length) = board.movement(piece, play).ok_or(Stop::Uncovered)?;
        let proof =
            self.listed(listings, (role, movement.step, Kind::Plain), &play.from, length)?;
        let Proof::Inside(next) = proof else { return Ok(proof) };
        let fight = self.fight.as_mut().ok_or(Stop::Uncovered)?;
        fight.defend(piece.into(), play).ok_or(Stop::Uncovered)?;
        Ok(next)
    }

    fn any_jump(
        &mut self,
        mut listings: &'a [Listing],
        role: Role,
        play: &Move,
    ) -> Result<&'a Proof, Stop> {
        let mut rest = None;
        for Leg { from, step, hops } in legs(play) {
            let kind = if hops.is_some() { Kind::Leg } else { Kind::Endless };
            let proof =
                self.listed(listings, (role, step, kind), &from, hops.unwrap_or(Int::ONE))?;
            (rest, listings) = match proof {
                Proof::Onwards { stop, turns } => (Some(&**stop), &turns[..]),
                other => (Some(other), &[][..]),
            };
        }
        rest.ok_or(Stop::Uncovered)
    }

    /// Names the square and the length, and goes into the case that covers them.
    fn listed(
        &mut self,
        listings: &'a [Listing],
        gait: (Role, Step, Kind),
        from: &Square,
        length: Int,
    ) -> Result<&'a Proof, Stop> {
        self.square(from);
        self.variable(length.clone());
        let covers = |it: &&Listed| {
            self.meets(&it.guard)
                && it.from.evaluate(&self.values) == *from
                && it.length.evaluate(&self.values) == length
        };
        let listing = listings.iter().find(|it| (it.role, it.step, it.kind) == gait);
        let case = listing.and_then(|it| it.cases.iter().find(covers)).ok_or(Stop::Uncovered)?;
        self.learn(&case.proof)
    }
}

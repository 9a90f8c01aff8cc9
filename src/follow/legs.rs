//! A jump as its longest straight legs, however it was written.

use crate::arith::Int;
use crate::board::{Game, Move, Square, Step};

#[derive(PartialEq, Eq)]
pub struct Leg {
    pub from: Square,
    pub step: Step,
    /// `None` if it is endless.
    pub hops: Option<Int>,
}

pub fn legs(play: &Move) -> Vec<Leg> {
    let mut legs = Vec::<Leg>::new();
    for (from, to, is_endless) in play.route.legs(&play.from, &play.to) {
        let (across, up) = (&to.x - &from.x, &to.y - &from.y);
        let step = Step([across.signum(), up.signum(), 0]);
        let hops = (!is_endless).then(|| across.abs().div_floor(&Int::new(2)));
        match legs.last_mut().filter(|last| last.step == step) {
            Some(last) => last.hops = last.hops.take().zip(hops).map(|(old, new)| old + &new),
            None => legs.push(Leg { from: from.clone(), step, hops }),
        }
    }
    legs
}

pub fn is_same(game: Game, first: &Move, second: &Move) -> bool {
    first == second || game.has_routes() && legs(first) == legs(second)
}

//! The moves that could mate at once, which are far fewer than all moves.
//!
//! Lift the black king and the piece that is to move. Of the nine squares round the king, call one
//! *open* if White's other pieces do not attack it and no black piece or void fills it. Putting the
//! piece down again uncovers no attack, so to mate it must itself attack every open square.

use super::army::{Army, Man, Plan, offset};
use super::cover::{BLOCK, FAR, post};
use super::term::Zone;
use crate::board::Side;

/// Adds plans that between them hold every mate in one by this white piece.
pub fn mating_plans(army: &mut Army, man: usize, zone: &mut Zone, plans: &mut Vec<Plan>) {
    let (mover, [x, y]) = (army.men[man], army.centre());
    let king = army.black_king;
    (army.men[man].taken, army.men[king].taken) = (true, true);
    let mut left = u128::MAX;
    for ([dx, dy], cover) in BLOCK.into_iter().zip(army.cover(&mover).posts) {
        let (spot, mark) = ([x + dx, y + dy], zone.rows.len());
        let filled = |number: usize| army.men[number].piece.side() != Some(Side::White);
        if left & !cover == 0
            || !army.admits(spot, zone)
            || army.is_attacked(spot, Side::White, zone)
            || army.occupant(spot, zone).is_some_and(filled)
        {
            // To overlook an open square only keeps more plans, so this needs no reason.
            zone.rows.truncate(mark);
        } else {
            left &= cover;
        }
    }
    (army.men[man].taken, army.men[king].taken) = (false, false);
    if left != 0 && (left & FAR != 0 || mover.leaps()) {
        plans.extend((0..mover.movements.len()).map(|movement| Plan {
            man,
            movement,
            distance: None,
        }));
        return;
    }
    let mover = Man { at: offset([x, y], mover.at), ..mover };
    while left != 0 {
        let [x, y] = post(left.trailing_zeros());
        let aim = mover.aim([x.into(), y.into()], zone);
        plans.extend(aim.map(|(movement, distance)| Plan {
            man,
            movement,
            distance: Some(distance),
        }));
        left &= left - 1;
    }
}

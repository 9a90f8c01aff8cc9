//! The moves that could mate at once, which are far fewer than all moves.
//!
//! Lift the black king and the piece that is to move. Of the nine squares round the king, call one
//! *open* if White's other pieces do not attack it and no black piece or void fills it. Putting the
//! piece down again uncovers no attack, so to mate it must itself attack every open square.
//! That does not hold of castling, promotion and en passant, which are always tried.

use super::army::{Army, Plan};
use super::cover::{BLOCK, Cover, FAR, post};
use super::man::{Man, offset};
use super::term::Zone;
use crate::board::Side;

/// Adds plans that between them hold every mate in one by this white piece.
pub fn mating_plans(army: &mut Army, man: usize, zone: &mut Zone, plans: &mut Vec<Plan>) {
    let (mover, [x, y]) = (army.men[man], army.centre());
    if army.special.is_some() {
        let is_special = |plan: &Plan| match mover.is_pawn() {
            true => {
                let promotes = !army.promotions(&mover, mover.movement(plan.movement)).is_empty();
                promotes || army.en_passant.is_some()
            }
            false => plan.movement >= mover.movements.len(),
        };
        plans.extend(army.plans(man).filter(is_special));
    }
    let king = army.black_king;
    (army.men[man].taken, army.men[king].taken) = (true, true);
    let (mut left, mut open, Cover { posts, patterns }) = (u128::MAX, 0, army.cover(&mover));
    for (at, ([dx, dy], &cover)) in BLOCK.into_iter().zip(posts).enumerate() {
        let (spot, mark) = ([x + dx, y + dy], zone.rows.len());
        let filled = |number: usize| army.men[number].piece.side() != Some(Side::White);
        if left & !cover == 0 && cover != u128::MAX
            || !army.admits(spot, zone)
            || army.is_attacked(spot, Side::White, zone)
            || army.occupant(spot, zone).is_some_and(filled)
        {
            // To overlook an open square only keeps more plans, so this needs no reason.
            zone.rows.truncate(mark);
        } else {
            (left, open) = (left & cover, open | 1 << at);
        }
    }
    let is_possible = left != 0 && patterns.iter().any(|it| open & !it.squares == 0);
    (army.men[man].taken, army.men[king].taken) = (false, false);
    if !is_possible {
        return;
    } else if left & FAR != 0 || mover.leaps() {
        return plans.extend(army.plans(man));
    }
    let mover = Man { at: offset([x, y], mover.at), ..mover };
    while left != 0 {
        let [x, y] = post(left.trailing_zeros());
        let aim = mover.aim([x.into(), y.into()], zone);
        plans.extend(aim.map(|(movement, distance)| Plan::new(man, movement, Some(distance))));
        left &= left - 1;
    }
}

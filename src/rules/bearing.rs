//! Which squares can have a part in a check. On a large board, few do.

use crate::arith::Int;
use crate::board::{Contents, Game, Piece, Position, Role, Square};

/// How far from a king, off a queen's lines, one of these pieces can have a part in a check.
pub fn reach(game: Game, kinds: Contents) -> i64 {
    let is_on_line = |step: [i64; 3]| step.iter().all(|by| by.abs() <= 1);
    let mut ways = kinds.pieces(game.roles()).flat_map(|piece| game.movements(piece));
    if ways.all(|it| !it.slides || is_on_line(it.step.0)) { game.reach() } else { i64::MAX }
}

/// False only if nothing on the square could attack the king, or stand in the way of an attack.
#[inline(always)]
pub fn bears_on(square: &Square, king: &Square, reach: i64) -> bool {
    let gap = |a: &Int, b: &Int| Some(a.to_i64()?.abs_diff(b.to_i64()?));
    let gaps = (gap(&square.x, &king.x), gap(&square.y, &king.y), gap(&square.z, &king.z));
    let (Some(x), Some(y), Some(z)) = gaps else { return true };
    let distance = x.max(y).max(z);
    distance.min(i64::MAX.unsigned_abs()) <= reach.unsigned_abs()
        || [x, y, z].iter().all(|gap| *gap == 0 || *gap == distance)
}

/// The position with its kings, but without single pieces that have no bearing on whether the
/// waiting side is in check. It must need no special rule.
pub fn bearing_on_check(position: &Position) -> Position {
    let (waiting, families) = (Piece::Of(!position.turn, Role::KING), position.families.clone());
    if families.iter().any(|family| family.piece == waiting) {
        return position.clone();
    }
    let king = position.pieces.iter().find(|(_, piece)| *piece == waiting);
    let (mut pieces, reach) = (Vec::new(), reach(position.game, position.kinds()));
    for (square, piece) in &position.pieces {
        if piece.role() == Some(Role::KING)
            || king.is_some_and(|(king, _)| bears_on(square, king, reach))
        {
            pieces.push((square.clone(), *piece));
        }
    }
    position.with(pieces, families)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_the_king_bears_on_it() {
        let king = Square::new(7, -3);
        for movement in Game::CHESS.pieces().flat_map(|piece| Game::CHESS_3D.movements(piece)) {
            let far = [2.into(), 1000.into(), Int::new(10).pow(30)];
            for steps in far.iter().filter(|_| movement.slides).chain([&Int::ONE]) {
                assert!(bears_on(&king.along(-movement.step, steps), &king, 2), "{movement:?}");
            }
        }
        assert!(!bears_on(&Square::new(10, -2), &king, 2));
    }
}

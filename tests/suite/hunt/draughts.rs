//! The rules of draughts, on a finite board.

use super::board::{Board, Piece, Route, Square, along, belongs};

fn steps(piece: Piece) -> &'static [Square] {
    match piece {
        'M' => &[(1, 1), (-1, 1)],
        'm' => &[(1, -1), (-1, -1)],
        _ => &[(1, 1), (-1, 1), (1, -1), (-1, -1)],
    }
}

fn moved(board: &Board, from: Square, to: Square) -> Board {
    let mut next = board.clone();
    next.put(to, board.at(from));
    next.put(from, None);
    next
}

pub fn moves(board: &Board, must_jump: bool, must_continue: bool) -> Vec<(Route, Board)> {
    let mut moves = Vec::new();
    for (from, piece) in board.army(board.white_to_move) {
        jumps(board, piece, &[from], must_continue, &mut moves);
    }
    if moves.is_empty() || !must_jump {
        for (from, piece) in board.army(board.white_to_move) {
            let ends = steps(piece).iter().map(|step| along(from, *step, 1));
            let free = ends.filter(|to| board.at(*to).is_none());
            moves.extend(free.map(|to| (vec![from, to], moved(board, from, to).passed())));
        }
    }
    moves
}

/// Adds the jumps that begin with the hops of `path`, which have been made on the board.
fn jumps(
    board: &Board,
    piece: Piece,
    path: &[Square],
    must_continue: bool,
    moves: &mut Vec<(Route, Board)>,
) {
    let (from, known) = (path[path.len() - 1], moves.len());
    for step in steps(piece) {
        let (over, to) = (along(from, *step, 1), along(from, *step, 2));
        let is_enemy = board.at(over).is_some_and(|it| belongs(it, !board.white_to_move));
        if is_enemy && board.at(to).is_none() {
            let mut next = moved(board, from, to);
            next.put(over, None);
            jumps(&next, piece, &[path, &[to]].concat(), must_continue, moves);
        }
    }
    if path.len() > 1 && (moves.len() == known || !must_continue) {
        let turns = path.windows(3).filter(|it| along(it[0], it[2], 1) != along(it[1], it[1], 1));
        let route = [path[0]].into_iter().chain(turns.map(|it| it[1])).chain([from]);
        moves.push((route.collect(), board.passed()));
    }
}

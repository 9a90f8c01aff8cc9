//! The rules of chess.

use super::board::{Board, Piece, Route, Square, along, belongs};

const STRAIGHT: [Square; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const SLANTING: [Square; 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];
const LEAPS: [Square; 8] = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

pub fn slides(piece: Piece) -> bool {
    "qrbQRB".contains(piece)
}

/// The ways in which a piece goes or takes.
pub fn steps(piece: Piece) -> Vec<Square> {
    match piece {
        'P' => vec![(0, 1), (1, 1), (-1, 1)],
        'p' => vec![(0, -1), (1, -1), (-1, -1)],
        'N' | 'n' => LEAPS.into(),
        'B' | 'b' => SLANTING.into(),
        'R' | 'r' => STRAIGHT.into(),
        _ => [STRAIGHT, SLANTING].concat(),
    }
}

fn reaches(board: &Board, piece: Piece, from: Square, to: Square, takes: bool) -> bool {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let far = dx.abs().max(dy.abs());
    let (straight, slanting) = (dx == 0 || dy == 0, dx.abs() == dy.abs());
    let clear = || (1..far).all(|n| board.at(along(from, (dx.signum(), dy.signum()), n)).is_none());
    far > 0
        && match piece.to_ascii_lowercase() {
            'p' => dy == if piece == 'P' { 1 } else { -1 } && dx.abs() == i64::from(takes),
            'n' => (dx * dy).abs() == 2,
            'b' => slanting && clear(),
            'r' => straight && clear(),
            'q' => (straight || slanting) && clear(),
            _ => far == 1,
        }
}

pub fn in_check(board: &Board, white: bool) -> bool {
    let Some((king, _)) = board.army(white).find(|(_, piece)| "kK".contains(*piece)) else {
        return false;
    };
    let near = board.scenery.iter().flat_map(|_| SLANTING.into_iter().chain(LEAPS));
    let near = near.map(|step| along(king, step, 1)).filter_map(|at| Some((at, board.at(at)?)));
    (board.army(!white).chain(near))
        .any(|(at, piece)| belongs(piece, !white) && reaches(board, piece, at, king, true))
}

pub fn after(board: &Board, from: Square, to: Square) -> Option<Board> {
    let (white, victim) = (board.white_to_move, board.at(to));
    let piece = board.at(from).filter(|piece| belongs(*piece, white))?;
    if victim.is_some_and(|victim| !belongs(victim, !white) || "kK".contains(victim))
        || !reaches(board, piece, from, to, victim.is_some())
    {
        return None;
    }
    let mut next = board.passed();
    next.put(from, None);
    next.put(to, Some(piece));
    next.is_legal().then_some(next)
}

pub fn moves(board: &Board) -> impl Iterator<Item = (Route, Board)> {
    board.army(board.white_to_move).flat_map(move |(from, piece)| {
        steps(piece).into_iter().flat_map(move |step| {
            let further = move |at: &Square| {
                (slides(piece) && board.at(*at).is_none()).then_some(along(*at, step, 1))
            };
            let ray = std::iter::successors(Some(along(from, step, 1)), further);
            ray.filter_map(move |to| after(board, from, to).map(|next| (vec![from, to], next)))
        })
    })
}

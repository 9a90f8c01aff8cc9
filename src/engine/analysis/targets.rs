//! Where a piece that has been picked up can go.

use serde::Serialize;

use super::Analysis;
use crate::arith::Int;
use crate::board::{Move, Piece, Square};
use crate::engine::error::Error;
use crate::formats::json::{self, Coordinates, Number};
use crate::rules::{Board, Illegal, Stretch};

/// The squares that are marked of a stretch that is no plain ray.
const MARKED: usize = 500;

#[derive(Serialize)]
pub struct Targets {
    rays: Vec<RayReport>,
    /// Whether the squares so far make a whole legal move.
    is_move: bool,
}

/// The squares so many steps on from the last one.
#[derive(Serialize)]
struct RayReport {
    step: Coordinates,
    /// With none, it has no end.
    length: Option<Number>,
}

/// The move through some squares.
pub(super) fn through(path: &[Square]) -> Option<Move> {
    let [from, via @ .., to] = path else { return None };
    let mut play = Move::new(from.clone(), to.clone());
    play.route.via = via.to_vec();
    Some(play)
}

impl Analysis {
    /// The path is the piece's square, and those on which its jump has landed so far.
    pub fn targets(&mut self, from: &Square, landings: &[Square]) -> Result<Targets, Error> {
        let (board, path) = (&mut self.board, [std::slice::from_ref(from), landings].concat());
        let (game, at) = (board.game(), &path[path.len() - 1]);
        let piece = board.get(from).filter(|it| it.side() == Some(board.turn()));
        let piece = piece.ok_or_else(|| {
            Error::IllegalMove(format!("it is {}'s turn", game.player(board.turn())))
        })?;
        let is_move = through(&path).map(|play| is_whole(board, &play)).transpose();
        let is_move = is_move.map_err(|why| Error::IllegalMove(why.to_string()))? == Some(true);
        let single = |to: &Square| {
            let [x, y, z] = [0, 1, 2].map(|axis| to.coordinates()[axis] - at.coordinates()[axis]);
            RayReport {
                step: json::square(game, &Square { x, y, z }),
                length: Some(json::number(&Int::ONE)),
            }
        };
        let rays = |stretch: &Stretch| {
            let Stretch { ray, first, stride, .. } = stretch;
            if *first != Int::ONE || *stride != 1 || ray.primes {
                return Vec::from_iter(stretch.moves().take(MARKED).map(|it| single(&it.to)));
            }
            let length = ray.length.as_ref().map(json::number);
            vec![RayReport { step: json::square(game, &ray.step.into()), length }]
        };
        let rays = if game.has_routes() {
            landings_after(board, piece, &path).iter().map(single).collect()
        } else if board.in_check(board.turn()) && !board.is_special() {
            board
                .evasions()?
                .iter()
                .filter(|it| it.from == *from)
                .map(|it| single(&it.to))
                .collect()
        } else {
            board.legal_stretches(from, piece)?.iter().flat_map(rays).collect()
        };
        Ok(Targets { rays, is_move })
    }
}

/// Whether a move is legal, or only the start of a legal jump.
fn is_whole(board: &mut Board, play: &Move) -> Result<bool, Illegal> {
    match board.play(&board.promoting(play)).map(|_| board.undo()) {
        Err(Illegal::MustContinue(..)) => Ok(false),
        played => played.map(|()| true),
    }
}

/// Where one more step or hop leads.
pub(super) fn landings_after(board: &mut Board, piece: Piece, path: &[Square]) -> Vec<Square> {
    let at = &path[path.len() - 1];
    let near =
        board.game().steps(piece).flat_map(|step| [1, 2].map(|by| at.along(step, &by.into())));
    let is_possible = |to: &Square| {
        through(&[path, std::slice::from_ref(to)].concat())
            .is_some_and(|it| is_whole(board, &it).is_ok())
    };
    near.filter(is_possible).collect()
}

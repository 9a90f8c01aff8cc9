//! Our own format, which holds an infinite position exactly. docs/formats.md describes it.

mod clash;
mod read;
mod write;

pub use read::read;
pub use write::{Writer, family, number, square};

use crate::board::{Game, Rules};

const FORMAT: &str = "ich-position";
const GAMES: [(Game, &str); 3] = [
    (Game::Chess, "chess"),
    (Game::Chess3d, "chess-3d"),
    (Game::Draughts(Rules::Standard), "draughts"),
];

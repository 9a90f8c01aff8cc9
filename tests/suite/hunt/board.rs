//! A board for brute force. Nothing in the hunt shares code with the program, so the two cannot
//! share a mistake.

use std::rc::Rc;

use super::{chess, draughts};

pub type Square = (i64, i64);

/// A letter of a diagram: capitals are White's, and `#` is a void. In draughts `m` is a man.
pub type Piece = char;

/// The squares that a move starts, turns and ends on.
pub type Route = Vec<Square>;

const EMPTY: Piece = '.';
const ROLES: [(Piece, &str); 7] = [
    ('p', "pawn"),
    ('n', "knight"),
    ('b', "bishop"),
    ('r', "rook"),
    ('q', "queen"),
    ('k', "king"),
    ('m', "man"),
];

pub fn belongs(piece: Piece, white: bool) -> bool {
    if white { piece.is_ascii_uppercase() } else { piece.is_ascii_lowercase() }
}

pub fn side(white: bool) -> &'static str {
    if white { "white" } else { "black" }
}

/// Such as `white pawn`.
pub fn words(piece: Piece) -> String {
    let role = ROLES.iter().find(|(letter, _)| *letter == piece.to_ascii_lowercase());
    role.map_or("void".into(), |(_, role)| format!("{} {role}", side(belongs(piece, true))))
}

pub fn named(words: &str) -> Piece {
    let letter = ROLES.iter().find(|(_, role)| words.ends_with(role)).map_or('#', |role| role.0);
    if words.starts_with("white") { letter.to_ascii_uppercase() } else { letter }
}

pub fn along((x, y): Square, (dx, dy): Square, times: i64) -> Square {
    (x + times * dx, y + times * dy)
}

/// Reads a move such as `5,6>5,8`.
pub fn route(text: &str) -> Route {
    let square = |text: &str| text.split_once(',').map(|(x, y)| [x, y].map(|n| n.parse().unwrap()));
    text.split('>').map(|text| square(text).unwrap().into()).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Game {
    Chess,
    Draughts { must_jump: bool, must_continue: bool },
}

#[derive(Clone)]
pub struct Board {
    pub game: Game,
    pub white_to_move: bool,
    /// The lowest and the highest square. All beyond them is void.
    pub corners: [Square; 2],
    /// Sorted by square.
    pub pieces: Vec<(Square, Piece)>,
    /// Endless families, under the listed pieces. They hold no slider, and are not asked for moves.
    pub scenery: Option<Rc<dyn Fn(Square) -> Option<Piece>>>,
}

impl Board {
    pub fn new(game: Game, white_to_move: bool, corners: [Square; 2]) -> Self {
        Self { game, white_to_move, corners, pieces: Vec::new(), scenery: None }
    }

    pub fn at(&self, square @ (x, y): Square) -> Option<Piece> {
        let [low, high] = self.corners;
        match self.pieces.binary_search_by_key(&square, |(at, _)| *at) {
            Ok(found) => Some(self.pieces[found].1).filter(|piece| *piece != EMPTY),
            Err(_) if x < low.0 || y < low.1 || x > high.0 || y > high.1 => Some('#'),
            Err(_) => self.scenery.as_ref().and_then(|scenery| scenery(square)),
        }
    }

    pub fn put(&mut self, square: Square, piece: Option<Piece>) {
        let found = self.pieces.binary_search_by_key(&square, |(at, _)| *at);
        match (found, piece.or(self.scenery.as_ref().map(|_| EMPTY))) {
            (Ok(at), Some(piece)) => self.pieces[at].1 = piece,
            (Ok(at), None) => drop(self.pieces.remove(at)),
            (Err(at), Some(piece)) => self.pieces.insert(at, (square, piece)),
            (Err(_), None) => {}
        }
    }

    /// The listed pieces of one side.
    pub fn army(&self, white: bool) -> impl Iterator<Item = (Square, Piece)> {
        self.pieces.iter().copied().filter(move |(_, piece)| belongs(*piece, white))
    }

    pub fn passed(&self) -> Self {
        Self { white_to_move: !self.white_to_move, ..self.clone() }
    }

    pub fn in_check(&self, white: bool) -> bool {
        self.game == Game::Chess && chess::in_check(self, white)
    }

    /// Whether the waiting side is out of check.
    pub fn is_legal(&self) -> bool {
        !self.in_check(!self.white_to_move)
    }

    /// The legal moves, each with the board after it.
    pub fn moves(&self) -> Box<dyn Iterator<Item = (Route, Self)> + '_> {
        match self.game {
            Game::Chess => Box::new(chess::moves(self)),
            Game::Draughts { must_jump, must_continue } => {
                Box::new(draughts::moves(self, must_jump, must_continue).into_iter())
            }
        }
    }

    /// The board after a move, if it is legal.
    pub fn after(&self, route: &[Square]) -> Option<Self> {
        match (self.game, route) {
            (Game::Chess, [from, to]) => chess::after(self, *from, *to),
            _ => self.moves().find(|(other, _)| other == route).map(|(_, next)| next),
        }
    }

    pub fn takes(&self, route: &[Square]) -> bool {
        match self.game {
            Game::Chess => self.at(route[1]).is_some(),
            Game::Draughts { .. } => (route[1].0 - route[0].0).abs() > 1,
        }
    }

    /// Whether the side to move has lost.
    pub fn is_mate(&self) -> bool {
        (self.game != Game::Chess || self.in_check(self.white_to_move))
            && self.moves().next().is_none()
    }

    pub fn black_is_mated(&self) -> bool {
        !self.white_to_move && self.is_mate()
    }
}

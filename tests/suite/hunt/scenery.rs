//! An open board with a few pieces among endless families.

use std::rc::Rc;

use fastrand::Rng;

use super::board::{Board, Game, Piece, Square, along, words};
use super::endgame::{letter, scatter};

pub const PLANE: [Square; 2] = [(i64::MIN, i64::MIN), (i64::MAX, i64::MAX)];

/// Pieces on `origin + i·step + j·across`, for all i ≥ 1 and 0 ≤ j ≤ `spread`·i.
#[derive(Clone, Copy)]
pub struct Wedge {
    pub piece: Piece,
    pub origin: Square,
    pub step: Square,
    across: Square,
    spread: i64,
}

impl Wedge {
    pub fn row(piece: Piece, origin: Square, step: Square) -> Self {
        Self { piece, origin, step, across: (step.1, -step.0), spread: 0 }
    }

    /// One that is sparse and starts some way off, so that small choices miss it.
    pub fn random(rng: &mut Rng) -> Self {
        let [origin, step, across] =
            [12, 5, 5].map(|most| (rng.i64(-most..=most), rng.i64(-most..=most)));
        let wedge =
            Self { piece: letter(rng, "#pPnN"), origin, step, across, spread: rng.i64(0..=2) };
        if cross(step, across).abs() < 4 { Self::random(rng) } else { wedge }
    }

    fn holds(&self, square: Square) -> bool {
        let (way, area) = (along(square, self.origin, -1), cross(self.step, self.across));
        let (i, j) = (cross(way, self.across) / area, cross(self.step, way) / area);
        i >= 1
            && (0..=self.spread * i).contains(&j)
            && square == along(along(self.origin, self.step, i), self.across, j)
    }

    /// The first wedge is the family `row`.
    fn text(&self, number: usize) -> String {
        let Self { piece, origin, step, across, spread } = self;
        let (square, piece) = (format!("{origin:?} + i * {step:?}"), words(*piece));
        if number == 0 {
            return format!("for i in 1.. {{ place {piece} at {square} as row[i] }}\n");
        }
        let each = |what| {
            format!(
                "for i in 1.. {{ for j in 0..={spread}i {{ {what} {square} + j * {across:?} }} }}\n"
            )
        };
        each("clear".into()) + &each(format!("place {piece} at"))
    }
}

fn cross(a: Square, b: Square) -> i64 {
    a.0 * b.1 - a.1 * b.0
}

/// Some pieces of each side near the origin, with Black to move.
pub fn pieces(rng: &mut Rng) -> Board {
    let mut board = Board::new(Game::Chess, false, PLANE);
    for letters in ["KN", "kn", "QRB", "qrb", "PNR", "r"] {
        let piece = letter(rng, letters);
        scatter(rng, &mut board, piece, [(-5, -5), (5, 5)]);
    }
    board
}

/// Puts wedges under the pieces of a board, each over those before it. Gives the statements for it all.
pub fn add(board: &mut Board, wedges: Vec<Wedge>) -> String {
    let families = wedges.iter().enumerate().map(|(number, wedge)| wedge.text(number));
    let single = |(at, piece): &(Square, Piece)| {
        format!("clear {at:?}; place {} at {at:?}\n", words(*piece))
    };
    let body: String = families.chain(board.pieces.iter().map(single)).collect();
    let top = move |square| wedges.iter().rfind(|wedge| wedge.holds(square)).map(|it| it.piece);
    board.scenery = Some(Rc::new(top));
    body
}

//! The pieces, drawn as paths on a square of side 100, so that no figure needs a chess font.

use super::capitals::capitals;
use super::figure::{Colour, PaintedPath, Path};
use crate::board::{Fairy, Game, Piece, Role};

const INK: Colour = Colour::solid(0x1a1a1a);
const VOID: Colour = Colour::solid(0x5c6068);
const STONE: Colour = Colour::solid(0x9c8468);
const RED: Colour = Colour::solid(0xc8322b);

const CROWN: &str = "M34 62 L30 38 L42 48 L50 33 L58 48 L70 38 L66 62 Z";
const BOULDER: &str = "M14 84 L9 58 L24 26 L52 14 L78 25 L91 56 L86 84 Z";
const BASE: &str = "M26 89 L74 89 C79 89 79 79 73 79 L27 79 C21 79 21 89 26 89 Z";

/// How a role is drawn.
enum Art {
    /// From the side, on a base.
    Figure(Silhouette),
    /// From above, with a ring or an emblem on it.
    Disc(Option<&'static str>),
}

/// The parts of a figure, from back to front.
struct Silhouette {
    bodies: &'static [&'static str],
    /// The centres of its knobs.
    knobs: &'static [(f64, f64)],
    /// Lines across the body.
    details: &'static str,
}

fn art(role: Role) -> Art {
    match role {
        Role::PAWN => Art::Figure(Silhouette {
            bodies: &["M50 19 C62 19 66 33 57 40 C66 42 67 49 58 50 C58 63 66 68 69 79 L31 79 \
                       C34 68 42 63 42 50 C33 49 34 42 43 40 C34 33 38 19 50 19 Z"],
            knobs: &[],
            details: "",
        }),
        Role::KNIGHT => Art::Figure(Silhouette {
            bodies: &["M31 79 C30 66 46 60 48 46 C43 51 37 51 33 55 C30 60 26 62 23 58 \
                       C19 58 15 54 17 49 C22 42 25 34 29 28 C31 25 34 23 37 22 L36 11 L45 19 \
                       L50 10 L54 20 C73 24 78 50 74 79 Z"],
            knobs: &[],
            details: "M56 28 C65 35 68 52 67 72 M35 35 L38 32 M23 51 L23.5 50.5",
        }),
        Role::BISHOP => Art::Figure(Silhouette {
            bodies: &["M50 18 C62 27 70 39 67 50 C66 56 63 59 60 62 L64 68 L60 70 L66 79 L34 79 \
                       L40 70 L36 68 L40 62 C37 59 34 56 33 50 C30 39 38 27 50 18 Z"],
            knobs: &[(50.0, 13.0)],
            details: "M50 35 L50 51 M43 43 L57 43 M42 62 L58 62",
        }),
        Role::ROOK => Art::Figure(Silhouette {
            bodies: &["M26 16 L37 16 L37 24 L44.5 24 L44.5 16 L55.5 16 L55.5 24 L63 24 L63 16 \
                       L74 16 L74 32 L65 39 L66 68 L72 79 L28 79 L34 68 L35 39 L26 32 Z"],
            knobs: &[],
            details: "M38 39 L62 39 M37 68 L63 68",
        }),
        Role::QUEEN => Art::Figure(Silhouette {
            bodies: &["M30 79 L31 66 L15 31 L34 52 L31 21 L44 49 L50 16 L56 49 L69 21 L66 52 \
                       L85 31 L69 66 L70 79 Z"],
            knobs: &[(14.0, 28.0), (31.0, 18.0), (50.0, 13.0), (69.0, 18.0), (86.0, 28.0)],
            details: "M34 68 C44 64 56 64 66 68",
        }),

        Role::KING => Art::Figure(Silhouette {
            bodies: &[
                "M47 6 L53 6 L53 12 L59 12 L59 18 L53 18 L53 30 L47 30 L47 18 L41 18 L41 12 L47 12 Z",
                "M50 26 C62 26 61 42 50 56 C39 42 38 26 50 26 Z",
                "M30 79 L31 67 C16 57 10 43 22 37 C34 32 46 41 50 51 C54 41 66 32 78 37 \
                 C90 43 84 57 69 67 L70 79 Z",
            ],
            knobs: &[],
            details: "M50 53 L50 64 M34 68 C44 64 56 64 66 68",
        }),
        Role::CROWNED => Art::Disc(Some(CROWN)),
        _ => Art::Disc(None),
    }
}

/// What stands for a role in a terminal.
pub fn figurine(role: Role) -> &'static str {
    match role {
        // The selector keeps the pawn from becoming an emoji.
        Role::PAWN => "♟\u{FE0E}",
        Role::KNIGHT => "♞",
        Role::BISHOP => "♝",
        Role::ROOK => "♜",
        Role::QUEEN => "♛",
        Role::KING | Role::CROWNED => "♚",
        _ if role.fairy().is_some() => role.letters()[0],
        _ => "●",
    }
}

pub fn shapes(piece: Piece) -> Vec<PaintedPath> {
    let role = match piece {
        Piece::Of(_, role) => role,
        Piece::Obstacle => {
            return vec![PaintedPath::filled(Path::parse(BOULDER), STONE).outlined(INK, 3.5)];
        }
        Piece::Void => {
            let square = Path::rectangle(0.0, 0.0, 100.0, 100.0);
            return vec![PaintedPath::filled(square, VOID).outlined(VOID, 2.0)];
        }
    };
    let paint = match piece.colour() {
        Some("white") => Paint { fill: Colour::WHITE, detail: INK },
        Some("red") => Paint { fill: RED, detail: Colour::WHITE },
        _ => Paint { fill: INK, detail: Colour::WHITE },
    };
    role.fairy().map_or_else(|| paint.art(art(role)), |fairy| paint.fairy(fairy))
}

/// The colours of one side.
struct Paint {
    fill: Colour,
    detail: Colour,
}

fn ring(radius: f64) -> Path {
    Path::circle((50.0, 50.0), radius)
}

impl Paint {
    fn body(&self, path: Path) -> PaintedPath {
        PaintedPath::filled(path, self.fill).outlined(INK, 3.5)
    }

    fn art(&self, art: Art) -> Vec<PaintedPath> {
        let (body, detail) = (|path| self.body(path), self.detail);
        match art {
            Art::Disc(None) => vec![body(ring(39.0)), PaintedPath::line(ring(26.0), detail, 2.5)],
            Art::Disc(Some(emblem)) => {
                vec![body(ring(39.0)), PaintedPath::filled(Path::parse(emblem), detail)]
            }
            Art::Figure(Silhouette { bodies, knobs, details }) => {
                let bodies = bodies.iter().chain([&BASE]).map(|path| Path::parse(path));
                let knobs = knobs.iter().map(|centre| Path::circle(*centre, 5.0));
                let lines = (!details.is_empty())
                    .then(|| PaintedPath::line(Path::parse(details), detail, 3.2));
                bodies.chain(knobs).map(body).chain(lines).collect()
            }
        }
    }

    /// Its figures with its letter on a badge, or else the letter on a disc.
    fn fairy(&self, Fairy { letter, picture, .. }: &Fairy) -> Vec<PaintedPath> {
        let figure = |text: &str, scale: f64, corner| {
            let outline = || [text, BASE].map(|it| self.body(Path::parse(it))).into();
            let all = Game::CHESS.role(text).map_or_else(outline, |role| self.art(art(role)));
            all.into_iter().map(move |it| PaintedPath { path: it.path.placed(scale, corner), ..it })
        };
        let mut all: Vec<_> = match &picture[..] {
            [] => {
                let letter =
                    PaintedPath::line(capitals(letter, 5.0, (50.0, 50.0)), self.detail, 5.0);
                return vec![self.body(ring(39.0)), letter];
            }
            [only] => figure(only, 1.0, (0.0, 0.0)).collect(),
            [back, front, ..] => {
                figure(back, 0.76, (24.0, 2.0)).chain(figure(front, 0.76, (-5.0, 24.0))).collect()
            }
        };
        let badge = (80.0, 80.0);
        all.push(
            PaintedPath::filled(Path::circle(badge, 17.5), self.fill).outlined(self.detail, 2.0),
        );
        all.push(PaintedPath::line(capitals(letter, 2.3, badge), self.detail, 2.8));
        all
    }
}

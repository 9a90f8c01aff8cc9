//! A position and a game, in the form that the page's script reads.
//!
//! There may be millions of pieces and moves, so each is converted only as it is written.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Not;

use serde::{Serialize, Serializer};

use crate::arith::{Linear, Var};
use crate::board::{Family, Finish, Game, Piece, Position, Region};
use crate::elaborate::{Construction, Mark, Origin, Placement};
use crate::formats::json::{self, Coordinates, FamilyJson, Number, number};
use crate::play::{Playout, Ply};
use crate::render::figure::{Colour, PaintedPath};
use crate::render::pieces;
use crate::rules::Board;

/// What `web/src/board/position.ts` reads.
#[derive(Serialize)]
pub struct PositionData<'a> {
    dimensions: usize,
    turn: &'static str,
    pieces: PiecesData<'a>,
    families: Vec<FamilyData>,
    gadgets: Vec<GadgetData<'a>>,
    marks: Vec<MarkData>,
}

impl<'a> PositionData<'a> {
    pub fn new(built: &'a Construction) -> Self {
        let game = built.position.game;
        Self {
            gadgets: built.placements.iter().map(GadgetData::new).collect(),
            marks: built.marks.iter().filter_map(|mark| MarkData::new(game, mark)).collect(),
            ..Self::placed(&built.position, &built.piece_origins, &built.family_origins)
        }
    }

    /// A position with no gadgets or marks.
    pub fn bare(position: &'a Position) -> Self {
        Self::placed(position, &[], &[])
    }

    fn placed(position: &'a Position, pieces: &'a [Origin], families: &[Origin]) -> Self {
        let game = position.game;
        let family = |(at, family): (usize, &Family)| FamilyData {
            family: json::family(game, family),
            indices: numbers(&family.region.indices),
            gadget: families.get(at).and_then(|origin| origin.placement),
        };
        Self {
            dimensions: game.dimensions(),
            turn: game.colour(position.turn),
            pieces: PiecesData(position, pieces),
            families: position.families.iter().enumerate().map(family).collect(),
            gadgets: Vec::new(),
            marks: Vec::new(),
        }
    }
}

/// The picture of each piece, by its name.
pub fn art(game: Game) -> BTreeMap<String, Vec<ShapeData>> {
    let shapes = |piece| pieces::shapes(piece).iter().map(ShapeData::new).collect();
    game.all_pieces().map(|piece| (piece.to_string(), shapes(piece))).collect()
}

fn numbers(indices: &[Var]) -> Vec<u32> {
    indices.iter().map(|index| index.0).collect()
}

/// Each single piece is a list: its name, its square, and the gadget that placed it.
struct PiecesData<'a>(&'a Position, &'a [Origin]);

impl Serialize for PiecesData<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(position, origins) = self;
        serializer.collect_seq(position.pieces.iter().enumerate().map(|(at, (square, piece))| {
            let gadget = origins.get(at).and_then(|origin| origin.placement);
            (piece.to_string(), json::square(position.game, square), gadget)
        }))
    }
}

#[derive(Serialize)]
struct FamilyData {
    #[serde(flatten)]
    family: FamilyJson,
    indices: Vec<u32>,
    gadget: Option<usize>,
}

#[derive(Serialize)]
struct GadgetData<'a> {
    name: &'a str,
    arguments: Vec<LinearData>,
    indices: Vec<u32>,
    parent: Option<usize>,
}

#[derive(Serialize)]
struct LinearData {
    constant: Number,
    terms: Vec<(u32, Number)>,
}

impl<'a> GadgetData<'a> {
    fn new(placement: &'a Placement) -> Self {
        let linear = |form: &Linear| LinearData {
            constant: number(form.constant()),
            terms: form.terms().iter().map(|(var, by)| (var.0, number(by))).collect(),
        };
        Self {
            name: &placement.gadget,
            arguments: placement.arguments.iter().map(linear).collect(),
            indices: numbers(&placement.anchor.indices),
            parent: placement.parent,
        }
    }
}

/// Highlighted squares, or the two ends of arrows.
#[derive(Serialize)]
struct MarkData {
    from: FamilyJson,
    to: Option<FamilyJson>,
}

impl MarkData {
    fn new(game: Game, mark: &Mark) -> Option<Self> {
        let squares = |region: Region| json::family(game, &Family { piece: Piece::Void, region });
        Some(match mark {
            Mark::Highlight(region) => {
                Self { from: squares(region.clone().simplified()?), to: None }
            }
            Mark::Arrow(from, to) => {
                let to = Region { point: (**to).clone(), ..from.clone() };
                Self { from: squares(from.clone()), to: Some(squares(to)) }
            }
        })
    }
}

#[derive(Serialize)]
pub struct ShapeData {
    path: String,
    fill: Option<String>,
    stroke: Option<String>,
    width: Option<f64>,
}

impl ShapeData {
    fn new(PaintedPath { path, fill, stroke }: &PaintedPath) -> Self {
        let colour = |colour: Colour| format!("#{}", colour.hex());
        let (stroke, width) = stroke.map(|(ink, width)| (colour(ink), width)).unzip();
        Self { path: path.to_string(), fill: fill.map(colour), stroke, width }
    }
}

#[derive(Serialize)]
pub struct GameData<'a> {
    moves: MovesData<'a>,
    /// The words for the last move, if it ends the game.
    mate: Option<&'static str>,
    /// Where the page opens.
    ply: usize,
}

impl<'a> GameData<'a> {
    pub fn new(game: Game, played: Option<(&'a Playout, usize)>) -> Self {
        let (playout, ply) = played.unzip();
        Self {
            moves: MovesData(
                game,
                playout.map_or(&[], |it| &it.plies),
                playout.map(|it| &it.start),
            ),
            mate: playout.filter(|playout| playout.mate).map(|_| game.words().last_move),
            ply: ply.unwrap_or_default(),
        }
    }
}

/// Moves that may be special come with their start.
pub struct MovesData<'a>(pub Game, pub &'a [Ply], pub Option<&'a Position>);

impl Serialize for MovesData<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let start = self.2.filter(|it| it.special_rule().is_some());
        let mut board = start.and_then(|it| Board::new(it).ok());
        serializer.collect_seq(self.1.iter().map(|ply| {
            let after = board.as_mut().and_then(|it| it.play(&ply.play).ok().and(Some(it)));
            after.map_or_else(|| MoveData::new(self.0, ply), |it| MoveData::last_on(it, ply))
        }))
    }
}

/// What is false or empty is left out, which halves the page of a long game.
#[derive(Serialize)]
pub struct MoveData {
    piece: String,
    from: Coordinates,
    to: Coordinates,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    via: Vec<Coordinates>,
    #[serde(skip_serializing_if = "Not::not")]
    jumps: bool,
    #[serde(skip_serializing_if = "Not::not")]
    endless: bool,
    #[serde(skip_serializing_if = "Not::not")]
    takes: bool,
    #[serde(skip_serializing_if = "Not::not")]
    check: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<String>,
    /// What a promotion, a castling or a capture en passant leaves on other squares.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    also: Vec<(Coordinates, Option<String>)>,
}

impl MoveData {
    /// For the move that has just been played on a board, which may be special.
    pub fn last_on(board: &Board, ply @ Ply { piece, play, .. }: &Ply) -> Self {
        let others = board.written().filter(|at| board.is_special() && **at != play.from);
        let changes = BTreeSet::from_iter(others).into_iter().map(|at| (at, board.get(at)));
        let also = changes
            .filter(|it| *it != (&play.to, Some(*piece)))
            .map(|(at, now)| (json::square(board.game(), at), now.map(|it| it.to_string())));
        Self { also: also.collect(), ..Self::new(board.game(), ply) }
    }

    fn new(game: Game, ply: &Ply) -> Self {
        let square = |square| json::square(game, square);
        Self {
            piece: ply.piece.to_string(),
            from: square(&ply.play.from),
            to: square(&ply.play.to),
            via: ply.play.route.via.iter().map(square).collect(),
            jumps: ply.takes.is_some() && game.is_jump(ply.piece, &ply.play),
            endless: ply.play.route.finish == Finish::Endless,
            takes: ply.takes.is_some(),
            check: ply.check,
            also: Vec::new(),
            choices: ply.choices.iter().map(|(name, value)| format!("{name} = {value}")).collect(),
        }
    }
}

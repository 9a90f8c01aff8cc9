//! A position for the page's board, with the place in the source that each piece came from.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Reply, reply};
use crate::arith::Int;
use crate::board::{Side, Window};
use crate::elaborate::{Construction, Origin};
use crate::engine::{Analysis, Engine, Input, Needs};
use crate::formats::json::{self, Coordinates};
use crate::ide::{FileRange, Locator};
use crate::render::default_window;
use crate::render::viewer::{PositionData, ShapeData, art};

/// How far the first view goes each way from its middle.
const REACH: [i64; 2] = [16, 16];
/// How much more than that is unfolded of a recursive position.
const MARGIN: i64 = 48;

#[derive(Serialize)]
pub struct BoardData<'a> {
    name: &'a str,
    #[serde(flatten)]
    position: PositionData<'a>,
    art: BTreeMap<String, Vec<ShapeData>>,
    /// Each piece by its name, with its letter in a diagram.
    letters: Vec<(String, String)>,
    colours: [&'static str; 2],
    has_jumps: bool,
    parameters: Vec<(&'a str, String)>,
    home: [Coordinates; 2],
    /// The only part that is right, if the position is recursive.
    unfolded: Option<[Coordinates; 2]>,
    /// For each single piece, and then for each family.
    origins: Vec<FileRange>,
    /// The names of all the file's positions.
    positions: Vec<String>,
}

impl<'a> BoardData<'a> {
    fn new(
        built: &'a Construction,
        parameters: &'a [(String, Int)],
        unfolded: Option<&Window>,
    ) -> Self {
        let game = built.position.game;
        let corners = |Window { low, high }: &Window| [low, high].map(|at| json::square(game, at));
        Self {
            name: &built.name,
            position: PositionData::new(built),
            art: art(game),
            letters: game.pieces().map(|it| (it.to_string(), it.letter().to_string())).collect(),
            colours: Side::BOTH.map(|side| game.colour(side)),
            has_jumps: game.has_routes(),
            parameters: parameters
                .iter()
                .map(|(name, it)| (name.as_str(), it.to_string()))
                .collect(),
            home: corners(&default_window(&built.position, None, REACH)),
            unfolded: unfolded.map(corners),
            origins: Vec::new(),
            positions: Vec::new(),
        }
    }

    /// `None` for a matrix, which is drawn a window at a time.
    pub fn of_game(analysis: &'a Analysis) -> Option<Self> {
        let built = &analysis.construction;
        built.is_whole.then(|| Self::new(built, &analysis.parameters, None))
    }
}

pub fn answer(engine: &Engine, input: &Input, window: Option<Window>) -> Reply {
    let open = |window| engine.open(&input.path, Needs { claims: false, window });
    let document = open(window.as_ref())?;
    let positions = Vec::from_iter(document.program.positions.iter().map(|it| it.name.clone()));
    // The position that was chosen may have been renamed since.
    let wanted = input.position.as_deref().filter(|name| positions.iter().any(|it| it == name));
    let loaded = engine.select(document, wanted)?;
    let built = &loaded.construction;
    if !built.is_whole && window.is_none() {
        return answer(
            engine,
            input,
            Some(default_window(&built.position, None, REACH).grown(MARGIN)),
        );
    }
    let locator = Locator::new(&loaded.document.sources);
    let locate = |origin: &Origin| locator.locate(origin.span);
    let origins = built.piece_origins.iter().chain(&built.family_origins).map(locate).collect();
    let unfolded = window.as_ref().filter(|_| !built.is_whole);
    reply(BoardData { origins, positions, ..BoardData::new(built, &built.parameters, unfolded) })
}

//! Where a page shows the open turns and failures of a verdict.

use serde::Serialize;

use super::data::MovesData;
use crate::arith::Int;
use crate::board::{Game, Move, Square};
use crate::formats::json::{self, Coordinates};
use crate::play::Ply;

/// The most values that are named. A long witness has thousands of choices.
const NAMED: usize = 12;

/// For each open turn and each fault of a verdict, its scene if it has one.
pub struct Scenes {
    pub open: Vec<Option<Scene>>,
    pub faults: Vec<Option<Scene>>,
}

/// A board, the moves that lead to it, and what to look at there.
#[derive(Clone, Default)]
pub struct Scene {
    /// Which of the page's other boards play starts from. With none, it is the page's position.
    pub board: Option<usize>,
    /// The plies that led to that board. If there are any, it has only the pieces near the scene.
    pub skipped: usize,
    /// So many plies of the page's game come first, and then the detour.
    pub shared: usize,
    pub detour: Vec<Ply>,
    /// The parameters, and any choices that matter.
    pub values: Vec<(String, Int)>,
    /// The move in question, and a better one.
    pub next: Option<Move>,
    pub better: Option<Move>,
    pub squares: Vec<Square>,
}

#[derive(Serialize)]
pub struct ScenesData<'a> {
    open: Vec<Option<SceneData<'a>>>,
    faults: Vec<Option<SceneData<'a>>>,
}

impl<'a> ScenesData<'a> {
    pub fn new(game: Game, scenes: &'a Scenes) -> Self {
        let each = |list: &'a [Option<Scene>]| {
            list.iter().map(|scene| scene.as_ref().map(|it| SceneData::new(game, it))).collect()
        };
        Self { open: each(&scenes.open), faults: each(&scenes.faults) }
    }
}

#[derive(Serialize)]
struct SceneData<'a> {
    board: Option<usize>,
    skipped: usize,
    shared: usize,
    detour: MovesData<'a>,
    values: Vec<String>,
    /// Each move is the squares of its path.
    next: Vec<Coordinates>,
    better: Vec<Coordinates>,
    squares: Vec<Coordinates>,
}

impl<'a> SceneData<'a> {
    fn new(game: Game, scene: &'a Scene) -> Self {
        let square = |square: &Square| json::square(game, square);
        let path = |play: &Option<Move>| {
            play.iter().flat_map(|it| it.route.stations(&it.from, &it.to)).map(square).collect()
        };
        let named = scene.values.iter().take(NAMED).map(|(name, it)| format!("{name} = {it}"));
        let more = (scene.values.len() > NAMED).then(|| "…".into());
        Self {
            board: scene.board,
            skipped: scene.skipped,
            shared: scene.shared,
            detour: MovesData(game, &scene.detour, None),
            values: named.chain(more).collect(),
            next: path(&scene.next),
            better: path(&scene.better),
            squares: scene.squares.iter().map(square).collect(),
        }
    }
}

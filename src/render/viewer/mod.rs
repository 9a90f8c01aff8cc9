//! One self-contained page that shows the whole of an infinite position, a game and a verdict.
//!
//! `bundle.js` and `bundle.css` are built from `web/`, and committed so that a build needs no Node.

mod data;
mod scene;

use std::collections::BTreeMap;

use serde::Serialize;

use self::data::GameData;
pub use self::data::{MoveData, PositionData, ShapeData, art};
use self::scene::ScenesData;
pub use self::scene::{Scene, Scenes};
use crate::arith::Int;
use crate::board::{Position, Window};
use crate::elaborate::Construction;
use crate::formats::json::{self, Coordinates, Number};
use crate::formats::xml::escape;
use crate::play::Playout;

pub struct ViewerPage<'a, Claims> {
    pub construction: &'a Construction,
    pub parameters: Vec<Parameter>,
    /// The gadgets to name on the board, if the user chose them.
    pub labelled: Option<&'a [String]>,
    /// What is in view at first. Unless it was asked for, it gives way to the last move.
    pub window: &'a Window,
    pub is_window_asked: bool,
    /// A game from the position, and the ply at which the page opens.
    pub game: Option<(&'a Playout, usize)>,
    /// Whether the game goes on past what the page holds.
    pub is_opening: bool,
    /// The value at the start and after each move, if known.
    pub values: &'a [String],
    /// A list, as `check` writes it, and the scenes of each.
    pub claims: Claims,
    pub scenes: Vec<Scenes>,
    /// The other positions from which scenes start.
    pub boards: &'a [Position],
}

/// The value that a parameter has on the page's board.
#[derive(Serialize)]
pub struct Parameter {
    name: String,
    value: Number,
    reason: Reason,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Set,
    Claim,
    Smallest,
}

impl Parameter {
    pub fn new(name: String, value: &Int, reason: Reason) -> Self {
        Self { name, value: json::number(value), reason }
    }
}

/// What `web/src/page/data.ts` reads.
#[derive(Serialize)]
struct PageData<'a, Claims> {
    doc: &'a str,
    #[serde(flatten)]
    position: PositionData<'a>,
    art: BTreeMap<String, Vec<ShapeData>>,
    parameters: &'a [Parameter],
    labelled: Option<&'a [String]>,
    #[serde(flatten)]
    game: GameData<'a>,
    is_opening: bool,
    window: [Coordinates; 2],
    is_window_asked: bool,
    values: &'a [String],
    claims: &'a Claims,
    scenes: Vec<ScenesData<'a>>,
    boards: Vec<PositionData<'a>>,
}

impl<Claims: Serialize> ViewerPage<'_, Claims> {
    pub fn to_json(&self) -> String {
        let (game, Window { low, high }) = (self.construction.position.game, self.window);
        let data = PageData {
            doc: &self.construction.doc,
            position: PositionData::new(self.construction),
            art: art(game),
            parameters: &self.parameters,
            labelled: self.labelled,
            game: GameData::new(game, self.game),
            is_opening: self.is_opening,
            window: [low, high].map(|corner| json::square(game, corner)),
            is_window_asked: self.is_window_asked,
            values: self.values,
            claims: &self.claims,
            scenes: self.scenes.iter().map(|scenes| ScenesData::new(game, scenes)).collect(),
            boards: self.boards.iter().map(PositionData::bare).collect(),
        };
        serde_json::to_string(&data).unwrap_or_default()
    }
}

/// The whole file, round the JSON of a [`ViewerPage`].
pub fn page(title: &str, json: &str) -> String {
    format!(
        include_str!("page.html"),
        title = escape(title),
        style = include_str!("bundle.css"),
        // No `<` in the data, so none of it can end its element.
        data = json.replace('<', "\\u003c"),
        script = include_str!("bundle.js"),
    )
}

//! What is known of the board at one point of a chase, counted from the anchor of the present cell.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;

use super::{
    Area, CellKind, Checked, Contents, Direction, Frame, Matrix, Picture, Play, Rejection, Side,
    Step, require,
};

/// The cell that the chase is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Site {
    /// The cell (0, 0), with nothing forgotten. The chase's own squares count as listed.
    Start,
    Node,
    NoEdge,
    Edge,
    /// Between an edge and the node that it leads to.
    UnderEdge,
    /// Nothing is known but the listed squares, which fill a box.
    Anywhere,
}

/// A set of boards. The cells in no earlier row or column are *ahead*, and are as they started except
/// where they are listed. A square of which nothing is known holds whatever the frame allows.
///
/// No square of the room is known, and none is listed past the next column of a row that is ahead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub site: Site,
    pub listed: Picture,
    /// The one that is driven.
    pub king: Step,
    /// A piece that stands on this square of the next cell, or on the same one of a later cell of the row.
    pub runner: Option<(Step, Contents)>,
    /// How many cells of this row the chase has entered with no runner ahead.
    pub strayed: u8,
    /// In draughts: whether the king is in the middle of a jump, and whether Black means to pass this cell.
    pub in_jump: bool,
    pub passes: bool,
}

impl View {
    pub fn new(site: Site, listed: Picture, king: Step) -> Self {
        Self { site, listed, king, runner: None, strayed: 0, in_jump: false, passes: false }
    }
}

impl Hash for View {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let listed = self.listed.iter().fold(0, |all, it| all ^ FxBuildHasher.hash_one(it));
        (self.site, listed, self.king, self.runner, self.strayed, self.passes).hash(state);
    }
}

/// With no runner ahead the way along a row must end, and so it may have only so many cells.
const STRAY_CELLS: u8 = 3;

impl Site {
    /// The kinds that a cell may be which is ahead by so many rows, at most 1, and columns.
    fn kinds(self, cell: [i64; 2]) -> &'static [CellKind] {
        use CellKind::{Edge, NoEdge, Node};
        match (self, cell) {
            (Self::Start | Self::Node, [1, 0]) => &[],
            (Self::Start | Self::Node, [0, 0] | [1, 1]) => &[Node],
            (Self::Edge, [0, 0]) => &[Edge],
            (_, [0, 0]) => &[NoEdge],
            // A column has only one edge.
            (Self::Edge | Self::UnderEdge, [1, 0]) => &[Node, NoEdge],
            (_, [1, 0]) => &[Node, NoEdge, Edge],
            _ => &[NoEdge, Edge],
        }
    }
}

impl Frame<'_> {
    pub fn has_jumps(&self) -> bool {
        self.chase.rules.jumps().is_some()
    }

    /// Premise: White is not in check. The throne shows that Black is not.
    pub fn start(&self) -> Checked<View> {
        let king = self.chase.squares.iter().find(|it| *it.1 == self.chase.quarry());
        let view = View::new(Site::Start, Picture::default(), *king.ok_or(Rejection::NoThrone)?.0);
        require(!self.sight(&view).may_attack(Side::Black, view.king), Rejection::MayBeInCheck)?;
        Ok(View { passes: self.has_jumps(), ..view })
    }

    /// How many rows and columns ahead the square's cell is, and its place in that.
    pub fn ahead(&self, view: &View, square: Step) -> Option<([i64; 2], Step)> {
        let matrix = self.chase.matrix.as_ref().filter(|_| view.site != Site::Anywhere)?;
        Some(matrix.locate(square)).filter(|([row, column], _)| *row >= 0 && *column >= 0)
    }

    /// The squares that were placed by hand, while the view has them without listing them.
    fn placed(&self, view: &View) -> Option<&Picture> {
        (view.site == Site::Start).then_some(&self.chase.squares)
    }

    fn listed(&self, view: &View, square: Step) -> Option<Contents> {
        let placed = || self.placed(view)?.get(&square).filter(|_| !self.room.contains(square));
        view.listed.get(&square).or_else(placed).copied()
    }

    /// What the square may hold, if anything is known of it. Cells that are far ahead are not looked at.
    pub fn known(&self, view: &View, square: Step) -> Option<Contents> {
        if let Some(held) = self.listed(view, square) {
            return Some(held);
        }
        let sea = Contents::from(self.chase.background);
        let Some((matrix, (cell, place))) =
            self.chase.matrix.as_ref().zip(self.ahead(view, square))
        else {
            return (view.site == Site::Start && !self.room.contains(square)).then_some(sea);
        };
        let is_runners = |at: Step| cell[0] == 0 && cell[1] >= 1 && matrix.locate(at).1 == place;
        let runner = view.runner.filter(|it| is_runners(it.0)).map_or(Contents::NONE, |it| it.1);
        let kinds = view.site.kinds(cell);
        let is_prison =
            self.has_jumps() && self.room.contains(place) && kinds.contains(&CellKind::Node);
        let each = kinds.iter().map(|kind| matrix.get(*kind, place).unwrap_or(sea));
        (cell[0] <= 1 && cell[1] <= 2 && !is_prison)
            .then(|| each.reduce(|a, b| a | b).unwrap_or(sea) | runner)
    }

    /// Whether the square stands for many: those that are unknown, or those of all later cells.
    pub fn is_remote(&self, view: &View, square: Step) -> bool {
        self.known(view, square).is_none()
            || matches!(self.ahead(view, square), Some(([_, (2..)], _)))
    }

    /// Whether the move ends two cells on in the row, and so stands for one into any later cell.
    pub fn is_run(&self, view: &View, play: &Play) -> bool {
        matches!(self.ahead(view, play.to), Some(([0, 2], _)))
    }

    /// The boards after a move.
    pub fn played(&self, mut view: View, play: &Play) -> Checked<View> {
        let is_own =
            |at: Step| !self.is_remote(&view, at) && view.runner.is_none_or(|it| it.0 != at);
        require(is_own(play.from), Rejection::OutsideFrame)?;
        if self.is_run(&view, play) {
            let first = play.to - self.matrix()?.step(Direction::Right);
            let is_free = view.runner.is_none() && self.listed(&view, first).is_none();
            require(is_free && first != play.from, Rejection::OutsideFrame)?;
            view.runner = Some((first, play.piece));
        } else {
            require(is_own(play.to), Rejection::OutsideFrame)?;
            view.listed.insert(play.to, play.piece);
        }
        view.listed.insert(play.from, Contents::EMPTY);
        view.king = if play.from == view.king { play.to } else { view.king };
        Ok(view)
    }

    fn matrix(&self) -> Checked<&Matrix> {
        self.chase.matrix.as_ref().ok_or(Rejection::WrongRule)
    }

    /// Only what is within a margin of the king, all of which must be known.
    pub fn forget(&self, view: &View, margin: Step) -> Checked<View> {
        let each = Area { middle: view.king, margin }.squares()?;
        let listed: Option<Picture> = each.map(|at| Some((at, self.known(view, at)?))).collect();
        let listed = listed.ok_or(Rejection::OutsideFrame)?;
        Ok(View::new(Site::Anywhere, listed, view.king))
    }

    /// The same boards as seen from the next cell, for each kind that it may be, and with the runner
    /// in it or still ahead. In draughts, Black turns there or passes. What falls behind is
    /// forgotten, except within a margin of the king.
    ///
    /// Premise: the chase goes right along a row, or down from an edge to the node of its column.
    pub fn exit(&self, view: &View, direction: Direction, margin: Step) -> Checked<Vec<View>> {
        let step = self.matrix()?.step(direction);
        let (runner, strayed) = match (direction, view.site) {
            (Direction::Down, Site::Edge | Site::UnderEdge) => (None, 0),
            (Direction::Right, Site::Start | Site::Node | Site::NoEdge | Site::Edge) => {
                (view.runner, view.strayed + u8::from(view.runner.is_none() && !self.has_jumps()))
            }
            _ => return Err(Rejection::NoDescent),
        };
        require(strayed <= STRAY_CELLS, Rejection::NoDescent)?;
        let is_ahead = |at: Step| self.ahead(view, at - step).is_some();
        let near = Area { middle: view.king, margin }.squares()?.filter(|at| !is_ahead(*at));
        let all = self.placed(view).into_iter().chain([&view.listed]).flat_map(Picture::keys);
        let kept = near.chain(all.copied().filter(|at| is_ahead(*at)));
        let listed: Picture =
            kept.filter_map(|at| Some((at - step, self.known(view, at)?))).collect();
        let (king, passes) = (view.king - step, self.has_jumps());
        let further = View { listed, king, runner, strayed, passes, ..*view };
        let mut arrived = View { runner: None, passes: false, ..further.clone() };
        arrived.listed.extend(runner.map(|(at, piece)| (at - step, piece)));
        Ok(match direction {
            Direction::Down => vec![
                View { site: Site::UnderEdge, ..arrived },
                View { site: Site::Node, ..further },
            ],
            Direction::Right => {
                let each = (arrived != further).then_some(arrived).into_iter().chain([further]);
                each.flat_map(|view| {
                    [Site::Edge, Site::NoEdge].map(|site| View { site, ..view.clone() })
                })
                .collect()
            }
        })
    }
}

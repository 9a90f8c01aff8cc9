//! What a picture shows, whatever it is drawn with.

use std::collections::BTreeMap;

use super::notes::{Exit, Outline};
use crate::arith::{Answer, Constraint, Int, smallest, solve};
use crate::board::{Game, Move, Piece, Position, Role, Side, Square, Unlisted, Window};
use crate::rules::Board;

/// A window of a position, with marks. It is small enough to go through square by square.
pub struct Scene {
    pub game: Game,
    pub turn: Side,
    pub window: Window,
    /// In the order of their squares.
    pub pieces: Vec<(Square, Piece)>,
    pub highlights: Vec<Square>,
    pub arrows: Vec<Move>,
    pub outlines: Vec<Outline>,
    pub exits: Vec<Exit>,
}

impl Scene {
    /// `limit` bounds the window's area.
    pub fn new(position: &Position, window: Window, limit: usize) -> Result<Self, Unlisted> {
        if window.area().to_usize().is_none_or(|area| area > limit) {
            return Err(Unlisted::TooMany);
        }
        Ok(Self {
            game: position.game,
            turn: position.turn,
            pieces: position.cut(Some(&window), limit)?.iter().collect(),
            window,
            highlights: Vec::new(),
            arrows: Vec::new(),
            outlines: Vec::new(),
            exits: Vec::new(),
        })
    }

    /// A board in the middle of a game.
    pub fn of_board(board: &Board, window: Window, limit: usize) -> Result<Self, Unlisted> {
        let start = Self::new(board.start(), window, limit)?;
        let mut pieces: BTreeMap<_, _> = start.pieces.into_iter().collect();
        pieces.retain(|square, _| !board.is_swept(square));
        for (square, now) in board.changed().filter(|(at, _)| start.window.contains(at)) {
            pieces.remove(square);
            pieces.extend(now.map(|piece| (square.clone(), piece)));
        }
        Ok(Self { turn: board.turn(), pieces: pieces.into_iter().collect(), ..start })
    }

    /// The number of files, ranks and layers.
    pub fn size(&self) -> [i32; 3] {
        self.window.size().map(|side| clamped(&side))
    }

    /// How far a square is from the window's low corner.
    pub fn offset(&self, square: &Square) -> [i32; 3] {
        let [at, low] = [square, &self.window.low].map(Square::coordinates);
        [0, 1, 2].map(|axis| clamped(&(at[axis] - low[axis])))
    }

    pub fn square(&self, [x, y, z]: [i32; 3]) -> Square {
        let low = &self.window.low;
        Square { x: &low.x + i64::from(x), y: &low.y + i64::from(y), z: &low.z + i64::from(z) }
    }

    pub fn get(&self, square: &Square) -> Option<Piece> {
        let found = self.pieces.binary_search_by(|(other, _)| other.cmp(square));
        found.ok().map(|at| self.pieces[at].1)
    }

    /// The files or ranks to number, by offset, so that numbers are at least `gap` squares apart.
    pub fn ticks(&self, axis: usize, gap: usize) -> Vec<(i32, Int)> {
        let round = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
        let every = round.map(Int::new).find(|every| every.to_usize() >= Some(gap));
        let (every, low) = (every.unwrap_or(Int::ONE), self.window.low.coordinates()[axis]);
        let all = (0..self.size()[axis]).map(|offset| (offset, low + i64::from(offset)));
        let ticks: Vec<_> = all.filter(|(_, at)| at.mod_floor(&every).is_zero()).collect();
        if ticks.is_empty() { vec![(0, low.clone())] } else { ticks }
    }

    /// The length of the longest number on an axis.
    pub fn digits(&self, axis: usize) -> usize {
        let length = |corner: &Square| corner.coordinates()[axis].to_string().len();
        length(&self.window.low).max(length(&self.window.high))
    }
}

fn clamped(number: &Int) -> i32 {
    let far = if number.is_negative() { i32::MIN / 4 } else { i32::MAX / 4 };
    let near = number.to_i64().filter(|word| word.unsigned_abs() < 1 << 29);
    near.and_then(|word| i32::try_from(word).ok()).unwrap_or(far)
}

/// Squares of a board are dark where this holds, as a1 = (1, 1) is.
pub fn is_dark(square: &Square) -> bool {
    (&square.x + &square.y + &square.z).mod_floor(&Int::new(2)).is_zero()
}

/// A window of at most `reach` squares each way from its middle that shows all of a small
/// position, and otherwise what lies round the last move, the single pieces or the black king.
pub fn default_window(position: &Position, last: Option<&Move>, reach: [i64; 2]) -> Window {
    let mut position = position.clone();
    // The square that was left counts as a piece, so that the whole move is seen if it can be.
    position.pieces.extend(last.map(|play| (play.from.clone(), Piece::Void)));
    let in_sight = |position: &Position, window| {
        position.hull(window, &Int::new(1_000_000)).ok().flatten().map(|hull| hull.grown(1))
    };
    let fits = |window: &Window| {
        let [files, ranks, layers] = window.size();
        files <= (2 * reach[0] + 1).into()
            && ranks <= (2 * reach[1] + 1).into()
            && layers < 9.into()
    };
    if let Some(all) = in_sight(&position, None).filter(fits) {
        return all;
    }
    // An edge of the board is endless, but the margin shows enough of it.
    position.families.retain(|family| family.piece != Piece::Void);
    if let Some(all) = in_sight(&position, None).filter(fits) {
        return all;
    }
    let singles = Window::around(position.pieces.iter().map(|(square, _)| square)).filter(fits);
    let middle = last.map(|play| play.to.clone()).or(singles.map(|window| window.middle()));
    let Square { x, y, z } = middle.or_else(|| focus(&position)).unwrap_or_default();
    let depth = i64::from(position.game == Game::Chess3d);
    let share = 1 + 2 * depth;
    let corner = |sign: i64| Square {
        x: &x + sign * (reach[0] / share).max(4).min(reach[0] - 1),
        y: &y + sign * (reach[1] - 1),
        z: &z + sign * depth,
    };
    let widest = Window::between(&corner(-1), &corner(1));
    in_sight(&position, Some(&widest)).unwrap_or(widest)
}

fn focus(position: &Position) -> Option<Square> {
    let rank = |piece: Piece| (piece.role() != Some(Role::King), piece.side() != Some(Side::Black));
    let single =
        position.pieces.iter().min_by_key(|(at, piece)| (rank(*piece), at.x.abs() + at.y.abs()));
    single.map(|(square, _)| square.clone()).or_else(|| {
        position.families.iter().map(|family| &family.region).find_map(|region| {
            Some(region.point.evaluate(&smallest(&region.constraints, &region.indices)?))
        })
    })
}

/// A small window round the first square, and as many of the others as lie near it.
pub fn window_near(squares: &[Square]) -> Option<Window> {
    let small = |window: &Window| {
        let [files, ranks, layers] = window.size();
        files <= 13.into() && ranks <= 11.into() && layers <= 3.into()
    };
    let widen = |window: Window, square| {
        Some(window.clone().including(square)).filter(small).unwrap_or(window)
    };
    Some(squares.iter().fold(Window::around(squares.first())?, widen).grown(2))
}

impl Window {
    /// Which sides have pieces beyond them: left, right, below, above, lower layers, higher layers.
    pub fn sides_passed_by(&self, position: &Position) -> [bool; 6] {
        std::array::from_fn(|side| {
            let (axis, upper) = (side / 2, side % 2 == 1);
            let edge = if upper { &self.high } else { &self.low }.coordinates()[axis];
            let beyond = |at: &Int| if upper { at > edge } else { at < edge };
            position.pieces.iter().any(|(square, _)| beyond(square.coordinates()[axis]))
                || position.families.iter().any(|family| {
                    let (at, edge) = (&family.region.point.0[axis], edge.clone());
                    let row =
                        if upper { Constraint::less(edge, at) } else { Constraint::less(at, edge) };
                    solve(&[&family.region.constraints[..], &[row]].concat()) != Answer::Impossible
                })
        })
    }
}

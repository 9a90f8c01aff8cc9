//! One position, finite or infinite, and what the moves played from it have changed.
//!
//! It shares only the table of pieces with the symbolic board, so each is a test of the other.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::bearing::{bears_on, reach};
use super::chess::Windings;
use super::leg::Leg;
use super::memory::Memory;
use super::ray_cache::RayCache;
use crate::arith::{Answer, Constraint, Int, solve};
use crate::board::{
    Contents, Family, Game, LazyBoard, Lookup, Movement, Piece, PieceIndex, Position, Region, Role,
    Side, Special, Square, Step, TooHard, Window,
};

/// The vacated squares that a ray passes before it takes shortcuts.
const FEW: usize = 4;

/// The most royal pieces. Each is looked at after every move.
const ROYALS: usize = 1000;

type Pieces = Vec<(Square, Piece)>;

#[derive(Debug)]
struct Start {
    position: Position,
    lookup: Lookup,
    /// It answers in place of the position, which then has only what lies in some window.
    lazy: Option<Arc<LazyBoard>>,
    /// The kinds of piece in it, and those that a pawn can become. No other ever appears.
    kinds: Contents,
    /// For each side, the steps that some kind has, once each. A step `slides` if any kind does.
    ways: [Vec<Movement>; 2],
    /// For [`bears_on`].
    reach: i64,
    has_fairies: bool,
    /// Only if the position needs a special rule: its royal pieces, and its roses and huygens.
    special: Option<(Pieces, Windings)>,
    /// The pieces of each side, unless they are too many to list.
    armies: [OnceLock<Option<Pieces>>; 2],
}

impl Start {
    fn get(&self, square: &Square) -> Option<Piece> {
        self.lazy.as_ref().map_or_else(|| self.lookup.get(square), |it| it.get(square))
    }

    fn first_on_ray(&self, from: &Square, step: Step) -> Option<(Int, Piece)> {
        match &self.lazy {
            Some(lazy) => lazy.first_on_ray(from, step),
            None => self.lookup.first_on_ray(from, step),
        }
    }
}

/// A clone shares the start position, and copies only what has changed.
#[derive(Clone, Debug)]
pub struct Board {
    start: Arc<Start>,
    /// The squares that differ from the start.
    changed: BTreeMap<Square, Option<Piece>>,
    /// Those of them that hold a piece.
    placed: PieceIndex,
    ray_cache: RayCache,

    turn: Side,
    kings: [Option<Square>; 2],
    /// Whether each king was found out of check, with no change since that bears on it.
    safe: [bool; 2],
    /// The long legs of jumps, whose pieces are gone from the start without being listed as changed.
    swept: Vec<Leg>,
    /// What each write replaced, in order.
    journal: Vec<(Square, Option<Piece>)>,
    /// The lengths of `journal` and `swept` before each move or pass.
    history: Vec<(usize, usize)>,
    /// Only if the position asks for special rules.
    pub(super) memory: Option<Box<Memory>>,
}

impl Board {
    /// The position must have no parameters.
    pub fn new(position: &Position) -> Result<Self, TooHard> {
        match Lookup::new(position) {
            Ok(lookup) => Self::with_lookup(position, lookup, None),
            Err(why) => {
                let listed = position.listed(Position::LISTED).ok_or(why)?;
                Self::with_lookup(&listed, Lookup::new(&listed)?, None)
            }
        }
    }

    /// The whole of a lazy board. The position is a part of it that has the kings and no families.
    pub fn lazy(position: &Position, lazy: Arc<LazyBoard>) -> Result<Self, TooHard> {
        Self::with_lookup(position, Lookup::default(), Some(lazy))
    }

    fn with_lookup(
        position: &Position,
        lookup: Lookup,
        lazy: Option<Arc<LazyBoard>>,
    ) -> Result<Self, TooHard> {
        let elsewhere = lazy.as_ref().map_or(Contents::NONE, |it| it.kinds() & !Contents::EMPTY);
        let (game, kinds) =
            (position.game, position.kinds() | position.special.promoted() | elsewhere);
        let (kings, special) = match position.special_rule() {
            None => ([find_king(position, Side::White)?, find_king(position, Side::Black)?], None),
            Some(_) => {
                let royals = listed(&position.only(Piece::is_royal), ROYALS).ok_or_else(|| {
                    TooHard(format!(
                        "there are more than {ROYALS} royal pieces, which is a fixed limit"
                    ))
                })?;
                let first = |side| royals.iter().find(|it| it.1.side() == Some(side));
                let kings = Side::BOTH.map(|side| first(side).map(|it| it.0.clone()));
                (kings, Some((royals, Windings::new(position, kinds)?)))
            }
        };
        let start = Start {
            position: position.clone(),
            lookup,
            lazy,
            kinds,
            ways: Side::BOTH.map(|side| game.ways(kinds & Contents::side(side))),
            reach: reach(game, kinds),
            has_fairies: kinds
                .pieces(game.roles())
                .filter_map(Piece::role)
                .any(|it| it.fairy().is_some()),
            special,
            armies: Default::default(),
        };
        Ok(Self {
            kings,
            start: Arc::new(start),
            memory: (!position.special.is_none()).then(|| Memory::new(&position.special).into()),
            changed: BTreeMap::new(),
            placed: PieceIndex::default(),
            ray_cache: RayCache::default(),
            turn: position.turn,
            safe: [false; 2],
            history: Vec::new(),
            swept: Vec::new(),
            journal: Vec::new(),
        })
    }

    /// A copy whose moves so far cannot be taken back, which makes it cheaper.
    pub fn fork(&self) -> Self {
        Self {
            start: self.start.clone(),
            changed: self.changed.clone(),
            placed: self.placed.clone(),
            ray_cache: RayCache::default(),
            kings: self.kings.clone(),
            swept: self.swept.clone(),
            journal: Vec::new(),
            history: Vec::new(),
            memory: self.memory.as_ref().map(|it| it.fork().into()),
            ..*self
        }
    }

    pub fn start(&self) -> &Position {
        &self.start.position
    }

    /// If it has one, [`Self::start`] lacks most pieces.
    pub(super) fn lazy_board(&self) -> Option<&LazyBoard> {
        self.start.lazy.as_deref()
    }

    /// The kinds of piece that may be on the board.
    pub fn kinds(&self) -> Contents {
        self.start.kinds
    }

    /// The steps that some piece of the side has, once each. A step `slides` if any piece does.
    pub fn ways(&self, side: Side) -> &[Movement] {
        &self.start.ways[side as usize]
    }

    pub fn game(&self) -> Game {
        self.start().game
    }

    pub fn turn(&self) -> Side {
        self.turn
    }

    /// Whether its position has a [`Position::special_rule`].
    pub fn is_special(&self) -> bool {
        self.start.special.is_some()
    }

    /// Whether it has neither that nor a fairy piece.
    pub fn is_orthodox(&self) -> bool {
        !self.is_special() && !self.start.has_fairies
    }

    /// The special rules as they stood at the start.
    pub(super) fn special(&self) -> &Special {
        &self.start().special
    }

    pub(super) fn windings(&self) -> Option<&Windings> {
        self.start.special.as_ref().map(|it| &it.1)
    }

    /// Those of some pieces of the start that are still there, and the moved ones that `suits` accepts.
    fn now<'a>(
        &'a self,
        start: &'a [(Square, Piece)],
        suits: impl Fn(Piece) -> bool + 'a,
    ) -> impl Iterator<Item = (&'a Square, Piece)> {
        let kept = start.iter().filter(|it| !self.has_changed(&it.0)).map(|it| (&it.0, it.1));
        let moved = self.changed().filter_map(|(at, piece)| Some((at, piece?)));
        kept.chain(moved).filter(move |it| suits(it.1))
    }

    /// The pieces of one side in chess, if they can be listed.
    pub fn army(&self, side: Side) -> Result<Vec<(Square, Piece)>, TooHard> {
        let is_own = move |piece: Piece| piece.side() == Some(side);
        let list =
            || listed(&self.start().only(is_own), Position::LISTED + self.start().pieces.len());
        let start = self.start.armies[side as usize].get_or_init(list).as_ref();
        let start = start.filter(|_| self.lazy_board().is_none()).ok_or_else(|| {
            let rule = self.start().special_rule().unwrap_or("these pieces".into());
            TooHard(format!(
                "{} has too many pieces to list their moves with {rule}",
                side.player()
            ))
        })?;
        Ok(self.now(start, is_own).map(|(at, piece)| (at.clone(), piece)).collect())
    }

    /// The side's royal pieces, on a board with special rules.
    pub(super) fn royals(&self, side: Side) -> impl Iterator<Item = &Square> {
        let start = self.start.special.as_ref().map_or(&[][..], |it| &it.0);
        self.now(start, move |it| it.side() == Some(side) && it.is_royal()).map(|it| it.0)
    }

    /// With special rules it is only some square that a royal piece has had.
    pub fn king(&self, side: Side) -> Option<&Square> {
        self.kings[side as usize].as_ref()
    }

    /// The squares that differ from the start, in order, with what they hold now.
    pub fn changed(&self) -> impl Iterator<Item = (&Square, Option<Piece>)> {
        self.changed.iter().map(|(square, piece)| (square, *piece))
    }

    pub fn has_changed(&self, square: &Square) -> bool {
        self.changed.contains_key(square)
    }

    pub fn get(&self, square: &Square) -> Option<Piece> {
        self.changed.get(square).copied().unwrap_or_else(|| self.unchanged(square))
    }

    fn unchanged(&self, square: &Square) -> Option<Piece> {
        self.start.get(square).filter(|_| !self.is_swept(square))
    }

    /// Whether a long jump took what stood on the square at the start.
    #[inline]
    pub fn is_swept(&self, square: &Square) -> bool {
        self.swept.iter().any(|leg| leg.jumps_over(square))
    }

    /// The nearest piece beyond `from`, and its distance in steps.
    pub fn first_on_ray(&self, from: &Square, step: Step) -> Option<(Int, Piece)> {
        let mut nearest = self.placed.first_on_ray(from, step);
        let (mut gone, mut square, mut vacated) = (Int::ZERO, from.clone(), 0);
        while let Some((mut further, piece)) = self.start.first_on_ray(&square, step) {
            let (distance, there) = (&gone + &further, square.along(step, &further));
            if nearest.as_ref().is_some_and(|(placed, _)| *placed <= distance) {
                break;
            } else if !self.has_changed(&there) {
                nearest = Some((distance, piece));
                break;
            }
            vacated += 1;
            if vacated > FEW {
                further += &self.ray_cache.beyond(&there, step);
            }
            (gone, square) = (gone + &further, square.along(step, &further));
        }
        if vacated > FEW {
            self.ray_cache.note(from, step, &gone);
        }
        nearest
    }

    pub(super) fn is_known_safe(&self, side: Side) -> bool {
        self.safe[side as usize]
    }

    /// Notes that the side is not in check, which spares the next look.
    pub(super) fn note_safe(&mut self, side: Side) {
        self.safe[side as usize] = true;
    }

    /// Lets `play` write to the board, and hands the turn over. After an error nothing has changed.
    pub(super) fn take_turn<T, E>(
        &mut self,
        play: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        self.save();
        let played = play(self);
        self.turn = !self.turn;
        played.inspect_err(|_| self.undo())
    }

    fn save(&mut self) {
        self.history.push((self.journal.len(), self.swept.len()));
        self.memory.iter_mut().for_each(|memory| memory.save());
    }

    /// The squares that the last move wrote.
    pub fn written(&self) -> impl Iterator<Item = &Square> {
        self.journal[self.history.last().map_or(0, |it| it.0)..].iter().map(|it| &it.0)
    }

    pub(super) fn write(&mut self, square: &Square, piece: Option<Piece>) {
        if let Some(memory) = &mut self.memory
            && self.start.position.special.rights.contains(square)
        {
            memory.spent.push(square.clone());
        }
        self.journal.push((square.clone(), self.get(square)));
        self.set(square, piece);
    }

    /// Takes off the board all the pieces that a leg jumps over.
    pub(super) fn sweep(&mut self, leg: Leg) {
        let moved: Vec<_> = self.changed.keys().filter(|at| leg.jumps_over(at)).cloned().collect();
        moved.iter().for_each(|square| self.write(square, None));
        self.swept.push(leg);
    }

    /// Puts a piece of a kind that the board has on a square, or clears it, and hands the turn over.
    /// No rule allows that, but it is taken back like a move.
    pub fn put(&mut self, square: &Square, piece: Option<Piece>) {
        self.pass();
        self.write(square, piece);
    }

    /// Forgets the moves so far, which then cannot be taken back.
    pub fn forget(&mut self) {
        self.journal.clear();
        self.history.clear();
        self.memory.iter_mut().for_each(|memory| **memory = memory.fork());
    }

    /// Hands the turn over, which no rule allows. It is how a threat is shown.
    pub fn pass(&mut self) {
        self.save();
        self.turn = !self.turn;
    }

    /// Takes back the last move or pass, if there is one.
    pub fn undo(&mut self) {
        let Some((written, swept)) = self.history.pop() else { return };
        self.turn = !self.turn;
        self.swept.truncate(swept);
        self.memory.iter_mut().for_each(|memory| memory.restore());
        while self.journal.len() > written
            && let Some((square, piece)) = self.journal.pop()
        {
            self.set(&square, piece);
        }
    }

    /// The position now, with the changed squares cut out of the families that held them.
    pub fn position(&self) -> Position {
        let start = self.start();
        let mut holes = vec![Vec::new(); start.families.len()];
        for square in self.changed.keys() {
            self.start.lookup.family_on(square).into_iter().for_each(|at| holes[at].push(square));
        }
        let mut families = Vec::new();
        for (Family { piece, region }, holes) in start.families.iter().zip(holes) {
            let parts = region.punctured(&holes).into_iter();
            families.extend(parts.map(|region| Family { piece: *piece, region }));
        }
        for leg in &self.swept {
            let cut = |Family { piece, region }| {
                let over = leg.over(&region.point);
                let parts: Vec<_> = match solve(&[&region.constraints[..], &over].concat()) {
                    Answer::Impossible => vec![region],
                    _ => without(&region, over).collect(),
                };
                parts.into_iter().map(move |region| Family { piece, region })
            };
            families = families.into_iter().flat_map(cut).collect();
        }
        let is_kept = |at| !self.changed.contains_key(at) && !self.is_swept(at);
        let kept = start.pieces.iter().filter(|(at, _)| is_kept(at)).cloned();
        let placed = self.changed().filter_map(|(at, piece)| Some((at.clone(), piece?)));
        let pieces = kept.chain(placed).collect();
        let special = self.memory.as_ref().map(|it| it.special(&start.special)).unwrap_or_default();
        Position { game: start.game, turn: self.turn, pieces, families, special: special.into() }
    }

    /// For a lazy board, which has no position: the pieces that a picture of some squares may show.
    pub fn surroundings(&self, squares: &[Square]) -> Option<Position> {
        self.lazy_board()?;
        let windows = Vec::from_iter(squares.iter().map(|at| Window::between(at, at).grown(16)));
        let near = windows.iter().flat_map(Window::squares);
        let pieces =
            BTreeMap::from_iter(near.filter_map(|at| self.get(&at).map(|piece| (at, piece))));
        Some(Position::new(self.game(), self.turn, Vec::from_iter(pieces), Vec::new()))
    }

    pub(super) fn set(&mut self, square: &Square, piece: Option<Piece>) {
        let differs = self.unchanged(square) != piece;
        if differs {
            self.changed.insert(square.clone(), piece);
        } else if self.changed.remove(square).is_some() && piece.is_some() {
            self.ray_cache.forget(square);
        }
        self.placed.set(square, piece.filter(|_| differs));
        if let Some(Piece::Of(side, Role::KING)) = piece {
            self.kings[side as usize] = Some(square.clone());
        }
        let reach = self.start.reach;
        for (safe, king) in self.safe.iter_mut().zip(&self.kings) {
            *safe = *safe && king.as_ref().is_none_or(|king| !bears_on(square, king, reach));
        }
    }
}

/// Its single pieces and those of its families, if they are at most so many.
fn listed(position: &Position, most: usize) -> Option<Vec<(Square, Piece)>> {
    Some(position.listed(most)?.pieces)
}

/// Disjoint parts that hold all of the region but the squares of which all of `same` holds.
fn without(region: &Region, same: Vec<Constraint>) -> impl Iterator<Item = Region> {
    (0..same.len()).filter_map(move |axis| {
        region.narrowed(same[..axis].iter().cloned().chain([same[axis].negated()]))
    })
}

/// The position has at most one.
fn find_king(position: &Position, side: Side) -> Result<Option<Square>, TooHard> {
    let king = Piece::Of(side, Role::KING);
    let too_hard = || TooHard(format!("the square of the {king} is too hard to find"));
    let kings = position.only(|piece| piece == king);
    let kings = if kings.families.is_empty() { Some(kings.pieces) } else { listed(&kings, 1) };
    Ok(kings.ok_or_else(too_hard)?.pop().map(|it| it.0))
}

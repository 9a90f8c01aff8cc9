//! For each open turn and failure of a verdict, a board on which a page can show it.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::arith::{Assignment, Constraint, Int, smallest};
use crate::board::{Move, Position, Square, Window};
use crate::claim::{Claim, End, Witness};
use crate::engine::check::Judgement;
use crate::ordinal::Ordinal;
use crate::play::{Cursor, Event, Ply, Policy};
use crate::render::default_window;
use crate::render::viewer::Scene;
use crate::rules::Board;
use crate::source::Span;

/// How many plays of a line are searched for its open turns, and how far.
const PLAYS: u8 = 8;
const PLIES: usize = 30_000;
/// The most moves that a scene holds. With more, it holds only the pieces that then stand within
/// so many squares of what it shows, since the whole board would be as long as the moves.
const DETOUR: usize = 300;
const NEAR: i64 = 20;

/// Makes scenes that take what they can from the page's own position and game.
pub struct Stage<'a> {
    position: &'a Position,
    game: &'a [Ply],
    /// That of the page's game, so that the first play to be searched is that game.
    seed: Option<u64>,
    /// The starts that were found to be the page's position.
    alike: Vec<Position>,
    /// The other starts.
    pub boards: Vec<Position>,
}

impl<'a> Stage<'a> {
    pub fn new(position: &'a Position, game: &'a [Ply], seed: Option<u64>) -> Self {
        Self { position, game, seed, alike: Vec::new(), boards: Vec::new() }
    }

    pub fn failure(&mut self, witness: &Witness) -> Option<Scene> {
        let moves = [&witness.moves[..], &witness.trial].concat();
        let scene = Scene {
            values: witness.choices.clone(),
            next: witness.faulty.clone(),
            better: witness.better.first().cloned(),
            squares: witness.squares.clone(),
            ..Scene::default()
        };
        self.set(scene, &witness.start, &moves)
    }

    /// One for each open turn, unless no play that is tried comes to it. Each case of the claim
    /// comes with the values of its parameters that are to be tried first.
    pub fn open_turns(
        &mut self,
        judgement: &Judgement,
        cases: &[(&Claim, Assignment)],
    ) -> Vec<Option<Scene>> {
        let spans = Vec::from_iter(judgement.open().iter().map(|turn| turn.site.span));
        let mut scenes = vec![None; spans.len()];
        let plays = (0..PLAYS).flat_map(|play| cases.iter().map(move |case| (play, case)));
        for (play, (claim, first)) in plays {
            let unseen = spans.iter().zip(&scenes).filter(|(_, scene)| scene.is_none());
            let wanted = FxHashSet::from_iter(unseen.map(|(span, _)| *span));
            let Some(line) = claim.line.as_ref().filter(|_| !wanted.is_empty()) else { continue };
            // Larger parameters and other choices enter the loops that the smallest skip.
            let values = raised(claim, first, play.saturating_sub(1));
            let seed = if play == 0 { self.seed } else { (play > 1).then_some(play.into()) };
            let policy =
                seed.map_or(Policy::Smallest, |it| Policy::Random(fastrand::Rng::with_seed(it)));
            let start = claim.setting.position.instantiate(&values);
            let mut search = Search { wanted, entered: FxHashSet::default(), moves: Vec::new() };
            let cursor = Cursor::new(line, values.clone(), policy, PLIES);
            search.walk(cursor, &mut |span, moves, next| {
                let (values, next) = (named(claim, &values), next.cloned());
                let scene = self.set(Scene { values, next, ..Scene::default() }, &start, moves);
                for (slot, _) in scenes.iter_mut().zip(&spans).filter(|(_, it)| **it == span) {
                    slot.clone_from(&scene);
                }
            });
        }
        scenes
    }

    /// Sets a scene on the board after some moves. Where one side moves twice, the other has passed.
    fn set(&mut self, scene: Scene, start: &Position, moves: &[Move]) -> Option<Scene> {
        let game = if self.is_own(start) { Some(self.game) } else { None };
        let pairs = game.unwrap_or_default().iter().zip(moves);
        let shared = pairs.take_while(|(ply, play)| ply.play == **play).count();
        if game.is_some() && shared == moves.len() {
            return Some(Scene { shared, ..scene });
        }
        let (mut board, mut detour) = (Board::new(start).ok()?, Vec::new());
        let is_short = moves.len() - shared <= DETOUR;
        for (at, play) in moves.iter().enumerate() {
            let piece = board.get(&play.from)?;
            if piece.side() != Some(board.turn()) {
                board.pass();
            }
            let takes = board.play(play).ok()?;
            board.forget();
            if is_short && at >= shared {
                let (play, check) = (play.clone(), board.in_check(board.turn()));
                let (choices, value) = (Vec::new(), Ordinal::ZERO);
                detour.push(Ply { piece, play, takes, check, choices, value });
            }
        }
        if !is_short {
            let shown = scene.next.iter().chain(&scene.better).chain(moves.last());
            let ends = shown.flat_map(|play| [&play.from, &play.to]);
            let board = Some(self.keep(&near(&board, ends.chain(&scene.squares))));
            return Some(Scene { board, skipped: moves.len(), ..scene });
        }
        let board = game.is_none().then(|| self.keep(start));
        Some(Scene { board, shared, detour, ..scene })
    }

    fn is_own(&mut self, start: &Position) -> bool {
        let is_new = !self.alike.contains(start) && !self.boards.contains(start);
        if is_new && start.turn == self.position.turn && look_alike(start, self.position) {
            self.alike.push(start.clone());
        }
        self.alike.contains(start)
    }

    /// The number of a position among the other boards.
    fn keep(&mut self, position: &Position) -> usize {
        self.boards.iter().position(|known| known == position).unwrap_or_else(|| {
            self.boards.push(position.clone());
            self.boards.len() - 1
        })
    }
}

/// A walk through one play of a line, and once through each of its side lines.
struct Search {
    wanted: FxHashSet<Span>,
    entered: FxHashSet<Span>,
    moves: Vec<Move>,
}

impl Search {
    /// Calls `found` at each wanted turn, with the moves that lead there and the line's move.
    fn walk(&mut self, mut cursor: Cursor, found: &mut impl FnMut(Span, &[Move], Option<&Move>)) {
        let before = self.moves.len();
        while !self.wanted.is_empty() && self.moves.len() < PLIES {
            let (site, play) = match cursor.next() {
                Some(Event::Move(play)) => (&play.site, Some(play)),
                Some(Event::Pass(_)) => continue,
                Some(Event::End(End::Assume(site, _) | End::NoValue(site) | End::Stop(site))) => {
                    (site, None)
                }
                _ => break,
            };
            let next = play.map(|play| cursor.concrete(play));
            if self.wanted.remove(&site.span) {
                found(site.span, &self.moves, next.as_ref());
            }
            for side_line in play.iter().flat_map(|play| &play.side_lines) {
                if !self.entered.contains(&side_line.site.span) {
                    let mut aside = cursor.clone();
                    if aside.divert(side_line) {
                        self.entered.insert(side_line.site.span);
                        self.walk(aside, found);
                    }
                }
            }
            self.moves.extend(next);
        }
        self.moves.truncate(before);
    }
}

/// The pieces near some squares.
fn near<'a>(board: &Board, squares: impl Iterator<Item = &'a Square>) -> Position {
    let windows = Vec::from_iter(squares.map(|at| Window::between(at, at).grown(NEAR)));
    let squares = BTreeSet::from_iter(windows.iter().flat_map(Window::squares));
    let pieces = squares.into_iter().filter_map(|at| board.get(&at).map(|it| (at, it))).collect();
    Position::new(board.game(), board.turn(), pieces, Vec::new())
}

/// Values for the parameters that are each larger by so much, if the claim has such.
fn raised(claim: &Claim, values: &Assignment, by: u8) -> Assignment {
    let (vars, given) = (&claim.setting.parameters, &claim.setting.given);
    let larger =
        vars.iter().map(|var| Constraint::at_least(*var, values.get(*var) + i64::from(by)));
    let rows = Vec::from_iter(larger.chain(given.iter().cloned()));
    (by > 0).then(|| smallest(&rows, vars)).flatten().unwrap_or_else(|| values.clone())
}

/// The arguments of a claim's position and then its other parameters, each with its value.
pub fn named(claim: &Claim, values: &Assignment) -> Vec<(String, Int)> {
    let arguments =
        claim.arguments.iter().map(|(name, form)| (name.clone(), form.evaluate(values)));
    let all = claim.setting.parameters.iter();
    let others = (all.map(|var| (claim.setting.names.of(*var), values.get(*var))))
        .filter(|(name, _)| claim.arguments.iter().all(|(known, _)| known != name));
    arguments.chain(others).collect()
}

/// Whether two positions have the same pieces in a wide window round the first.
pub fn look_alike(first: &Position, second: &Position) -> bool {
    let window = default_window(first, None, [100, 100]).grown(100);
    let near = |position: &Position| {
        Some(Vec::from_iter(position.cut(Some(&window), 1 << 22).ok()?.iter()))
    };
    near(first) == near(second)
}

//! A breadth-first search for the squares that a piece can get to, by the number of moves.
//!
//! A slider has infinitely many moves, so it stops only on lines that pass near a landmark, and on
//! a few that pass far beyond them all. Within a small position that is every line.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use crate::arith::Int;
use crate::board::{Move, Movement, Piece, Square, Step};
use crate::rules::Board;

/// The lines on each side of a landmark on which a slider stops.
const MARGIN: i64 = 24;
/// A ray costs as much as this many stops on it.
const RAY: u64 = 8;

/// Whether the piece goes from the squares at which the search starts, or to them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Forwards,
    Backwards,
}

pub enum Event {
    /// The square is reached, by as few moves as the search can see.
    Arrives(Square),
    /// A move from a square that was reached runs into a piece.
    Meets { from: Square, at: Square, piece: Piece, movement: Movement },
}

struct Visit {
    before: Option<Square>,
    /// A bit for each of the first movements whose line through the square has been followed.
    swept: u64,
}

pub struct Flood<'a> {
    board: &'a Board,
    movements: Vec<Movement>,
    /// Linear forms of the coordinates, each with the values at which a slider stops.
    lines: Vec<(Step, BTreeSet<Int>)>,
    is_allowed: &'a dyn Fn(&Square) -> bool,
    visits: FxHashMap<Square, Visit>,
    pending: VecDeque<Square>,
    events: VecDeque<Event>,
    /// The steps that it may still take.
    pub steps: u64,
    is_whole: bool,
}

fn dot(form: Step, square: &Square) -> Int {
    &square.x * form.0[0] + &square.y * form.0[1] + &square.z * form.0[2]
}

impl<'a> Flood<'a> {
    /// A search that stops only on squares that are allowed.
    pub fn new(
        board: &'a Board,
        piece: Piece,
        way: Way,
        landmarks: &[Square],
        is_allowed: &'a dyn Fn(&Square) -> bool,
        steps: u64,
    ) -> Self {
        let turned = |it: &Movement| Movement {
            step: if way == Way::Forwards { it.step } else { -it.step },
            ..*it
        };
        let movements: Vec<_> = board.game().movements(piece).iter().map(turned).collect();
        let slides = movements.iter().filter(|it| it.slides && it.step > -it.step);
        let forms: Vec<_> = match board.game().dimensions() {
            2 => slides.map(|it| Step([it.step.0[1], -it.step.0[0], 0])).collect(),
            _ => vec![Step([1, 0, 0]), Step([0, 1, 0]), Step([0, 0, 1])],
        };
        let lines = forms.into_iter().map(|form| (form, stops(form, landmarks))).collect();
        let (visits, pending, events) = Default::default();
        Self { board, movements, lines, is_allowed, visits, pending, events, steps, is_whole: true }
    }

    pub fn start_from(&mut self, square: Square) {
        self.visits.insert(square.clone(), Visit { before: None, swept: 0 });
        self.pending.push_back(square);
    }

    /// Whether it has ended, and has passed over no square. Then there is no other to get to.
    pub fn is_whole(&self) -> bool {
        self.is_whole && self.pending.is_empty()
    }

    /// The squares from one that was reached back to where the search started.
    pub fn trail(&self, square: &Square) -> Vec<Square> {
        let before = |at: &Square| self.visits.get(at)?.before.clone();
        std::iter::successors(Some(square.clone()), before).collect()
    }

    /// The moves to a square that was reached going forwards.
    pub fn route(&self, square: &Square) -> Vec<Move> {
        let trail = self.trail(square);
        trail.windows(2).rev().map(|pair| Move::new(pair[1].clone(), pair[0].clone())).collect()
    }

    fn expand(&mut self, from: &Square) {
        let swept = self.visits[from].swept;
        for at in (0..self.movements.len()).filter(|at| *at >= 64 || swept >> at & 1 == 0) {
            let movement @ Movement { step, slides, quiet, .. } = self.movements[at];
            self.steps = self.steps.saturating_sub(RAY);
            let first = match slides {
                true => self.board.first_on_ray(from, step),
                false => {
                    self.board.get(&from.along(step, &Int::ONE)).map(|piece| (Int::ONE, piece))
                }
            };
            let length = first.as_ref().map(|(distance, _)| distance - 1);
            if let Some((distance, piece)) = first {
                let (at, from) = (from.along(step, &distance), from.clone());
                self.events.push_back(Event::Meets { from, at, piece, movement });
            }
            let length = if slides { length } else { length.or(Some(Int::ONE)) };
            let distances = match slides {
                _ if !quiet || length == Some(Int::ZERO) => continue,
                true => self.crossings(from, step, length.as_ref()),
                false => vec![Int::ONE],
            };
            self.is_whole &= length.as_ref().and_then(Int::to_usize) == Some(distances.len());
            let is_along =
                |other: &Movement| slides && other.slides && [step, -step].contains(&other.step);
            let line = (0..64)
                .zip(&self.movements)
                .filter(|(_, it)| is_along(it))
                .map(|(at, _)| 1 << at)
                .sum();
            for distance in distances {
                self.visit(from, from.along(step, &distance), line);
            }
        }
    }

    fn visit(&mut self, from: &Square, square: Square, line: u64) {
        self.steps = self.steps.saturating_sub(1);
        if let Some(visit) = self.visits.get_mut(&square) {
            visit.swept |= line;
        } else if (self.is_allowed)(&square) {
            self.visits.insert(square.clone(), Visit { before: Some(from.clone()), swept: line });
            self.pending.push_back(square.clone());
            self.events.push_back(Event::Arrives(square));
        }
    }

    /// The distances, up to `length`, at which a ray crosses the lines.
    fn crossings(&self, from: &Square, step: Step, length: Option<&Int>) -> Vec<Int> {
        let mut distances = Vec::new();
        for (form, values) in &self.lines {
            let (here, rate) =
                (dot(*form, from), Int::new((0..3).map(|at| form.0[at] * step.0[at]).sum()));
            let ahead: Box<dyn Iterator<Item = &Int>> = match rate.signum() {
                1 => Box::new(values.range(&here + 1..)),
                -1 => Box::new(values.range(..here.clone()).rev()),
                _ => continue,
            };
            let gaps =
                ahead.map(|value| value - &here).filter(|gap| gap.mod_floor(&rate).is_zero());
            let each = gaps.map(|gap| gap.div_floor(&rate));
            distances
                .extend(each.take_while(|distance| length.is_none_or(|most| distance <= most)));
        }
        distances.sort();
        distances.dedup();
        distances
    }
}

impl Iterator for Flood<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        while self.events.is_empty() && self.steps > 0 {
            let from = self.pending.pop_front()?;
            self.expand(&from);
        }
        self.events.pop_front()
    }
}

/// The values of a form near each landmark, and some far enough out to pass behind a gadget that
/// is several times as long as it is distant.
fn stops(form: Step, landmarks: &[Square]) -> BTreeSet<Int> {
    let centres: BTreeSet<_> = landmarks.iter().map(|square| dot(form, square)).collect();
    let mut values: BTreeSet<_> =
        centres.iter().flat_map(|at| (-MARGIN..=MARGIN).map(move |by| at + by)).collect();
    let size =
        landmarks.iter().flat_map(Square::coordinates).map(Int::abs).max().unwrap_or_default()
            + MARGIN;
    values
        .extend([-16, -4, 4, 16].into_iter().flat_map(|times| [&size * times, &size * times + 1]));
    values
}

//! Lines on the open board, with choices, loops, counters and branches. Each is legal for some
//! small choices, so any fault lies further out.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::board::{Piece, Square, belongs};
use super::chess::{slides, steps};
use super::line::{Form, Move, Point, Range, Step, Test, VARS, point, shifted};
use super::scenery::{self, Wedge};
use super::{Case, open};

/// How deep loops and branches nest.
const DEPTH: usize = 2;

pub fn wander(rng: &mut Rng) -> Case {
    let mut board = scenery::pieces(rng);
    let pieces = board.pieces.iter().map(|(at, piece)| (*piece, point(*at))).collect();
    let (square, eater) = rng.choice(board.pieces.clone()).unwrap();
    let row = Wedge::row(
        'p',
        (rng.i64(-6..=6), rng.i64(-6..=6)),
        (rng.choice([-2, 1]).unwrap(), rng.i64(-1..=1)),
    );
    let heading = rng.choice(steps(eater)).unwrap();
    let food = Wedge::row(if belongs(eater, true) { 'p' } else { 'P' }, square, heading);
    let more = [food, Wedge::random(rng)].into_iter().filter(|_| rng.bool());
    let statements = scenery::add(&mut board, [row].into_iter().chain(more).collect());
    let mut walker = Walker { pieces, vars: 0, scope: Vec::new(), eater: (eater, heading), row };
    // A line with many faults would be rejected even by a checker that missed one of them.
    let (mut line, tried) = (Vec::new(), rng.i64(1..=16));
    // Plain rounds are legal far more often, so each must bring so many variables.
    let least = [0, rng.usize(..=1), rng.usize(..=3)];
    for _ in 0..if board.is_legal() { 300 } else { 0 } {
        let mut next = walker.clone();
        let longer = [&line[..], &[next.round(rng, DEPTH)]].concat();
        let is_rich = (walker.vars + least[line.len()]..VARS).contains(&next.vars);
        if is_rich && open::plays(&board, &longer.concat(), tried).all(|play| play.is_ok()) {
            (line, walker) = (longer, next);
        }
        if line.len() == least.len() {
            return open::case(rng, board, &statements, line.concat());
        }
    }
    wander(rng)
}

/// Keeps track of where the pieces of a line have got to.
#[derive(Clone)]
struct Walker {
    pieces: Vec<(Piece, Point)>,
    vars: usize,
    /// The choices and loop indices in scope.
    scope: Vec<usize>,
    /// A piece that can take its way along a row of pawns, and the step by which it does.
    eater: (Piece, Square),
    /// Black's spare pawns.
    row: Wedge,
}

/// A piece, by its place in the list, and a step for it.
type Way = (usize, Square);

impl Walker {
    /// Past the last variable it goes round again, and the line is thrown away.
    fn var(&mut self) -> usize {
        self.vars += 1;
        self.vars % VARS
    }

    fn bind(&mut self) -> usize {
        let var = self.var();
        self.scope.push(var);
        var
    }

    /// A move of each side, or several, or a loop or a branch of them.
    fn round(&mut self, rng: &mut Rng, depth: usize) -> Vec<Step> {
        match rng.u8(..8) {
            _ if self.scope.is_empty() => self.leap(rng),
            0..4 if depth > 0 => self.repeat(rng, depth - 1),
            4 if depth > 0 => self.branch(rng, depth - 1),
            _ => match rng.u8(..4) {
                0 => self.push(rng),
                1 if depth == DEPTH || rng.bool() => self.leap(rng),
                1 => self.spare(rng),
                _ => [false, true].map(|white| self.step(rng, white)).into(),
            },
        }
    }

    fn pick(&self, rng: &mut Rng, white: bool) -> Way {
        let own = (0..self.pieces.len()).filter(|at| belongs(self.pieces[*at].0, white));
        let at = rng.choice(own.collect::<Vec<_>>()).unwrap();
        match (self.pieces[at].0, self.eater) {
            (piece, (eater, heading)) if piece == eater && rng.bool() => (at, heading),
            (piece, _) => (at, rng.choice(steps(piece)).unwrap()),
        }
    }

    fn go(&mut self, rng: &mut Rng, (at, step): Way, by: Form) -> Step {
        let (piece, from) = self.pieces[at];
        self.pieces[at].1 = shifted(from, step, by);
        let takes = (piece, step) == self.eater && rng.bool();
        Step::Move(Move { takes, ..Move::quiet(piece, from, self.pieces[at].1) })
    }

    fn step(&mut self, rng: &mut Rng, white: bool) -> Step {
        let way = self.pick(rng, white);
        self.go(rng, way, Form::number(1))
    }

    /// Black slides as far as he chooses, and White may do likewise.
    fn leap(&mut self, rng: &mut Rng) -> Vec<Step> {
        let (black, white) = (self.pick(rng, false), self.pick(rng, true));
        if !slides(self.pieces[black.0].0) {
            return self.spare(rng);
        }
        let choice = self.bind();
        let range = [Range::Any, Range::Any, Range::Fresh, Range::UpTo(rng.i64(2..=6))];
        let follows = slides(self.pieces[white.0].0) && rng.u8(..3) == 0;
        vec![
            Step::Choose(choice, rng.choice(range).unwrap()),
            self.go(rng, black, Form::var(choice)),
            self.go(rng, white, if follows { Form::var(choice) } else { Form::number(1) }),
        ]
    }

    /// Black chooses a pawn of his row, which may have moved already unless the pool is the row's.
    fn spare(&mut self, rng: &mut Rng) -> Vec<Step> {
        let choice = self.bind();
        let range = [Range::FromRow, Range::FromRow, Range::FromRow, Range::Fresh, Range::Any];
        let choose = Step::Choose(choice, rng.choice(range).unwrap());
        vec![choose, self.pawn(Form::var(choice)), self.step(rng, true)]
    }

    /// Black moves the pawn of his row that a variable in scope names.
    fn push(&mut self, rng: &mut Rng) -> Vec<Step> {
        let index = self.count(rng).raised(rng.i64(0..=4));
        vec![self.pawn(index), self.step(rng, true)]
    }

    fn pawn(&self, index: Form) -> Step {
        let from = shifted(point(self.row.origin), self.row.step, index);
        Step::Move(Move::quiet('p', from, shifted(from, (0, -1), Form::number(1))))
    }

    /// A number that is near a variable in scope, and not below it.
    fn count(&self, rng: &mut Rng) -> Form {
        Form::var(*rng.choice(&self.scope).unwrap()).raised(rng.i64(0..=1))
    }

    fn block(&mut self, rng: &mut Rng, depth: usize) -> Vec<Step> {
        let scope = self.scope.len();
        let steps = (0..rng.u8(1..=2)).flat_map(|_| self.round(rng, depth)).collect();
        self.scope.truncate(scope);
        steps
    }

    /// A loop. A rehearsal of its body shows how far each piece drifts in a round. Counters add up
    /// the parts of a drift that is not constant.
    fn repeat(&mut self, rng: &mut Rng, depth: usize) -> Vec<Step> {
        let (count, index) = (self.count(rng), self.bind());
        let mut rehearsal = self.clone();
        rehearsal.block(&mut rng.clone(), depth);
        let (mut counters, mut ends) = (BTreeMap::new(), self.pieces.clone());
        for (at, (_, end)) in ends.iter_mut().enumerate() {
            let drifts = [0, 1].map(|axis| rehearsal.pieces[at].1[axis].plus(-1, end[axis]));
            let is_steady = drifts.iter().all(|drift| *drift == Form::number(drift.0));
            for (axis, drift) in drifts.into_iter().enumerate() {
                let mut sum = Form::default();
                let parts = (0..VARS).map(Some).zip(drift.1).chain([(None, drift.0)]);
                for (part, by) in parts.filter(|(_, by)| *by != 0 && !is_steady) {
                    let counter = *counters.entry(part).or_insert_with(|| rehearsal.var());
                    sum = sum.plus(by, Form::var(counter));
                }
                let (start, pace) = (end[axis].plus(1, sum), drift.0 * i64::from(is_steady));
                self.pieces[at].1[axis] = start.plus(pace, Form::var(index));
                end[axis] = start.plus(pace, count);
            }
        }
        let mut body = self.block(rng, depth);
        let raise = |(part, counter): (&Option<usize>, &usize)| {
            Step::Raise(*counter, part.map_or(Form::number(1), Form::var))
        };
        body.extend(counters.iter().map(raise));
        self.scope.pop();
        (self.pieces, self.vars) = (ends, rehearsal.vars);
        counters.into_values().map(Step::Counter).chain([Step::Loop(index, count, body)]).collect()
    }

    /// A branch, on each side of which the pieces end where they began.
    fn branch(&mut self, rng: &mut Rng, depth: usize) -> Vec<Step> {
        let form = self.count(rng).raised(-rng.i64(1..=3));
        let opposite = Form::default().plus(-1, form);
        let tests = [
            Test::NotNegative(form),
            Test::NotNegative(opposite),
            Test::Zero(form),
            Test::Even(form),
        ];
        let [yes, no] =
            [1, rng.u8(..=1)].map(|trips| (0..trips).flat_map(|_| self.trip(rng, depth)).collect());
        vec![Step::If(rng.choice(tests).unwrap(), yes, no)]
    }

    /// A white piece steps out and back, perhaps in a loop. Black does the same, or moves pawns.
    fn trip(&mut self, rng: &mut Rng, depth: usize) -> Vec<Step> {
        let (black, white, pushes) = (self.pick(rng, false), self.pick(rng, true), rng.bool());
        let mut steps = Vec::new();
        for by in [1, -1].map(Form::number) {
            let index = self.count(rng).raised(rng.i64(0..=6));
            steps.push(if pushes { self.pawn(index) } else { self.go(rng, black, by) });
            steps.push(self.go(rng, white, by));
        }
        if depth > 0 && rng.bool() {
            vec![Step::Loop(self.var(), self.count(rng), steps)]
        } else {
            steps
        }
    }
}

//! Choices, loops and branches nested at random, round moves that are plainly legal. In `nest` only
//! the ordinal is in question. In `trail` some moves rely on what others have done to a row of pawns.

use fastrand::Rng;

use super::board::{Board, Game, Piece, Square};
use super::line::{self, Form, Move, Point, Range, Step, Test, VARS, Values, point, shifted};
use super::scenery::{self, Wedge};
use super::{Case, demand, is_accepted, open, ordinal};

/// The rooks that pass the time, and one that drifts east by the counter.
const BLACK: Square = (0, 20);
const WHITE: Square = (-99, 5);
const DRIFTER: Square = (0, 30);
const COUNTER: usize = VARS - 1;

/// The choices and loops of a line. Brute force takes ten times as long for each.
const MOST: usize = 5;

/// The deeds of a line that may be played.
const DEEDS: usize = 16;

fn rooks(drifter: Square) -> Board {
    let mut board = Board::new(Game::Chess, false, scenery::PLANE);
    for (square, rook) in [(WHITE, 'R'), (BLACK, 'r'), (drifter, 'r')] {
        board.put(square, Some(rook));
    }
    board
}

/// A claim of the true ordinal, or of one more.
pub fn nest(rng: &mut Rng) -> Case {
    let (line, _) = Nester::line(rng.fork(), &[], 3);
    let value = ordinal::of(&line, &Values::default()).text();
    let claimed = if rng.bool() { value.clone() } else { format!("{value} + 1") };
    let (body, line) = (scenery::add(&mut rooks(DRIFTER), Vec::new()), line::text(&line));
    let source =
        format!("position p {{\nblack to move\n{body}}}\nclaim p delays {claimed} {{\n{line}}}\n");
    Case::check(source, move |report| {
        let report = &report["claims"][0];
        let is_fair =
            if claimed == value { report["verdict"] != "failed" } else { !is_accepted(report) };
        let is_right = is_fair && report["value"].as_str().is_none_or(|said| said == value);
        demand(is_right, || format!("the line's value is {value}"))
    })
}

/// A line with all the deeds that can be played, and mostly with one that cannot. That is one whose
/// fault depends on the choices, if there is such a deed.
pub fn trail(rng: &mut Rng) -> Case {
    let mut board = rooks((DRIFTER.0 - i64::from(rng.u8(..5) == 0), DRIFTER.1));
    let row = Wedge::row('p', (-2, 0), (rng.choice([1, 1, 1, 2]).unwrap(), 0));
    let statements = scenery::add(&mut board, vec![row]);
    let (shape, [mut good, mut risky, mut bad]) = (rng.fork(), [const { Vec::new() }; 3]);
    for deed in 0..Nester::line(shape.clone(), &[], 2).1.min(DEEDS) {
        let (line, _) = Nester::line(shape.clone(), &[&good[..], &[deed]].concat(), 2);
        match open::plays(&board, &line, 8).filter(Result::is_ok).count() {
            0 => bad.push(deed),
            8 => good.push(deed),
            _ => risky.push(deed),
        }
    }
    let last = rng.choice(risky).filter(|_| rng.u8(..8) > 0).or(rng.choice(bad));
    good.extend(last.filter(|_| rng.u8(..4) > 0));
    open::case(rng, board, &statements, Nester::line(shape, &good, 2).0)
}

/// The moves of a rook along some squares.
fn tour(piece: Piece, squares: &[Point]) -> Vec<Move> {
    squares.windows(2).map(|pair| Move::quiet(piece, pair[0], pair[1])).collect()
}

/// A rook goes east and comes back.
fn trip(piece: Piece, home: Square, far: Form) -> Vec<Move> {
    tour(piece, &[point(home), shifted(point(home), (1, 0), far), point(home)])
}

fn in_turn(black: Vec<Move>, white: Vec<Move>) -> Vec<Step> {
    black.into_iter().zip(white).flat_map(<[Move; 2]>::from).map(Step::Move).collect()
}

struct Nester<'a> {
    rng: Rng,
    vars: usize,
    /// The deeds so far, and the numbers of those that are played.
    deeds: usize,
    played: &'a [usize],
    /// A branch may not raise the counter.
    branches: usize,
}

impl<'a> Nester<'a> {
    /// A line, and the number of its deeds.
    fn line(rng: Rng, played: &'a [usize], depth: usize) -> (Vec<Step>, usize) {
        let mut nester = Self { rng, vars: 0, deeds: 0, played, branches: 0 };
        ([vec![Step::Counter(COUNTER)], nester.block(Vec::new(), depth)].concat(), nester.deeds)
    }

    /// A late variable in scope or its difference from another, give or take a little.
    fn form(&mut self, scope: &[usize]) -> Form {
        let [a, b] =
            [scope.len() / 2, 0].map(|low| Form::var(scope[self.rng.usize(low..scope.len())]));
        a.plus(-i64::from(self.rng.u8(..4) == 0), b).raised(self.rng.i64(-2..=1))
    }

    fn block(&mut self, mut scope: Vec<usize>, depth: usize) -> Vec<Step> {
        let mut steps = Vec::new();
        for _ in 0..self.rng.u8(1..=3) {
            let var = self.vars;
            match if scope.is_empty() { 0 } else { self.rng.u8(..9) } {
                0..2 if var < MOST => {
                    let ranges =
                        [Range::Any, Range::Any, Range::Fresh, Range::UpTo(self.rng.i64(1..=4))];
                    steps.push(Step::Choose(var, self.rng.choice(ranges).unwrap()));
                    let waits = trip('R', WHITE, Form::number(1));
                    steps.extend(in_turn(trip('r', BLACK, Form::var(var)), waits));
                    self.vars += 1;
                    scope.push(var);
                    steps.extend(self.block(scope.clone(), depth));
                }
                2..6 if var < MOST && depth > 0 => {
                    self.vars += 1;
                    let (rounds, inner) = (self.form(&scope), [&scope[..], &[var]].concat());
                    steps.push(Step::Loop(var, rounds, self.block(inner, depth - 1)));
                }
                6..8 if depth > 0 => steps.push(self.branch(&scope, depth - 1)),
                _ => steps.extend(self.deed(&scope)),
            }
        }
        // What a block has left behind matters only if something follows it.
        [steps, self.deed(&scope)].concat()
    }

    fn branch(&mut self, scope: &[usize], depth: usize) -> Step {
        let form = Form::default().plus(self.rng.choice([1, -1]).unwrap(), self.form(scope));
        let tests = [Test::NotNegative, Test::NotNegative, Test::Zero, Test::Even];
        self.branches += 1;
        let [yes, no] = [(); 2].map(|()| self.block(scope.to_vec(), depth));
        self.branches -= 1;
        Step::If(self.rng.choice(tests).unwrap()(form), yes, no)
    }

    /// Black pushes a pawn or drifts, or White's rook calls at a square of a pawn's file. If the deed
    /// is not played, both sides pass the time or do nothing.
    fn deed(&mut self, scope: &[usize]) -> Vec<Step> {
        let (one, counter) = (Form::number(1), Form::var(COUNTER));
        let files = [one, one, one, counter, Form::var(scope[scope.len() - 1]), self.form(scope)];
        let (file, rank) = (self.rng.choice(files).unwrap(), -i64::from(self.rng.u8(..4) == 0));
        let at = |y| [file, Form::number(y)];
        let (black, white) = (trip('r', BLACK, one), trip('R', WHITE, one));
        let waits = in_turn(black.clone(), white.clone());
        let then_wait = |play| in_turn([vec![play], black.clone()].concat(), white_triangle());
        let steps = match self.rng.u8(..6) {
            0..2 => then_wait(Move::quiet('p', at(rank), at(rank - 1))),
            2 if self.branches == 0 => {
                let by = Form::number(self.rng.i64(1..=2));
                let from = shifted(point(DRIFTER), (1, 0), counter);
                let drift = then_wait(Move::quiet('r', from, shifted(from, (1, 0), by)));
                [drift, vec![Step::Raise(COUNTER, by)]].concat()
            }
            _ => {
                let squares = [point(WHITE), at(WHITE.1), at(rank), at(WHITE.1), point(WHITE)];
                let mut call = tour('R', &squares);
                call[1].takes = self.rng.bool();
                in_turn([black.clone(), black.clone()].concat(), call)
            }
        };
        self.deeds += 1;
        let idle = if self.rng.bool() { waits } else { Vec::new() };
        if self.played.contains(&(self.deeds - 1)) { steps } else { idle }
    }
}

/// Three moves after which White's rook is home again.
fn white_triangle() -> Vec<Move> {
    tour('R', &[0, 1, 2, 0].map(|by| point((WHITE.0 + by, WHITE.1))))
}

//! Random claims, each true or nearly so: a claim that is plainly false tests little.
//!
//! Brute force cannot confirm a bound on a board with no walls. So there the claim is `at least 0`,
//! which leaves only the line and its value to be checked.

use fastrand::Rng;

use super::chess::{Board, Piece, Row, Square, is_white};
use super::claim::{Claim, Form, Game, Move, Step, VARS, Values};

const BOUNDS: [&str; 3] = ["", "at most", "at least"];

fn letter(rng: &mut Rng, letters: &str) -> Piece {
    rng.choice(letters.chars().collect::<Vec<_>>()).unwrap()
}

/// Puts a piece on a random square of a box, unless that is taken.
fn scatter(rng: &mut Rng, board: &mut Board, piece: Piece, low: Square, high: Square) {
    let square = (rng.i64(low.0..high.0), rng.i64(low.1..high.1));
    if board.at(square).is_none() {
        board.pieces.push((square, piece));
    }
}

/// Adds, drops or moves a piece.
fn mutate(rng: &mut Rng, board: &mut Board, low: Square, high: Square) {
    let (kind, at) = (rng.u8(0..4), rng.usize(..board.pieces.len()));
    let piece = if kind < 2 { letter(rng, "pnbrqPNBRQ") } else { board.pieces.swap_remove(at).1 };
    if kind < 3 {
        scatter(rng, board, piece, low, high);
    }
}

fn step(piece: Piece, from: [Form; 2], to: [Form; 2], takes: bool, check: bool) -> Move {
    Move { piece, from, to, takes, check, forced: false }
}

fn point((x, y): Square) -> [Form; 2] {
    [Form::number(x), Form::number(y)]
}

/// A few pieces within walls, where White mostly mates soon.
fn endgame(rng: &mut Rng) -> (Board, Option<u32>) {
    loop {
        let walls = (rng.i64(3..=5), rng.i64(3..=4));
        let mut board = Board { walls: Some(walls), white_to_move: rng.bool(), ..Board::default() };
        let extras: Vec<_> = (0..rng.u8(0..3)).map(|_| letter(rng, "ppnbrqPPNBR")).collect();
        for piece in ['k', letter(rng, "KKR"), letter(rng, "QRB")].into_iter().chain(extras) {
            scatter(rng, &mut board, piece, (0, 0), walls);
        }
        if !board.in_check(!board.white_to_move) {
            let value = board.value(2);
            if value.map_or(rng.u8(..16) == 0, |value| value > 0 || rng.u8(..4) == 0) {
                return (board, value);
            }
        }
    }
}

/// A claim on an endgame, of which one piece may roam along its rank.
fn walled(rng: &mut Rng, mut board: Board, value: u32, line: Option<Vec<Step>>) -> Claim {
    let at = rng.usize(..board.pieces.len());
    let ((x, y), piece) = board.pieces[at];
    let room = (x + 1..board.walls.unwrap().0).take_while(|x| board.at((*x, y)).is_none()).last();
    let roamer = room.filter(|_| rng.bool()).map(|last| ((x, y), piece, rng.i64(1..=last - x)));
    if roamer.is_some() {
        board.pieces.remove(at);
    }
    let bound = rng.choice(BOUNDS).unwrap();
    Claim { board, roamer, bound, value, line, mates: true }
}

/// A bound with no line, at the true value or one off.
pub fn bound(rng: &mut Rng) -> Claim {
    let (board, value) = endgame(rng);
    let value = value.unwrap_or(2).saturating_add_signed(rng.i32(-1..=1));
    walled(rng, board, value, None)
}

/// A line to mate in which either side may play badly, on a board that may have been changed since.
pub fn mate(rng: &mut Rng) -> Claim {
    loop {
        let (mut start, _) = endgame(rng);
        let (mut board, mut line, mut value) = (start.clone(), Vec::new(), 0);
        while value < 3 {
            let (white, patience) = (board.white_to_move, rng.u32(0..=1));
            let mut moves: Vec<_> = board.moves().collect();
            rng.shuffle(&mut moves);
            let wins = |most| moves.iter().find(|(.., next)| white && next.white_wins_within(most));
            let Some((from, to, next)) = wins(patience).or_else(|| wins(1)).or(moves.first())
            else {
                break;
            };
            let (piece, takes) = (board.at(*from).unwrap(), board.at(*to).is_some());
            let check = next.in_check(!white) != (rng.u8(..30) == 0);
            let play = step(piece, point(*from), point(*to), takes, check);
            line.push(Step::Move(Move { forced: rng.u8(..6) == 0, ..play }.into()));
            (board, value) = (next.clone(), value + u32::from(white));
        }
        if board.black_is_mated() {
            if rng.u8(..3) == 0 {
                let walls = start.walls.unwrap();
                mutate(rng, &mut start, (0, 0), walls);
            }
            return walled(rng, start, value, Some(line));
        }
    }
}

/// The ladder of Evans and Hamkins, with pieces changed near and far, and perhaps a bound shifted.
pub fn ladder(rng: &mut Rng) -> Claim {
    let pieces = [(3, 6), (5, 6), (7, 6), (5, 5), (6, 4), (4, 3), (7, 3)];
    let pieces = pieces.into_iter().zip("rrrkRQP".chars()).collect();
    let mut board = Board { pieces, ..Board::default() };
    for _ in 0..rng.u8(1..=2) {
        let far = rng.choice([0, 0, 16]).unwrap();
        mutate(rng, &mut board, (1 - far, 1 - far), (10 + far, 24 + far));
    }
    let up = |piece, x, var, from, to| {
        let at = |y| [Form::number(x), Form::number(y).plus(2, Form::var(var))];
        step(piece, at(from), at(to), false, is_white(piece))
    };
    let body = [up('k', 5, 2, 5, 6), up('Q', 4, 2, 3, 5), up('k', 5, 2, 6, 7), up('R', 6, 2, 5, 7)];
    let rounds = Form::var(1).plus(rng.choice([0, 0, 0, 0, 0, 0, 1, -1]).unwrap(), Form::number(1));
    let line = vec![
        Step::Choose(1, None),
        Step::Move(Move { from: point((5, 6)), ..up('r', 5, 1, 6, 6) }.into()),
        Step::Move(step('R', point((6, 4)), point((6, 5)), false, true).into()),
        Step::Loop(2, rounds, body.map(|play| Step::Move(play.into())).into()),
    ];
    Claim { board, roamer: None, bound: "at least", value: 0, line: Some(line), mates: true }
}

/// Pieces that wander by choices and loops, among others and perhaps an endless row of pawns. The
/// line is legal for the smallest choices, so any fault lies further out.
pub fn wander(rng: &mut Rng) -> Claim {
    let mut board = Board::default();
    for piece in ['K', 'k', letter(rng, "QRB"), letter(rng, "qrb"), letter(rng, "PNR"), 'r'] {
        scatter(rng, &mut board, piece, (-5, -5), (6, 6));
    }
    let pieces = board.pieces.iter().map(|(at, piece)| (*piece, point(*at))).collect();
    let (square, piece) = rng.choice(board.pieces.clone()).unwrap();
    let step = heading(rng, piece);
    let pawn = if is_white(piece) { 'p' } else { 'P' };
    let row = Row { pawn, start: (square.0 + step.0, square.1 + step.1), step };
    let lone = Board { row: Some(row), ..Board::default() };
    board.row = Some(row).filter(|_| board.pieces.iter().all(|(at, _)| lone.at(*at).is_none()));
    for _ in 0..rng.u8(0..3) {
        let piece = letter(rng, "pnbPNB");
        scatter(rng, &mut board, piece, (-12, -12), (13, 13));
    }
    let mut walker = Walker { pieces, vars: 0, choices: Vec::new(), eater: (piece, step) };
    let (mut line, rounds) = (Vec::new(), rng.usize(2..=4));
    for _ in 0..(if board.in_check(true) { 0 } else { 200 }) {
        let mut next = walker.clone();
        let more = [&line[..], &[next.round(rng)]].concat();
        let (mut choose, values) = (|_| 1, Values::default());
        let mut game = Game { board: board.clone(), values, white_moves: 0, choose: &mut choose };
        if game.play(&more.concat()).is_ok() {
            (line, walker) = (more, next);
        }
        if line.len() == rounds || walker.vars + 6 > VARS {
            let line = Some(line.concat());
            return Claim { board, roamer: None, bound: "at least", value: 0, line, mates: false };
        }
    }
    wander(rng)
}

/// One step that the piece can make.
fn heading(rng: &mut Rng, piece: Piece) -> Square {
    let [a, b] = [(); 2].map(|()| if rng.bool() { 1 } else { -1 });
    let (straight, slanting) = (if rng.bool() { (a, 0) } else { (0, a) }, (a, b));
    match piece.to_ascii_lowercase() {
        'p' => (0, 1),
        'n' => (a, 2 * b),
        'r' => straight,
        'b' => slanting,
        _ => rng.choice([straight, slanting]).unwrap(),
    }
}

/// Keeps track of where the pieces of a line have got to.
#[derive(Clone)]
struct Walker {
    pieces: Vec<(Piece, [Form; 2])>,
    vars: usize,
    /// The choices in scope.
    choices: Vec<usize>,
    /// The piece that can take its way along the row, and the step by which it does.
    eater: (Piece, Square),
}

impl Walker {
    fn var(&mut self) -> usize {
        self.vars += 1;
        self.vars
    }

    /// A piece, by its place in the list, and a step for it.
    fn pick(&self, rng: &mut Rng, white: bool) -> (usize, Square) {
        let own = (0..self.pieces.len()).filter(|at| is_white(self.pieces[*at].0) == white);
        let at = rng.choice(own.collect::<Vec<_>>()).unwrap();
        let piece = self.pieces[at].0;
        let way = rng.choice([1, 1, -1]).unwrap();
        match self.eater {
            (eater, (x, y)) if eater == piece && rng.bool() => (at, (way * x, way * y)),
            _ => (at, heading(rng, piece)),
        }
    }

    fn shift(&mut self, (at, (dx, dy)): (usize, Square), by: Form) {
        let [x, y] = self.pieces[at].1;
        self.pieces[at].1 = [x.plus(dx, by), y.plus(dy, by)];
    }

    fn go(&mut self, rng: &mut Rng, way: (usize, Square), by: Form) -> Step {
        let (piece, from) = self.pieces[way.0];
        self.shift(way, by);
        let takes = rng.u8(..if piece == self.eater.0 { 2 } else { 6 }) == 0;
        Step::Move(step(piece, from, self.pieces[way.0].1, takes, rng.u8(..8) == 0).into())
    }

    /// A move of each side, or a loop of them.
    fn round(&mut self, rng: &mut Rng) -> Vec<Step> {
        let ways = [self.pick(rng, false), self.pick(rng, true)];
        let [black, white] = ways;
        let (one, bound) = (Form::number(1), rng.bool().then(|| rng.i64(2..=6)));
        let slides = |way: (usize, Square)| "qrbQRB".contains(self.pieces[way.0].0);
        let (black_slides, white_slides) = (slides(black), slides(white));
        let count =
            rng.choice(self.choices.clone()).map(|n| Form::var(n).plus(rng.i64(-1..=1), one));
        match count.filter(|_| rng.u8(..3) > 0) {
            Some(count) if black_slides && rng.bool() => {
                // Black drifts by a new choice in each round, which a counter adds up.
                let (round, sum, choice) = (self.var(), self.var(), self.var());
                self.shift(black, Form::var(sum));
                self.shift(white, Form::var(round));
                let body = vec![
                    Step::Choose(choice, bound),
                    self.go(rng, black, Form::var(choice)),
                    Step::Raise(sum, Form::var(choice)),
                    self.go(rng, white, one),
                ];
                self.shift(black, Form::default().plus(-1, Form::var(choice)));
                self.shift(white, count.plus(-1, Form::var(round)).plus(-1, one));
                vec![Step::Counter(sum), Step::Loop(round, count, body)]
            }
            Some(count) => {
                let round = self.var();
                ways.iter().for_each(|way| self.shift(*way, Form::var(round)));
                let body = ways.map(|way| self.go(rng, way, one)).into();
                let back = count.plus(-1, Form::var(round)).plus(-1, one);
                ways.iter().for_each(|way| self.shift(*way, back));
                vec![Step::Loop(round, count, body)]
            }
            None if black_slides => {
                let choice = self.var();
                self.choices.push(choice);
                let by = if white_slides && rng.bool() { Form::var(choice) } else { one };
                let leap = self.go(rng, black, Form::var(choice));
                vec![Step::Choose(choice, bound), leap, self.go(rng, white, by)]
            }
            None => ways.map(|way| self.go(rng, way, one)).into(),
        }
    }
}

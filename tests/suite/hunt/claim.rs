//! A claim, as text for the program and as something to play out by hand.

use std::fmt::{self, Display};

use super::chess::{Board, Piece, Square, is_white};

/// The number of variables that a claim may use. Variable 0 is its parameter.
pub const VARS: usize = 16;

pub type Values = [i64; VARS];

/// A constant plus multiples of the variables.
#[derive(Clone, Copy, Default)]
pub struct Form(pub i64, pub Values);

impl Form {
    pub fn number(constant: i64) -> Self {
        Self(constant, Values::default())
    }

    pub fn var(var: usize) -> Self {
        Self(0, std::array::from_fn(|other| i64::from(other == var)))
    }

    pub fn plus(self, times: i64, other: Self) -> Self {
        Self(self.0 + times * other.0, std::array::from_fn(|v| self.1[v] + times * other.1[v]))
    }

    pub fn at(&self, values: &Values) -> i64 {
        self.0 + self.1.iter().zip(values).map(|(by, value)| by * value).sum::<i64>()
    }
}

#[derive(Clone)]
pub struct Move {
    pub piece: Piece,
    pub from: [Form; 2],
    pub to: [Form; 2],
    pub takes: bool,
    pub check: bool,
    pub forced: bool,
}

#[derive(Clone)]
pub enum Step {
    Move(Box<Move>),
    /// A variable from 1 up to a bound, if there is one.
    Choose(usize, Option<i64>),
    /// A variable from 0 up to but not including a form.
    Loop(usize, Form, Vec<Step>),
    /// Declares a variable that starts at 0 and may be raised.
    Counter(usize),
    Raise(usize, Form),
}

#[derive(Clone)]
pub struct Claim {
    pub board: Board,
    /// One more piece, which stands to the right of its square by the parameter, from 0 to a bound.
    pub roamer: Option<(Square, Piece, i64)>,
    /// Empty for an exact value, or `at most` or `at least`.
    pub bound: &'static str,
    pub value: u32,
    pub line: Option<Vec<Step>>,
    /// Whether the line ends in mate, and does not just stop.
    pub mates: bool,
}

impl Claim {
    /// The board for each value of the parameter.
    pub fn boards(&self) -> Vec<(i64, Board)> {
        let Some(((x, y), piece, most)) = self.roamer else { return vec![(0, self.board.clone())] };
        let with = |shift| {
            let mut board = self.board.clone();
            board.pieces.push(((x + shift, y), piece));
            (shift, board)
        };
        (0..=most).map(with).collect()
    }

    pub fn text(&self, name: &str) -> String {
        let Board { walls, pieces, row, white_to_move, .. } = &self.board;
        let (head, given) = match self.roamer {
            Some((.., most)) => (format!("{name}(v0)"), format!(" where 0 <= v0 <= {most}")),
            None => (name.into(), String::new()),
        };
        let mut body = vec![format!("{} to move", if *white_to_move { "white" } else { "black" })];
        body.extend(walls.map(|(w, h)| {
            format!("place void at (..0, ..), ({w}.., ..), (0..{w}, ..0), (0..{w}, {h}..)")
        }));
        body.extend(pieces.iter().map(|(at, piece)| format!("place {} at {at:?}", words(*piece))));
        body.extend(row.map(|row| {
            let (pawn, start, step) = (words(row.pawn), row.start, row.step);
            format!("for i in 0.. {{ place {pawn} at {start:?} + i * {step:?} }}")
        }));
        body.extend(
            (self.roamer).map(|((x, y), p, _)| format!("place {} at ({x} + v0, {y})", words(p))),
        );
        let end = if self.mates { "mate" } else { "assume value 0" };
        let line = self.line.as_ref().map(|steps| format!(" {{\n{}{end}\n}}", block(steps)));
        let value = self.value;
        let (body, bound, line) = (body.join("\n"), self.bound, line.unwrap_or_default());
        format!(
            "position {head}{given} {{\n{body}\n}}\nclaim {head} has value {bound} {value}{line}\n"
        )
    }
}

/// One play of a line.
pub struct Game<'a> {
    pub board: Board,
    pub values: Values,
    pub white_moves: u32,
    /// Gives Black's choice, when told its bound.
    pub choose: &'a mut dyn FnMut(Option<i64>) -> i64,
}

impl Game<'_> {
    /// Plays steps, or says what is wrong with them.
    pub fn play(&mut self, steps: &[Step]) -> Result<(), String> {
        for step in steps {
            match step {
                Step::Move(play) => self.make(play)?,
                Step::Choose(var, most) => self.values[*var] = (self.choose)(*most),
                Step::Counter(var) => self.values[*var] = 0,
                Step::Raise(var, by) => self.values[*var] += by.at(&self.values),
                Step::Loop(var, rounds, body) => {
                    for round in 0..rounds.at(&self.values) {
                        self.values[*var] = round;
                        self.play(body)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn make(&mut self, play: &Move) -> Result<(), String> {
        let [from, to] =
            [play.from, play.to].map(|[x, y]| (x.at(&self.values), y.at(&self.values)));
        let board = &self.board;
        let fault = |what| format!("{from:?} to {to:?} is {what}, with {:?}", self.values);
        let next = board.after(from, to).filter(|_| board.at(from) == Some(play.piece));
        let next = next.ok_or_else(|| fault("illegal"))?;
        if board.at(to).is_some() != play.takes || play.check && !next.in_check(next.white_to_move)
        {
            return Err(fault("not what it says"));
        }
        // For White this only looks for a quick win, so it may miss a false mark.
        let is_rival = |(a, b, after): (Square, Square, Board)| {
            (a, b) != (from, to) && after.white_wins_within(2) == board.white_to_move
        };
        if play.forced && board.moves().any(is_rival) {
            return Err(fault("not forced"));
        }
        self.white_moves += u32::from(board.white_to_move);
        self.board = next;
        Ok(())
    }
}

fn words(piece: Piece) -> String {
    let roles = ["pawn", "knight", "bishop", "rook", "queen", "king"];
    let role = roles["pnbrqk".find(piece.to_ascii_lowercase()).unwrap()];
    format!("{} {role}", if is_white(piece) { "white" } else { "black" })
}

fn block(steps: &[Step]) -> String {
    let line = |step: &Step| match step {
        Step::Choose(var, None) => format!("black chooses v{var} >= 1"),
        Step::Choose(var, Some(most)) => format!("black chooses v{var} in 1..={most}"),
        Step::Loop(var, rounds, body) => format!("for v{var} in 0..{rounds} {{\n{}}}", block(body)),
        Step::Counter(var) => format!("var v{var} = 0"),
        Step::Raise(var, by) => format!("v{var} = v{var} + {by}"),
        Step::Move(play) => {
            let Move { piece, from: [a, b], to: [c, d], takes, check, forced } = **play;
            let verb = if takes { "takes" } else { "->" };
            let (check, forced) = (" check".repeat(check.into()), " forced".repeat(forced.into()));
            format!("{} ({a}, {b}) {verb} ({c}, {d}){check}{forced}", words(piece))
        }
    };
    steps.iter().map(|step| line(step) + ";\n").collect()
}

impl Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0)?;
        let mut terms = self.1.iter().enumerate().filter(|(_, by)| **by != 0);
        terms.try_for_each(|(var, by)| {
            write!(f, " {} {}v{var}", if *by < 0 { '-' } else { '+' }, by.abs())
        })
    }
}

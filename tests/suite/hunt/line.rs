//! A line, as text for the program and as something to play out.

use std::fmt::{self, Display};

use super::board::{Board, Piece, Route, Square, words};
use super::demand;

/// The number of variables that a claim may use.
pub const VARS: usize = 24;

pub type Values = [i64; VARS];

/// A constant plus multiples of the variables.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Form(pub i64, pub Values);

pub type Point = [Form; 2];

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

    pub fn raised(self, by: i64) -> Self {
        Self(self.0 + by, self.1)
    }

    pub fn at(&self, values: &Values) -> i64 {
        self.0 + self.1.iter().zip(values).map(|(by, value)| by * value).sum::<i64>()
    }
}

pub fn point((x, y): Square) -> Point {
    [Form::number(x), Form::number(y)]
}

pub fn shifted([x, y]: Point, (dx, dy): Square, by: Form) -> Point {
    [x.plus(dx, by), y.plus(dy, by)]
}

#[derive(Clone, Copy)]
pub enum Test {
    NotNegative(Form),
    Zero(Form),
    Even(Form),
}

impl Test {
    pub fn form(&self) -> &Form {
        let (Self::NotNegative(form) | Self::Zero(form) | Self::Even(form)) = self;
        form
    }

    pub fn holds(&self, values: &Values) -> bool {
        match self {
            Self::NotNegative(form) => form.at(values) >= 0,
            Self::Zero(form) => form.at(values) == 0,
            Self::Even(form) => form.at(values) % 2 == 0,
        }
    }
}

/// What Black may choose: a number from 1 on.
#[derive(Clone, Copy, PartialEq)]
pub enum Range {
    UpTo(i64),
    Any,
    /// One that this statement has not had.
    Fresh,
    /// One that no statement has had from the family `row`.
    FromRow,
}

#[derive(Clone, Default)]
pub struct Move {
    pub piece: Piece,
    pub route: Vec<Point>,
    pub takes: bool,
    pub check: bool,
    pub forced: bool,
    /// Side lines, which end in mate.
    pub others: Vec<(Option<Test>, Vec<Step>)>,
}

#[derive(Clone)]
pub enum Step {
    Move(Move),
    Choose(usize, Range),
    /// A variable from 0 up to but not including a form.
    Loop(usize, Form, Vec<Step>),
    If(Test, Vec<Step>, Vec<Step>),
    /// Declares a variable that starts at 0 and may be raised.
    Counter(usize),
    Raise(usize, Form),
}

impl Move {
    pub fn quiet(piece: Piece, from: Point, to: Point) -> Self {
        Self { piece, route: vec![from, to], ..Self::default() }
    }

    pub fn route(&self, values: &Values) -> Route {
        self.route.iter().map(|[x, y]| (x.at(values), y.at(values))).collect()
    }

    /// The board after the move, if it is legal and is what it says. `forced` is not tried.
    pub fn play(&self, board: &Board, values: &Values) -> Result<Board, String> {
        let route = self.route(values);
        let next = board.after(&route).filter(|_| board.at(route[0]) == Some(self.piece));
        let next = next.ok_or_else(|| format!("{route:?} is illegal"))?;
        let is_true =
            board.takes(&route) == self.takes && (!self.check || next.in_check(next.white_to_move));
        demand(is_true, || format!("{route:?} is not what it says"))?;
        Ok(next)
    }
}

/// The moves of one play without side lines, each with the values that it is made for. A fresh
/// choice takes the first free value from Black's wish on.
pub fn unroll<'a>(
    steps: &'a [Step],
    values: &Values,
    wish: &mut dyn FnMut() -> i64,
) -> Vec<(&'a Move, Values)> {
    let mut cursor = Cursor { moves: Vec::new(), values: *values, wish, taken: Vec::new() };
    cursor.run(steps);
    cursor.moves
}

struct Cursor<'a, 'w> {
    moves: Vec<(&'a Move, Values)>,
    values: Values,
    wish: &'w mut dyn FnMut() -> i64,
    taken: Vec<(Option<usize>, i64)>,
}

impl<'a> Cursor<'a, '_> {
    fn run(&mut self, steps: &'a [Step]) {
        for step in steps {
            match step {
                Step::Move(play) => self.moves.push((play, self.values)),
                Step::Choose(var, range) => self.values[*var] = self.choose(*var, *range),
                Step::Counter(var) => self.values[*var] = 0,
                Step::Raise(var, by) => self.values[*var] += by.at(&self.values),
                Step::If(test, yes, no) => {
                    self.run(if test.holds(&self.values) { yes } else { no })
                }
                Step::Loop(var, rounds, body) => {
                    for round in 0..rounds.at(&self.values) {
                        self.values[*var] = round;
                        self.run(body);
                    }
                }
            }
        }
    }

    fn choose(&mut self, var: usize, range: Range) -> i64 {
        let (wish, pool) = ((self.wish)(), (range == Range::Fresh).then_some(var));
        match range {
            Range::UpTo(most) => wish.min(most),
            Range::Any => wish,
            Range::Fresh | Range::FromRow => {
                let value = (wish..).find(|value| !self.taken.contains(&(pool, *value))).unwrap();
                self.taken.push((pool, value));
                value
            }
        }
    }
}

pub fn text(steps: &[Step]) -> String {
    steps.iter().map(|step| format!("{step};\n")).collect()
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Move(play) => play.fmt(f),
            Self::Choose(var, Range::UpTo(most)) => write!(f, "black chooses v{var} in 1..={most}"),
            Self::Choose(var, Range::Any) => write!(f, "black chooses v{var} >= 1"),
            Self::Choose(var, Range::Fresh) => write!(f, "black chooses fresh v{var} >= 1"),
            Self::Choose(var, Range::FromRow) => write!(f, "black chooses fresh v{var} from row"),
            Self::Loop(var, to, body) => write!(f, "for v{var} in 0..{to} {{\n{}}}", text(body)),
            Self::If(test, yes, no) => {
                write!(f, "if {test} {{\n{}}} else {{\n{}}}", text(yes), text(no))
            }
            Self::Counter(var) => write!(f, "var v{var} = 0"),
            Self::Raise(var, by) => write!(f, "v{var} = v{var} + ({by})"),
        }
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let squares: Vec<_> = self.route.iter().map(|[x, y]| format!("({x}, {y})")).collect();
        let route = squares.join(if self.takes { " takes " } else { " -> " });
        let marks = " check".repeat(self.check.into()) + &" forced".repeat(self.forced.into());
        write!(f, "{} {route}{marks}", words(self.piece))?;
        self.others.iter().try_for_each(|(when, steps)| {
            let when = when.map_or(String::new(), |test| format!("if {test} "));
            write!(f, " otherwise {when}{{\n{}mate\n}}", text(steps))
        })
    }
}

impl Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotNegative(form) => write!(f, "{form} >= 0"),
            Self::Zero(form) => write!(f, "{form} == 0"),
            Self::Even(form) => write!(f, "({form}) % 2 == 0"),
        }
    }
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

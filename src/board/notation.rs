//! Squares and moves as people type them on a command line.

use std::str::FromStr;

use super::{Finish, Move, Route, Square};
use crate::arith::Int;

/// `3,4` or `(3, 4)`, perhaps with a third coordinate.
impl FromStr for Square {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().trim_start_matches('(').trim_end_matches(')').replace('−', "-");
        let numbers = text.split(',').map(|number| number.trim().parse().ok());
        match numbers.collect::<Option<Vec<Int>>>().as_deref() {
            Some([x, y]) => Ok(Self::new(x.clone(), y.clone())),
            Some([x, y, z]) => Ok(Self { x: x.clone(), y: y.clone(), z: z.clone() }),
            _ => Err("write a square as two numbers, such as 3,-4"),
        }
    }
}

/// What [`Move`] displays, or the same with `->`.
impl FromStr for Move {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const SHAPE: &str = "write each move as its squares, such as 3,4>5,6, with | between moves";
        let (text, promotion) = match text.split_once('=') {
            Some((squares, letter)) => (squares, Some(letter.trim().parse()?)),
            None => (text, None),
        };
        let text = text.replace("->", ">");
        let (text, finish) = match text.trim_end().strip_suffix(">...") {
            Some(start) => (start, Finish::Endless),
            None => (&text[..], Finish::Lands),
        };
        let squares: Vec<Square> =
            text.split('>').map(str::parse).collect::<Result<_, _>>().or(Err(SHAPE))?;
        let [from, via @ .., to] = &squares[..] else { return Err(SHAPE) };
        let route = Route { via: via.to_vec(), finish };
        Ok(Self { from: from.clone(), to: to.clone(), route, promotion })
    }
}

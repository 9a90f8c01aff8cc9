//! What stops a piece, as conditions on the coordinates, and the free space round a square.
//!
//! The free space is only a guess at a good cell. What is trusted is [`Wall::rows`] and, for the list
//! of victims, that a cell holds no square of a wall.

use std::collections::BTreeMap;

use crate::arith::{Assignment, Constraint, Int, Linear, Relation};
use crate::board::Contents;

/// The squares on which all the rows hold. Each holds one of `contents`.
pub struct Wall {
    pub contents: Contents,
    pub rows: Vec<Constraint>,
    /// For each row, the number of its form among the directions, and whether it is negated there.
    directions: Vec<(usize, bool)>,
}

pub struct Walls {
    pub all: Vec<Wall>,
    /// The forms of the rows, without their constants, each with the sum of its coefficients' sizes.
    directions: Vec<(Linear, Int)>,
}

/// What is known of one form in a cell.
#[derive(Clone, Default)]
struct Limits {
    low: Option<Int>,
    high: Option<Int>,
    modulus: Option<Int>,
}

impl Limits {
    /// Keeps the form, which has this value, on its side of `edge`, or at its value if that is near.
    fn keep(&mut self, value: &Int, edge: &Int, margin: &Int) {
        let (above, below) = (edge + margin + 1, edge - margin - 1);
        let low = (*value > below).then(|| value.clone().min(above.clone()));
        let high = (*value < above).then(|| value.clone().max(below));
        self.low = self.low.take().into_iter().chain(low).max();
        self.high = self.high.take().into_iter().chain(high).min();
    }
}

impl Walls {
    pub fn new(walls: impl Iterator<Item = (Contents, Vec<Constraint>)>) -> Self {
        let (mut numbers, mut directions) = (BTreeMap::new(), Vec::new());
        let mut direction = |row: &Constraint| {
            let form = row.form() - row.form().constant().clone();
            let is_negated = form.terms().first().is_some_and(|(_, by)| by.is_negative());
            let number =
                numbers.entry(if is_negated { -form } else { form }).or_insert_with_key(|form| {
                    let size = form.terms().iter().fold(Int::ZERO, |sum, (_, by)| sum + by.abs());
                    directions.push((form.clone(), size));
                    directions.len() - 1
                });
            (*number, is_negated)
        };
        let wall = |(contents, rows): (Contents, Vec<Constraint>)| Wall {
            contents,
            directions: rows.iter().map(&mut direction).collect(),
            rows,
        };
        Self { all: walls.map(wall).collect(), directions }
    }

    /// The number of the wall that holds a square, or else conditions that hold on it and on other
    /// squares that look the same within `margin` steps.
    ///
    /// A wall that is far off is kept off by the one row that it misses by most. For a wall that is
    /// near, the cell fixes each row's side and each remainder, so that it does not straddle it.
    pub fn around(&self, square: &Assignment, margin: i64) -> Result<Vec<Constraint>, usize> {
        let values: Vec<_> =
            self.directions.iter().map(|(form, _)| form.evaluate(square)).collect();
        let mut limits = vec![Limits::default(); values.len()];
        for (number, wall) in self.all.iter().enumerate() {
            let rows = wall.rows.iter().zip(&wall.directions).map(|(row, &(at, is_negated))| {
                let constant = row.form().constant();
                let (value, edge) = if is_negated {
                    (constant - &values[at], constant.clone())
                } else {
                    (constant + &values[at], -constant)
                };
                (row.relation(), at, value, edge)
            });
            let misses = rows.clone().filter_map(|(relation, at, value, edge)| {
                let is_bound = matches!(relation, Relation::NonNegative | Relation::Zero);
                let size = &self.directions[at].1;
                (is_bound && !relation.holds(&value) && size.is_positive())
                    .then(|| (value.abs().div_ceil(size), at, edge))
            });
            if let Some((_, at, edge)) = misses.max().filter(|(by, ..)| *by > Int::new(margin)) {
                limits[at].keep(&values[at], &edge, &(&self.directions[at].1 * margin));
            } else if rows.clone().all(|(relation, _, value, _)| relation.holds(&value)) {
                return Err(number);
            } else {
                for (relation, at, _, edge) in rows {
                    match relation {
                        Relation::Multiple(by) | Relation::NonMultiple(by) => {
                            let old = limits[at].modulus.take().unwrap_or(Int::ONE);
                            limits[at].modulus = Some((&old * by).div_floor(&old.gcd(by)));
                        }
                        _ => {
                            limits[at].keep(&values[at], &edge, &(&self.directions[at].1 * margin))
                        }
                    }
                }
            }
        }
        let mut rows = Vec::new();
        for ((Limits { low, high, modulus }, (form, _)), value) in
            limits.into_iter().zip(&self.directions).zip(values)
        {
            if low.is_some() && low == high {
                rows.push(Constraint::equal(form, value));
                continue;
            }
            rows.extend(low.map(|low| Constraint::at_least(form, low)));
            rows.extend(high.map(|high| Constraint::at_most(form, high)));
            rows.extend(modulus.map(|by| Constraint::multiple(form - value, &by)));
        }
        Ok(rows)
    }
}

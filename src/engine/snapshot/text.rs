//! A snapshot as text, for digests and blessed files.

use std::collections::BTreeMap;

use super::{Snapshot, without_picture};
use crate::arith::{Constraint, Int, Linear, Names, Relation, Var};
use crate::board::{Chart, Game, Piece, Side, Square};
use crate::engine::wording::conditions;
use crate::formats::json::FairyJson;

const SQUARES_IN_A_LINE: usize = 10;

/// The game and its fairy pieces, as a digest takes them.
pub fn game_text(game: Game) -> String {
    let json = |it| serde_json::to_string(&FairyJson::new(without_picture(it))).unwrap_or_default();
    let pieces = game.fairies().map(|it| format!("\npiece: {}", json(it)));
    format!("game: {}{}", game.name(), String::from_iter(pieces))
}

impl Snapshot {
    /// The text of which a digest is taken. Stored digests rely on every byte of it.
    pub fn to_text(&self) -> String {
        let (names, Chart { singles, cells }) = (self.names(), &self.chart);
        let game = game_text(self.game);
        let mut lines = vec![game, format!("turn: {}", self.game.colour(self.turn))];
        lines.extend(self.special.iter().map(|it| format!("rule: {it}")));
        if !self.parameters.is_empty() {
            lines.push(format!("parameters: {}", self.parameters.join(" ")));
            lines.extend(
                self.cases.iter().map(|case| format!("given: {}", conditions(case, &names))),
            );
        }
        let mut by_piece: BTreeMap<Piece, Vec<String>> = BTreeMap::new();
        for (square, piece) in singles {
            by_piece.entry(*piece).or_default().push(square.to_string());
        }
        for (piece, squares) in by_piece {
            let line = |some: &[String]| format!("{piece} at: {}", some.join(" "));
            lines.extend(squares.chunks(SQUARES_IN_A_LINE).map(line));
        }
        lines.extend(
            cells.iter().map(|(piece, cell)| format!("{piece}: {}", conditions(cell, &names))),
        );
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    /// Undoes [`Self::to_text`].
    pub fn from_text(text: &str) -> Option<Self> {
        let (game, turn, chart) = (Game::CHESS, Side::White, Chart::default());
        let mut read = Self {
            game,
            turn,
            parameters: Vec::new(),
            cases: Vec::new(),
            chart,
            special: Vec::new(),
        };
        for line in text.lines() {
            let game = read.game;
            let piece = |name: &str| game.all_pieces().find(|piece| piece.to_string() == name);
            let (key, value) = line.split_once(':').map(|(key, value)| (key, value.trim()))?;
            let names = read.names();
            let rows = || -> Option<Vec<_>> {
                value.split_terminator(", ").map(|row| constraint(row, &names)).collect()
            };
            match (key, key.strip_suffix(" at")) {
                ("game", _) => read.game = Game::all().find(|game| game.name() == value)?,
                ("piece", _) => {
                    let fairy = serde_json::from_str::<FairyJson>(value).ok()?.checked().ok()?;
                    read.game = game.and(&fairy).ok()?;
                }
                ("rule", _) => read.special.push(value.into()),
                ("turn", _) => {
                    read.turn = Side::BOTH.into_iter().find(|it| read.game.colour(*it) == value)?
                }
                ("parameters", _) => read.parameters = value.split(' ').map(String::from).collect(),
                ("given", _) => read.cases.push(rows()?),
                (_, Some(name)) => {
                    for square in value.split(' ') {
                        let mut parts =
                            square.split(',').chain(["0"]).map(|part| part.parse().ok());
                        let square =
                            Square { x: parts.next()??, y: parts.next()??, z: parts.next()?? };
                        read.chart.singles.insert(square, piece(name)?);
                    }
                }
                _ => drop(read.chart.cells.insert((piece(key)?, rows()?))),
            }
        }
        if read.cases.is_empty() {
            read.cases.push(Vec::new());
        }
        Some(read)
    }
}

/// Undoes [`Constraint::show`].
fn constraint(text: &str, names: &Names) -> Option<Constraint> {
    let signs = [" == ", " != ", " >= ", " <= "];
    let (sign, (left, right)) =
        signs.iter().find_map(|sign| Some(*sign).zip(text.split_once(sign)))?;
    let (left, modulus) = match left.split_once(" % ") {
        Some((left, modulus)) => (left, Some(modulus.parse().ok().filter(Int::is_positive)?)),
        None => (left, None),
    };
    let form = linear(left.trim_matches(['(', ')']), names)? - linear(right, names)?;
    Some(match (sign.trim(), modulus) {
        ("==", Some(modulus)) => Constraint::new(form, Relation::Multiple(modulus)),
        (_, Some(modulus)) => Constraint::new(form, Relation::NonMultiple(modulus)),
        ("==", _) => Constraint::new(form, Relation::Zero),
        ("!=", _) => Constraint::new(form, Relation::NonZero),
        (">=", _) => Constraint::at_least(form, 0),
        _ => Constraint::at_most(form, 0),
    })
}

fn linear(text: &str, names: &Names) -> Option<Linear> {
    let mut form = Linear::default();
    for term in text.replace(" - ", " + -").split(" + ") {
        let (sign, term) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest));
        let name = term.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &term[..term.len() - name.len()];
        let factor = if digits.is_empty() { Int::ONE } else { digits.parse().ok()? };
        let mut vars = Var::AXES.iter().chain(names.0.keys());
        let unit = if name.is_empty() {
            1.into()
        } else {
            (*vars.find(|var| names.of(**var) == name)?).into()
        };
        form.add_scaled(&(factor * sign), &unit);
    }
    Some(form)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_condition_is_read_back() {
        let mut random = fastrand::Rng::with_seed(2);
        let names = Names([(Var(3), "x'".into()), (Var(4), "n2".into())].into());
        for round in 0..2000 {
            let constant = Linear::from(random.i64(-30..=30));
            let form =
                (0..5).fold(constant, |sum, var| sum + Var(var) * (random.i64(-12..=12) / 5));
            let relation = [
                Relation::Zero,
                Relation::NonZero,
                Relation::NonNegative,
                Relation::Multiple(6.into()),
                Relation::NonMultiple(4.into()),
            ];
            let row = Constraint::new(form, relation[round % 5].clone());
            assert_eq!(constraint(&row.show(&names), &names), Some(row));
        }
    }
}

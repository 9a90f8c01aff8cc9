//! Claims within walls, with and without a line. The table judges them exactly.

use fastrand::Rng;
use serde_json::Value;

use super::board::{Board, Game, Square};
use super::endgame::{Family, any_value, endgame, game, mutate};
use super::line::{self, Form, Move, Step, Test, Values, point};
use super::table::{DRAW, Table};
use super::{Case, demand, is_accepted};

/// The moves that a line and its side lines may hold before no more side lines are begun.
const PLIES: usize = 40;

pub struct Claim {
    pub family: Family,
    /// Whether it bounds the value from above, and from below.
    pub bounds: [bool; 2],
    pub value: Form,
    pub line: Option<Vec<Step>>,
}

/// A bound with no line.
pub fn bound(rng: &mut Rng) -> Case {
    let (game, value) = (game(rng), any_value(rng, 3));
    let (board, mut table) = endgame(rng, game, value);
    Claim::near(rng, &board, &mut table, 2).case(table)
}

/// A line to mate in which either side may play badly. The board or the rules may have changed since.
pub fn mate(rng: &mut Rng) -> Case {
    let (game, value, sloppy) = (game(rng), rng.u32(1..=3), [6, 4]);
    let (mut board, mut table) = endgame(rng, game, value);
    let line = Writer { rng, table: &mut table, plies: 0, sloppy, roams: false }.line(&board);
    let value = length(&line, &board);
    if rng.u8(..if game == Game::Chess { 4 } else { 2 }) == 0 {
        mutate(rng, &mut board);
    }
    let family = Family::around(rng, &board, 1);
    Claim::new(rng, family, value, Some(line)).case(Table::default())
}

/// A line with side lines for most other moves. One side often plays badly, so that its bound is false.
pub fn side_lines(rng: &mut Rng) -> Case {
    let (game, is_upper, odds) = (game(rng), rng.u8(..4) > 0, rng.u8(2..=4));
    let value = rng.u32(3..=4);
    let (board, mut table) = endgame(rng, game, value);
    let family = Family::around(rng, &board, 1);
    let (sloppy, roams) =
        (if is_upper { [40, odds] } else { [odds + 1, 40] }, family.parameters() > 0);
    let line = Writer { rng, table: &mut table, plies: PLIES, sloppy, roams }.line(&board);
    let value = length(&line, &board);
    Claim { family, bounds: [is_upper, !is_upper], value, line: Some(line) }.case(table)
}

/// White's moves in a line that is only moves.
fn length(line: &[Step], start: &Board) -> Form {
    Form::number((line.len() as i64 + i64::from(start.white_to_move)) / 2)
}

struct Writer<'a> {
    rng: &'a mut Rng,
    table: &'a mut Table,
    /// What is left for side lines.
    plies: usize,
    /// Once in so many moves White plays at random, and Black plays his worst. The worse side has
    /// more side lines.
    sloppy: [u8; 2],
    /// Whether there is a parameter for a side line to depend on.
    roams: bool,
}

impl Writer<'_> {
    /// A line from a position that has a value.
    fn line(&mut self, board: &Board) -> Vec<Step> {
        let value = self.table.value(board);
        let mut moves: Vec<_> = board.moves().collect();
        moves.retain(|(_, next)| self.table.value(next) != DRAW);
        self.rng.shuffle(&mut moves);
        if !board.white_to_move {
            moves.sort_by_key(|(_, next)| self.table.value(next));
        }
        let best = value.saturating_sub(board.white_to_move.into());
        let odds = self.sloppy[usize::from(!board.white_to_move)];
        let is_sloppy = self.rng.u8(..odds) == 0;
        let main = moves.iter().position(|(_, next)| is_sloppy || self.table.value(next) == best);
        let Some((route, next)) = main.map(|at| moves.swap_remove(at)) else { return Vec::new() };
        let mut play = self.written(board, &route, &next);
        play.forced = self.rng.u8(..if board.moves().count() == 1 { 3 } else { 100 }) == 0;
        let rest = self.line(&next);
        for (route, next) in moves {
            if self.plies > 0 && self.rng.u8(..odds) < 4 {
                let first = Step::Move(self.written(board, &route, &next));
                let when = (self.roams && self.rng.u8(..4) == 0).then(|| Test::Zero(Form::var(0)));
                play.others.push((when, [vec![first], self.line(&next)].concat()));
            }
        }
        [vec![Step::Move(play)], rest].concat()
    }

    fn written(&mut self, board: &Board, route: &[Square], next: &Board) -> Move {
        self.plies = self.plies.saturating_sub(1);
        let lies = board.game == Game::Chess && self.rng.u8(..250) == 0;
        Move {
            piece: board.at(route[0]).unwrap(),
            route: route.iter().copied().map(point).collect(),
            takes: board.takes(route),
            check: next.in_check(next.white_to_move) || lies,
            ..Move::default()
        }
    }
}

impl Claim {
    pub fn new(rng: &mut Rng, family: Family, value: Form, line: Option<Vec<Step>>) -> Self {
        let bounds = rng.choice([[true, true], [true, false], [false, true]]).unwrap();
        Self { family, bounds, value, line }
    }

    /// A claim with no line, at the board's true value or one off.
    pub fn near(rng: &mut Rng, board: &Board, table: &mut Table, roamers: usize) -> Self {
        let value = Some(table.value(board)).filter(|value| *value != DRAW).unwrap_or(2);
        let value = value.saturating_add_signed(rng.choice([-1, 0, 0, 1]).unwrap());
        let family = Family::around(rng, board, roamers);
        Self::new(rng, family, Form::number(value.into()), None)
    }

    pub fn text(&self) -> String {
        let bound = match self.bounds {
            [true, false] => "at most ",
            [false, true] => "at least ",
            _ => "",
        };
        let line = self.line.as_ref().map(|steps| format!(" {{\n{}mate\n}}", line::text(steps)));
        let (position, call) = (self.family.position(None), self.family.call("p"));
        format!(
            "{position}claim {call} has value {bound}{}{}\n",
            self.value,
            line.unwrap_or_default()
        )
    }

    pub fn case(self, mut table: Table) -> Case {
        Case::check(self.text(), move |report| self.judge(&report["claims"][0], &mut table))
    }

    pub fn judge(&self, report: &Value, table: &mut Table) -> Result<(), String> {
        let [upper, lower] = ["upper", "lower"].map(|bound| report[bound] == "proved");
        let is_closed = (upper || !self.bounds[0]) && (lower || !self.bounds[1]);
        demand(is_closed || report["verdict"] != "proved", || "a bound is open".into())?;
        let mut is_flawless = true;
        for (values, board) in self.family.members() {
            if !board.is_legal() {
                return demand(!is_accepted(report), || "the waiting side is in check".into());
            }
            let (value, claimed) = (i64::from(table.value(&board)), self.value.at(&values));
            let holds = [value <= claimed, value >= claimed];
            let is_right = (holds[0] || !upper) && (holds[1] || !lower);
            demand(is_right, || format!("the value is {value}, with {:?}", &values[..2]))?;
            let best_play = match &self.line {
                Some(line) => follow(line, &board, &values, table),
                None => Ok(true),
            };
            if is_accepted(report) {
                best_play.clone()?;
            }
            is_flawless &= best_play == Ok(true) && (0..2).all(|at| holds[at] || !self.bounds[at]);
        }
        demand(!is_flawless || report["verdict"] != "failed", || "nothing is wrong".into())
    }
}

/// Tries the moves, marks and side lines of a line. Says whether its own moves are all best.
fn follow(
    line: &[Step],
    board: &Board,
    values: &Values,
    table: &mut Table,
) -> Result<bool, String> {
    let (mut board, mut is_best) = (board.clone(), true);
    for (play, values) in line::unroll(line, values, &mut || 1) {
        let (next, white) = (play.play(&board, &values)?, board.white_to_move);
        let route = play.route(&values);
        let is_rival =
            |(other, next): (_, Board)| other != route && (table.value(&next) == DRAW) != white;
        demand(!play.forced || !board.moves().any(is_rival), || {
            format!("{route:?} is not forced")
        })?;
        for (_, other) in
            play.others.iter().filter(|it| it.0.is_none_or(|when| when.holds(&values)))
        {
            follow(other, &board, &values, table)?;
        }
        is_best &= table.value(&board) == table.value(&next).saturating_add(white.into());
        board = next;
    }
    demand(board.black_is_mated(), || "there is no mate".into()).map(|()| is_best)
}

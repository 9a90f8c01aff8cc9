//! Claims on the open board, judged by playing them.
//!
//! Brute force cannot confirm a bound with no walls. So the claim is `at least 0`, which leaves only
//! the line and its ordinal to be checked.

use fastrand::Rng;
use serde_json::Value;

use super::board::Board;
use super::line::{self, Step, Values};
use super::{Case, demand, is_accepted, ordinal};

/// The plays of an accepted line, and the greatest choice in one.
const PLAYS: i64 = 24;
const FAR: i64 = 16;

/// The statements are those that make the board.
pub fn case(rng: &mut Rng, board: Board, statements: &str, line: Vec<Step>) -> Case {
    let source = source(rng, statements, &line);
    Case::check(source, move |report| judge(&board, &line, &report["claims"][0]))
}

/// The board is placed far out at times, where machine words end.
fn source(rng: &mut Rng, statements: &str, line: &[Step]) -> String {
    let offsets = ["0", "0", "0", "0", "0", "0", "2^31", "2^62", "2^63 - 9", "9 - 2^63", "10^30"];
    let ([x, y], line) = ([(); 2].map(|()| rng.choice(offsets).unwrap()), line::text(line));
    format!(
        "gadget g {{\n{statements}line main {{\n{line}}}\n}}\n\
        position p {{ black to move; place g at ({x}, {y}) as board }}\n\
        claim p has value at least 0 {{ board.main; assume value 0 }}\n"
    )
}

fn play(board: &Board, line: &[Step], wish: &mut dyn FnMut() -> i64) -> Result<(), String> {
    let mut moves = line::unroll(line, &Values::default(), wish).into_iter();
    moves.try_fold(board.clone(), |board, (play, values)| play.play(&board, &values)).map(drop)
}

/// Plays of a line: with choices that all differ, that are all the same, and then at random, ever
/// larger.
pub fn plays(board: &Board, line: &[Step], count: i64) -> impl Iterator<Item = Result<(), String>> {
    let mut rng = Rng::with_seed(0);
    (0..count).map(move |number| {
        let mut rising = 2..;
        let mut wish = || match number {
            0 => rising.next().unwrap(),
            1..=3 => number,
            _ => rng.i64(1..=number.min(FAR)),
        };
        play(board, line, &mut wish)
    })
}

fn judge(board: &Board, line: &[Step], report: &Value) -> Result<(), String> {
    if report["verdict"] == "failed" {
        let choices = report["witness"]["choices"].as_array().ok_or("there is no witness")?;
        let mut wishes = choices.iter().map(|choice| choice["value"].as_i64().unwrap());
        let played = play(board, line, &mut || wishes.next().unwrap_or(1));
        return demand(played.is_err(), || "the witness is a legal play".into());
    } else if !is_accepted(report) {
        return Ok(());
    }
    plays(board, line, PLAYS).collect::<Result<(), _>>()?;
    let value = ordinal::of(line, &Values::default()).text();
    let said = report["value"].as_str();
    demand(said.is_none_or(|said| said == value), || format!("the line's value is {value}"))
}

//! `ich solve` within walls: endless ones for the symbolic board, and finite ones for zones.

use fastrand::Rng;

use super::board::{Board, route};
use super::endgame::{Family, any_value, endgame, game};
use super::{Case, demand};

pub fn solve(rng: &mut Rng) -> Case {
    // No knight leaps a wall of two.
    let (game, thick) = (game(rng), rng.bool().then_some(2));
    let most = if thick.is_some() { 5 } else { 3 };
    let value = any_value(rng, most);
    let (board, _) = endgame(rng, game, value);
    let depth = value.min(most).saturating_add_signed(rng.i32(-1..=1)).min(most);
    let source = Family::around(rng, &board, 0).position(thick);
    Case::new(&["solve", "-", "--depth", &depth.to_string()], source, move |report| {
        let number = |field: &str| report[field].as_u64().unwrap_or(0);
        let is_right = match report["verdict"].as_str().unwrap() {
            "mate" if report["shortest"] == true => number("moves") == u64::from(value),
            "mate" => number("moves") >= u64::from(value),
            verdict => verdict == "undecided" || value > depth,
        };
        demand(is_right && number("at_least") <= u64::from(value), || {
            format!("the value is {value}")
        })?;
        let line = report["line"].as_array().unwrap();
        let play = |board: Board, text: &serde_json::Value| board.after(&route(text.as_str()?));
        let end = line.iter().try_fold(board.clone(), play);
        demand(line.is_empty() || end.is_some_and(|end| end.black_is_mated()), || {
            "the line does not mate".into()
        })?;
        let moves = (line.len() + usize::from(board.white_to_move)) / 2;
        let is_longest = line.is_empty() || report["shortest"] != true || moves == value as usize;
        demand(is_longest, || "Black does not hold out longest".into())
    })
}

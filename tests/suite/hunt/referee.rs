//! Judges a game of `ich play` on a window of `ich compile`.

use serde_json::Value;

use super::board::{Board, Game, Route, Square, named, route};
use super::demand;
use crate::support::output;

/// The squares kept round all that is played on or placed singly. A line between two squares of
/// the window stays in it, so the cut hides nothing but a family's sliders that aim from beyond.
const MARGIN: i64 = 8;

/// The plies that are replayed, and those at which other moves are tried.
const PLIES: usize = 600;
const SEARCHED: usize = 12;

fn pieces(position: &Value) -> impl Iterator<Item = (Square, char)> {
    position["pieces"].as_array().unwrap().iter().map(|it| {
        let square = [0, 1].map(|axis| it["at"][axis].as_i64().unwrap());
        (square.into(), named(it["piece"].as_str().unwrap()))
    })
}

fn moves(game: &Value) -> Vec<Route> {
    let moves = game["moves"].as_array().unwrap().iter().take(PLIES);
    moves.map(|text| route(text.as_str().unwrap())).collect()
}

/// The start of a game, cut to hold it. The arguments are a file and its options.
pub fn window(arguments: &[&str], game: &Value) -> Board {
    let compile = |more: &[&str]| -> Value {
        serde_json::from_str(&output(&[&["compile"], arguments, more].concat(), "")).unwrap()
    };
    let singles = pieces(&compile(&[])).map(|(at, _)| at).collect();
    let (xs, ys): (Vec<_>, Vec<_>) = [moves(game).concat(), singles].concat().into_iter().unzip();
    let [x0, y0] = [&xs, &ys].map(|all| all.iter().min().unwrap() - MARGIN);
    let [x1, y1] = [&xs, &ys].map(|all| all.iter().max().unwrap() + MARGIN);
    let cut = compile(&[&format!("--window={x0},{y0}:{x1},{y1}")]);
    let empty = Board::new(Game::Chess, cut["turn"] == "white", [(x0, y0), (x1, y1)]);
    Board { pieces: pieces(&cut).collect(), ..empty }
}

/// Tries the moves, the mate and the count of a game, and looks for moves that the report rules out.
pub fn judge(mut board: Board, game: &Value, report: &Value) -> Result<(), String> {
    demand(board.is_legal(), || "the waiting side is in check".into())?;
    let (plies, value) = (game["moves"].as_array().unwrap().len(), |at: usize| &game["values"][at]);
    let last_choice = game["choices"].as_array().unwrap().last().map(|it| &it["move"]);
    // A bound that a lemma gives says nothing of the later turns of the line.
    let searched = if report["lemmas"][0].is_null() { SEARCHED } else { 1 };
    for (at, route) in moves(game).iter().enumerate() {
        let (white, left) = (board.white_to_move, value(at).as_str().unwrap());
        if last_choice.is_none_or(|last| last.as_u64() < Some(at as u64)) {
            let to_come = (plies - at + usize::from(white)) / 2;
            demand(left == to_come.to_string(), || {
                format!("{to_come} moves are left, not {left}")
            })?;
        }
        let is_ruled_out = match white {
            // A short cut does no harm if the claim absorbs it.
            true => {
                let is_felt = power(left) == power(value(0).as_str().unwrap());
                report["lower"] == "proved" && is_felt && !["1", "2"].contains(&left)
            }
            false => report["upper"] == "proved",
        };
        let is_better = at < searched && is_ruled_out && mates_by_checks(&board, 2);
        demand(!is_better, || format!("there is a quick mate in place of {route:?}"))?;
        board = board.after(route).ok_or_else(|| format!("{route:?} is illegal at ply {at}"))?;
    }
    let must_mate = plies <= PLIES && game["result"] == "checkmate";
    demand(!must_mate || board.black_is_mated(), || "there is no mate".into())
}

/// The leading power of ω in an ordinal, if it is infinite.
fn power(ordinal: &str) -> Option<&str> {
    ordinal.split(['·', '+']).next().filter(|power| power.starts_with('ω'))
}

/// Whether the side to move mates within so many checks.
fn mates_by_checks(board: &Board, most: u32) -> bool {
    let wins = |next: &Board| next.moves().all(|(_, again)| mates_by_checks(&again, most - 1));
    most > 0 && board.moves().any(|(_, next)| next.in_check(next.white_to_move) && wins(&next))
}

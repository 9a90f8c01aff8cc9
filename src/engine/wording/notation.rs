//! Moves, choices and conditions as text.

use crate::arith::{Constraint, Int, Names};
use crate::board::{Game, Move, Square, SymbolicSquare};
use crate::moves::MoveFamily;
use crate::rules::Board;

/// `k = 3, n = 1`
pub fn assignments(values: &[(String, Int)]) -> String {
    let each: Vec<_> = values.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    each.join(", ")
}

/// `x >= 0, x % 3 == 0`
pub fn conditions(rows: &[Constraint], names: &Names) -> String {
    rows.iter().map(|row| row.show(names)).collect::<Vec<_>>().join(", ")
}

/// `0,3>0,4`, with all the coordinates that the game has.
pub fn compact(game: Game, play @ Move { from, to, route, promotion }: &Move) -> String {
    if !route.is_plain() || promotion.is_some() {
        return play.to_string();
    }
    let square = |square: &Square| {
        square.coordinates().map(ToString::to_string)[..game.dimensions()].join(",")
    };
    format!("{}>{}", square(from), square(to))
}

/// `(0, 3)`, with all the coordinates that the game has.
pub fn place(game: Game, square: &Square) -> String {
    show(game, &square.into(), &Names::default())
}

/// `(0, n + 3)`, with all the coordinates that the game has.
fn show(game: Game, point: &SymbolicSquare, names: &Names) -> String {
    format!("({})", point.0.each_ref().map(|form| form.show(names))[..game.dimensions()].join(", "))
}

/// A legal move as a line of the language has it, such as `white rook (6, 4) takes (6, 5)`.
pub fn written(board: &Board, play @ Move { from, to, route, promotion }: &Move) -> String {
    let place = |square: &Square| place(board.game(), square);
    let piece = board.get(from);
    let takes = board.get(to).is_some()
        || piece.is_some_and(|it| board.game().is_jump(it, play))
        || board.is_special() && board.fork().play(play).is_ok_and(|taken| taken.is_some());
    let promotion = promotion.map(|it| format!(" = {}", it.as_str())).unwrap_or_default();
    let piece = piece.map(|piece| piece.to_string()).unwrap_or_default();
    format!(
        "{piece} {}{promotion}",
        route.spell(from, to, if takes { "takes" } else { "->" }, place)
    )
}

/// Such as `white rook (0, 0) -> (-n, 0) for n >= 1`.
pub fn family_text(
    game: Game,
    MoveFamily { piece, from, to, route, primes }: &MoveFamily,
) -> String {
    let letters =
        "nmkjih".chars().map(String::from).chain((1..).map(|number| format!("t{number}")));
    let names = Names(from.indices.iter().copied().zip(letters).collect());
    let conditions = from.constraints.iter().map(|row| row.show(&names));
    let conditions: Vec<_> = conditions.chain(primes.then(|| "n prime".into())).collect();
    let conditions =
        if conditions.is_empty() { "all integers".into() } else { conditions.join(" and ") };
    let sign = if game.is_jump_between(*piece, &from.point, to, route) { "takes" } else { "->" };
    let path = route.spell(&from.point, to, sign, |point| show(game, point, &names));
    format!("{piece} {path} for {conditions}")
}

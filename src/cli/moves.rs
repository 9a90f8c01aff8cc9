//! `ich moves`

use serde_json::{Value, json};

use super::console::{Output, count};
use super::input::Input;
use super::{Console, Outcome};
use crate::arith::{Int, Names};
use crate::board::{Family, Finish, Game, Move, Point, Region, Square};
use crate::formats::json;
use crate::rules::Board;
use crate::search::moves::{MoveFamily, Moves, Status, legal_moves};

/// List the legal moves, with endless ones as families
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ich moves ladder.ich
  echo 'b 1 K5,6|R1,8|k5,8' | ich moves - --format json")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// What to write [default: by the output's extension, or text]
    #[arg(long)]
    format: Option<Format>,
    /// Give a ray, or a row of movers, as a family if it is longer than this
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_listed: u32,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

pub fn run(args: &Args, console: &Console) -> Outcome {
    let position = args.input.load(console)?.construction.position;
    let moves = legal_moves(&position, args.max_listed as usize)?;
    if args.format.or(args.output.format()) != Some(Format::Json) {
        return console.print(&args.output, &text(&Board::new(&position)?, &moves));
    }
    let game = position.game;
    args.output.write_json(&json!({
        "status": moves.status.name(),
        "turn": game.colour(position.turn),
        "moves": moves.singles.iter().map(|play| compact(game, play)).collect::<Value>(),
        "families": moves.families.iter().map(|family| family_json(game, family)).collect::<Value>(),
    }))
}

/// `0,3>0,4`, with all the coordinates that the game has.
pub fn compact(game: Game, play @ Move { from, to, .. }: &Move) -> String {
    if game.is_draughts() {
        return play.to_string();
    }
    let square = |square: &Square| {
        square.coordinates().map(ToString::to_string)[..game.dimensions()].join(",")
    };
    format!("{}>{}", square(from), square(to))
}

/// `(0, n + 3)`, with all the coordinates that the game has.
fn place(game: Game, point: &Point, names: &Names) -> String {
    format!("({})", point.0.each_ref().map(|form| form.show(names))[..game.dimensions()].join(", "))
}

/// A legal move as a line of the language has it, such as `white rook (6, 4) takes (6, 5)`.
pub fn written(board: &Board, Move { from, to, route }: &Move) -> String {
    let place = |square: &Square| place(board.game(), &Point::from(square), &Names::default());
    let piece = board.get(from).map(|piece| piece.to_string()).unwrap_or_default();
    let takes = board.get(to).is_some()
        || is_jump(board.game(), &from.into(), &to.into(), route.is_plain());
    format!("{piece} {}", route.spell(from, to, if takes { "takes" } else { "->" }, place))
}

/// In draughts, every move but a single step is a jump.
fn is_jump(game: Game, from: &Point, to: &Point, is_plain: bool) -> bool {
    let is_step = (to - from).0[0].as_constant().is_some_and(Int::is_unit);
    game.is_draughts() && !(is_plain && is_step)
}

fn family_text(game: Game, MoveFamily { piece, from, to, route }: &MoveFamily) -> String {
    let letters =
        "nmkjih".chars().map(String::from).chain((1..).map(|number| format!("t{number}")));
    let names = Names(from.indices.iter().copied().zip(letters).collect());
    let conditions: Vec<_> = from.constraints.iter().map(|row| row.show(&names)).collect();
    let conditions =
        if conditions.is_empty() { "all integers".into() } else { conditions.join(" and ") };
    let sign = if is_jump(game, &from.point, to, route.is_plain()) { "takes" } else { "->" };
    let path = route.spell(&from.point, to, sign, |point| place(game, point, &names));
    format!("{piece} {path} for {conditions}")
}

fn family_json(game: Game, family: &MoveFamily) -> Value {
    let squares = |point: &Point| {
        let region = Region { point: point.clone(), ..family.from.clone() };
        json::family(game, &Family { piece: family.piece, region })
    };
    let [from, to] = [&family.from.point, &family.to].map(squares);
    let end = |end: &Value| json!({"origin": end["origin"], "steps": end["steps"]});
    let text = family_text(game, family);
    let mut all = json!({"piece": from["piece"], "from": end(&from), "to": end(&to), "where": from["where"], "text": text});
    if game.is_draughts() {
        all["via"] = family.route.via.iter().map(|turn| end(&squares(turn))).collect();
        all["endless"] = (family.route.finish == Finish::Endless).into();
    }
    all
}

fn text(board: &Board, Moves { status, singles, families }: &Moves) -> String {
    let (player, moves) = (board.game().player(board.turn()), count(singles.len(), "move"));
    let mut text = match (status, families.len()) {
        (Status::Checkmate, _) if board.game().is_draughts() => {
            format!("{player} has no move, and has lost.\n")
        }
        (Status::Checkmate, _) => format!("{player} is checkmated.\n"),
        (Status::Stalemate, _) => format!("{player} is stalemated.\n"),
        (Status::Check, _) => format!("{player} is in check, and has {moves}:\n"),
        (Status::Normal, 0) => format!("{player} has {moves}:\n"),
        (Status::Normal, 1) => format!("{player} has {moves} and 1 family of moves:\n"),
        (Status::Normal, many) => format!("{player} has {moves} and {many} families of moves:\n"),
    };
    let singles = singles.iter().map(|play| written(board, play));
    let families = families.iter().map(|family| family_text(board.game(), family));
    text.extend(singles.chain(families).map(|line| format!("  {line}\n")));
    text
}

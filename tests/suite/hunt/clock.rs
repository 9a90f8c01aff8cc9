//! A family within walls whose value grows with a parameter, for loops and for induction.

use fastrand::Rng;

use super::Case;
use super::board::{Board, Game, Piece};
use super::endgame::{Family, letter, scatter};
use super::lemmas::{self, bound};
use super::line::{Form, Move, Step, Test};
use super::table::Table;
use super::walled::Claim;

/// The pawn on file 0 mates when it gets to rank 5. Black passes the time on file 3.
const CLOCK: [&str; 7] = [
    "#k#.##", //
    ".##.##", //
    "PP#.##", //
    ".##.##", //
    ".##.##", //
    ".##.##", //
    ".##.##",
];

/// Black's `spare` piece has `room` squares below it. A few of the voids become empty squares or
/// pieces, which may matter for only some of the parameters.
fn clock(rng: &mut Rng, spare: Piece, room: i64) -> Board {
    let mut board = Board::new(Game::Chess, false, [(0, 0), (5, 6)]);
    for (y, rank) in (0..7).rev().zip(CLOCK) {
        (0..).zip(rank.chars()).for_each(|(x, it)| board.put((x, y), (it != '.').then_some(it)));
    }
    board.put((3, 6), Some(spare));
    (0..6 - room).for_each(|y| board.put((3, y), Some('#')));
    for letters in ["ppnbrPPNBRK", "pPnN", "", ""] {
        let square = (rng.choice([1, 2, 2, 4]).unwrap(), rng.i64(0..=5));
        if rng.u8(..3) == 0 {
            board.put(square, (!letters.is_empty()).then(|| letter(rng, letters)));
        }
    }
    board
}

/// The pawn starts up to `most` ranks below this one.
fn family(rng: &mut Rng, board: &Board, rank: i64, most: i64) -> Family {
    let mut board = board.clone();
    board.put((0, 4), None);
    board.put((0, rank), Some('P'));
    let mut family = Family::around(rng, &board, 0);
    family.roam((0, rank), (0, -1), most);
    family
}

/// The pawn's march as a loop. Black pushes a pawn of his own, or moves a rook to and fro.
pub fn march(rng: &mut Rng) -> Case {
    let (spare, round, rounds) = (letter(rng, "pr"), Form::var(1), Form::var(0).raised(1));
    let room = if spare == 'p' { rng.i64(3..=6) } else { rng.choice([1, 1, 2]).unwrap() };
    let forced = rng.u8(..4) == 0;
    let on_file = |piece, x, from: Form, by| {
        let [from, to] = [from, from.raised(by)].map(|y| [Form::number(x), y]);
        Step::Move(Move { forced: forced && x == 3, ..Move::quiet(piece, from, to) })
    };
    let waits = match spare {
        'p' => on_file(spare, 3, Form::number(6).plus(-1, round), -1),
        _ => {
            let [down, up] =
                [(6, -1), (5, 1)].map(|(y, by)| vec![on_file(spare, 3, Form::number(y), by)]);
            Step::If(Test::Even(round), down, up)
        }
    };
    let push = on_file('P', 0, round.plus(-1, Form::var(0)).raised(4), 1);
    let board = clock(rng, spare, room);
    let (family, line) =
        (family(rng, &board, 4, 3), vec![Step::Loop(1, rounds, vec![waits, push])]);
    Claim::new(rng, family, rounds, Some(line)).case(Table::default())
}

/// Bounds that follow from themselves or from each other, and a claim that needs them. Any of them
/// may have another range than the rest, or one piece more.
pub fn induction(rng: &mut Rng) -> Case {
    let (spare, room, mut table) = (letter(rng, "prr"), rng.i64(1..=3), Table::default());
    let (board, is_upper, is_wrong) = (clock(rng, spare, room), rng.bool(), rng.u8(..4) == 0);
    let variant = |rng: &mut Rng, rank, odds| {
        let mut board = board.clone();
        if rng.u8(..odds) == 0 {
            let piece = letter(rng, "prbn#");
            scatter(rng, &mut board, piece, [(2, 0), (4, 5)]);
        }
        let most = rng.choice([2, 3, 3]).unwrap();
        family(rng, &board, rank, most)
    };
    let lemmas = [4, rng.i64(3..=4)].map(|rank| {
        let mut family = variant(rng, rank, 8);
        family.roam((3, 6), (0, -1), room - i64::from(rng.u8(..8) == 0));
        family.fixed.white_to_move = rng.bool();
        (0..rng.u8(..2)).for_each(|_| family.loosen(rng));
        let statement = bound(&family, &mut table, Form::var(0), is_upper, is_wrong.into());
        (family, statement)
    });
    let values = [0, 1, 1, 1, 2].map(|more| Form::var(0).raised(more));
    let value = if rng.u8(..4) == 0 { Form::number(3) } else { rng.choice(values).unwrap() };
    let claim =
        Claim { family: variant(rng, 4, 2), bounds: [is_upper, !is_upper], value, line: None };
    lemmas::case(lemmas.into(), claim, table)
}

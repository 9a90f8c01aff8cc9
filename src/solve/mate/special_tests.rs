//! The special rules and the fairy pieces in an army, against the referee.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::bound_tests::{Every, mates};
use super::flight::flees;
use super::tests::{any_move, rounds};
use super::*;
use crate::board::{Border, Piece, Position, Side, Square};
use crate::formats::icn;
use crate::rules::Board;
use crate::solve::hasty_guide;
use crate::source::FileId;

fn read(text: &str) -> Position {
    icn::read(FileId(0), text, false, &mut Vec::new()).expect("ICN").position
}

/// The pieces inside the border, for an army.
fn listed(position: &Position) -> (Position, Border) {
    let (border, inside) = Border::of(position);
    (inside.listed(100).expect("few"), border)
}

/// A legal position of these pieces within `span` of the origin. Some stand on one rank, and some are unmoved.
fn random(rng: &mut Rng, header: &str, codes: &str, span: i64) -> Position {
    loop {
        let mut squares = BTreeSet::new();
        let mut place = |code: &str| loop {
            let is_at_home = ["K", "R"].contains(&code) && rng.bool();
            let at = [rng.i64(-span..=span), if is_at_home { -2 } else { rng.i64(-span..=span) }];
            let right = if !["ob", "vo"].contains(&code) && rng.u8(..4) > 0 { "+" } else { "" };
            if squares.insert(at) {
                break format!("{code}{},{}{right}", at[0], at[1]);
            }
        };
        let pieces = Vec::from_iter(codes.split(' ').map(&mut place)).join("|");
        let start = read(&format!("{} 1 {header} {pieces}", ["w", "b"][rng.usize(..2)]));
        if !Board::new(&start).expect("finite").in_check(!start.turn) {
            return start;
        }
    }
}

const SMALL: &str = "(2,3;q,n|-3;q,n) -3,3,-3,3";

type Pieces = BTreeMap<Square, Piece>;

/// The pieces of an army whose black king began on this square.
fn pieces(army: &Army, origin: &Square) -> Pieces {
    let square = |it: &Man| Square::new(&origin.x + it.at[0].value, &origin.y + it.at[1].value);
    army.standing().map(|(_, man)| (square(man), man.piece)).collect()
}

/// What each legal move makes of the pieces, and of the board.
fn successors(board: &mut Board, now: &Pieces) -> BTreeMap<Pieces, Board> {
    let army = board.army(board.turn()).expect("few");
    let stretches = army.iter().flat_map(|(at, it)| board.legal_stretches(at, *it).expect("short"));
    let moves = Vec::from_iter(stretches.flat_map(|it| Vec::from_iter(it.moves())));
    let after = |play| {
        let mut board = board.clone();
        board.play(play).expect("legal");
        let squares = now.keys().chain(board.written());
        (squares.filter_map(|at| Some((at.clone(), board.get(at)?))).collect(), board)
    };
    moves.iter().map(after).collect()
}

#[test]
fn an_army_plays_the_referees_games() {
    let (mut rng, mut seen) = (Rng::with_seed(30), [0; 3]);
    for round in rounds(300) {
        let codes = [
            "K R R P P P k r p p p ob",
            "K K R NR P P rc r p p vo",
            "RQ K R P P P k nr p p p",
            "K HU HU RO P ob k hu ro p vo vo",
        ];
        let start = random(&mut rng, SMALL, codes[round % 4], 3);
        let (inside, border) = listed(&start);
        let mut army = Army::new(&inside, &border).expect("an army");
        let king = inside.pieces.iter().find(|it| it.1 == army.men[army.black_king].piece);
        let (mut board, origin) = (Board::new(&start).expect("finite"), &king.expect("a king").0);
        for _ in 0..8 {
            let (mut ours, mut theirs) =
                (BTreeMap::new(), successors(&mut board.clone(), &pieces(&army, origin)));
            any_move(&mut army, board.turn(), 6, &mut |army, plan| {
                ours.insert(pieces(army, origin), plan);
                false
            });
            assert!(ours.keys().eq(theirs.keys()), "{:?} from {start:?}", army.men);
            // The rarer moves come first: those that write more squares, and then double steps.
            let written = |after| theirs[after].written().count();
            let is_right = |plan: &Plan| plan.movement >= army.men[plan.man].movements.len();
            let rank = |(after, plan): &(_, &Plan)| (written(*after), is_right(plan), rng.u8(..));
            let Some((after, plan)) = ours.iter().max_by_key(rank) else { break };
            seen[0] += usize::from(written(after) > 3);
            seen[1] += usize::from(written(after) == 3);
            seen[2] += usize::from(plan.promotion > 0);
            army.play(plan, &mut Zone::default()).expect("modest");
            board = theirs.remove(after).expect("the same moves");
        }
    }
    assert!(seen.iter().all(|count| *count > 5), "{seen:?}");
}

const ARMIES: [&str; 8] = [
    "K R R P k p",
    "K P P P k p ob",
    "Q P P k p p",
    "NR NR Q k ob ob",
    "K K R k",
    "AM R P rc",
    "Q HU HU k ro ob",
    "R RO RO k hu vo",
];

#[test]
fn inside_a_border_the_search_agrees_with_the_referee() {
    let (mut rng, mut counts) = (Rng::with_seed(31), [0; 3]);
    for round in rounds(150) {
        let start = random(&mut rng, SMALL, ARMIES[round % 8], 3);
        let (inside, border) = listed(&start);
        let mut board = Board::new(&start).expect("finite");
        let mut search = Finite::within(&inside, &border, false).expect("an army");
        let (mut plain, guide) = (Plain::new(&board).expect("few"), hasty_guide(u64::MAX));
        let value = (1..=2).find(|depth| {
            let ruling = plain.rule(*depth, &|_| true);
            assert_eq!(search.rule(*depth, &guide), ruling, "{start:?}");
            ruling.is_ok_and(|it| it.is_some_and(Ruling::mates))
        });
        if let Some(value) = value {
            let line = search.line(value, &guide).expect("a line");
            assert!(line.iter().all(|play| board.play(play).is_ok()), "{line:?} in {start:?}");
            assert_eq!(board.is_checkmate(), Ok(true), "{start:?}");
        }
        counts[value.unwrap_or(0) as usize] += 1;
    }
    assert!(counts.iter().all(|count| *count > 5), "{counts:?}");
}

#[test]
fn on_the_open_board_the_short_cuts_hide_no_mate() {
    let (mut rng, mut counts) = (Rng::with_seed(32), [0; 3]);
    for round in rounds(200) {
        let codes = format!("{}{}", ["Q ", ""][round / 8 % 2], ARMIES[round % 8]);
        let start = random(&mut rng, "(2;q,n|-2)", &codes, 2);
        let army = Army::new(&start, &Border::default()).expect("an army");
        let Some(expected) = mates(&army, start.turn, 2, true, &Every) else { continue };
        let found = mates(&army, start.turn, 2, false, &hasty_guide(u64::MAX));
        assert_ne!(found, Some(!expected), "{start:?}");
        counts[usize::from(expected)] += 1;
        if start.turn == Side::Black && flees(&army, 3, &mut Zone::default(), &mut 0) {
            assert_ne!(
                mates(&army, start.turn, 3, true, &hasty_guide(5000)),
                Some(true),
                "{start:?}"
            );
            counts[2] += 1;
        }
    }
    assert!(counts.iter().all(|count| *count > 2), "{counts:?}");
}

/// In each, the mate needs the one rule, and the short cuts would deny it if they did not know.
#[test]
fn each_special_move_can_be_the_only_mate() {
    // The king can be attacked only along one diagonal. The far pawn gives Black a move.
    let shut = "k0,0|vo1,0|vo1,1|vo0,1|vo-1,1|vo-1,0|vo-1,-1|vo0,-1|p50,50";
    for (with, without, depth) in [
        (format!("w 1 {shut}|P1,-3+|P2,-2"), ("+", ""), 1),
        (format!("b 1 {shut}|P1,-4+|P2,-2"), ("+", ""), 2),
        // Only castling brings this bishop onto the king's colour.
        (format!("w 1 {shut}|K499,-500+|B901,-500+"), ("+", ""), 1),
        (format!("b 1 {shut}|K499,-500+|B901,-500+|N700,-500|P0,-2"), ("+", ""), 2),
        (format!("w 1 (-2;q,n|) {shut}|vo1,-1|P1,-3"), (",n", ""), 1),
        (format!("b 1 (-700|) {shut}|P0,-2|P700,-703"), ("(-700|)", ""), 3),
        (format!("w 3,1 1 {}|R9,0|p3,0|P4,0", shut.replace("vo1,0", "vo1,-1")), ("3,1 1", "1"), 1),
        (format!("w 1 {shut}|vo1,-1|NR1998,-1001"), ("NR", "N"), 1),
        (format!("w 1 {shut}|vo1,-1|HU101,1009"), ("1009", "1009|vo0,1004|vo99,0"), 1),
        (format!("w 1 {shut}|vo1,-1|RO10,0"), ("RO", "N"), 1),
        (format!("b 1 {shut}|P0,-2|ob5,-5|ob7,-7|B9,-9"), ("ob", "vo"), 2),
    ] {
        let value = |text: &str| {
            let mut search = Finite::new(&read(text), false).expect("an army");
            let mut rule = |depth| search.rule(depth, &hasty_guide(u64::MAX)).expect("short");
            (1..=depth).find(|depth| rule(*depth).is_some_and(Ruling::mates))
        };
        assert_eq!(value(&with), Some(depth), "{with}");
        assert_eq!(value(&with.replace(without.0, without.1)), None, "{with}");
    }
}

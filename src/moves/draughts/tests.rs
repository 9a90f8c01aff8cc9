//! The symbolic board against the referee, which share only the directions of the pieces.

use std::collections::BTreeSet;

use super::*;
use crate::arith::{Constraint, Int, Var};
use crate::board::{Family, Game, Piece, Role, Route, Side};
use crate::rules::Illegal;
use crate::symbolic::SymbolicMove;

const RED_MAN: Piece = Piece::Of(Side::White, Role::MAN);
const BLACK_KING: Piece = Piece::Of(Side::Black, Role::CROWNED);

fn facts() -> Facts {
    Facts::new(Rc::new(Meter::new(FUEL)))
}

fn dark_squares() -> impl Iterator<Item = Square> {
    (-3..10)
        .flat_map(|x| (-3..10).filter(move |y| (x + y) % 2 == 0).map(move |y| Square::new(x, y)))
}

/// Most pieces on odd files are the waiting side's, which makes for long jumps.
fn random_position(rng: &mut fastrand::Rng, rules: Game) -> Position {
    let turn = Side::BOTH[rng.usize(..2)];
    let mut pieces = Vec::new();
    for (x, y) in (0..7).flat_map(|x| (0..7).map(move |y| (x, y))).filter(|(x, y)| (x + y) % 2 == 0)
    {
        let side = if (x % 2 == 0) == (rng.u8(..8) > 0) { turn } else { !turn };
        let piece = Piece::Of(side, Game::DRAUGHTS.roles()[rng.usize(..2)]);
        if rng.u8(..10) < [2, 6][usize::from(x % 2 == 1)] {
            pieces.push((Square::new(x, y), if rng.u8(..20) == 0 { Piece::Void } else { piece }));
        }
    }
    Position::new(rules, turn, pieces, Vec::new())
}

fn motion(piece: Piece, Move { from, to, route, .. }: &Move) -> SymbolicMove {
    let (side, role) = piece.side().zip(piece.role()).expect("a piece that moves");
    SymbolicMove { side, role, from: from.into(), to: to.into(), route: route.map(|at| at.into()) }
}

/// A step or a jump of the right shape, whatever is on the board.
fn random_move(rng: &mut fastrand::Rng, from: &Square) -> Move {
    let (ways, mut way) = (
        [[1, 1], [-1, 1], [1, -1], [-1, -1]].map(|[x, y]| crate::board::Step([x, y, 0])),
        rng.usize(..4),
    );
    let mut via = vec![from.along(ways[way], &Int::new([1, 2, 2, 4][rng.usize(..4)]))];
    while rng.u8(..3) == 0 {
        way = (way + rng.usize(1..4)) % 4;
        via.push(via[via.len() - 1].along(ways[way], &Int::new(2)));
    }
    let to = via.pop().expect("one leg");
    Move { from: from.clone(), to, route: Route { via, finish: Finish::Lands }, promotion: None }
}

#[test]
fn both_boards_have_the_same_moves_and_effects() {
    let (mut rng, mut turns, mut loops) = (fastrand::Rng::with_seed(1), 0, 0);
    for rules in variants().into_iter().cycle().take(90) {
        let (position, facts) = (random_position(&mut rng, rules), facts());
        let mut board = Board::new(&position).expect("a finite position");
        let scene = SymbolicBoard::of(&position, &[], &facts);
        let plain = legal_moves(&position, rules.jumps().unwrap(), 100).expect("few moves");
        let mut symbolic = Moves { singles: BTreeSet::new(), ..plain.clone() };
        add_families(&mut symbolic, &position, 100).expect("few moves");
        assert_eq!(symbolic, plain, "{position:?}");
        assert_eq!(
            scene.not_mated(&facts, position.turn).next().is_none(),
            plain.singles.is_empty()
        );
        assert_eq!(board.is_checkmate(), Ok(plain.singles.is_empty()));

        let own = position.pieces.iter().filter(|(_, piece)| piece.side() == Some(position.turn));
        let others: Vec<_> =
            own.flat_map(|(at, _)| [at; 6]).map(|at| random_move(&mut rng, at)).collect();
        for play in plain.singles.iter().chain(&others) {
            let motion = motion(board.get(&play.from).expect("a mover"), play);
            let is_legal = board.play(play).is_ok();
            assert_eq!(is_legal, plain.singles.contains(play), "{play} in {position:?}");
            assert_eq!(is_legal, scene.flaws(&facts, &motion, Contents::ANY).is_empty(), "{play}");
            if is_legal {
                let after = scene.after(&facts, &motion);
                for at in dark_squares() {
                    let other = !Contents::from(board.get(&at));
                    assert!(after.find(&facts, &(&at).into(), other).next().is_none(), "{play}");
                }
                turns += play.route.via.len();
                loops += usize::from(play.from == play.to);
                board.undo();
            }
            assert_eq!(board.changed().count(), 0);
        }
    }
    assert!(turns > 100 && loops > 0, "{turns} turns, {loops} round trips");
}

/// A black king on (0, 0), and red men on `point` for each index from 0 to `last`.
fn lone_king(rules: Game, rows: &[fn(Var) -> SymbolicSquare], last: Option<&Int>) -> Position {
    let index = Var::FIRST_NAMED;
    let most = last.map(|last| Constraint::at_most(index, last.clone()));
    let constraints: Vec<_> = most.into_iter().chain([Constraint::at_least(index, 0)]).collect();
    let family = |point: &fn(Var) -> SymbolicSquare| Family {
        piece: RED_MAN,
        region: Region {
            point: point(index),
            indices: vec![index],
            constraints: constraints.clone(),
        },
    };
    let (pieces, families) =
        (vec![(Square::new(0, 0), BLACK_KING)], rows.iter().map(family).collect());
    Position::new(rules, Side::Black, pieces, families)
}

const LADDER: fn(Var) -> SymbolicSquare = |k| SymbolicSquare::new(k * 2 + 1, k * 2 + 1);

#[test]
fn a_jump_over_a_huge_family_is_one_step() {
    let far = Int::new(2).pow(700);
    let diagonal = |by: i64| Square::new(&far * 2 + by, &far * 2 + by);
    let mut board =
        Board::new(&lone_king(Game::DRAUGHTS, &[LADDER], Some(&far))).expect("a ladder");
    let mut jump = |by| board.play(&Move::new(Square::new(0, 0), diagonal(by)));
    assert_eq!(jump(0), Err(Illegal::MustContinue(diagonal(0), diagonal(2))));
    assert_eq!(jump(4), Err(Illegal::NothingToJump(diagonal(3), None)));
    assert_eq!(jump(2), Ok(Some(RED_MAN)));
    assert_eq!((board.get(&diagonal(-1)), board.is_checkmate()), (None, Ok(true)));
    assert_eq!(board.position().families, []);
    board.undo();
    assert_eq!(board.get(&diagonal(-1)), Some(RED_MAN));
}

#[test]
fn an_endless_jump_removes_the_jumper() {
    let position = lone_king(Game::DRAUGHTS, &[LADDER], None);
    let moves = legal_moves(&position, Game::DRAUGHTS.jumps().unwrap(), 10).expect("one move");
    let only = Vec::from_iter(&moves.singles)[0];
    assert_eq!(
        (only.to_string(), moves.singles.len(), moves.families.len()),
        ("0,0>2,2>...".into(), 1, 0)
    );
    let (mut board, facts) = (Board::new(&position).expect("a ladder"), facts());
    assert_eq!(board.play(only), Ok(Some(RED_MAN)));
    assert_eq!(board.position().all_families().count(), 0);
    let after = SymbolicBoard::of(&position, &[], &facts).after(&facts, &motion(BLACK_KING, only));
    assert!(after.all(&facts, !Contents::EMPTY).next().is_none());
}

#[test]
fn jumps_that_are_not_listed_may_do_anything() {
    let zigzag: [fn(Var) -> SymbolicSquare; 2] =
        [|k| SymbolicSquare::new(1, k * 4 + 1), |k| SymbolicSquare::new(1, k * 4 + 3)];
    let (position, facts) = (lone_king(Game::DRAUGHTS, &zigzag, None), facts());
    assert!(legal_moves(&position, Game::DRAUGHTS.jumps().unwrap(), 10).is_err());
    let scene = SymbolicBoard::of(&position, &[], &facts);
    let [(case, rest)] = &Vec::from_iter(scene.moves(&facts, Side::Black))[..] else {
        panic!("every jump is endless");
    };
    assert!(!scene.flaws(case, rest, Contents::ANY).is_empty());
    let (after, far) = (scene.after(case, rest), SymbolicSquare::new(1, 4001));
    for contents in [Contents::EMPTY, RED_MAN.into(), BLACK_KING.into()] {
        assert!(after.find(case, &far, contents).next().is_some());
    }
}

fn variants() -> Vec<Game> {
    Game::DRAUGHTS.variants().collect()
}

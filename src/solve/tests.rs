use super::mate::tests::random;
use super::*;
use crate::board::{Border, Game, SymbolicSquare};
use crate::rules::tests::{endless, position};

/// The value, if it is at most `depth`.
fn value(start: &Position, depth: u32) -> Option<u32> {
    match solve(start, depth, &|_| true).expect("a legal position") {
        Solution::Mate { moves, line, cut: None } => {
            let plies = 2 * moves as usize - usize::from(start.turn == Side::White);
            assert_eq!(line.len(), plies, "{start:?}");
            Some(moves)
        }
        Solution::None => None,
        other => panic!("{other:?} for {start:?}"),
    }
}

#[test]
fn hamkins_problem_takes_thirteen_moves() {
    assert_eq!(value(&position(Side::White, "k5,0|K19,0|R4,-1|Q1,-2"), 20), Some(13));
}

#[test]
fn king_and_queen_never_mate() {
    assert_eq!(value(&position(Side::White, "k0,0|K0,2|Q3,1"), 1000), None);
}

#[test]
fn a_rook_that_may_go_any_distance_outlasts_every_depth() {
    let ladder = |rook| format!("r3,6|r7,6|k5,5|R6,4|Q4,3|P7,3|r5,{rook}");
    assert_eq!(value(&position(Side::Black, &ladder(6)), 3), None);
    assert_eq!(value(&position(Side::White, &ladder(8)), 3), Some(3));
}

#[test]
fn a_cut_search_says_so() {
    let far = position(Side::White, "r3,6|r7,6|k5,5|R6,4|Q4,3|P7,3|r5,46");
    let Ok(Solution::Mate { moves: 41, cut: Some(cut), line }) =
        solve(&far, 50, &|known| known.at_most.is_none())
    else {
        panic!("no mate in 41")
    };
    assert!(cut.interrupted && cut.at_least < 41 && line.len() == 81);
    assert!(matches!(solve(&far, 50, &|_| false), Ok(Solution::Undecided(_))));
}

#[test]
fn the_symbolic_board_agrees_with_the_zones() {
    let (mut rng, mut mates) = (fastrand::Rng::with_seed(10), 0);
    for round in 0..60 {
        let (turn, letters) = (Side::BOTH[round % 2], ["KQQ", "KQRn", "QQRb"][round % 3]);
        let start = random(&mut rng, letters, 3, turn);
        let ruling = crate::solve::mate::general::rule(&start, 1, &|_| true).expect("a ruling");
        assert_eq!(ruling.mates(), value(&start, 1).is_some(), "{start:?}");
        mates += usize::from(ruling.mates());
    }
    assert!(mates > 5, "{mates}");
}

#[test]
fn mates_against_an_endless_edge() {
    let edge = |turn, pieces| {
        let families = vec![
            endless('#', |n| SymbolicSquare::new(n, 1)),
            endless('#', |n| SymbolicSquare::new(-n - 1, 1)),
        ];
        Position { families, ..position(turn, pieces) }
    };
    assert_eq!(value(&edge(Side::White, "k0,0|K0,-2|R9,-7"), 1), Some(1));
    assert_eq!(value(&edge(Side::White, "k0,0|K0,-3|R9,-7"), 1), None);
    assert_eq!(value(&edge(Side::Black, "k0,0|R20,-1|R9,-7"), 2), Some(1));
    assert_eq!(value(&edge(Side::White, "k0,0|R20,-5|R9,-7"), 2), Some(2));
}

#[test]
fn huge_numbers_and_three_dimensions_go_to_the_symbolic_board() {
    let far = "K-9,40|k0,0|R-50,1|R-60,-1|R18446744073709551616,3000";
    assert_eq!(value(&position(Side::White, far), 1), Some(1));
    let solid = Position {
        game: Game::CHESS_3D,
        ..position(Side::White, "K-9,40|k0,0|R-50,1|R-60,-1|R70,3000")
    };
    assert_eq!(value(&solid, 1), None);
}

#[test]
fn a_border_or_far_pawns_change_nothing_until_they_matter() {
    let pieces = "k5,0|K13,0|R4,-1|Q1,-2";
    let within = |edges: [i64; 4]| {
        let families = Border(edges.map(|edge| Some(edge.into()))).voids();
        Position { families, ..position(Side::White, pieces) }
    };
    assert_eq!(value(&within([-1000, 1000, -1000, 1000]), 9), Some(7));
    assert_eq!(value(&position(Side::White, &format!("{pieces}|P100,57|p100,58")), 9), Some(7));
    assert_eq!(value(&within([-1000, 1000, -1000, 0]), 9), Some(1));
}

#[test]
fn proof_numbers_find_the_mates_that_the_full_search_does() {
    let (mut rng, mut mates) = (fastrand::Rng::with_seed(25), 0);
    for round in 0..24 {
        let letters = ["QQ", "RRR", "KQRp", "QRBn"][round % 4];
        let start = random(&mut rng, letters, 3, Side::BOTH[round / 4 % 2]);
        let finite = |narrow| mate::Finite::new(&start, narrow).expect("finite");
        let exact =
            finite(false).rule(2, &hasty_guide(u64::MAX)).expect("short").expect("a ruling");
        let mut search =
            proof_numbers::ProofNumbers::new(finite(true), start.turn).expect("no slider");
        let found = search.rule(0..3, &Budget::new(Progress::default(), 50_000, &|_| true));
        assert_eq!(
            found.is_ok_and(|it| it.is_some_and(mate::Ruling::mates)),
            exact.mates(),
            "{start:?}"
        );
        mates += usize::from(exact.mates());
    }
    assert!(mates > 4, "{mates}");
}

#[test]
fn a_long_mate_by_short_pieces_is_found_and_replayed() {
    let start = position(Side::White, "k0,0|K-3,-3|R1,-2|B4,-5|B5,1");
    let found = solve(&start, 15, &|known| known.at_most.is_none() && known.tried < 2_000_000);
    let Ok(Solution::Mate { moves, line, cut: Some(_) }) = found else { panic!("{found:?}") };
    assert!(moves > 5 && line.len() % 2 == 1, "{moves}: {line:?}");
}

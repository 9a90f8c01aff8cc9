//! Zones against other samples, and rulings against brute force on the referee.

use super::bare::BareKing;
use super::last::mating_plans;
use super::memo::Memo;
use super::search::Search;
use super::*;
use crate::arith::Int;
use crate::board::{Border, Move, Piece, Position, Side, Square};
use crate::rules::Board;
use crate::rules::tests::{play, position};

/// Suggests nonsense, and stops after so many moves.
struct Fool(std::sync::atomic::AtomicU64);

impl Guide for Fool {
    fn suggest(&self, army: &Army, _: Side, depth: u32, _: &mut Zone, plans: &mut Vec<Plan>) {
        let distance = Some(army.men[0].at[0] - army.men[1].at[1]);
        plans.push(Plan::new(depth as usize, 1, distance));
        plans.push(Plan::new(army.black_king, 5, distance));
        plans.push(Plan::new(99, 99, None));
    }

    fn go_on(&self, tried: u64) -> bool {
        self.0.fetch_add(tried, std::sync::atomic::Ordering::Relaxed) < 3_000_000
    }

    fn is_parallel(&self) -> bool {
        false
    }
}

fn fool() -> Fool {
    Fool(0.into())
}

pub fn army_of(position: &Position) -> Option<Army> {
    Army::new(position, &Border::default())
}

fn tables(army: &Army) -> BareKing {
    BareKing::new(army, &BareKing::attackers(army, 100)).expect("few pieces")
}

/// A legal position with the black king on (0, 0).
pub fn random(rng: &mut fastrand::Rng, letters: &str, span: i64, turn: Side) -> Position {
    loop {
        let mut place =
            |letter| format!("|{letter}{},{}", rng.i64(-span..=span), rng.i64(-span..=span));
        let start =
            position(turn, &format!("k0,0{}", letters.chars().map(&mut place).collect::<String>()));
        let squares: std::collections::BTreeSet<_> =
            start.pieces.iter().map(|(at, _)| at).collect();
        if squares.len() == start.pieces.len() && Finite::new(&start, true).is_some() {
            return start;
        }
    }
}

/// Mate within `depth` if no slider may go further than `reach`. `squares` holds all the pieces.
pub fn brute(board: &mut Board, squares: &mut Vec<Square>, depth: u32, reach: i64) -> bool {
    let white = board.turn() == Side::White;
    if depth == 0 {
        return !white && board.is_checkmate() == Ok(true);
    }
    let mut moved = false;
    for at in 0..squares.len() {
        let from = squares[at].clone();
        let Some(piece) = board.get(&from).filter(|p| p.side() == Some(board.turn())) else {
            continue;
        };
        for movement in board.game().movements(piece) {
            // Later moves go further, so that they can answer the earlier ones.
            for steps in 1..=if movement.slides { reach } else { 1 } {
                let to = from.along(movement.step, &Int::new(steps));
                let is_last = board.get(&to).is_some();
                if board.play(&Move::new(from.clone(), to.clone())).is_ok() {
                    squares[at] = to;
                    let mates = brute(board, squares, depth - u32::from(white), 2 * reach);
                    (squares[at], moved) = (from.clone(), true);
                    board.undo();
                    if mates == white {
                        return white;
                    }
                }
                if is_last {
                    break;
                }
            }
        }
    }
    !white && (moved || board.in_check(Side::Black))
}

fn rule(start: &Position, depth: u32) -> Option<bool> {
    Some(Finite::new(start, false)?.rule(depth, &fool()).ok()??.mates())
}

/// `ICH_ROUNDS=50` makes the random tests fifty times as long.
pub fn rounds(usual: usize) -> std::ops::Range<usize> {
    0..usual * std::env::var("ICH_ROUNDS").map_or(1, |times| times.parse().expect("a number"))
}

const ARMIES: [&str; 10] =
    ["KQQ", "KRRR", "KQRr", "QQBb", "KQRNn", "KRRPp", "KQRR#p", "QQRq", "KQBBNr", "RRRBpp"];

#[test]
fn agrees_with_brute_force() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut mates = [0; 3];
    for round in rounds(260) {
        let plies = [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3][round % 13];
        let (turn, depth) = (Side::BOTH[1 - plies % 2], u32::from(plies == 3) + 1);
        let start = random(&mut rng, ARMIES[round % 10], 3, turn);
        let mut squares = start.pieces.iter().map(|(at, _)| at.clone()).collect();
        let expected = brute(&mut Board::new(&start).expect("finite"), &mut squares, depth, 9);
        assert_eq!(rule(&start, depth), Some(expected), "{start:?}");
        mates[plies - 1] += usize::from(expected);
    }
    assert!(mates.iter().all(|count| *count >= 2), "{mates:?}");
}

/// The answer for an army whose squares may depend on unknowns, and its zone.
fn answer(
    army: &Army,
    turn: Side,
    depth: u32,
    bare: Option<&BareKing>,
) -> Option<(bool, Vec<Term>)> {
    let (zone, guide, memo) = (Zone::default(), &fool(), &Memo::default());
    let (army, abandoned) = (army.clone(), &|| false);
    let mut game = Search { army, zone, guide, memo, bare, narrow: false, abandoned, tried: 0 };
    Some((game.mates(turn, depth).ok()?, game.zone.rows))
}

#[test]
fn an_answer_holds_throughout_its_zone() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut compared = [0; 2];
    for round in rounds(200) {
        let (turn, depth) = (Side::BOTH[rng.usize(..2)], rng.u32(1..=2));
        let start = random(&mut rng, ARMIES[round % 10], 3, turn);
        let mut army = army_of(&start).expect("finite");
        for unknown in 0..2 {
            let man = rng.usize(..army.men.len());
            let (far, stride) = (rng.i64(0..30), [1, 2, 4][rng.usize(..3)]);
            for axis in (0..2).filter(|_| man != army.black_king) {
                let (by, term) = (rng.i64(-1..=1), &mut army.men[man].at[axis]);
                *term = (*term + far * by).with(unknown, by * stride);
            }
        }
        let sample = |values: [i64; 2]| {
            let value =
                |term: &Term| term.value + (0..2).map(|at| values[at] * term.by(at)).sum::<i64>();
            let square = |man: &Man| (Square::new(value(&man.at[0]), value(&man.at[1])), man.piece);
            let pieces: Vec<(Square, Piece)> = army.men.iter().map(square).collect();
            let apart = pieces.iter().all(|a| pieces.iter().filter(|b| a.0 == b.0).count() == 1);
            let legal = Some(Position { pieces, ..start.clone() })
                .filter(|p| apart && Finite::new(p, true).is_some());
            legal.map(|position| (position, values))
        };
        let Some((mates, zone)) = sample([0, 0]).and_then(|_| answer(&army, turn, depth, None))
        else {
            continue;
        };
        let holds = |values: &[i64; 2]| {
            let sum = |row: &Term| (0..2).map(|at| values[at] * row.by(at)).sum::<i64>();
            *values != [0, 0] && zone.iter().all(|row| row.value + sum(row) >= 0)
        };
        let mut inside: Vec<_> =
            (-30..=30).flat_map(|a| (-30..=30).map(move |b| [a, b])).filter(holds).collect();
        // The edges of the zone are where a missing condition would show.
        inside.sort_by_cached_key(|[a, b]| {
            (
                [[a - 1, *b], [a + 1, *b], [*a, b - 1], [*a, b + 1]]
                    .iter()
                    .filter(|v| holds(v))
                    .count(),
                rng.u8(..),
            )
        });
        for (other, values) in inside.into_iter().filter_map(sample).take(6) {
            assert_ne!(rule(&other, depth), Some(!mates), "{:?} at {values:?}", army.men);
            compared[usize::from(mates)] += 1;
        }
    }
    assert!(compared.iter().all(|count| *count > 20), "{compared:?}");
}

#[test]
fn the_table_for_a_bare_king_hides_no_mate() {
    let mut rng = fastrand::Rng::with_seed(6);
    let (mut mates, mut escapes) = (0, 0);
    for letters in ["KRR", "KQN", "QQ", "KQP", "KQB", "KQR"] {
        let mut table =
            tables(&army_of(&random(&mut rng, letters, 2, Side::Black)).expect("finite"));
        while table.deepen(2) {}
        for _ in rounds(40) {
            let span = rng.i64(2..8);
            let army = army_of(&random(&mut rng, letters, span, Side::Black)).expect("finite");
            let depth = rng.u32(1..=2);
            let escaped = table.escapes(&army, depth, &mut Zone::default());
            let (mated, _) = answer(&army, Side::Black, depth, None).expect("a short search");
            assert!(!(escaped && mated), "{:?}", army.men);
            (mates, escapes) = (mates + usize::from(mated), escapes + usize::from(escaped));
        }
    }
    assert!(mates > 4 && escapes > 120, "{mates} mates, {escapes} escapes");
}

#[test]
fn stalemate_is_no_mate_and_no_king_is_taken() {
    assert_eq!(rule(&position(Side::Black, "k0,0|K0,2|R-1,-1|R1,-1"), 3), Some(false));
    assert_eq!(rule(&position(Side::White, "k0,0|R0,5"), 1), None);
}

#[test]
fn a_pawn_may_mate_by_a_quiet_step() {
    let cell = "k0,0|#1,0|#1,1|#0,1|#-1,1|#-1,0|#-1,-1|#0,-1";
    assert_eq!(rule(&position(Side::White, &format!("{cell}|P1,-2|P2,-2")), 1), Some(true));
}

#[test]
fn terms_keep_their_coefficients_apart() {
    let mut rng = fastrand::Rng::with_seed(11);
    for _ in 0..1000 {
        let [a, b] = [(); 2].map(|()| [(); term::UNKNOWNS].map(|()| rng.i64(-2048..2048)));
        let [p, q] =
            [a, b].map(|by| (0..by.len()).fold(Term::from(1), |term, at| term.with(at, by[at])));
        let sum = p.modest().expect("modest") * -2 - q;
        assert!((0..a.len()).all(|at| sum.by(at) == -2 * a[at] - b[at]));
        let fits = (0..a.len()).all(|at| (-2048..2048).contains(&(a[at] + b[at])));
        assert_eq!(p.plus_times(1, &q).ok(), fits.then_some(p + q));
        assert_eq!(p.plus_times(32, &q), Err(Stop::TooLarge));
    }
}

/// Whether `test` holds after some legal move that goes at most `reach` steps.
pub fn any_move(
    army: &mut Army,
    side: Side,
    reach: i64,
    test: &mut dyn FnMut(&mut Army, Plan) -> bool,
) -> bool {
    for plan in Vec::from_iter(army.of(side).flat_map(|(man, _)| army.plans(man))) {
        let slides = army.men[plan.man].movement(plan.movement).slides;
        for plan in (1..=if slides { reach } else { 1 }).map(|steps| plan.going(steps)) {
            let Some(undo) = army.play(&plan, &mut Zone::default()).expect("modest") else {
                continue;
            };
            let holds = test(army, plan);
            army.undo(undo);
            if holds {
                return true;
            }
        }
    }
    false
}

pub fn is_mated(army: &mut Army) -> bool {
    army.in_check(Side::Black, &mut Zone::default())
        && !any_move(army, Side::Black, 20, &mut |_, _| true)
}

#[test]
fn an_army_has_the_referees_moves() {
    let mut rng = fastrand::Rng::with_seed(12);
    for round in rounds(100) {
        let turn = Side::BOTH[round % 2];
        let start = random(&mut rng, "KQRBNP#qrbnp", 3, turn);
        let (mut board, mut army) =
            (Board::new(&start).expect("finite"), army_of(&start).expect("finite"));
        for (number, man) in army.clone().of(turn) {
            let from = Square::new(man.at[0].value, man.at[1].value);
            for (at, movement) in man.movements.iter().enumerate() {
                for steps in if movement.slides { -1..=4 } else { 1..=1 } {
                    let play = Move::new(from.clone(), from.along(movement.step, &Int::new(steps)));
                    let played =
                        army.play(&Plan::new(number, at, None).going(steps), &mut Zone::default());
                    let is_legal = played.expect("modest").map(|undo| army.undo(undo)).is_some();
                    assert_eq!(is_legal, steps > 0 && board.is_legal(&play), "{play} in {start:?}");
                }
            }
        }
    }
}

#[test]
fn the_plans_for_the_last_move_hold_every_mate() {
    let (mut rng, mut mates) = (fastrand::Rng::with_seed(13), 0);
    for round in rounds(1500) {
        let letters = ["KQQ", "KQRN", "QRBP##", "KRRBNpp", "QNN###"][round % 5];
        let mut army = army_of(&random(&mut rng, letters, 3, Side::White)).expect("finite");
        let mut plans = Vec::new();
        for (man, _) in army.clone().of(Side::White) {
            mating_plans(&mut army, man, &mut Zone::default(), &mut plans);
        }
        let is_missed = &mut |army: &mut Army, plan: Plan| {
            let is_mate = is_mated(army);
            mates += usize::from(is_mate);
            is_mate && !plans.contains(&plan) && !plans.contains(&Plan { distance: None, ..plan })
        };
        assert!(!any_move(&mut army, Side::White, 8, is_missed), "{:?}", army.men);
    }
    assert!(mates > 300, "{mates}");
}

/// Takes the greatest depth for which the table says that Black escapes. He must then have a step
/// after which each move of White's leaves him an escape for one depth less.
fn assert_escapes_go_on(letters: &str, deepest: u32, files: i64) {
    let mut rng = fastrand::Rng::with_seed(14);
    let mut sample = |span| army_of(&random(&mut rng, letters, span, Side::Black));
    let mut table = tables(&sample(2).expect("finite"));
    assert!((0..deepest + 2).any(|_| !table.deepen(deepest)));
    let escapes = |army: &Army, depth| table.escapes(army, depth, &mut Zone::default());
    let (mut armies, mut bounded, mut safe) = (Vec::new(), 0, 0);
    armies.extend(rounds(400).filter_map(|round| sample([2, 3, 6][round % 3])));
    for mut army in armies {
        if let Some(king) = army.white_king.filter(|_| rng.bool()) {
            let file = rng.i64(7..=files) * [-1, 1][rng.usize(..2)];
            army.men[king].at = [file.into(), rng.i64(-8..=8).into()];
        }
        // One depth past the last is answered only by a table that has stopped growing.
        let Some(depth) = (0..=deepest + 1).rev().find(|depth| escapes(&army, *depth)) else {
            continue;
        };
        assert!(!is_mated(&mut army), "{:?}", army.men);
        let mut holds_out = |army: &mut Army, _| {
            !any_move(army, Side::White, 14, &mut |army, _| !escapes(army, depth - 1))
        };
        let goes_on = depth == 0
            || any_move(&mut army, Side::Black, 1, &mut holds_out)
            || !any_move(&mut army, Side::Black, 1, &mut |_, _| true);
        assert!(goes_on, "depth {depth}: {:?}", army.men);
        *if depth < deepest { &mut bounded } else { &mut safe } += 1;
    }
    assert!(bounded > 0 && safe > 5, "{letters}: {bounded} bounded, {safe} safe");
}

#[test]
fn an_escape_from_two_rooks_goes_on() {
    assert_escapes_go_on("KRR", 5, 9);
}

#[test]
fn an_escape_from_a_queen_and_a_short_piece_goes_on() {
    assert_escapes_go_on("KQN", 3, 9);
    assert_escapes_go_on("KQP", 3, 9);
}

#[test]
fn an_escape_from_a_far_king_goes_on() {
    assert_escapes_go_on("KQR", 32, 36);
}

/// Asks for each ray to be split by remainders: first by 2, and then by 3.
struct Splitter;

impl Guide for Splitter {
    fn suggest(&self, army: &Army, _: Side, _: u32, hints: &mut Zone, _: &mut Vec<Plan>) {
        for x in army.men.iter().map(|man| man.at[0]) {
            hints.quotient(x, if (0..term::UNKNOWNS).all(|at| x.by(at) % 2 == 0) { 3 } else { 2 });
        }
    }

    fn go_on(&self, _: u64) -> bool {
        true
    }

    fn is_parallel(&self) -> bool {
        false
    }
}

#[test]
fn a_ray_that_is_split_by_remainders_loses_no_square() {
    // The knight mates on (1, 2), unless the bishop guards that square from (7, 8).
    let cell = "k0,0|#1,0|#1,1|#0,1|#-1,1|#-1,0|#-1,-1|#0,-1|#1,-1|#2,1|N3,3";
    // A shielded king in line with the ray breaks it into more stretches.
    let cell = format!("{cell}|K13,6|#12,5|#14,7|#12,7|#14,5");
    for steps in 1..=20 {
        for (shield, mates) in [("", false), ("|#3,4", true)] {
            let start =
                position(Side::Black, &format!("{cell}{shield}|b{},{}", 7 + steps, 8 - steps));
            let ruling = Finite::new(&start, false).expect("finite").rule(1, &Splitter);
            assert_eq!(ruling, Ok(Some(Ruling { depth: 1, mates })), "{steps}");
        }
    }
}

/// The term where the first two unknowns have these values.
fn at(term: &Term, values: [i64; 2]) -> i64 {
    term.value + values[0] * term.by(0) + values[1] * term.by(1)
}

fn points(zone: &Zone) -> impl Iterator<Item = [i64; 2]> {
    let square = (-6..=6).flat_map(|a| (-6..=6).map(move |b| [a, b]));
    square.filter(|point| zone.rows.iter().all(|row| at(row, *point) >= 0))
}

fn term(rng: &mut fastrand::Rng, least: i64) -> Term {
    Term::from(rng.i64(least..=9)).with(0, rng.i64(-3..=3)).with(1, rng.i64(-3..=3))
}

#[test]
fn what_is_read_off_terms_holds_throughout_the_zone() {
    let mut rng = fastrand::Rng::with_seed(15);
    for _ in rounds(500) {
        let terms = [term(&mut rng, -9), term(&mut rng, -9)];
        let [mut clamped, mut signed] = [Zone::default(), Zone::default()];
        let (near, all) = (clamped.clamp(terms[0], 3), signed.all(terms));
        assert!(points(&clamped).all(|point| at(&terms[0], point).clamp(-3, 3) == i64::from(near)));
        assert!(points(&signed).all(|point| terms.iter().all(|it| at(it, point) >= 0) == all));
        // A value beyond the bound may go further.
        let is_far = terms[0].value.abs() >= 3;
        assert!(!is_far || clamped.rows.len() <= 1, "{clamped:?}");
    }
}

#[test]
fn a_stretch_is_as_long_as_its_conditions_allow() {
    let mut rng = fastrand::Rng::with_seed(16);
    for _ in rounds(500) {
        let rows = [(); 3].map(|()| term(&mut rng, 0));
        let holds = |point| rows.iter().all(|row| at(row, point) >= 0);
        let mut zone = Zone { rows: rows.into(), ..Zone::default() };
        let end = zone.eliminate(0, 0).expect("modest");
        assert!(end.is_none_or(|end| end.value >= 0 && !holds([end.value + 1, 0])), "{rows:?}");
        for [_, other] in points(&zone).filter(|point| point[0] == 0) {
            let last = end.map_or(20, |end| at(&end, [0, other]));
            assert!((0..=last).all(|steps| holds([steps, other])), "{rows:?}");
        }
    }
}

#[test]
fn an_unknown_is_seen_in_either_word_of_a_term() {
    let both = Term::from(1).with(0, 1).with(4, 1);
    assert!(!both.is_constant() && Term::from(1).is_constant());
    assert_eq!(both.plus_times(2, &3.into()), Ok(both + 6));
}

#[test]
fn the_memo_tells_squares_and_depths_apart() {
    let mut army = army_of(&position(Side::White, "k0,0|R5,5")).expect("finite");
    let mut keys = std::collections::BTreeSet::new();
    for (x, by) in (-300..300).flat_map(|x| [0, 1, -1, 129].map(|by| (x, by))) {
        army.men[0].at[0] = Term::from(x).with(0, by);
        assert!(keys.insert(Memo::key(&army, Side::White)), "{x}, {by}");
    }
    let (memo, key, row) = (Memo::default(), Memo::key(&army, Side::White), army.men[0].at[0]);
    memo.put(key.clone(), 2, false, &[]);
    memo.put(key.clone(), 4, true, &[row]);
    let mut zone = Zone::default();
    let known = [1, 2, 3, 4, 5].map(|depth| memo.get(&key, depth, &mut zone));
    assert_eq!(known, [Some(false), Some(false), None, Some(true), Some(true)]);
    assert_eq!(zone.rows, [row, row]);
}

#[test]
fn a_run_of_checks_must_check_and_must_mate() {
    let confirms = |pieces, first| {
        let mut board = Board::new(&position(Side::White, pieces)).expect("finite");
        run::confirm(&mut board, 1, &mut |_, _| Some(play(first))).is_some()
    };
    assert!(confirms("k0,0|R-50,1|R-50,-1|R-40,5", "-40,5>-40,0"));
    assert!(!confirms("k0,0|R-50,1|R-40,5", "-40,5>-40,0"));
    assert!(!confirms("k0,0|K0,2|R-1,-1|R1,-5", "1,-5>1,-1"), "it is stalemate");
}

#[test]
fn the_symbolic_board_says_when_it_was_stopped() {
    let start = position(Side::White, "k0,0|R-50,1|R-50,-1|R-40,5");
    assert_eq!(general::rule(&start, 1, &|_| true).map(Ruling::mates), Ok(true));
    assert_eq!(general::rule(&start, 1, &|_| false), Err(Stop::Interrupted));
}

//! Zones against other samples, and rulings against brute force on the referee.

use super::bare::BareKing;
use super::game::Game;
use super::memo::Memo;
use super::*;
use crate::arith::Int;
use crate::board::{Move, Piece, Position, Square};
use crate::rules::tests::position;
use crate::rules::{Board, gaits};

/// Suggests nonsense, and stops after so many moves.
struct Fool(std::sync::atomic::AtomicU64);

impl Guide for Fool {
    fn suggest(&self, army: &Army, _: Side, depth: u32, _: &mut Zone, plans: &mut Vec<Plan>) {
        let distance = Some(army.men[0].at[0] - army.men[1].at[1]);
        plans.push(Plan { man: depth as usize, gait: 1, distance });
        plans.push(Plan { man: army.black_king, gait: 5, distance });
        plans.push(Plan { man: 99, gait: 99, distance: None });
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

/// A legal position with the black king on (0, 0).
pub fn random(rng: &mut fastrand::Rng, letters: &str, span: i64, turn: Side) -> Position {
    loop {
        let mut place =
            |letter| format!("|{letter}{},{}", rng.i64(-span..=span), rng.i64(-span..=span));
        let start =
            position(turn, &format!("k0,0{}", letters.chars().map(&mut place).collect::<String>()));
        let squares: std::collections::BTreeSet<_> =
            start.pieces.iter().map(|(at, _)| at).collect();
        if squares.len() == start.pieces.len() && Finite::new(&start, false).is_some() {
            return start;
        }
    }
}

/// Mate within `depth` if no slider may go further than `reach`. `squares` holds all the pieces.
fn brute(board: &mut Board, squares: &mut Vec<Square>, depth: u32, reach: i64) -> bool {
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
        for gait in gaits(board.game(), piece) {
            // Later moves go further, so that they can answer the earlier ones.
            for steps in 1..=if gait.slides { reach } else { 1 } {
                let to = from.along(gait.step, &Int::new(steps));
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
fn rounds(usual: usize) -> std::ops::Range<usize> {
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
    let mut game = Game { army, zone, guide, memo, bare, narrow: false, abandoned, tried: 0 };
    Some((game.mates(turn, depth).ok()?, game.zone.rows))
}

#[test]
fn an_answer_holds_throughout_its_zone() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut compared = [0; 2];
    for round in rounds(200) {
        let (turn, depth) = (Side::BOTH[rng.usize(..2)], rng.u32(1..=2));
        let start = random(&mut rng, ARMIES[round % 10], 3, turn);
        let mut army = Army::new(&start).expect("finite");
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
            BareKing::new(&Army::new(&random(&mut rng, letters, 2, Side::Black)).expect("finite"))
                .expect("bare");
        while table.deepen(2) {}
        for _ in rounds(40) {
            let span = rng.i64(2..8);
            let army = Army::new(&random(&mut rng, letters, span, Side::Black)).expect("finite");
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

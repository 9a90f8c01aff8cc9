//! The kernel against plain concrete play. The false claims for each rule are in `tests/kernel`.

use fastrand::Rng;

use super::claim::Claim;
use super::cursor::{Event, Policy};
use super::replay::Replay;
use super::stops::{Stop, stops};
use super::trace::{Place, Tracer};
use super::{Lemmas, Options, Verdict, play};
use crate::arith::{Assignment, Constraint};
use crate::board::{Contents, Game, Move, Side, Square};
use crate::rules::Board;
use crate::search;
use crate::symbolic::Scene;

const LADDER: &str = include_str!("../../examples/ladder.ich");
const WALL: &str = include_str!("../../examples/wall.ich");
const DOOR: &str = include_str!("../../examples/door.ich");
const OMEGA3: &str = include_str!("../../examples/omega3.ich");
const OMEGA4: &str = include_str!("../../examples/omega4.ich");

fn claim(source: &str) -> Claim {
    crate::api::program(source).unwrap().claims.remove(0)
}

fn parameters(claim: &Claim, value: i64) -> Assignment {
    Assignment(claim.setting.parameters.iter().map(|var| (*var, value.into())).collect())
}

#[test]
fn every_play_ends_in_mate_and_the_value_falls_at_each_white_move() {
    for (source, seeds) in [(LADDER, 8), (WALL, 8), (DOOR, 8), (OMEGA3, 3), (OMEGA4, 1)] {
        let claim = claim(source);
        for seed in (1..seeds).map(Some).chain([None]) {
            let game = play(&claim, &parameters(&claim, 3), seed, 1_000_000).unwrap();
            let mut value = game.value;
            for ply in game.plies {
                match ply.piece.side() {
                    Some(Side::White) => assert_eq!(ply.value.successor(), value),
                    _ => assert!(ply.value <= value),
                }
                value = ply.value;
            }
            assert!(game.mate && value.is_zero());
        }
    }
}

/// Nothing checks the board at the head of a loop again, so this does: at turns of a random play,
/// the symbolic board must allow what the concrete one holds on each square that has changed.
#[test]
fn the_effects_of_loops_agree_with_play() {
    let mut rng = Rng::with_seed(1);
    for source in [LADDER, WALL, DOOR, OMEGA3, OMEGA4] {
        let claim = claim(source);
        let (setting, line) = (&claim.setting, claim.line.as_ref().unwrap());
        let facts = Options::default().facts().assuming(setting.given.iter().cloned());
        let scene = Scene::of(&setting.position, &[], &facts);
        let start = Place { facts, turn: setting.position.turn, scope: setting.parameters.clone() };
        let tracer = Tracer { game: setting.position.game, names: &setting.names };
        let trace = tracer.line(&line.steps, &line.end, start).unwrap();
        let stops = stops(&trace, scene);
        let policy = Policy::Random(Rng::with_seed(5));
        let mut replay =
            Replay::new(setting, line, &parameters(&claim, 3), policy, 100_000).unwrap();
        let mut compared = 0;
        while let Some(Event::Move(next)) =
            replay.cursor.next().filter(|_| replay.moves.len() < 6000)
        {
            if rng.usize(..=replay.moves.len() / 20) == 0 {
                let found = stops.iter().find_map(|stop| match stop {
                    Stop::Turn(turn) if std::ptr::eq(turn.play, next) => Some(turn),
                    _ => None,
                });
                let turn = found.unwrap();
                let vars = turn
                    .start
                    .scope
                    .iter()
                    .copied()
                    .chain(turn.choices.iter().map(|choice| choice.var));
                let now = turn
                    .facts
                    .and(vars.map(|var| Constraint::equal(var, replay.cursor.values.get(var))))
                    .unwrap();
                for _ in 0..replay.moves.len().min(6) {
                    let Move { from, to, .. } = &replay.moves[rng.usize(..replay.moves.len())];
                    for square in [from, to] {
                        let holds = Contents::from(replay.board.get(square));
                        assert!(
                            turn.scene.find(&now, &square.into(), holds).next().is_some(),
                            "{square:?}"
                        );
                        compared += 1;
                    }
                }
            }
            replay.play(next, true).unwrap();
        }
        assert!(compared > 20);
    }
}

#[test]
fn verdicts_on_changed_positions_agree_with_play() {
    let (mut rng, pieces) = (
        Rng::with_seed(2),
        Game::Chess.pieces().filter(|p| !"kK".contains(p.letter())).collect::<Vec<_>>(),
    );
    let options = Options { effort: 0, ..Options::default() };
    let (mut accepted, mut rejected) = (0, 0);
    for source in [LADDER, WALL, DOOR] {
        let position = source.find("\nposition").unwrap();
        let (head, tail) = source.split_at(position + source[position..].find("\n}").unwrap());
        // The lemmas are not needed here, and take long to unfold.
        let tail = tail.split("\nlemma").next().unwrap();
        for _ in 0..50 {
            let square = Square::new(rng.i64(-12..=9), rng.i64(-4..=10));
            let piece = rng.choice(&pieces).filter(|_| rng.u8(..4) > 0);
            let placed =
                piece.map(|piece| format!("place {piece} at {square:?}")).unwrap_or_default();
            let claim =
                claim(&format!("{head}\nclear {square:?} {placed}{tail}\ngadget last {{}}"));
            let report = search::check(&claim, &Lemmas::default(), &options);
            if report.verdict() <= Verdict::Conditional {
                accepted += 1;
                for seed in 0..8u8 {
                    let game = play(
                        &claim,
                        &parameters(&claim, 1 + i64::from(seed % 4)),
                        Some(seed.into()),
                        10_000,
                    );
                    assert!(
                        game.is_ok_and(|game| game.mate),
                        "{} changed on {square:?}",
                        claim.name
                    );
                }
            } else if let Some(witness) = &report.faults[0].witness {
                rejected += 1;
                let mut board = Board::new(&witness.start).unwrap();
                assert!(
                    witness
                        .moves
                        .iter()
                        .chain(&witness.better)
                        .all(|made| board.play(made).is_ok())
                );
            }
        }
    }
    assert!(accepted > 30 && rejected > 15, "{accepted} and {rejected}");
}

#[test]
#[ignore = "reads ../shared"]
fn the_recorded_games_replay_to_mate() {
    for (source, games) in
        [(OMEGA3, ["omega3-106", "omega3-440"]), (OMEGA4, ["omega4-68", "omega4-482"])]
    {
        let start = Board::new(&claim(source).setting.position).unwrap();
        for game in games {
            let path = format!("{}/../shared/games/{game}-plies.txt", env!("CARGO_MANIFEST_DIR"));
            let mut board = start.clone();
            for text in std::fs::read_to_string(path).unwrap().split_whitespace() {
                let numbers: Vec<i64> =
                    text.split([',', '>']).map(|n| n.parse().unwrap()).collect();
                let (from, to) =
                    (Square::new(numbers[0], numbers[1]), Square::new(numbers[2], numbers[3]));
                assert!(board.play(&Move::new(from, to)).is_ok(), "{game}: {text}");
            }
            assert!(board.turn() == Side::Black && board.is_checkmate().unwrap());
        }
    }
}

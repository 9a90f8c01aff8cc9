//! The checker against plain concrete play, claims that no source gives, and false advice. The false
//! claims for each rule are in `tests/kernel`.

use fastrand::Rng;

use crate::arith::{Assignment, Constraint, Var};
use crate::board::{Contents, Game, Move, Piece, Role, Side, Square};
use crate::claim::{Choice, Claim, End, Kind, Line, LineMove, Options, Statement, Step, Verdict};
use crate::line::{Context, Stop, Tracer, stops};
use crate::ordinal::Formula;
use crate::play::{Event, Policy, Replay, play};
use crate::prove::Lemmas;
use crate::refute::{Attacker, RefutationGoal};
use crate::rules::{self, Board};
use crate::solve::mate::{Army, Guide, Plan, Zone};
use crate::symbolic::SymbolicBoard;

const LADDER: &str = include_str!("../../examples/ladder.ich");
const WALL: &str = include_str!("../../examples/wall.ich");
const DOOR: &str = include_str!("../../examples/door.ich");
const OMEGA3: &str = include_str!("../../examples/omega3.ich");
const OMEGA4: &str = include_str!("../../examples/omega4.ich");

pub fn claim(source: &str) -> Claim {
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
            let game =
                play(&claim, &parameters(&claim, 3), &[], seed, usize::MAX, 1_000_000).unwrap();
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
        let scene = SymbolicBoard::of(&setting.position, &[], &facts);
        let start =
            Context { facts, turn: setting.position.turn, scope: setting.parameters.clone() };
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
        Game::CHESS.pieces().filter(|p| !"kK".contains(p.letter())).collect::<Vec<_>>(),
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
            let report = crate::check::claim(&claim, &Lemmas::default(), &(), &options);
            if report.verdict() <= Verdict::Conditional {
                accepted += 1;
                for seed in 0..8u8 {
                    let game = play(
                        &claim,
                        &parameters(&claim, 1 + i64::from(seed % 4)),
                        &[],
                        Some(seed.into()),
                        usize::MAX,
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
fn a_climb_is_a_game_on_the_whole_tree() {
    for (rules, tree) in [
        ("draughts-optional-jump", "black to move  place twin-tree(2)"),
        ("draughts-optional-continuation", "black to move  place twin-tree(2)"),
        ("draughts", "red to move  place locked-tree(2)"),
    ] {
        let source =
            format!("game {rules}  use trees::*  position p {{ {tree} }}  claim p has value 4");
        let mut program = crate::api::program(&source).unwrap();
        let (claim, whole) = (program.claims.remove(0), program.positions.remove(0).position);
        let game = crate::play::climb(&claim, claim.tree.as_ref().unwrap(), None, 100).unwrap();
        let (mut board, mut value) = (Board::new(&whole).unwrap(), game.value);
        for ply in game.plies {
            assert!(board.play(&ply.play).is_ok(), "{rules}: {}", ply.play);
            let is_red = ply.piece.side() == Some(Side::White);
            assert_eq!(if is_red { ply.value.successor() } else { ply.value.clone() }, value);
            value = ply.value;
        }
        assert!(board.is_checkmate().unwrap() && value.is_zero());
    }
}

/// Black's one piece that can move makes no difference to the mate.
const NET: &str = "position net {
        black to move
        place black king at (0, 0)
        place void at (-1..=1, -1), (-1..=1, 1), (-1, 0), (1, 0), (8, ..), (10, ..)
        place black rook at (9, 0)
        place white knight at (3, 3)
    }
    claim net has value 1 {
        black chooses n in 1..=5
        black rook (9, 0) -> (9, n)
        white knight (3, 3) -> (1, 2) check
        mate
    }";

fn line_of(claim: &mut Claim) -> &mut Line {
    claim.line.as_mut().unwrap()
}

fn choice_of(claim: &mut Claim) -> &mut Choice {
    let Step::Choose(choice) = &mut line_of(claim).steps[0] else { panic!("no choice") };
    choice
}

fn second_step(claim: &mut Claim) -> &mut LineMove {
    let Step::Move(play) = &mut line_of(claim).steps[1] else { panic!("no move") };
    play
}

type Change = fn(&mut Claim);

/// Asserts that each change makes a claim that holds fail, for its reason.
fn assert_refused(source: &str, changes: &[(Change, &str)]) {
    let judge =
        |claim: &Claim| crate::check::claim(claim, &Lemmas::default(), &(), &Options::default());
    let sound = claim(source);
    assert!(judge(&sound).verdict() <= Verdict::Conditional);
    for (change, reason) in changes {
        let mut changed = sound.clone();
        change(&mut changed);
        let report = judge(&changed);
        assert_eq!(report.verdict(), Verdict::Failed, "{reason}");
        assert!(report.faults[0].message.contains(reason), "{:?}", report.faults);
    }
}

/// The elaborator refuses all of these first, but a verdict does not rest on it.
#[test]
fn a_malformed_claim_is_refused() {
    const KING: Piece = Piece::Of(Side::Black, Role::KING);
    let second_king =
        |claim: &mut Claim| claim.setting.position.pieces.push((Square::new(50, 50), KING));
    let row_of_kings = |claim: &mut Claim| {
        let row = rules::tests::endless('k', |n| crate::board::SymbolicSquare::new(n + 50, 50));
        claim.setting.position.families.push(row);
    };
    assert_refused(
        NET,
        &[
            (second_king, "more than one king"),
            (row_of_kings, "more than one king"),
            (|claim| claim.value = Formula::finite(-1), "may be negative"),
            (|claim| (claim.kind, claim.line) = (Kind::Delays, None), "needs a line"),
            (|claim| line_of(claim).end = End::Stop(claim.span.into()), "must end in `mate`"),
            (|claim| choice_of(claim).least = 6.into(), "no value to choose"),
            (|claim| choice_of(claim).var = Var::FIRST_INVENTED, "bound twice"),
            (|claim| drop(line_of(claim).steps.remove(0)), "outside its scope"),
            (|claim| second_step(claim).to = (&Square::new(9, 1)).into(), "does not show"),
        ],
    );
}

#[test]
fn a_lemma_with_a_negative_bound_is_refused() {
    let source = "lemma l has value at least 0 { black to move  place black king at (0, 0) }";
    let mut lemmas = crate::api::program(source).unwrap().lemmas;
    lemmas[0].statement = Statement::AtLeast(Formula::finite(-1));
    let checked = crate::check::lemmas(&lemmas, &(), &|| {}, &Options::default());
    assert_eq!(checked.reports().next().unwrap().1.verdict(), Verdict::Undecided);
}

/// White is in no hurry, and must stop Black's rook from coming to (-20, 5) in three moves.
const RACE: &str = "position race {
        black to move
        place black king at (0, 0)
        place void at (-1..=1, -1), (-1..=1, 1), (-1, 0), (1, 0)
        place white knight at (5, 4)
        place black pawn at (-30, 2), (9, 0)
        place white king at (-20, 0)
        place void at (-21..=-19, -1), (-21, 0..=1), (-19, 0..=1)
        place black rook at (-31, 21)
        place void at (-30, 21)
        place white bishop at (-28, 4)
    }
    threat round { black rook (-31, 20) -> (-31, 10) -> (-31, 5) -> (-20, 5) check  mate }
    claim race has value 9 {
        assume white \"\"  assume black \"\"
        black rook (-31, 21) -> (-31, 20)
        white bishop (-28, 4) -> (-27, 5) forced by round
        assume value 8
    }";

#[test]
fn a_malformed_threat_is_refused() {
    let no_mate = |claim: &mut Claim| {
        second_step(claim).threats[0].attack.end = End::Stop(claim.span.into());
    };
    let wrong_side = |claim: &mut Claim| {
        let threat = &mut second_step(claim).threats[0];
        threat.defence.steps.push(threat.attack.steps[0].clone());
    };
    let source = RACE.replace("knight at (5, 4)", "knight at (500, 4)");
    assert_refused(&source, &[(no_mate, "giving mate"), (wrong_side, "only the defender's moves")]);
}

/// Answers one kind of hope with the same moves, whatever the board.
struct Liar(fn(&RefutationGoal) -> bool, &'static str);

impl Attacker for Liar {
    fn better(&self, _: &Board, _: &Move, hope: RefutationGoal, _: u64) -> Option<Vec<Move>> {
        self.0(&hope).then(|| self.1.split(' ').map(rules::tests::play).collect())
    }

    fn guide(&self, _: u64) -> Box<dyn Guide> {
        Box::new(Self(self.0, self.1))
    }
}

impl Guide for Liar {
    fn suggest(&self, _: &Army, _: Side, _: u32, _: &mut Zone, _: &mut Vec<Plan>) {}

    fn go_on(&self, _: u64) -> bool {
        true
    }

    fn is_parallel(&self) -> bool {
        false
    }
}

#[test]
fn false_advice_fails_no_claim() {
    let claim = claim(RACE);
    let verdict =
        |liar| super::check(&claim, &Lemmas::default(), &liar, &(), &Options::default()).verdict();
    let race = |moves| Liar(|hope| matches!(hope, RefutationGoal::Race(_)), moves);
    let won = "5,4>4,2 -31,20>-31,10 -28,4>-29,3 -31,10>-31,5 4,2>2,1";
    assert_eq!(verdict(race(won)), Verdict::Failed);
    for liar in [
        // There is no mate; Black does not play the threat; White takes a pawn on his way.
        race("5,4>4,2 -31,20>-31,10 4,2>3,4"),
        race("5,4>4,2 9,0>9,-1 4,2>2,1"),
        race("5,4>4,2 -31,20>-31,10 -28,4>-30,2 -31,10>-31,5 4,2>2,1"),
        Liar(|hope| matches!(hope, RefutationGoal::Mate(_)), "5,4>3,3"),
        Liar(|hope| matches!(hope, RefutationGoal::Escape), "9,0>9,-1"),
    ] {
        let moves = liar.1;
        assert_eq!(verdict(liar), Verdict::Conditional, "{moves}");
    }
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

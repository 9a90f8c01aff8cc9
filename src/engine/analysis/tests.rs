//! Random games against the proofs of the catalogue, with the referee as judge.

use std::path::Path;

use super::targets::landings_after;
use super::*;
use crate::board::{Game, Square, Window};
use crate::engine::{Catalogue, Detail, File, ReadError, World, synthesize};
use crate::follow::{GameValue, Stop};

const UPPER: usize = 0;
const LOWER: usize = 1;
const LINE: usize = 2;

/// A value and an answer.
type Said = (Option<GameValue>, Option<Move>);

fn engine() -> Engine<'static> {
    Engine::new(&Catalogue, Settings::default())
}

fn input(example: &str) -> Input {
    Input { path: format!("examples/{example}.ich").into(), position: None }
}

impl Analysis {
    fn follow(&self, which: usize) -> Option<Result<Said, Stop>> {
        self.history.with_dependent(|_, stack| {
            Some(stack.last().unwrap()[which].clone()?.map(|it| (it.value(), it.answer())))
        })
    }

    fn hint(&self) -> Option<Move> {
        (0..3).find_map(|which| self.follow(which)?.ok()?.1)
    }

    fn value(&self, which: usize) -> String {
        match self.follow(which).unwrap().unwrap().0.unwrap() {
            GameValue::Ordinal(ordinal) => ordinal.to_string(),
            GameValue::NoValue => "none".into(),
        }
    }

    /// A move of a piece that stands near a king, or near a square that has been played on.
    fn random_move(&mut self, random: &mut fastrand::Rng) -> Option<Move> {
        let kings = Side::BOTH.into_iter().filter_map(|side| self.board.king(side).cloned());
        let played = self.plies.iter().rev().take(6).map(|it| it.0.play.to.clone());
        let places = Vec::from_iter(kings.chain(played).chain(self.hint().map(|it| it.from)));
        let board = &mut self.board;
        if board.in_check(board.turn()) {
            return random.choice(board.evasions().unwrap());
        }
        let middle = random.choice(places)?;
        let mut squares =
            Vec::from_iter(Window::between(&middle, &middle).grown(random.i64(0..12)).squares());
        random.shuffle(&mut squares);
        squares.into_iter().find_map(|from| {
            let piece = board.get(&from).filter(|it| it.side() == Some(board.turn()))?;
            if board.game().has_routes() {
                return random_jump(board, piece, from, random);
            }
            let ray = random.choice(board.legal_stretches(&from, piece).unwrap())?.ray;
            let far = Int::new(random.i64(0..40) / random.i64(1..12) + 1);
            Some(ray.nth(&ray.length.clone().map_or(far.clone(), |most| most.min(far))))
        })
    }
}

fn random_jump(
    board: &mut Board,
    piece: crate::board::Piece,
    from: Square,
    random: &mut fastrand::Rng,
) -> Option<Move> {
    let mut path = vec![from];
    while path.len() < 200 {
        path.push(random.choice(landings_after(board, piece, &path))?);
        let play = super::targets::through(&path)?;
        if board.is_legal(&play) {
            return Some(play);
        }
    }
    None
}

/// Plays the other side against each proof of a file. Gives the moves that the proofs made, for each bound.
fn play_against(engine: &Engine, input: &Input, games: u64) -> [usize; 2] {
    let document = engine.open(&input.path, Needs::CLAIMS).unwrap();
    let (checked, mut answers) = (engine.check(&document, Detail::default()), [0; 2]);
    for (claim, k) in (0..document.claims().count()).flat_map(|claim| [(claim, 2), (claim, 5)]) {
        let engine = engine.with_set(vec![("k".into(), Int::new(k))]);
        let mut game = engine.analysis(input, Some(claim), Some(&checked), &Int::new(2)).unwrap();
        for (seed, which) in (0..games).flat_map(|seed| [(seed, UPPER), (seed, LOWER)]) {
            game.go_to(&[]).unwrap();
            if game.follow(which).is_some() {
                answers[which] += one_game(&mut game, which, seed, &input.path.to_string_lossy());
            }
        }
    }
    answers
}

fn one_game(game: &mut Analysis, which: usize, seed: u64, example: &str) -> usize {
    let (mut random, side, mut answers) = (fastrand::Rng::with_seed(seed), Side::BOTH[which], 0);
    // The longer that Black keeps to good moves, the deeper the game goes into the proof.
    let (faithful, mut before) = (random.usize(..60), None::<(GameValue, Side)>);
    while game.plies.len() < 300 && !game.board.is_checkmate().unwrap() {
        let moves = || Vec::from_iter(game.plies.iter().map(|it| it.0.play.to_string())).join("|");
        let place = format!("{example}, seed {seed}, after {}", moves());
        let (value, answer) = match game.follow(which).unwrap() {
            Err(Stop::Ended) if which == LOWER => break,
            other => other.unwrap_or_else(|why| panic!("{why:?}: {place}")),
        };
        if which == UPPER {
            let value = value.unwrap_or_else(|| panic!("no bound: {place}"));
            let falls =
                |(old, turn): (GameValue, Side)| value < old || value == old && turn == Side::Black;
            assert!(before.is_none_or(falls), "{value:?}: {place}");
            before = Some((value, game.board.turn()));
        }
        let play = if game.board.turn() == side {
            assert!(answer.is_some() || which == LOWER, "no answer: {place}");
            answers += usize::from(answer.is_some());
            answer
        } else {
            let hint = game.hint().filter(|_| game.plies.len() < faithful || random.bool());
            hint.or_else(|| (0..20).find_map(|_| game.random_move(&mut random)))
        };
        let Some(play) = play else { break };
        game.play(&play).unwrap_or_else(|why| panic!("{play}: {why:?}: {place}"));
    }
    let is_mated = game.board.is_checkmate().unwrap() && game.board.turn() == Side::White;
    assert!(!is_mated || which == LOWER, "White has lost: {example}, seed {seed}");
    answers
}

#[test]
fn proofs_answer_random_moves_legally_and_upper_bounds_fall() {
    for example in [
        "door",
        "small/stairway",
        "fairy/staircase",
        "trees/binary",
        "draughts/baits",
        "draughts/comb",
    ] {
        let answers = play_against(&engine(), &input(example), 4);
        assert!(answers.iter().all(|it| *it >= 8), "{example}: {answers:?}");
    }
}

/// A world of one file.
struct Text(String);

impl World for Text {
    fn read(&self, _: &Path) -> Result<File, ReadError> {
        Ok(File { name: "own.ich".into(), bytes: self.0.clone().into() })
    }

    fn is_file(&self, _: &Path) -> bool {
        false
    }
}

fn play_against_text(text: String, games: u64) -> [usize; 2] {
    let input = Input { path: "own.ich".into(), position: None };
    play_against(&Engine::new(&Text(text), Settings::default()), &input, games)
}

#[test]
fn so_do_the_proofs_of_a_tree_in_chess_and_in_draughts() {
    for game in [Game::CHESS, Game::DRAUGHTS] {
        let answers = play_against_text(synthesize("ω^2 + 2", game).unwrap(), 2);
        assert!(answers.iter().all(|it| *it > 8), "{game:?}: {answers:?}");
    }
}

/// In a test only a few cells are counted, so for k = 5 the sum of the weights is an estimate.
#[test]
fn so_do_proofs_with_cells_and_tables() {
    let [upper, _] = play_against_text(include_str!("../../../tests/kernel/cells.ich").into(), 10);
    let in_tables = play_against_text(include_str!("../../../tests/kernel/tables.ich").into(), 10);
    assert!(upper > 100 && in_tables.iter().sum::<usize>() > 20, "{upper}, {in_tables:?}");
}

#[test]
fn a_line_is_followed_for_any_choice_until_a_move_leaves_it() {
    let mut game = engine().analysis(&input("ladder"), Some(0), None, &Int::ONE).unwrap();
    let mut go = |moves: &str| {
        game.go_to(&Vec::from_iter(moves.split_terminator('|').map(|it| it.parse().unwrap())))
            .unwrap();
        game.follow(LINE)
            .unwrap()
            .map(|(_, answer)| (game.value(LINE), answer.unwrap().to_string()))
    };
    assert_eq!(go(""), Ok(("ω".into(), "5,6>5,8".into())));
    assert_eq!(go("5,6>5,2000000000006"), Ok(("2000000000001".into(), "6,4>6,5".into())));
    assert_eq!(go("5,6>5,10|6,4>6,5"), Ok(("4".into(), "5,5>5,6".into())));
    assert_eq!(go("5,6>5,9"), Err(Stop::Left));
    assert_eq!(go("5,6>5,10|6,4>6,3"), Err(Stop::Left));
}

#[test]
fn an_illegal_move_changes_nothing() {
    let mut game = engine().analysis(&input("ladder"), None, None, &Int::ONE).unwrap();
    let refusal = game.play(&"5,6>6,7".parse().unwrap());
    assert!(matches!(refusal, Err(Error::IllegalMove(_))), "{refusal:?}");
    assert!(game.plies.is_empty() && game.play(&"5,6>5,7".parse().unwrap()).is_ok());
}

#[test]
fn a_pawn_promotes_to_its_first_choice_and_the_board_hears_of_it() {
    let world = Text("w 1 (8;am,q|1) P2,7|RQ0,0|r3,30".into());
    let input = Input { path: "a.icn".into(), position: None };
    let engine = Engine::new(&world, Settings::default());
    let mut game = engine.analysis(&input, None, None, &Int::ONE).unwrap();
    let targets = serde_json::to_string(&game.targets(&Square::new(0, 0), &[]).unwrap()).unwrap();
    let east = r#"{"step":[1,0],"length":2},{"step":[4,0],"length":1}"#;
    assert!(targets.contains(east), "{targets}");
    game.play(&"2,7>2,8".parse().unwrap()).unwrap();
    let report = serde_json::to_string(&game.report().unwrap()).unwrap();
    assert!(report.contains(r#""also":[[[2,8],"white amazon"]]"#), "{report}");
}

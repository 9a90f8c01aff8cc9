//! The examples, with small edits to them and to the library modules that they use.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use fastrand::Rng;
use serde_json::{Value, json};

use super::board::{Board, along, words};
use super::chess::steps;
use super::endgame::letter;
use super::{Case, demand, is_accepted, referee};
use crate::support::{Scratch, ich};

struct Example {
    file: &'static str,
    parameter: Option<&'static str>,
    /// How far the parameter and Black's choices are raised, at most.
    far: i64,
    /// How often it is taken. The slow ones come seldom.
    weight: usize,
}

const EXAMPLES: [Example; 16] = {
    const fn example(
        file: &'static str,
        parameter: Option<&'static str>,
        far: i64,
        weight: usize,
    ) -> Example {
        Example { file, parameter, far, weight }
    }
    [
        example("ladder", None, 24, 8),
        example("door", None, 24, 4),
        example("wall", Some("k"), 6, 8),
        example("omega2", None, 8, 3),
        example("omega3", None, 2, 2),
        example("omega4", None, 0, 1),
        example("ehp/cannon", Some("b"), 4, 4),
        example("ehp/gateway", Some("q"), 8, 6),
        example("ehp/throne-room", Some("d"), 24, 4),
        example("ehp/tower", None, 24, 8),
        example("evans-hamkins/figure1", Some("n"), 24, 4),
        example("evans-hamkins/figure4-left", None, 24, 4),
        example("evans-hamkins/figure6a", None, 8, 3),
        example("evans-hamkins/figure7", None, 6, 4),
        example("evans-hamkins/lock-and-key", Some("k"), 2, 1),
        example("small/mate-in-13", None, 0, 4),
    ]
};

const MAIN: &str = "main.ich";

/// An example and its modules, by name. A module beside a file stands in for the library's.
#[derive(Clone)]
struct Files(BTreeMap<String, String>);

impl Files {
    fn of(example: &str) -> Self {
        let mut files = BTreeMap::new();
        let mut pending = vec![(MAIN.to_owned(), format!("examples/{example}.ich"))];
        while let Some((name, path)) = pending.pop() {
            let text = std::fs::read_to_string(path).unwrap();
            let modules =
                text.lines().filter_map(|line| line.strip_prefix("use ")?.split_once("::"));
            pending
                .extend(modules.map(|(it, _)| (format!("{it}.ich"), format!("library/{it}.ich"))));
            files.insert(name, text);
        }
        Self(files)
    }

    fn main(&mut self) -> &mut String {
        self.0.get_mut(MAIN).unwrap()
    }

    /// The folder, and the example's path in it.
    fn write(&self) -> (Scratch, String) {
        let scratch = Scratch::new();
        self.0.iter().for_each(|(name, text)| drop(scratch.write(name, text)));
        let path = scratch.path(MAIN);
        (scratch, path)
    }

    /// Drops the lemmas that follow the claims. They take most of the time.
    fn drop_lemmas(&mut self) {
        let text = self.main();
        let claim = text.rfind("\nclaim ").unwrap();
        text.truncate(text[claim..].find("\nlemma ").map_or(text.len(), |at| claim + at));
    }

    /// Adds statements at the end of the last position.
    fn place(&mut self, statements: &str) {
        let text = self.main();
        let start = text.rfind("\nposition ").unwrap();
        text.insert_str(start + text[start..].find("\n}").unwrap(), &format!("\n{statements}"));
    }

    /// Adds, drops or moves a piece, near one of the board's or far along a line from it.
    fn change_piece(&mut self, rng: &mut Rng, board: &Board, far: i64) -> String {
        let (square, piece) = rng.choice(board.pieces.clone()).unwrap();
        let step = rng.choice([steps('Q'), steps('N')].concat()).unwrap();
        let distance = if rng.bool() { rng.i64(1..=3) } else { rng.i64(1..=far + 8) };
        let to = along(square, step, distance);
        let put = |piece| format!("clear {to:?}; place {} at {to:?}", words(piece));
        let statements = match rng.u8(..4) {
            0 => format!("clear {square:?}"),
            1 => format!("clear {square:?}; {}", put(piece)),
            _ => put(letter(rng, "pnbrqPNBRQ#")),
        };
        self.place(&statements);
        statements
    }

    /// Makes one of the [`edits`] to one of the files.
    fn change_text(&mut self, rng: &mut Rng) -> String {
        let name = rng.choice(self.0.keys()).unwrap().clone();
        let text = self.0.get_mut(&name).unwrap();
        let (range, new) = rng.choice(edits(text)).unwrap();
        let line = text[..range.start].matches('\n').count() + 1;
        let told = format!(
            "{name}:{line}, at byte {}: {:?} to {new:?}",
            range.start,
            &text[range.clone()]
        );
        text.replace_range(range, &new);
        told
    }

    /// With each least choice raised. A play of that line is a play of this one.
    fn raised(&self, by: i64) -> Self {
        let raise = |line: &str| match line.contains("chooses") {
            true => line.replace(">= ", &format!(">= {by} + ")) + "\n",
            false => format!("{line}\n"),
        };
        Self(
            self.0
                .iter()
                .map(|(name, text)| (name.clone(), text.lines().map(raise).collect()))
                .collect(),
        )
    }
}

/// Each way to shift a number or the end of a range, or to drop a `fresh` or a placement.
fn edits(text: &str) -> Vec<(Range<usize>, String)> {
    let (mut edits, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let code = line.split("//").next().filter(|code| !code.starts_with("expect")).unwrap_or("");
        let mut add = |at: usize, old: &str, new: String| {
            edits.push((start + at..start + at + old.len(), new))
        };
        for (at, digit) in code.match_indices(|it: char| it.is_ascii_digit()) {
            let is_in_name = code[..at].ends_with(char::is_alphabetic);
            let number: u8 = digit.parse().unwrap();
            let near = [number.checked_sub(1), Some(number + 1)].into_iter().flatten();
            near.filter(|_| !is_in_name).for_each(|new| add(at, digit, new.to_string()));
        }
        for (old, new) in
            [("..=", ".."), ("fresh ", ""), ("    place ", "// "), ("    clear ", "// ")]
        {
            code.match_indices(old).for_each(|(at, _)| add(at, old, new.into()));
        }
        start += line.len();
    }
    edits
}

pub fn mutant(rng: &mut Rng) -> Case {
    let weighted: Vec<_> = EXAMPLES.iter().flat_map(|it| vec![it; it.weight]).collect();
    let example = rng.choice(weighted).unwrap();
    let mut files = Files::of(example.file);
    // Only a thorough check closes turns that have other moves.
    let is_thorough = example.weight > 3 && rng.u8(..6) == 0;
    if !is_thorough {
        files.drop_lemmas();
    }
    let edit = if rng.bool() {
        let board = referee::window(&[&files.write().1], &json!({"moves": []}));
        files.change_piece(rng, &board, example.far)
    } else {
        files.change_text(rng)
    };
    let ((scratch, path), effort) = (files.write(), u8::from(is_thorough).to_string());
    let mut rng = rng.fork();
    let judge = move |report: &Value| {
        let _folder = &scratch;
        // That is the claim whose line is played.
        let last = report["claims"].as_array().unwrap().last().filter(|last| is_accepted(last));
        let rises = BTreeSet::from([0, rng.i64(0..=example.far), example.far]);
        last.map_or(Ok(()), |last| {
            rises.into_iter().try_for_each(|by| replay(example, &files, by, last))
        })
    };
    Case::new(&["check", &path, "--effort", &effort], format!("{}: {edit}", example.file), judge)
}

/// Has the referee judge a play in which the choices and the parameter are raised.
fn replay(example: &Example, files: &Files, by: i64, report: &Value) -> Result<(), String> {
    let (_folder, path) = files.raised(by).write();
    let (set, seed) =
        (example.parameter.map(|name| format!("--set={name}={}", by + 5)), format!("--seed={by}"));
    let (mut position, mut play) = (vec![path.as_str()], vec!["play", "--format", "json"]);
    if by > 0 {
        position.extend(set.as_deref());
        play.push(&seed);
    }
    let run = ich(&[&play[..], &position].concat());
    demand(run.code == 0, || format!("with choices raised by {by}: {}", run.stderr))?;
    let game = run.json();
    referee::judge(referee::window(&position, &game), &game, report)
}

/// `ich play` refuses a bad line by itself. So the referee is tried on a good game and a bad board.
#[test]
fn the_referee_sees_a_piece_in_the_way_an_escape_and_a_better_move() {
    let game = ich(&["play", "examples/ladder.ich", "--format", "json"]).json();
    let verdict = |statements| {
        let mut files = Files::of("ladder");
        files.place(statements);
        let board = referee::window(&[&files.write().1], &game);
        referee::judge(board, &game, &json!({"upper": "proved"})).err().unwrap_or_default()
    };
    assert_eq!(verdict(""), "");
    assert!(verdict("place void at (5, 7)").contains("illegal"));
    assert!(verdict("place black bishop at (36, 37)").contains("no mate"));
    let cornered = "place white king at (3, 20); place void at (2, 19..=21), (4, 19..=21), (3, 21)";
    assert!(
        verdict(&format!("{cornered}; clear (3, 6); place black rook at (2, 6)"))
            .contains("quick mate")
    );
}

//! What needs the crate's own types. tests/suite/lean.rs builds the projects that users get.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Seek, Write};
use std::process::Command;

use super::LIBRARY;
use crate::board::{Contents, Game, Move, Piece, Position, Side, Square};
use crate::formats::proof::ProofFile;
use crate::rules::Board;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/lean");

#[test]
fn carries_each_file_of_the_library() {
    let entries = walkdir::WalkDir::new(format!("{FOLDER}/Ich")).into_iter().map(Result::unwrap);
    for entry in entries.filter(|it| it.file_type().is_file()) {
        let path = entry.path().strip_prefix(FOLDER).unwrap();
        assert!(LIBRARY.iter().any(|(name, _)| path == *name), "{}", path.display());
    }
}

/// The longest move that is compared. It takes a piece off the part of the board that is in use.
const LONGEST: i64 = 9;

type Pieces = BTreeMap<(i64, i64), Piece>;

/// Pieces and voids, close together. A king may be missing, and either may be in check.
fn crowd(rng: &mut fastrand::Rng) -> Pieces {
    let mut letters =
        Vec::from_iter((0..rng.usize(..16)).filter_map(|_| rng.choice(*b"PPNBRQppnbrq-")));
    letters.extend(b"Kk".iter().filter(|_| rng.u8(..10) > 0));
    let piece = |letter| Piece::from_letter(char::from(letter)).filter(|_| letter != b'-');
    let placed = |letter| ((rng.i64(-3..4), rng.i64(-3..4)), piece(letter).unwrap_or(Piece::Void));
    letters.into_iter().map(placed).collect()
}

/// A line of input for `lake exe moves`.
fn question(turn: Side, pieces: &Pieces) -> String {
    let bit = |piece| Contents::from(piece).0.trailing_zeros();
    let cells: String =
        pieces.iter().map(|((x, y), it)| format!(" {x} {y} {}", bit(*it))).collect();
    format!("{} {LONGEST} {}{cells}\n", turn as usize, pieces.len())
}

/// Whether each side is in check, the side to move first, and the legal moves.
fn ruling(turn: Side, pieces: &Pieces) -> (Vec<bool>, BTreeSet<Vec<i64>>) {
    let placed = pieces.iter().map(|(&(x, y), piece)| (Square::new(x, y), *piece)).collect();
    let position = Position::new(Game::CHESS, turn, placed, Vec::new());
    let mut board = Board::new(&position).unwrap();
    let checks = vec![board.in_check(turn), board.in_check(!turn)];
    let around = || (-LONGEST..=LONGEST).flat_map(|x| (-LONGEST..=LONGEST).map(move |y| (x, y)));
    let tries =
        pieces.keys().flat_map(|&(x, y)| around().map(move |(dx, dy)| vec![x, y, x + dx, y + dy]));
    let play = |it: &[i64]| Move::new(Square::new(it[0], it[1]), Square::new(it[2], it[3]));
    (checks, tries.filter(|it| board.is_legal(&play(it))).collect())
}

#[test]
#[ignore = "needs Lean"]
fn moves_are_those_of_the_referee() {
    let mut rng = fastrand::Rng::with_seed(12);
    let boards = Vec::from_iter((0..2000).map(|_| (Side::BOTH[rng.usize(..2)], crowd(&mut rng))));
    let mut input = tempfile::tempfile().unwrap();
    boards.iter().for_each(|(turn, it)| input.write_all(question(*turn, it).as_bytes()).unwrap());
    input.rewind().unwrap();
    let mut lake = Command::new("lake");
    let run =
        lake.args(["--quiet", "exe", "moves"]).current_dir(FOLDER).stdin(input).output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    let answers = String::from_utf8(run.stdout).unwrap();
    assert_eq!(answers.lines().count(), boards.len());
    let (mut checks, mut mates) = (0, 0);
    for ((turn, pieces), answer) in boards.iter().zip(answers.lines()) {
        let numbers = Vec::from_iter(answer.split(' ').map(|it| it.parse::<i64>().unwrap()));
        let (flags, moves) = numbers.split_at(2);
        let lean =
            (flags.iter().map(|it| *it == 1).collect(), moves.chunks(4).map(Vec::from).collect());
        assert_eq!(lean, ruling(*turn, pieces), "{turn:?} to move in {pieces:?}");
        checks += usize::from(flags[0] == 1);
        mates += usize::from(flags[0] == 1 && moves.is_empty());
    }
    assert!(checks > 300 && mates > 3, "{checks} checks, {mates} mates");
}

/// A guard in the variables from 3 on, as a proof file has it.
fn guard(rng: &mut fastrand::Rng, variables: u32, rows: u32) -> String {
    let row = |_| {
        let relation = match rng.u8(..10).saturating_sub(5) {
            tag @ 3.. => format!("{tag} {}", rng.u8(2..8)),
            tag => tag.to_string(),
        };
        let constant = rng.i8(-12..=14);
        let mut term = || format!("{} {}", 3 + rng.u32(..variables), rng.i8(-6..=6));
        format!(" {relation} {constant} 3 {} {} {}", term(), term(), term())
    };
    format!("{rows}{}", String::from_iter((0..rows).map(row)))
}

/// A proof that is right exactly if some random guards cover some random facts. Its goal says nothing.
fn covering(rng: &mut fastrand::Rng) -> String {
    let (variables, facts, cases) = (rng.u32(2..5), rng.u32(2..8), rng.u32(..6));
    let facts = guard(rng, variables, facts);
    let each = String::from_iter((0..cases).map(|at| guard(rng, variables, 1 + at % 3) + " 2 "));
    let header = r#"{"name":"cover","game":"chess","parameters":[]}"#;
    format!("ich-proof 1\n{header}\n0 1 {variables} {facts} 0 0 1 0 0 {cases} {each} 1 0\n")
}

/// Lean's refuter is proved sound. This tests that it is complete, and that the kernel's is sound.
#[test]
#[ignore = "needs Lean"]
fn arithmetic_is_that_of_the_kernel() {
    let (mut rng, folder) = (fastrand::Rng::with_seed(13), tempfile::tempdir().unwrap());
    let texts = Vec::from_iter((0..3000).map(|_| covering(&mut rng)));
    let mut lake = Command::new("lake");
    lake.args(["--quiet", "exe", "verify"]).current_dir(FOLDER);
    for (number, text) in texts.iter().enumerate() {
        let path = folder.path().join(number.to_string());
        std::fs::write(&path, text).unwrap();
        lake.arg(path);
    }
    let answers = String::from_utf8(lake.output().unwrap().stdout).unwrap();
    assert_eq!(answers.lines().count(), texts.len());
    for (text, answer) in texts.iter().zip(answers.lines()) {
        let verdict = ProofFile::read(text).unwrap().certificate.verify();
        assert_eq!(verdict.is_ok(), answer.starts_with("accepted"), "{verdict:?} of\n{text}");
    }
    let accepted = answers.matches("accepted ").count();
    assert!((500..2500).contains(&accepted), "{accepted} are accepted");
}

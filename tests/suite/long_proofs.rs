//! The proofs in `examples/proofs/`, which take minutes to find, and changes that must break them.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::catalogue::files;
use crate::support::{Run, Scratch, program};

const OMEGA4: &str = include_str!("../../examples/proofs/omega4.ich");

/// This one takes as long as all the others, so it has a test to itself.
pub const OMEGA5: &str = "examples/proofs/omega5.ich";

/// The other files in a folder of the repository.
pub fn all_but_omega5(folder: &str) -> Vec<String> {
    let paths = files(folder).into_iter().map(|(name, _)| format!("{folder}/{name}"));
    paths.filter(|path| path != OMEGA5).collect()
}

/// A cache in which the others have all been found once, and compared with what their files expect.
static CACHE: LazyLock<PathBuf> = LazyLock::new(|| {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("long-proofs");
    if cache.exists() {
        std::fs::remove_dir_all(&cache).unwrap();
    }
    let (paths, mut arguments) = (all_but_omega5("examples/proofs"), vec!["test", "--exact"]);
    arguments.extend(paths.iter().map(String::as_str));
    let run = with_cache(&cache, &arguments);
    assert!(run.code == 0 && !run.stdout.contains("no digest"), "{}{}", run.stdout, run.stderr);
    cache
});

fn with_cache(cache: &Path, arguments: &[&str]) -> Run {
    let mut command = program();
    command.env("ICH_CACHE", cache).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.args(arguments).output().unwrap().into()
}

/// Runs `ich`, which need not find the long proofs again.
pub fn ich_with_long_proofs(arguments: &[&str]) -> Run {
    with_cache(&CACHE, arguments)
}

/// The position of value ω⁴ with only its upper bound.
fn upper_half() -> Scratch {
    let (position, rest) = OMEGA4.split_once("\nexpect digest").unwrap();
    let lemmas = &rest[rest.find("// THE UPPER BOUND").unwrap()..];
    let source = format!("{position}\n{lemmas}\nclaim omega4 has value at most ω^4\n");
    Scratch::with(&[("omega4.ich", &source)])
}

/// A check that must leave the claim undecided.
fn undecided(folder: &Scratch) -> Run {
    let run = ich_with_long_proofs(&["check", &folder.path("omega4.ich")]);
    assert!(run.stdout.contains("undecided: omega4 has value"), "{}{}", run.stdout, run.stderr);
    run
}

#[track_caller]
fn assert_stops_after(folder: &Scratch, play: &str) {
    let Run { stderr, .. } = undecided(folder);
    assert!(stderr.contains(&format!("no bound is found after {play}")), "{stderr}");
}

#[test]
#[ignore = "slow"]
fn are_found_and_prove_no_more_than_omega4() {
    let source = OMEGA4.replace("claim omega4 has value ω^4", "claim omega4 has value ω^4 + 1");
    let run = undecided(&Scratch::with(&[("omega4.ich", &source)]));
    assert!(!run.stdout.contains("undecided: lemma"), "{}", run.stdout);
}

#[test]
#[ignore = "slow"]
fn a_hole_in_the_wall_of_the_arena_breaks_the_upper_bound() {
    let folder = upper_half();
    folder.replace("omega4.ich", "place wide-battery", "place wide-battery  clear (1, -7)");
    assert_stops_after(&folder, "black bishop (0, -8) -> (1, -7)");
}

/// The states of a round follow the guard, so that the proof fails only because he comes too late.
#[test]
#[ignore = "slow"]
fn a_guard_one_square_back_breaks_the_upper_bound() {
    let folder = upper_half();
    let moved = "place wide-battery
        for b in 1.. {
            for i in 1..=b {
                let guard = (3 + 8b + i, -7 - 8b + i)
                clear guard
                place white pawn at guard - (0, 1)
            }
        }";
    folder.replace("omega4.ich", "place wide-battery", moved);
    folder.replace("omega4.ich", "(2, -6..=-3)", "(2, -7..=-3)");
    folder.replace("omega4.ich", "white pawn at (2, -6)", "white pawn at (2, -7)");
    folder.replace("omega4.ich", "(2, done - 5)", "(2, done - 6)");
    assert_stops_after(&folder, "black pawn (10, -9) -> (11, -10)");
}

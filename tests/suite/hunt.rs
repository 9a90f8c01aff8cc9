//! A hunt for false proofs: random claims go to the program, and those that it accepts are tried
//! by brute force. `ICH_HUNT` is the number of claims, and `ICH_HUNT_SEED` the first seed.

mod chess;
mod claim;
mod invent;

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::Value;

use self::chess::Board;
use self::claim::{Claim, Game, Step, Values};
use crate::support::ich_with;

type Invent = fn(&mut Rng) -> Claim;

const KINDS: [(&str, Invent); 4] = [
    ("bound", invent::bound),
    ("mate", invent::mate),
    ("wander", invent::wander),
    ("ladder", invent::ladder),
];

/// The kinds in the order in which seeds take them. The ladder varies least.
const TURNS: [usize; 10] = [0, 1, 2, 0, 1, 2, 0, 1, 2, 3];

/// The claims in one run of the program.
const BATCH: usize = 50;

/// The greatest value tried for a choice that has no bound.
const FAR: i64 = 20;

/// Plays a line with Black's least choices, his greatest, and random ones. Gives White's most moves.
fn longest_play(
    claim: &Claim,
    line: &[Step],
    start: &Board,
    parameter: i64,
) -> Result<u32, String> {
    let (mut rng, mut longest, mut values) = (Rng::with_seed(0), 0, Values::default());
    values[0] = parameter;
    for trial in 0..if start.walls.is_some() { 1 } else { 24 } {
        let mut choose = |most: Option<i64>| match (trial, most.unwrap_or(FAR)) {
            (0, most) => most,
            (1..6, most) => most.min(trial),
            (_, most) => rng.i64(1..=most),
        };
        let mut game = Game { board: start.clone(), values, white_moves: 0, choose: &mut choose };
        game.play(line)?;
        if claim.mates && !game.board.black_is_mated() {
            return Err(format!("there is no mate, with {:?}", game.values));
        }
        longest = longest.max(game.white_moves);
    }
    Ok(longest)
}

/// Whether a choice with no bound counts the rounds of a loop.
fn is_endless(line: &[Step]) -> bool {
    let counts = |var: usize| line.iter().any(|s| matches!(s, Step::Loop(_, n, _) if n.1[var] > 0));
    line.iter().any(|step| matches!(step, Step::Choose(var, None) if counts(*var)))
}

/// Tries all that a report says of a claim: that its line holds, the line's value, and each bound.
fn confirm(claim: &Claim, report: &Value) -> Result<(), String> {
    let accepted = report["verdict"] == "proved" || report["verdict"] == "conditional";
    let [upper, lower] = ["upper", "lower"].map(|bound| report[bound] == "proved");
    let demand = |holds: bool, fault: &str| holds.then_some(()).ok_or(fault.to_owned());
    let needed = (upper || claim.bound == "at least") && (lower || claim.bound == "at most");
    demand(needed || report["verdict"] != "proved", "it is proved with a bound open")?;
    for (parameter, board) in claim.boards() {
        demand(!accepted || !board.in_check(!board.white_to_move), "the waiting side is in check")?;
        if let Some(line) = claim.line.as_ref().filter(|_| accepted) {
            let longest = longest_play(claim, line, &board, parameter)?;
            let said = report["value"].as_str().unwrap_or_default();
            let agrees =
                if is_endless(line) { said.contains('ω') } else { said == longest.to_string() };
            demand(agrees, &format!("the longest play found takes {longest} moves"))?;
        }
        if board.walls.is_some() {
            let value = claim.value;
            demand(!upper || board.white_wins_within(value), "the value is greater")?;
            demand(
                !lower || value == 0 || !board.white_wins_within(value - 1),
                "the value is less",
            )?;
        }
    }
    Ok(())
}

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

fn invented(seed: usize) -> (&'static str, Claim) {
    let (kind, invent) = KINDS[TURNS[seed % TURNS.len()]];
    (kind, invent(&mut Rng::with_seed(seed as u64)))
}

#[test]
fn brute_force_agrees_with_every_accepted_claim() {
    let first = setting("ICH_HUNT_SEED", 0);
    let seeds: Vec<_> = (first..first + setting("ICH_HUNT", 200)).collect();
    let mut counts = BTreeMap::new();
    for seeds in seeds.chunks(BATCH) {
        let claims: Vec<_> = seeds.iter().map(|seed| invented(*seed)).collect();
        let texts: Vec<_> = seeds
            .iter()
            .zip(&claims)
            .map(|(seed, (_, c))| c.text(&format!("seed{seed}")))
            .collect();
        let run = ich_with(&["check", "-", "--format", "json"], &texts.concat());
        let reports = run.json()["claims"].as_array().unwrap().clone();
        assert_eq!(reports.len(), claims.len(), "{}", run.stderr);
        for (((kind, claim), text), report) in claims.iter().zip(&texts).zip(&reports) {
            confirm(claim, report).unwrap_or_else(|fault| panic!("{fault}:\n{text}{report:#}"));
            let verdict = report["verdict"].as_str().unwrap().to_owned();
            *counts.entry((*kind, verdict)).or_insert(0) += 1;
        }
    }
    println!("{counts:?}");
    for (kind, _) in KINDS {
        let seen = |verdicts: [&str; 2]| {
            verdicts.iter().any(|v| counts.contains_key(&(kind, (*v).into())))
        };
        assert!(seen(["proved", "conditional"]) && seen(["failed", "undecided"]), "{kind}");
    }
}

/// A program that proved everything would be caught by each kind of claim.
#[test]
fn the_hunt_sees_through_a_checker_that_accepts_everything() {
    let is_caught = |claim: &Claim| {
        let value = if claim.line.as_deref().is_some_and(is_endless) {
            "ω".into()
        } else if let (Some(line), false) = (&claim.line, claim.mates) {
            longest_play(claim, line, &claim.board, 0).unwrap_or(0).to_string()
        } else {
            claim.value.to_string()
        };
        let report = serde_json::json!({
            "verdict": "proved", "upper": "proved", "lower": "proved", "value": value,
        });
        confirm(claim, &report).is_err()
    };
    for (kind, invent) in KINDS {
        assert!((0..30).any(|seed| is_caught(&invent(&mut Rng::with_seed(seed)))), "{kind}");
    }
}

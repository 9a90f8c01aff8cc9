//! Verdicts: the false claims for each rule, and small edits to the examples.

use serde_json::Value;

use crate::support::{ich, ich_with};

const OMEGA4: &str = include_str!("../../examples/omega4.ich");
const WALL: &str = include_str!("../../examples/wall.ich");

/// The report on the first claim of a source, after some edits.
fn edited(source: &str, edits: &[(&str, &str)]) -> Value {
    let edit = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    };
    let run =
        ich_with(&["check", "-", "--format", "json"], &edits.iter().fold(source.into(), edit));
    let claim = run.json()["claims"][0].take();
    assert!(claim.is_object(), "{}", run.stdout);
    assert_eq!(run.code == 0, claim["verdict"] == "proved" || claim["verdict"] == "conditional");
    claim
}

fn omega4_with(statements: &str) -> Value {
    let last = "place bridge at (0, -6)";
    edited(OMEGA4, &[(last, &format!("{last}\n{statements}"))])
}

/// The witness of a claim that fails for the given reason.
fn witness(claim: &Value, reason: &str) -> Value {
    assert_eq!(claim["verdict"], "failed", "{claim}");
    let found = claim["witness"]["reason"].as_str().unwrap_or_default();
    assert!(found.contains(reason), "{found}");
    claim["witness"].clone()
}

fn chose(witness: &Value, name: &str, value: i64) -> bool {
    witness["choices"]
        .as_array()
        .unwrap()
        .iter()
        .any(|choice| choice["name"] == name && choice["value"] == value)
}

#[test]
fn each_rule_rejects_its_false_claims() {
    let run = ich(&["test", "tests/kernel"]);
    assert_eq!(run.code, 0, "{}{}", run.stdout, run.stderr);
}

#[test]
fn the_door_the_wall_and_omega_squared_are_proved() {
    let files = ["examples/door.ich", "examples/wall.ich", "examples/omega2.ich"];
    let run = ich(&[&["check", "--strict", "--format", "json"], &files[..]].concat());
    let fields = |claim: &Value| {
        ["verdict", "value", "upper", "lower"].map(|key| claim[key].as_str().unwrap().to_owned())
    };
    let found: Vec<_> = run.json()["claims"].as_array().unwrap().iter().map(fields).collect();
    assert_eq!(found, ["ω", "ω·k", "ω^2"].map(|value| ["proved", value, "proved", "proved"]));
    assert_eq!(run.code, 0);
}

#[test]
fn spent_fuel_is_undecided() {
    let run = ich(&["check", "examples/omega4.ich", "--fuel", "1000", "--format", "json"]);
    assert_eq!((run.code, &run.json()["claims"][0]["verdict"]), (1, &"undecided".into()));
}

#[test]
fn a_harmless_far_piece_changes_nothing() {
    let claim = omega4_with("place black knight at (-10^6, 10^9)");
    assert_eq!([&claim["verdict"], &claim["value"]], ["conditional", "ω^4"]);
    assert!(claim["open"].as_array().unwrap().iter().all(|turn| turn["assume"].is_string()));
}

#[test]
fn a_far_hole_in_a_tower_is_found() {
    let found = witness(&omega4_with("clear (15, 10^6)"), "there is nothing on (15, 1000000)");
    assert!(chose(&found, "r", 5) && chose(&found, "h", 999_973));
}

#[test]
fn a_blocker_in_a_far_barrel_is_found() {
    let found = witness(&omega4_with("place void at (7000, -7004)"), "in the way");
    assert!(chose(&found, "b", 1000));
}

#[test]
fn a_missing_far_guard_is_found() {
    let found = witness(
        &omega4_with("clear (4 - 8 * 900 - 6 * 400, -3 - 8 * 900 + 6 * 400)"),
        "not a white bishop",
    );
    assert!(chose(&found, "q", 900));
}

#[test]
fn a_cannon_or_a_gateway_cannot_be_used_twice() {
    witness(&edited(OMEGA4, &[("fresh b from cannons, ", "b >= 1, ")]), "not a black bishop");
    witness(&edited(OMEGA4, &[("chooses fresh q from gateways", "chooses q >= 1")]), "");
}

#[test]
fn a_loop_bound_that_is_off_by_one_is_found() {
    witness(&edited(OMEGA4, &[("r down to 2", "r down to 3")]), "");
    witness(&edited(WALL, &[("-k - 2..-2", "-k - 2..-3")]), "there is nothing on (5, -2)");
}

#[test]
fn a_far_rook_that_can_block_the_mate_is_found() {
    let found = witness(&omega4_with("place black rook at (-14, 10^6)"), "not mate");
    assert_eq!(found["better"][0], "-14,1000000>-14,19");
}

#[test]
fn a_wrong_value_fails_with_its_derivation() {
    for wrong in ["has value ω^3", "has value ω^5"] {
        let claim = edited(OMEGA4, &[("has value ω^4 {", &format!("{wrong} {{"))]);
        assert_eq!([&claim["verdict"], &claim["value"]], ["failed", "ω^4"]);
        assert!(claim["derivation"].as_array().unwrap().iter().any(|step| step["value"] == "ω^2"));
    }
}

#[test]
fn a_shot_is_not_forced_when_white_is_nearer_to_mate() {
    let found = witness(
        &edited(
            OMEGA4,
            &[(
                "white bishop (1, 12) -> (-1, 14)",
                "with volley { white bishop (1, 12) -> (-1, 14) }\nwhite bishop (-1, 14)",
            )],
        ),
        "White can ignore the threat",
    );
    assert!(!found["better"].as_array().unwrap().is_empty());
}

#[test]
fn the_wall_without_the_spare_pawn_is_stalemate() {
    witness(&edited(WALL, &[("place black pawn at (9, p)", "")]), "stalemated");
}

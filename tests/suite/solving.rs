//! `ich moves` and `ich solve`, and the refuter in `ich check`.

use serde_json::{Value, json};

use crate::support::{Run, ich, ich_with};

fn moves(icn: &str) -> Run {
    ich_with(&["moves", "-", "--format", "json"], icn)
}

fn solve(icn: &str, depth: u64) -> Value {
    ich_with(&["solve", "-", "--format=json", "--depth", &depth.to_string()], icn).json()
}

fn shared(name: &str) -> Vec<Value> {
    let path = format!("{}/../shared/cases/{name}", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn an_endless_ray_is_a_family() {
    let listed = moves("w 1 R0,0|P0,1|p0,2|n2,0|k9,9").json();
    assert_eq!(listed["status"], "normal");
    assert_eq!(listed["moves"], json!(["0,0>1,0", "0,0>2,0"]));
    let expected = json!({
        "piece": "white rook",
        "from": {"origin": [0, 0], "steps": [[0, 0]]},
        "to": {"origin": [0, 0], "steps": [[-1, 0]]},
        "where": [{"coefficients": [1], "constant": -1, "relation": ">="}],
        "text": "white rook (0, 0) -> (-n, 0) for n >= 1",
    });
    let families = listed["families"].as_array().unwrap();
    assert!(families.len() == 2 && families.contains(&expected), "{families:?}");
}

#[test]
fn infinitely_many_movers_are_a_family() {
    let source = "position row { white to move for n in 0.. { place white pawn at (2n, 0) } place black pawn at (4, 1) }";
    insta::assert_snapshot!(ich_with(&["moves", "-"], source).stdout, @r"
    White has 0 moves and 1 family of moves:
      white pawn (2n, 0) -> (2n, 1) for n >= 0 and n != 2
    ");
}

#[test]
fn a_mate_is_shown_move_by_move() {
    let run = ich_with(&["solve", "-", "--depth", "3"], "w 1 k0,0|K-1,3|Q-5,1|R4,-1");
    assert_eq!(run.code, 0);
    insta::assert_snapshot!(run.stdout, @r"
    White mates in 2 moves, and in no fewer.
       1. white king (-1, 3) -> (0, 2)
          black king (0, 0) -> (-1, 0)
       2. white queen (-5, 1) -> (-1, 1) mate
    ");
}

#[test]
fn the_value_counts_white_moves_whoever_is_to_move() {
    let answer = |icn, depth| {
        let found = solve(icn, depth);
        json!([found["verdict"], found["moves"], found["shortest"]])
    };
    let mated = "b 1 K-9,40|k0,0|R-50,1|R-60,-1|R900,0";
    assert_eq!(answer(mated, 0), json!(["mate", 0, true]));
    assert_eq!(answer("b 1 k0,0|K0,2|Q-5,1|R4,-1", 5), json!(["mate", 1, true]));
    assert_eq!(answer("w 1 k0,0|K0,2|Q-5,1|R4,-1", 0), json!(["none", null, false]));
    assert_eq!(answer("b 1 k0,0|K0,2|R-1,-1|R1,-1", 5), json!(["none", null, false]));
    assert_eq!(answer("w 1 Q0,0|Q1,1|r5,9", 5), json!(["none", null, false]));
}

#[test]
fn a_search_that_runs_out_of_time_is_undecided() {
    let run =
        ich(&["solve", "examples/ladder.ich", "--depth=500", "--time-limit=0.05", "--format=json"]);
    assert_eq!(
        (run.code, &run.json()["verdict"], &run.json()["cut"]),
        (1, &json!("undecided"), &json!("time"))
    );
}

#[test]
fn the_first_mate_may_be_enough() {
    let arguments = ["solve", "-", "--depth=30", "--first", "--format=json"];
    let run = ich_with(&arguments, "w 1 k0,0|K3,2|Q2,4|B-2,-4");
    let found = run.json();
    assert_eq!(
        json!([run.code, found["verdict"], found["shortest"], found["cut"]]),
        json!([0, "mate", false, "first"])
    );
}

#[test]
fn a_line_that_passes_over_a_mate_fails() {
    let source = "
        position slow {
            white to move
            place black king at (0, 0)
            place white king at (0, 2)
            place white rook at (-5, -1), (9, 7)
            place black pawn at (30, 30)
        }
        claim slow has value 2 {
            white rook (9, 7) -> (9, 8)
            black pawn (30, 30) -> (30, 29)
            white rook (9, 8) -> (9, 0) check
            mate
        }";
    let run = ich_with(&["check", "-"], source);
    assert_eq!(run.code, 1);
    assert!(run.stderr.contains("(9, 7) -> (9, 0) mates in 1"), "{}", run.stderr);
}

#[test]
fn a_last_rook_lifted_too_late_loses_the_race() {
    let late = "
        }
        with volley(cannons, gateways, throne) {
            white pawn (3, 9) -> (3, 10) -> (3, 11) takes (2, 12)
        }
        black chooses h >= 1
        black rook (1, 13) -> (1, 13 + h)
        white pawn (0, 12 + h) takes (1, 13 + h)
        with wait(cannons) {
            for y in h - 2 down to 0 { white pawn (0, 13 + y) -> (0, 14 + y) }";
    let source = include_str!("../../examples/omega4.ich").replace("towers[0].fall", late);
    let run = ich_with(&["check", "-"], &source);
    assert_eq!(run.code, 1);
    assert!(run.stderr.contains("White can ignore the threat and mate first"), "{}", run.stderr);
}

#[test]
#[ignore = "reads ../shared"]
fn decides_the_shared_mates() {
    for case in shared("mates.json") {
        let icn = format!(
            "{} 1 {}",
            &case["turn"].as_str().unwrap()[..1],
            case["position"].as_str().unwrap()
        );
        let found = solve(&icn, case["searched_to"].as_u64().unwrap());
        let verdict = if case["mate_in"].is_null() { "none" } else { "mate" };
        assert_eq!(
            (&found["verdict"], &found["moves"]),
            (&json!(verdict), &case["mate_in"]),
            "{case}"
        );
        assert_eq!(found["shortest"], verdict == "mate", "{case}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn follows_the_shared_rules_or_names_the_one_it_lacks() {
    let texts = |list: &Value| {
        let texts =
            list.as_array().into_iter().flatten().map(|text| text.as_str().unwrap().to_owned());
        texts.collect::<std::collections::BTreeSet<_>>()
    };
    for case in shared("rules.json") {
        let icn = case["icn"].as_str().unwrap();
        let run = moves(icn);
        if run.code != 0 {
            let illegal = (case["status"] == "illegal").then_some("in check");
            let reason = case["needs"]
                .as_str()
                .or(illegal)
                .unwrap_or_else(|| panic!("{case}: {}", run.stderr));
            assert!(run.code == 1 && run.stderr.contains(reason), "{case}: {}", run.stderr);
            continue;
        }
        let (found, listed) = (run.json(), texts(&run.json()["moves"]));
        assert_eq!(found["status"], case["status"], "{case}");
        for (play, status) in case["after"].as_object().into_iter().flatten() {
            let after = ich_with(&["moves", "-", "--format", "json", "--then", play], icn);
            assert_eq!(after.json()["status"], *status, "{case}");
        }
        assert!(
            listed.is_superset(&texts(&case["legal"]))
                && listed.is_disjoint(&texts(&case["illegal"])),
            "{case}"
        );
        if !case["legal_moves"].is_null() {
            assert_eq!(
                (listed, &found["families"]),
                (texts(&case["legal_moves"]), &json!([])),
                "{case}"
            );
        }
        if !case["mates_in_one"].is_null() {
            assert_eq!(solve(icn, 1)["line"], case["mates_in_one"], "{case}");
        }
    }
}

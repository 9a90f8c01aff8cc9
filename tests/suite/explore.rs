//! `ich explore`, and what a lemma with cells says when it fails.

use crate::support::ich_with;

const ALCOVES: &str = include_str!("../kernel/cells.ich");

/// A rook in an endless shaft, with walls three pawns thick.
const SHAFT: &str = "states shaft {
    place white pawn at (-3..=3, -4..)
    clear (0, 1..), (-1, -1), (1, -1)
    place white bishop at (-1, -2), (1, -2)
    place black rook at (0, 0)
    state home {}
}
";

fn explored(source: &str, options: &[&str]) -> crate::support::Run {
    ich_with(&[&["explore", "-"], options].concat(), source)
}

fn pasted(source: &str, after: &str, states: &str) -> String {
    assert!(source.contains(after));
    source.replacen(after, &format!("{after}\n{states}"), 1)
}

#[test]
fn the_states_that_it_writes_complete_a_proof() {
    let whole = &ALCOVES[..ALCOVES.find("\nclaim ").unwrap()];
    let lacking = whole.replace("state spent { place white pawn at (0, 0) }", "");
    let lacking = lacking.replace("state armed", "place empty at (0, 0)  state armed");

    let failure = ich_with(&["check", "-"], &lacking);
    insta::assert_snapshot!(failure.stderr);

    // By itself the cell has no walls, so the rook gets out.
    let open = explored(&lacking, &[]);
    assert!(open.code == 1 && open.stdout.contains("leaves the cell"), "{}", open.stdout);
    let complete = pasted(&lacking, "{ place alcove }", &open.stdout);
    let run = ich_with(&["test", "-"], &complete);
    assert_eq!(run.code, 0, "{complete}{}{}", run.stdout, run.stderr);
}

#[test]
fn a_height_becomes_a_parameter_and_the_result_is_closed() {
    let first = explored(SHAFT, &[]);
    assert_eq!(first.code, 0, "{}{}", first.stdout, first.stderr);
    insta::assert_snapshot!(first.stdout);
    let again = explored(&pasted(SHAFT, "state home {}", &first.stdout), &["--format", "json"]);
    assert_eq!(again.json()["states"], serde_json::json!([]), "{}", again.stdout);
}

#[test]
fn an_ignored_move_gets_no_answer() {
    let source = "states pit {
        place void at (-2..=2, -2..=3)
        clear (0, 0..=1)
        place black pawn at (0, 2)
        place white pawn at (1, -1..=0)
        state home {}
    }";
    let [at_once, later] = [&[][..], &["--ignore", "1"]].map(|it| explored(source, it).stdout);
    let [first, second] = ["white pawn (1, 0) -> (0, 1)", "white pawn (1, -1) -> (0, 0)"];
    assert!(at_once.contains(first) && !at_once.contains(second), "{at_once}");
    assert!(later.contains(second) && !later.contains(first), "{later}");
}

#[test]
fn a_file_with_no_such_states_is_refused() {
    let run = explored(SHAFT, &["--states", "tower"]);
    assert!(run.code != 0 && run.stderr.contains("no `states` called `tower`"), "{}", run.stderr);
}

#[test]
fn the_rounds_of_a_loop_are_laid_in_order_however_many_they_are() {
    // The rook passes the king's file, so Black is stalemated and not mated.
    let check = |rounds: &str| {
        let source = format!(
            "lemma passed(n) where n >= 3 has value at most 0 {{
                black to move
                place black king at (0, 0)
                place white rook at (-1, 5), (1, 5)
                over {{ for k in 0..{rounds} {{ white rook (k - 1, 9) -> (k, 9) }} }}
            }}"
        );
        ich_with(&["check", "-"], &source)
    };
    for rounds in ["3", "33"] {
        assert!(check(rounds).stdout.starts_with("undecided"), "{rounds}");
    }
    assert!(check("n").stderr.contains("writes over an earlier one"));
}

/// Checks that Black is mated, which is so just if some statements surely put a rook on his file.
fn mate_by(statements: &str) -> crate::support::Run {
    let source = format!(
        "states manned {{ state rook {{ place white rook at (0, 0) }} }}
        states post {{
            state rook {{ place white rook at (-1, 0) }}
            state left {{ place empty at (-1, 0) }}
        }}
        lemma mated(n) where n >= 3 has value at most 0 {{
            black to move
            place black king at (0, 0)
            place white rook at (-1, 5), (1, 5)
            {statements}
        }}"
    );
    ich_with(&["check", "-"], &source)
}

#[test]
fn the_cells_of_a_loop_are_laid_in_order_too() {
    let check = |rounds: &str, body: &str| mate_by(&format!("for k in 0..{rounds} {{ {body} }}"));
    // Each round lays a post on the rook of the round before.
    let on_square = "place any post at (k, 9)  over { place white rook at (k, 9) }";
    let on_cell = "place any post at (k, 9)  place any manned at (k, 9)";
    for (rounds, body) in [("3", on_square), ("33", on_square), ("3", on_cell)] {
        assert!(check(rounds, body).stdout.starts_with("undecided"), "{rounds}: {body}");
    }
    // Here each round empties the cell of the round before.
    let emptying = "over { clear (k - 1, 9) }  place any manned at (k, 9)";
    for body in [on_square, on_cell, emptying] {
        assert!(check("n", body).stderr.contains("writes over an earlier one"), "{body}");
    }
    let same_round = check("n", "over { clear (k, 9) }  place any manned at (k, 9)");
    assert!(same_round.stdout.starts_with("proved"), "{}", same_round.stderr);
}

#[test]
fn no_overlay_writes_on_a_cell() {
    for word in ["over", "also"] {
        let run = mate_by(&format!("place any manned at (0, 9)  {word} {{ clear (0, n) }}"));
        assert!(run.stderr.contains("writes on a cell"), "{}{}", run.stdout, run.stderr);
    }
    let beside = mate_by("place any manned at (0, 9)  over { clear (0, n + 7) }");
    assert!(beside.stdout.starts_with("proved"), "{}", beside.stderr);
}

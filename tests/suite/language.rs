//! Small programs by topic, in `language/`. Each starts with a line that says what it should give:
//!
//! - `=== error TITLE`: it is refused;
//! - `=== slip TITLE`: it is refused with just one error;
//! - `=== warning TITLE`: it is accepted, with something to say;
//! - `=== board WINDOW TITLE`: a position, of which this window is drawn;
//! - `=== holds VALUE TITLE`: a claim whose line holds, with this value.
//!
//! The snapshots show each program with what came of it.

use std::collections::BTreeSet;

use crate::support::{ich, ich_with};

fn board(source: &str, window: &str) -> String {
    let run = ich_with(&["compile", "-", &format!("--window={window}")], source);
    let corners: Vec<i64> =
        window.split([',', ':']).map(|number| number.parse().unwrap()).collect();
    let pieces = run.json()["pieces"].as_array().unwrap().clone();
    let letter = |x: i64, y: i64| {
        let piece = pieces.iter().find(|piece| piece["at"] == serde_json::json!([x, y]));
        match piece.map(|piece| piece["piece"].as_str().unwrap().replace("knight", "n")) {
            None => ".".into(),
            Some(name) if name == "void" => "#".into(),
            Some(name) if name.starts_with("white") => name[6..7].to_uppercase(),
            Some(name) => name[6..7].into(),
        }
    };
    let row =
        |y| (corners[0]..=corners[2]).map(|x| letter(x, y)).collect::<Vec<_>>().join(" ") + "\n";
    (corners[1]..=corners[3]).rev().map(row).collect()
}

fn assert_holds(source: &str, value: &str) {
    let run = ich_with(&["check", "-", "--format=json", "--effort=0"], source);
    assert_eq!(run.code, 0, "{source}\n{}\n{}", run.stdout, run.stderr);
    assert_eq!(run.json()["claims"][0]["value"], value, "{source}");
}

fn transcript(cases: &str) -> String {
    let mut text = String::new();
    for case in cases.split("=== ").skip(1) {
        let (title, source) = case.split_once('\n').unwrap();
        let words: Vec<&str> = title.split(' ').collect();
        let result = match words[0] {
            "board" => board(source, words[1]),
            "holds" => {
                assert_holds(source, words[1]);
                continue;
            }
            _ => {
                let run = ich_with(&["check", "-"], source);
                assert_eq!(run.code == 0, words[0] == "warning", "{title}");
                assert!(run.code <= 1 && !run.stderr.is_empty(), "{title}");
                let errors = run.stderr.lines().filter(|line| line.starts_with("error")).count();
                assert!(words[0] != "slip" || errors == 1, "{title}\n{}", run.stderr);
                run.stderr
            }
        };
        text += &format!("=== {case}---\n{}\n\n", result.trim_end());
    }
    text
}

#[test]
fn syntax() {
    insta::assert_snapshot!(transcript(include_str!("language/syntax.txt")));
}

#[test]
fn positions() {
    insta::assert_snapshot!(transcript(include_str!("language/positions.txt")));
}

#[test]
fn lines() {
    insta::assert_snapshot!(transcript(include_str!("language/lines.txt")));
}

#[test]
fn slips() {
    insta::assert_snapshot!(transcript(include_str!("language/slips.txt")));
}

#[test]
fn conditions() {
    insta::assert_snapshot!(transcript(include_str!("language/conditions.txt")));
}

#[test]
fn cells() {
    insta::assert_snapshot!(transcript(include_str!("language/cells.txt")));
}

/// Each of these would be false, or unclear, if it were accepted.
#[test]
fn meaning() {
    insta::assert_snapshot!(transcript(include_str!("language/meaning.txt")));
}

/// The line is forced only where Black must jump.
#[test]
fn a_claim_about_an_imported_gadget_is_under_the_rules_of_its_own_file() {
    let claim = "use draughts::baits
        claim baits(2) has value at most 2 {
            red man (2, -2) -> (1, -1)
            black man (0, 0) takes (2, -2)
            red man (3, -3) takes (1, -1)
            mate
        }";
    for (game, is_proved) in [("draughts", true), ("draughts-optional-jump", false)] {
        let report =
            ich_with(&["check", "-", "--format=json"], &format!("game {game}\n{claim}")).json();
        assert_eq!(report["claims"][0]["rules"], game);
        assert_eq!(report["claims"][0]["verdict"] == "proved", is_proved, "{game}");
    }
}

#[test]
fn a_comment_that_some_editors_end_early_is_refused_on_every_route() {
    let source = "position p { white to move // note\u{2028} place white queen at (3, 1)\n}";
    let run = ich_with(&["compile", "-"], source);
    assert!(run.code == 1 && run.stderr.contains("U+2028"), "{}", run.stderr);
    assert!(ich::check(source).err().unwrap().to_string().contains("U+2028"));
}

#[test]
fn limits() {
    insta::assert_snapshot!(transcript(include_str!("language/limits.txt")));
}

#[test]
#[ignore = "reads ../shared"]
fn the_examples_are_the_published_positions() {
    let pieces = |icn: &str| -> BTreeSet<String> {
        icn.trim().split([' ', '|']).map(String::from).collect()
    };
    for name in ["omega3", "omega4"] {
        let ours = ich(&[
            "compile",
            &format!("examples/{name}.ich"),
            "--window=-120,-120:120,120",
            "--format=icn",
        ]);
        let path =
            format!("{}/../shared/positions/{name}-window-120.icn", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(pieces(&ours.stdout), pieces(&std::fs::read_to_string(path).unwrap()), "{name}");
    }
}

/// The fenced blocks of a page, each with its language.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

#[test]
fn the_samples_of_the_reference_check() {
    let samples = blocks(include_str!("../../docs/reference/language.md"))
        .chain(blocks(include_str!("../../docs/reference/pieces.md")))
        .filter(|(language, _)| *language == "ich");
    let codes: Vec<_> =
        samples.map(|(_, sample)| ich_with(&["check", "-", "--effort=0"], sample).code).collect();
    assert_eq!(codes, [0; 6]);
}

#[test]
fn the_tutorial_runs_as_written() {
    runs_as_written(include_str!("../../docs/guide/tutorial.md"));
}

#[test]
fn the_guide_to_designing_runs_as_written() {
    runs_as_written(include_str!("../../docs/guide/designing.md"));
}

#[test]
fn the_readme_runs_as_written() {
    let page = include_str!("../../README.md");
    runs_as_written(page);
    // `.ci/run` tries the three uses of cargo: this long proof, the tests, and installing.
    assert!(page.contains("\ncargo run --release -- check examples/proofs/omega4.ich "));
}

/// A block of source names its file in its first line. Each line shown after a command is part of its output.
fn runs_as_written(page: &str) {
    let folder = tempfile::tempdir().unwrap();
    let mut commands = 0;
    for (language, block) in blocks(page) {
        if language == "ich" {
            let title = block.lines().next().unwrap().strip_prefix("// ").unwrap();
            let name = title.strip_suffix(", continued");
            let path = folder.path().join(name.unwrap_or(title));
            let before = name.map_or(String::new(), |_| std::fs::read_to_string(&path).unwrap());
            std::fs::write(path, before + block).unwrap();
            continue;
        }
        for session in block.split("$ ich ").skip(1) {
            let (command, shown) = session.split_once('\n').unwrap();
            let mut program = crate::support::program();
            let output = program.args(command.split(' ')).current_dir(&folder).output().unwrap();
            let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert_eq!(output.status.success(), !shown.starts_with("failed"), "{command}\n{text}");
            assert!(shown.lines().all(|line| text.contains(line)), "{command}\n{text}");
            commands += 1;
        }
    }
    assert!(commands > 5);
}

//! Proof files, and the cache of proofs.

use std::fs;

use serde_json::Value;

use crate::support::{MATE, Scratch, program};

const WALL: &str = include_str!("../../examples/wall.ich");
const CAGE: &str = include_str!("../kernel/walled/chess.ich");

/// A folder in which `p/001-net.proof` has been written.
fn net() -> Scratch {
    let folder = Scratch::with(&[("net.ich", MATE)]);
    folder.run(0, "check net.ich --emit-proof p");
    folder
}

#[test]
fn a_proof_file_holds_its_whole_statement() {
    let folder = Scratch::with(&[("wall.ich", WALL)]);
    folder.run(0, "check wall.ich --emit-proof p");
    fs::remove_file(folder.path("wall.ich")).unwrap();
    insta::assert_snapshot!(folder.run(0, "verify p/001-wall.proof").stdout);
}

#[test]
fn only_a_proved_claim_gets_a_file_and_its_cases_share_it() {
    let source = format!(
        "{CAGE}\nposition ends(m) where m == 0 or m == 2 {{ black to move  place cage(m, 0) }}
        claim ends(m) has value at least 1
        claim corner(x) has value at most 0"
    );
    let folder = Scratch::with(&[("a.ich", &source)]);
    folder.run(1, "check a.ich --emit-proof p");
    assert_eq!(fs::read_dir(folder.path("p")).unwrap().count(), 6);
    let report = folder.run(0, "verify p/006-ends.proof --format json").json();
    assert_eq!(report["proofs"][0]["theorems"].as_array().unwrap().len(), 2);
}

#[test]
fn a_wrong_proof_is_rejected_with_a_reason_and_the_others_are_still_checked() {
    let folder = net();
    // The king becomes a queen.
    folder.write("queen.proof", folder.read("p/001-net.proof").replacen(" 8192 ", " 2048 ", 1));
    let run = folder.run(1, "verify queen.proof p/001-net.proof");
    assert!(
        run.stdout.starts_with("rejected: queen.proof\n  The kernel does not accept it: a move"),
        "{}",
        run.stdout
    );
    assert!(run.stdout.contains("\nverified: p/001-net.proof\n"));
    assert_eq!(
        folder.run(1, "verify queen.proof --format json").json()["proofs"][0]["verified"],
        false
    );
}

#[test]
fn a_malformed_file_gets_a_message_with_its_place() {
    let folder = net();
    let text = folder.read("p/001-net.proof");
    let header: String = text.split_inclusive('\n').take(2).collect();
    let deep = format!("{header}0 1 0 0 0 0 2 {}", "11 ".repeat(100_000));
    let tall: String = (0..2000).map(|below| format!("{below} 0 ")).collect();
    for (bad, words) in [
        (String::new(), "starts with `ich-proof 1`"),
        (MATE.into(), "bad.proof:1:1"),
        (text.replace("ich-proof 1", "ich-proof 5"), "only versions 1 to 4"),
        (text.replace("\"chess\"", "\"go\""), "no game has this name"),
        (text[..text.len() / 2].into(), "ends too soon"),
        (format!("{text} 7"), "expected the end"),
        (format!("{header}1 0 x"), "bad.proof:3:5"),
        (format!("{header}99999999999999"), "ends too soon"),
        (format!("{header}{}", "9".repeat(3000)), "limit of 2000 digits"),
        (format!("{header}2000 {tall}"), "limit of 1000 layers"),
        (deep, "limit of 500"),
        (format!("{header}0 0 0"), "states no theorem"),
        // No integer meets its condition, so anything follows.
        (format!("{header}0 1 0 1 0 -1 0 0 0 2 0 0 1 0"), "that some board has"),
    ] {
        folder.write("bad.proof", bad);
        folder.says(1, "verify bad.proof", words);
    }
    folder.says(2, "verify missing.proof", "no such file");
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let folder = net();
    let text = folder.read("p/001-net.proof");
    let wide = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved =
        [text.replace('\n', "\r\n"), text.replace('\n', "\r"), format!("\u{FEFF}{text}\n\n")];
    for bytes in saved.map(String::into_bytes).into_iter().chain([wide]) {
        folder.write("saved.proof", bytes);
        folder.says(0, "verify saved.proof", "its value is at most 1");
    }
}

#[test]
fn the_name_of_a_parameter_cannot_change_what_a_theorem_seems_to_say() {
    let folder = Scratch::with(&[("a.ich", CAGE)]);
    folder.run(0, "check a.ich --emit-proof p");
    for label in ["ω", "omega", "file", "m - 1", "\\u001b[2J"] {
        folder.write(
            "a.proof",
            folder.read("p/001-march.proof").replace("[\"m\"]", &format!("[\"{label}\"]")),
        );
        folder.says(0, "verify a.proof", "at most _1+1");
    }
}

/// Files of the first version of the format, which every later release must accept.
#[test]
fn stored_proofs_still_verify() {
    let run = crate::support::ich(&[
        "verify",
        "tests/fuzz/march.proof",
        "tests/fuzz/space.proof",
        "tests/fuzz/trap.proof",
    ]);
    assert_eq!((run.code, run.stdout.matches("verified: ").count()), (0, 3));
}

/// The report on `a.ich`, with the folder `cache`.
fn checked(folder: &Scratch) -> Value {
    let mut command = program();
    command.env("ICH_CACHE", folder.path("cache")).args([
        "check",
        "--format",
        "json",
        &folder.path("a.ich"),
    ]);
    serde_json::from_slice(&command.output().unwrap().stdout).unwrap()
}

/// The lemmas that needed a search.
fn searched(report: &Value) -> Vec<&str> {
    let lemmas = report["lemmas"].as_array().unwrap().iter().filter(|it| it["steps"] != 0);
    lemmas.map(|it| it["lemma"].as_str().unwrap()).collect()
}

fn without_steps(mut report: Value) -> Value {
    for list in ["lemmas", "claims"] {
        report[list].as_array_mut().unwrap().iter_mut().for_each(|it| it["steps"] = 0.into());
    }
    report
}

#[test]
fn an_edit_proves_again_only_what_it_touched() {
    let folder = Scratch::with(&[("a.ich", WALL)]);
    let (first, second) = (checked(&folder), checked(&folder));
    assert_eq!((searched(&first).len(), searched(&second).len()), (3, 0));
    assert!(second["claims"][0]["steps"].as_u64() < first["claims"][0]["steps"].as_u64());
    assert_eq!(without_steps(first), without_steps(second));

    folder.replace("a.ich", "at least ω·m + d", "at least ω·m + d + 1");
    folder.replace("a.ich", "use ", "\n\nuse ");
    let edited = checked(&folder);
    assert_eq!(searched(&edited), ["chase-lasts"]);
    assert_eq!(edited["claims"][0]["verdict"], "conditional");
}

#[test]
fn a_damaged_cache_costs_only_time() {
    let folder = Scratch::with(&[("a.ich", CAGE)]);
    let clean = without_steps(checked(&folder));
    let files: Vec<_> =
        fs::read_dir(folder.path("cache")).unwrap().map(|it| it.unwrap().path()).collect();
    let texts: Vec<_> = files.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    assert!(files.len() > 3);
    let damages: [&dyn Fn(usize) -> String; 3] = [
        &|at| texts[(at + 1) % texts.len()].clone(),
        &|at| texts[at][..texts[at].len() / 2].into(),
        &|at| texts[at].replace(" 12 0 ", " 2 "),
    ];
    for damage in damages {
        files.iter().enumerate().for_each(|(at, path)| fs::write(path, damage(at)).unwrap());
        assert_eq!(without_steps(checked(&folder)), clean);
    }
    fs::remove_dir_all(folder.path("cache")).unwrap();
    folder.write("cache", "no folder");
    assert_eq!(without_steps(checked(&folder)), clean);
}

#[test]
fn a_kept_proof_does_not_hide_that_a_side_line_is_gone() {
    let turns = include_str!("../kernel/turns.ich");
    let source = &turns[..turns.find("// A side line that is meant for some cases").unwrap()];
    let folder = Scratch::with(&[("a.ich", source)]);
    let last = || checked(&folder)["claims"].as_array().unwrap().last().unwrap()["verdict"].clone();
    assert_eq!(last(), "proved");
    folder.replace(
        "a.ich",
        "otherwise {\n        black pawn (9, 0) takes",
        "otherwise if m < 9 {\n        black pawn (9, 0) takes",
    );
    assert_eq!(last(), "conditional");
}

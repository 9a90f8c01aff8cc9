//! `ich test`, `ich diff` and `ich fmt`, on files in a folder of their own.

use std::fs;

use serde_json::json;

use crate::commands::DRIFT;
use crate::support::{MATE, Scratch, ich, ich_with};

const STAIRS: &str = "\
position stairs(k) where k >= 1 {
    white to move
    for n in 0.. { place white pawn at (2n, n) }
    place black pawn at (-1, k)
}
";

/// The long proofs have tests of their own.
#[test]
fn the_catalogue_is_as_it_expects() {
    let names = crate::catalogue::files("examples").into_iter().map(|(name, _)| name);
    let paths: Vec<_> =
        names.filter(|it| !it.starts_with("proofs/")).map(|it| format!("examples/{it}")).collect();
    let run = ich(&Vec::from_iter(
        ["test", "--exact"].into_iter().chain(paths.iter().map(String::as_str)),
    ));
    assert!(run.code == 0 && paths.len() > 2, "{}{}", run.stdout, run.stderr);
    assert!(!run.stdout.contains("no digest"), "{}", run.stdout);
}

/// A copy of a library module beside a file stands in for the built-in one, which spares a rebuild.
#[test]
fn a_pawn_moved_in_a_library_gadget_is_named() {
    let example = include_str!("../../examples/omega4.ich");
    let start = example.find("\nposition omega4").unwrap();
    let position = &example[..start + example[start..].find("\n}").unwrap() + 2];
    let folder = Scratch::with(&[
        ("omega4.ich", position),
        ("ehp.ich", include_str!("../../library/ehp.ich")),
    ]);
    folder.run(0, "test omega4.ich --bless");
    folder.replace(
        "ehp.ich",
        ". . . . . p\n        p . . . . P",
        ". . . . p .\n        p . . . . P",
    );
    let run = folder.run(1, "test omega4.ich");
    assert!(run.stdout.contains("(-9, 19): black pawn → empty\n"), "{}", run.stdout);
    assert!(run.stdout.contains("(-10, 19): empty → black pawn (placed at ehp.ich:"));
}

#[test]
fn blessing_writes_what_was_found_once() {
    let folder =
        Scratch::with(&[("a.ich", &MATE.replace('\n', "\r\n")), ("parts.ich", "gadget g {}")]);
    folder.says(0, "test", "ok (no digest)");
    folder.says(0, "test --bless", "2 blessed");
    let blessed = folder.read("a.ich");
    assert!(blessed.contains("} // three rooks\r\nexpect digest \""), "{blessed}");
    assert!(blessed.ends_with("}\r\nexpect proved\r\nexpect value 1\r\n"), "{blessed}");
    folder.says(0, "test --bless", "2 passed, 0 failed.");
    assert_eq!(folder.read("a.ich"), blessed);
    folder.run(0, "fmt --check a.ich");
}

#[test]
fn each_kind_of_expectation_can_fail() {
    for (expectation, words) in [
        ("conditional", "expected conditional, found proved"),
        ("value ω", "expected the value ω, found 1"),
        ("open 2", "expected 2 open turns, found 0"),
        ("digest \"0\"", "the position does not have this digest"),
    ] {
        let folder = Scratch::with(&[("a.ich", &format!("{MATE}expect {expectation}"))]);
        folder.says(1, "test --exact", words);
        folder.says(0, "test --bless", words);
        folder.run(0, "test --exact");
    }
}

#[test]
fn a_stronger_result_passes_with_a_note_and_a_weaker_one_fails() {
    let folder = Scratch::with(&[("a.ich", &format!("{MATE}expect conditional\nexpect open 2"))]);
    folder.says(0, "test", "ok (stronger)");
    folder.says(0, "test --format junit", "<system-out>a.ich:10: claim net: expected conditional");
    let claim = &folder.run(0, "test --format json").json()["files"][0]["tests"][1];
    assert_eq!([&claim["result"], &claim["differences"]], [&json!("ok"), &json!([])]);
    assert_eq!(claim["notes"][1]["message"], "expected 2 open turns, found 0");

    for (expectation, status) in [("open 9", 0), ("open 1", 1), ("proved", 1), ("undecided", 1)] {
        folder.write("a.ich", format!("{DRIFT}\nexpect {expectation}"));
        folder.run(status, "test");
        folder.run(1, "test --exact");
    }
    // A line that fails has no open turn, which is not fewer.
    let wrong = MATE.replace("-> (0, 9)", "-> (0, 8)");
    folder.write("a.ich", format!("{wrong}expect failed\nexpect open 2"));
    folder.says(1, "test", "expected 2 open turns, found 0");
}

#[test]
fn a_file_may_expect_to_fail_for_a_reason() {
    let wrong = MATE.replace("-> (0, 9)", "-> (0, 8)");
    let folder = Scratch::with(&[("a.ich", &wrong)]);
    folder.says(1, "test", "failed, and no `expect failed` follows it");
    folder.write("a.ich", format!("{wrong}expect failed \"stalemate\""));
    folder.says(1, "test", "not for the reason");
    folder.run(0, "test --bless");
    assert!(folder.read("a.ich").contains("expect failed \""));
    folder.run(0, "test");
}

#[test]
fn a_lemma_must_be_proved_unless_it_says_otherwise() {
    let lemma = "lemma free locks (0, 0) { place white rook at (0, 0) }\n";
    let folder = Scratch::with(&[("a.ich", lemma)]);
    folder.says(1, "test", "lemma free");
    folder.run(0, "test --bless");
    folder.run(0, "test");
}

#[test]
fn far_squares_and_large_parameters_are_pinned_and_rewriting_is_free() {
    let folder = Scratch::with(&[("a.ich", STAIRS)]);
    folder.run(0, "test --bless");
    let blessed = folder.read("a.ich");
    let end = "place black pawn at (-1, k)";
    for (new, words) in [
        ("clear (2 * 10^30, 10^30)", format!("(2{0}, 1{0}): white pawn → empty", "0".repeat(30))),
        (
            "if k > 1000 { clear (2k, k) }",
            "(2002, 1001) for k = 1001; (2004, 1002) for k = 1002".into(),
        ),
    ] {
        folder.write("a.ich", blessed.replace(end, &format!("{end} {new}")));
        folder.says(1, "test", &words);
    }
    folder.write("a.ich", blessed.replace("k >= 1", "k >= 2"));
    folder.says(1, "test", "no longer defined for k");
    let halves = "for n in 0.. { place white pawn at (4n, 2n), (4n + 2, 2n + 1) }";
    let rewritten = blessed.replace("for n in 0.. { place white pawn at (2n, n) }", halves);
    let rewritten = rewritten.replace("(k) where k", "(x) where x").replace(", k)", ", x)");
    folder.write("a.ich", &rewritten);
    folder.says(0, "test --bless", "1 passed, 0 failed.");
    assert_eq!(folder.read("a.ich"), rewritten);
    folder.run(0, "test");
}

#[test]
fn a_claim_on_a_gadget_pins_its_board() {
    let claim = "gadget g(n) where n >= 1 { place white pawn at (0, 0), (n, 5) place black rook at (-9, 9) }
        claim g(n) delays 1 { white pawn (0, 0) -> (0, 1) }";
    let folder = Scratch::with(&[("a.ich", claim)]);
    folder.run(0, "test --bless");
    folder.replace("a.ich", "(n, 5)", "(n, 6)");
    folder.says(1, "test", "(1, 6) for n = 1");
}

#[test]
fn json_and_junit_carry_failures_and_errors() {
    let failing = format!("{MATE}expect failed \"<&>\"");
    let folder = Scratch::with(&[("a&.ich", &failing), ("b.ich", "position {")]);
    let report = folder.run(1, "test --format json").json();
    assert_eq!((&report["passed"], &report["failed"]), (&json!(1), &json!(2)));
    assert_eq!(report["files"][0]["tests"][1]["differences"][0]["line"], 10);
    assert_eq!(report["files"][1]["diagnostics"][0]["severity"], "error");
    folder.run(1, "test -o out.xml");
    insta::assert_snapshot!(folder.read("out.xml"));
}

#[test]
fn a_path_with_nothing_to_test_is_no_pass() {
    let folder = Scratch::with(&[]);
    folder.says(2, "test .", "there is no .ich file");
    folder.says(2, "test missing.ich", "cannot read");
    folder.says(2, "test --bless", "no project");
}

#[test]
fn outside_a_project_the_catalogue_is_built_in() {
    // With no fuel the checks end at once, and the files are still listed.
    let report = Scratch::with(&[]).run(1, "test --format json --fuel 0 --max-expansion 0").json();
    let built_in = report["files"].as_array().unwrap();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap() {
        let name = format!("examples/{}", entry.unwrap().file_name().display());
        assert!(
            !name.ends_with(".ich") || built_in.iter().any(|file| file["file"] == name),
            "{name}"
        );
    }
}

#[test]
fn diff_is_exact_across_formats() {
    let other =
        STAIRS.replace("0.. {", "0.. { if n < 10^9 or n % 5 != 3 {").replace("n) }", "n) } }");
    let folder = Scratch::with(&[("a.ich", STAIRS), ("b.ich", &other)]);
    folder.run(0, "compile a.ich --set k=4 -o a.json");
    folder.says(0, "diff a.ich a.json --set k=4", "the same");
    folder.says(1, "diff a.ich a.json", "(-1, 4): empty → black pawn");
    let report = folder.run(1, "diff a.ich b.ich --format json").json();
    let [only] = &report["differences"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(only["squares"][0], json!([2_000_000_006, 1_000_000_003]));
    assert_eq!(
        [&only["a"], &only["b"], &only["complete"]],
        [&json!("white pawn"), &json!(null), &json!(false)]
    );

    folder.run(0, "compile a.ich --window=-5,0:3999,3999 -o cut.json");
    let run = folder.run(1, "diff a.ich cut.json");
    assert!(
        run.stdout.starts_with("(4000, 2000), (4002, 2001)") && run.stdout.lines().count() == 1
    );
    folder.says(1, "diff a.ich cut.json --fuel 5", "--fuel");
    folder.write("b.ich", STAIRS.replace("white to", "black to"));
    folder.says(1, "diff a.ich b.ich", "to move: White → Black");
}

#[test]
fn fmt_rewrites_checks_and_refuses() {
    let (careless, broken) = (MATE.replace(", ", ","), "position  p {");
    let folder = Scratch::with(&[("a.ich", &careless)]);
    folder.says(1, "fmt --check", "a.ich:3: not formatted");
    assert_eq!(folder.read("a.ich"), careless);
    folder.write("0.ich", broken);
    folder.says(1, "fmt", "never closed");
    assert_eq!([folder.read("0.ich"), folder.read("a.ich")], [broken, MATE]);
    assert_eq!(ich_with(&["fmt", "-"], &careless).stdout, MATE);
    assert_eq!(ich_with(&["fmt", "--check", "-"], &careless).code, 1);
}

//! A verdict says what it is about, and is the same on every route.

use ::ich::Verdict;
use serde_json::{Value, json};

use crate::support::{MATE, Scratch, ich_with, output};

/// True for n = 0. For n = 1 the king cannot be checked.
const TWO_CASES: &str = "position p(n) where n == 0 or n == 1 {
    white to move
    place black king at (0, 0)
    place void at (-1..=1, 1), (-1, -1..=0), (1, -1..=0)
    place white rook at (5, -2)
    if n == 1 { place void at (0, -1) }
}
claim p(n) has value 1
";

const FALSE_LEMMA: &str = "lemma free locks (0, 0) { place white rook at (0, 0) }\n";

fn report(source: &str, options: &[&str]) -> Value {
    ich_with(&[&["check", "-", "--format=json"], options].concat(), source).json()
}

#[test]
fn the_cases_of_an_or_give_one_verdict_on_every_route() {
    let run = ich_with(&["check", "-"], TWO_CASES);
    let lines: Vec<_> = run.stdout.lines().collect();
    assert_eq!((run.code, lines[0]), (1, "failed: p has value 1 (<stdin>:8)"));
    assert!(lines[1].starts_with("  Rules: chess. Case: n == 1 (1 of 2). Digest: "), "{lines:?}");
    assert!(!run.stdout.contains("proved") && run.stderr.contains("in the case n == 1"));

    let report = report(TWO_CASES, &[]);
    let [claim] = &report["claims"].as_array().unwrap()[..] else { panic!("{report}") };
    let fields = ["verdict", "upper", "lower", "case"].map(|field| &claim[field]);
    assert_eq!(json!(fields), json!(["failed", "open", "open", "n == 1"]));
    assert_eq!(
        json!([claim["cases"][1]["case"], claim["cases"][1]["verdict"]]),
        json!(["n == 0", "proved"])
    );

    let test = &ich_with(&["test", "-", "--format=json"], TWO_CASES).json()["files"][0]["tests"][1];
    assert_eq!(json!([test["verdict"], test["case"]]), json!(["failed", "n == 1"]));

    let outcomes = ::ich::check(TWO_CASES).unwrap();
    let found: Vec<_> = outcomes.iter().map(|it| (it.verdict(), it.case())).collect();
    assert_eq!(found, [(Verdict::Failed, Some("n == 1".into()))]);

    let page = output(&["render", "-", "--format=html"], TWO_CASES);
    assert_eq!(page.matches(r#""statement":"#).count(), 1);
    assert!(page.contains(r#""verdict":"failed","rules":"chess","case":"n == 1""#));
}

#[test]
fn a_lemma_with_an_or_has_one_verdict_too() {
    let lemma = "lemma held(n) where n == 1 or n == 2 locks (0, 0) {
        place white pawn at (0, 0)
        place void at (0, n)
    }";
    let report = report(lemma, &[]);
    let [lemma] = &report["lemmas"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(json!([lemma["verdict"], lemma["case"]]), json!(["failed", "n == 2"]));
}

#[test]
fn a_verdict_names_the_values_that_it_is_for() {
    let case = |source: &str, options| report(source, options)["claims"][0]["case"].take();
    assert_eq!(case(MATE, &[]), Value::Null);
    assert_eq!(case(TWO_CASES, &["--set=n=0"]), "n = 0");
    assert_eq!(case(&TWO_CASES.replace("claim p(n)", "claim p(1)"), &[]), "n = 1");
    assert_eq!(case(&TWO_CASES.replace("if n == 1", "if n == 2"), &[]), "n == 0 or n == 1");
}

#[test]
fn a_verdict_has_the_digest_that_a_test_pins() {
    for source in [MATE, TWO_CASES] {
        let tests =
            ich_with(&["test", "-", "--format=json"], source).json()["files"][0]["tests"].take();
        let digest = tests[0]["digest"].as_str().unwrap();
        assert_eq!(report(source, &[])["claims"][0]["digest"], digest);
        assert!(ich_with(&["check", "-"], source).stdout.contains(&format!("Digest: {digest}.")));
        assert_eq!(::ich::check(source).unwrap()[0].digest(), digest);
    }
}

#[test]
fn the_digest_covers_the_rules_loose_squares_and_tiles() {
    let tree = |rank| output(&["synth", rank], "");
    let lemma = |square| {
        format!(
            "lemma l locks (0, 0) {{ place white pawn at (0, 0)  place white rook or empty at {square} }}"
        )
    };
    let pairs = [
        ("claims", MATE.into(), format!("game chess-3d\n{MATE}")),
        ("claims", tree("omega"), tree("omega*2")),
        ("lemmas", lemma("(5, 5)"), lemma("(5, 6)")),
    ];
    for (list, first, second) in pairs {
        let [first, second] =
            [first, second].map(|it| report(&it, &["--effort=0"])[list][0]["digest"].take());
        assert!(first.is_string() && second.is_string() && first != second, "{first} {second}");
    }
    assert_eq!(report(&tree("1"), &[])["claims"][0]["rules"], "draughts");
}

#[test]
fn the_digest_of_a_lemma_covers_its_overlays() {
    let source = "states s { state a weight 1 { place white pawn at (0, 0) } }
        table t { place white pawn or empty at (0, 0..=1)  exit { place white pawn at (0, 1) } }
        lemma l has no value {
            black to move
            over { place white rook at (5, 5) }
            place any s at (7, 7) within 2
            place any t at (9, 9) within 3
        }";
    let digest = |source: &str| report(source, &["--effort=0"])["lemmas"][0]["digest"].take();
    let first = digest(source);
    for (old, new) in [
        ("over", "also"),
        ("rook", "knight"),
        ("(5, 5)", "(5, 6)"),
        ("weight 1", "weight 2"),
        ("(7, 7)", "(7, 8)"),
        ("within 2", "within 1"),
        ("at (0, 1)", "at (0, 0)"),
        ("(9, 9)", "(9, 8)"),
        ("within 3", "within 4"),
    ] {
        let second = digest(&source.replace(old, new));
        assert!(first.is_string() && second.is_string() && first != second, "{new}");
    }
}

#[test]
fn the_api_accepts_just_what_the_command_does() {
    let in_check =
        "position q { white to move  place black king at (0, 0)  place white rook at (0, 5) }";
    let queen = |blank| {
        format!(
            "position q {{ white to move  place black king at (0, 0)\n// a{blank}place white queen at (0, 3)\n}}"
        )
    };
    for (source, is_accepted) in [
        (MATE.into(), true),
        (format!("\u{FEFF}{}", MATE.replace('\n', "\r\n")), true),
        (format!("{FALSE_LEMMA}{MATE}"), false),
        (format!("{in_check}\n{MATE}"), false),
        (format!("{MATE}// \0"), false),
        (queen(' '), true),
        (queen('\r'), false),
        (queen('\u{2028}'), false),
    ] {
        let holds = |it: &::ich::Outcome| it.verdict() <= Verdict::Conditional;
        let by_api = ::ich::check(&source).is_ok_and(|outcomes| outcomes.iter().all(holds));
        let folder = Scratch::new();
        let by_command = ich_with(&["check", &folder.write("a.ich", &source)], "").code == 0;
        assert_eq!((by_api, by_command), (is_accepted, is_accepted), "{source}");
    }
    assert!(::ich::Construction::new(in_check).is_err());
    let outcomes = ::ich::check(&format!("{FALSE_LEMMA}{MATE}")).unwrap();
    let found: Vec<_> = outcomes.iter().map(|it| (it.position(), it.is_lemma())).collect();
    assert_eq!(found, [("net", false), ("free", true)]);
}

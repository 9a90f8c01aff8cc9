//! ICN and JSON in both directions, `import`, and files as people save them.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Scratch, ich, ich_with, output};

const STUDY: &str = "w 1 K0,0|R3,-2|k7,5\n";

fn to_icn(input: &str) -> String {
    output(&["compile", "-", "--format", "icn"], input)
}

/// With its pieces in order, and nothing that JSON lacks.
fn to_sorted_icn(input: &str) -> String {
    to_icn(&output(&["compile", "-"], input))
}

fn moves(input: &str) -> Value {
    ich_with(&["play", "-", "--format", "json"], input).json()["moves"].clone()
}

fn refusal(input: &str) -> String {
    let run = ich_with(&["compile", "-"], input);
    assert_eq!((run.code, run.stdout.as_str()), (1, ""), "{input}");
    run.stderr
}

#[test]
fn icn_headers_that_change_nothing_are_read() {
    for header in [
        "",
        "w:b 17 (|) checkmate ",
        "[Event \"a ] b\"]\n[Clock: 5+2]\n\nw (;Q,R|) (checkmate|checkmate) {} ",
        "w 1 _,_,_,_ Squares:0,0|1,2 Rays:0,0>1,0 ",
    ] {
        assert_eq!(to_sorted_icn(&format!("{header}2K7,5|1k0,0|R3,−2")), STUDY, "{header}");
    }
    assert_eq!(to_icn("b R-1.5e+21,3"), "b 1 R-1500000000000000000000,3\n");
}

#[test]
fn icn_moves_are_read_in_every_style() {
    for list in [
        "3,-2>3,4|7,5>7,6|3,4>7,4",
        "1. R3,-2 > 3,4 !? {[%clk 0:01:02.5] not 3,-2>7,-2 | slow} | k7,5 x 7,6\r\n\r\n2. 1R3,4×7,4+",
        "1.3,-2>3,4 {a} 1. ... 7,5>7,6 . 3,4>7,4#",
    ] {
        assert_eq!(moves(&format!("{STUDY}{list}")), json!(["3,-2>3,4", "7,5>7,6", "3,4>7,4"]));
    }
    assert!(ich_with(&["check", "-"], &format!("{STUDY}3,-2>4,4")).stderr.contains("illegal move"));
}

#[test]
fn what_icn_asks_for_is_waived_or_refused_by_name() {
    for (text, name, left) in [
        ("P1,2+", "double step", "P1,2"),
        ("K0,0+|R4,0+", "castling", "K0,0|R4,0"),
        ("w 4,3 1 K0,0", "en passant", "K0,0"),
        ("w 0/100 K0,0", "move rule", "K0,0"),
        ("w (8|1) P0,0", "promotion", "P0,0"),
        ("w royalcapture K0,0", "royalcapture", "K0,0"),
        ("w threecheck K0,0", "threecheck", "K0,0"),
    ] {
        let waived = ich_with(&["compile", "-", "--waive", "--format", "icn"], text);
        assert!(waived.stdout == format!("w 1 {left}\n") && waived.stderr.contains(name), "{text}");
    }
    assert!(refusal("w threecheck K0,0").contains("threecheck"));
    let others = [
        ("3k0,0", "other than White and Black"),
        ("w:w:b K0,0", "turn order"),
        ("w {\"slideLimit\": 5} K0,0", "slideLimit"),
        ("[Variant \"Omega\"] b 1", "lists no pieces"),
        ("[Variant \"5D_Chess\"] K0,0", "5D_Chess"),
    ];
    for (text, name) in others {
        assert!(refusal(text).contains(name), "{text}");
        let waived = ich_with(&["compile", "-", "--waive"], text);
        assert!(waived.code == 1 && waived.stderr.contains(name), "{text}");
    }
}

#[test]
fn malformed_icn_is_refused_at_its_place() {
    let long: String = (0..500).map(|x| format!("P{x},1|")).collect();
    let cases = [
        "K0,0|k7,5|",
        "K0,0 k7,5",
        "K0,0|X1,1",
        "K007,0",
        "w 1 0/100 K0,0",
        "w 0,5,0,5 K9,9",
        "w (8) K0,0",
        "w (8;q,ob|1) K0,0",
        "K0,0|R1,1 1,1>1,2 {open",
        "K0,0|R1,1 1,1>1,2 1-0",
        "w K0,0|R0,4|k5,4",
        "R1e+99999999999999999999,0",
        &format!("{long}P3;4|{long}"),
    ];
    insta::assert_snapshot!(cases.map(refusal).concat());
}

#[test]
fn a_border_becomes_voids_and_comes_back() {
    let bordered = "b 1 -2,_,0,30 K0,0|vo1,1|k5,12\n";
    assert_eq!(to_icn(&output(&["compile", "-"], bordered)), bordered);
    assert_eq!(to_icn(&output(&["import", "-"], bordered)), bordered);
    let corner = output(&["compile", "-", "--format", "icn", "--window=-3,-1:-2,0"], bordered);
    assert_eq!(corner, "b 1 vo-3,-1|vo-3,0|vo-2,-1\n");
}

#[test]
fn json_holds_an_infinite_position_exactly() {
    let source = "position p {
        black to move
        place white king at (-10^20, 2^53)
        for n in 1.. { for k in 0..n { if (n + k) % 3 != 0 { place black pawn at (2n, k - n) } } }
        for n in 0.. { if n % 4 == 1 and n != 5 { place void at (-n, 7) } }
        clear (8, -3)
    }";
    let text = output(&["compile", "-"], source);
    let whole: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(
        whole["pieces"],
        json!([{"piece": "white king", "at": ["-100000000000000000000", 1u64 << 53]}])
    );
    assert_eq!(output(&["compile", "-"], &text), text);
    let imported = output(&["import", "-"], &text);
    for window in ["-30,-30:30,30", "2000000000000,-30:2000000000020,7"] {
        let cut = |input| output(&["compile", "-", "--window", window], input);
        assert!(cut(source).lines().count() > 50);
        assert_eq!([cut(&text), cut(&imported)], [cut(source), cut(source)]);
    }
}

#[test]
fn bad_json_is_refused_at_its_place() {
    let file = |pieces: &str, families: &str| {
        let head = r#"{"format": "ich-position", "version": 1, "turn": "white","#;
        format!("{head}\n\"pieces\": [{pieces}],\n\"families\": [{families}]}}")
    };
    let king = r#"{"piece": "white king", "at": [6, 0]}"#;
    let row =
        |piece, steps| format!(r#"{{"piece": "{piece}", "origin": [0, 0], "steps": {steps}}}"#);
    let cases = [
        file(&king.replace("king", "knig"), ""),
        file(&king.replace("6,", "6.5,"), ""),
        file(&king.replace("6,", ""), ""),
        file(&king.replace("at", "on"), ""),
        file(&format!("{king}, {king}"), ""),
        file(&format!("{king}, {}", king.replace('6', "9")), ""),
        file(king, &row("void", "[[3, 0]]")),
        file("", &row("void", "[[2, 0], [3, 0]]")),
        file("", &row("black king", "[[2, 0]]")),
        file("", "").replace("1,", "2,"),
        file(king, "")[..80].into(),
    ];
    insta::assert_snapshot!(cases.map(|text| refusal(&text)).concat());
}

#[test]
fn import_writes_diagrams_loops_and_the_game() {
    let run: String = (0..30).map(|k| format!("P40,{}|p40,{}|", 2 * k, 2 * k + 1)).collect();
    let game = format!(
        "[Event \"a\nb\"] w Squares:0,0 {run}K-9,40|k0,0|R-5,1|R-5,-1|R3,3|n1,4|P2,4|p2,5 \
         3,3>3,0 {{the\nend}}"
    );
    let source = output(&["import", "-", "--name", "1 check"], &game);
    insta::assert_snapshot!(source);
    assert_eq!(to_icn(&source), to_sorted_icn(&game));
    assert_eq!(moves(&source), moves(&game));
    assert_eq!(ich_with(&["check", "-"], &source).code, 0);
}

#[test]
fn import_keeps_every_piece_of_random_positions() {
    let mut random = fastrand::Rng::with_seed(5);
    for (spread, far) in [(6, 0), (40, 0), (200, 0), (40, 10i128.pow(25))] {
        let mut pieces = Vec::new();
        for _ in 0..40 {
            let letter = random.choice(["P", "p", "R", "n", "vo"]).unwrap();
            let [x, y, dx, dy] = [spread, spread, 2, 2].map(|most| random.i128(-most..=most));
            let x = x + far * random.i128(-1..=1);
            pieces.extend(
                (0..random.i128(1..40)).map(|k| format!("{letter}{},{}", x + k * dx, y + k * dy)),
            );
        }
        let text = to_sorted_icn(&pieces.join("|"));
        assert_eq!(to_icn(&output(&["import", "-"], &text)), text);
    }
}

#[test]
fn files_mean_the_same_however_they_were_saved() {
    let (scratch, ladder) = (Scratch::new(), fs::read_to_string("examples/ladder.ich").unwrap());
    let pasted = "position p {\n  black to move\n  for k in 0..3 {\n    if k >= 1 { place white pawn at (-2 * k, 3 * k) }\n  }\n}\n";
    let icn = format!("[Event \"x\"]\n\n{STUDY}\n1. 3,-2>3,4 | 7,5>7,6\n2. 3,4>7,4\n");
    let json = output(&["compile", "-"], STUDY);
    for (name, text, command) in [
        ("a.ich", ladder.as_str(), "play"),
        ("b.ich", pasted, "compile"),
        ("a.icn", &icn, "play"),
        ("a.json", &json, "compile"),
    ] {
        let result = |bytes: &[u8]| output(&[command, &scratch.write(name, bytes)], "");
        let expected = result(text.as_bytes());
        let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let from_paper =
            text.replace("-2", "−2").replacen('*', "×", 1).replace('*', "·").replace(">=", "≥");
        let tabs =
            if name == "a.json" { text.replace(", ", ",\t") } else { text.replace(' ', "\t") };
        let odd = [(" ", "\u{A0}"), (" ", " \u{200B} "), ("\n", "\r")];
        let odd = odd.map(|(plain, odd)| text.replace(plain, odd));
        for variant in
            [windows.clone(), from_paper, tabs, text.trim_end().into()].iter().chain(&odd)
        {
            assert_eq!(result(variant.as_bytes()), expected, "{variant}");
        }
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(result(&Vec::from_iter(windows.encode_utf16().flat_map(order))), expected);
        }
    }
    let latin = ich(&["compile", &scratch.write("c.ich", b"// \xC9tude")]);
    assert!(latin.code == 1 && latin.stderr.contains("Latin-1"));
    let unmarked = Vec::from_iter(STUDY.encode_utf16().flat_map(u16::to_le_bytes));
    let unmarked = ich(&["compile", &scratch.write("c.icn", unmarked)]);
    assert!(unmarked.code == 1 && unmarked.stderr.contains("save it as UTF-8"));
}

#[test]
fn a_fault_after_a_pasted_minus_keeps_its_place_in_json() {
    let text = output(&["compile", "-"], STUDY).replace("3, -2", "−3,\u{A0}−2.5");
    let message = refusal(&text);
    assert!(message.contains("written in full") && message.contains(":4:38\n"), "{message}");
}

#[test]
fn tags_and_comments_stay_comments_in_imported_source() {
    let breaks =
        ["\r", "\n", "\x0B", "\x0C", "\u{85}", "\u{2028}", "\u{2029}", "\x1B[2J", "\u{202E}"];
    let text = breaks.map(|end| format!("a{end}mate")).concat();
    let game = format!("[Event \"{text}\"]\n{STUDY}3,-2>3,4 {{{text}}} 7,5>7,6");
    let source = output(&["import", "-"], &game);
    assert!(
        source
            .chars()
            .all(|c| matches!(c, '\n' | ' '..='~' | '\u{2400}'..='\u{2421}' | '\u{FFFD}')),
        "{source:?}"
    );
    let code = |source: &str| {
        Vec::from_iter(source.lines().map(|line| line.split("//").next().unwrap().trim())).concat()
    };
    assert_eq!(code(&source), code(&output(&["import", "-"], &game.replace(&text, "a"))));
    assert_eq!(source.matches("mate").count(), 2 * breaks.len());
    assert_eq!(moves(&source), moves(&game));
}

/// Each sample comes with what the site's own converter made of it.
#[test]
#[ignore = "reads ../shared"]
fn the_icn_samples_are_read_as_the_site_does_or_refused_with_their_cause() {
    let lacking = [
        ("11", "Black is in check"),
        ("13", "turn order"),
        ("14", "lists no pieces"),
        ("22", "slideLimit"),
    ];
    let expected = fs::read_to_string("../shared/cases/icn/expected.json").unwrap();
    let expected: serde_json::Map<_, _> = serde_json::from_str(&expected).unwrap();
    assert_eq!(expected.len(), 36);
    for (name, site) in &expected {
        let path = format!("../shared/cases/icn/{name}");
        let run = ich(&["compile", &path, "--format", "icn"]);
        let cause =
            lacking.iter().find(|(number, _)| name.starts_with(number)).map(|(_, cause)| *cause);
        if let Some(cause) = cause.or((site["kind"] == "malformed").then_some("error: ")) {
            assert!(run.code == 1 && run.stderr.contains(cause), "{name}: {}", run.stderr);
            continue;
        }
        assert_eq!(run.code, 0, "{name}: {}", run.stderr);
        if site["ok"] == true {
            let word = |value: &Value| value.as_str().unwrap().to_string();
            // What the site writes is the header and the pieces, and then the moves.
            let words = |text: &str| Vec::from_iter(text.split_whitespace().map(String::from));
            let (ours, theirs) = (words(&run.stdout), site["rewritten"].as_str().map(words));
            assert!(theirs.is_none_or(|it| it.starts_with(&ours)), "{name}: {}", run.stdout);
            let end = |at: &Value| format!("{},{}", word(&at[0]), word(&at[1]));
            let play = |one: &Value| {
                let promotion = one["promotion"].as_str().map(|it| format!("={it}"));
                format!(
                    "{}>{}{}",
                    end(&one["from"]),
                    end(&one["to"]),
                    promotion.unwrap_or_default()
                )
            };
            let theirs: Vec<_> = site["moves"].as_array().unwrap().iter().map(play).collect();
            if !theirs.is_empty() {
                assert_eq!(
                    ich(&["play", &path, "--format", "json"]).json()["moves"],
                    json!(theirs)
                );
            }
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn published_positions_survive_import() {
    for name in ["omega2-finite", "omega3-window-120", "omega4-window-120"] {
        let text = fs::read_to_string(format!("../shared/positions/{name}.icn")).unwrap();
        assert_eq!(to_icn(&output(&["import", "-"], &text)).trim(), text.trim());
    }
}

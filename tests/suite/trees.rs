//! Recursive gadgets, and the trees of tiles in draughts.

use serde_json::Value;

use crate::support::{ich, ich_with};

const RULES: [&str; 3] = ["standard", "optional-continuation", "optional-jump"];

/// The file that the first release of `synth` wrote, as it still does where jumps are optional.
fn synth(ordinal: &str, rules: &str) -> String {
    let free = ich(&["synth", ordinal, "--rules", "optional-jump"]).stdout;
    if rules != "standard" {
        return free.replace("optional-jump", rules);
    }
    // A locked tree of rank α is worth 1 + 2·α, and one more if Red is to move.
    let (limit, last) = ordinal.rsplit_once('+').unwrap_or(("0", ordinal));
    let (limit, moves) = match last.parse::<u32>() {
        Ok(moves) => (limit, moves - u32::from(limit == "0")),
        Err(_) => (ordinal, 0),
    };
    let turn = ["black", "red"][usize::from(moves % 2 == 1)];
    format!(
        "game draughts\nuse trees::{{locked-tree}}\n
        position climb {{ {turn} to move  place locked-tree({limit} + {}) }}
        claim climb has value {ordinal}",
        moves / 2
    )
}

fn json(arguments: &[&str], source: &str) -> Value {
    ich_with(&[arguments, &["-", "--format", "json"]].concat(), source).json()
}

/// A file that holds the library's trees itself, with one change.
fn changed(ordinal: &str, rules: &str, old: &str, new: &str) -> String {
    let library = std::fs::read_to_string("library/trees.ich").unwrap();
    assert!(library.contains(old), "{old}");
    let position = synth(ordinal, rules).replace("use trees", "// ");
    library.replace("game draughts\n", "").replace(old, new) + &position
}

#[test]
fn each_ordinal_gets_a_tree_of_its_value() {
    for ordinal in ["1", "2", "5", "ω", "ω·2+3", "ω^2", "ω^ω", "ω^(ω^ω)"] {
        for rules in RULES {
            let claim = &json(&["check"], &synth(ordinal, rules))["claims"][0];
            let found = ["verdict", "value", "upper", "lower"].map(|key| &claim[key]);
            assert_eq!(found, ["conditional", ordinal, "open", "open"], "{rules}");
        }
    }
    for wrong in ["0", "ω + n", "2ω", "1) claim p has value (2"] {
        assert_eq!(ich(&["synth", wrong]).code, 2, "{wrong}");
    }
}

#[test]
fn a_changed_tile_fails() {
    let [standard, stops, free] = RULES;
    let cases = [
        (stops, "place red man at 2 * NE\n", "\n", "the tile for zero does not work"),
        (
            stops,
            "king at fork + NW, fork + NE",
            "man at fork + NW, fork + NE",
            "for limit does not",
        ),
        (stops, "place red man at NE, NW,", "place red king at NE, NW,", "for successor does not"),
        (stops, "place twin(α - 1, 0, 2j + 1, 2m)", "", "for successor does not"),
        (free, "NE, NW, -NE - NW", "NE, NW", "for successor does not"),
        (free, "place red king at NE + NW", "", "the root does not"),
        (standard, "place red king at 2 * NE", "", "for successor does not"),
        (standard, "place lane-of-men(3, 0) at fork", "", "for limit does not"),
        (standard, "place lock(1)", "place red man at -4 * NW", "for successor does not"),
        (stops, "    place twin(α, 0, 2, 2)", "place twin(ω^3, 0, 2, 2)", "give the value ω^3"),
    ];
    for (rules, old, new, words) in cases {
        let claim = &json(&["check"], &changed("ω^2", rules, old, new))["claims"][0];
        let is_told = claim["faults"][0].as_str().is_some_and(|fault| fault.contains(words));
        assert!(claim["verdict"] == "failed" && is_told, "{old}: {claim}");
    }
    // The terms would not rise to the limit.
    let stuck = changed("ω", stops, "twin(α, n + 1,", "twin(α, n,");
    assert_eq!(json(&["check"], &stuck)["claims"][0]["verdict"], "undecided");
}

#[test]
fn a_search_agrees_on_small_trees() {
    for (rules, most) in RULES.into_iter().zip([3, 2, 2]) {
        for value in 1..=most {
            // Two prisoners are enough, and make the position finite.
            let source = changed(
                &value.to_string(),
                rules,
                "place lock(1)",
                "place prisoner at (0, -8), (-4, -12)",
            );
            let found =
                json(&["solve", "--depth", "4"], &source.replace("NW, lock}", "NW, prisoner}"));
            assert!(found["moves"] == value && found["shortest"] == true, "{rules}: {found}");
        }
    }
}

#[test]
fn random_plays_count_down() {
    for (rules, seed) in RULES.into_iter().zip(["1", "2", "3"]) {
        let game = json(&["play", "--seed", seed], &synth("ω·2+3", rules));
        let values: Vec<_> =
            game["values"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
        assert_eq!((values[0], values[values.len() - 1]), ("ω·2+3", "0"));
        let finite: Vec<u32> = values.iter().filter_map(|value| value.parse().ok()).collect();
        assert!(finite.windows(2).all(|pair| pair[0] - pair[1] <= 1), "{values:?}");
    }
}

/// The play goes by the tiles for all arguments, and the window by the gadget itself.
#[test]
#[ignore = "takes 20 s"]
fn a_play_ends_on_a_leaf_of_the_lazy_board_past_2_to_the_700() {
    let source = synth("ω+700", "optional-continuation");
    let game = json(&["play", "--seed", "1"], &source);
    assert_eq!(game["values"].as_array().unwrap().last().unwrap(), "0");
    let last = game["moves"].as_array().unwrap().last().unwrap().as_str().unwrap();
    let taker = last.split('>').next().unwrap();
    assert!(taker.split(',').nth(1).unwrap().len() > 211, "2^700 has 211 digits");
    let seen = json(&["compile", &format!("--window={taker}:{taker}")], &source);
    assert_eq!(seen["pieces"][0]["piece"], "red king");
}

#[test]
fn a_window_holds_what_the_whole_tree_has_there() {
    for (ordinal, rules) in [("5", "optional-jump"), ("9", "standard")] {
        let source = synth(ordinal, rules);
        let whole = json(&["compile"], &source).to_string();
        for window in ["--window=-30,-9:30,40", "--window=-150,70:-10,300", "--window=-9,41:70,99"]
        {
            let [lazy, plain] = [&source, &whole].map(|text| json(&["compile", window], text));
            assert_eq!(lazy, plain);
        }
    }
    let endless = ich_with(&["compile", "-"], &synth("ω", "standard"));
    assert!(endless.code == 1 && endless.stderr.contains("--window"));
}

#[test]
fn a_bad_recursion_is_an_error() {
    let cases = [
        ("place g(n + 1)", "does not end within 200 placements"),
        ("place void at (n, n) if n < 3 { place g(n + 1) }", "on (1, 1), leaves the region"),
    ];
    for (body, words) in cases {
        let source = format!(
            "gadget g(n) within {{ region (n, ..) }} {{ {body} }} position p {{ white to move place g(0) }}"
        );
        let source =
            if body.contains("void") { source } else { source.replace("(n, ..)", "(0, ..)") };
        let run = ich_with(&["show", "-", "--window=0,0:5,5", "--max-expansion", "20000"], &source);
        assert!(run.code == 1 && run.stderr.contains(words), "{}", run.stderr);
    }
}

//! Pieces that a file defines, through every command.

use crate::support::{Scratch, ich_with, output};

const STAIRCASE: &str = include_str!("../../examples/fairy/staircase.ich");

const WAZIR: &str = "\
piece wazir {
    letter \"W\"
    leaps (1, 0)
}

position p {
    white to move
    place white wazir at (0, 0)
}
";

fn moves(source: &str) -> Vec<String> {
    let report = ich_with(&["moves", "-", "--format", "json"], source).json();
    serde_json::from_value(report["moves"].clone()).unwrap()
}

#[track_caller]
fn refuses(source: &str, words: &str) {
    let run = ich_with(&["check", "-"], source);
    assert!(
        run.code == 1 && run.stderr.contains(words) && run.stderr.contains("┌─"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_piece_moves_as_it_is_defined_in_the_plane_and_in_space() {
    assert_eq!(moves(WAZIR), ["0,0>-1,0", "0,0>0,-1", "0,0>0,1", "0,0>1,0"]);
    assert_eq!(moves(&format!("game chess-3d\n{WAZIR}")).len(), 6);
    assert_eq!(moves(&WAZIR.replace("(1, 0)", "(7, 100), (100, 7), (5, 5)")).len(), 12);
}

#[test]
fn a_wrong_definition_is_refused_at_its_place() {
    for (old, new, words) in [
        ("(1, 0)", "(0, 0)", "from 1 to 100 squares"),
        ("(1, 0)", "(1, 99999999999999999999)", "from 1 to 100 squares"),
        ("leaps (1, 0)", "", "needs from 1 to 16 leaps"),
        ("leaps (1, 0)", "circles (1, 0)", "eight directions"),
        ("letter \"W\"", "", "needs a letter"),
        ("\"W\"", "\"<b\"", "needs a letter"),
        ("\"W\"", "\"q\"", "built in"),
        ("\"W\"", "\"W\" letter \"V\"", "said twice"),
        ("\"W\"", "\"W\" picture \"M0 0 L1 1'/><script>\"", "a picture is"),
        ("\"W\"", "\"W\" picture \"M0 0 L1\"", "a picture is"),
        ("piece wazir", "piece Wazir_2", "from a to z"),
        ("piece wazir", "piece rook", "already has a meaning"),
        ("white wazir", "white wazr", "did you mean `wazir`?"),
        ("white wazir", "white amazon", "`use fairy::amazon`"),
        ("white to move", "white to move\n black pases", "did you mean `passes`"),
        ("place white wazir", "place wazir", "a piece has a colour"),
        ("white to move", "game draughts  red to move", "draughts has no fairy pieces"),
    ] {
        refuses(&WAZIR.replace(old, new), words);
    }
    let twin = "piece twin { letter \"w\"  leaps (2, 0) }  gadget g { place black twin at (0, 0) }";
    refuses(&format!("{WAZIR}{twin}"), "have the same letter");
}

#[test]
fn a_name_and_a_letter_mean_the_piece_that_their_module_sees() {
    let folder = Scratch::with(&[
        ("pair.ich", "gadget pair { diagram \"\"\"\n NR \n\"\"\" }"),
        ("own.ich", "piece camel { letter \"C\"  leaps (9, 1) }  gadget own { diagram \"\"\"\n .C. \n\"\"\" }"),
        (
            "main.ich",
            "use fairy::*  use pair::pair  use own::own
             position p { white to move  place pair  place own at (0, 1)  diagram at (0, 2) \"\"\"\n NR . ob \n\"\"\" }",
        ),
    ]);
    let json = folder.run(0, "compile main.ich").json();
    let pieces = json["pieces"].as_array().unwrap().iter().map(|it| it["piece"].as_str().unwrap());
    let expected =
        ["white knight", "white knightrider", "white rook", "white camel", "neutral obstacle"];
    assert_eq!(Vec::from_iter(pieces), expected);
    assert_eq!(json["definitions"][0]["leaps"], serde_json::json!([[9, 1]]));
    folder.says(
        2,
        "compile main.ich --format icn",
        "no piece with the letter and the moves of the camel",
    );
    folder.replace("main.ich", "place pair", "place black camel at (9, 9)");
    folder.says(1, "compile main.ich", "two different pieces are called `camel`");
}

#[test]
fn the_new_words_are_still_free_to_be_names() {
    let source = "
        gadget obstacle { place white rook at (0, 0) }
        gadget neutral { place white rook at (1, 1) }
        gadget red { place white rook at (2, 2) }
        line draw { white rook (0, 0) -> (0, 9) }
        line after { black pawn (50, 0) -> (50, -1) }
        line unmoved { white rook (1, 1) -> (1, 9) }
        let piece = 50  let letter = 0
        position royal {
            white to move
            place obstacle at (0, 0)  place neutral  place red mirrored at (0, 0)
            place black pawn at (piece, letter)
        }
        claim royal delays 2 { draw after unmoved }";
    assert!(output(&["play", "-"], source).contains("white rook   1,1>1,9"));
}

#[test]
fn one_process_keeps_two_pieces_of_one_name_apart() {
    let verdicts = |size: &str| {
        let source = format!(
            "piece x {{ letter \"X\"  leaps {size} }}
             position p {{
                 white to move
                 place void at (.., ..)  clear (0, 0), (3, 1), (6, 2)
                 place black king at (0, 0)  place white x at (6, 2)
             }}
             claim p has value 1"
        );
        let outcome = ich::check(&source).unwrap().pop().unwrap();
        (outcome.verdict() == ich::Verdict::Proved, outcome.digest().to_owned())
    };
    let [first, other, again] = ["(3, 1)", "(3, 2)", "(1, 3)"].map(verdicts);
    assert!(first.0 && !other.0 && first.1 != other.1);
    assert_eq!(first, again);
}

#[test]
fn a_proof_says_how_its_pieces_move_and_holds_for_no_others() {
    let folder = Scratch::with(&[("s.ich", STAIRCASE)]);
    folder.run(0, "check s.ich --strict --emit-proof proofs --emit-lean lean");
    let (proof, verify) = ("proofs/001-staircase.proof", "verify proofs/001-staircase.proof");
    folder.says(
        0,
        verify,
        "The centaur leaps (1, 0), (1, 1), (2, 1).\n  The knightrider rides (2, 1).",
    );
    assert!(
        folder
            .read("lean/Claims/staircase_value.lean")
            .contains("{ leaps := [], rides := [(2, 1)] }")
    );
    let (text, sizes) = (folder.read(proof), "\n2 3 1 0 1 1 2 1 0 0 1 2 1\n");
    for (old, new, code, words) in [
        (sizes, "\n2 3 1 0 1 1 2 1 0 1 2 1 0\n", 1, "rejected"),
        (sizes, "\n2 2 1 0 1 1 0 0 1 2 1\n", 1, "rejected"),
        (sizes, "\n2 3 1 1 1 0 2 1 0 0 1 2 1\n", 1, "out of order"),
        ("\"name\":\"centaur\"", "\"name\":\"zebra\"", 1, "out of order"),
        ("\"name\":\"centaur\"", "\"name\":\"bishop\"", 1, "already has a meaning"),
    ] {
        folder.write(proof, &text);
        folder.replace(proof, old, new);
        folder.says(code, verify, words);
    }
}

#[test]
fn json_and_source_carry_the_definitions() {
    let source = WAZIR
        .replace("leaps (1, 0)", "leaps (1, 0)\n    picture \"rook\", \"M10 10 L90 10 L50 79 Z\"");
    let json = output(&["compile", "-"], &source);
    let imported = output(&["import", "-", "--name", "p"], &json);
    assert_eq!(imported, source);
    assert_eq!(output(&["fmt", "-"], &source.replace("    ", " ")), source);
    let folder = Scratch::with(&[("a.ich", &source), ("b.icn", "w 1 AM0,0"), ("c.json", &json)]);
    folder.says(1, "diff a.ich b.icn", "white wazir → white amazon");
    folder.run(0, "diff a.ich c.json");
    folder.replace("c.json", "[[1, 0]]", "[[0, 0]]");
    folder.says(1, "show c.json", "from 1 to 100 squares");
}

#[test]
fn every_figure_has_the_piece() {
    let source = "w 1 RQ0,0|nr5,1|ob1,1";
    assert!(output(&["show", "-"], source).contains("  .  ob   .   .   .  nr"));
    for (format, words) in [
        ("svg", "<g id=\"white-royal-queen\""),
        ("tikz", "\\put\\ichwhiteroyalXqueen"),
        ("html", "\"black knightrider\":[{\"path\""),
    ] {
        assert!(output(&["render", "-", "--format", format], source).contains(words), "{format}");
    }
}

#[test]
fn solve_covers_every_ride_and_fight_declines() {
    let folder = Scratch::with(&[
        ("net.icn", "w 1 k0,0|R-1,5|R1,5|R7,9|ca90,90"),
        ("blocked.icn", "w 1 k0,0|R-1,5|R1,5|R7,9|nr2000,1003|nr2000,997"),
        ("small.icn", "w 1 1,8,1,8 K3,4|AM8,6|k1,1"),
    ]);
    folder.says(0, "solve net.icn --depth 1", "White mates in 1 move");
    assert_eq!(folder.run(0, "solve small.icn --depth 3 --format json").json()["shortest"], true);
    let report = folder.run(0, "solve blocked.icn --depth 1 --format json").json();
    assert!(report["line"][0] != "7,9>0,9" && report["verdict"] != "undecided", "{report}");
    folder.says(
        2,
        "fight net.icn --window=-3,-3:3,3 --attacker white --mate",
        "not with the camel",
    );
}

#[test]
fn a_hyphen_after_an_orthodox_piece_is_still_a_minus() {
    let source = "position p { white to move  place white rook at (-1, -2) }
                  claim p delays 1 { let a = (1, 2)  white rook-a -> (-1, 3) }";
    assert!(output(&["play", "-"], source).contains("-1,-2>-1,3"));
    let named = ich_with(&["check", "-"], "piece rook-a { letter \"A\"  leaps (1, 0) }");
    assert!(named.stderr.contains("cannot begin with `rook-`"), "{}", named.stderr);
}

#[test]
fn a_long_definition_keeps_its_attributes() {
    let comments = "// So long a block is read statement by statement.\n".repeat(400);
    let source = format!(
        "piece d {{ letter \"D\"\n{comments}leaps (2, 0) }}
         position p {{ white to move  place white d at (0, 0) }}"
    );
    assert!(output(&["moves", "-"], &source).starts_with("White has 4 moves"));
}

#[test]
fn a_fight_minds_only_the_pieces_on_its_board() {
    let source = "use fairy::zebra
        piece far { letter \"F\"  leaps (100, 1) }
        position other { white to move  place white far at (0, 0) }
        position striped { white to move  place white zebra at (0, 0)  place black pawn at (44, 5) }
        position p { black to move  place white rook at (40, 0)  place black pawn at (44, 5) }
        claim p delays 1 { black pawn (44, 5) -> (44, 4)  white rook (40, 0) -> (41, 0) }";
    let folder = Scratch::with(&[("a.ich", source)]);
    let fight = "fight a.ich --window=0,0:50,7 --attacker white --capture=44,5";
    folder.run(0, &format!("{fight} --line"));
    folder.says(2, &format!("{fight} --position striped"), "not with the zebra");
}

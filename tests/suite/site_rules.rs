//! The special rules of infinitechess.org, through every command.

use serde_json::Value;

use crate::support::{Scratch, ich_with, output};

/// Every field that ICN has, with a castling, a double step, en passant and a promotion.
const GAME: &str = "\
[Event \"Test\"]
[Result \"1-0\"]

w 9,9 3/100 7 (6,16;q,am|1) _,20,-5,_ (checkmate|checkmate,koth) Squares:0,0|1,2 Rays:0,0>1,0 \
K5,1+|R9,1+|P2,5|p3,7+|k15,15|rc-9,12|ob0,0|vo1,1

7. 5,1>7,1 {safe} | 3,7>3,5
8. 2,5>3,6=AM
";

const END: &str = "b 0/100 8 (6,16;q,am|1) _,20,-5,_ (checkmate|checkmate,koth) \
                   Squares:0,0|1,2 Rays:0,0>1,0 k15,15|rc-9,12|ob0,0|vo1,1|AM3,6|R6,1|K7,1\n";

fn moves(icn: &str, then: &str) -> Value {
    let mut arguments = vec!["moves", "-", "--ply", "end", "--format", "json"];
    arguments.extend(["--then", then].into_iter().filter(|_| !then.is_empty()));
    ich_with(&arguments, icn).json()
}

#[track_caller]
fn is_illegal(icn: &str, then: &str, words: &str) {
    let run = ich_with(&["moves", "-", "--then", then], icn);
    assert!(run.code == 1 && run.stderr.contains(words), "{}", run.stderr);
}

#[test]
fn icn_comes_back_as_it_went_in() {
    assert_eq!(output(&["play", "-", "--format", "icn"], GAME), GAME);
    let start = GAME.split("\n7. ").next().unwrap();
    assert_eq!(output(&["compile", "-", "--format", "icn"], start), start);
    assert!(output(&["compile", "-", "--format", "icn", "--ply", "end"], GAME).ends_with(END));
    let earlier = output(&["compile", "-", "--format", "icn", "--ply", "2"], GAME);
    assert!(earlier.starts_with("[Event \"Test\"]\n\nw 3,6 0/100 8 "), "{earlier}");
    let boxed = "[Variant \"Chess\"]\n\nw 1 K3,2|k1,8|N8,1\n";
    assert_eq!(output(&["compile", "-", "--format", "icn"], boxed), boxed);
    assert!(
        output(&["compile", "-", "--format", "icn", "--then", "8,1>7,3"], boxed)
            .contains(" 1,8,1,8 ")
    );
}

#[test]
fn json_and_source_keep_the_rules() {
    let folder = Scratch::with(&[("game.icn", GAME)]);
    folder.run(0, "import game.icn -o game.ich");
    folder.run(0, "compile game.icn -o game.json");
    insta::assert_snapshot!(folder.read("game.ich") + &folder.read("game.json"));
    folder.run(0, "fmt --check game.ich");
    for file in ["game.ich", "game.json"] {
        folder.run(0, &format!("diff game.icn {file}"));
        let then = "--then 5,1>7,1|3,7>3,5|2,5>3,6=am";
        folder.says(0, &format!("compile {file} --format icn {then}"), "|AM3,6|R6,1|K7,1|");
    }
    folder.replace("game.ich", "draw after 100", "draw after 50");
    folder.says(1, "diff game.icn game.ich", "now `draw after 50 from 3`");
}

#[test]
fn a_played_position_of_source_keeps_its_families_in_icn() {
    let source =
        "position p { white to move  place white pawn at (0..3, 2)  unmoved at (0..2, 2) }";
    let icn = output(&["compile", "-", "--format", "icn", "--then", "1,2>1,4"], source);
    assert_eq!(icn, "b 1,3 1 P0,2+|P1,4|P2,2\n");
}

#[test]
fn a_page_has_all_that_a_special_move_changes() {
    let page = output(&["render", "-", "--format", "html"], GAME);
    assert!(page.contains(r#""also":[[[6,1],"white rook"],[[9,1],null]]"#));
    assert!(page.contains(r#""also":[[[3,5],null],[[3,6],"white amazon"]]"#));
}

#[test]
fn the_rules_are_off_unless_a_file_asks() {
    is_illegal("w 1 K5,1|R9,1+|P2,7", "5,1>7,1", "does not move");
    is_illegal("w 1 K5,1|R9,1+|P2,7", "2,7>2,9", "does not move");
    is_illegal("w 1 K5,1|R9,1+|P2,7", "2,7>2,8=Q", "no promotion");
    let two = "position p { white to move  place white king at (0, 0), (5, 5) }";
    assert!(ich_with(&["moves", "-"], two).stderr.contains("king"));
    let asked = two.replace("place", "white has several kings  place");
    assert!(output(&["moves", "-"], &asked).starts_with("White has 16 moves"));
}

#[test]
fn says_why_a_special_move_is_illegal() {
    for (icn, then, words) in [
        ("w 1 (8|1) P2,7", "2,7>2,8", "must promote"),
        ("w 1 (8|1) P2,7", "2,7>2,8=K", "cannot promote to that piece"),
        ("w 1 K5,1+|R9,1+|r5,9", "5,1>7,1", "out of check"),
        ("w 1 K5,1+|R9,1+|r6,9", "5,1>7,1", "through check"),
        ("w 1 K5,1+|R9,1+|k0,9", "9,1>9,2|0,9>0,8|9,2>9,1|0,8>0,9|5,1>7,1", "does not move"),
        ("w 1 RQ0,0|r1,9", "0,0>1,0", "the royal-queen on (1, 0) would be in check"),
        ("w 1 HU0,0|vo3,0", "0,0>7,0", "every way to that square is blocked"),
        ("w 1 HU0,0|R1,1", "1,1>1,1000000000000000000000000", "at most 24 digits"),
        ("w 99/100 1 K0,0|k5,5", "0,0>0,1|5,5>5,6", "the move rule has ended the game"),
    ] {
        is_illegal(icn, then, words);
    }
}

#[test]
fn a_game_ends_by_its_own_conditions() {
    for (icn, then, status) in [
        ("w 99/100 1 K0,0|P3,3|k9,9", "0,0>0,1", "draw"),
        ("w 99/100 1 K0,0|P3,3|k9,9", "3,3>3,4", "normal"),
        ("w 99/100 1 k0,0|R-1,5|R1,5|R7,9", "7,9>0,9", "checkmate"),
        ("w 1 royalcapture R0,0|k0,5|k9,9", "0,0>0,5", "lost"),
        ("w 1 allroyalscaptured R0,0|k0,5|k9,9", "0,0>0,5", "normal"),
        ("w 1 allroyalscaptured R0,0|k0,5|p9,9", "0,0>0,5", "lost"),
        ("b 1 (checkmate|allpiecescaptured) r0,0|P0,5|k9,9", "0,0>0,5", "lost"),
        ("w 1 koth K3,3|k9,9", "3,3>4,4", "lost"),
    ] {
        assert_eq!(moves(icn, then)["status"], status, "{icn}");
    }
}

#[test]
fn endless_moves_come_as_families() {
    let texts = |icn| output(&["moves", "-"], icn);
    assert!(texts("w 1 HU0,0").contains("white huygen (0, 0) -> (n, 0) for n >= 1 and n prime"));
    assert_eq!(moves("w 1 HU0,0", "")["families"][0]["prime"], true);
    let both = "piece w { letter \"W\"  leaps (2, 0), (2, 1)  rides (1, 0) }
                position p { white to move  place white w at (0, 0) }";
    assert!(texts(both).starts_with("White has 8 moves and 4 families"), "{}", texts(both));
    // A royal queen may cross the rook's file, but not stop on it.
    let crossing = texts("w 1 RQ0,0|r5000,7");
    assert!(
        crossing.contains("(n, 0) for n >= 1 and n <= 4999")
            && crossing.contains("(n, 0) for n >= 5001"),
        "{crossing}"
    );
    assert!(ich_with(&["moves", "-"], "w 1 RQ0,0|hu4,0").stderr.contains("follow no pattern"));
}

#[test]
fn solve_is_exact_or_undecided() {
    let solved = |icn: &str, depth, side| {
        let report =
            ich_with(&["solve", "-", "--depth", depth, "--side", side, "--format", "json"], icn)
                .json();
        format!("{} {} {}", report["verdict"], report["moves"], report["line"][0]).replace('"', "")
    };
    // A queen would stalemate.
    assert_eq!(solved("w 1 (8|1) 1,8,1,8 K3,6|P3,7|k1,7", "2", "white"), "mate 2 3,7>3,8=R");
    assert_eq!(solved("b 1 (8|1) 1,8,1,8 k3,3|p3,2|K1,2", "2", "black"), "mate 2 3,2>3,1=r");
    assert_eq!(solved("w 1 (8;q|1) 1,8,1,8 K3,6|P3,7|k1,7", "1", "white"), "none null null");
    assert_eq!(
        solved("w 98/100 1 (8|1) 1,8,1,8 K3,6|R3,8|k1,6|p8,7", "1", "white"),
        "mate 1 3,8>1,8"
    );
    assert_eq!(solved("b 1 koth k2,2|K9,9", "2", "black"), "mate 2 2,2>3,3");
    // The mate is 500 squares down a rank. With a second black king the search does not follow it so far.
    let long = "w 1 k0,0|R-1,5|R1,5|R500,9|ob9,99";
    assert_eq!(solved(long, "1", "white"), "mate 1 500,9>0,9");
    assert_eq!(solved(&format!("{long}|k70,90"), "1", "white"), "undecided null null");
    // A mate in two comes on the third ply.
    let ladder = |count| format!("w {count}/100 1 1,8,1,8 k5,7|R1,6|R2,1|K8,1");
    for (count, depth, answer) in [(0, "60", "mate 2"), (97, "60", "mate 2"), (98, "2", "none")] {
        assert!(solved(&ladder(count), depth, "white").starts_with(answer), "{count}");
    }
    // Black's one defence is as far off: the bishop's diagonal ends on the knight that would mate.
    let far = "b 1 k0,0|vo-1,-1|vo-1,0|vo-1,1|vo0,-1|vo1,-1|vo1,0|vo1,1|vo0,1|N3,3|b503,503|vo504,504|vo502,504|vo504,502";
    assert_eq!(solved(&format!("{far}|ob9,99"), "1", "white"), "none null null");
    assert_eq!(
        solved(&far.replace("b 1", "b 1 checkmate,koth"), "1", "white"),
        "undecided null null"
    );
}

#[test]
fn what_lacks_a_rule_names_it() {
    for (statement, rule) in [
        ("white promotes on 8", "promotion"),
        ("unmoved at (0, 0)", "the double step and castling"),
        ("en passant at (3, 3)", "en passant"),
        ("draw after 100", "the move rule"),
        ("black wins by koth", "other ways to win"),
        ("white has several kings", "several kings"),
        ("place neutral obstacle at (5, 5)", "the obstacle"),
        ("place white rose at (5, 5)", "the rose"),
        ("diagram at (5, 5) \"\"\"\n hu \n\"\"\"", "the huygen"),
        ("place black royal-queen at (5, 9)", "the royal-queen"),
    ] {
        let position = format!(
            "use fairy::*\nposition p {{ white to move  place white pawn at (0, 0)  {statement} }}"
        );
        output(&["moves", "-"], &position);
        for item in ["claim p has value 1", "lemma l has no value { place p }"] {
            let run = ich_with(&["check", "-"], &format!("{position}\n{item}"));
            assert!(
                run.code == 1 && run.stderr.contains(&format!("cannot use {rule}:")),
                "{}",
                run.stderr
            );
        }
    }
    let folder = Scratch::with(&[("a.icn", "w 1 P0,0+|k5,5|HU9,1")]);
    folder.says(
        2,
        "reach a.icn --from=0,0 --to=0,5",
        "`reach` cannot take a position with the huygen",
    );
    folder.says(
        2,
        "fight a.icn --window=0,0:7,7 --attacker white --mate",
        "`fight` cannot take a position with the huygen",
    );
    folder.says(
        2,
        "compile a.icn --window=0,0:9,9 --wall",
        "`--wall` cannot take a position with the huygen",
    );
}

#[test]
#[ignore = "reads ../shared"]
fn agrees_with_the_site_on_each_of_its_cases() {
    let text = std::fs::read_to_string("../shared/cases/site-rules.json").unwrap();
    let cases: Vec<Value> = serde_json::from_str(&text).unwrap();
    assert!(cases.len() > 150);
    for case in cases {
        let (icn, name) = (case["icn"].as_str().unwrap(), &case["name"]);
        if let Some(depth) = case.get("searched_to").map(Value::to_string) {
            let run = ich_with(
                &["solve", "-", "--ply", "end", "--depth", &depth, "--format", "json"],
                icn,
            );
            assert_eq!(run.json()["moves"], case["mate_in"], "{name}");
            continue;
        }
        let mut found = moves(icn, "");
        found["moves"].as_array_mut().unwrap().sort_by(|a, b| a.as_str().cmp(&b.as_str()));
        assert_eq!(
            [&found["status"], &found["moves"]],
            [&case["status"], &case["legal_moves"]],
            "{name}"
        );
        assert_eq!(found["families"], Value::Array(Vec::new()), "{name}");
    }
}

#[test]
fn each_end_of_a_game_has_its_own_words() {
    let (hill, climb) = ("w 1 checkmate,koth K4,3|R1,3|k9,3", "--then=4,3>4,4");
    assert!(output(&["play", "-", climb], hill).contains("Black has lost after"));
    assert!(output(&["solve", "-", "--depth=1"], hill).ends_with(" wins\n"));
    assert_eq!(output(&["solve", "-", "--depth=1", climb], hill), "Black has lost.\n");
    let drawn = ich_with(&["play", "-", "--then=5,1>5,2", "--format=json"], "w 1/2 1 K5,1|k5,8");
    assert_eq!(drawn.json()["result"], "draw");
    let folder = Scratch::with(&[("hill.icn", hill)]);
    folder.run(0, &format!("compile hill.icn {climb} -o won.json"));
    folder.says(0, "compile won.json -o won.icn", "cannot say that the last move won");
    folder.says(0, "import won.json", "cannot say that the last move won");
    folder.says(1, "diff won.json won.icn", "no longer `the game is won`");
}

#[test]
fn en_passant_goes_with_its_pawn() {
    let icn = |arguments: &[&str], text| {
        ich_with(&[&["compile", "-", "--format=icn"], arguments].concat(), text).stdout
    };
    let passed = "b 20,3 1 P20,4|p21,4";
    assert_eq!(icn(&["--window=21,0:25,5"], passed), "b 1 p21,4\n");
    assert!(icn(&["--window=20,0:25,5"], passed).starts_with("b 20,3 1 "));
}

#[test]
fn diff_compares_rules_whatever_their_order() {
    let folder = Scratch::with(&[
        ("a.icn", "w 1 (8,16;n,q|1) koth,royalcapture P1,2+|P2,2+|P3,2+"),
        ("b.icn", "w 1 (16,8;q,n|1) royalcapture,koth P1,2+|P2,2+|P3,2+"),
        ("c.icn", "w 1 (16,8;q,n|1) royalcapture,koth P1,2|P2,2+|P3,2+"),
    ]);
    folder.run(0, "diff a.icn b.icn");
    folder.says(1, "diff a.icn c.icn", "no longer `unmoved at (1, 2)`\n");
}

#[test]
fn an_import_loads_and_keeps_its_comments() {
    let game = "w 1 K5,1+|R8,1+|AM6,2|P5,2|P7,2|k5,8 5,1>7,1{a fine move}|5,8>5,7";
    let folder = Scratch::with(&[("amazon.icn", game)]);
    folder.run(0, "import amazon.icn -o amazon.ich");
    folder.run(0, "diff amazon.icn amazon.ich");
    folder.run(0, "fmt --check amazon.ich");
    assert!(folder.read("amazon.ich").contains("// 5,1>7,1: a fine move"));
}

/// The black king's way out is to take the hawk, which opens the rank. The far knights keep the
/// searches for mates from finding it before the lower bounds are asked.
#[test]
fn solve_sees_a_castling_that_the_black_king_makes_possible() {
    let source = "use fairy::hawk
        piece comb { letter \"CO\"  leaps (3, 0), (3, 1), (3, 2) }
        position p {
            white to move
            place white king at (0, 0)
            place white comb at (100, 0)
            place white knight at (50, 0), (-225..=-200, 1000)
            place white hawk at (4, 0)
            place white rook at (3, 20), (9, -20)
            place black king at (4, 1)
            unmoved at (0, 0), (100, 0)
        }";
    assert!(output(&["solve", "-", "--depth=3"], source).starts_with("White mates in 3"));
}

#[test]
fn solve_hunts_a_royal_centaur() {
    assert!(output(&["solve", "-", "--depth=1"], "w 1 rc0,0|K5,5").starts_with("White cannot"));
    let found = output(&["solve", "-", "--depth=3"], "w 1 rc0,0|AM3,6|AM-1,4");
    assert!(found.starts_with("White mates in 3 moves, and in no fewer"), "{found}");
}

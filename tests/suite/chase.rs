//! Backgrounds, matrices, and the trees of any value that are made of them.

mod solver;

use serde_json::Value;

use crate::support::{Scratch, ich, ich_with};
use solver::{Solver, WINDOW};

const TILES: &str = include_str!("../../library/tiles.ich");
const MATRIX: &str = include_str!("../../library/matrix.ich");

const CHESS: [&str; 2] = ["--game", "chess"];
const DRAUGHTS: [[&str; 2]; 2] = [["--rules", "standard"], ["--rules", "optional-continuation"]];

fn synth(ordinal: &str, game: [&str; 2]) -> String {
    ich(&[&["synth", ordinal], &game[..]].concat()).stdout
}

fn json(arguments: &[&str], source: &str) -> Value {
    ich_with(&[arguments, &["-", "--format", "json"]].concat(), source).json()
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect()
}

#[track_caller]
fn assert_proved(ordinal: &str, game: [&str; 2]) {
    let source = synth(ordinal, game);
    let claim = &json(&["check"], &source)["claims"][0];
    let found = ["verdict", "value", "upper", "lower"].map(|key| &claim[key]);
    assert_eq!(found, ["proved", ordinal, "proved", "proved"], "{game:?} {claim}");
    assert!(source.lines().count() < 40);
}

#[test]
fn each_ordinal_gets_a_position_that_is_proved() {
    ["1", "100", "ω^(ω^ω)·2+ω·3+7"].iter().for_each(|it| assert_proved(it, CHESS));
    for ordinal in ["1", "2", "5", "ω", "ω+1", "ω·2+4", "ω^2", "ω^(ω^ω)+500"] {
        DRAUGHTS.iter().for_each(|game| assert_proved(ordinal, *game));
    }
    for (arguments, words) in [
        (["ω+10001", "--game", "chess"].as_slice(), "finite part of the value is at most 10000"),
        (&["0", "--game", "chess"], "must be positive"),
        (&["1", "--game", "chess", "--rules", "standard"], "only for draughts"),
    ] {
        let run = ich(&[&["synth"], arguments].concat());
        assert!(run.code == 2 && run.stderr.contains(words), "{}", run.stderr);
    }
}

#[test]
#[ignore = "takes 20 s"]
fn more_ordinals_are_proved_in_chess() {
    for ordinal in ["ω", "ω+1", "ω+18", "ω+19", "ω·2+21", "ω^2", "ω^4", "ω^5", "ω^ω", "10000"]
    {
        assert_proved(ordinal, CHESS);
    }
}

#[test]
fn the_ladders_encode_every_tree() {
    let source = "game draughts use ladders::* position p { black to move place ladders(0) } claim p encodes trees";
    assert_eq!(json(&["check"], source)["claims"][0]["verdict"], "proved");
}

#[test]
fn another_value_fails() {
    for (game, ordinal, claimed) in
        [(CHESS, "7", "8"), (CHESS, "7", "at most 6"), (DRAUGHTS[0], "ω^2", "ω^2 + 1")]
    {
        let source = synth(ordinal, game)
            .replace(&format!("has value {ordinal}"), &format!("has value {claimed}"));
        let claim = &json(&["check"], &source)["claims"][0];
        let words = format!("the position is worth {ordinal}, not ");
        assert!(
            claim["verdict"] == "failed" && texts(&claim["faults"])[0].starts_with(&words),
            "{claim}"
        );
    }
}

#[test]
fn a_wrong_tree_is_refused_with_its_reason() {
    let cases = [
        ("background black pawn\n    matrix", "matrix", "needs a `background`"),
        ("5 * DOWN, 3 * RIGHT", "4 * DOWN, 3 * RIGHT", "the cells of this matrix overlap"),
        ("(α[n], 0, j, 2j + 1)", "(α[n], 0, j, 2j)", "two cells may overlap"),
        ("children(α - 1, 0", "children(α, 0", "has no smaller rank"),
        ("children(α, n + 1", "children(α, n", "may not lead down a tree"),
        ("x + y >= 48j - 7", "x + y >= 48j - 6", "the cell of this edge leaves the region"),
        ("x + y >= 48j - 7", "48j - 7 <= x + y <= 48j + 40", "this placement leaves the region"),
        ("edge i -> j", "edge j -> i", "does not lead from a node to a greater one"),
        ("edge i -> j", "edge i -> j  place black rook at (48j, 0)", "only if it places no pieces"),
        ("place children(α, 0, 0, 1)", "edge 0 -> 1", "only a recursive gadget can make edges"),
        (
            "place throne at (-20, -10)\n    place approach(max",
            "place throne at (20, -20)\n    place approach(max",
            "sealed in one room",
        ),
        ("place gate at (0, 0)", "place bare at (0, 0)", "no runner ahead"),
        (
            "cross-cell, edge-cell by",
            "edge-cell, edge-cell by",
            "the white king has no sure answer",
        ),
    ];
    for (old, new, words) in cases {
        assert!(MATRIX.contains(old), "{old}");
        let (library, source) = (MATRIX.replace(old, new), synth("ω^2", CHESS));
        let folder = Scratch::with(&[("matrix.ich", &library), ("main.ich", &source)]);
        let run = ich(&["check", &folder.path("main.ich")]);
        assert!(run.code == 1 && run.stderr.contains(words), "{new}: {}", run.stderr);
    }
}

/// A matrix that is cut off after a few nodes, with a stop at each leaf and at the end of each row.
fn finite_tree(parents: &[usize], value: u32) -> String {
    let mut cells = String::new();
    for (i, j) in (0..=parents.len()).flat_map(|i| (i..=parents.len() + 1).map(move |j| (i, j))) {
        let cell = match parents.get(j.wrapping_sub(1)) {
            _ if i == j => ["leaf", "node-cell"][usize::from(parents.contains(&i))],
            None => "end",
            Some(parent) => ["cross-cell", "edge-cell"][usize::from(*parent == i)],
        };
        cells += &format!("place {cell} at {i} * 5 * DOWN + {j} * 3 * RIGHT\n");
    }
    format!(
        "use tiles::{{NW, approach, chased, corridor, crest, stop, throne}}
        use matrix::{{DOWN, RIGHT, ROOT, node-cell, cross-cell, edge-cell}}
        gadget dead-stop {{ clear (-3, 5)  place approach(2) at 2 * NW  place stop }}
        gadget leaf {{ place corridor at RIGHT - 2 * DOWN, RIGHT - DOWN  place dead-stop at RIGHT }}
        gadget end {{ place crest at -DOWN  place dead-stop }}
        position tree {{
            black to move
            background black pawn
            place throne at (-20, -10)
            {cells}
            place chased at ROOT
        }}
        claim tree has value {value}"
    )
}

fn solved(path: &str, source: &str, most: u32) -> u32 {
    let position = ich_with(&["compile", path, WINDOW], source).json();
    let solve = move || Solver::new(&position).value(most);
    std::thread::Builder::new().stack_size(64 << 20).spawn(solve).unwrap().join().unwrap()
}

#[track_caller]
fn assert_agree(source: &str, value: u32) {
    assert_eq!(solved("-", source, 2 * value), value, "{source}");
    assert_eq!(json(&["check"], source)["claims"][0]["verdict"], "proved", "{source}");
}

/// An edge from i to j takes 96(j - i) + 64 moves.
#[test]
fn finite_trees_agree_with_a_separate_solver() {
    assert_agree(&finite_tree(&[0], 160), 160);
    assert_agree(include_str!("../../examples/trees/binary.ich"), 33);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..6 {
        let tree = random_forks(&mut rng, 3);
        let source =
            format!("use forks::* position p {{ black to move place binary-tree({tree}) }}");
        let value = solved("-", &source, 999);
        assert_agree(&format!("{source} claim p has value {value}"), value);
    }
}

fn random_forks(rng: &mut fastrand::Rng, depth: u32) -> String {
    match depth > 0 && rng.u8(..4) > 0 {
        true => {
            format!("split({}, {})", random_forks(rng, depth - 1), random_forks(rng, depth - 1))
        }
        false => "leaf".into(),
    }
}

#[test]
#[ignore = "takes 20 s"]
fn deeper_finite_trees_agree_with_a_separate_solver() {
    assert_agree(&finite_tree(&[0, 0], 256), 256);
    assert_agree(&finite_tree(&[0, 1], 320), 320);
}

#[test]
fn finite_values_in_draughts_agree_with_solve() {
    for (value, game) in (1..=4).flat_map(|value| DRAUGHTS.map(|game| (value, game))) {
        // The window holds three prisoners, and all the way to the trap.
        let cut = json(&["compile", "--window=-16,-20:9,66"], &synth(&value.to_string(), game));
        let found = json(&["solve", "--depth", "5"], &cut.to_string());
        assert!(found["moves"] == value && found["shortest"] == true, "{game:?}: {found}");
    }
}

/// `ICH_PIECES=all` tries every piece of every tile, and each pawn that stands next to an empty square.
#[test]
#[ignore = "takes a minute"]
fn without_one_piece_of_a_tile_there_is_no_proof_or_no_difference() {
    let rows: Vec<_> = TILES.lines().collect();
    let letter = |row: usize, at: usize| {
        rows.get(row)
            .filter(|it| {
                it.len() > 8 && !it.contains(char::is_alphanumeric)
                    || it.trim().split(' ').all(|it| it.len() == 1)
            })
            .and_then(|it| it.as_bytes().get(at).copied())
    };
    let is_by_gap = |row: usize, at: usize| {
        (row - 1..=row + 1)
            .any(|row| [at - 2, at, at + 2].iter().any(|at| letter(row, *at) == Some(b'.')))
    };
    let squares = (1..rows.len()).flat_map(|row| (8..rows[row].len()).map(move |at| (row, at)));
    let is_piece = |(row, at): &(usize, usize)| match letter(*row, *at) {
        Some(b'-') => is_by_gap(*row, *at),
        other => other.is_some_and(|it| it.is_ascii_alphabetic()),
    };
    let mut pieces: Vec<_> = squares.filter(is_piece).collect();
    if std::env::var("ICH_PIECES").is_err() {
        fastrand::Rng::with_seed(1).shuffle(&mut pieces);
        pieces.truncate(16);
    }
    let (tree, mut harmless) = (finite_tree(&[0, 0], 256), 0);
    for (row, at) in &pieces {
        let mut lines = Vec::from_iter(rows.iter().map(|it| it.to_string()));
        lines[*row].replace_range(*at..=*at, ".");
        let (tiles, endless) = (lines.join("\n"), synth("ω^ω+1", CHESS));
        let folder = Scratch::with(&[
            ("tiles.ich", &tiles),
            ("matrix.ich", MATRIX),
            ("endless.ich", &endless),
            ("finite.ich", &tree),
        ]);
        let is_stop =
            rows[..*row].iter().rfind(|it| it.starts_with("gadget")).unwrap().contains("stop");
        let file = folder.path(if is_stop { "finite.ich" } else { "endless.ich" });
        if ich(&["check", &file, "--fuel", "3000000"]).code == 0 {
            assert_eq!(
                solved(&folder.path("finite.ich"), "", 400),
                256,
                "line {}, column {at}",
                row + 1
            );
            harmless += 1;
        }
    }
    println!("of {} pieces, {harmless} do not matter", pieces.len());
    assert!(harmless < pieces.len());
}

#[test]
fn random_plays_count_down_to_the_end() {
    let games =
        [(CHESS, "ω^2+2"), (DRAUGHTS[0], "ω^2+3"), (DRAUGHTS[1], "ω^ω"), (DRAUGHTS[0], "4")];
    for ((game, ordinal), seed) in
        games.into_iter().flat_map(|it| ["1", "2", "3"].map(|seed| (it, seed)))
    {
        let played = json(&["play", "--seed", seed], &synth(ordinal, game));
        let values = texts(&played["values"]);
        assert_eq!((values[0], values[values.len() - 1]), (ordinal, "0"));
        assert_eq!(played["result"], "checkmate");
        for (at, pair) in values.windows(2).enumerate() {
            let [before, after] = [pair[0], pair[1]].map(terms);
            // A move of White's takes away just 1.
            assert!(
                if at % 2 == 0 { after <= before } else { successor(after) == before },
                "{game:?} {pair:?}"
            );
        }
    }
}

/// The exponents and coefficients of an ordinal up to ω^ω, in an order that compares.
fn terms(ordinal: &str) -> Vec<(u32, u32)> {
    let term = |text: &str| {
        let (power, times) = if text.starts_with('ω') {
            text.split_once('·').unwrap_or((text, "1"))
        } else {
            ("ω^0", text)
        };
        (
            power.strip_prefix("ω^").map_or(1, |it| it.parse().unwrap_or(u32::MAX)),
            times.parse().unwrap(),
        )
    };
    ordinal.split('+').map(term).filter(|it| it.1 > 0).collect()
}

fn successor(mut terms: Vec<(u32, u32)>) -> Vec<(u32, u32)> {
    let finite = terms.pop_if(|it| it.0 == 0).map_or(0, |it| it.1);
    [terms, vec![(0, finite + 1)]].concat()
}

/// The play goes by the recursion for all arguments, and the window by the gadget itself.
#[test]
fn a_play_is_legal_in_a_window_that_holds_it() {
    let source = synth("ω^2", CHESS);
    let played = json(&["play", "--choose", "child=1,child=0", "--ply", "1300"], &source);
    let choices = played["choices"].as_array().unwrap();
    assert_eq!(choices[1]["move"], 2 * 256);
    let window = json(&["compile", "--window=-30,-90:400,130"], &source).to_string();
    let moves = texts(&played["moves"]).join("|");
    let last = "--window=0,-90:400,130";
    let by_window = json(&["compile", last, "--then", &moves], &window);
    assert_eq!(
        by_window,
        json(&["compile", last, "--choose", "child=1,child=0", "--ply", "1300"], &source)
    );
}

#[test]
fn a_page_has_the_window_and_the_moves_inside_it() {
    let arguments = ["render", "-", "--format=html", "--window=-20,-20:30,60"];
    let run = ich_with(&arguments, &synth("ω", DRAUGHTS[0]));
    assert!(run.code == 0 && run.stdout.contains("climb has value ω"), "{}", run.stderr);
    assert!(run.stderr.contains("only the pieces and the moves in the window"));
}

#[test]
fn the_referee_has_the_whole_lazy_board() {
    let chess = synth("ω", CHESS);
    let then = |source: &str, moves: &str| ich_with(&["play", "-", "--then", moves], source);
    assert_eq!(then(&chess, "9,8>2400001,2400000|9,7>10,6").code, 0);
    assert!(then(&chess, "9,8>25,24|9,7>8,8").stderr.contains("illegal move"));
    // Only far prisoners show that Red has a capture.
    assert!(
        then(&synth("ω+1", DRAUGHTS[0]), "1,-5>0,-4|1,1>2,2")
            .stderr
            .contains("a jump is compulsory")
    );
    let far = ich_with(&["show", "-", "--window=10^20,0:1,1"], &chess);
    assert_ne!(far.code, 0);
}

#[test]
fn a_proof_file_states_the_theorem_and_lean_names_the_rule() {
    let folder = Scratch::with(&[
        ("tree.ich", &synth("ω^ω+2", DRAUGHTS[0])),
        ("end.ich", &synth("3", CHESS)),
    ]);
    let files = [folder.path("tree.ich"), folder.path("end.ich")];
    let run = ich(&[
        "check",
        &files[0],
        &files[1],
        "--emit-proof",
        &folder.path("p"),
        "--emit-lean",
        &folder.path("l"),
    ]);
    assert!(
        run.stderr.contains("the rule for a chase, which the checker in Lean lacks"),
        "{}",
        run.stderr
    );
    let verified =
        ich(&["verify", &folder.path("p/001-climb.proof"), &folder.path("p/002-climb.proof")]);
    for words in [
        "If α is a limit, its value is at most α + 2.",
        "white king on (-2, 2)",
        "Its value is at most 3.",
    ] {
        assert!(
            verified.code == 0 && verified.stdout.contains(words),
            "{words}: {}",
            verified.stdout
        );
    }
}

/// The pieces of a window of a position with this body, each as its letter and square.
fn pieces(body: &str, window: &str) -> Vec<String> {
    let run = ich_with(&["compile", "-", window, "--format=icn"], body);
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout.split_whitespace().last().unwrap().split('|').map(String::from).collect()
}

#[test]
fn a_picture_that_repeats_in_two_directions_hides_the_background() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..8 {
        let picture: Vec<Vec<_>> = (0..4)
            .map(|_| (0..5).map(|_| ['.', '-', '-', 'r'][rng.usize(..4)]).collect())
            .collect();
        let rows = Vec::from_iter(picture.iter().rev().map(String::from_iter)).join("\n");
        let (shear, far) = (rng.i64(0..5), 10_i64.pow(rng.u32(..12)) * 28);
        let source = format!(
            "position p {{ white to move  background black pawn
                for i in 0.. {{ for j in i.. {{ diagram at (7i + {shear}j, 4j) \"\"\"\n{rows}\n\"\"\" }} }}
                clear (-3, 0..=2)  place white king at (-3, -9)  clear (-4, -8), (-2, -8) }}"
        );
        let held = |x: i64, y: i64| {
            let j = y.div_euclid(4);
            let (i, across) = ((x - shear * j).div_euclid(7), (x - shear * j).rem_euclid(7));
            match picture[usize::try_from(y - 4 * j).unwrap()].get(usize::try_from(across).unwrap())
            {
                _ if x == -3 && (0..=2).contains(&y) => '.',
                Some(letter) if 0 <= i && i <= j && *letter != '-' => *letter,
                _ => 'p',
            }
        };
        for (left, low) in [(-5, -5), (far, far)] {
            let squares = (left..left + 30).flat_map(|x| (low..low + 20).map(move |y| (x, y)));
            let wanted = squares
                .filter(|(x, y)| held(*x, *y) != '.')
                .map(|(x, y)| format!("{}{x},{y}", held(x, y)));
            let window = format!("--window={left},{low}:{},{}", left + 29, low + 19);
            assert_eq!(pieces(&source, &window), Vec::from_iter(wanted), "{source}");
        }
    }
}

#[test]
fn a_recursive_gadget_hides_the_background_too() {
    let source = "gadget g(n) within { region (n.., 0) } { diagram at (n, 0) \"\"\"r . -\"\"\"  place g(4n) }
        position p { white to move  background black pawn  place g(4) }";
    let wanted = ["p14,0", "p15,0", "r16,0", "p18,0"];
    assert_eq!(pieces(source, "--window=14,0:18,0"), wanted);
}

#[test]
fn the_new_words_are_still_names() {
    let source = "position p { black to move  place black rook at (0, 0)  place white pawn at (5, 5) }
        line background {}  line edge {}  line matrix {}
        claim p delays 1 { edge  matrix  background  black rook (0, 0) -> (0, 1)  white pawn (5, 5) -> (5, 6) }";
    assert_eq!(json(&["check"], source)["claims"][0]["value"], "1");
}

#[test]
fn the_samples_of_the_page_on_trees_check() {
    let samples = include_str!("../../docs/reference/trees.md").split("```ich\n").skip(1);
    let runs = samples.map(|it| ich_with(&["check", "-"], it.split("```").next().unwrap()));
    let verdicts: Vec<_> = runs.map(|it| (it.code, it.stdout.starts_with("proved"))).collect();
    assert_eq!(verdicts, [(0, true), (0, false)]);
}

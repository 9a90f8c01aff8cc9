//! `check --emit-lean`, and what Lean makes of its projects.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use walkdir::WalkDir;

use crate::long_proofs::{OMEGA5, all_but_omega5, ich_with_long_proofs};
use crate::support::{MATE, Scratch, ich};

/// Names that Lean reserves or that differ only in case, a stride, a void, cases and each kind of bound.
const AWKWARD: &str = "\
position open(x, h, Legal, fun, λ) {
    white to move
    place black king at (0, 0)
    place white rook at (-1, 5), (1, 5), (7 + x, 9)
    place void at (-9, h - 2 * Legal - fun - λ)
    for n in 0.. { place white pawn at (30 + 3n, -40 - 2n) }
}
claim open(x, h, Legal, fun, λ) where x >= 0, h >= 9, Legal == 1, λ <= fun has value 1 {
    white rook (7 + x, 9) -> (0, 9) check
    mate
}
gadget cage {
    place black king at (0, 0)
    place white rook at (-1, 5), (1, 5), (9, 1), (8, -1)
}
position 引分 { black to move  place cage() }
claim 引分 has value at least ω^ω
position Open(k) { black to move  place cage() }
claim Open(k) where k == 0 or k >= 5 has value at least ω·k + 3
";

/// Whether `lake build` accepts a project, and what it says. It starts from the library that
/// `lake build` has left in `lean/`, if there is one, and builds again whatever differs.
fn build(folder: &Scratch) -> (bool, String) {
    let (project, built) =
        (folder.path("lean"), concat!(env!("CARGO_MANIFEST_DIR"), "/lean/.lake"));
    if fs::exists(built).unwrap() && !fs::exists(folder.path("lean/.lake")).unwrap() {
        assert!(Command::new("cp").args(["-R", built, &project]).status().unwrap().success());
    }
    let run =
        Command::new("lake").args(["--wfail", "build"]).current_dir(project).output().unwrap();
    (run.status.success(), String::from_utf8([run.stdout, run.stderr].concat()).unwrap())
}

/// The theorems of a project, which must build and rest on nothing unusual.
fn theorems(folder: &Scratch) -> BTreeSet<String> {
    let (is_built, log) = build(folder);
    assert!(is_built, "{log}");
    let imports = folder.read("lean/Claims.lean");
    let names = imports.lines().map(|line| line.strip_prefix("import Claims.").unwrap());
    for name in names.clone() {
        let (_, rest) = log.split_once(&format!("'{name}' depends on axioms: [")).unwrap();
        let axioms = Vec::from_iter(rest.split(']').next().unwrap().split(',').map(str::trim));
        let stem = name.strip_suffix("_value").unwrap();
        let computed = format!("Proofs.{stem}_checked._native.native_decide.ax_1_1");
        assert_eq!(axioms, ["propext", "Classical.choice", "Quot.sound", &computed]);
    }
    names.map(String::from).collect()
}

#[test]
fn a_theorem_is_about_a_board_that_a_person_can_read() {
    let folder = Scratch::with(&[("odd.ich", AWKWARD)]);
    folder.run(0, "check odd.ich --strict --emit-lean lean");
    let imports = folder.read("lean/Claims.lean");
    let stated =
        |line: &str| folder.read(&format!("lean/Claims/{}.lean", &line["import Claims.".len()..]));
    insta::assert_snapshot!(imports.lines().map(stated).collect::<Vec<_>>().join("\n"));
}

#[test]
fn names_each_claim_that_gets_no_theorem() {
    let folder = Scratch::new();
    for (file, why) in [
        ("examples/draughts/baits.ich", "it is in draughts"),
        ("examples/ehp/cannon.ich", "it is not proved"),
        ("examples/small/stairway.ich", "it is in three dimensions"),
    ] {
        let run = ich(&["check", file, "--emit-lean", &folder.path("lean")]);
        assert_eq!(run.code, 0, "{}", run.stderr);
        assert!(
            run.stderr.contains("Lean gets no theorem about") && run.stderr.contains(why),
            "{file}"
        );
        assert_eq!(folder.read("lean/Claims.lean"), "");
    }
}

#[test]
fn leaves_another_project_alone() {
    for settings in ["lakefile.toml", "lakefile.lean"] {
        let folder = Scratch::with(&[("mate.ich", MATE), (settings, "mine")]);
        let before = folder.contents();
        folder.says(2, "check mate.ich --emit-lean .", "it holds another Lean project");
        assert_eq!(folder.contents(), before);
    }
}

/// The axioms of a theorem do not show what `native_decide` has run in place of a definition.
#[test]
fn the_checker_runs_only_the_code_that_is_proved() {
    let files = WalkDir::new("lean/Ich").into_iter().map(|it| it.unwrap().into_path());
    let files = Vec::from_iter(files.filter(|path| path.is_file()));
    assert!(!files.is_empty());
    for path in files {
        let text = fs::read_to_string(&path).unwrap();
        for word in
            ["implemented_by", "@[extern", "csimp", "unsafe", "partial def", "axiom ", "sorry"]
        {
            assert!(!text.contains(word), "{} has `{word}`", path.display());
        }
    }
}

#[test]
#[ignore = "needs Lean"]
fn accepts_each_proved_claim_of_the_catalogue_in_the_plane() {
    let folder = Scratch::new();
    let (lean, proofs) = (folder.path("lean"), folder.path("proofs"));
    let paths = all_but_omega5("examples");
    let mut arguments = vec!["check", "--emit-lean", &lean, "--emit-proof", &proofs];
    arguments.extend(paths.iter().map(String::as_str));
    let run = ich_with_long_proofs(&arguments);
    // The catalogue also holds claims that are meant to fail.
    assert!(run.code <= 1, "{}", run.stderr);
    let theorems = theorems(&folder);
    for file in fs::read_dir(proofs).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let header: serde_json::Value = serde_json::from_str(text.lines().nth(1).unwrap()).unwrap();
        let name = header["name"].as_str().unwrap().replace('-', "_") + "_value";
        let is_for_lean = header["game"] == "chess" && !text.starts_with("ich-proof 3");
        assert!(!is_for_lean || theorems.contains(&name), "no {name}");
    }
    for (name, value) in [
        ("shaft", "HasValue .black shaft_board (.polynomial [1, 0])"),
        ("wall", "HasValue .black (wall_board k) (.polynomial [k, 0])"),
        ("omega4", "HasValue .black omega4_board (.polynomial [1, 0, 0, 0, 0])"),
        ("omega2", "HasValue .black omega2_board (.polynomial [1, 0, 0])"),
    ] {
        assert!(folder.read(&format!("lean/Claims/{name}_value.lean")).contains(value), "{name}");
    }
}

#[test]
#[ignore = "slow, and needs Lean"]
fn accepts_the_lower_bound_of_omega5() {
    let folder = Scratch::new();
    let run = ich(&["check", OMEGA5, "--strict", "--emit-lean", &folder.path("lean")]);
    assert_eq!(run.code, 0, "{}", run.stderr);
    assert!(theorems(&folder).contains("omega5_value"));
    let theorem = folder.read("lean/Claims/omega5_value.lean");
    assert!(theorem.contains("omega5_board (.polynomial [1, 0, 0, 0, 0, 0])"), "{theorem}");
}

#[test]
#[ignore = "needs Lean"]
fn accepts_awkward_claims_and_no_change_to_them() {
    let folder = Scratch::with(&[("odd.ich", AWKWARD)]);
    folder.run(0, "check odd.ich --strict --emit-lean lean");
    assert_eq!(theorems(&folder).len(), 4);
    let [stated, proved] = ["Claims", "Proofs"].map(|it| format!("lean/{it}/open_value.lean"));
    // The theorem alone is changed, or it and the data that repeats it.
    for (text, data, complaint) in [
        (["y = 9", "y = 8"], None, "`rfl` failed"),
        (["y = 9", "y = 8"], Some(["(.num (9))", "(.num (8))"]), "native_decide"),
        (["[1]", "[2]"], None, "mismatch"),
        (["[1]", "[2]"], Some(["[(.num (1))]", "[(.num (2))]"]), "native_decide"),
    ] {
        folder.run(0, "check odd.ich --emit-lean lean");
        folder.replace(&stated, text[0], text[1]);
        data.into_iter().for_each(|[old, new]| folder.replace(&proved, old, new));
        let (is_built, log) = build(&folder);
        let errors = Vec::from_iter(log.lines().filter(|line| line.starts_with("error")));
        assert!(!is_built && errors[0].contains(complaint), "{log}");
    }
}

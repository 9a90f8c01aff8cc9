//! z3 confirms the arithmetic that `check --emit-smt` writes.

use std::fs;
use std::process::Command;

use crate::support::ich;

/// The name and text of each script for an example.
fn scripts(example: &str) -> Vec<(String, String)> {
    let folder = tempfile::tempdir().unwrap();
    let made = folder.path().join("smt");
    let file = format!("examples/{example}.ich");
    let run = ich(&["check", &file, "--emit-smt", made.to_str().unwrap()]);
    assert_eq!(run.code, 0, "{}", run.stderr);
    let read = |file: fs::DirEntry| {
        (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())
    };
    let mut scripts: Vec<_> = fs::read_dir(made).unwrap().map(|file| read(file.unwrap())).collect();
    scripts.sort();
    scripts
}

fn is_question(line: &str) -> bool {
    line.contains("(check-sat)")
}

/// What z3 says to a script, line by line.
fn answers(script: &str) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, script).unwrap();
    let output = Command::new("z3").args(["-smt2", "-T:300"]).arg(file.path()).output().unwrap();
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

/// Has z3 confirm all of an example's questions.
fn confirm(example: &str) {
    let mut confirmed = 0;
    for (name, text) in &scripts(example) {
        let questions: Vec<_> = text.lines().filter(|line| is_question(line)).collect();
        let answers = answers(text);
        for (question, answer) in questions.iter().zip(&answers) {
            assert_eq!(answer, "unsat", "{name}: {question}");
        }
        assert_eq!(answers.len(), questions.len(), "{name}");
        confirmed += answers.len();
    }
    println!("{example}: {confirmed} questions");
    assert!(confirmed > 100);
}

#[test]
fn each_claim_and_lemma_gets_a_script_even_if_imported() {
    let scripts = scripts("door");
    let (name, text) = scripts.last().unwrap();
    assert_eq!(*name, format!("{:03}-shaft.smt2", scripts.len()));
    assert!(text.starts_with("; proved: shaft has value ω (examples/door.ich:"), "{text:.80}");
    assert!(scripts.iter().any(|(name, _)| name.ends_with("-gap-falls.smt2")));
    assert!(scripts.iter().all(|(_, text)| text.lines().any(is_question)));
}

#[test]
#[ignore = "needs z3"]
fn z3_confirms_the_door_and_the_wall() {
    confirm("door");
    confirm("wall");
}

/// One constraint too few, a case of a projection made narrower, and one made wider.
#[test]
#[ignore = "needs z3"]
fn z3_catches_a_corrupted_fact() {
    let all: String = scripts("door").into_iter().map(|(_, text)| text).collect();
    let corruptions = [
        ("(push", "(assert (and (>= ", "(assert (and (distinct "),
        ("(push", "(not (>= ", "(not (> "),
        ("(reset", "(assert (and (>= ", "(assert (and (distinct "),
    ];
    for (kind, old, new) in corruptions {
        let facts = all.lines().filter(|line| line.starts_with(kind) && line.contains(old));
        let sound = facts.take(10).collect::<Vec<_>>().join("\n");
        assert!(answers(&sound).iter().all(|answer| answer == "unsat"));
        assert!(answers(&sound.replace(old, new)).contains(&"sat".into()), "{kind} {old}");
    }
}

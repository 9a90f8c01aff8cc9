//! Damaged proof files: the kernel must not panic, and what it still accepts must be true.

use std::process::Command;

use fastrand::Rng;

use super::{play, proofs};
use crate::board::Game;
use crate::claim::Derivation;
use crate::formats::proof::ProofFile;
use crate::kernel::Goal;
use crate::parallel;

const WALLED: [&str; 6] = [
    include_str!("../../tests/kernel/walled/chess.ich"),
    include_str!("../../tests/kernel/walled/space.ich"),
    include_str!("../../tests/kernel/walled/fairy.ich"),
    include_str!("../../tests/kernel/walled/draughts.ich"),
    include_str!("../../tests/kernel/walled/draughts-optional-continuation.ich"),
    include_str!("../../tests/kernel/walled/draughts-optional-jump.ich"),
];
const DOOR: &str = include_str!("../../examples/door.ich");

/// The file with a change or two to its numbers. Most changes are small, so that it may still be read.
fn damaged(text: &str, rng: &mut Rng) -> String {
    let (header, body) = text.split_at(text.match_indices('\n').nth(1).unwrap().0 + 1);
    let mut numbers: Vec<i64> = body.split_whitespace().map(|it| it.parse().unwrap()).collect();
    for _ in 0..1 + usize::from(rng.u8(..8) == 0) {
        let (at, other) = (rng.usize(..numbers.len()), rng.usize(..numbers.len()));
        match rng.u8(..20) {
            0 => drop(numbers.remove(at)),
            1 => numbers.insert(at, numbers[other]),
            2 => numbers[at] = *rng.choice(&[i64::MAX, i64::MIN + 1, 1 << 32, 65_535]).unwrap(),
            3..6 => numbers[at] = numbers[other],
            6..9 => numbers[at] = -numbers[at],
            9..11 => numbers[at] ^= 1 << rng.u8(..14),
            _ => {
                numbers[at] =
                    numbers[at].saturating_add(*rng.choice(&[-2, -1, -1, 1, 1, 2]).unwrap())
            }
        }
    }
    header.to_owned() + &numbers.iter().map(|it| format!("{it} ")).collect::<String>()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Unreadable,
    Rejected,
    /// Accepted, with no statement changed.
    Harmless,
    /// Accepted with another statement, and play agrees.
    Confirmed,
    /// The same, but no board within walls was found for it.
    Unjudged,
}

fn fate(original: &ProofFile, text: &str) -> Fate {
    let Ok(file) = ProofFile::read(text) else { return Fate::Unreadable };
    let old = &original.certificate.derivations;
    let is_old = |it: &Derivation| {
        old.iter().any(|old| (&old.statement, &old.proof) == (&it.statement, &it.proof))
    };
    // The changed derivations come first only to save time.
    let mut changed = file.certificate.derivations.iter().filter(|it| !is_old(it));
    if changed.any(|it| it.check().is_err()) || file.certificate.verify().is_err() {
        return Fate::Rejected;
    }
    let statements = file.certificate.derivations.iter().map(|it| &it.statement);
    let each =
        statements.filter(|it| old.iter().all(|old| old.statement != **it)).map(|statement| {
            match play::is_false(statement, file.game) {
                Some(true) => panic!("the kernel accepts the false {statement:?} in\n{text}"),
                Some(false) => Fate::Confirmed,
                None => Fate::Unjudged,
            }
        });
    each.max().unwrap_or(Fate::Harmless)
}

/// Each case has its seed. It gives the damaged text, and whether that is for Lean.
fn run(files: &[ProofFile], cases: u64) -> Vec<(Fate, Option<String>)> {
    let texts: Vec<_> = files.iter().map(ProofFile::to_text).collect();
    let files: Vec<_> = texts.iter().map(|it| ProofFile::read(it).unwrap()).collect();
    let all = parallel::map(0..cases, |seed| {
        let mut rng = Rng::with_seed(seed);
        let at = rng.usize(..files.len());
        let text = damaged(&texts[at], &mut rng);
        let goals = || files[at].certificate.conclusions.iter().map(|it| &it.goal);
        let is_for_lean = files[at].game == Game::CHESS && goals().any(Goal::is_on_values);
        (fate(&files[at], &text), is_for_lean.then_some(text))
    });
    for fate in [Fate::Unreadable, Fate::Rejected, Fate::Harmless, Fate::Confirmed, Fate::Unjudged]
    {
        println!("{fate:?}: {}", all.iter().filter(|it| it.0 == fate).count());
    }
    all
}

fn walled() -> Vec<ProofFile> {
    WALLED.into_iter().flat_map(proofs).collect()
}

#[test]
fn the_walled_proofs_use_every_rule_and_play_agrees_with_each_statement() {
    let files = walled();
    let all = format!("{files:?}");
    let rules = "Cases( Quotient( Trivial Illegal( Weaken( Limit( Use( Move Every( Loses Stalemate Check( Safe( \
        Jump Onwards Enclosure(";
    assert_eq!(Vec::from_iter(rules.split(' ').filter(|rule| !all.contains(rule))), [""; 0]);
    for file in files {
        assert_eq!(ProofFile::read(&file.to_text()).unwrap().to_text(), file.to_text());
        for Derivation { statement, .. } in file.certificate.derivations.iter().map(|it| &**it) {
            assert_eq!(play::is_false(statement, file.game), Some(false), "{statement:?}");
        }
    }
}

#[test]
fn damaged_proofs_prove_nothing_false() {
    let all = run(&walled(), 3000);
    for fate in [Fate::Unreadable, Fate::Rejected, Fate::Harmless, Fate::Confirmed] {
        assert!(all.iter().filter(|it| it.0 == fate).count() > 30, "{fate:?}");
    }
}

/// Lean's checker is proved sound, so it judges every statement that play could not.
#[test]
#[ignore = "needs Lean"]
fn lean_agrees_on_damaged_proofs() {
    let files: Vec<_> = walled().into_iter().chain(proofs(DOOR).pop()).collect();
    let all = run(&files, 100_000);
    let with = |fate: Fate| {
        all.iter().filter(move |it| it.0 == fate).filter_map(move |it| Some((fate, it.1.as_ref()?)))
    };
    let shares = [
        (Fate::Unreadable, 200),
        (Fate::Rejected, 600),
        (Fate::Harmless, 100),
        (Fate::Confirmed, 100),
    ];
    let sample = shares.into_iter().flat_map(|(fate, share)| with(fate).take(share));
    let sample: Vec<_> = sample.chain(with(Fate::Unjudged)).collect();
    assert!(sample.len() >= 1000);
    println!("Lean is asked about {}", sample.len());

    let (folder, lean) =
        (tempfile::tempdir().unwrap(), concat!(env!("CARGO_MANIFEST_DIR"), "/lean"));
    assert!(
        Command::new("lake")
            .args(["build", "verify"])
            .current_dir(lean)
            .status()
            .unwrap()
            .success()
    );
    let chunks = parallel::map(sample.chunks(200).enumerate(), |(number, chunk)| {
        let path = |at: usize| folder.path().join(format!("{number}-{at}.proof"));
        chunk
            .iter()
            .enumerate()
            .for_each(|(at, (_, text))| std::fs::write(path(at), text).unwrap());
        let mut verify = Command::new(format!("{lean}/.lake/build/bin/verify"));
        String::from_utf8(verify.args((0..chunk.len()).map(path)).output().unwrap().stdout).unwrap()
    });
    let answers: Vec<_> = chunks.iter().flat_map(|it| it.lines()).collect();
    assert_eq!(answers.len(), sample.len());
    for ((fate, text), answer) in sample.iter().zip(answers) {
        assert_eq!(
            answer.starts_with("accepted"),
            *fate > Fate::Rejected,
            "{fate:?}, {answer}:\n{text}"
        );
    }
}

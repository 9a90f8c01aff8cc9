//! What the fuzzer in `fuzz/` runs. Each target takes any bytes, and panics only if `ich` has a bug.

use crate::board::{Border, Piece, Position, Square, Window};
use crate::elaborate::{self, NoFiles, Options, Program};
use crate::formats::proof::ProofFile;
use crate::formats::{ich, icn, json, text};
use crate::rules::Board;
use crate::source::{Diagnostic, FileId, Sources};
use crate::syntax::{self, soundness};

type Target = fn(&str);

const TARGETS: [(&str, Target); 5] =
    [("syntax", syntax), ("elaborate", elaborate), ("json", json), ("icn", icn), ("proof", proof)];

const FILE: FileId = FileId(0);

/// A hundredth of the default, so that a run that spends it all is quick.
const EXPANSION: u64 = 20_000;

pub fn run(target: &str, bytes: &[u8]) {
    let (_, target) = TARGETS.iter().find(|(name, _)| *name == target).expect("no such target");
    if let Ok(text) = text::decode(bytes) {
        target(&text);
    }
}

fn syntax(text: &str) {
    let (_, errors) = syntax::parse(FILE, text);
    assert_placed(&errors, |_| text);
    if errors.is_empty() {
        soundness::assert_sound(text);
    }
}

/// The JSON reader has a test of its own for overlaps, which the elaborator's positions must pass.
fn elaborate(text: &str) {
    let small = |position: &&Position| position.families.len() <= 10;
    program(text).positions.iter().map(|made| &made.position).filter(small).for_each(through_json);
}

fn json(text: &str) {
    let mut diagnostics = Vec::new();
    let position = json::read(FILE, text, EXPANSION, &mut diagnostics);
    assert_placed(&diagnostics, |_| text);
    assert_eq!(position.is_none(), diagnostics.iter().any(Diagnostic::is_error));
    let Some(position) = position else { return };
    through_json(&position);
    through_source(&position);
}

fn icn(text: &str) {
    let mut diagnostics = Vec::new();
    let record = icn::read(FILE, text, false, &mut diagnostics);
    assert_placed(&diagnostics, |_| text);
    assert_eq!(record.is_none(), diagnostics.iter().any(Diagnostic::is_error));
    let Some(record) = record else { return };
    through_icn(&record.position);
    through_source(&record.position);
    if let Ok(mut board) = Board::new(&record.position) {
        record.moves.iter().all(|written| board.play(&written.play).is_ok());
    }
}

/// Whatever is read is written as itself, and the kernel answers on it.
fn proof(text: &str) {
    match ProofFile::read(text) {
        Ok(file) => {
            let again = ProofFile::read(&file.to_text()).expect("what is written can be read");
            assert_eq!(again.certificate.verify().is_ok(), file.certificate.verify().is_ok());
            assert_eq!(again.certificate.chase, file.certificate.chase);
            if let Some((chase, proof)) = &file.certificate.chase {
                let _ = crate::kernel::chase::check(chase, proof);
            }
        }
        Err(fault) => assert!(text.get(fault.place).is_some()),
    }
}

fn program(text: &str) -> Program {
    let mut sources = Sources::default();
    let root = sources.add("<fuzz>", text);
    let options =
        Options { max_expansion: EXPANSION, window: Some(near_origin(0)), ..Options::default() };
    let program = elaborate::elaborate(&mut sources, root, &NoFiles, &options);
    assert_placed(&program.diagnostics, |file| &sources.get(file).text);
    program
}

fn through_json(position: &Position) {
    let Position { pieces, families, .. } = position;
    let writer = json::Writer { position, window: None, families };
    let mut diagnostics = Vec::new();
    let read = json::read(FILE, &writer.write(pieces.iter().cloned()), EXPANSION, &mut diagnostics);
    assert_same(position, read.as_ref(), &diagnostics);
}

fn through_icn(position: &Position) {
    let (border, inside) = Border::of(position);
    let pieces = inside.cut(None, usize::MAX).expect("ICN holds finitely many pieces");
    let (notes, turn, special) = (&icn::Notes::default(), position.turn, &position.special);
    let writer = icn::Writer { notes, turn, special, border: &border, moves: &[] };
    let mut diagnostics = Vec::new();
    let read = icn::read(FILE, &writer.write(&pieces), false, &mut diagnostics);
    if !position.pieces.is_empty() {
        assert_same(position, read.as_ref().map(|record| &record.position), &diagnostics);
    }
}

fn through_source(position: &Position) {
    let writer =
        ich::Writer { name: "p", remarks: &[], position, highlights: &[], moves: &[], mate: false };
    let program = program(&writer.write());
    let read = program.positions.first().map(|made| &made.position);
    assert_same(position, read, &program.diagnostics);
}

/// A position that was written and read again is what it was, unless a limit stopped the reader.
fn assert_same(written: &Position, read: Option<&Position>, diagnostics: &[Diagnostic]) {
    let Some(read) = read else {
        let limits = ["too hard", "too many", "more than"];
        let at_limit = |fault: &Diagnostic| limits.iter().any(|it| fault.message.contains(it));
        return assert!(diagnostics.iter().any(at_limit), "{diagnostics:?}");
    };
    assert_eq!((written.game, written.turn), (read.game, read.turn));
    if let Some((written, read)) = sample(written).zip(sample(read)) {
        assert_eq!(written, read);
    }
}

/// All the pieces if they are few, or else those near the origin.
fn sample(position: &Position) -> Option<Vec<(Square, Piece)>> {
    let height = i64::from(position.game.dimensions() == 3);
    let cut = position.cut(None, 1000).or_else(|_| position.cut(Some(&near_origin(height)), 1000));
    Some(cut.ok()?.iter().collect())
}

fn near_origin(height: i64) -> Window {
    let corner =
        |sign: i64| Square { z: (sign * height).into(), ..Square::new(8 * sign, 8 * sign) };
    Window::between(&corner(-1), &corner(1))
}

/// Every label can be drawn: it lies in its file, and splits no character.
fn assert_placed<'a>(diagnostics: &[Diagnostic], text: impl Fn(FileId) -> &'a str) {
    for (span, _) in diagnostics.iter().flat_map(|diagnostic| &diagnostic.labels) {
        assert!(text(span.file).get(span.start..span.end).is_some(), "{diagnostics:?}");
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    /// Each file is for the target of its extension, and `.txt` is source. Findings are kept there.
    #[test]
    fn the_seeds_pass() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz");
        let mut runs = 0;
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let targets = match path.extension().unwrap().to_str().unwrap() {
                "txt" => vec!["syntax", "elaborate"],
                other => vec![other],
            };
            for target in targets {
                super::run(target, &std::fs::read(&path).unwrap());
                runs += 1;
            }
        }
        assert!(runs >= 3);
    }
}

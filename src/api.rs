//! What other Rust programs may use. Sources may import from the built-in library, and from no file.

use std::fmt;

use crate::board::Square;
use crate::claim::Verdict;
use crate::engine::{self, Detail, Document, Engine, File, Judgement, Needs, NoFiles, Settings};
use crate::rules::Board;

/// What is wrong with a source text: a line for each fault, with its place.
#[derive(Clone, Debug)]
pub struct Error(String);

impl Error {
    fn new(error: impl Into<engine::Error>) -> Self {
        Self(error.into().to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// What was found out about one claim, or about a lemma that is not proved.
#[derive(Clone, Debug)]
pub struct Outcome(Judgement);

impl Outcome {
    /// The name of the position that the claim is about, or of the lemma.
    pub fn position(&self) -> &str {
        &self.0.name
    }

    /// Whether this is about a lemma.
    pub fn is_lemma(&self) -> bool {
        self.0.is_lemma()
    }

    /// Whether the claim holds. If its `where` has several cases, this is the worst of them.
    pub fn verdict(&self) -> Verdict {
        self.0.verdict()
    }

    /// The game whose rules the verdict is under, as the language names it: `chess`, for one.
    pub fn rules(&self) -> &str {
        self.0.game.name()
    }

    /// The values of the parameters that have this verdict, such as `n >= 1`, if there are any.
    pub fn case(&self) -> Option<String> {
        self.0.case()
    }

    /// A hash of the position that the verdict is about.
    pub fn digest(&self) -> &str {
        &self.0.digest
    }

    /// The value derived from the line, such as `ω^4`.
    pub fn value(&self) -> Option<&str> {
        self.0.value()
    }

    /// The number of turns on which a conditional verdict rests.
    pub fn open_turns(&self) -> usize {
        self.0.open().len()
    }

    /// Why the claim is failed or undecided.
    pub fn reason(&self) -> Option<&str> {
        self.0.faults().next().map(|fault| fault.message.as_str())
    }
}

/// Verifies a `.ich` text, as `ich check` does. It gives an outcome for each claim, and after those
/// one for each lemma that is not proved. So `ich check` accepts the text exactly if there is no
/// error, and every outcome is proved or conditional.
pub fn check(source: &str) -> Result<Vec<Outcome>, Error> {
    let document = document(source)?;
    let checked = engine().check(&document, Detail::default());
    if checked.has_errors() {
        return Err(Error::new(document.error(checked.diagnostics)));
    }
    Ok(checked.summary().cloned().map(Outcome).collect())
}

/// The last position of a `.ich` text, with its smallest parameters.
///
/// ```
/// let stairs = ich::Construction::new(
///     "position stairs { white to move  for n in 0.. { place white pawn at (n, 2n) } }",
/// )?;
/// assert_eq!(stairs.piece_at(1 << 40, 1 << 41).as_deref(), Some("white pawn"));
/// assert_eq!(stairs.piece_at(1, 1), None);
/// # Ok::<(), ich::Error>(())
/// ```
pub struct Construction(Board);

impl Construction {
    /// Reads the text. It must hold a position that a game could be in.
    pub fn new(source: &str) -> Result<Self, Error> {
        let loaded = engine().select(document(source)?, None).and_then(|last| last.whole());
        Board::new(&loaded.map_err(Error::new)?.construction.position).map(Self).map_err(Error::new)
    }

    /// The piece on a square, named as in the JSON format.
    pub fn piece_at(&self, x: i64, y: i64) -> Option<String> {
        self.0.get(&Square::new(x, y)).map(|piece| piece.to_string())
    }
}

fn engine() -> Engine<'static> {
    Engine::new(&NoFiles, Settings::default())
}

fn document(source: &str) -> Result<Document, Error> {
    let source = File { name: "<source>".into(), bytes: source.into() }.decode();
    Ok(engine().elaborate(source.map_err(Error::new)?, Needs::CLAIMS))
}

/// The program of a text that has no error.
#[cfg(test)]
pub(crate) fn program(source: &str) -> Result<crate::elaborate::Program, Error> {
    let document = document(source)?;
    match document.program.has_errors() {
        true => Err(Error::new(document.error(document.program.diagnostics.clone()))),
        false => Ok(document.program),
    }
}

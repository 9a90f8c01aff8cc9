//! From a file of any of the three formats to its positions and claims.

use std::path::Path;
use std::sync::Arc;

use super::error::Error;
use super::handle::Engine;
use super::wording::Diagnostics;
use super::world::File;
use crate::board::{Position, Window};
use crate::claim::Claim;
use crate::elaborate::{self, Construction, Loader, Mark, Program};
use crate::formats::{icn, json, text};
use crate::source::{Diagnostic, FileId, LINE_ENDS, Source, Sources, Span};

/// A file that has been read. JSON and ICN give a program with one position and no claim.
pub struct Document {
    pub sources: Arc<Sources>,
    pub root: FileId,
    pub format: Format,
    /// Its diagnostics are the faults and warnings of reading the file.
    pub program: Program,
    /// The moves of an ICN file, and what else it says.
    pub moves: Vec<icn::RecordedMove>,
    pub notes: icn::Notes,
}

impl Document {
    pub fn source(&self) -> &Source {
        self.sources.get(self.root)
    }

    /// The cases of each claim of the source.
    pub fn claims(&self) -> impl Iterator<Item = &[Claim]> {
        self.program.claims.chunk_by(|a, b| a.span == b.span)
    }

    /// Drops the other positions and the claims about them, and gives their names.
    pub fn keep_only(&mut self, position: &str) -> Vec<String> {
        self.program.claims.retain(|claim| claim.name == position);
        // They refer to items by their places in the lists.
        self.program.expectations.clear();
        let others = self.program.positions.extract_if(.., |it| it.name != position);
        others.map(|it| it.name).collect()
    }

    /// Faults at places in this document, as the reason why a job stops.
    pub fn error(&self, list: impl Into<Vec<Diagnostic>>) -> Error {
        Error::Faults(Diagnostics { sources: self.sources.clone(), list: list.into() })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ich,
    Json,
    Icn,
}

impl Format {
    /// By the extension, or else by how the text starts.
    fn of(path: &Path, text: &str) -> Self {
        let extension = path.extension().map(|extension| extension.to_ascii_lowercase());
        match extension.as_ref().and_then(|extension| extension.to_str()) {
            Some("ich") => Self::Ich,
            Some("json") => Self::Json,
            Some("icn") => Self::Icn,
            _ => Self::of_text(text),
        }
    }

    fn of_text(text: &str) -> Self {
        let is_blank = |it: char| it.is_whitespace() || text::is_invisible(it);
        // No format has such comments, but people write them, and the right reader can say so.
        let lines = text.split(LINE_ENDS).map(|line| line.trim_start_matches(is_blank));
        let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with(['#', '%']));
        let text = lines.next().unwrap_or_default();
        let word = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        match word {
            _ if text.starts_with('{') => Self::Json,
            "checkmate" | "Squares" | "Rays" => Self::Icn,
            _ if text.is_empty() || text.starts_with('/') || word.len() > 2 => Self::Ich,
            _ => Self::Icn,
        }
    }
}

/// How much of a `.ich` file a job uses. What it does not use is not elaborated.
#[derive(Clone, Copy, Default)]
pub struct Needs<'a> {
    /// Whether it uses claims, lemmas and expectations, besides positions.
    pub claims: bool,
    /// Where recursive gadgets are unfolded.
    pub window: Option<&'a Window>,
}

impl Needs<'_> {
    pub const POSITIONS: Self = Self { claims: false, window: None };
    pub const CLAIMS: Self = Self { claims: true, window: None };
}

impl File {
    /// The file's text.
    pub fn decode(self) -> Result<Source, Error> {
        match text::decode(&self.bytes) {
            Ok(text) => Ok(Source { name: self.name, text }),
            Err(cause) => Err(Error::NotText { name: self.name, cause }),
        }
    }
}

impl Engine<'_> {
    /// The text of a file of the world.
    pub fn read(&self, path: &Path) -> Result<Source, Error> {
        self.world.read(path).map_err(Error::Unreadable)?.decode()
    }

    /// Reads a file of any format. Faults in its text are in the program's diagnostics.
    pub fn open(&self, path: &Path, needs: Needs) -> Result<Document, Error> {
        let source = self.read(path)?;
        let format = Format::of(path, &source.text);
        if format == Format::Ich {
            return Ok(self.elaborate(source, needs));
        } else if !self.settings.set.is_empty() {
            return Err(Error::NoParameters);
        }
        let mut sources = Sources::default();
        let root = sources.add(source.name, source.text);
        let (mut program, mut moves, mut notes) =
            (Program::default(), Vec::new(), icn::Notes::default());
        let (text, faults) = (&sources.get(root).text, &mut program.diagnostics);
        let name = path.file_stem().filter(|stem| *stem != "-");
        let name = name.map_or("imported".into(), |stem| stem.to_string_lossy());
        if format == Format::Json {
            let position = json::read(root, text, self.settings.max_expansion, faults);
            program.positions.extend(position.map(|position| bare_construction(&name, position)));
        } else if let Some(record) = icn::read(root, text, self.settings.waive, faults) {
            let marks = record.highlights.into_iter().map(Mark::Highlight).collect();
            let construction = bare_construction(&name, record.position);
            program.positions.push(Construction { marks, ..construction });
            (moves, notes) = (record.moves, record.notes);
        }
        Ok(Document { sources: Arc::new(sources), root, format, program, moves, notes })
    }

    /// Takes a text as `.ich`, with its imports from the world.
    pub fn elaborate(&self, source: Source, needs: Needs) -> Document {
        let mut sources = Sources::default();
        let root = sources.add(source.name, source.text);
        let options = elaborate::Options {
            set: self.settings.set.clone(),
            max_expansion: self.settings.max_expansion,
            positions_only: !needs.claims,
            window: needs.window.cloned(),
        };
        let program = elaborate::elaborate(&mut sources, root, self, &options);
        let (sources, moves, notes) = (Arc::new(sources), Vec::new(), icn::Notes::default());
        Document { sources, root, format: Format::Ich, program, moves, notes }
    }
}

impl Loader for Engine<'_> {
    fn load(&self, from: &str, path: &str) -> Result<Option<Source>, String> {
        let path = Path::new(from).parent().unwrap_or(Path::new("")).join(path);
        let words = |error: Error| {
            let faults = error.diagnostics().list.into_iter();
            let parts = faults.flat_map(|fault| [vec![fault.message], fault.notes].concat());
            parts.collect::<Vec<_>>().join(": ")
        };
        self.world.is_file(&path).then(|| self.read(&path).map_err(words)).transpose()
    }
}

/// A position whose pieces have no origins.
pub fn bare_construction(name: &str, position: Position) -> Construction {
    Construction {
        name: name.into(),
        span: Span::default(),
        doc: String::new(),
        parameters: Vec::new(),
        position,
        is_whole: true,
        chase: None,
        lazy: None,
        piece_origins: Vec::new(),
        family_origins: Vec::new(),
        placements: Vec::new(),
        marks: Vec::new(),
    }
}

//! Source files, places in them, and the faults found at those places.

use std::borrow::Cow;
use std::sync::OnceLock;

use serde::Serialize;

/// A line ends at either of these, or at the two together.
pub const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// The bytes from one remembered line and column to the next.
const BLOCK: usize = 512;

/// A file's number in [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub usize);

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn contains(self, inner: Self) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}

/// A file's text, under the name that messages give it.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// Every file read for one job.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<Indexed>);

#[derive(Clone, Debug)]
struct Indexed {
    source: Source,
    /// The line and column at the start of each block, so that finding a place takes no longer in
    /// a long file or line.
    blocks: OnceLock<Vec<(usize, usize)>>,
}

impl Sources {
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<String>) -> FileId {
        let source = Source { name: name.into(), text: text.into() };
        self.0.push(Indexed { source, blocks: OnceLock::new() });
        FileId(self.0.len() - 1)
    }

    pub fn get(&self, file: FileId) -> &Source {
        &self.0[file.0].source
    }

    pub fn iter(&self) -> impl Iterator<Item = &Source> {
        self.0.iter().map(|file| &file.source)
    }

    pub fn text(&self, span: Span) -> &str {
        self.get(span.file).text.get(span.start..span.end).unwrap_or_default()
    }

    /// The line and column at which a span starts, both counted from 1, in characters.
    pub fn line_and_column(&self, span: Span) -> (usize, usize) {
        let Indexed { source, blocks } = &self.0[span.file.0];
        let text = source.text.as_bytes();
        let advance = |(line, column): (usize, usize), at: usize| match text[at] {
            b'\r' if text.get(at + 1) == Some(&b'\n') => (line, column + 1),
            b'\r' | b'\n' => (line + 1, 1),
            _ => (line, column + usize::from(source.text.is_char_boundary(at))),
        };
        let blocks = blocks.get_or_init(|| {
            let mut starts = vec![(1, 1)];
            for block in 0..text.len() / BLOCK {
                starts.push((block * BLOCK..(block + 1) * BLOCK).fold(starts[block], advance));
            }
            starts
        });
        let end = span.start.min(text.len());
        (end - end % BLOCK..end).fold(blocks[end / BLOCK], advance)
    }

    /// `file:line`, fit to print.
    pub fn place(&self, span: Span) -> String {
        format!("{}:{}", printable_line(&self.get(span.file).name), self.line_and_column(span).0)
    }
}

/// Whether a terminal would obey a character, or let it reorder or break the text round it.
/// A tab or a line feed is harmless.
pub fn is_unprintable(character: char) -> bool {
    let is_bidi = matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let is_control = character.is_control() && !matches!(character, '\t' | '\n');
    is_control || is_bidi || matches!(character, '\u{2028}' | '\u{2029}')
}

/// The text with every line ending in `\n`, and a visible stand-in for each unprintable character.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let lines = text.split("\r\n").flat_map(|part| part.split(LINE_ENDS));
    lines.map(printable_line).collect::<Vec<_>>().join("\n").into()
}

/// The text with one visible stand-in for each line end or unprintable character, such as `␛`.
pub fn printable_line(text: &str) -> Cow<'_, str> {
    const CONTROL_PICTURES: u32 = 0x2400;
    let is_hidden = |character| character == '\n' || is_unprintable(character);
    let shown = |character: char| match character {
        _ if !is_hidden(character) => character,
        ..' ' => char::from_u32(CONTROL_PICTURES + u32::from(character))
            .unwrap_or(char::REPLACEMENT_CHARACTER),
        _ => char::REPLACEMENT_CHARACTER,
    };
    if text.contains(is_hidden) { text.chars().map(shown).collect() } else { text.into() }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        ["error", "warning", "note"][self as usize]
    }
}

/// A message about the input. The first label is where the fault is; the others give context.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub labels: Vec<(Span, String)>,
    pub notes: Vec<String>,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self { severity, message: message.into(), labels: Vec::new(), notes: Vec::new() }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_agree_with_counting_from_the_start() {
        let mut random = fastrand::Rng::with_seed(1);
        let parts = ["a", "ω", "\n", "x\r\n", "\rx", "♚ ", &"long ".repeat(150)];
        let text: String = (0..60).filter_map(|_| random.choice(parts)).collect();
        let mut sources = Sources::default();
        let file = sources.add("a", &text);
        let starts = text.char_indices().map(|(at, _)| at).chain([text.len()]);
        for start in
            starts.filter(|at| !text[*at..].starts_with('\n') || !text[..*at].ends_with('\r'))
        {
            let before = text[..start].replace("\r\n", "\n");
            let lines: Vec<_> = before.split(LINE_ENDS).collect();
            let expected = (lines.len(), lines[lines.len() - 1].chars().count() + 1);
            assert_eq!(sources.line_and_column(Span { file, start, end: start }), expected);
        }
    }

    #[test]
    fn what_a_terminal_would_obey_gets_a_stand_in() {
        let text = "a\x1b[31m\u{9B}\u{202E}\tω\r\nb\rc\n";
        assert_eq!(printable(text), "a␛[31m\u{FFFD}\u{FFFD}\tω\nb\nc\n");
        assert_eq!(printable_line(text), "a␛[31m\u{FFFD}\u{FFFD}\tω␍␊b␍c␊");
    }
}

//! Diagnostics as codespan draws them, and as JSON.

use std::ops::Range;

use codespan_reporting::diagnostic::{self as codespan, Label, LabelStyle};
use codespan_reporting::files::{Error, Files, SimpleFile};
use codespan_reporting::term::{self, Chars, Config, termcolor};
use serde_json::{Value, json};

use crate::render::terminal::Style;
use crate::source::{Diagnostic, Severity, Sources, Span};

/// A line longer than this, such as a piece list, is cut down to what lies round the label.
const LONG_LINE: usize = 300;
const CONTEXT: usize = 36;

pub fn draw(sources: &Sources, diagnostic: &Diagnostic, style: Style) -> String {
    let severity = match diagnostic.severity {
        Severity::Error => codespan::Severity::Error,
        Severity::Warning => codespan::Severity::Warning,
        Severity::Note => codespan::Severity::Note,
    };
    let mut pages = Pages(Vec::new());
    let labels = diagnostic.labels.iter().enumerate().map(|(at, (span, text))| {
        let (page, range) = pages.place(sources, *span);
        let style = if at == 0 { LabelStyle::Primary } else { LabelStyle::Secondary };
        Label::new(style, page, range).with_message(text)
    });
    let drawn = codespan::Diagnostic::new(severity)
        .with_message(&diagnostic.message)
        .with_labels(labels.collect())
        .with_notes(diagnostic.notes.clone());
    let chars = if style.ascii { Chars::ascii() } else { Chars::box_drawing() };
    let mut buffer =
        if style.colour { termcolor::Buffer::ansi() } else { termcolor::Buffer::no_color() };
    let config = Config { chars, ..Config::default() };
    match term::emit_to_write_style(&mut buffer, &config, &pages, &drawn) {
        Ok(()) => String::from_utf8_lossy(buffer.as_slice()).into(),
        Err(_) => format!("{}: {}\n", diagnostic.severity.name(), diagnostic.message),
    }
}

/// An object with `file`, `line` and `column`, and then the fields of `more`.
pub fn placed_json(sources: &Sources, span: Option<Span>, more: Value) -> Value {
    let (line, column) = span.map(|span| sources.line_and_column(span)).unzip();
    let file = span.map(|span| &sources.get(span.file).name);
    let mut object = json!({"file": file, "line": line, "column": column});
    for (key, value) in more.as_object().into_iter().flatten() {
        object[key] = value.clone();
    }
    object
}

pub fn to_json(sources: &Sources, diagnostic: &Diagnostic) -> Value {
    let label =
        |(span, text): &(Span, String)| placed_json(sources, Some(*span), json!({"message": text}));
    let fields = json!({
        "severity": diagnostic.severity.name(),
        "message": diagnostic.message,
        "labels": diagnostic.labels.iter().map(label).collect::<Value>(),
        "notes": diagnostic.notes,
    });
    placed_json(sources, diagnostic.labels.first().map(|(span, _)| *span), fields)
}

/// The texts that one diagnostic quotes: whole files, and parts of long lines.
struct Pages<'a>(Vec<Page<'a>>);

struct Page<'a> {
    text: SimpleFile<&'a str, &'a str>,
    /// The part of the file that this is.
    part: Span,
    /// The line and column at which it starts.
    start: (usize, usize),
}

impl<'a> Pages<'a> {
    fn place(&mut self, sources: &'a Sources, span: Span) -> (usize, Range<usize>) {
        let source = sources.get(span.file);
        let text = &source.text;
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let mut part = Span { start: 0, end: text.len(), ..span };
        if line_end - line_start > LONG_LINE {
            part.start = text.floor_char_boundary(start.saturating_sub(CONTEXT)).max(line_start);
            part.end = text.ceil_char_boundary(start + 2 * CONTEXT).min(line_end);
        }
        let page = self.0.iter().position(|page| page.part == part).unwrap_or_else(|| {
            let text = SimpleFile::new(source.name.as_str(), sources.text(part));
            self.0.push(Page { text, part, start: sources.line_and_column(part) });
            self.0.len() - 1
        });
        (page, start - part.start..span.end.clamp(start, part.end) - part.start)
    }
}

impl<'a> Files<'a> for Pages<'a> {
    type FileId = usize;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, page: usize) -> Result<&'a str, Error> {
        Ok(self.0[page].text.name())
    }

    fn source(&'a self, page: usize) -> Result<&'a str, Error> {
        Ok(self.0[page].text.source())
    }

    fn line_index(&'a self, page: usize, byte: usize) -> Result<usize, Error> {
        self.0[page].text.line_index((), byte)
    }

    fn line_range(&'a self, page: usize, line: usize) -> Result<Range<usize>, Error> {
        self.0[page].text.line_range((), line)
    }

    fn line_number(&'a self, page: usize, line: usize) -> Result<usize, Error> {
        Ok(self.0[page].start.0 + line)
    }

    fn column_number(&'a self, page: usize, line: usize, byte: usize) -> Result<usize, Error> {
        Ok(self.0[page].start.1 - 1 + self.0[page].text.column_number((), line, byte)?)
    }
}

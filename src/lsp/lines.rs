//! Between byte offsets and the protocol's lines and UTF-16 columns.

use serde_json::{Value, json};

use crate::source::Span;

pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let starts = text.match_indices('\n').map(|(at, _)| at + 1);
        Self { text, starts: [0].into_iter().chain(starts).collect() }
    }

    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|start| *start <= offset) - 1;
        (line, self.text[self.starts[line]..offset].encode_utf16().count())
    }

    pub fn range(&self, span: Span) -> Value {
        let [start, end] = [span.start, span.end].map(|offset| {
            let (line, character) = self.line_and_column(offset);
            json!({"line": line, "character": character})
        });
        json!({"start": start, "end": end})
    }

    /// A position past the end of its line, or of the text, means that end.
    pub fn offset(&self, position: &Value) -> Option<usize> {
        let number = |name| usize::try_from(position.get(name)?.as_u64()?).ok();
        let (line, column) = (number("line")?, number("character")?);
        let Some(&start) = self.starts.get(line) else { return Some(self.text.len()) };
        let mut units = 0;
        let before = self.text[start..].chars().take_while(|character| {
            units += character.len_utf16();
            units <= column && !matches!(character, '\r' | '\n')
        });
        Some(start + before.map(char::len_utf8).sum::<usize>())
    }
}

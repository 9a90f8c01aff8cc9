//! Between byte offsets and the lines and UTF-16 columns that editors count.

use serde::{Deserialize, Serialize};

use crate::source::{LINE_ENDS, Sources, Span};

/// The lines of a text, without their ends.
pub fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// Both count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextPosition {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct TextRange {
    pub start: TextPosition,
    pub end: TextPosition,
}

/// A range in any file.
#[derive(Serialize)]
pub struct FileRange {
    /// The name of its [`Source`](crate::source::Source).
    pub file: String,
    pub range: TextRange,
}

pub struct LineIndex<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> LineIndex<'a> {
    pub fn new(text: &'a str) -> Self {
        let ends = text.match_indices(LINE_ENDS).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        Self { text, starts: [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect() }
    }

    pub fn position(&self, offset: usize) -> TextPosition {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|start| *start <= offset) - 1;
        TextPosition { line, column: self.text[self.starts[line]..offset].encode_utf16().count() }
    }

    pub fn range(&self, span: Span) -> TextRange {
        TextRange { start: self.position(span.start), end: self.position(span.end) }
    }

    /// A position past the end of its line, or of the text, means that end.
    pub fn offset(&self, TextPosition { line, column }: TextPosition) -> usize {
        let Some(&start) = self.starts.get(line) else { return self.text.len() };
        let mut units = 0;
        let before = self.text[start..].chars().take_while(|character| {
            units += character.len_utf16();
            units <= column && !LINE_ENDS.contains(character)
        });
        start + before.map(char::len_utf8).sum::<usize>()
    }
}

/// The line index of each file of a job.
pub struct Locator<'a>(Vec<(&'a str, LineIndex<'a>)>);

impl<'a> Locator<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self(sources.iter().map(|it| (it.name.as_str(), LineIndex::new(&it.text))).collect())
    }

    pub fn locate(&self, span: Span) -> FileRange {
        let (file, index) = &self.0[span.file.0];
        FileRange { file: (*file).into(), range: index.range(span) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_end_counts_once_and_a_wide_character_twice() {
        let text = "a\nb\r\nc\r\u{2028}𝜔d";
        let index = LineIndex::new(text);
        for (letter, line, column) in [('a', 0, 0), ('b', 1, 0), ('c', 2, 0), ('d', 3, 3)] {
            let (offset, position) = (text.find(letter).unwrap(), TextPosition { line, column });
            assert_eq!((index.position(offset), index.offset(position)), (position, offset));
        }
        assert_eq!(index.offset(TextPosition { line: 1, column: 9 }), 3);
        assert_eq!(index.offset(TextPosition { line: 9, column: 0 }), text.len());
    }
}

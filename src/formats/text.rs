//! From the bytes of a file to its text.

use std::fmt;

use crate::source::LINE_ENDS;

/// The bytes are not UTF-8, nor UTF-16 with a byte-order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotText {
    /// The first line that cannot be read, counted from 1.
    pub line: usize,
}

impl fmt::Display for NotText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "line {} is not UTF-8 text. If the file is in Latin-1, a Windows code page or another \
             encoding, save it as UTF-8",
            self.line
        )
    }
}

impl std::error::Error for NotText {}

/// The text as it was saved, less its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // No text holds a zero. UTF-32, and UTF-16 with no mark, are full of them.
    if is_malformed || text.contains('\0') {
        let read = text.split(['\0', char::REPLACEMENT_CHARACTER]).next().unwrap_or_default();
        let ends = read.matches(LINE_ENDS).count() - read.matches("\r\n").count();
        return Err(NotText { line: ends + 1 });
    }
    Ok(text.into_owned())
}

/// Whether a character takes no room, so that it is pasted along with other text unseen.
pub fn is_invisible(character: char) -> bool {
    crate::syntax::text::INVISIBLE.contains(&character)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAVED: &str = "a\u{A0}ω\r\nb\u{2028}c\rd\u{FFFD}";

    #[test]
    fn a_byte_order_mark_names_the_encoding_and_nothing_else_changes() {
        let marked = format!("\u{FEFF}{SAVED}");
        let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [Vec::from(SAVED), marked.into_bytes(), little, big] {
            assert_eq!(decode(&bytes).unwrap(), SAVED);
        }
    }

    #[test]
    fn other_encodings_are_refused_at_their_line() {
        let cases: [(&[u8], usize); 5] = [
            (b"a\nb\r\nc\r\xC9tude", 4),
            (b"\xFF\xFEa\0\n\0b", 2),
            (b"a\0b\0", 1),
            (b"\xFF\xFE\0\0a\0\0\0", 1),
            (b"\0\0\xFE\xFF\0\0\0a", 1),
        ];
        for (bytes, line) in cases {
            assert_eq!(decode(bytes), Err(NotText { line }), "{bytes:?}");
        }
    }
}

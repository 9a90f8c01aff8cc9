//! Text as people's editors save it.

/// Decodes UTF-8, UTF-16 or UTF-32. Every line comes to end in `\n`, every kind of space becomes
/// the plain one, and invisible marks go.
pub fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let text = match bytes[..] {
        [0xFF, 0xFE, 0, 0, ..] => utf32(&bytes, u32::from_le_bytes)?,
        [0, 0, 0xFE, 0xFF, ..] => utf32(&bytes, u32::from_be_bytes)?,
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let (before, after) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
            let line = before.split(|byte| *byte == b'\n').count();
            format!(
                "line {line} holds the byte 0x{:02X}, which is not UTF-8. The file may be in \
                 Latin-1 or a Windows code page: save it as UTF-8",
                after[0]
            )
        })?,
    };
    // With no early exit, this one pass takes many bytes at a time.
    if text.bytes().fold(true, |plain, byte| plain & matches!(byte, 1..=0x7F) & (byte != b'\r')) {
        return Ok(text);
    } else if text.contains('\0') {
        return Err("it holds zero bytes, so it is not a text file".into());
    }
    let plain = |character: char| match character {
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{FEFF}' | '\u{200B}' | '\u{2060}' => None,
        _ if !character.is_ascii() && character.is_whitespace() => Some(' '),
        _ => Some(character),
    };
    Ok(text.replace("\r\n", "\n").chars().filter_map(plain).collect())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (units, rest) = bytes.as_chunks();
    let text = char::decode_utf16(units.iter().copied().map(unit)).collect::<Result<_, _>>();
    text.ok().filter(|_| rest.is_empty()).ok_or_else(|| broken("UTF-16"))
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Result<String, String> {
    let (units, rest) = bytes.as_chunks();
    let text = units.iter().copied().map(unit).map(char::from_u32).collect::<Option<_>>();
    text.filter(|_| rest.is_empty()).ok_or_else(|| broken("UTF-32"))
}

fn broken(encoding: &str) -> String {
    format!("it starts as {encoding} but is cut short or damaged: save it as UTF-8")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let saved = "a\u{A0}ω\r\nb\u{202F}c\rd";
        let marked = format!("\u{FEFF}{saved}");
        for text in [saved, &marked] {
            let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes().to_vec(), little, big] {
                assert_eq!(decode(bytes).unwrap(), "a ω\nb c\nd");
            }
        }
    }

    #[test]
    fn other_encodings_are_named() {
        assert!(
            decode(b"a\n\xC9tude".to_vec()).unwrap_err().contains("line 2 holds the byte 0xC9")
        );
        assert!(decode(b"\xFF\xFEa\0b".to_vec()).unwrap_err().contains("UTF-16"));
    }
}

//! Text that stays text in XML and HTML.

pub fn escape(text: &str) -> String {
    let mut out = String::new();
    for character in text.chars() {
        match character {
            '&' => out += "&amp;",
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '"' => out += "&quot;",
            '\t' | '\n' => out.push(character),
            // XML has no way to write these.
            '\0'..='\x1f' | '\u{FFFE}' | '\u{FFFF}' => out.push(' '),
            _ => out.push(character),
        }
    }
    out
}

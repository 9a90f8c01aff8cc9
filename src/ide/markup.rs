//! Text for a pop-up, which one editor wants as Markdown and another as plain text.

use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Markup(Vec<Paragraph>);

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Paragraph {
    Prose(String),
    /// With the name of its language.
    Code(&'static str, String),
}

impl Markup {
    /// Adds a paragraph, unless it is empty.
    pub fn prose(mut self, text: impl Into<String>) -> Self {
        self.0.extend(Some(text.into()).filter(|text| !text.is_empty()).map(Paragraph::Prose));
        self
    }

    pub fn code(mut self, language: &'static str, text: &str) -> Self {
        self.0.push(Paragraph::Code(language, text.trim_end().into()));
        self
    }

    pub fn followed_by(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn to_markdown(&self) -> String {
        self.join(|language, code| format!("```{language}\n{code}\n```"))
    }

    pub fn to_plain_text(&self) -> String {
        self.join(|_, code| code.into())
    }

    fn join(&self, code: fn(&str, &str) -> String) -> String {
        let parts = self.0.iter().map(|part| match part {
            Paragraph::Prose(text) => text.clone(),
            Paragraph::Code(language, text) => code(language, text),
        });
        parts.collect::<Vec<_>>().join("\n\n")
    }
}

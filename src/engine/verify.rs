//! Checking a proof file with the kernel alone.

use std::path::Path;

use serde::Serialize;

use super::error::Error;
use super::handle::Engine;
use super::wording::{Colour, Text, chase_theorem, theorems};
use crate::formats::proof::ProofFile;
use crate::kernel::chase;
use crate::render::terminal::Style;

/// What the kernel makes of one file.
#[derive(Serialize)]
pub struct Verification {
    file: String,
    /// The label that the file gives itself.
    name: String,
    rules: &'static str,
    pub verified: bool,
    /// What is proved, in words: one text for each position.
    theorems: Vec<String>,
    /// Why the proof is rejected.
    reason: Option<&'static str>,
}

impl Engine<'_> {
    /// It is an error if the file is no proof file at all.
    pub fn verify(&self, path: &Path) -> Result<Verification, Error> {
        let source = self.world.read(path).map_err(Error::Unreadable)?.decode()?;
        let file = ProofFile::read(&source.text).map_err(|it| Error::malformed(&source, it))?;
        let texts = match &file.certificate.chase {
            Some((chase, proof)) => {
                chase::check(chase, proof).map(|it| chase_theorem(&it).map(|text| vec![text]))
            }
            None => file.certificate.verify().map(|it| theorems(&it, &file.parameters)),
        };
        let proved = texts.map_err(|why| why.words()).and_then(|texts| {
            let texts = texts.filter(|it| !it.is_empty());
            texts.ok_or("it states no theorem about a list of pieces that some board has")
        });
        Ok(Verification {
            file: source.name.clone(),
            name: file.name,
            rules: file.game.rules().name,
            verified: proved.is_ok(),
            reason: proved.as_ref().err().copied(),
            theorems: proved.unwrap_or_default(),
        })
    }
}

impl Verification {
    pub fn text(&self, style: Style) -> String {
        let mut text = Text::new(style);
        match self.reason {
            None => text.paint(Colour::Green, "verified"),
            Some(_) => text.paint(Colour::Red, "rejected"),
        }
        text.line(&format!(": {}", self.file));
        match self.reason {
            None => text.line(&format!("  Rules: {}.", self.rules)),
            Some(reason) => text.line(&format!("  The kernel does not accept it: {reason}.")),
        }
        for line in self.theorems.join("\n").lines() {
            text.line(format!("  {line}").trim_end());
        }
        text.finish()
    }
}

//! An ICN or JSON position, or an ICN game, as readable `.ich`.

use super::document::{Format, Needs};
use super::error::Error;
use super::handle::Engine;
use super::load::{Input, Loaded};
use super::replay::replay;
use crate::elaborate::Mark;
use crate::formats::ich;

impl Engine<'_> {
    /// The source of the position, under this name or else its file's.
    pub fn import(&self, input: &Input, name: Option<&str>) -> Result<String, Error> {
        let Loaded { document, construction } = self.load_position(input, Needs::POSITIONS)?;
        if document.format == Format::Ich {
            return Err(Error::AlreadySource);
        }
        self.allow_pieces(construction.position.pieces.len())?;
        self.warn_if_won(&construction.position, "source");
        let playout = replay(&construction.position, &document.moves);
        let playout = playout.map_err(|fault| document.error([fault]))?;
        let comments = document.moves.iter().map(|written| written.comment.as_str());
        let highlight = |mark| if let Mark::Highlight(region) = mark { Some(region) } else { None };
        let writer = ich::Writer {
            name: name.unwrap_or(&construction.name),
            remarks: &Vec::from_iter(
                document.notes.tags.iter().map(|(name, value)| format!("{name}: {value}")),
            ),
            position: &construction.position,
            highlights: &Vec::from_iter(construction.marks.into_iter().filter_map(highlight)),
            moves: &Vec::from_iter(playout.plies.iter().zip(comments)),
            mate: playout.mate,
        };
        Ok(writer.write())
    }
}

//! The fairy pieces of a proof file. How they move is among its integers, which Lean reads too.

use serde::{Deserialize, Serialize};

use super::read::{Read, Reader};
use super::write::Writer;
use crate::board::{Fairy, Game};

/// What the header has for a piece.
#[derive(Serialize, Deserialize)]
pub struct Label {
    name: String,
    letter: String,
    picture: Vec<String>,
}

pub fn labels(game: Game) -> Vec<Label> {
    let label = |Fairy { name, letter, picture, .. }| Label { name, letter, picture };
    game.fairies().cloned().map(label).collect()
}

impl Writer<'_> {
    pub fn fairies(&mut self, game: Game) {
        self.number(game.fairies().count());
        for sizes in game.fairies().flat_map(|it| [&it.leaps, &it.rides]) {
            self.list(sizes, |this, size| size.iter().for_each(|part| this.number(part)));
        }
        self.end_line();
    }
}

impl Reader<'_> {
    /// Adds them to the game. A proof names them by their places, so they must be as the game has them.
    pub fn fairies(&mut self, labels: Vec<Label>) -> Read<()> {
        self.number("the number of pieces in the header", |it| (it == labels.len()).then_some(()))?;
        let part = |this: &mut Self| this.number("the size of a leap", |it| i64::try_from(it).ok());
        let sizes = |this: &mut Self| this.list(|this| Ok([part(this)?, part(this)?]));
        let (mut written, mut checked) = (Vec::new(), Vec::new());
        for Label { name, letter, picture } in labels {
            let (leaps, rides) = (sizes(self)?, sizes(self)?);
            let fairy = Fairy { name, letter, picture, leaps, rides, ..Fairy::default() };
            checked.push(fairy.clone().checked().map_err(|why| self.fault(why))?);
            written.push(fairy);
        }
        self.game = self.game.with(&checked).map_err(|why| self.fault(why))?;
        match self.game.fairies().eq(&written) {
            true => Ok(()),
            false => Err(self.fault("the pieces, or their leaps, are out of order")),
        }
    }
}

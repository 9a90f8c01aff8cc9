//! Picks the position that a job works on, and makes sure that a game could be in it.

use std::path::PathBuf;

use super::document::{Document, Needs};
use super::error::Error;
use super::handle::Engine;
use super::wording::explain_fault;
use crate::arith::Names;
use crate::board::{Position, TooHard};
use crate::claim::{ChaseSetting, Claim, Fault, Setting};
use crate::elaborate::Construction;
use crate::rules::Board;
use crate::source::{Diagnostic, Severity};
use crate::{check, rules};

/// A position, by its file and its name.
#[derive(Clone, Debug)]
pub struct Input {
    pub path: PathBuf,
    /// The file's last, if none is named.
    pub position: Option<String>,
}

/// A document with no errors, and a legal position taken out of it.
pub struct Loaded {
    pub document: Document,
    pub construction: Construction,
}

impl Loaded {
    /// The claims about the position, the last first.
    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        let all = self.document.program.claims.iter().rev();
        all.filter(|claim| claim.name == self.construction.name)
    }

    /// The last claim about the position that has a line.
    pub fn claim_with_line(&self) -> Option<&Claim> {
        self.claims().find(|claim| claim.line.is_some())
    }

    /// The position as a chase that can be played, if it is one.
    pub fn chase(&self) -> Option<&ChaseSetting> {
        let Construction { chase, lazy, .. } = &self.construction;
        chase
            .as_ref()
            .filter(|it| it.obstacle.is_none() && it.chase.matrix.is_some() == lazy.is_some())
    }

    /// Whether it has a game with choices and values.
    pub fn has_line(&self) -> bool {
        self.claim_with_line().is_some() || self.chase().is_some()
    }

    /// The referee's board for the start of its game.
    pub fn board(&self, start: &Position) -> Result<Board, TooHard> {
        self.construction
            .lazy
            .clone()
            .map_or_else(|| Board::new(start), |it| Board::lazy(start, it))
    }

    /// Fails if that board has been asked about squares past its limits.
    pub fn is_exact(&self) -> Result<(), TooHard> {
        self.construction.lazy.iter().try_for_each(|it| it.is_exact())
    }

    /// Refuses a recursive position that is not wholly unfolded.
    pub fn whole(self) -> Result<Self, Error> {
        match self.construction.is_whole {
            true => Ok(self),
            false => Err(Error::NotUnfolded { position: self.construction.name }),
        }
    }
}

impl Engine<'_> {
    /// A recursive position is right only in the window, and is refused without one.
    pub(super) fn load_position(&self, input: &Input, needs: Needs) -> Result<Loaded, Error> {
        let loaded = self.select(self.open(&input.path, needs)?, input.position.as_deref())?;
        if needs.window.is_some() { Ok(loaded) } else { loaded.whole() }
    }

    /// Takes a position out of a document: the one of this name, or else the last.
    pub fn select(&self, mut document: Document, wanted: Option<&str>) -> Result<Loaded, Error> {
        let diagnostics = std::mem::take(&mut document.program.diagnostics);
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Err(document.error(diagnostics));
        }
        self.listener.warn(&document.sources, &diagnostics);
        let (file, positions) = (document.source().name.clone(), &mut document.program.positions);
        let Some(at) = positions.iter().rposition(|it| wanted.is_none_or(|name| it.name == name))
        else {
            let known = positions.iter().map(|it| it.name.clone()).collect();
            return Err(match wanted.filter(|_| !positions.is_empty()) {
                Some(wanted) => {
                    Error::UnknownPosition { file: Some(file), wanted: wanted.into(), known }
                }
                None => Error::NoPosition { file },
            });
        };
        let construction = positions.remove(at);
        match illegality(&construction) {
            Some(fault) => Err(document.error([fault])),
            None => Ok(Loaded { document, construction }),
        }
    }
}

/// Why no game can start from the position, if that is so.
pub fn illegality(construction: &Construction) -> Option<Diagnostic> {
    let position = &construction.position;
    let special = || position.special_rule().map(|_| Board::new(position));
    if let Some(board) =
        construction.lazy.clone().map(|it| Board::lazy(position, it)).or_else(special)
    {
        let (board, turn) = (board.ok()?, position.turn);
        let message =
            format!("{} is in check, though {} is to move", (!turn).player(), turn.player());
        return board
            .in_check(!turn)
            .then(|| Diagnostic::error(message).label(construction.span, ""));
    }
    let validate = |position| {
        let (parameters, given, loose) = Default::default();
        check::validate(&Setting { parameters, given, position, loose, names: Names::default() })
    };
    // Few pieces of a long list can matter. All are needed only to draw the fault.
    validate(rules::bearing_on_check(&construction.position))?;
    let fault =
        Fault { site: construction.span.into(), ..validate(construction.position.clone())? };
    Some(explain_fault(&fault, Severity::Error))
}

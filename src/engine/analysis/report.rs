//! One position of an analysis, as data for programs.

use serde::Serialize;

use super::Analysis;
use crate::board::Side;
use crate::engine::error::Error;
use crate::engine::wording::{Location, compact};
use crate::follow::{Followed, GameValue, Stop};
use crate::moves::{Status, legal_moves};
use crate::render::viewer::MoveData;

/// With more pieces, or with families, no stalemate is looked for.
const FEW: usize = 200;

#[derive(Serialize)]
pub struct AnalysisReport {
    /// The move that led here, and its text in the language.
    last: Option<MoveData>,
    written: Option<String>,
    /// The colour that is to move, and whether that is the side that tries to win.
    turn: &'static str,
    is_white: bool,
    ending: Option<Ending>,
    upper: Option<FollowerReport>,
    lower: Option<FollowerReport>,
    line: Option<FollowerReport>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Ending {
    Lost,
    /// By another win condition than checkmate.
    Beaten,
    Stalemate,
    /// By the move rule.
    Draw,
}

#[derive(Default, Serialize)]
struct FollowerReport {
    /// An ordinal, or `none` where White cannot win.
    value: Option<String>,
    answer: Option<String>,
    /// Where the line has that move.
    place: Option<Location>,
    /// Why the game is no longer followed.
    stop: Option<&'static str>,
}

impl Analysis {
    pub fn report(&self) -> Result<AnalysisReport, Error> {
        let (game, turn, last) = (self.board.game(), self.board.turn(), self.plies.last());
        let ending = self.ending()?;
        let [upper, lower, line] = self.history.with_dependent(|_, stack| {
            stack[stack.len() - 1].each_ref().map(|it| Some(self.follower(it.as_ref()?)))
        });
        self.is_exact()?;
        Ok(AnalysisReport {
            last: last.map(|(ply, _)| MoveData::last_on(&self.board, ply)),
            written: last.map(|(_, text)| text.clone()),
            turn: game.colour(turn),
            is_white: turn == Side::White,
            ending,
            upper,
            lower,
            line,
        })
    }

    fn ending(&self) -> Result<Option<Ending>, Error> {
        let start = self.board.start();
        let is_small =
            self.construction.is_whole && start.families.is_empty() && start.pieces.len() <= FEW;
        let is_stalemate = || {
            legal_moves(&self.board.position(), 0).is_ok_and(|it| it.status == Status::Stalemate)
        };
        Ok(match self.board.is_checkmate()? {
            true if self.board.has_lost_otherwise() => Some(Ending::Beaten),
            true => Some(Ending::Lost),
            false if self.board.is_out_of_moves() => Some(Ending::Draw),
            false => (is_small && is_stalemate()).then_some(Ending::Stalemate),
        })
    }

    fn follower(&self, followed: &Followed) -> FollowerReport {
        let follower = match followed {
            Ok(follower) => follower,
            Err(stop) => return FollowerReport { stop: Some(name(*stop)), ..Default::default() },
        };
        FollowerReport {
            value: follower.value().map(|value| match value {
                GameValue::Ordinal(ordinal) => ordinal.to_string(),
                GameValue::NoValue => "none".into(),
            }),
            answer: follower.answer().map(|play| compact(self.board.game(), &play)),
            place: follower.place().map(|span| Location::of(&self.sources, span)),
            stop: None,
        }
    }
}

fn name(stop: Stop) -> &'static str {
    match stop {
        Stop::Left => "left",
        Stop::Ended => "ended",
        Stop::TooFar => "too-far",
        Stop::Uncovered => "uncovered",
    }
}

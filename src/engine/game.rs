//! The moves that go with a position: a play of its claim's line, or the moves of an ICN file.

use super::document::{Document, Format, Needs};
use super::error::Error;
use super::handle::{Engine, Settings};
use super::load::{Input, Loaded};
use super::replay::{play_all, replay};
use super::wording::{assignments, count, explain_fault};
use crate::arith::{Assignment, Constraint, Int, Meter, smallest};
use crate::board::{Move, Position, TooHard};
use crate::chase::{self, Policy};
use crate::claim::{ChaseSetting, Claim};
use crate::formats::icn::Notes;
use crate::ordinal::Ordinal;
use crate::play::{self, Playout, Ply};
use crate::rules::Board;
use crate::source::{Diagnostic, Severity, Span};

/// A point in a position's game.
#[derive(Clone, Debug, Default)]
pub struct Moment {
    /// After so many half-moves, or at [`Self::END`]. With none, the game is not played.
    pub ply: Option<usize>,
    /// Moves that are played from there.
    pub then: Vec<Move>,
    /// Black's choices by name, each name's in order.
    pub chosen: Vec<(String, Int)>,
    /// Makes Black's other choices at random, in place of the smallest.
    pub seed: Option<u64>,
}

impl Moment {
    pub const END: usize = usize::MAX;
}

/// A game from a position, move by move.
pub struct Played {
    pub playout: Playout,
    /// How many of the playout's ordinals mean anything, that of the start first. Only a line has any.
    pub valued: usize,
    /// If it is the game of an ICN file, what else that says, and the comment on each move.
    pub record: Option<(Notes, Vec<String>)>,
}

impl Played {
    pub(super) fn of_line(playout: Playout) -> Self {
        Self { valued: playout.plies.len() + 1, playout, record: None }
    }

    /// Moves that have no values.
    fn of_file(loaded: &Loaded, playout: Playout) -> Self {
        let Document { format, notes, moves, .. } = &loaded.document;
        let comments = moves.iter().take(playout.plies.len()).map(|it| it.comment.clone());
        let record = (*format == Format::Icn).then(|| (notes.clone(), comments.collect()));
        Self { playout, valued: 0, record }
    }

    /// The board after its last move.
    fn board(&self, loaded: &Loaded) -> Result<Board, Error> {
        let mut board = loaded.board(&self.playout.start)?;
        for ply in &self.playout.plies {
            board.play(&ply.play).map_err(|why| TooHard(why.to_string()))?;
            board.forget();
        }
        Ok(board)
    }

    /// Ends it after at most so many plies.
    pub(super) fn truncate(&mut self, plies: usize) {
        self.playout.mate &= plies >= self.playout.plies.len();
        if let Some((notes, comments)) = self.record.as_mut().filter(|it| plies < it.1.len()) {
            notes.forget_result();
            comments.truncate(plies);
        }
        self.playout.plies.truncate(plies);
        self.valued = self.valued.min(plies.saturating_add(1));
    }

    /// The value at the start and after each move.
    pub fn values(&self) -> Vec<String> {
        let later = self.playout.plies.iter().map(|ply| &ply.value);
        let all = [&self.playout.value].into_iter().chain(later);
        all.take(self.valued).map(Ordinal::to_string).collect()
    }
}

/// The board at some point of a game, and the move that led there.
pub struct Reached {
    pub position: Position,
    pub last: Option<Ply>,
    /// If the game is that of an ICN file, what else it says, as that applies here.
    pub notes: Option<Notes>,
}

impl Engine<'_> {
    /// The position's game, if it has one. A line is played no further than the moment.
    pub(super) fn game(
        &self,
        loaded: &Loaded,
        until: &Moment,
    ) -> Result<Option<Played>, Diagnostic> {
        let (position, moves) = (&loaded.construction.position, &loaded.document.moves);
        Ok(match loaded.claim_with_line() {
            Some(claim) => Some(Played::of_line(self.line(claim, until)?)),
            None if let Some(setting) = loaded.chase() => {
                Some(Played::of_line(self.chase(loaded, setting, until)?))
            }
            None if moves.is_empty() => None,
            None => Some(Played::of_file(loaded, replay(position, moves)?)),
        })
    }

    /// The position's game. Having none is an error.
    pub(super) fn required_game(&self, loaded: &Loaded, until: &Moment) -> Result<Played, Error> {
        let game = self.game(loaded, until).map_err(|fault| loaded.document.error([fault]))?;
        game.ok_or_else(|| Error::NothingToPlay { position: loaded.construction.name.clone() })
    }

    /// The values of a claim's parameters: those that were set, and then the smallest.
    pub(super) fn parameters(&self, claim: &Claim) -> Option<Assignment> {
        let (setting, set) = (&claim.setting, &self.settings.set);
        let fixed = setting.parameters.iter().filter_map(|var| {
            let (_, value) = set.iter().rfind(|(name, _)| *name == setting.names.of(*var))?;
            Some(Constraint::equal(*var, value.clone()))
        });
        let rows: Vec<_> = fixed.chain(setting.given.iter().cloned()).collect();
        smallest(&rows, &setting.parameters)
    }

    fn line(&self, claim: &Claim, until: &Moment) -> Result<Playout, Diagnostic> {
        let parameters = self.parameters(claim).ok_or_else(|| {
            let message = format!("this claim does not cover {}", assignments(&self.settings.set));
            Diagnostic::error(message).label(claim.span, "")
        })?;
        let plies = until.ply.unwrap_or(Moment::END);
        play::play(claim, &parameters, &until.chosen, until.seed, plies, self.settings.max_plies)
            .map_err(|fault| explain_fault(&fault, Severity::Error))
    }

    fn chase(
        &self,
        loaded: &Loaded,
        setting: &ChaseSetting,
        until: &Moment,
    ) -> Result<Playout, Diagnostic> {
        let (built, Settings { max_plies, fuel, .. }) = (&loaded.construction, &self.settings);
        let failed = |message: String| Diagnostic::error(message).label(built.span, "");
        let board = loaded.board(&built.position).map_err(|why| failed(why.0))?;
        let (chosen, seed, until) = (&until.chosen, until.seed, until.ply.unwrap_or(Moment::END));
        let policy = Policy { chosen, seed, until, max_plies: *max_plies };
        let playout =
            chase::play(&setting.chase, built.lazy.as_deref(), board, &policy, &Meter::new(*fuel));
        loaded.is_exact().map_err(|why| failed(why.0))?;
        playout.map_err(failed)
    }

    /// The game up to a moment, with the moves that it adds.
    pub(super) fn game_until(&self, loaded: &Loaded, moment: &Moment) -> Result<Played, Error> {
        let start = &loaded.construction.position;
        if !moment.chosen.is_empty() && (moment.ply.is_none() || !loaded.has_line()) {
            return Err(Error::NothingToChoose);
        }
        let failed = |fault| loaded.document.error([fault]);
        let mut game = match moment.ply {
            Some(_) => self.required_game(loaded, moment)?,
            None => Played::of_file(loaded, replay(start, &[]).map_err(failed)?),
        };
        game.truncate(moment.ply.unwrap_or(0));
        if !moment.then.is_empty() {
            let moves = moment.then.iter().map(|play| (play, Span::default()));
            let more = play_all(game.board(loaded)?, moves);
            loaded.is_exact()?;
            let more = more.map_err(|fault| failed(fault.note("in the moves of --then")))?;
            game.playout.plies.extend(more.plies);
            game.playout.mate = more.mate;
            game.record.iter_mut().for_each(|it| it.0.forget_result());
        }
        Ok(game)
    }

    /// The board at a moment of the game, unless that is the loaded position itself.
    pub(super) fn play_until(
        &self,
        loaded: &Loaded,
        moment: &Moment,
    ) -> Result<Option<Reached>, Error> {
        self.play_or_remark(loaded, moment, Severity::Note)
    }

    /// The position that a question is about. To take a game's start for it is likely a slip.
    pub(super) fn position_at(&self, input: &Input, moment: &Moment) -> Result<Position, Error> {
        let loaded =
            self.load_position(input, Needs { claims: moment.ply.is_some(), window: None })?;
        let reached = self.play_or_remark(&loaded, moment, Severity::Warning)?;
        Ok(reached.map_or(loaded.construction.position, |it| it.position).trimmed())
    }

    /// The same for a command that has no special rule.
    pub(super) fn plain_position_at(
        &self,
        command: &'static str,
        input: &Input,
        moment: &Moment,
    ) -> Result<Position, Error> {
        let position = self.position_at(input, moment)?;
        position
            .special_rule()
            .map_or(Ok(position), |rule| Err(Error::SpecialRule { command, rule }))
    }

    fn play_or_remark(
        &self,
        loaded: &Loaded,
        moment: &Moment,
        severity: Severity,
    ) -> Result<Option<Reached>, Error> {
        if moment.ply.is_none() && !loaded.document.moves.is_empty() {
            let moves = count(loaded.document.moves.len(), "move");
            let message = format!(
                "this is the position before the file's {moves}; `--ply end` gives the one after"
            );
            self.remark(Diagnostic::new(severity, message));
        }
        // An ICN file with no moves is a game that ends where it starts.
        let is_at_end = loaded.document.format == Format::Icn && loaded.document.moves.is_empty();
        let ply = moment.ply.filter(|it| !(is_at_end && *it == Moment::END));
        let moment = &Moment { ply, ..moment.clone() };
        if moment.ply.is_none() && moment.then.is_empty() && moment.chosen.is_empty() {
            return Ok(None);
        }
        let mut game = self.game_until(loaded, moment)?;
        let plies = game.playout.plies.len() - moment.then.len();
        if moment.ply.is_some_and(|wanted| wanted != Moment::END && wanted > plies) {
            return Err(Error::GameOver { plies });
        }
        let moves = i64::try_from(game.playout.plies.len() / 2).unwrap_or_default();
        let later = |(it, _): (Notes, _)| Notes {
            earlier_moves: &it.earlier_moves + moves,
            is_border_implied: false,
            ..it
        };
        Ok(Some(Reached {
            notes: game.record.take().map(later),
            position: game.board(loaded)?.position(),
            last: game.playout.plies.pop(),
        }))
    }
}

//! The legal moves of a position.

use std::ops::Not;

use serde::Serialize;

use super::error::Error;
use super::game::Moment;
use super::handle::Engine;
use super::load::Input;
use super::wording::{compact, count, family_text, written};
use crate::board::{Family, Finish, Game, Position, Region, SymbolicSquare};
use crate::formats::json::{self, ConditionJson, Coordinates, FamilyJson};
use crate::moves::{MoveFamily, Moves, Status, legal_moves};
use crate::rules::Board;

/// A position and its legal moves.
pub struct MoveList {
    position: Position,
    moves: Moves,
}

#[derive(Serialize)]
pub struct MovesReport {
    pub status: &'static str,
    pub turn: &'static str,
    pub moves: Vec<String>,
    pub families: Vec<FamilyReport>,
}

/// A move for each value of some indices that satisfies the conditions.
#[derive(Serialize)]
pub struct FamilyReport {
    pub piece: String,
    pub from: Squares,
    pub to: Squares,
    #[serde(rename = "where")]
    pub conditions: Vec<ConditionJson>,
    /// Whether its one index must also be a prime number.
    #[serde(skip_serializing_if = "Not::not")]
    pub prime: bool,
    pub text: String,
    /// Only in a game whose pieces jump.
    #[serde(flatten)]
    pub route: Option<RouteReport>,
}

/// A square for each value of the indices, shaped as in a family of the JSON format.
#[derive(Serialize)]
pub struct Squares {
    pub origin: Coordinates,
    pub steps: Vec<Coordinates>,
}

#[derive(Serialize)]
pub struct RouteReport {
    pub via: Vec<Squares>,
    pub endless: bool,
}

impl Engine<'_> {
    /// A ray, or a row of movers, is given as a family if it is longer than `max_listed`.
    pub fn moves(
        &self,
        input: &Input,
        moment: &Moment,
        max_listed: usize,
    ) -> Result<MoveList, Error> {
        let position = self.position_at(input, moment)?;
        Ok(MoveList { moves: legal_moves(&position, max_listed)?, position })
    }
}

impl MoveList {
    pub fn report(&self) -> MovesReport {
        let (game, Moves { status, singles, families }) = (self.position.game, &self.moves);
        MovesReport {
            status: status.name(),
            turn: game.colour(self.position.turn),
            moves: singles.iter().map(|play| compact(game, play)).collect(),
            families: families.iter().map(|family| FamilyReport::new(game, family)).collect(),
        }
    }

    pub fn text(&self) -> Result<String, Error> {
        let (board, Moves { status, singles, families }) =
            (Board::new(&self.position)?, &self.moves);
        let game = board.game();
        let (player, moves) = (game.player(board.turn()), count(singles.len(), "move"));
        let has_lost = game.words().has_lost;
        let moves = match families.len() {
            0 => moves,
            1 => format!("{moves} and 1 family of moves"),
            many => format!("{moves} and {many} families of moves"),
        };
        let mut text = match status {
            Status::Checkmate if game.has_check() => format!("{player} {has_lost}.\n"),
            Status::Checkmate => format!("{player} {has_lost}, and has lost.\n"),
            Status::Stalemate => format!("{player} is stalemated.\n"),
            Status::Lost => format!("{player} has lost.\n"),
            Status::Drawn => "The game is drawn by the move rule.\n".into(),
            Status::Check => format!("{player} is in check, and has {moves}:\n"),
            Status::Normal => format!("{player} has {moves}:\n"),
        };
        let singles = singles.iter().map(|play| written(&board, play));
        let families = families.iter().map(|family| family_text(game, family));
        text.extend(singles.chain(families).map(|line| format!("  {line}\n")));
        Ok(text)
    }
}

impl FamilyReport {
    fn new(game: Game, family: &MoveFamily) -> Self {
        let as_family = |point: &SymbolicSquare| {
            let region = Region { point: point.clone(), ..family.from.clone() };
            json::family(game, &Family { piece: family.piece, region })
        };
        let squares = |point| {
            let FamilyJson { origin, steps, .. } = as_family(point);
            Squares { origin, steps }
        };
        Self {
            piece: family.piece.to_string(),
            from: squares(&family.from.point),
            to: squares(&family.to),
            conditions: as_family(&family.to).conditions,
            prime: family.primes,
            text: family_text(game, family),
            route: game.has_routes().then(|| RouteReport {
                via: family.route.via.iter().map(squares).collect(),
                endless: family.route.finish == Finish::Endless,
            }),
        }
    }
}

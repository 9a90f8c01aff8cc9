//! A position's game, played out with its value counting down.

use serde::Serialize;

use super::compile::Crop;
use super::document::Needs;
use super::error::Error;
use super::game::{Moment, Played};
use super::handle::Engine;
use super::load::Input;
use super::wording::{ChoiceReport, Colour, Text, assignments, compact, count, explain_fault};
use crate::board::{Border, Game, Position, Side, Unlisted, Window};
use crate::play::{self, Playout, Ply};
use crate::render::terminal::Style;
use crate::rules::Board;
use crate::source::{Diagnostic, Severity};

/// The squares kept round a game when an infinite position is cut to hold it.
const MARGIN: i64 = 10;

#[derive(Serialize)]
pub struct PlayReport {
    pub moves: Vec<String>,
    /// At the start and after each move.
    pub values: Vec<String>,
    pub result: Ending,
    pub choices: Vec<MoveChoices>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Checkmate,
    /// By another win condition.
    Lost,
    /// By the move rule.
    Draw,
    Unfinished,
}

/// The choices that one move shows.
#[derive(Serialize)]
pub struct MoveChoices {
    #[serde(rename = "move")]
    pub index: usize,
    pub choices: Vec<ChoiceReport>,
}

impl Engine<'_> {
    /// Plays the line of the position's last claim, the way up its tree, or the moves of its file.
    /// With neither a ply nor moves to add, it plays to the end.
    pub fn play(&self, input: &Input, moment: &Moment) -> Result<Played, Error> {
        // A tree is climbed tile by tile, so it need not be unfolded.
        let loaded =
            self.select(self.open(&input.path, Needs::CLAIMS)?, input.position.as_deref())?;
        let last = loaded.claims().next();
        let tree = last.and_then(|claim| Some((claim, claim.tree.as_ref()?)));
        let Some((claim, tree)) =
            tree.filter(|_| moment.then.is_empty() && moment.chosen.is_empty())
        else {
            let ply = moment.ply.or(moment.then.is_empty().then_some(Moment::END));
            return self.game_until(&loaded, &Moment { ply, ..moment.clone() });
        };
        let playout = play::climb(claim, tree, moment.seed, self.settings.max_plies)
            .map_err(|fault| loaded.document.error([explain_fault(&fault, Severity::Error)]))?;
        let mut game = Played::of_line(playout);
        game.truncate(moment.ply.unwrap_or(Moment::END));
        Ok(game)
    }

    /// The game as ICN, with its values as comments. An infinite position is cut to hold it.
    pub fn game_as_icn(&self, game: &Played, mut crop: Crop) -> Result<String, Error> {
        let Playout { start, plies, .. } = &game.playout;
        if crop.window.is_none()
            && Border::of(start).1.hull(None, &i64::MAX.into()) == Err(Unlisted::Endless)
        {
            let board = Board::new(start)?;
            let kings = Side::BOTH.into_iter().filter_map(|side| board.king(side));
            let squares = plies.iter().flat_map(|ply| [&ply.play.from, &ply.play.to]);
            crop.window = Window::around(squares.chain(kings)).map(|window| window.grown(MARGIN));
        }
        let (values, (notes, comments)) =
            (game.values(), game.record.as_ref().map(|it| (&it.0, &it.1)).unzip());
        let commented = |(at, ply): (usize, &Ply)| {
            let comment = match values.get(at + 1) {
                Some(value) if !ply.choices.is_empty() => {
                    format!("{}: {value}", assignments(&ply.choices))
                }
                value => value.or(comments.and_then(|it| it.get(at))).cloned().unwrap_or_default(),
            };
            (ply.play.clone(), comment)
        };
        let moves: Vec<_> = plies.iter().enumerate().map(commented).collect();
        let text = self.icn(start, notes, &crop, &moves)?;
        if let Some(window) = &crop.window {
            let pieces = self.cropped(start, &crop)?.iter().collect();
            let cut = start.with(pieces, Vec::new());
            if let Some(change) = change_of_game(&cut, &game.playout)? {
                let message = format!("in the window {window}, {change}");
                self.remark(Diagnostic::warning(message).note("take a larger --window"));
            }
        }
        Ok(text)
    }
}

/// How the game goes wrong on a cut of its position, if it does.
fn change_of_game(cut: &Position, playout: &Playout) -> Result<Option<String>, Error> {
    let mut board = Board::new(cut)?;
    for Ply { play, .. } in &playout.plies {
        if let Err(illegal) = board.play(play) {
            return Ok(Some(format!("the move {play} is illegal: {illegal}")));
        }
    }
    Ok((playout.mate && !board.is_checkmate()?).then(|| "the last move is not mate".into()))
}

impl Played {
    fn ending(&self) -> Ending {
        let Playout { start, plies, mate, .. } = &self.playout;
        let last = start.special_rule().and_then(|_| {
            let mut board = Board::new(start).ok()?;
            plies.iter().all(|ply| board.play(&ply.play).is_ok()).then_some(board)
        });
        match last {
            Some(board) if board.has_lost_otherwise() => Ending::Lost,
            _ if *mate => Ending::Checkmate,
            Some(board) if board.is_out_of_moves() => Ending::Draw,
            _ => Ending::Unfinished,
        }
    }

    pub fn report(&self) -> PlayReport {
        let Playout { start, plies, .. } = &self.playout;
        let chosen = plies.iter().enumerate().filter(|(_, ply)| !ply.choices.is_empty());
        let choices = |(index, ply): (usize, &Ply)| MoveChoices {
            index,
            choices: ChoiceReport::list(&ply.choices),
        };
        PlayReport {
            moves: plies.iter().map(|ply| compact(start.game, &ply.play)).collect(),
            values: self.values(),
            result: self.ending(),
            choices: chosen.map(choices).collect(),
        }
    }

    pub fn text(&self, style: Style) -> String {
        let Playout { plies, start, .. } = &self.playout;
        let (game, values) = (start.game, self.values());
        let moves: Vec<_> = plies.iter().map(|ply| describe(game, ply)).collect();
        let digits = plies.len().to_string().len();
        let width = moves.iter().map(String::len).max().unwrap_or(0);
        let mut text = Text::new(style);
        if let Some(value) = values.first() {
            text.line(&format!("{:digits$}  {:width$}  {value}", "", "start"));
        }
        for (at, (ply, words)) in plies.iter().zip(moves).enumerate() {
            let value = values.get(at + 1).map_or("", String::as_str);
            text.push(format!("{:digits$}  {words:width$}  {value}", at + 1).trim_end());
            if !ply.choices.is_empty() {
                let chosen = format!("  (Black chooses {})", assignments(&ply.choices));
                text.paint(Colour::Yellow, &chosen);
            }
            text.line("");
        }
        let by_white = plies.iter().filter(|ply| ply.piece.side() == Some(Side::White)).count();
        let to_move = if plies.len() % 2 == 0 { start.turn } else { !start.turn };
        let end = match self.ending() {
            Ending::Lost => format!("{} has lost", game.player(to_move)),
            Ending::Checkmate => format!("{} {}", game.player(to_move), game.words().has_lost),
            Ending::Draw => "The move rule draws the game".into(),
            Ending::Unfinished => "Play stops".into(),
        };
        let white = game.player(Side::White);
        text.line(&format!("{end} after {} by {white}.", count(by_white, "move")));
        text.finish()
    }
}

/// Such as `white rook 6,4>6,5 takes pawn check`.
fn describe(game: Game, ply: &Ply) -> String {
    let takes = ply.takes.map(|piece| match game.is_jump(ply.piece, &ply.play) {
        true => " jumps".into(),
        false => format!(" takes {}", piece.role().map_or("obstacle", |role| role.name())),
    });
    let check = if ply.check { " check" } else { "" };
    format!("{:12} {}{}{check}", ply.piece.to_string(), ply.play, takes.unwrap_or_default())
}

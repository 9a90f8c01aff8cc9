//! Where one piece can get while all else stands still.

use serde::Serialize;

use super::error::Error;
use super::game::Moment;
use super::handle::Engine;
use super::load::Input;
use super::wording::{compact, count, place};
use crate::board::{Game, Move, Piece, Square, Window};
use crate::formats::json::{Coordinates, square};
use crate::reach::{Reach, Survey, reach, survey};
use crate::render::BoardView;
use crate::render::terminal::{self, Style};
use crate::rules::Board;

/// How far the default window goes each way from the piece.
const AROUND: i64 = 12;

/// Whether a piece gets to a square.
pub struct Journey {
    board: Board,
    piece: Piece,
    ends: [Square; 2],
    reach: Reach,
}

#[derive(Serialize)]
pub struct JourneyReport {
    pub verdict: &'static str,
    pub route: Vec<String>,
    pub piece: String,
}

/// All the squares of a window that a piece gets to, and what it can take.
pub struct Range {
    board: Board,
    piece: Piece,
    from: Square,
    shown: BoardView,
    survey: Survey,
}

#[derive(Serialize)]
pub struct RangeReport {
    pub piece: String,
    pub squares: Vec<Coordinates>,
    /// Whether it surely reaches no other square of the window.
    pub exact: bool,
    /// The number of squares that it reaches on the whole board, if that is known and finite.
    pub count: Option<usize>,
    pub captures: Vec<CaptureReport>,
    /// The only kinds of piece that it may be able to take anywhere, if that is known.
    pub takes_only: Option<Vec<String>>,
}

#[derive(Serialize)]
pub struct CaptureReport {
    pub piece: String,
    pub route: Vec<String>,
}

impl Engine<'_> {
    pub fn reach(
        &self,
        input: &Input,
        moment: &Moment,
        from: &Square,
        to: &Square,
    ) -> Result<Journey, Error> {
        let (board, piece) = self.walker(input, moment, from, to)?;
        let found = reach(&board, from, to, self.settings.effort, self.settings.fuel);
        Ok(Journey {
            board,
            piece,
            ends: [from.clone(), to.clone()],
            reach: found.unwrap_or(Reach::Undecided),
        })
    }

    /// With no window, one round the piece.
    pub fn range(
        &self,
        input: &Input,
        moment: &Moment,
        from: &Square,
        window: Option<&Window>,
    ) -> Result<Range, Error> {
        let window = window.cloned().unwrap_or_else(|| Window::between(from, from).grown(AROUND));
        let (board, piece) = self.walker(input, moment, from, &window.high)?;
        let limit = self.settings.max_squares;
        let shown = BoardView::of_board(&board, window, limit as usize)
            .or(Err(Error::TooManySquares { limit }))?;
        let found = survey(&board, from, &shown.window, self.settings.effort, self.settings.fuel);
        let survey = found.ok_or_else(|| Error::NoPiece { square: from.clone() })?;
        Ok(Range { board, piece, from: from.clone(), shown, survey })
    }

    fn walker(
        &self,
        input: &Input,
        moment: &Moment,
        from: &Square,
        to: &Square,
    ) -> Result<(Board, Piece), Error> {
        let board = Board::new(&self.plain_position_at("reach", input, moment)?)?;
        let game = board.game();
        if !game.takes_by_replacement() {
            return Err(Error::NoReach { game: game.name() });
        } else if let Some(square) =
            [from, to].into_iter().find(|it| game.dimensions() == 2 && !it.z.is_zero())
        {
            return Err(Error::OffTheBoard { square: square.clone() });
        }
        let piece = board.get(from).filter(|piece| piece.side().is_some());
        Ok((board, piece.ok_or_else(|| Error::NoPiece { square: from.clone() })?))
    }
}

/// The moves of one piece as a statement of a line.
fn statement(board: &Board, piece: Piece, route: &[Move]) -> String {
    let at = |square: &Square| place(board.game(), square);
    let start = route.first().map(|first| at(&first.from)).unwrap_or_default();
    let leg = |play: &Move| {
        format!(" {} {}", if board.get(&play.to).is_some() { "takes" } else { "->" }, at(&play.to))
    };
    format!("{piece} {start}{}", route.iter().map(leg).collect::<String>())
}

fn spelt(game: Game, route: &[Move]) -> Vec<String> {
    route.iter().map(|play| compact(game, play)).collect()
}

impl Journey {
    pub fn is_decided(&self) -> bool {
        self.reach != Reach::Undecided
    }

    pub fn report(&self) -> JourneyReport {
        let (verdict, route) = match &self.reach {
            Reach::Reaches(route) => ("reaches", &route[..]),
            Reach::Sealed => ("sealed", &[][..]),
            Reach::Undecided => ("undecided", &[][..]),
        };
        JourneyReport {
            verdict,
            route: spelt(self.board.game(), route),
            piece: self.piece.to_string(),
        }
    }

    pub fn text(&self) -> String {
        let (piece, [from, to]) =
            (self.piece, self.ends.each_ref().map(|at| place(self.board.game(), at)));
        match &self.reach {
            Reach::Reaches(route) if route.is_empty() => {
                format!("reaches: the {piece} is on {to} already.\n")
            }
            Reach::Reaches(route) => format!(
                "reaches: the {piece} gets to {to} in {}.\n  {}\n",
                count(route.len(), "move"),
                statement(&self.board, piece, route)
            ),
            Reach::Sealed => format!(
                "sealed: the {piece} on {from} cannot get to {to} by any route, however long.\n"
            ),
            Reach::Undecided => format!(
                "undecided: no route from {from} to {to} is found, and none is ruled out.\n  `--effort` and `--fuel` raise the limits.\n"
            ),
        }
    }
}

impl Range {
    pub fn report(&self) -> RangeReport {
        let (game, Survey { squares, is_exact, count, captures, victims }) =
            (self.board.game(), &self.survey);
        let capture = |(piece, route): &(Piece, Vec<Move>)| CaptureReport {
            piece: piece.to_string(),
            route: spelt(game, route),
        };
        RangeReport {
            piece: self.piece.to_string(),
            squares: squares.iter().map(|at| square(game, at)).collect(),
            exact: *is_exact,
            count: *count,
            captures: captures.iter().map(capture).collect(),
            takes_only: victims.map(|all| {
                all.pieces(self.board.game().roles()).map(|it| it.to_string()).collect()
            }),
        }
    }

    pub fn text(mut self, style: Style) -> String {
        let (piece, from, survey) =
            (self.piece, place(self.board.game(), &self.from), &self.survey);
        self.shown.highlights = survey.squares.clone();
        let mut text = terminal::draw(&self.shown, style);
        let others = if survey.is_exact { "no other" } else { "perhaps others" };
        text += &format!(
            "The {piece} on {from} gets to the marked squares of this window, and to {others}.\n"
        );
        text.extend(
            survey
                .count
                .map(|it| format!("On the whole board it gets to {}.\n", count(it, "square"))),
        );
        if !survey.captures.is_empty() {
            text += "Its nearest captures:\n";
        }
        for (victim, route) in &survey.captures {
            text += &format!("  {}  // a {victim}\n", statement(&self.board, piece, route));
        }
        let kinds = survey.victims.map(|all| {
            all.pieces(self.board.game().roles()).map(|it| format!("{it}s")).collect::<Vec<_>>()
        });
        text + &match kinds.as_deref() {
            None => "What it can take far away is not settled.\n".into(),
            Some([]) => "It can take nothing, anywhere.\n".into(),
            Some(kinds) => format!("It can take nothing anywhere but {}.\n", kinds.join(" and ")),
        }
    }
}

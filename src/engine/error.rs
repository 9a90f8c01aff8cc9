//! Why a job stops, and the words for it.

use std::fmt;

use super::wording::{Diagnostics, count};
use super::world::ReadError;
use crate::arith::Int;
use crate::board::{Square, TooHard};
use crate::formats::proof::Malformed;
use crate::formats::text::NotText;
#[cfg(feature = "png")]
use crate::render::png::MAX_PIXELS;
use crate::solve::fight::{MAX_SIDE, Refusal};
use crate::source::{Diagnostic, Source, Sources, Span, printable_line};
use crate::syntax::closest;

/// Why a job has no result.
#[derive(Clone, Debug)]
pub enum Error {
    Unreadable(ReadError),
    /// A file's bytes are not text in an encoding that can be read.
    NotText {
        name: String,
        cause: NotText,
    },
    /// Faults at places in the files.
    Faults(Diagnostics),
    /// A parameter was set for JSON or ICN.
    NoParameters,
    /// A file holds no position at all.
    NoPosition {
        file: String,
    },
    /// No position has the name asked for, in one file or in any.
    UnknownPosition {
        file: Option<String>,
        wanted: String,
        known: Vec<String>,
    },
    UnknownGadget {
        wanted: String,
        known: Vec<String>,
    },
    /// The job needs the whole of a recursive position that can be unfolded only in a window.
    NotUnfolded {
        position: String,
    },
    /// A position has neither a claim with a line nor the moves of an ICN file.
    NothingToPlay {
        position: String,
    },
    /// A ply was asked for beyond the game's last.
    GameOver {
        plies: usize,
    },
    /// A piece was asked about on a square that holds none.
    NoPiece {
        square: Square,
    },
    /// A move on an analysis board, with the referee's reason.
    IllegalMove(String),
    /// A square has a third coordinate, in a game of the plane.
    OffTheBoard {
        square: Square,
    },
    /// `reach` was asked about a game whose pieces jump.
    NoReach {
        game: &'static str,
    },
    /// Black's choices were given for a game that is not the play of a line.
    NothingToChoose,
    /// ICN was asked for with no window.
    InfiniteIcn,
    /// ICN was asked for of another game than chess in the plane.
    GameNotInIcn,
    /// ICN was asked for, and the site has no such fairy piece.
    PieceNotInIcn {
        name: &'static str,
    },
    /// A command was given a position with a rule that it lacks.
    SpecialRule {
        command: &'static str,
        rule: String,
    },
    /// A `.ich` file was to be imported.
    AlreadySource,
    NotAnOrdinal {
        text: String,
        cause: String,
    },
    /// A position of value 0 was to be synthesised.
    ZeroOrdinal,
    /// The finite part of a value to synthesise in chess is past the limit.
    LongCorridor {
        steps: Int,
        limit: i64,
    },
    /// Chess was asked for with the rules of a kind of draughts.
    RulesOfChess,
    TooManyPieces {
        limit: usize,
        in_window: bool,
    },
    TooManySquares {
        limit: u32,
    },
    #[cfg(feature = "png")]
    TooManyPixels,
    /// A fight was asked for that cannot be set up.
    NoFight(Refusal),
    StrategyTooLarge {
        limit: usize,
    },
    /// The solver gave up on listing the pieces of a family.
    TooHardToList,
    TooHard(TooHard),
}

impl Error {
    pub(super) fn malformed(source: &Source, Malformed { message, place }: Malformed) -> Self {
        let mut sources = Sources::default();
        let file = sources.add(source.name.clone(), source.text.clone());
        let span = Span { file, start: place.start, end: place.end };
        let mut fault = Diagnostic::error(message).label(span, "");
        fault
            .notes
            .extend(source.name.ends_with(".ich").then(|| "`ich check` reads source".into()));
        Self::Faults(Diagnostics { sources: sources.into(), list: vec![fault] })
    }

    /// Whether the request was wrong or a file out of reach, rather than the input at fault.
    pub fn is_usage(&self) -> bool {
        matches!(
            self,
            Self::Unreadable(ReadError::Unavailable { .. })
                | Self::NoParameters
                | Self::UnknownPosition { .. }
                | Self::UnknownGadget { .. }
                | Self::GameOver { .. }
                | Self::NoPiece { .. }
                | Self::OffTheBoard { .. }
                | Self::NoReach { .. }
                | Self::NothingToChoose
                | Self::InfiniteIcn
                | Self::GameNotInIcn
                | Self::PieceNotInIcn { .. }
                | Self::SpecialRule { .. }
                | Self::AlreadySource
                | Self::NotAnOrdinal { .. }
                | Self::ZeroOrdinal
                | Self::LongCorridor { .. }
                | Self::RulesOfChess
                | Self::NoFight(_)
        )
    }

    pub fn diagnostics(&self) -> Diagnostics {
        let error = |message: &str| Diagnostic::error(printable_line(message));
        Diagnostics::from(match self {
            Self::Faults(faults) => return faults.clone(),
            Self::Unreadable(ReadError::TooLarge { name, megabytes }) => {
                error(&format!("{name} is larger than the limit of {megabytes} MB"))
                    .note("raise it with --max-file-size")
            }
            Self::Unreadable(ReadError::Unavailable { name, cause }) => {
                error(&format!("cannot read {name}: {cause}"))
            }
            Self::NotText { name, cause } => error(&format!("cannot read {name}: {cause}")),
            Self::NoParameters => error("--set needs a .ich file: no other has parameters"),
            Self::NoPosition { file } => error(&format!("{file} has no position")),
            Self::UnknownPosition { file: None, wanted, known } => Diagnostic {
                notes: suggestion(wanted, known).into_iter().collect(),
                ..error(&format!("no position is called `{wanted}`"))
            },
            Self::UnknownPosition { file: Some(file), wanted, known } => {
                let all = || format!("its positions are `{}`", known.join("`, `"));
                error(&format!("{file} has no position `{wanted}`"))
                    .note(suggestion(wanted, known).unwrap_or_else(all))
            }
            Self::UnknownGadget { wanted, known } => Diagnostic {
                notes: suggestion(wanted, known).into_iter().collect(),
                ..error(&format!("the position has no gadget `{wanted}`"))
            },
            Self::NotUnfolded { position } => error(&format!(
                "`{position}` is recursive or has a matrix, and is too large to unfold as a whole"
            ))
            .note("`compile`, `show` and `render` take a part of it with --window"),
            Self::NothingToPlay { position } => {
                error(&format!("`{position}` has no line or moves to play"))
                    .note("a line is the body of a claim; `ich solve` can look for a mate")
            }
            Self::GameOver { plies } => {
                error(&format!("the game ends after {}", count(*plies, "half-move")))
            }
            Self::NoPiece { square } => error(&format!("there is no piece on {square}")),
            Self::IllegalMove(reason) => error(&format!("illegal move: {reason}")),
            Self::OffTheBoard { square } => {
                error(&format!("{square} is off the board: a square has two coordinates"))
            }
            Self::NoReach { game } => error(&format!("`reach` is for chess, and this is {game}")),
            Self::NothingToChoose => error("--choose needs a line that is played")
                .note("give --ply, for a position whose claim has a line"),
            Self::InfiniteIcn => {
                error("the position is infinite, and ICN cannot say \"and so on for ever\"")
                    .note("cut it with a window, such as --window=-50,-50:50,50")
            }
            Self::GameNotInIcn => error("ICN holds only chess in the plane: write JSON"),
            Self::PieceNotInIcn { name } => error(&format!(
                "infinitechess.org has no piece with the letter and the moves of the {name}"
            ))
            .note("JSON can hold any piece"),
            Self::SpecialRule { command, rule } => {
                error(&format!("`{command}` cannot take a position with {rule}"))
            }
            Self::AlreadySource => error("this is .ich already: `import` reads ICN and JSON"),
            Self::NotAnOrdinal { text, cause } => {
                error(&format!("`{}` is not an ordinal: {cause}", text.escape_debug()))
                    .note("write one such as 5, ω·2+3 or omega^omega")
            }
            Self::ZeroOrdinal => {
                error("the ordinal must be positive").note("with the value 0 the game is over")
            }
            Self::LongCorridor { steps, limit } => error(&format!(
                "in chess the finite part of the value is at most {limit}, and this one is {steps}"
            ))
            .note("each of those moves takes a step of corridor, which the proof follows"),
            Self::RulesOfChess => error("--rules is only for draughts"),
            Self::TooManyPieces { limit, in_window } => {
                let (what, advice) = match in_window {
                    true => {
                        ("window", "take a smaller --window, or raise the limit with --max-pieces")
                    }
                    false => ("position", "raise the limit with --max-pieces"),
                };
                let limit = count(*limit, "piece");
                error(&format!("the {what} holds more than the limit of {limit}")).note(advice)
            }
            Self::TooManySquares { limit } => {
                error(&format!("the window has more than the limit of {limit} squares"))
                    .note("take a smaller --window, or raise the limit with --max-squares")
            }
            #[cfg(feature = "png")]
            Self::TooManyPixels => {
                error(&format!("the picture would pass the limit of {MAX_PIXELS} pixels"))
                    .note("take a smaller --window or --scale, or write SVG")
            }
            Self::NoFight(refusal) => error(&match refusal {
                Refusal::Piece(role) => {
                    format!(
                        "fights are solved only with orthodox pieces, not with the {}",
                        role.name()
                    )
                }
                Refusal::Game(game) => {
                    format!(
                        "fights are solved only in chess in the plane, not in `{}`",
                        game.name()
                    )
                }
                Refusal::WindowTooLarge => {
                    format!(
                        "the window of a fight has at most {MAX_SIDE} files and {MAX_SIDE} ranks"
                    )
                }
                Refusal::WindowOffThePlane => {
                    "the window of a fight has no third coordinate".into()
                }
                Refusal::NoKing(side) => format!("{} has no king in the window", side.player()),
                Refusal::NoTarget(side, square) => {
                    format!("the window has no piece of {}'s to take on {square}", side.player())
                }
                Refusal::RegionOutside => "no square of the region is in the window".into(),
            }),
            Self::StrategyTooLarge { limit } => {
                error(&format!("the strategy has more than the limit of {limit} entries"))
                    .note("take a smaller --window, or leave out --strategy")
            }
            Self::TooHardToList => {
                error("the arithmetic of a family is too hard to list its pieces")
            }
            Self::TooHard(why) => error(&why.to_string()),
        })
    }
}

fn suggestion(wanted: &str, known: &[String]) -> Option<String> {
    closest(wanted, known.iter().map(String::as_str)).map(|name| format!("did you mean `{name}`?"))
}

/// A line for each error, with its place.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Diagnostics { sources, list } = self.diagnostics();
        let line = |error: &Diagnostic| match error.labels.first() {
            Some((span, _)) => {
                let column = sources.line_and_column(*span).1;
                format!("{}:{column}: {}", sources.place(*span), printable_line(&error.message))
            }
            None => printable_line(&error.message).into(),
        };
        let lines: Vec<_> = list.iter().filter(|one| one.is_error()).map(line).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}

impl From<TooHard> for Error {
    fn from(error: TooHard) -> Self {
        Self::TooHard(error)
    }
}

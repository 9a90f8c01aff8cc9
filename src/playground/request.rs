//! What the page asks for. Squares, moves and windows are spelt as on the command line.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::editing::EditorRequest;
use super::questions::Question;
use crate::arith::Int;
use crate::board::{Move, Square, Window};

#[derive(Deserialize)]
pub struct Request {
    /// The user's files, by their paths, and the one that the job is about.
    pub files: BTreeMap<String, String>,
    pub path: String,
    /// The file's last, if none is named.
    pub position: Option<String>,
    #[serde(default)]
    pub set: Values,
    #[serde(flatten)]
    pub job: Job,
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
pub enum Job {
    /// The paths of the examples, and the text of one of those or of a module of the library.
    Examples,
    Read,
    /// A recursive position is unfolded in the window.
    Board {
        window: Option<Spelt<Window>>,
    },
    /// To explain is to list all that each open turn leaves out, which takes longer.
    Check {
        explain: bool,
    },
    /// These two take the verdicts of the last check.
    Proofs,
    Page {
        window: Option<Spelt<Window>>,
    },
    Verify,
    Start {
        game: Game,
    },
    Play {
        game: Game,
        moves: Moves,
    },
    Targets {
        game: Game,
        moves: Moves,
        from: Spelt<Square>,
        landings: Vec<Spelt<Square>>,
    },
    /// The position after the moves, as a file for a question.
    Position {
        game: Game,
        moves: Moves,
    },
    Ask(Question),
    #[serde(untagged)]
    Edit(EditorRequest),
}

/// What is played: a claim by its number, or else a position.
#[derive(Deserialize, PartialEq)]
pub struct Game {
    pub claim: Option<usize>,
    pub position: Option<String>,
    pub set: Values,
    /// What Black takes where a proof lets him pick any number.
    pub number: Spelt<Int>,
}

/// A value that is given as text.
#[derive(PartialEq)]
pub struct Spelt<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Spelt<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(D::Error::custom)
    }
}

#[derive(Deserialize)]
#[serde(from = "Vec<Spelt<Move>>")]
pub struct Moves(pub Vec<Move>);

impl From<Vec<Spelt<Move>>> for Moves {
    fn from(moves: Vec<Spelt<Move>>) -> Self {
        Self(moves.into_iter().map(|it| it.0).collect())
    }
}

/// Values for parameters.
#[derive(Default, Deserialize, PartialEq)]
#[serde(from = "BTreeMap<String, Spelt<Int>>")]
pub struct Values(pub Vec<(String, Int)>);

impl From<BTreeMap<String, Spelt<Int>>> for Values {
    fn from(values: BTreeMap<String, Spelt<Int>>) -> Self {
        Self(values.into_iter().map(|(name, it)| (name, it.0)).collect())
    }
}

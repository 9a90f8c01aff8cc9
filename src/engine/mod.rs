//! The whole product as a library. A [`World`] gives files, and an [`Engine`] checks, tests, plays,
//! solves, compares, converts and draws what they hold. It does no input or output of its own.
//!
//! Each job has a file with its method of [`Engine`], and its result. A result gives `text` for
//! people and a serialisable `report` for programs.

mod analysis;
mod catalogue;
mod check;
mod compile;
mod diff;
mod difference;
mod document;
mod draw;
mod error;
mod explore;
mod fight;
mod game;
mod handle;
mod import;
mod load;
mod moves;
mod play;
mod reach;
mod replay;
mod snapshot;
mod solve;
mod synth;
mod test;
mod verify;
mod wording;
mod world;

pub use analysis::Analysis;
pub use catalogue::Catalogue;
pub use check::{CheckReport, Checked, Detail, Judgement};
pub use compile::{Crop, PositionFormat};
pub use document::{Document, Needs};
pub use draw::{FigureFormat, Picture, View};
pub use error::Error;
pub use fight::FightRules;
pub use game::Moment;
pub use handle::{Engine, Listener, Settings, Store};
pub use load::Input;
pub use solve::{Problem, Question, Solved};
pub use synth::synthesize;
pub use test::{Rewrite, Strictness, TestRun};
pub use verify::Verification;
pub use wording::{Diagnostics, count, draw_diagnostic, to_ascii, to_json};
pub use world::{File, NoFiles, ReadError, World};

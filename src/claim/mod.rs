//! What is to be checked, and what a check reports: claims, lines, lemmas and trees.

mod certificate;
mod chase;
mod examples;
mod options;
mod outline;
mod overlay;
mod report;
mod statement;
mod tree;

pub use certificate::{Certificate, Derivation, Proved};
pub use chase::ChaseSetting;
pub use examples::{example, example_move, example_values, for_example, path, square};
pub use options::Options;
pub use overlay::{Label, Overlay, Squares, States, Window};
pub use report::{Attempts, Derived, Fault, OpenTurn, Report, Verdict, Witness};
pub use statement::{
    Carried, Choice, Claim, End, If, Kind, Lemma, Line, LineMove, Loop, Setting, SideLine, Site,
    Statement, Step, Threat,
};
pub use tree::{Child, Rank, Tile, Tree};

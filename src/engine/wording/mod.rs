//! The parts that reports are made of: text that is safe to print, diagnostics, moves and witnesses.

mod chase;
mod diagnostics;
mod excerpt;
mod fault;
mod json;
mod notation;
mod symbols;
mod text;
mod theorem;

pub use chase::{chase_position, chase_theorem};
pub use diagnostics::{DiagnosticReport, Diagnostics, Location};
pub use excerpt::draw_diagnostic;
pub use fault::{ChoiceReport, WitnessReport, explain_fault};
pub use json::to_json;
pub use notation::{assignments, compact, conditions, family_text, place, written};
pub use symbols::{raise_exponents, to_ascii};
pub use text::{Colour, Text, count};
pub use theorem::theorems;

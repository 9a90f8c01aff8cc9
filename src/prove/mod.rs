//! Bounds on the values of positions, by lemmas and short searches, and the turns that they close.

mod advice;
mod bound;
mod closing;
mod goal;
mod lemma;
mod lemma_search;
mod line_lemmas;
mod line_patterns;
mod matcher;
mod regions;
mod successors;
mod tree;
mod walk;

pub use bound::Prover;
pub use closing::{Closer, Slack};
pub use goal::Goal;
pub use lemma::Lemmas;
pub use line_lemmas::LineLemmas;
pub use line_patterns::LinePatterns;
pub use tree::{
    Induction, KING, Start, enters, finite, fixed_pieces, is_jump, joined, options, worth,
};
pub use walk::{Ledger, Suspect, Threats, Walk};

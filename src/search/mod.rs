//! Proposes moves, mates and refutations. Nothing here is trusted: the kernel checks what it finds.

mod advice;
pub mod moves;
mod refute;
pub mod solve;

use crate::kernel::claim::{Claim, Lemma};
use crate::kernel::{self, Fault, Lemmas, Options, Playout, Report, Tree};
use advice::Search;

pub fn lemmas(lemmas: &[Lemma], options: &Options) -> Lemmas {
    Lemmas::verify(lemmas, &Search::default(), options)
}

pub fn climb(
    claim: &Claim,
    tree: &Tree,
    seed: Option<u64>,
    plies: usize,
) -> Result<Playout, Fault> {
    kernel::climb(claim, tree, &Search::default(), seed, plies)
}

pub fn check(claim: &Claim, lemmas: &Lemmas, options: &Options) -> Report {
    kernel::check(claim, lemmas, &Search::default(), options)
}

//! Proposes moves, mates and refutations. Nothing here is trusted: the kernel checks what it finds.

mod advice;
mod jumps;
pub mod moves;
mod refute;
pub mod solve;

use crate::kernel::claim::{Claim, Lemma};
use crate::kernel::{self, Lemmas, Options, Report};
use advice::Search;

pub fn lemmas(lemmas: &[Lemma], options: &Options) -> Lemmas {
    Lemmas::verify(lemmas, &Search::default(), options)
}

pub fn check(claim: &Claim, lemmas: &Lemmas, options: &Options) -> Report {
    kernel::check(claim, lemmas, &Search::default(), options)
}

//! Why there is no proof, in words.

use super::builder::Unbuilt;
use crate::claim::{Fault, Site};
use crate::kernel::Rejection;

impl Unbuilt {
    pub fn fault(self, site: &Site) -> Fault {
        let bug = "this is a bug in `ich`, and says nothing of the claim; please report it";
        let unwritten = Fault::at(site, "no proof is written for the kernel");
        match self {
            Self::Rejected(why) => Fault::at(site, "the kernel rejects the proof that was found")
                .note(why.words())
                .note(bug),
            Self::NoPlan => unwritten.note(bug),
            Self::TooLarge => unwritten.note("it would be too large"),
            Self::Inexpressible(why) => unwritten.note(why),
        }
    }
}

impl Rejection {
    /// What is wrong with the proof, as a short lower-case sentence.
    pub fn words(self) -> &'static str {
        match self {
            Self::Malformed => "a variable is out of scope, or a number is out of range",
            Self::WrongRule => "a rule does not fit its goal",
            Self::MissingCase => "a case is missing",
            Self::MissingMove => "a move is left out",
            Self::UnsureMove => "a move may be impossible",
            Self::MissedJump => "a jump may be compulsory",
            Self::WeakBound => "a bound is too weak",
            Self::NegativeBound => "a bound may have a negative coefficient",
            Self::UnmetCondition => "the conditions of a lemma may not hold",
            Self::OutsidePattern => "a position may not be one of a lemma's",
            Self::OutsideRegion => "a piece may leave its region",
            Self::NoCell => "a square may not be the anchor of a cell",
            Self::OutsideState => "a cell may not be in the state that is named",
            Self::EndlessTally => "infinitely many cells may have a weight",
            Self::NoFight => "a fight is not shown to be won in time",
            Self::Overlap => "two cells may overlap",
            Self::LateColumn => "only the first two columns of a matrix may have squares over them",
            Self::NoDescent => "a way may not lead down a tree of the stated rank",
            Self::NoThrone => "the black king and White's other pieces are not sealed in one room",
            Self::NoPrison => "Red is not compelled to take a prisoner at each move",
            Self::NoMate => "the threat in the throne room may not mate",
            Self::MayBeInCheck => "the white king may be left in check",
            Self::NoCheck => "a move may give no check",
            Self::OutsideFrame => "a move may come from a square of which nothing is known",
            Self::UnprovedLemma => "a lemma that is used is not proved",
            Self::TooHard => "a question of arithmetic is too hard, or a chase is too large",
        }
    }
}

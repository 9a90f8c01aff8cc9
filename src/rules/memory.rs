//! What the special rules remember of the moves so far.

use crate::arith::Int;
use crate::board::{MoveRule, Special, Square};

#[derive(Clone, Debug)]
pub struct Memory {
    pub now: Counters,
    /// The squares whose rights have been lost.
    pub spent: Vec<Square>,
    /// What it was before each move or pass, with the length of `spent`.
    earlier: Vec<(Counters, usize)>,
}

#[derive(Clone, Debug)]
pub struct Counters {
    pub en_passant: Option<Square>,
    /// The plies since a capture or a pawn's move.
    pub quiet: Int,
    pub is_won: bool,
}

impl Memory {
    pub fn new(start: &Special) -> Self {
        let quiet = start.move_rule.as_ref().map_or(Int::ZERO, |it| it.count.clone());
        let now = Counters { en_passant: start.en_passant.clone(), quiet, is_won: start.is_won };
        Self { now, spent: Vec::new(), earlier: Vec::new() }
    }

    /// A copy that cannot go back.
    pub fn fork(&self) -> Self {
        Self { now: self.now.clone(), spent: self.spent.clone(), earlier: Vec::new() }
    }

    pub fn save(&mut self) {
        self.earlier.push((self.now.clone(), self.spent.len()));
    }

    pub fn restore(&mut self) {
        if let Some((then, spent)) = self.earlier.pop() {
            self.now = then;
            self.spent.truncate(spent);
        }
    }

    /// The rules of the start, as they stand now.
    pub fn special(&self, start: &Special) -> Special {
        let Counters { en_passant, quiet, is_won } = self.now.clone();
        let move_rule = start.move_rule.clone().map(|it| MoveRule { count: quiet, ..it });
        let mut special = Special { en_passant, move_rule, is_won, ..start.clone() };
        special.rights.retain(|square| !self.spent.contains(square));
        special
    }
}

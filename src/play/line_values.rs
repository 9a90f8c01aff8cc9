//! What a line is worth at its start, and after each of its moves.

use rustc_hash::FxHashMap;

use crate::arith::Assignment;
use crate::board::Contents;
use crate::claim::{Claim, Fault, LineMove, Options};
use crate::line::{Context, Count, LineValue, Stop, Tracer, Value, stops};
use crate::ordinal::Ordinal;
use crate::symbolic::SymbolicBoard;

pub struct LineValues {
    total: Value,
    /// By the address of each move in the claim.
    rests: FxHashMap<*const LineMove, Value>,
}

impl LineValues {
    pub fn of(claim: &Claim) -> Result<Self, Fault> {
        let (setting, game) = (&claim.setting, claim.setting.position.game);
        let none = || Fault::at(&claim.span.into(), "this claim has no line to play");
        let line = claim.line.as_ref().ok_or_else(none)?;
        let facts = Options::default().facts().assuming(setting.given.iter().cloned());
        let start =
            Context { facts, turn: setting.position.turn, scope: setting.parameters.clone() };
        let trace = Tracer { game, names: &setting.names }.line(&line.steps, &line.end, start)?;
        let (value, mut rests) = (LineValue::of(&trace, Count::All), FxHashMap::default());
        for stop in stops(&trace, SymbolicBoard::bare(game, Contents::EMPTY)) {
            if let Stop::Turn(turn) = stop {
                rests.insert(std::ptr::from_ref(turn.play), value.after_turn(&turn));
            }
        }
        Ok(Self { total: value.total, rests })
    }

    /// This and the next fail with the reason why the value is unknown.
    pub fn at_start(&self, parameters: &Assignment) -> Result<Ordinal, &'static str> {
        self.total.evaluate(parameters)
    }

    pub fn after(&self, play: &LineMove, values: &Assignment) -> Result<Ordinal, &'static str> {
        let rest = self.rests.get(&std::ptr::from_ref(play));
        rest.ok_or("a move was thought impossible")?.evaluate(values)
    }
}

//! What a proof knows of the one board that is played on: the values of its variables, the state of
//! each cell, and how a fight stands.

use super::cells::Cells;
use super::fight::Fight;
use crate::arith::{Assignment, Constraint, Int, Linear, Var};
use crate::board::Square;
use crate::follow::Stop;
use crate::kernel::Proof;

#[derive(Clone)]
pub struct Context<'a> {
    pub dimensions: usize,
    pub values: Assignment,
    pub unused: Var,
    pub cells: Vec<Cells<'a>>,
    pub fight: Option<Fight<'a>>,
}

impl<'a> Context<'a> {
    pub fn new(dimensions: usize) -> Self {
        let (values, cells, fight) = Default::default();
        Self { dimensions, values, unused: Var::FIRST_NAMED, cells, fight }
    }

    /// Enters a lemma, whose parameters are then the only variables.
    pub fn restart(&mut self, arguments: Vec<Int>) {
        (self.values, self.unused) = (Assignment::default(), Var::FIRST_NAMED);
        self.variables(arguments);
    }

    pub fn variable(&mut self, value: Int) -> Var {
        self.values.set(self.unused, value);
        self.unused.0 += 1;
        Var(self.unused.0 - 1)
    }

    pub fn variables(&mut self, values: impl IntoIterator<Item = Int>) {
        for value in values {
            self.variable(value);
        }
    }

    /// New variables for the coordinates of a square.
    pub fn square(&mut self, square: &Square) {
        self.variables(square.coordinates().into_iter().take(self.dimensions).cloned());
    }

    pub fn value(&self, var: Var) -> Int {
        self.values.get(var)
    }

    pub fn values_of(&self, forms: &[Linear]) -> Vec<Int> {
        forms.iter().map(|form| form.evaluate(&self.values)).collect()
    }

    pub fn meets(&self, guard: &[Constraint]) -> bool {
        guard.iter().all(|row| row.holds(&self.values))
    }

    /// Follows the rules that split a case, and those that add to what is known, up to any other.
    pub fn learn(&mut self, mut proof: &'a Proof) -> Result<&'a Proof, Stop> {
        loop {
            proof = match proof {
                Proof::Cases(cases) => {
                    &cases.iter().find(|(guard, _)| self.meets(guard)).ok_or(Stop::Uncovered)?.1
                }
                Proof::Quotient(form, by, next) => {
                    self.variable(form.evaluate(&self.values).div_floor(by));
                    next
                }
                Proof::Focus { cell, at, states } => {
                    let (state, arguments) = self.state(cell, &at.evaluate(&self.values))?;
                    self.variables(arguments);
                    states.get(state).ok_or(Stop::Uncovered)?
                }
                Proof::Fold { cell, at, state, arguments, next } => {
                    let (at, arguments) = (at.evaluate(&self.values), self.values_of(arguments));
                    self.fold(cell, at, (*state, arguments));
                    next
                }
                Proof::Gather { cell, anchors, limits, each, next } => {
                    self.gather(cell, (anchors, limits), each)?;
                    next
                }
                Proof::Enter { table, at, entries, next } => {
                    self.fight = Some(Fight::new(table, at.evaluate(&self.values), entries));
                    next
                }
                other => return Ok(other),
            }
        }
    }
}

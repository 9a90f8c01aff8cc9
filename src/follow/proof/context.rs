//! What a proof knows of the one board that is played on: the values of its variables, the state of
//! each cell, and how a fight stands.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::fight::Fight;
use crate::arith::{Assignment, Constraint, Int, Linear, Var};
use crate::board::{Family, Game, Piece, Position, Region, Side, Square, SymbolicSquare};
use crate::follow::Stop;
use crate::kernel::{Bound, Cell, Guard, Proof, arguments};

/// The most cells whose weights are added up.
const MAX_CELLS: usize = 20_000;

#[derive(Clone)]
pub struct Context<'a> {
    dimensions: usize,
    pub values: Assignment,
    unused: Var,
    cells: Vec<Cells<'a>>,
    pub fight: Option<Fight<'a>>,
}

/// The cells of one kind. The kernel sees to it that none is asked about whose state is out of date.
#[derive(Clone)]
struct Cells<'a> {
    kind: &'a Arc<Cell>,
    folded: BTreeMap<Square, CellState>,
    gathered: Option<Rc<Gathered<'a>>>,
}

/// The number of a state, and its arguments.
type CellState = (usize, Vec<Int>);

/// A `Gather` rule and where it stood. Its cells may be endless, so each is looked at when it is wanted.
struct Gathered<'a> {
    context: Context<'a>,
    anchors: &'a [Guard],
    proofs: &'a [Proof],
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

    fn variables(&mut self, values: impl IntoIterator<Item = Int>) {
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
                    self.cells(cell).folded.insert(at, (*state, arguments));
                    next
                }
                Proof::Gather { cell, anchors, each, next, .. } => {
                    self.gather(cell, anchors, each)?;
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

    fn cells(&mut self, kind: &'a Arc<Cell>) -> &mut Cells<'a> {
        let at = self.cells.iter().position(|it| it.kind == kind).unwrap_or_else(|| {
            self.cells.push(Cells { kind, folded: BTreeMap::new(), gathered: None });
            self.cells.len() - 1
        });
        &mut self.cells[at]
    }

    fn state(&self, kind: &Arc<Cell>, anchor: &Square) -> Result<CellState, Stop> {
        let cells = self.cells.iter().find(|it| it.kind == kind).ok_or(Stop::Uncovered)?;
        if let Some(state) = cells.folded.get(anchor) {
            return Ok(state.clone());
        }
        let Gathered { context, anchors, proofs } =
            cells.gathered.as_deref().ok_or(Stop::Uncovered)?;
        let has = |guard: &Guard| context.meets(&SymbolicSquare::from(anchor).put_into(guard));
        let (number, mut context) = (anchors.iter().position(has), context.clone());
        context.square(anchor);
        context.learn(&proofs[number.ok_or(Stop::Uncovered)?])?;
        context.state(kind, anchor)
    }

    /// The new variables are the coefficients of the sum of the weights.
    fn gather(
        &mut self,
        kind: &'a Arc<Cell>,
        anchors: &'a [Guard],
        proofs: &'a [Proof],
    ) -> Result<(), Stop> {
        let gathered = Some(Rc::new(Gathered { context: self.clone(), anchors, proofs }));
        *self.cells(kind) = Cells { kind, folded: BTreeMap::new(), gathered };
        let (weighed, mut sum) = (if kind.width() > 0 { anchors } else { &[] }, Bound::default());
        for anchor in self.squares(weighed)? {
            let (state, values) = self.state(kind, &anchor)?;
            let forms = Vec::from_iter(values.into_iter().map(Linear::from));
            sum = sum.plus(1, &kind.states()[state].weight.substitute(&arguments(&forms)));
        }
        self.variables((0..kind.width()).map(|at| sum.coefficient(at).constant().clone()));
        Ok(())
    }

    /// The squares that meet one of some guards.
    fn squares(&self, guards: &[Guard]) -> Result<BTreeSet<Square>, Stop> {
        let indices = Vec::from_iter((self.unused.0..).map(Var).take(self.dimensions));
        let coordinate =
            |axis| indices.get(axis).map_or_else(Linear::default, |it: &Var| (*it).into());
        let point = SymbolicSquare([0, 1, 2].map(coordinate));
        let known = |var: Var| self.values.0.get(&var).cloned().map(Linear::from);
        let mut squares = BTreeSet::new();
        for guard in guards {
            let constraints =
                point.put_into(guard).iter().map(|it| it.substitute(&known)).collect();
            let region = Region { point: point.clone(), indices: indices.clone(), constraints };
            let families = Vec::from_iter(
                region.simplified().map(|region| Family { piece: Piece::Void, region }),
            );
            let (game, turn) = (Game::CHESS_3D, Side::White);
            let cut = Position { game, turn, pieces: Vec::new(), families }.cut(None, MAX_CELLS);
            squares.extend(cut.or(Err(Stop::TooFar))?.iter().map(|(square, _)| square));
        }
        Ok(squares)
    }
}

//! The state of each cell, as the rules `Fold` and `Gather` have shown it, and the sum of their weights.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::context::Context;
use crate::arith::{Int, Linear, Var};
use crate::board::{Family, Game, Piece, Position, Region, Side, Square, SymbolicSquare};
use crate::follow::Stop;
use crate::kernel::{Bound, Cell, Guard, Proof, arguments};

/// The most cells whose weights are added up one by one.
const COUNTED: usize = if cfg!(test) { 3 } else { 5000 };

/// The cells of one kind. The kernel sees to it that none is asked about whose state is out of date.
#[derive(Clone)]
pub struct Cells<'a> {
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
    /// See [`Context::growth`].
    growth: OnceCell<Option<Int>>,
}

impl<'a> Context<'a> {
    fn cells_of(&self, kind: &Arc<Cell>) -> Option<&Cells<'a>> {
        self.cells.iter().find(|it| it.kind == kind)
    }

    fn take_cells(&mut self, kind: &'a Arc<Cell>) -> Cells<'a> {
        let known = self.cells.extract_if(.., |it| it.kind == kind).next();
        known.unwrap_or(Cells { kind, folded: BTreeMap::new(), gathered: None })
    }

    pub fn fold(&mut self, kind: &'a Arc<Cell>, anchor: Square, state: CellState) {
        let mut cells = self.take_cells(kind);
        cells.folded.insert(anchor, state);
        self.cells.push(cells);
    }

    pub fn state(&self, kind: &Arc<Cell>, anchor: &Square) -> Result<CellState, Stop> {
        let cells = self.cells_of(kind).ok_or(Stop::Uncovered)?;
        if let Some(state) = cells.folded.get(anchor) {
            return Ok(state.clone());
        }
        let Gathered { context, anchors, proofs, .. } =
            cells.gathered.as_deref().ok_or(Stop::Uncovered)?;
        let has = |guard: &Guard| context.meets(&SymbolicSquare::from(anchor).put_into(guard));
        let (number, mut context) = (anchors.iter().position(has), context.clone());
        context.square(anchor);
        context.learn(&proofs[number.ok_or(Stop::Uncovered)?])?;
        context.state(kind, anchor)
    }

    /// The new variables are the coefficients of a budget, which may be anything that is enough.
    pub fn gather(
        &mut self,
        kind: &'a Arc<Cell>,
        (anchors, limits): (&'a [Guard], &[Linear]),
        proofs: &'a [Proof],
    ) -> Result<(), Stop> {
        let gathered = Gathered { context: self.clone(), anchors, proofs, growth: OnceCell::new() };
        self.take_cells(kind);
        self.cells.push(Cells { kind, folded: BTreeMap::new(), gathered: Some(Rc::new(gathered)) });
        if kind.width() > 0 {
            let budget = match self.squares(anchors) {
                Some(anchors) => self.weight(kind, &anchors)?,
                None => self
                    .estimate(kind, self.values_of(limits).into_iter().max().unwrap_or_default())
                    .ok_or(Stop::TooFar)?,
            };
            self.variables(budget);
        }
        Ok(())
    }

    fn weight(&self, kind: &Arc<Cell>, anchors: &BTreeSet<Square>) -> Result<Vec<Int>, Stop> {
        let mut sum = Bound::default();
        for anchor in anchors {
            let (state, values) = self.state(kind, anchor)?;
            let forms = Vec::from_iter(values.into_iter().map(Linear::from));
            sum = sum.plus(1, &kind.states()[state].weight.substitute(&arguments(&forms)));
        }
        Ok((0..kind.width()).map(|at| sum.coefficient(at).constant().clone()).collect())
    }

    /// The squares that meet one of some guards, unless they are too many.
    fn squares(&self, guards: &[Guard]) -> Option<BTreeSet<Square>> {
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
            let cut = Position::new(game, turn, Vec::new(), families).cut(None, COUNTED);
            squares.extend(cut.ok()?.iter().map(|(square, _)| square));
        }
        Some(squares)
    }

    /// The budget if each square with no coordinate past the limit had the heaviest cell that it could.
    fn estimate(&self, kind: &Arc<Cell>, limit: Int) -> Option<Vec<Int>> {
        let largest = self.growth(kind)? * (&limit + 1);
        let squares = (0..self.dimensions).fold(Int::ONE, |all, _| all * (&limit * 2 + 1));
        let heaviest = |exponent| {
            let weights = kind.states().iter().map(|state| state.weight.coefficient(exponent));
            weights.map(|form| magnitude(&form, |_| largest.clone())).max().unwrap_or_default()
        };
        Some((0..kind.width()).map(|exponent| heaviest(exponent) * &squares).collect())
    }

    /// A number g such that no argument of a cell is larger than g·(n + 1), in absolute value, if no
    /// coordinate of its anchor is larger than n.
    fn growth(&self, kind: &Arc<Cell>) -> Option<Int> {
        let Some(Cells { folded, gathered, .. }) = self.cells_of(kind) else {
            return Some(Int::ZERO);
        };
        let of_gathered =
            gathered.iter().map(|it| it.growth.get_or_init(|| it.find_growth(kind)).clone());
        let of_folded =
            folded.values().flat_map(|(_, arguments)| arguments).map(|it| Some(it.abs()));
        greatest(of_folded.chain(of_gathered))
    }

    /// The same for all that a proof folds, after some that have this growth. Here the value of each
    /// variable is its own growth.
    fn growth_in(mut self, proof: &Proof, folded: Int) -> Option<Int> {
        let size = |form: &Linear| magnitude(form, |var| self.value(var));
        match proof {
            Proof::Trivial => Some(folded),
            Proof::Cases(cases) => {
                greatest(cases.iter().map(|(_, it)| self.clone().growth_in(it, folded.clone())))
            }
            Proof::Quotient(form, _, next) => {
                self.variable(size(form));
                self.growth_in(next, folded)
            }
            Proof::Fold { arguments, next, .. } => {
                let folded = arguments.iter().map(size).fold(folded, Int::max);
                self.growth_in(next, folded)
            }
            Proof::Focus { cell, at, states } => {
                let reach = at.0.iter().map(size).fold(Int::ZERO, Int::max) + 1;
                let growth = (self.growth(cell)? * reach).max(folded.clone());
                greatest(cell.states().iter().zip(states).map(|(state, next)| {
                    let mut sizes = self.clone();
                    sizes.variables((0..state.parameters).map(|_| growth.clone()));
                    sizes.growth_in(next, folded.clone())
                }))
            }
            _ => None,
        }
    }
}

impl Gathered<'_> {
    fn find_growth(&self, kind: &Arc<Cell>) -> Option<Int> {
        let mut sizes = self.context.clone();
        sizes.values.0.values_mut().for_each(|it| *it = it.abs());
        sizes.square(&Square { x: Int::ONE, y: Int::ONE, z: Int::ONE });
        let each = self.proofs.iter().map(|proof| sizes.clone().growth_in(proof, Int::ZERO));
        greatest(each.chain([self.context.growth(kind)]))
    }
}

/// `None` if one of them is unknown.
fn greatest(mut sizes: impl Iterator<Item = Option<Int>>) -> Option<Int> {
    sizes.try_fold(Int::ZERO, |most, size| Some(most.max(size?)))
}

/// The most that the absolute value of a form can be, given the most for each variable.
fn magnitude(form: &Linear, most: impl Fn(Var) -> Int) -> Int {
    form.terms().iter().fold(form.constant().abs(), |sum, (var, by)| sum + by.abs() * most(*var))
}

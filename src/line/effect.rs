//! What a loop or a branch does to the board.
//!
//! A move names its piece, so what it writes does not depend on the board. The board after some
//! rounds is therefore known by construction, with no invariant.

use std::rc::Rc;

use super::carried::{CarriedPiece, Trends};
use crate::arith::{Constraint, Facts, Linear, Var};
use crate::board::{Contents, Game, Piece, Region, SymbolicSquare};
use crate::claim::{Carried, Choice, Loop};
use crate::symbolic::{Cell, Cover, Found, Layer, SymbolicBoard};

/// A block of steps, seen from outside.
pub struct Body<'a> {
    pub game: Game,
    /// What holds before the block, and at its end.
    pub outer: &'a Facts,
    pub at_end: Facts,
    pub layers: Vec<Rc<Layer>>,
    /// The variables that are in scope at its end and not outside it.
    pub locals: Vec<Var>,
    pub choices: Vec<&'a Choice>,
}

/// The layers that lead from the board before a loop to the board at the start of a round, and to
/// the board after the loop.
#[derive(Default)]
pub struct Rounds {
    pub head: Vec<Rc<Layer>>,
    pub exit: Vec<Rc<Layer>>,
}

impl Body<'_> {
    /// The effect of a branch that is played once where `guard` holds.
    pub fn guarded(&self, guard: &Constraint) -> Layer {
        let only_if = |cover: &Cover| match guard.truth() {
            Some(true) => vec![cover.clone()],
            _ => cover.for_some(std::slice::from_ref(guard), &[], self.outer),
        };
        Layer { cells: self.cells(), covers: self.covers(None).iter().flat_map(only_if).collect() }
    }

    /// The loop rule. After the rounds before some `end`, a square may hold what any of them left
    /// there, unless a later one surely wrote it; and it is surely written if one surely wrote it.
    ///
    /// Carried pieces are lifted off before the loop and after each round, and put back where they are
    /// needed, so that the summary says nothing of squares that only a carried variable can name.
    pub fn repeated(mut self, rounds: &Loop, trends: &Trends, pieces: &[CarriedPiece]) -> Rounds {
        let (outer, at_end, index) = (self.outer, self.at_end.clone(), rounds.index);
        let put_all = |value: &dyn Fn(&Carried) -> Linear, present: bool, facts: &Facts| {
            let write = |one: &CarriedPiece| {
                let contents = present.then_some(one.piece).into();
                Rc::new(Layer::writing(&[(&one.at(rounds, value), contents)], facts))
            };
            pieces.iter().map(write).collect::<Vec<_>>()
        };
        let at_head = outer.assuming(trends.between(|c| (c.initial.clone(), c.head.into())));
        let put = put_all(&|carried| carried.head.into(), true, &at_head);
        self.layers =
            [&put[..], &self.layers, &put_all(&|carried| carried.next.clone(), false, &at_end)]
                .concat();

        // Until it is replaced below, each `exit` stands for the value at round `end`.
        let (end, other) = (self.at_end.invent(), self.at_end.invent());
        let later = trends.between(|carried| (carried.next.clone(), carried.exit.into()));
        self.at_end = self.at_end.assuming(later.into_iter().chain([Constraint::less(index, end)]));
        let sure = self.covers(Some(index));
        let written_from = |first: Linear| -> Vec<Cover> {
            let range = [Constraint::at_least(other, first), Constraint::less(other, end)];
            let renamed =
                sure.iter().map(|cover| cover.substitute(&|v| (v == index).then(|| other.into())));
            renamed.flat_map(|cover| cover.for_some(&range, &[other], outer)).collect()
        };
        self.layers.push(Rc::new(Layer { cells: Vec::new(), covers: written_from(index + 1) }));
        let summary = Layer { cells: self.cells(), covers: written_from(rounds.from.clone()) };

        let so_far =
            summary.substitute(&|var| match rounds.carried.iter().find(|c| c.exit == var) {
                Some(carried) => Some(carried.head.into()),
                None => (var == end).then(|| index.into()),
            });
        let in_all = summary.substitute(&|var| (var == end).then(|| rounds.to.clone()));
        let lift = put_all(&|carried| carried.initial.clone(), false, outer);
        let put_back =
            put_all(&|carried| carried.exit.into(), true, &outer.assuming(trends.overall()));
        Rounds {
            head: [&lift[..], &[Rc::new(so_far)], &put].concat(),
            exit: [&lift[..], &[Rc::new(in_all)], &put_back].concat(),
        }
    }

    /// What the block may leave on the board, for some values of its own variables. Its layers are
    /// composed first, while those variables still tie one move to the next.
    fn cells(&self) -> Vec<Cell> {
        let scene = SymbolicBoard::bare(self.game, Contents::NONE).with_all(&self.layers);
        let mut cells = Vec::new();
        for Found { facts, point, contents } in scene.all(&self.at_end, Contents::ANY) {
            let invented = (self.at_end.unused().0..facts.unused().0).map(Var);
            let indices = self.locals.iter().copied().chain(invented).collect();
            let region = Region { point, indices, constraints: facts.since(self.outer) };
            let cell =
                Cell::over(contents, region, facts.taken_since(self.outer).collect(), self.outer);
            cells.extend(cell.filter(|cell| !cells.contains(cell)));
        }
        cells
    }

    /// What the block writes whatever its own variables are, but for the loop's index.
    fn covers(&self, index: Option<Var>) -> Vec<Cover> {
        let is_local = |var| self.locals.contains(&var) && Some(var) != index;
        let mut sure: Vec<Cover> = Vec::new();
        // No move writes a void, so a square that cannot hold one here has surely been written.
        let unwritten = Contents::from(Piece::Void);
        let scene = SymbolicBoard::bare(self.game, unwritten).with_all(&self.layers);
        for cover in self.layers.iter().flat_map(|layer| &layer.covers) {
            let kept = if cover.constraints.iter().all(|row| !row.form().vars().any(is_local)) {
                Some(cover.clone())
            } else {
                // One move may write a square for the least choice, and another move for the rest.
                Some(self.for_least_choices(cover)).filter(|least| {
                    let mut facts = self.at_end.clone();
                    let square = || SymbolicSquare([(); 3].map(|()| facts.invent().into()));
                    let point = least.point.clone().unwrap_or_else(square);
                    let within = facts.assuming(point.put_into(&least.constraints));
                    least.constraints.iter().all(|row| !row.form().vars().any(is_local))
                        && scene.find(&within, &point, unwritten).next().is_none()
                })
            };
            sure.extend(
                kept.filter(|new| sure.iter().all(|old| old.constraints != new.constraints)),
            );
        }
        sure
    }

    /// It keeps within the cover's bounds, since those hold for every choice.
    fn for_least_choices(&self, cover: &Cover) -> Cover {
        let free = self.choices.iter().rev().filter(|choice| choice.pool.is_none());
        let least = free.fold(cover.clone(), |cover, choice| {
            cover.substitute(&|var| (var == choice.var).then(|| choice.least.clone()))
        });
        least.point.clone().map_or(least, |point| Cover::at(point, &self.at_end))
    }
}

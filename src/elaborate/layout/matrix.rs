//! `matrix` and `edge`: cells that repeat in two directions, as part of the background.

use super::Background;
use super::plan::{Entry, Purpose, Squares};
use super::state::Layout;
use crate::arith::{Constraint, Linear, Var};
use crate::board::{Piece, Region, Step, SymbolicSquare};
use crate::elaborate::errors::{SourceResult, error, with_trace};
use crate::elaborate::evaluator::Evaluator;
use crate::elaborate::frame::Frame;
use crate::elaborate::program::Origin;
use crate::elaborate::value::Scope;
use crate::kernel::Rejection;
use crate::kernel::chase::{Direction, Matrix, Picture};
use crate::source::Span;
use crate::syntax::tree::Expr;

impl<'a> Layout<'_, 'a> {
    pub(super) fn matrix(
        &mut self,
        cells: &'a [Expr; 3],
        steps: &'a [Expr; 2],
        span: Span,
        scope: &Scope<'a>,
    ) -> SourceResult<()> {
        self.require_board(span)?;
        if self.purpose != Purpose::Position || *scope.frame != Frame::default() {
            return Err(error(
                span,
                "a matrix belongs in a position, and cannot be moved or turned",
            ));
        } else if let Some(fairy) = self.ev.army.fairies().next() {
            let message = format!("a matrix cannot be in a game with the {}", fairy.name);
            return Err(error(span, message).note("the rule for a chase knows no fairy piece"));
        } else if let Some(rule) = self.plan.asked.first {
            return Err(error(rule, "a board with a matrix has no special rule"));
        } else if self.ev.matrix().is_some() {
            return Err(error(span, "a board has only one matrix"));
        } else if let Some(entry) = self.plan.entries.first() {
            return Err(error(span, "the matrix must come before all pieces")
                .label(entry.origin.span, "this is placed earlier"));
        }
        let origin = Origin { span, placement: None };
        let piece = self.ev.background.as_ref().and_then(|it| it.piece);
        if piece.is_none() && self.ev.game.takes_by_replacement() {
            return Err(error(span, "in chess a matrix needs a `background` before it"));
        }
        self.ev.background = Some(Background { piece, origin, matrix: None });
        let [node, no_edge, edge] = cells.each_ref().map(|it| self.cell(it, scope));
        let [down, right] = steps.each_ref().map(|it| {
            let step = self.ev.square(it, scope)?.as_square().and_then(|it| it.as_step());
            step.ok_or_else(|| error(it.span, "the steps of a matrix must be known, and short"))
        });
        let matrix = Matrix::new([down?, right?], [node?, no_edge?, edge?]).map_err(|why| match why {
            Rejection::Overlap => error(span, "the cells of this matrix overlap")
                .note("all three must fit in one parallelogram whose sides are the two steps"),
            _ => error(span, "these steps do not suit a matrix").note(format!(
                "they must span the plane, keep the colour of a square, and be at most {} squares long",
                Matrix::LONGEST_STEP
            )),
        })?;
        self.ev.background.iter_mut().for_each(|it| it.matrix = Some(matrix.clone()));
        Ok(())
    }

    fn cell(&mut self, gadget: &'a Expr, scope: &Scope<'a>) -> SourceResult<Picture> {
        let shape = self.ev.callable(gadget, scope, &["gadget"])?;
        let instance = shape.place(Frame::default(), gadget.span)?;
        self.ev.members(instance.definition)?;
        self.ev.require(instance.definition, &instance.scope(), gadget.span)?;
        let plan = self.ev.nested(gadget.span, |ev| {
            let plan = ev.plan(&instance, Purpose::Cell);
            plan.map_err(|mut faults| {
                with_trace(faults.0.swap_remove(0), gadget.span, "in this cell")
            })
        })?;
        let contents = plan.entries.iter().filter_map(|it| Some((it.contents?, it.origin.span)));
        let mut obstacles = contents.filter(|it| it.0.meets(Piece::Obstacle.into()));
        if let Some(rule) = plan.asked.first.or(obstacles.next().map(|it| it.1)) {
            return Err(error(rule, "a board with a matrix has no special rule"));
        }
        let picture = self.ev.picture(&plan).filter(|_| shape.definition.within.is_none());
        picture.ok_or_else(|| error(gadget.span, "a cell must have few squares, all of them known"))
    }

    pub(super) fn edge(
        &mut self,
        ends: [&'a Expr; 2],
        span: Span,
        scope: &Scope<'a>,
    ) -> SourceResult<()> {
        if self.ev.matrix().is_none() || self.purpose != Purpose::Position {
            return Err(error(span, "an `edge` needs a `matrix` before it"));
        }
        let [parent, child] = ends.map(|it| self.ev.number(it, scope));
        let (parent, child) = (parent?, child?);
        let order = [Constraint::at_least(&parent, 0), Constraint::less(&parent, &child)];
        if let Some(case) = self.ev.facts.minus(&order).pop() {
            let message = format!(
                "this edge does not lead from a node to a greater one{}",
                self.ev.when(&case)
            );
            return Err(error(span, message).note("nodes are numbered from 0"));
        }
        let edge =
            self.entry(Some(Piece::Void.into()), SymbolicSquare::new(parent, child), span)?;
        self.plan.edges.push(edge);
        Ok(())
    }
}

impl Evaluator<'_> {
    pub fn matrix(&self) -> Option<&Matrix> {
        self.background.as_ref()?.matrix.as_ref()
    }

    /// All the squares of the cells that some edges take.
    pub fn cells_of(&mut self, edges: &[Entry]) -> Vec<Entry> {
        let Some(matrix) = self.matrix().cloned().filter(|_| !edges.is_empty()) else {
            return Vec::new();
        };
        let own: [Var; 3] = ["x", "y", "z"].map(|name| self.variable(name));
        let point = SymbolicSquare(own.map(Linear::from));
        let [x, y] = [Step([1, 0, 0]), Step([0, 1, 0])].map(|it| matrix.scaled(it));
        let layers = || matrix.cells().iter().flat_map(Picture::keys).map(|it| it.0[2]);
        let cell = |edge: &Entry| {
            let Region { point: ends, indices, mut constraints } = edge.squares.region();
            for axis in [Direction::Down, Direction::Right].map(|it| it as usize) {
                let start = &ends.0[axis] * matrix.area() + matrix.corner()[axis];
                let along = own[0] * x[axis] + own[1] * y[axis] - start;
                constraints.extend([
                    Constraint::at_least(&along, 0),
                    Constraint::less(along, matrix.area()),
                ]);
            }
            constraints.push(Constraint::at_least(own[2], layers().min().unwrap_or(0)));
            constraints.push(Constraint::at_most(own[2], layers().max().unwrap_or(0)));
            let region = Region {
                point: point.clone(),
                indices: [&indices[..], &own].concat(),
                constraints,
            };
            Entry { squares: Squares::Many(Box::new(region)), ..*edge }
        };
        edges.iter().map(cell).collect()
    }
}

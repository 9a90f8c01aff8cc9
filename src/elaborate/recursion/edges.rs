//! A recursive gadget that makes the edges of a matrix, once for all its arguments.

use std::rc::Rc;

use crate::arith::{Constraint, Linear, Var};
use crate::board::Region;
use crate::claim::Rank;
use crate::elaborate::errors::{Errors, SourceResult, error};
use crate::elaborate::evaluator::Evaluator;
use crate::elaborate::layout::{Layout, Purpose};
use crate::elaborate::value::{DeferredTile, Instance};
use crate::kernel::chase::{Call, Recursion};
use crate::ordinal::{Ordinal, Shape};
use crate::source::{Diagnostic, Span};

const FORM: &str = "for 0 it must do nothing. Otherwise it must make one `edge`, and place itself \
                    once with α and once with α - 1 or α[n]";

/// What one placement does: its edge, the rank of the child, and the numbers that it passes on.
type Step = ([Linear; 2], Rank, Call);

fn first(mut faults: Errors) -> Diagnostic {
    faults.0.swap_remove(0)
}

impl<'a> Evaluator<'a> {
    /// The recursion that the position at hand has placed, if any, and the ordinal that it starts from.
    pub fn recursion(&mut self, claim: Span) -> SourceResult<Option<(Recursion, Ordinal)>> {
        let Some((root, rank, numbers)) = self.root(claim)? else { return Ok(None) };
        let (definition, placed) = (root.shape.definition, std::mem::take(&mut self.deferred));
        let wrong = || {
            error(
                definition.name.span,
                format!("`{}` does not have the form of a tree", definition.name.text),
            )
            .note(FORM)
        };
        let found = self.on_own_budget(self.max_expansion, |this| {
            let own: Vec<Var> =
                definition.parameters[1..].iter().map(|it| this.variable(&it.name.text)).collect();
            let [zero, successor, limit] = Shape::ALL.map(|shape| this.step(&root, shape, &own));
            let ((given, None), (also, Some(successor)), (again, Some(limit))) =
                (zero?, successor?, limit?)
            else {
                return Err(wrong());
            };
            let ((edge, Rank::Predecessor, of_successor), (same, Rank::Term(term), of_limit)) =
                (successor, limit)
            else {
                return Err(wrong());
            };
            if given != also || given != again || edge != same {
                return Err(wrong().note("its `where` and its edge cannot depend on the ordinal"));
            }
            let number = |var: Var| {
                let at = own.iter().zip(Var::FIRST_NAMED.0..).find(|it| *it.0 == var);
                at.map(|(_, number)| Linear::from(Var(number)))
            };
            let renamed =
                |forms: &[Linear]| forms.iter().map(|it| it.substitute(&number)).collect();
            Ok(Recursion {
                root: numbers,
                given: given.iter().map(|row| row.substitute(&number)).collect(),
                edge: edge.map(|it| it.substitute(&number)),
                term: term.substitute(&number),
                calls: [of_successor, of_limit]
                    .map(|it| Call { child: renamed(&it.child), sibling: renamed(&it.sibling) }),
            })
        });
        self.deferred = placed;
        Ok(Some((found?, rank)))
    }

    /// The gadget's `where`, and what it does for an ordinal of one shape.
    fn step(
        &mut self,
        root: &DeferredTile<'a>,
        shape: Shape,
        own: &[Var],
    ) -> SourceResult<(Vec<Constraint>, Option<Step>)> {
        let (instance, name) = (root.for_any(shape, own)?, &root.shape.definition.name);
        let cases =
            self.allowed(&[(&instance.definition.conditions, &instance.scope())], root.span)?;
        let Ok([given]) = <[_; 1]>::try_from(cases) else {
            return Err(error(name.span, "the `where` of a tree cannot have an `or`"));
        };
        let step = self.with_facts(self.facts.assuming(given.clone()), |this| {
            let plan = this.tile_plan(&instance).map_err(first)?;
            let placed = std::mem::take(&mut this.deferred);
            let mut calls: Vec<_> =
                placed.iter().map(|it| it.arguments_in(&instance)).collect::<SourceResult<_>>()?;
            calls.sort_by_key(|(rank, _)| *rank != Rank::Same);
            if let Some(entry) = plan.drawn().next() {
                return Err(error(
                    entry.origin.span,
                    "a tree in a matrix is checked only if it places no pieces",
                ));
            }
            let outer = this.stated_regions(root, &instance)?;
            for cell in this.cells_of(&plan.edges) {
                this.holds(
                    &outer,
                    &cell.squares.region(),
                    cell.origin.span,
                    "the cell of this edge",
                )?;
            }
            for child in &placed {
                for region in this.stated_regions(child, &child.instance)? {
                    this.holds(&outer, &region, child.span, "the region of this placement")?;
                }
            }
            let edges: Vec<_> = plan.edges.iter().map(|it| it.squares.region()).collect();
            match (&edges[..], &calls[..]) {
                ([], []) => Ok(None),
                (
                    [Region { point, indices, constraints }],
                    [(Rank::Same, sibling), (rank, child)],
                ) if indices.is_empty() && constraints.is_empty() && *rank != Rank::Same => {
                    let call = Call { child: child.clone(), sibling: sibling.clone() };
                    Ok(Some(([point.0[0].clone(), point.0[1].clone()], rank.clone(), call)))
                }
                (_, [(Rank::Same, _), (Rank::Same, _)]) => Err(error(
                    name.span,
                    "a child of this tree has no smaller rank than its parent",
                )
                .note(FORM)),
                _ => Err(error(
                    name.span,
                    format!("`{}` does not have the form of a tree", name.text),
                )
                .note(FORM)),
            }
        });
        Ok((given, step?))
    }

    fn stated_regions(
        &mut self,
        tile: &DeferredTile<'a>,
        instance: &Rc<Instance<'a>>,
    ) -> SourceResult<Vec<Region>> {
        if !tile.within.ranks.is_empty() {
            return Err(error(
                tile.within.block.span,
                "the region of a tree in a matrix cannot depend on the window",
            ));
        }
        Ok(Layout::run(self, Purpose::Region, &tile.within.block, &instance.scope())
            .map_err(first)?
            .regions)
    }

    /// A window would leave out whatever lies outside a region, and so show another position.
    fn holds(&self, outer: &[Region], inner: &Region, span: Span, what: &str) -> SourceResult<()> {
        let inside = outer.iter().filter_map(Region::membership).flatten();
        let facts = self.facts.assuming(inner.constraints.iter().cloned());
        match facts.minus_all(inside.map(|rows| inner.point.put_into(&rows))).pop() {
            None => Ok(()),
            Some(case) => Err(error(
                span,
                format!("{what} leaves the region of its gadget{}", self.when(&case)),
            )),
        }
    }
}

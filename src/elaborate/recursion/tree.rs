//! The tiles of a recursive gadget, once for all its arguments, for a claim.

use std::rc::Rc;

use crate::arith::{Assignment, Constraint};
use crate::board::{Side, SymbolicSquare};
use crate::claim::{Child, Tile, Tree};
use crate::elaborate::errors::{ItemResult, SourceResult, error};
use crate::elaborate::evaluator::Evaluator;
use crate::elaborate::value::{Instance, Value};
use crate::ordinal::Shape;
use crate::source::Span;

impl<'a> Evaluator<'a> {
    /// The tree that the position at hand has placed, if any, with its tiles for all arguments.
    pub fn tree(&mut self, claim: Span) -> ItemResult<Option<Tree>> {
        let Some((root, rank, numbers)) = self.root(claim)? else { return Ok(None) };
        self.deferred.clear();
        let definition = root.shape.definition;
        let parameters: Vec<_> =
            definition.parameters[1..].iter().map(|it| self.variable(&it.name.text)).collect();
        let mut tiles = Vec::new();
        for shape in Shape::ALL {
            let instance = root.for_any(shape, &parameters)?;
            for given in self.allowed(&[(&definition.conditions, &instance.scope())], root.span)? {
                let facts = self.facts.assuming(given.clone());
                tiles.push(self.with_facts(facts, |this| this.tile(&instance, shape, given))?);
            }
        }
        let arguments = Assignment(parameters.iter().copied().zip(numbers).collect());
        Ok(Some(Tree { span: definition.name.span, parameters, arguments, rank, tiles }))
    }

    fn tile(
        &mut self,
        instance: &Rc<Instance<'a>>,
        shape: Shape,
        given: Vec<Constraint>,
    ) -> ItemResult<Tile> {
        let plan = self.tile_plan(instance)?;
        let mut children = Vec::new();
        for child in std::mem::take(&mut self.deferred) {
            let (rank, arguments) = child.arguments_in(instance)?;
            children.push(Child { rank, arguments, entry: self.entry(&child.instance)? });
        }
        let (pieces, entry) = (self.position(&plan, Side::Black), self.entry(instance)?);
        Ok(Tile { shape, given, pieces, entry, children })
    }

    fn entry(&mut self, tile: &Rc<Instance<'a>>) -> SourceResult<SymbolicSquare> {
        let name = &tile.definition.name;
        match self.member(tile, "entry", name.span)? {
            Some(Value::Square(entry)) => Ok(*entry),
            _ => Err(error(
                name.span,
                format!("`{}` does not say where the black king enters it", name.text),
            )
            .note("add `let entry = …`")),
        }
    }
}

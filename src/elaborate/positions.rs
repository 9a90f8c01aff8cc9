//! A file's positions, each for one value of its parameters.

use super::errors::{ItemResult, error};
use super::evaluator::Evaluator;
use super::layout::{Purpose, Squares};
use super::program::{Construction, Options};
use crate::arith::smallest;
use crate::source::Span;
use crate::syntax::tree::Definition;

impl<'a> Evaluator<'a> {
    /// A position, with its parameters as set or else as small as they can be.
    pub fn construction(
        &mut self,
        definition: &'a Definition,
        module: usize,
        span: Span,
        options: &Options,
    ) -> ItemResult<Construction> {
        let game = self.with_army(self.game_of(definition, &[module])?);
        self.begin_item(game);
        if let Some(gadget) = definition.gadget_parameters().next() {
            let message = "the parameters of a position are numbers and squares";
            return Err(error(gadget.name.span, message)
                .note("a gadget or a lemma can take a gadget")
                .into());
        }
        let arguments = |this: &mut Self, options: &Options| -> Vec<_> {
            let each = definition.parameters.iter();
            each.map(|it| this.declare_parameter(&it.name.text, it.kind, options)).collect()
        };
        let open = arguments(self, options);
        let forms = self.named_arguments(definition, &open);
        let scope = self.instance(definition, module, open)?.scope();
        let (cases, free) = (
            self.allowed(&[(&definition.conditions, &scope)], definition.name.span)?,
            self.parameters(),
        );
        let examples = cases.iter().filter_map(|case| smallest(case, &free));
        let least = examples
            .min_by_key(|values| free.iter().map(|var| values.get(*var).abs()).collect::<Vec<_>>());
        let least = least.ok_or_else(|| {
            error(definition.name.span, "no values were found for the parameters")
                .note("give some with `--set`")
        })?;
        let set = forms.into_iter().map(|(name, form)| (name, form.evaluate(&least))).collect();
        let fixed = Options { set, ..Options::default() };

        self.begin_item(game);
        self.is_concrete = true;
        let known = arguments(self, &fixed);
        let instance = self.instance(definition, module, known)?;
        let mut plan = self.board(&instance, Purpose::Position)?;
        let turn = self.turn_of(&plan, definition)?;
        let chase = self.chase(&plan, turn, definition.name.span)?;
        let lazy = chase.as_ref().map(|it| self.lazy_board(it, &plan)).transpose()?.flatten();
        let is_whole = self.unfold(&mut plan, options)? && self.matrix().is_none();
        self.fill(&mut plan)?;
        self.cut_out(&mut plan, options.window.as_ref())?;
        let mut position = self.position(&plan, turn);
        *position.special = self.special(&plan, &position)?;
        let (pieces, families): (Vec<_>, Vec<_>) =
            plan.entries.iter().partition(|it| matches!(it.squares, Squares::Known(_)));
        Ok(Construction {
            name: definition.name.text.clone(),
            span,
            doc: definition.doc.clone(),
            parameters: fixed.set,
            position,
            is_whole,
            chase,
            lazy,
            piece_origins: pieces.iter().map(|entry| entry.origin).collect(),
            family_origins: families.iter().map(|entry| entry.origin).collect(),
            placements: plan.placements,
            marks: plan.marks,
        })
    }
}

//! A file's claims.

use super::errors::{ItemResult, SourceResult, error};
use super::evaluator::Evaluator;
use super::frame::Frame;
use super::layout::{Plan, Purpose};
use super::line::{Ending, LineBuilder};
use super::program::Options;
use super::resolve::Declaration;
use super::value::{Binding, Scope};
use crate::board::Side;
use crate::claim;
use crate::claim::{ChaseSetting, Kind};
use crate::ordinal::Formula;
use crate::source::Span;
use crate::syntax::tree::{
    Block, Claim, DefinitionKind, Expr, ExprKind, Operator, ParameterKind, Relation, StatementKind,
};

const NO_LINE: &str = "a recursive gadget is checked by its tiles, in a position and with no line";

impl<'a> Evaluator<'a> {
    /// One claim for each case of the conditions.
    pub fn claim(
        &mut self,
        claim: &'a Claim,
        module: usize,
        span: Span,
        options: &Options,
    ) -> ItemResult<Vec<claim::Claim>> {
        let mut scope = Scope::of_module(module);
        for (parameter, kind) in self.begin_claim(claim, module)? {
            let value = self.declare_parameter(parameter.name, kind, options);
            scope = scope.binding(parameter.span, Binding::Fixed(value));
        }
        let subject = self.callable(&claim.subject, &scope, &["position", "gadget"])?;
        let definition = subject.definition;
        self.members(definition)?;
        let instance = subject.place(Frame::default(), claim.subject.span)?;
        scope.owner = Some(instance.clone());

        let (kind, ending) = match claim.relation {
            Relation::Exactly => (Kind::Exactly, Ending::Stated),
            Relation::AtMost => (Kind::AtMost, Ending::Stated),
            Relation::AtLeast => (Kind::AtLeast, Ending::Stated),
            Relation::Delays => (Kind::Delays, Ending::MayStop),
            Relation::Encodes => (Kind::Encodes, Ending::Stated),
        };
        let span = claim.ordinal.as_ref().map_or(span, |it| Span { end: it.span.end, ..span });
        if kind == Kind::Delays && claim.line.is_none() {
            return Err(error(span, "`delays` needs the line that takes this long").into());
        }
        let conditions =
            [(&claim.conditions[..], &scope), (&definition.conditions[..], &instance.scope())];
        let arguments = self.named_arguments(definition, subject.arguments());
        let mut claims = Vec::new();
        for given in self.allowed(&conditions, claim.subject.span)? {
            let case = |this: &mut Self| -> ItemResult<_> {
                let mut plan = this.board(&instance, Purpose::Position)?;
                let turn = match definition.kind {
                    DefinitionKind::Gadget => first_mover(claim.line.as_ref()),
                    _ => this.turn_of(&plan, definition)?,
                };
                let chase = this.chase_of_claim(claim, &plan, turn, span)?;
                let tree = this.tree(span)?;
                this.fill(&mut plan)?;
                if tree.is_some() && (claim.line.is_some() || definition.within.is_some()) {
                    return Err(error(span, NO_LINE).into());
                }
                let value =
                    claim.ordinal.as_ref().map(|it| this.ordinal(it, &scope)).transpose()?;
                let line = claim
                    .line
                    .as_ref()
                    .map(|line| LineBuilder::unfold(this, line, scope.clone(), turn, ending))
                    .transpose()?;
                let (name, arguments) = (definition.name.text.clone(), arguments.clone());
                let (setting, value) =
                    (this.setting(&plan, turn, given.clone()), value.unwrap_or(Formula::finite(0)));
                Ok(claim::Claim { name, arguments, span, setting, kind, value, line, tree, chase })
            };
            claims.push(self.with_facts(self.facts.assuming(given.clone()), case)?);
        }
        Ok(claims)
    }

    /// The claim's position as a chase, if it is one. That takes the recursive gadget with it.
    fn chase_of_claim(
        &mut self,
        claim: &Claim,
        plan: &Plan,
        turn: Side,
        span: Span,
    ) -> SourceResult<Option<ChaseSetting>> {
        let fault = match (self.matrix().is_some(), &claim.line) {
            (true, Some(_)) => "a claim about a matrix has no line",
            (false, _) if claim.relation == Relation::Encodes => "only a matrix can encode trees",
            (false, _) if self.background.is_some() && !self.deferred.is_empty() => {
                "over a background, a recursive gadget is checked only by its edges"
            }
            (false, Some(_)) => return Ok(None),
            (has_matrix, None) => {
                let chase = self.chase(plan, turn, span);
                self.deferred.retain(|_| !has_matrix);
                return chase;
            }
        };
        Err(error(span, fault))
    }

    /// Takes the game from the subject's body, or else from the claim's file, as placing the subject
    /// would. Only if neither names one does the subject's file count. Gives the claim's parameters.
    pub fn begin_claim(
        &mut self,
        claim: &'a Claim,
        module: usize,
    ) -> SourceResult<Vec<(Declaration<'a>, ParameterKind)>> {
        self.begin_item(self.game_of_modules(&[module])?);
        let (callee, arguments) = match &claim.subject.kind {
            ExprKind::Call(callee, arguments) => (&**callee, &arguments[..]),
            _ => (&claim.subject, &[][..]),
        };
        let subject = self.callable(callee, &Scope::of_module(module), &["position", "gadget"])?;
        self.begin_item(self.game_of(subject.definition, &[module, subject.scope.module])?);
        let kind = |name: Span| {
            let mut given = subject.definition.parameters.iter().zip(arguments);
            let is_square = given
                .any(|(it, argument)| it.kind == ParameterKind::Square && is_term(name, argument));
            if is_square { ParameterKind::Square } else { ParameterKind::Unstated }
        };
        let parameters = self.resolution.parameters_of_claim(&claim.subject);
        Ok(parameters.iter().map(|it| (*it, kind(it.span))).collect())
    }
}

/// Whether a name is the whole of a sum or one of its terms, and so is of the same kind.
fn is_term(name: Span, sum: &Expr) -> bool {
    match &sum.kind {
        ExprKind::Tuple(group) if group.len() > 1 => false,
        ExprKind::Tuple(_)
        | ExprKind::Hyphenated(..)
        | ExprKind::Negate(_)
        | ExprKind::Binary(Operator::Add | Operator::Subtract, ..) => {
            sum.span.contains(name) && sum.parts().into_iter().any(|part| is_term(name, part))
        }
        _ => sum.span == name,
    }
}

/// A gadget has no turn of its own: Black starts, unless the line opens with a White move.
fn first_mover(line: Option<&Block>) -> Side {
    match line.and_then(|line| line.statements.first()).map(|statement| &statement.kind) {
        Some(StatementKind::Move(play)) => play.piece.side().unwrap_or(Side::Black),
        _ => Side::Black,
    }
}

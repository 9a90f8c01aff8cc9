//! `expect` items.

use super::errors::{SourceResult, error};
use super::evaluator::Evaluator;
use super::parameters::assemble;
use super::program::{Expectation, Expected, Options, Subject};
use super::value::{Binding, Scope};
use crate::claim::{Claim, Setting, Verdict};
use crate::syntax::tree::{Expect, Expr, Item, ParameterKind};

impl<'a> Evaluator<'a> {
    /// `above` is what the last definition or claim before it made.
    pub fn expectation(
        &mut self,
        expect: &'a Expect,
        item: &Item,
        above: Option<Subject>,
        claims: &[Claim],
        options: &Options,
    ) -> SourceResult<Expectation> {
        let span = item.span;
        let misplaced = |what| -> SourceResult<Expectation> {
            Err(error(span, format!("this must follow the {what} that it is about")))
        };
        let expected = match (expect, above) {
            (Expect::Digest(digest), Some(Subject::Position(_) | Subject::Claim(_))) => {
                Expected::Digest(digest.text.clone())
            }
            (Expect::Digest(_), _) => return misplaced("position or claim"),
            (Expect::Verdict(word, reason), Some(Subject::Claim(_) | Subject::Lemma(_))) => {
                let verdicts = [Verdict::Proved, Verdict::Conditional, Verdict::Undecided];
                let verdict = verdicts
                    .into_iter()
                    .find(|it| it.name() == word.text)
                    .unwrap_or(Verdict::Failed);
                Expected::Verdict(verdict, reason.as_ref().map(|reason| reason.text.clone()))
            }
            (Expect::Verdict(..), _) => return misplaced("claim or lemma"),
            (Expect::Open(count), Some(Subject::Claim(_))) => {
                Expected::Open(count.to_usize().unwrap_or(usize::MAX))
            }
            (Expect::Value(value), Some(Subject::Claim(claim))) => {
                Expected::Value(self.expected_value(value, &claims[claim].setting, options)?)
            }
            _ => return misplaced("claim"),
        };
        above.map_or_else(
            || misplaced("claim"),
            |subject| Ok(Expectation { span, subject, expected }),
        )
    }

    /// An ordinal in the parameters of a claim, as the checker would print it.
    fn expected_value(
        &mut self,
        value: &'a Expr,
        setting: &Setting,
        options: &Options,
    ) -> SourceResult<String> {
        self.begin_item(setting.position.game);
        self.facts = self.facts.assuming(setting.given.iter().cloned());
        self.names = setting.names.clone();
        let (mut scope, mut pending) = (Scope::of_module(self.modules.len() - 1), vec![value]);
        while let Some(expr) = pending.pop() {
            pending.extend(expr.parts());
            let Some(declared) = self.resolution.meaning_at(expr.span) else { continue };
            let form = |name: &String| {
                let open = setting.parameters.iter().find(|var| self.names.of(**var) == *name);
                open.map(|var| (*var).into()).or(options.value_of(name))
            };
            let forms =
                |kind| self.numbers_in(declared.name, kind).iter().map(form).collect::<Option<_>>();
            if let Some(forms) = forms(ParameterKind::Unstated).or(forms(ParameterKind::Square)) {
                scope = scope.binding(declared.span, Binding::Fixed(assemble(forms)));
            }
        }
        Ok(self.ordinal(value, &scope)?.show(&setting.names))
    }
}

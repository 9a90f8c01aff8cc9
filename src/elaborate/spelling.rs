//! Errors for names that mean nothing, also in gadgets and branches that nothing reaches.

use super::arithmetic::FUNCTIONS;
use super::errors::{error, suggest};
use super::evaluator::Evaluator;
use super::lemmas::TALLY;
use super::library::library_with;
use super::ordinals::OMEGA;
use super::resolve::{DeclarationKind, Use};
use crate::board::Game;
use crate::source::{Diagnostic, FileId, Span};
use crate::syntax::text::line_at;
use crate::syntax::{STATEMENT_WORDS, Slip, closest, slip_near};

impl<'a> Evaluator<'a> {
    /// The uses in a file that no declaration explains.
    pub fn undeclared(&self, file: FileId) -> impl Iterator<Item = &'a Use<'a>> + use<'a> {
        let resolution = self.resolution;
        resolution.uses().iter().filter(move |used| {
            // Where the built-in names may stand is for evaluation to say.
            let is_built_in =
                FUNCTIONS.contains(&used.name) || OMEGA.contains(&used.name) || used.name == TALLY;
            let is_bare = used.span.file == file && used.of.is_none() && !used.may_be_member;
            is_bare && (used.is_piece || !is_built_in) && resolution.meaning(used).is_none()
        })
    }

    /// The slip that explains an undeclared use, and whatever follows it on its line.
    pub fn slip(&self, &Use { name, span, is_statement, .. }: &Use) -> Option<(Diagnostic, Span)> {
        let text = &self.sources.get(span.file).text;
        let keyword = || {
            let names = self.resolution.visible(span).into_keys();
            let meant = closest(name, names.chain(STATEMENT_WORDS));
            let meant = meant.filter(|it| is_statement && STATEMENT_WORDS.contains(it))?;
            Some(Slip::Keyword { written: name, meant }.at(span))
        };
        let slip = slip_near(text, span).or_else(keyword)?;
        let start = slip.labels.first().map_or(span.start, |(place, _)| place.start);
        Some((slip, Span { start, end: line_at(text, span.start).end, ..span }))
    }

    /// The error for a name that means nothing.
    pub fn unknown(&self, name: &str, span: Span) -> Diagnostic {
        let used = self.resolution.use_at(span);
        let kind = used.and_then(|it| self.resolution.meaning(it)).map(|it| it.kind);
        if used.is_some_and(|it| it.is_piece) {
            return self.unknown_piece(name, span);
        } else if let Some(DeclarationKind::Piece(_)) = kind {
            return error(span, format!("a piece has a colour, as in `black {name}`"));
        }
        let fault = error(span, format!("nothing here is called `{name}`"));
        if OMEGA.contains(&name) {
            return fault
                .note("ω can stand only in a value, after `has value`, `delays` or `assume value`")
                .note("a range with no end is written `1..`");
        }
        if name == TALLY {
            return fault.note("the weights of a lemma's cells stand last in its upper bound: `has value at most ω·k + tally`");
        }
        let mut earlier = self.modules.iter().take_while(|module| module.file != span.file);
        if let Some(module) = earlier.find(|module| module.names.contains_key(name)) {
            let file = &self.sources.get(module.file).name;
            return fault.note(format!("{file} has it: import it with `use`"));
        }
        let mut fault = suggest(fault, name, self.resolution.visible(span).into_keys());
        if fault.notes.is_empty() {
            fault.notes.extend(guess(name));
        }
        fault
    }
}

/// What a newcomer may mean by a name that is not in scope.
fn guess(name: &str) -> Option<String> {
    let is_algebraic = matches!(name.as_bytes(), [b'a'..=b'h', b'1'..=b'8']);
    Some(match name {
        "White" | "Black" | "Red" => format!("write `{}`, in lower case", name.to_lowercase()),
        "condition" => "a named condition stands outside all braces".into(),
        "checkmate" => "write `mate`".into(),
        "w" => "the first infinite ordinal is written `ω` or `omega`".into(),
        _ if is_algebraic => "a square is written as two numbers, such as `(5, 4)`".into(),
        _ if Game::CHESS.roles().iter().any(|role| role.name() == name) => {
            format!("a piece has a colour, as in `black {name}`")
        }
        _ => format!("the library has one: `use {}::{name}`", library_with(name)?),
    })
}

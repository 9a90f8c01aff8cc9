//! What the names of pieces mean in a game, and whether the item at hand may have them.

use super::errors::{SourceResult, error, suggest};
use super::evaluator::Evaluator;
use super::library::site_pieces;
use super::resolve::{DeclarationKind, Resolution};
use crate::board::{Game, Piece, Role};
use crate::source::{Diagnostic, Span};
use crate::syntax::tree::PieceName;

/// Chess with the fairy pieces that a file and its imports use.
pub fn army(resolution: &Resolution) -> SourceResult<Game> {
    let all = Vec::from_iter(resolution.pieces());
    for (at, (later, span)) in all.iter().enumerate().take(Role::PLACES) {
        for (earlier, first) in all[..at].iter().filter(|it| it.0 != *later) {
            earlier
                .differs_from(later)
                .map_err(|why| error(*span, why).label(*first, "the other"))?;
        }
    }
    let last = all.last().map(|it| it.1).unwrap_or_default();
    Game::CHESS.with(all.iter().map(|it| it.0)).map_err(|why| error(last, why))
}

/// Of the name of a piece.
pub fn plural(name: &str) -> String {
    if name == "man" { "men".into() } else { format!("{name}s") }
}

impl Evaluator<'_> {
    /// The roles that a module's diagrams can draw.
    pub fn roles_in(&self, module: usize) -> Vec<Role> {
        let is_seen = |role: &Role| {
            role.fairy()
                .is_none_or(|own| self.modules[module].pieces(self.modules).any(|it| it.1 == own))
        };
        self.with_army(self.game).roles().iter().copied().filter(is_seen).collect()
    }

    /// That the item at hand may have a special rule.
    pub fn allow_special(&self, rule: &str, span: Span) -> SourceResult<()> {
        if self.game.name() != Game::CHESS.name() {
            Err(error(span, format!("`game {}` has no rule for {rule}", self.game.name())))
        } else if !self.is_concrete {
            Err(error(
                span,
                format!("a claim or a lemma cannot use {rule}: the kernel has no such rule"),
            )
            .note(
                "a position that no claim is about can, for `moves`, `play`, `solve` and figures",
            ))
        } else if self.matrix().is_some() {
            Err(error(span, "a board with a matrix has no special rule"))
        } else {
            Ok(())
        }
    }

    /// That the item at hand may have the piece.
    pub fn admit(&self, piece: Piece, span: Span) -> SourceResult<()> {
        piece.special_rule().map_or(Ok(()), |rule| self.allow_special(&rule, span))
    }

    pub fn piece(&self, written: &PieceName, span: Span) -> SourceResult<Piece> {
        let piece = match written {
            PieceName::BuiltIn(piece) => self.built_in_piece(*piece, span)?,
            PieceName::Fairy(side, word) => {
                let meaning = self.resolution.meaning_at(word.span);
                meaning.ok_or_else(|| self.unknown_piece(&word.text, word.span))?;
                let role = self.with_army(self.game).role(&word.text).ok_or_else(|| {
                    error(word.span, format!("{} has no fairy pieces", self.game.words().game))
                })?;
                Piece::Of(*side, role)
            }
        };
        self.admit(piece, span).map(|()| piece)
    }

    pub fn unknown_piece(&self, name: &str, span: Span) -> Diagnostic {
        let fault = error(span, format!("no piece is called `{name}`"));
        if site_pieces().iter().any(|it| it.name == name) {
            return fault.note(format!("the library has one: `use fairy::{name}`"));
        }
        let visible = self.resolution.visible(span).into_values();
        let own =
            visible.filter(|it| matches!(it.kind, DeclarationKind::Piece(_))).map(|it| it.name);
        suggest(fault, name, own.chain(Role::all().map(|it| it.name())))
    }

    /// The piece of the game at hand that has the same name.
    fn built_in_piece(&self, written: Piece, span: Span) -> SourceResult<Piece> {
        let Piece::Of(side, role) = written else { return Ok(written) };
        let (name, game) = (role.name(), self.game);
        game.role(name).map(|role| Piece::Of(side, role)).ok_or_else(|| {
            let roles: Vec<_> = game.roles().iter().map(|it| format!("`{}`", it.name())).collect();

            let mut fault = error(span, format!("{} has no {}", game.words().game, plural(name)))
                .note(format!("its pieces are {}", roles.join(", ")));
            let other = Game::all().find(|other| other.role(name).is_some());
            fault.notes.extend(
                other.map(|it| format!("for {}, write `game {}`", it.words().game, it.name())),
            );
            fault
        })
    }
}

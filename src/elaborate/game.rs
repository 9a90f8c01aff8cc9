//! Which game an item is played under.

use super::errors::{SourceResult, error};
use super::evaluator::Evaluator;
use crate::board::Game;
use crate::source::Span;
use crate::syntax::tree::{Definition, StatementKind, Word};

fn game_named(name: &Word) -> SourceResult<Game> {
    Game::all().find(|game| game.name() == name.text).ok_or_else(|| {
        let games: Vec<_> = Game::all().map(|game| format!("`{}`", game.name())).collect();
        error(name.span, format!("there is no game `{}`", name.text))
            .note(format!("there are {}", games.join(", ")))
    })
}

/// The game that a definition names in its body.
pub fn own_game(definition: &Definition) -> SourceResult<Option<Game>> {
    let mut names =
        definition.body.statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Game(name) => Some(name),
            _ => None,
        });
    let Some(first) = names.next() else { return Ok(None) };
    match names.find(|name| name.text != first.text) {
        Some(second) => {
            Err(error(second.span, "two games are named").label(first.span, "the first"))
        }
        None => game_named(first).map(Some),
    }
}

impl Evaluator<'_> {
    /// The game of the first of these modules that names one.
    pub fn game_of_modules(&self, modules: &[usize]) -> SourceResult<Game> {
        let name = modules.iter().find_map(|module| self.modules[*module].game.as_ref());
        Ok(self.with_army(name.map_or(Ok(Game::default()), game_named)?).plain())
    }

    /// The game that a definition names, or else the first of some modules.
    pub fn game_of(&self, definition: &Definition, modules: &[usize]) -> SourceResult<Game> {
        let own = own_game(definition)?.map(|it| self.with_army(it).plain());
        own.map_or_else(|| self.game_of_modules(modules), Ok)
    }

    /// With all the fairy pieces, if it can have them. A claim has only those that the kernel knows.
    pub fn with_army(&self, game: Game) -> Game {
        game.with(self.army.fairies()).unwrap_or(game)
    }

    pub fn check_dimensions(&self, count: usize, span: Span) -> SourceResult<()> {
        match (count, self.game.dimensions()) {
            (2, _) | (3, 3) => Ok(()),
            (3, _) => Err(error(span, "a square has two coordinates")
                .note("for three, write `game chess-3d`")),
            _ => Err(error(span, format!("a square cannot have {count} coordinates"))),
        }
    }
}

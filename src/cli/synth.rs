//! `ich synth`

use super::context::Context;
use super::failure::Failure;
use super::output::Output;
use crate::board::Game;
use crate::engine::{Error, synthesize};

/// Write a position in draughts or chess that has a given value
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ich synth 'omega^omega' -o tower.ich && ich check tower.ich
  ich synth 'ω·2+3' --rules optional-jump
  ich synth 'ω^ω' --game chess")]
pub struct Args {
    /// A positive ordinal below ε₀, such as 5, 'ω^2+1' or 'omega^(omega*2)'
    ordinal: String,
    /// The game
    #[arg(long, default_value = "draughts", value_parser = ["draughts", "chess"])]
    game: String,
    /// What is compulsory in draughts [default: standard]
    #[arg(long, value_parser = Game::DRAUGHTS.variants().filter_map(Game::variant).collect::<Vec<_>>())]
    rules: Option<String>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let game = match (args.game == Game::CHESS.name(), args.rules.as_deref()) {
        (true, Some(_)) => return Err(Error::RulesOfChess.into()),
        (true, None) => Some(Game::CHESS),
        (false, rules) => Game::DRAUGHTS.variants().find(|game| game.variant() == rules),
    };
    let source = synthesize(&args.ordinal, game.unwrap_or(Game::DRAUGHTS))?;
    context.write_source(&args.output, &context.console.spell(source))
}

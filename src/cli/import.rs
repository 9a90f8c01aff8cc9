//! `ich import`

use super::context::Context;
use super::failure::Failure;
use super::options::{InputArgs, PieceLimit};
use super::output::Output;
use crate::engine::Settings;

/// Turn an ICN or JSON position, or an ICN game, into readable .ich
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ich import study.icn -o study.ich
  ich import game.icn --waive              Drop its double steps, castling and move rule")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// What to call the position [default: after the file]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    limit: PieceLimit,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let disk = context.disk(args.input.reading.size);
    let settings = Settings { max_pieces: args.limit.max_pieces, ..args.input.reading.settings() };
    let source =
        context.engine(&disk, settings).import(&args.input.input(), args.name.as_deref())?;
    context.write_source(&args.output, &source)
}

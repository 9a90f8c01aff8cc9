//! `ich explore`

use std::path::PathBuf;

use super::context::Context;
use super::disk::SizeLimit;
use super::failure::Failure;
use super::output::TextOrJson;
use crate::board::Side;
use crate::engine::Settings;

/// Write out the states that a `states` item lacks, if one side takes whatever moves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ich explore towers.ich                              White takes each black piece that moves
  ich explore towers.ich --states idle --ignore 1     He lets the first move go by

Exit status: 1 if a piece leaves the cell, or can be answered for ever.")]
pub struct Args {
    /// A .ich file, or - for standard input
    file: PathBuf,
    /// The item to explore [default: the file's last]
    #[arg(long, value_name = "NAME")]
    states: Option<String>,
    /// The side that takes
    #[arg(long, default_value = "white", value_parser = ["white", "black"])]
    side: String,
    /// How many moves from the first state he leaves unanswered
    #[arg(long, value_name = "N", default_value_t = 0)]
    ignore: usize,
    #[command(flatten)]
    to: TextOrJson,
    #[command(flatten)]
    size: SizeLimit,
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let (disk, output) = (context.disk(args.size), &args.to.output);
    let side = if args.side == "white" { Side::White } else { Side::Black };
    let engine = context.engine(&disk, Settings::default());
    let explored = engine.explore(&args.file, args.states.as_deref(), side, args.ignore)?;
    match args.to.is_json() {
        true => context.write_json(output, &explored)?,
        false => context.write_text(output, explored.text())?,
    }
    if explored.closed { Ok(()) } else { Err(Failure::FAULT) }
}

//! `ich compile`

use super::console::Output;
use super::export::Cutting;
use super::game::Moment;
use super::input::Input;
use super::{Console, Outcome};

/// Write a position as JSON or as ICN for infinitechess.org
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ich compile omega4.ich                   The whole infinite position, exactly
  ich compile omega4.ich --window=-60,-60:60,60 --wall -o omega4.icn
  ich compile wall.ich --set k=3 --format icn")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    moment: Moment,
    /// What to write [default: by the output's extension, or json]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    cutting: Cutting,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Json,
    Icn,
}

pub fn run(args: &Args, console: &Console) -> Outcome {
    let mut loaded =
        args.input.load_in(args.moment.needs(), args.cutting.window.as_ref(), console)?;
    args.moment.reach(&mut loaded, &args.input.reading.set, console)?;
    let position = &loaded.construction.position;
    args.output.write(match args.format.or(args.output.format()).unwrap_or(Format::Json) {
        Format::Json => args.cutting.json(position)?,
        Format::Icn => args.cutting.icn(position, &[], console)?,
    })
}

//! `ich import`

use super::console::Output;
use super::input::{Input, Kind, Loaded};
use super::{Console, Failure, Outcome, game};
use crate::elaborate::Mark;
use crate::formats::ich;

/// Turn an ICN or JSON position, or an ICN game, into readable .ich
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ich import study.icn -o study.ich
  ich import game.icn --waive              Though the file has double steps or a move rule")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// What to call the position [default: after the file]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, console: &Console) -> Outcome {
    let Loaded { document, construction } = args.input.load(console)?;
    if document.kind == Kind::Ich {
        return Err(Failure::usage("this is .ich already: `import` reads ICN and JSON"));
    }
    let game = game::replay(&construction.position, &document.moves);
    let playout = console.accept(&document.sources, game)?.playout;
    let comments = document.moves.iter().map(|written| written.comment.as_str());
    let highlight = |mark| if let Mark::Highlight(region) = mark { Some(region) } else { None };
    let writer = ich::Writer {
        name: args.name.as_ref().unwrap_or(&construction.name),
        remarks: &Vec::from_iter(
            document.tags.iter().map(|(name, value)| format!("{name}: {value}")),
        ),
        position: &construction.position,
        highlights: &Vec::from_iter(construction.marks.into_iter().filter_map(highlight)),
        moves: &Vec::from_iter(playout.plies.iter().zip(comments)),
        mate: playout.mate,
    };
    args.output.write(writer.write())
}

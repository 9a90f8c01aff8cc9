//! `ich show`

use super::console::Output;
use super::game::Moment;
use super::input::Input;
use super::view::{View, outside};
use super::{Console, Failure, Outcome};
use crate::render::terminal;

/// How far a default window goes each way from its middle.
const REACH: [i64; 2] = [18, 18];

/// Draw a window of a position in the terminal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ich show omega4.ich
  ich show omega4.ich --window=6990,-7010:7020,-6990")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    moment: Moment,
    #[command(flatten)]
    view: View,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args, console: &Console) -> Outcome {
    let mut loaded = args.input.load_in(args.moment.needs(), args.view.window.as_ref(), console)?;
    let last = args.moment.reach(&mut loaded, &args.input.reading.set, console)?;
    let position = &loaded.construction.position;
    let mut scene = args.view.scene(position, last.as_ref(), REACH)?;
    scene.mark(&loaded.construction.marks).map_err(|_| Failure::too_hard_to_list())?;
    let mut text = terminal::draw(&scene, console.style(&args.output));
    text += &format!("{} to move. Window {}.\n", scene.game.player(scene.turn), scene.window);
    let more = match loaded.construction.is_whole {
        true => outside(&scene.window, position).map(|sides| format!("More lies {sides}.\n")),
        false => Some("More may lie on any side.\n".into()),
    };
    text.extend(more);
    console.print(&args.output, &text)
}

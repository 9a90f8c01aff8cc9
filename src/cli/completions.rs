//! `ich completions`

use clap::CommandFactory;

use super::console::Output;
use super::{Cli, Outcome};

/// Write a script that makes a shell complete ich's commands
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ich completions bash > ~/.local/share/bash-completion/completions/ich
  ich completions zsh > ~/.zfunc/_ich
  ich completions fish > ~/.config/fish/completions/ich.fish")]
pub struct Args {
    shell: clap_complete::Shell,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "ich", &mut script);
    args.output.write(script)
}

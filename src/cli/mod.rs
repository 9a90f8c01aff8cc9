//! The command line: arguments, files and terminals round the engine.

// This is where the input and output are done that clippy.toml forbids elsewhere.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod cache;
mod check;
mod compile;
mod completions;
mod console;
mod context;
mod diff;
mod disk;
mod explore;
mod failure;
mod fight;
mod fmt;
mod import;
mod lean;
mod lsp;
mod moves;
mod new;
mod options;
mod output;
mod play;
mod progress;
mod project;
mod reach;
mod render;
mod save;
mod show;
mod solve;
mod synth;
mod test;
mod threads;
mod verify;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use console::Console;
use context::Context;
use failure::Failure;

use crate::source::printable_line;

/// Build, check and draw constructions in infinite chess.
#[derive(Parser)]
#[command(name = "ich", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    console: Console,
}

const EXAMPLES: &str = "\
Examples:
  ich new study                        Start a small project that checks
  ich check study/main.ich             Verify its claims
  ich play study/main.ich              Watch the ordinal count down
  ich render study/main.ich -o a.html  Explore it in a browser

FILE is .ich, .json or .icn, or - for standard input.
Exit status: 0 on success, 1 for a fault in the input, 2 for wrong usage or an unreadable file.";

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Verify(verify::Args),
    Compile(compile::Args),
    Play(play::Args),
    Show(show::Args),
    Test(test::Args),
    Diff(diff::Args),
    Fmt(fmt::Args),
    Lsp(lsp::Args),
    Moves(moves::Args),
    Solve(solve::Args),
    Fight(fight::Args),
    Reach(reach::Args),
    Explore(explore::Args),
    Render(render::Args),
    Import(import::Args),
    Synth(synth::Args),
    New(new::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self, context: &Context) -> Result<(), Failure> {
        // The quickest commands do not wait for a thread on every core.
        if !matches!(self, Self::Compile(_) | Self::Show(_)) {
            threads::start_pool().map_err(no_thread)?;
        }
        match self {
            Self::Check(args) => check::run(&args, context),
            Self::Verify(args) => verify::run(&args, context),
            Self::Play(args) => play::run(&args, context),
            Self::Import(args) => import::run(&args, context),
            Self::Render(args) => render::run(&args, context),
            Self::Synth(args) => synth::run(&args, context),
            Self::New(args) => new::run(&args, context),
            Self::Completions(args) => completions::run(&args, Cli::command(), context),
            Self::Compile(args) => compile::run(&args, context),
            Self::Show(args) => show::run(&args, context),
            Self::Test(args) => test::run(&args, context),
            Self::Diff(args) => diff::run(&args, context),
            Self::Fmt(args) => fmt::run(&args, context),
            Self::Lsp(args) => lsp::run(&args),
            Self::Moves(args) => moves::run(&args, context),
            Self::Reach(args) => reach::run(&args, context),
            Self::Explore(args) => explore::run(&args, context),
            Self::Fight(args) => fight::run(&args, context),
            Self::Solve(args) => solve::run(&args, context),
        }
    }
}

fn no_thread(error: impl std::error::Error) -> Failure {
    Failure::Cannot("start a thread", error.to_string())
}

/// The arguments. If they are wrong, or ask for help, the process ends here.
fn arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        // A complaint quotes the arguments, so it is made again with printable ones.
        let words =
            std::env::args_os().map(|word| printable_line(&word.to_string_lossy()).into_owned());
        Cli::try_parse_from(words).err().unwrap_or_else(|| clap::Error::new(error.kind())).exit()
    })
}

pub fn main() -> ExitCode {
    let Cli { command, console } = arguments();
    let work = move || command.run(&Context::new(console));
    let result = match std::thread::Builder::new().stack_size(threads::STACK).spawn(work) {
        Ok(worker) => worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Err(no_thread(error)),
    };
    result.map_or_else(|failure| console.fail(&failure).into(), |()| ExitCode::SUCCESS)
}

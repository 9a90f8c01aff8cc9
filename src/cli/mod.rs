//! The command line: the only code that reads or writes files.

mod catalogue;
mod check;
mod checked;
mod compile;
mod completions;
mod console;
mod diagnostics;
mod diff;
mod difference;
mod export;
mod failure;
mod fault;
mod files;
mod fmt;
mod game;
mod import;
mod input;
mod ledger;
mod lsp;
mod moves;
mod new;
mod notation;
mod play;
mod project;
mod render;
mod show;
mod solve;
mod symbols;
mod synth;
mod test;
mod threads;
mod view;
mod watch;

use std::process::ExitCode;

use clap::{ColorChoice, Parser, Subcommand};
use console::Console;
use failure::{Failure, Outcome};

/// Build, check and draw constructions in infinite chess.
#[derive(Parser)]
#[command(name = "ich", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; `auto` honours NO_COLOR
    #[arg(long, alias = "colour", global = true, value_name = "WHEN", default_value = "auto")]
    #[arg(help_heading = "Display")]
    color: ColorChoice,
    /// Print only ASCII: `omega` for ω, and letters for pieces
    #[arg(long, global = true, help_heading = "Display")]
    ascii: bool,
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
    Compile(compile::Args),
    Play(play::Args),
    Show(show::Args),
    Test(test::Args),
    Diff(diff::Args),
    Fmt(fmt::Args),
    Lsp(lsp::Args),
    Moves(moves::Args),
    Solve(solve::Args),
    Render(render::Args),
    Import(import::Args),
    Synth(synth::Args),
    New(new::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self, console: &Console) -> Outcome {
        // The quickest commands do not wait for a thread on every core.
        if !matches!(self, Self::Compile(_) | Self::Show(_)) {
            threads::start_pool().map_err(no_thread)?;
        }
        match self {
            Self::Check(args) => check::run(&args, console),
            Self::Play(args) => play::run(&args, console),
            Self::Import(args) => import::run(&args, console),
            Self::Render(args) => render::run(&args, console),
            Self::Synth(args) => synth::run(&args, console),
            Self::New(args) => new::run(&args, console),
            Self::Completions(args) => completions::run(&args),
            Self::Compile(args) => compile::run(&args, console),
            Self::Show(args) => show::run(&args, console),
            Self::Test(args) => test::run(&args, console),
            Self::Diff(args) => diff::run(&args, console),
            Self::Fmt(args) => fmt::run(&args, console),
            Self::Lsp(args) => lsp::run(&args),
            Self::Moves(args) => moves::run(&args, console),
            Self::Solve(args) => solve::run(&args, console),
        }
    }
}

fn no_thread(error: impl std::error::Error) -> Failure {
    Failure::usage(format!("cannot start a thread: {error}"))
}

pub fn main() -> ExitCode {
    let Cli { command, color, ascii } = Cli::parse();
    let console = Console::new(color, ascii);
    let worker =
        std::thread::Builder::new().stack_size(threads::STACK).spawn(move || command.run(&console));
    let outcome = match worker {
        Ok(worker) => worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Err(no_thread(error)),
    };
    outcome.map_or_else(|failure| console.fail(failure).into(), |()| ExitCode::SUCCESS)
}

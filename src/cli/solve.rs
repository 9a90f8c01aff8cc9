//! `ich solve`

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use super::context::Context;
use super::failure::Failure;
use super::options::{InputArgs, MomentArgs};
use super::output::TextOrJson;
use super::{no_thread, threads};
use crate::board::Side;
use crate::engine::{Problem, Question, Solved};
use crate::solve::{MAX_DEPTH, Progress};

/// With no limit given: the time for the whole search, and for a shorter mate once one is known.
const USUAL: Duration = Duration::from_secs(60);
const FOR_SHORTER: Duration = Duration::from_secs(5);

/// How long after its time a search may take to stop, and to find a line.
const GRACE: Duration = Duration::from_millis(400);

/// A search that ends sooner shows no progress.
const QUIET: Duration = Duration::from_millis(500);

/// Decide whether a side mates within a number of moves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo 'w 1 k5,0|K19,0|R4,-1|Q1,-2' | ich solve - --depth 13
  ich solve study.ich --depth 4 --time-limit 600 --format json

Exit status: 0 for `mate` and for `none`, 1 for `undecided`.")]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    moment: MomentArgs,
    /// The side that is to mate
    #[arg(long, default_value = "white", value_parser = ["white", "red", "black"])]
    side: String,
    /// The most moves that it may take, whoever is to move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: u32,
    /// When to stop searching [default: 60, or 5 after the first mate is found]
    #[arg(long, alias = "time", alias = "timeout", value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Stop at the first mate that is found, and seek no shorter one
    #[arg(long)]
    first: bool,
    #[command(flatten)]
    to: TextOrJson,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.trim_end_matches('s').parse().ok().filter(|number| *number > 0.0);
    number
        .and_then(|number| Duration::try_from_secs_f64(number).ok())
        .ok_or("write a positive number of seconds")
}

pub fn run(args: &Args, context: &Context) -> Result<(), Failure> {
    let start = Instant::now();
    let disk = context.disk(args.input.reading.size);
    let engine = context.engine(&disk, args.moment.applied_to(args.input.reading.settings()));
    let winner = if args.side == "black" { Side::Black } else { Side::White };
    let question = Question { winner, depth: args.depth, takes_first: args.first };
    let problem = engine.problem(&args.input.input(), &args.moment.moment(), question)?;
    let style = ProgressStyle::with_template("{elapsed:>4} {wide_msg}");
    let bar = ProgressBar::new_spinner()
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
    let solved = solve_in_time(problem, start, args.time_limit, bar.clone());
    bar.finish_and_clear();
    let solved = solved?;
    match args.to.is_json() {
        true => context.write_json(&args.to.output, &solved.report())?,
        false => context.write_text(&args.to.output, solved.text()?)?,
    }
    if solved.is_decided() { Ok(()) } else { Err(Failure::FAULT) }
}

/// One step of a search can take minutes on a huge position. So it runs on a thread of its own,
/// which is left behind if it is late.
fn solve_in_time(
    problem: Problem,
    start: Instant,
    limit: Option<Duration>,
    bar: ProgressBar,
) -> Result<Solved, Failure> {
    let (known, first_mate) = (Arc::new(Mutex::new(Progress::default())), OnceLock::new());
    let heard = Arc::clone(&known);
    let watcher = move |progress: Progress| {
        *heard.lock().unwrap_or_else(PoisonError::into_inner) = progress;
        let now = start.elapsed();
        if now > QUIET && !bar.is_hidden() {
            bar.set_message(state(progress));
        }
        let usual = match progress.at_most {
            Some(_) => USUAL.min(*first_mate.get_or_init(|| now) + FOR_SHORTER),
            None => USUAL,
        };
        now < limit.unwrap_or(usual)
    };
    let ((sender, receiver), searched) = (mpsc::channel(), problem.clone());
    let search = move || drop(sender.send(searched.solve(&watcher)));
    let thread = std::thread::Builder::new().stack_size(threads::STACK);
    let worker = thread.spawn(search).map_err(no_thread)?;
    let deadline = limit.unwrap_or(USUAL).saturating_add(GRACE);
    match receiver.recv_timeout(deadline.saturating_sub(start.elapsed())) {
        Ok(solved) => Ok(solved?),
        Err(RecvTimeoutError::Timeout) => {
            Ok(problem.given_up(*known.lock().unwrap_or_else(PoisonError::into_inner)))
        }
        Err(RecvTimeoutError::Disconnected) => {
            std::panic::resume_unwind(worker.join().expect_err("it sent no answer"))
        }
    }
}

fn state(Progress { at_least, at_most, tried }: Progress) -> String {
    let found = at_most.map(|moves| format!("mate in {moves} found; ")).unwrap_or_default();
    format!("{found}trying depth {at_least} over all moves; {} steps", HumanCount(tried))
}

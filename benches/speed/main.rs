//! Times `ich` as whole processes: `cargo bench -- [FILTER] [--peer COMMAND]`.
//!
//! A peer's shell command is timed in the same run, and each job is also given as a ratio to it.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod jobs;

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use jobs::GROWING;
use wait4::Wait4;

fn main() -> io::Result<()> {
    let mut filters: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let peer = filters.iter().position(|word| word == "--peer");
    let peer = peer.map(|at| filters.split_off(at)[1..].join(" "));
    let is_wanted = |name: &str| filters.iter().all(|filter| name.contains(filter));
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    jobs::prepare(folder, is_wanted)?;

    println!("{:22} {:>10} {:>10} {:>8}", "", "wall ms", "CPU ms", "peak MB");
    let peer = peer.map(|command| {
        let command = command.replace('@', &folder.to_string_lossy());
        Cost::of(Command::new("sh").args(["-c", &command]))
    });
    let peer = peer.transpose()?;
    peer.iter().for_each(|peer| println!("{}", peer.row("peer")));

    for (name, arguments) in jobs::all().filter(|(name, _)| is_wanted(name)) {
        let ours = Cost::of(&mut ich(&arguments, folder))?;
        let ratio = peer.as_ref().map(|peer| format!("   the peer takes {}", peer.over(&ours)));
        println!("{}{}", ours.row(&name), ratio.unwrap_or_default());
    }
    for job in GROWING.iter().filter(|job| is_wanted(job.name)) {
        let cost = |size| Cost::of(&mut ich(&(job.arguments)(size, folder)?, folder));
        let (small, large) = (cost(job.size)?, cost(10 * job.size)?);
        println!("{}", small.row(job.name));
        println!("{}   {}", large.row("  ten times as many"), large.over(&small));
    }
    Ok(())
}

/// In the arguments, `@` stands for the folder.
fn ich(arguments: &str, folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ich"));
    // A job keeps its proofs only if it says so.
    let cached = arguments.strip_suffix(" (cached)");
    command.env("ICH_CACHE", cached.map_or(Path::new(""), |_| folder));
    let arguments = cached.unwrap_or(arguments);
    command.args(arguments.split(' ').map(|word| word.replace('@', &folder.to_string_lossy())));
    command
}

/// Two times in seconds, and peak memory in bytes.
struct Cost {
    wall: f64,
    cpu: f64,
    memory: f64,
}

impl Cost {
    /// The medians of as many runs as fit in two seconds.
    fn of(command: &mut Command) -> io::Result<Self> {
        let (begun, mut runs) = (Instant::now(), Vec::new());
        while runs.is_empty() || begun.elapsed() < Duration::from_secs(2) && runs.len() < 41 {
            runs.push(Self::of_one_run(command)?);
        }
        let median = |figure: fn(&Self) -> f64| {
            let mut all: Vec<_> = runs.iter().map(figure).collect();
            all.sort_by(f64::total_cmp);
            all[all.len() / 2]
        };
        let (wall, cpu) = (median(|run| run.wall), median(|run| run.cpu));
        Ok(Self { wall, cpu, memory: median(|run| run.memory) })
    }

    fn of_one_run(command: &mut Command) -> io::Result<Self> {
        let start = Instant::now();
        let end = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
        // A search with a time limit may end undecided.
        let is_timed =
            command.get_args().any(|it| it.to_string_lossy().starts_with("--time-limit"));
        if !(end.status.success() || is_timed && end.status.code() == Some(1)) {
            return Err(io::Error::other(format!("{command:?} failed")));
        }
        Ok(Self {
            wall: start.elapsed().as_secs_f64(),
            cpu: (end.rusage.utime + end.rusage.stime).as_secs_f64(),
            memory: end.rusage.maxrss as f64,
        })
    }

    fn row(&self, name: &str) -> String {
        let (wall, cpu, memory) = (self.wall * 1e3, self.cpu * 1e3, self.memory / 1e6);
        format!("{name:22} {wall:10.1} {cpu:10.1} {memory:8.0}")
    }

    fn over(&self, other: &Self) -> String {
        let (wall, cpu) = (self.wall / other.wall, self.cpu / other.cpu);
        format!("{wall:.1}× wall, {cpu:.1}× CPU, {:.1}× memory", self.memory / other.memory)
    }
}

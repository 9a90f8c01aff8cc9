//! Times `ich` as whole processes: `cargo bench -- [FILTER] [--peer COMMAND]`.
//!
//! A peer's shell command is timed in the same run, and each job is also given as a ratio to it.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const WINDOW: &str = "--window=-860,-900:560,499";

/// Each job's name and arguments. `@` stands for a scratch folder.
const JOBS: &[(&str, &[&str])] = &[
    ("start", &["--version"]),
    ("parse", &["fmt", "--check", "library/ehp.ich", "library/towers.ich", "examples/omega4.ich"]),
    ("elaborate", &["compile", "examples/omega4.ich"]),
    ("window-write", &["compile", "examples/omega4.ich", WINDOW, "--format=icn"]),
    (
        "window-near",
        &["compile", "examples/omega4.ich", "--window=100,2000:399,2299", "--format=icn"],
    ),
    (
        "window-far",
        &[
            "compile",
            "examples/omega4.ich",
            "--window=100,1000000000000:399,1000000000299",
            "--format=icn",
        ],
    ),
    ("icn-read", &["show", "@/window.icn", "--window=0,0:1,1"]),
    ("look-ups", &["play", "examples/omega4.ich", "--format=json"]),
    ("check-main-line", &["check", "@/main-line/omega4.ich", "--effort=0"]),
    ("check-omega4", &["check", "examples/omega4.ich"]),
    ("check-door", &["check", "examples/door.ich"]),
    ("check-wall", &["check", "examples/wall.ich"]),
    ("check-omega2", &["check", "examples/omega2.ich"]),
    ("solve-7", &["solve", "@/mate-13.icn", "--depth=7"]),
    ("solve-8", &["solve", "@/mate-14.icn", "--depth=8"]),
    ("solve-13", &["solve", "@/mate-19.icn", "--depth=13"]),
    ("catalogue", &["test", "examples"]),
];

fn main() -> std::io::Result<()> {
    let mut arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let peer = arguments
        .iter()
        .position(|word| word == "--peer")
        .map(|at| arguments.split_off(at)[1..].join(" "));
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path().display().to_string();
    prepare(&folder)?;
    let peer = peer.map(|command| time(Command::new("sh").args(["-c", &command]))).transpose()?;
    peer.iter().for_each(|peer| println!("{:16} {:10.1} ms", "peer", peer.as_secs_f64() * 1e3));
    for (name, words) in
        JOBS.iter().filter(|(name, _)| arguments.iter().all(|filter| name.contains(filter)))
    {
        let ours = time(ich().args(words.iter().map(|word| word.replace('@', &folder))))?;
        let ratio = peer.map(|peer| {
            format!("   the peer takes {:.1} times as long", peer.div_duration_f64(ours))
        });
        println!("{name:16} {:10.1} ms{}", ours.as_secs_f64() * 1e3, ratio.unwrap_or_default());
    }
    Ok(())
}

fn ich() -> Command {
    Command::new(env!("CARGO_BIN_EXE_ich"))
}

fn prepare(folder: &str) -> std::io::Result<()> {
    let window = ich().args(["compile", "examples/omega4.ich", WINDOW, "--format=icn"]).output()?;
    std::fs::write(format!("{folder}/window.icn"), window.stdout)?;
    for file in [13, 14, 19] {
        std::fs::write(
            format!("{folder}/mate-{file}.icn"),
            format!("w 1 k5,0|K{file},0|R4,-1|Q1,-2"),
        )?;
    }
    // The main line alone: the same moves, with no threat to verify.
    let library = std::fs::read_to_string("library/ehp.ich")?;
    let plain: Vec<_> =
        library.lines().filter_map(|line| line.split(" forced by ").next()).collect();
    std::fs::create_dir(format!("{folder}/main-line"))?;
    std::fs::write(format!("{folder}/main-line/ehp.ich"), plain.join("\n"))?;
    std::fs::copy("examples/omega4.ich", format!("{folder}/main-line/omega4.ich")).map(drop)
}

/// The median of as many runs as fit in two seconds.
fn time(command: &mut Command) -> std::io::Result<Duration> {
    let mut times = Vec::new();
    while times.iter().sum::<Duration>() < Duration::from_secs(2) && times.len() < 41 {
        let start = Instant::now();
        if !command.stdout(Stdio::null()).stderr(Stdio::null()).status()?.success() {
            return Err(std::io::Error::other(format!("{command:?} failed")));
        }
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[times.len() / 2])
}

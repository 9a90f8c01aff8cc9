//! `ich new`

use std::fs;
use std::path::PathBuf;

use super::console::Output;
use super::{Console, Failure, Outcome, files};

const FILES: [(&str, &str); 2] = [
    ("gadgets.ich", include_str!("template/gadgets.ich")),
    ("main.ich", include_str!("template/main.ich")),
];

/// Start a small project that checks
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ich new study && ich check study/main.ich")]
pub struct Args {
    /// The folder to put it in, which is made if need be
    folder: PathBuf,
}

pub fn run(Args { folder }: &Args, console: &Console) -> Outcome {
    let paths = FILES.map(|(name, _)| folder.join(name));
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(Failure::usage(format!("{} is there already", taken.display())));
    }
    fs::create_dir_all(folder).map_err(|error| {
        Failure::usage(format!("cannot make {}: {}", folder.display(), files::cause(&error)))
    })?;
    for (path, (_, text)) in paths.iter().zip(FILES) {
        files::write(path, text.as_bytes())?;
    }
    let [gadgets, main] = paths.each_ref().map(|path| path.display());
    console.print(
        &Output { path: None },
        &format!("Made {main} and {gadgets}. Now try:\n  ich check {main}\n"),
    )
}

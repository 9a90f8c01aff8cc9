//! `ich new`

use std::path::PathBuf;

use super::catalogue::FILES;
use super::console::Output;
use super::{Console, Failure, Outcome, files};

const PROJECT: &[(&str, &str)] = &[
    ("gadgets.ich", include_str!("template/gadgets.ich")),
    ("main.ich", include_str!("template/main.ich")),
];

/// Start a small project that checks
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ich new study && ich check study/main.ich
  ich new papers --catalogue && ich check papers/omega4.ich")]
pub struct Args {
    /// The folder to put it in, which is made if need be
    folder: PathBuf,
    /// Start from a copy of the published constructions
    #[arg(long, alias = "catalog")]
    catalogue: bool,
}

pub fn run(Args { folder, catalogue }: &Args, console: &Console) -> Outcome {
    let (sources, first) = if *catalogue { (FILES, "omega4.ich") } else { (PROJECT, "main.ich") };
    let path = |name: &str| folder.join(name.trim_start_matches("examples/"));
    let paths: Vec<_> = sources.iter().map(|(name, _)| path(name)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(Failure::usage(format!("{} is there already", taken.display())));
    }
    for (path, (_, text)) in paths.iter().zip(sources) {
        files::make_folder(path.parent().unwrap_or(folder))?;
        files::write(path, text.as_bytes())?;
    }
    let (count, first) = (paths.len(), path(first));
    let (folder, first) = (folder.display(), first.display());
    let text = format!("Made {count} files in `{folder}`. Now try:\n  ich check {first}\n");
    console.print(&Output { path: None }, &text)
}

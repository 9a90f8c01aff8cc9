//! `ich fmt`

use std::path::{Path, PathBuf};

use super::console::{Output, count};
use super::files::{Disk, SizeLimit};
use super::{Console, Failure, Outcome, project};
use crate::source::{Source, Sources};
use crate::syntax::format;

/// Lay out .ich files in the standard way, keeping comments, diagrams and line breaks
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ich fmt                 Every .ich file of this project, in place
  ich fmt --check .       Only say which files would change
  ich fmt - < study.ich   From standard input to standard output")]
pub struct Args {
    /// Files, folders to search for .ich files, or - for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing, and exit with 1 if a file is not formatted
    #[arg(long)]
    check: bool,
    /// Write to this file, or to standard output for -, and leave the input as it is
    #[arg(short, long, value_name = "PATH", conflicts_with = "check")]
    output: Option<PathBuf>,
    #[command(flatten)]
    size: SizeLimit,
}

pub fn run(args: &Args, console: &Console) -> Outcome {
    let roots = if args.paths.is_empty() { project::folders() } else { args.paths.clone() };
    let files = project::sources(&roots)?;
    if files.is_empty() {
        return Err(Failure::usage("there is no .ich file here")
            .note("name files or folders, or - for standard input"));
    } else if args.output.is_some() && files.len() > 1 {
        let files = count(files.len(), "file");
        return Err(Failure::usage(format!("--output takes one file, not {files}")));
    }
    let status = |path: &PathBuf| format_file(args, path, console).err().map(|it| console.fail(it));
    match files.iter().filter_map(status).max() {
        Some(status) => Err(Failure { status, error: None }),
        None => Ok(()),
    }
}

fn format_file(args: &Args, path: &Path, console: &Console) -> Outcome {
    let Source { name, text } = Disk::new(args.size).read(path)?;
    let mut sources = Sources::default();
    let tidy = match format(sources.add(&name, &text), &text) {
        Ok(tidy) => tidy,
        Err(errors) => return console.report(&sources, &errors),
    };
    let output = Output { path: args.output.clone() };
    if args.check && tidy != text {
        let same = text.lines().zip(tidy.lines()).take_while(|(old, new)| old == new).count();
        let line = (same + 1).min(text.lines().count());
        console.print(&output, &format!("{name}:{line}: not formatted\n"))?;
        Err(Failure::REPORTED)
    } else if !args.check && (output.path.is_some() || path.as_os_str() == "-") {
        output.write(tidy)
    } else if tidy != text {
        project::rewrite(path, &tidy)
    } else {
        Ok(())
    }
}

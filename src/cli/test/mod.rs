//! `ich test`

mod bless;
mod report;
mod snapshot;
mod trial;

use std::path::{Path, PathBuf};

pub use bless::rewrite;
use rayon::prelude::*;
use trial::Trial;

use super::check::Budget;
use super::console::Output;
use super::files::{self, Disk, SizeLimit};
use super::{Console, Failure, Outcome};
use crate::elaborate::{self, Loader};

use crate::source::{Diagnostic, Source};

/// The files of `examples/`, by name.
const CATALOGUE: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));

/// Check files, and compare each with what it expects of itself
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ich test                      This project, or outside one the built-in catalogue
  ich test study.ich --bless    Write what is found now into the file, as `expect` items
  ich test examples --format junit -o results.xml

A folder is a project if it holds a .ich file, itself or in `src` or `examples`.
Exit status: 0 if all is as expected, 1 on a regression.")]
pub struct Args {
    /// Files, or folders to search for .ich files
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Accept what is found: rewrite the `expect` items, and keep the positions in `blessed/`
    #[arg(long)]
    bless: bool,
    /// Test the built-in catalogue, even inside a project
    #[arg(long, alias = "catalog", conflicts_with_all = ["paths", "bless"])]
    catalogue: bool,
    /// [default: text, or as the output's extension says]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    budget: Budget,
    /// The steps that unfolding gadgets and lines may take
    #[arg(long, value_name = "N", help_heading = "Limits", hide_short_help = true)]
    #[arg(default_value_t = elaborate::Options::default().max_expansion)]
    max_expansion: u64,
    #[command(flatten)]
    size: SizeLimit,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    #[value(alias = "xml")]
    Junit,
}

pub fn run(args: &Args, console: &Console) -> Outcome {
    let roots =
        if args.paths.is_empty() && !args.catalogue { project() } else { args.paths.clone() };
    let trials: Vec<Trial> = if roots.is_empty() {
        if args.bless {
            return Err(
                Failure::usage("there is no project here to bless").note("name a file or folder")
            );
        } else if !args.catalogue {
            let remark = "this folder is no project, so the built-in catalogue is tested";
            console.remark(Diagnostic::new(crate::source::Severity::Note, remark));
        }
        let examples = CATALOGUE.par_iter().filter(|(name, _)| name.ends_with(".ich"));
        let source = |name: &str, text: &str| Source { name: name.into(), text: text.into() };
        examples.map(|(name, text)| Trial::run(source(name, text), &Catalogue, args)).collect()
    } else {
        // Every file is read before any is blessed, so one that cannot be read changes nothing.
        let read = |path: &PathBuf| {
            let disk = Disk::new(args.size);
            Ok((disk.read(path)?, disk))
        };
        let files = sources(&roots)?.iter().map(read).collect::<Outcome<Vec<_>>>()?;
        let test = |(source, disk): (Source, Disk)| {
            let mut trial = Trial::run(source, &disk, args);
            if args.bless {
                bless::bless(&mut trial, &disk, args)?;
            }
            Ok(trial)
        };
        files.into_par_iter().map(test).collect::<Outcome<_>>()?
    };
    match args.format.or(args.output.format()).unwrap_or(Format::Text) {
        Format::Text => {
            console.print(&args.output, &report::text(&trials, console.style(&args.output)))?;
        }
        Format::Json => args.output.write_json(&report::json(&trials))?,
        Format::Junit => args.output.write(report::junit(&trials))?,
    }
    if trials.iter().all(Trial::passed) { Ok(()) } else { Err(Failure::REPORTED) }
}

/// The folders to search if the current one is a project, and otherwise none.
pub fn project() -> Vec<PathBuf> {
    let holds_source = |folder: &PathBuf| {
        folder.read_dir().into_iter().flatten().flatten().any(|entry| is_source(&entry.path()))
    };
    let here = PathBuf::from(".");
    if holds_source(&here) {
        return vec![here];
    }
    ["src", "examples"].map(PathBuf::from).into_iter().filter(holds_source).collect()
}

fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "ich") && path.is_file()
}

/// The files named, and the .ich files under the folders named, each once.
pub fn sources(roots: &[PathBuf]) -> Outcome<Vec<PathBuf>> {
    let mut found = Vec::new();
    for root in roots {
        let before = found.len();
        if root.is_dir() {
            search(root, &mut found)?
        } else {
            found.push(root.clone())
        }
        if found.len() == before {
            return Err(Failure::usage(format!("there is no .ich file in {}", root.display())));
        }
    }
    let mut seen = std::collections::BTreeSet::new();
    found.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    Ok(found)
}

/// Links to folders are not followed, since they may lead in a circle.
fn search(folder: &Path, found: &mut Vec<PathBuf>) -> Outcome {
    let entries = folder.read_dir().and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
    let mut entries = entries.map_err(|error| {
        Failure::usage(format!("cannot read {}: {}", folder.display(), files::cause(&error)))
    })?;
    entries.sort_by_key(std::fs::DirEntry::file_name);
    for entry in entries {
        let (name, path) = (entry.file_name(), entry.path());
        if name.as_encoded_bytes().starts_with(b".") || name == "target" {
            continue;
        } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            search(&path, found)?;
        } else if is_source(&path) {
            found.push(path.strip_prefix(".").unwrap_or(&path).into());
        }
    }
    Ok(())
}

/// Lets one example import another.
struct Catalogue;

impl Loader for Catalogue {
    fn load(&self, from: &str, path: &str) -> Result<Option<Source>, String> {
        let mut parts: Vec<_> = from.split('/').collect();
        parts.pop();
        for part in path.split('/').filter(|part| *part != ".") {
            if part == ".." {
                parts.pop();
            } else {
                parts.push(part);
            }
        }
        let name = parts.join("/");
        let found = CATALOGUE.iter().find(|(other, _)| *other == name);
        Ok(found.map(|(_, text)| Source { name, text: (*text).into() }))
    }
}

//! `ich test`

mod bless;
mod case;
mod report;
mod snapshot;
mod trial;

use std::path::PathBuf;

use rayon::prelude::*;
use trial::{Limits, Trial};

use super::catalogue::{self, Catalogue};
use super::console::Output;
use super::files::{Disk, SizeLimit};
use super::{Console, Failure, Outcome, project};
use crate::source::{Diagnostic, Severity, Source};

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
    /// What to write [default: by the output's extension, or text]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    limits: Limits,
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
    let roots = if args.paths.is_empty() && !args.catalogue {
        project::folders()
    } else {
        args.paths.clone()
    };
    let trials: Vec<Trial> = if roots.is_empty() {
        if args.bless {
            return Err(
                Failure::usage("there is no project here to bless").note("name a file or folder")
            );
        } else if !args.catalogue {
            let remark = "this folder is no project, so the built-in catalogue is tested";
            console.remark(Diagnostic::new(Severity::Note, remark));
        }
        let test = |source| Trial::run(source, &Catalogue, &args.limits);
        catalogue::examples().into_par_iter().map(test).collect()
    } else {
        // Every file is read before any is blessed, so one that cannot be read changes nothing.
        let read = |path: &PathBuf| {
            let disk = Disk::new(args.size);
            Ok((disk.read(path)?, disk))
        };
        let files = project::sources(&roots)?.iter().map(read).collect::<Outcome<Vec<_>>>()?;
        let test = |(source, disk): (Source, Disk)| {
            let mut trial = Trial::run(source, &disk, &args.limits);
            if args.bless {
                bless::bless(&mut trial, &disk, &args.limits)?;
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

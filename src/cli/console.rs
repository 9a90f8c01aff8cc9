//! Standard output and standard error.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::ColorChoice;

use super::symbols::to_ascii;
use super::{Failure, Outcome, diagnostics, files};
use crate::render::terminal::Style;
use crate::source::{Diagnostic, Sources};

/// The diagnostics that one report prints.
const MOST_SHOWN: usize = 50;

// Some of a terminal's eight colours.
pub const RED: u8 = 1;
pub const GREEN: u8 = 2;
pub const YELLOW: u8 = 3;
pub const MAGENTA: u8 = 5;

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file in place of standard output
    #[arg(short = 'o', long = "output", id = "output", value_name = "PATH")]
    pub path: Option<PathBuf>,
}

impl Output {
    fn file(&self) -> Option<&PathBuf> {
        self.path.as_ref().filter(|path| path.as_os_str() != "-")
    }

    /// The format that the file's extension names, if any.
    pub fn format<T: clap::ValueEnum>(&self) -> Option<T> {
        T::from_str(self.extension()?, true).ok()
    }

    pub fn extension(&self) -> Option<&str> {
        self.file()?.extension()?.to_str()
    }

    /// Writes data as it is. A closed pipe is no error.
    pub fn write(&self, data: impl AsRef<[u8]>) -> Outcome {
        if let Some(path) = self.file() {
            return files::write(path, data.as_ref());
        }
        let mut out = io::stdout().lock();
        match out.write_all(data.as_ref()).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::usage(format!("cannot write the output: {}", files::cause(&error))))
            }
            _ => Ok(()),
        }
    }

    pub fn write_json(&self, value: &serde_json::Value) -> Outcome {
        self.write(format!("{value:#}\n"))
    }

    pub fn is_terminal(&self) -> bool {
        self.file().is_none() && io::stdout().is_terminal()
    }
}

/// The output of a command that writes for people or for programs.
#[derive(clap::Args)]
pub struct TextOrJson {
    /// What to write [default: by the output's extension, or text]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl TextOrJson {
    pub fn is_json(&self) -> bool {
        self.format.or(self.output.format()) == Some(Format::Json)
    }
}

#[derive(Clone, Copy)]
pub struct Console {
    color: ColorChoice,
    pub ascii: bool,
}

impl Console {
    pub fn new(color: ColorChoice, ascii: bool) -> Self {
        Self { color, ascii }
    }

    fn colours(&self, terminal: bool) -> bool {
        let setting = |name| std::env::var_os(name).unwrap_or_default();
        let wanted = || terminal && setting("NO_COLOR").is_empty() && setting("TERM") != "dumb";
        self.color == ColorChoice::Always || self.color == ColorChoice::Auto && wanted()
    }

    /// How to draw for this output.
    pub fn style(&self, output: &Output) -> Style {
        Style { colour: self.colours(output.is_terminal()), ascii: self.ascii }
    }

    /// Writes text that is meant for people.
    pub fn print(&self, output: &Output, text: &str) -> Outcome {
        if self.ascii { output.write(to_ascii(text)) } else { output.write(text) }
    }

    /// Prints diagnostics on standard error, and fails if one is an error.
    pub fn report(&self, sources: &Sources, list: &[Diagnostic]) -> Outcome {
        let style = Style { colour: self.colours(io::stderr().is_terminal()), ascii: self.ascii };
        let (shown, rest) = list.split_at(list.len().min(MOST_SHOWN));
        let mut text: String =
            shown.iter().map(|one| diagnostics::draw(sources, one, style)).collect();
        if !rest.is_empty() {
            text += &format!("and {} more\n", rest.len());
        }
        let text = if self.ascii { to_ascii(&text) } else { text };
        // There is nowhere left to say that standard error is closed.
        let _ = io::stderr().write_all(text.as_bytes());
        if list.iter().any(Diagnostic::is_error) { Err(Failure::REPORTED) } else { Ok(()) }
    }

    /// Prints the error, if that is what the result holds.
    pub fn accept<T>(&self, sources: &Sources, result: Result<T, Box<Diagnostic>>) -> Outcome<T> {
        result.or_else(|error| self.report(sources, &[*error]).and(Err(Failure::REPORTED)))
    }

    /// Prints a warning or a note that has no place.
    pub fn remark(&self, remark: Diagnostic) {
        let _ = self.report(&Sources::default(), &[remark]);
    }

    /// Prints what the failure has to say, and gives its exit status.
    pub fn fail(&self, failure: Failure) -> u8 {
        failure.error.into_iter().for_each(|error| self.remark(*error));
        failure.status
    }
}

/// The text in bold and in colour, if the style has colour.
pub fn painted(style: Style, colour: u8, text: &str) -> String {
    if style.colour { format!("\x1b[1;3{colour}m{text}\x1b[0m") } else { text.into() }
}

/// `1 move`, `2 moves`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

//! The tree of a file to what the checker is given: positions, claims and lemmas.
//!
//! Everything is run symbolically: a loop's body runs once, with an unknown for its variable and
//! facts about that unknown. Nothing here is trusted to prove anything, but it decides what is claimed.

mod address;
mod arithmetic;
mod assignment;
mod cell;
mod chase;
mod claims;
mod condition;
mod errors;
mod evaluator;
mod expectations;
mod expression;
mod file;
mod frame;
mod game;
mod labels;
mod layout;
mod lemmas;
mod library;
mod line;
mod lookup;
mod modules;
mod ordinals;
mod parameters;
mod pieces;
mod piecewise;
mod positions;
mod primed;
mod program;
mod range;
mod recursion;
mod resolve;
mod setting;
mod spelling;
mod stack;
#[cfg(test)]
mod tests;
mod value;

use evaluator::Evaluator;
pub use library::{LIBRARY, site_pieces};
pub use modules::{Module, load};
pub use program::{
    Construction, Expectation, Expected, Loader, Mark, NoFiles, Options, Origin, Placement,
    Program, Subject,
};
pub use resolve::{Declaration, DeclarationKind, Resolution, Visibility};

use crate::ordinal::Ordinal;
use crate::source::{FileId, Sources};
use crate::syntax::MAX_ERRORS;

/// Reads a file and those that it imports, which are added to `sources`.
pub fn elaborate(
    sources: &mut Sources,
    root: FileId,
    loader: &dyn Loader,
    options: &Options,
) -> Program {
    let (modules, mut diagnostics) = modules::load(sources, root, loader);
    if !diagnostics.is_empty() {
        diagnostics.truncate(MAX_ERRORS);
        return Program { diagnostics, ..Program::default() };
    }
    let resolution = Resolution::new(&modules);
    let mut evaluator = Evaluator::new(sources, &modules, &resolution, options.max_expansion);
    evaluator.army = match pieces::army(&resolution) {
        Ok(army) => army,
        Err(fault) => return Program { diagnostics: vec![fault], ..Program::default() },
    };
    file::program(evaluator, options)
}

/// The ordinal that a text names, or what is wrong with it.
pub fn ordinal(text: &str) -> Result<Ordinal, String> {
    if let Some(stray) = text.chars().find(|c| "{}\"/\n".contains(*c)) {
        return Err(format!("it holds `{}`", stray.escape_debug()));
    }
    let mut sources = Sources::default();
    let source = format!("position p {{ black to move }} claim p has value ({text})");
    let root = sources.add(String::from("ordinal"), source);
    let program = elaborate(&mut sources, root, &NoFiles, &Options::default());
    match (program.diagnostics.iter().find(|it| it.is_error()), &program.claims[..]) {
        (Some(fault), _) => Err(fault.message.clone()),
        (None, [claim]) => claim.value.as_ordinal().ok_or("it is not known".into()),
        _ => Err("it is more than one".into()),
    }
}

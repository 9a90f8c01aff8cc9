//! Names, modules and gadgets to families and kernel lines.
//!
//! Everything is run symbolically: a loop's body runs once, with an unknown for its variable and
//! facts about that unknown. Nothing here is trusted to prove anything, but it decides what is claimed.

mod arithmetic;
mod clearing;
mod condition;
mod diagram;
mod draughts;
mod evaluator;
mod expression;
mod fault;
mod file;
mod frame;
mod instance;
mod items;
mod layout;
mod line;
mod members;
mod modules;
mod ordinals;
mod overlap;
mod program;
mod recursion;
mod spelling;
mod stack;
#[cfg(test)]
mod tests;
mod value;

use evaluator::Evaluator;
pub use modules::{LIBRARY, Module, load};
pub use program::{
    Construction, Expectation, Expected, Loader, Mark, NoFiles, Options, Origin, Placement,
    Program, Subject,
};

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
    file::program(Evaluator::new(sources, &modules, options.max_expansion), options)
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
    match (program.diagnostics.first(), &program.claims[..]) {
        (Some(fault), _) => Err(fault.message.clone()),
        (None, [claim]) => claim.value.as_ordinal().ok_or("it is not known".into()),
        _ => Err("it is more than one".into()),
    }
}

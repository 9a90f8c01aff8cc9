//! Finding the states that a `states` item lacks.

use std::path::Path;

use serde::Serialize;

use super::document::Needs;
use super::error::Error;
use super::handle::Engine;
use crate::board::Side;
use crate::cells::{Exploration, NewState, STATES, explore};
use crate::source::Diagnostic;

/// The states to add, as source, and what stands in the way of a proof.
#[derive(Serialize)]
pub struct Explored {
    name: String,
    /// Whether no move leaves the cell, and every run of answers ends.
    pub closed: bool,
    states: Vec<String>,
    remarks: Vec<String>,
}

impl Engine<'_> {
    /// `side` takes what has just moved, except after the first `ignored` moves from the first state.
    pub fn explore(
        &self,
        path: &Path,
        name: Option<&str>,
        side: Side,
        ignored: usize,
    ) -> Result<Explored, Error> {
        let document = self.open(path, Needs::CLAIMS)?;
        let program = &document.program;
        if program.has_errors() {
            return Err(document.error(program.diagnostics.clone()));
        }
        let Some(states) =
            program.states.iter().rfind(|it| name.is_none_or(|name| it.name == name))
        else {
            let which = name.map_or(String::new(), |it| format!(" called `{it}`"));
            let fault =
                Diagnostic::error(format!("{} has no `states`{which}", document.source().name));
            return Err(document.error([fault]));
        };
        let found = explore(states, side, ignored).map_err(|_| {
            let fault = Diagnostic::error(format!("`{}` needs more than {STATES} new states", states.name));
            let advice = "write a state with loose squares for the boards that no longer matter, or ignore fewer moves";
            document.error([fault.label(states.span, "").note(advice)])
        })?;
        let closed = found.escapes.is_empty() && !found.is_endless;
        Ok(Explored {
            name: states.name.clone(),
            closed,
            remarks: remarks(&found),
            states: found.states.iter().map(source).collect(),
        })
    }
}

fn source(NewState { name, parameters, conditions, weight, statements }: &NewState) -> String {
    let list = |before: &str, items: &[String], after: &str| match items {
        [] => String::new(),
        _ => format!("{before}{}{after}", items.join(", ")),
    };
    let weight = if *weight > 0 { format!(" weight {weight}") } else { String::new() };
    let body: String = statements.iter().map(|it| format!("    {it}\n")).collect();
    format!(
        "state {name}{}{}{weight} {{\n{body}}}\n",
        list("(", parameters, ")"),
        list(" where ", conditions, "")
    )
}

fn remarks(found: &Exploration) -> Vec<String> {
    let escapes =
        found.escapes.iter().map(|(state, play)| format!("In `{state}`, {play} leaves the cell."));
    let light =
        found.too_light.iter().map(|(state, weight)| format!("`{state}` needs weight {weight}."));
    let endless = found
        .is_endless
        .then(|| "Some moves can be answered for ever, so no weights will do.".into());
    escapes.chain(light).chain(endless).collect()
}

impl Explored {
    /// It is source, to be pasted at the end of the item.
    pub fn text(&self) -> String {
        let count = super::wording::count(self.states.len(), "new state");
        let remarks: String = self.remarks.iter().map(|it| format!("// {it}\n")).collect();
        format!("// `{}` has {count}.\n{remarks}{}", self.name, self.states.concat())
    }
}

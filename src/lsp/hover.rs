//! What a name means: its declaration, its documentation, and a gadget's picture.

use serde_json::{Value, json};

use super::describe::{documentation, signature};
use super::index::Index;
use super::lines::Lines;
use super::picture::picture;
use super::project::Project;
use super::workspace::Workspace;
use crate::source::Source;

pub fn hover(workspace: &Workspace, source: Source, offset: usize) -> Option<Value> {
    let project = Project::load(workspace, source);
    let index = Index::new(&project);
    let (span, symbol) = index.at(offset)?;
    let gadget = index.behind(symbol);
    let mut parts = vec![format!("```ich\n{}\n```", signature(&project, symbol))];
    // An instance with no words of its own has its gadget's.
    let docs = [symbol].into_iter().chain(gadget).map(|it| documentation(&project, it));
    parts.extend(docs.filter(|doc| !doc.is_empty()).take(1));
    parts.extend(gadget.and_then(|gadget| picture(workspace, &project, gadget)));
    let contents = json!({"kind": "markdown", "value": parts.join("\n\n")});
    Some(json!({"contents": contents, "range": Lines::new(project.text()).range(span)}))
}

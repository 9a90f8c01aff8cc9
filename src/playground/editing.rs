//! What the editor asks, answered by the code of the language server.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Reply, reply};
use crate::engine::{Engine, Needs};
use crate::ide::{self, Problem, TextPosition};
use crate::source::LINE_ENDS;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
pub enum EditorRequest {
    Highlights,
    Problems,
    Format,
    Hover { cursor: TextPosition },
    Completions { cursor: TextPosition },
    Definition { cursor: TextPosition },
}

/// What is known of a file before it is checked.
#[derive(Serialize)]
struct Reading<'a> {
    problems: Vec<Problem>,
    claims: Vec<ClaimHeading<'a>>,
    /// The files that it imports, and itself.
    files: Vec<&'a str>,
}

#[derive(Serialize)]
struct ClaimHeading<'a> {
    position: &'a str,
    heading: &'a str,
}

pub fn answer(engine: &Engine, path: &Path, request: EditorRequest) -> Reply {
    let source = engine.read(path)?;
    match request {
        EditorRequest::Highlights => reply(ide::highlights(engine, source)),
        EditorRequest::Problems => problems(engine, path),
        EditorRequest::Format => reply(ide::format(&source.text)),
        EditorRequest::Hover { cursor } => reply(ide::hover(engine, source, cursor)),
        EditorRequest::Completions { cursor } => reply(ide::completions(engine, source, cursor)),
        EditorRequest::Definition { cursor } => reply(ide::definition(engine, source, cursor)),
    }
}

fn problems(engine: &Engine, path: &Path) -> Reply {
    let document = engine.open(path, Needs::CLAIMS)?;
    let claims = document.claims().map(|cases| {
        let mut parts =
            document.sources.text(cases[0].span).split(|it| it == '{' || LINE_ENDS.contains(&it));
        ClaimHeading { position: &cases[0].name, heading: parts.next().unwrap_or_default().trim() }
    });
    let files = document.sources.iter().map(|it| it.name.as_str()).collect();
    reply(Reading { problems: ide::reading_problems(&document), claims: claims.collect(), files })
}

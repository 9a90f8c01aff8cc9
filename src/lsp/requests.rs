//! The requests about one document, and who answers each.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::{Value, json};

use super::lines::Lines;
use super::wire::{self, Reply};
use super::workspace::Workspace;
use super::{completion, highlight, hover, navigation};
use crate::source::{FileId, Source, Span};

pub fn capabilities() -> Value {
    json!({
        "serverInfo": {"name": "ich", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {"openClose": true, "change": 2},
            "hoverProvider": true,
            "definitionProvider": true,
            "completionProvider": {"triggerCharacters": [".", ":"]},
            "documentSymbolProvider": true,
            "documentFormattingProvider": true,
            "semanticTokensProvider": {"legend": highlight::legend(), "full": true},
        },
    })
}

pub fn answer(workspace: &Workspace, request: &Value) -> Reply {
    let (method, params) = (request["method"].as_str().unwrap_or_default(), &request["params"]);
    let invalid = |why: &str| (wire::INVALID_PARAMS, why.to_string());
    let source = || {
        let source = params["textDocument"]["uri"].as_str().and_then(|uri| workspace.source(uri));
        source.ok_or_else(|| invalid("this document is not open"))
    };
    let at = |work: fn(&Workspace, Source, usize) -> Option<Value>| {
        let source = source()?;
        let offset = Lines::new(&source.text).offset(&params["position"]);
        Ok(work(workspace, source, offset.ok_or_else(|| invalid("no position is given"))?).into())
    };
    let work = || match method {
        "textDocument/hover" => at(hover::hover),
        "textDocument/definition" => at(navigation::definition),
        "textDocument/completion" => at(completion::complete),
        "textDocument/documentSymbol" => Ok(navigation::symbols(workspace, source()?)),
        "textDocument/semanticTokens/full" => Ok(highlight::tokens(workspace, source()?)),
        "textDocument/formatting" => Ok(formatting(&source()?.text).into()),
        _ => Err((wire::METHOD_NOT_FOUND, format!("there is no method `{method}`"))),
    };
    // A fault of ours should cost one answer, not the session.
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err((wire::INTERNAL_ERROR, format!("`{method}` failed"))))
}

/// `None` if the text has a syntax error, which the diagnostics show.
fn formatting(text: &str) -> Option<Value> {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let tidy = crate::syntax::format(FileId(0), &text.replace("\r\n", "\n")).ok()?;
    let tidy = tidy.replace('\n', newline);
    let range = Lines::new(text).range(Span { end: text.len(), ..Span::default() });
    Some(if tidy == text { json!([]) } else { json!([{"range": range, "newText": tidy}]) })
}

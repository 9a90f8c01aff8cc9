//! Go to definition, and the outline of a document.

use serde_json::{Value, json};

use super::describe::{kinds, one_line, signature};
use super::index::{Index, Role, Symbol};
use super::lines::Lines;
use super::project::Project;
use super::workspace::Workspace;
use crate::source::{Source, Span};
use crate::syntax::tree::{Item, ItemKind};

/// The protocol's kind of symbol that stands for a claim.
const EVENT: u8 = 24;

pub fn definition(workspace: &Workspace, source: Source, offset: usize) -> Option<Value> {
    let project = Project::load(workspace, source);
    let module = project.items(project.root).iter().find_map(|item| match &item.kind {
        ItemKind::Use { module, .. } if module.span.contains(project.at(offset)) => {
            Some(Span { file: project.imported(&module.text)?, ..Span::default() })
        }
        _ => None,
    });
    let target = module.or_else(|| Some(Index::new(&project).at(offset)?.1.span))?;
    workspace.location(&project.sources, target)
}

pub fn symbols(workspace: &Workspace, source: Source) -> Value {
    let project = Project::load(workspace, source);
    let (index, lines) = (Index::new(&project), Lines::new(project.text()));
    let listed = |symbol: &Symbol| match symbol.role {
        Role::Parameter => false,
        Role::Definition(_) => true,
        _ => symbol.owner.is_some() || symbol.scope.is_none(),
    };
    let entry = |name: &str, detail: String, kind: u8, whole: Span, span: Span| {
        let fields = json!({
            "name": name,
            "detail": detail,
            "kind": kind,
            "range": lines.range(whole),
            "selectionRange": lines.range(span),
        });
        (whole, fields)
    };
    let own = index.symbols().filter(|it| it.span.file == project.root).filter(listed);
    let symbol = |it: Symbol| {
        entry(it.name, signature(&project, it), kinds(it.role).symbol, it.whole, it.span)
    };
    let claim = |item: &Item| {
        let ItemKind::Claim(claim) = &item.kind else { return None };
        let head =
            one_line(project.sources.text(Span { end: claim.ordinal.span.end, ..item.span }));
        Some(entry(&head, String::new(), EVENT, item.span, claim.subject.span))
    };
    let claims = project.items(project.root).iter().filter_map(claim);
    let mut entries: Vec<_> = own.map(symbol).chain(claims).collect();
    // From the last to the first, each takes as its children those that lie inside it.
    entries.sort_by_key(|(whole, _)| whole.start);
    let mut later: Vec<(Span, Value)> = Vec::new();
    for (whole, mut fields) in entries.into_iter().rev() {
        let children = std::iter::from_fn(|| later.pop_if(|(inner, _)| whole.contains(*inner)));
        fields["children"] = children.map(|(_, child)| child).collect();
        later.push((whole, fields));
    }
    later.into_iter().rev().map(|(_, fields)| fields).collect()
}

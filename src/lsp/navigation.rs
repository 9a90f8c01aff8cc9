//! Go to definition, and the outline of a document.

use serde_json::{Value, json};

use super::index::{Index, Project, Role, Symbol, holds};
use super::{Lines, Workspace};
use crate::source::{Source, Span};
use crate::syntax::tree::{DefinitionKind, Item, ItemKind};

pub fn definition(workspace: &Workspace, source: Source, offset: usize) -> Option<Value> {
    let project = Project::load(workspace, source);
    let module = project.items(project.root).iter().find_map(|item| match &item.kind {
        ItemKind::Use { module, .. } if holds(module.span, project.at(offset)) => {
            Some(Span { file: project.imported(&module.text)?, ..Span::default() })
        }
        _ => None,
    });
    let target = module.or_else(|| Some(Index::new(&project).at(offset)?.1.span))?;
    workspace.location(&project.sources, target)
}

/// How a symbol is shown: as the protocol's symbol kind, completion kind and token type.
pub fn kinds(role: Role) -> (u8, u8, &'static str) {
    match role {
        Role::Definition(definition) => match definition.kind {
            DefinitionKind::Gadget => (23, 22, "struct"),
            DefinitionKind::Position => (5, 7, "class"),
            DefinitionKind::Lemma(..) => (11, 8, "interface"),
            _ => (12, 3, "function"),
        },
        Role::Label(_) => (8, 5, "property"),
        Role::Let(_) => (14, 21, "variable"),
        Role::Variable => (13, 6, "variable"),
        Role::Parameter => (13, 6, "parameter"),
    }
}

/// A symbol's declaration, without its body.
pub fn signature(project: &Project, symbol: Symbol) -> String {
    let end = match symbol.role {
        Role::Definition(definition) => definition.body.span.start,
        _ => symbol.whole.end,
    };
    one_line(project.sources.text(Span { end, ..symbol.whole }))
}

fn one_line(text: &str) -> String {
    let code = text.lines().filter_map(|line| line.split("//").next());
    code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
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
        let (range, selected) = (lines.range(whole), lines.range(span));
        let fields = json!({"name": name, "detail": detail, "kind": kind, "range": range, "selectionRange": selected});
        (whole, fields)
    };
    let own = index.symbols().filter(|it| it.span.file == project.root).filter(listed);
    let symbol =
        |it: Symbol| entry(it.name, signature(&project, it), kinds(it.role).0, it.whole, it.span);
    let claim = |item: &Item| {
        let ItemKind::Claim(claim) = &item.kind else { return None };
        let head =
            one_line(project.sources.text(Span { end: claim.ordinal.span.end, ..item.span }));
        Some(entry(&head, String::new(), 24, item.span, claim.subject.span))
    };
    let claims = project.items(project.root).iter().filter_map(claim);
    let mut entries: Vec<_> = own.map(symbol).chain(claims).collect();
    // From the last to the first, each takes as its children those that lie inside it.
    entries.sort_by_key(|(whole, _)| whole.start);
    let mut later: Vec<(Span, Value)> = Vec::new();
    for (whole, mut fields) in entries.into_iter().rev() {
        let children = std::iter::from_fn(|| later.pop_if(|(inner, _)| holds(whole, *inner)));
        fields["children"] = children.map(|(_, child)| child).collect();
        later.push((whole, fields));
    }
    later.into_iter().rev().map(|(_, fields)| fields).collect()
}

//! How a symbol is presented.

use super::index::{Role, Symbol};
use super::project::Project;
use crate::source::Span;
use crate::syntax::tree::DefinitionKind;

/// What the protocol calls a role, in each of its three lists.
pub struct Kinds {
    pub symbol: u8,
    pub completion: u8,
    pub token: &'static str,
}

pub fn kinds(role: Role) -> Kinds {
    let (symbol, completion, token) = match role {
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
    };
    Kinds { symbol, completion, token }
}

/// A symbol's declaration, without its body.
pub fn signature(project: &Project, symbol: Symbol) -> String {
    let end = match symbol.role {
        Role::Definition(definition) => definition.body.span.start,
        _ => symbol.whole.end,
    };
    one_line(project.sources.text(Span { end, ..symbol.whole }))
}

pub fn one_line(text: &str) -> String {
    let code = text.lines().filter_map(|line| line.split("//").next());
    code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// The `///` lines above a declaration.
pub fn documentation(project: &Project, symbol: Symbol) -> String {
    match symbol.role {
        Role::Definition(definition) => definition.doc.clone(),
        Role::Parameter => String::new(),
        _ => {
            let before =
                project.sources.get(symbol.whole.file).text[..symbol.whole.start].trim_end();
            let above = before.lines().rev().map_while(|line| line.trim().strip_prefix("///"));
            let mut lines: Vec<_> = above.map(str::trim).collect();
            lines.reverse();
            lines.join("\n")
        }
    }
}

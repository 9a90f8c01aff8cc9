//! How a declaration is presented.

use serde::Serialize;

use super::lines::lines;
use super::parsed::ParsedFile;
use crate::elaborate::{Declaration, DeclarationKind};
use crate::source::Span;
use crate::syntax::tree::DefinitionKind;

/// What a name stands for, which gives it its colour and its icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum NameKind {
    Module,
    Gadget,
    Position,
    Lemma,
    /// A line, a delay, a threat or a named condition.
    Line,
    Claim,
    /// After `as`.
    Label,
    /// Of a `let`, or a fairy piece.
    Constant,
    Variable,
    Parameter,
}

impl NameKind {
    pub fn of(declaration: Declaration) -> Self {
        match declaration.kind {
            DeclarationKind::Definition(definition) => match definition.kind {
                DefinitionKind::Gadget
                | DefinitionKind::States
                | DefinitionKind::State(_)
                | DefinitionKind::Table => Self::Gadget,
                DefinitionKind::Position => Self::Position,
                DefinitionKind::Lemma(..) => Self::Lemma,
                _ => Self::Line,
            },
            DeclarationKind::Label(_) => Self::Label,
            DeclarationKind::Let(_) | DeclarationKind::Piece(_) => Self::Constant,
            DeclarationKind::Variable => Self::Variable,
            DeclarationKind::Parameter => Self::Parameter,
        }
    }
}

/// A declaration without its body.
pub fn signature(parsed: &ParsedFile, declaration: Declaration) -> String {
    let end = match declaration.kind {
        DeclarationKind::Definition(definition) => definition.body.span.start,
        DeclarationKind::Piece(fairy) => {
            let (name, letter, ways) = (&fairy.name, &fairy.letter, fairy.movements().join("; "));
            return format!("piece {name} {{ letter \"{letter}\"; {ways} }}");
        }
        _ => declaration.whole.end,
    };
    one_line(parsed.sources.text(Span { end, ..declaration.whole }))
}

pub fn one_line(text: &str) -> String {
    let code = lines(text).filter_map(|line| line.split("//").next());
    code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// The `///` lines above a declaration.
pub fn documentation(parsed: &ParsedFile, declaration: Declaration) -> String {
    match declaration.kind {
        DeclarationKind::Definition(definition) => definition.doc.clone(),
        DeclarationKind::Parameter => String::new(),
        _ => {
            let Span { file, start, .. } = declaration.whole;
            let before = parsed.sources.get(file).text[..start].trim_end();
            let above = lines(before).rev().map_while(|line| line.trim().strip_prefix("///"));
            let mut above: Vec<_> = above.map(str::trim).collect();
            above.reverse();
            above.join("\n")
        }
    }
}

//! What a name means: its declaration, its documentation, and a gadget's picture.

use serde_json::{Value, json};

use super::index::{Index, Project, Role, Symbol};
use super::navigation::signature;
use super::{Lines, Workspace};
use crate::arith::smallest;
use crate::elaborate::{self, Loader};
use crate::render::{Scene, default_window, terminal};
use crate::source::{Source, Sources};
use crate::syntax::tree::DefinitionKind;

/// How far a picture goes each way from its middle.
const REACH: [i64; 2] = [12, 10];
const MAX_EXPANSION: u64 = 200_000;
const PROBE: &str = "<hover>";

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

/// Offers one file to the probe, and the workspace to that file.
struct Probe<'a>(&'a Workspace, Source);

impl Loader for Probe<'_> {
    fn load(&self, from: &str, path: &str) -> Result<Option<Source>, String> {
        if from == PROBE { Ok(Some(self.1.clone())) } else { self.0.load(from, path) }
    }
}

/// A gadget or position with its smallest parameters, which is the setting of a claim about it.
fn picture(workspace: &Workspace, project: &Project, gadget: Symbol) -> Option<String> {
    let Role::Definition(definition) = gadget.role else { return None };
    if !matches!(definition.kind, DefinitionKind::Gadget | DefinitionKind::Position) {
        return None;
    }
    // Only the items that parse, so that a half-written one elsewhere does not hide the picture.
    let items = project.items(gadget.span.file).iter().map(|item| project.sources.text(item.span));
    let name = project.sources.get(gadget.span.file).name.clone();
    let probe = Probe(workspace, Source { name, text: items.collect::<Vec<_>>().join("\n") });
    let draw = |known: Option<i64>| {
        let argument = |at| known.map_or(format!("__{at}"), |value| value.to_string());
        let arguments: Vec<_> = (0..definition.parameters.len()).map(argument).collect();
        let call = if arguments.is_empty() {
            String::new()
        } else {
            format!("({})", arguments.join(", "))
        };
        let mut sources = Sources::default();
        let root = sources
            .add(PROBE, format!("use \"it\"::{0}\nclaim {0}{call} has value 0", gadget.name));
        let options = elaborate::Options { max_expansion: MAX_EXPANSION, ..Default::default() };
        let program = elaborate::elaborate(&mut sources, root, &probe, &options);
        let setting = &program.claims.first()?.setting;
        let values = smallest(&setting.given, &setting.parameters)?;
        let position = setting.position.instantiate(&values);
        let scene = Scene::new(&position, default_window(&position, None, REACH), 10_000).ok()?;
        let value = |at: usize| {
            setting.parameters.get(at).map_or(argument(at), |var| values.get(*var).to_string())
        };
        let each = definition
            .parameters
            .iter()
            .enumerate()
            .map(|(at, name)| format!("{} = {}", name.text, value(at)));
        let each: Vec<_> = each.collect();
        let caption =
            if each.is_empty() { String::new() } else { format!("For {}:\n\n", each.join(", ")) };
        let more = if scene.window.sides_passed_by(&position).contains(&true) {
            "\n\nMore lies outside the picture."
        } else {
            ""
        };
        // Figurines are wider than a column in many editors' fonts.
        let board = terminal::draw(&scene, terminal::Style { colour: false, ascii: true });
        (!scene.pieces.is_empty()).then(|| format!("{caption}```text\n{board}```{more}"))
    };
    // Some gadgets need known numbers, or are empty for the smallest.
    let known = (1..=3).filter(|_| !definition.parameters.is_empty()).map(Some);
    [None].into_iter().chain(known).find_map(draw)
}

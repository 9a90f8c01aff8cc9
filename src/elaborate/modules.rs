//! Files, and what they import.

use std::collections::BTreeMap;

use super::errors::{defined_twice, suggest};
use super::library::LIBRARY;
use super::program::Loader;
use super::stack::with_stack;
use crate::board::Fairy;
use crate::source::{Diagnostic, FileId, Source, Sources, Span};
use crate::syntax::parse;
use crate::syntax::tree::{Item, ItemKind, Word};

const MAX_MODULES: usize = 256;

/// An item, by its module and its place in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId {
    pub module: usize,
    pub index: usize,
}

pub struct Module {
    pub file: FileId,
    pub items: Vec<Item>,
    /// What follows `game`, for the whole file.
    pub game: Option<Word>,
    /// The items that it defines or imports.
    pub names: BTreeMap<String, ItemId>,
}

impl Module {
    /// The fairy pieces that it defines or imports.
    pub fn pieces<'a>(&self, all: &'a [Self]) -> impl Iterator<Item = (ItemId, &'a Fairy)> {
        self.names.values().filter_map(|id| match &all[id.module].items[id.index].kind {
            ItemKind::Piece(_, fairy) => Some((*id, &**fairy)),
            _ => None,
        })
    }
}

/// The root file and all that it imports. Each comes after its imports, so the root is last.
pub fn load(
    sources: &mut Sources,
    root: FileId,
    loader: &dyn Loader,
) -> (Vec<Module>, Vec<Diagnostic>) {
    let mut reader =
        Reader { sources, loader, modules: Vec::new(), open: Vec::new(), errors: Vec::new() };
    reader.read(root, false);
    (reader.modules, reader.errors)
}

struct Reader<'a> {
    sources: &'a mut Sources,
    loader: &'a dyn Loader,
    modules: Vec<Module>,
    /// The files whose imports are being read.
    open: Vec<FileId>,
    errors: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn read(&mut self, file: FileId, built_in: bool) -> usize {
        let (items, errors) = parse(file, &self.sources.get(file).text);
        self.errors.extend(errors);
        self.open.push(file);
        let mut entries: Vec<(Word, ItemId)> = Vec::new();
        for item in &items {
            let ItemKind::Use { module, is_path, names } = &item.kind else { continue };
            match self.find(file, built_in, module, *is_path) {
                Ok(found) => entries.extend(self.imports(found, module, names.as_deref())),
                Err(error) => self.errors.push(error),
            }
        }
        self.open.pop();

        let index = self.modules.len();
        entries.extend(items.iter().enumerate().filter_map(|(at, item)| {
            Some((item.name()?.clone(), ItemId { module: index, index: at }))
        }));
        let mut names: BTreeMap<String, (Span, ItemId)> = BTreeMap::new();
        for (name, target) in entries {
            let (first, other) = *names.entry(name.text.clone()).or_insert((name.span, target));
            if other != target {
                self.errors.push(defined_twice(&name.text, name.span, first));
            }
        }
        let names = names.into_iter().map(|(name, (_, target))| (name, target)).collect();
        let mut games = items.iter().filter_map(|item| match &item.kind {
            ItemKind::Game(name) => Some(name.clone()),
            _ => None,
        });
        let game = games.next();
        self.errors.extend(
            games.map(|second| {
                Diagnostic::error("a file names its game once").label(second.span, "")
            }),
        );
        self.modules.push(Module { file, items, game, names });
        index
    }

    fn imports(
        &mut self,
        index: usize,
        module: &Word,
        wanted: Option<&[Word]>,
    ) -> Vec<(Word, ItemId)> {
        let offered = &self.modules[index].names;
        let Some(wanted) = wanted else {
            let word = |name: &String| Word { text: name.clone(), span: module.span };
            return offered.iter().map(|(name, target)| (word(name), *target)).collect();
        };
        let mut found = Vec::new();
        for name in wanted {
            match offered.get(&name.text) {
                Some(target) => found.push((name.clone(), *target)),
                // What is missing may be the very item that could not be read.
                None if !self.errors.is_empty() => {}
                None => {
                    let error = Diagnostic::error(format!(
                        "`{}` has nothing called `{}`",
                        module.text, name.text
                    ));
                    let names = offered.keys().map(String::as_str);
                    self.errors.push(suggest(error.label(name.span, ""), &name.text, names));
                }
            }
        }
        found
    }

    /// A file beside the importing one comes first, so that a copy of a library module can stand in for it.
    fn find(
        &mut self,
        from: FileId,
        built_in: bool,
        module: &Word,
        is_path: bool,
    ) -> Result<usize, Diagnostic> {
        let fail = |message: String| Diagnostic::error(message).label(module.span, "");
        let path = if is_path { module.text.clone() } else { format!("{}.ich", module.text) };
        let importer = self.sources.get(from).name.clone();
        let own = if built_in { Ok(None) } else { self.loader.load(&importer, &path) };
        let own = own.map_err(|reason| fail(format!("cannot import `{path}`: {reason}")))?;
        let library = LIBRARY.iter().find(|(name, _)| !is_path && *name == module.text);
        let (source, built_in) = match (own, library) {
            (Some(own), library)
                if library.is_none() || own.text != self.sources.get(from).text =>
            {
                (own, false)
            }
            (_, Some((name, text))) => {
                (Source { name: format!("<library>/{name}.ich"), text: (*text).into() }, true)
            }
            _ if is_path => return Err(fail(format!("there is no file `{path}`"))),
            _ => {
                let names: Vec<&str> = LIBRARY.iter().map(|(name, _)| *name).collect();
                let error = fail(format!("there is no module `{}`", module.text)).note(format!(
                    "no `{path}` lies beside this file, and the library has {}",
                    names.join(", ")
                ));
                return Err(suggest(error, &module.text, names));
            }
        };
        let name_of = |file: &FileId| self.sources.get(*file).name.as_str();
        if let Some(start) = self.open.iter().position(|file| name_of(file) == source.name) {
            let cycle: Vec<&str> =
                self.open[start..].iter().map(name_of).chain([source.name.as_str()]).collect();
            return Err(fail("files cannot import each other in a circle".into())
                .note(cycle.join(" uses ")));
        }
        if let Some(known) =
            self.modules.iter().position(|module| name_of(&module.file) == source.name)
        {
            return Ok(known);
        }
        if self.modules.len() + self.open.len() >= MAX_MODULES {
            return Err(fail(format!("more than {MAX_MODULES} files are imported"))
                .note("this limit is fixed: put several gadgets in one file"));
        }
        let file = self.sources.add(source.name, source.text);
        Ok(with_stack(|| self.read(file, built_in)))
    }
}

//! The user's files, in front of the examples.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use crate::elaborate::LIBRARY;
use crate::engine::{Catalogue, Engine, Error, File, ReadError, World};

#[derive(Clone, Default, PartialEq)]
pub struct Files {
    /// The one that is being worked on.
    pub path: String,
    pub texts: BTreeMap<String, String>,
}

impl Files {
    fn find(&self, path: &Path) -> Option<(&String, &String)> {
        let mut parts = Vec::new();
        for part in path.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => drop(parts.pop()?),
                _ => parts.push(part.as_os_str().to_str()?),
            }
        }
        self.texts.get_key_value(&parts.join("/"))
    }
}

impl World for Files {
    fn read(&self, path: &Path) -> Result<File, ReadError> {
        match self.find(path) {
            Some((name, text)) => Ok(File { name: name.clone(), bytes: text.as_bytes().into() }),
            None => Catalogue.read(path),
        }
    }

    fn is_file(&self, path: &Path) -> bool {
        self.find(path).is_some() || Catalogue.is_file(path)
    }
}

pub fn examples() -> Vec<&'static Path> {
    Catalogue::examples().collect()
}

/// The text of a file of the world, or of a module of the library.
pub fn built_in(engine: &Engine, path: &Path) -> Result<String, Error> {
    let is_meant = |name: &str| path == Path::new(&format!("<library>/{name}.ich"));
    match LIBRARY.iter().find(|(name, _)| is_meant(name)) {
        Some((_, text)) => Ok((*text).into()),
        None => Ok(engine.read(path)?.text),
    }
}

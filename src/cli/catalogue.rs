//! The built-in copy of `examples/`.

use crate::elaborate::Loader;
use crate::source::Source;

/// Each file's name and text, blessed positions among them.
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));

pub fn examples() -> Vec<Source> {
    let examples = FILES.iter().filter(|(name, _)| name.ends_with(".ich"));
    examples.map(|(name, text)| Source { name: (*name).into(), text: (*text).into() }).collect()
}

/// Lets one example import another.
pub struct Catalogue;

impl Loader for Catalogue {
    fn load(&self, from: &str, path: &str) -> Result<Option<Source>, String> {
        let mut parts: Vec<_> = from.split('/').collect();
        parts.pop();
        for part in path.split('/').filter(|part| *part != ".") {
            if part == ".." {
                parts.pop();
            } else {
                parts.push(part);
            }
        }
        let name = parts.join("/");
        let found = FILES.iter().find(|(other, _)| *other == name);
        Ok(found.map(|(_, text)| Source { name, text: (*text).into() }))
    }
}

//! Between the protocol's URIs and the names of sources.

use std::fmt::Write;
use std::path::{Path, PathBuf};

/// A file that is not saved yet has no true path, but its folder has.
pub fn name_of_path(path: &Path) -> String {
    let in_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let real: Option<PathBuf> = path.canonicalize().ok().or_else(in_folder);
    real.as_deref().unwrap_or(path).display().to_string()
}

pub fn name_of(uri: &str) -> String {
    let Some(path) = uri.strip_prefix("file://") else { return uri.into() };
    let mut parts = path.strip_prefix("localhost").unwrap_or(path).split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(part.bytes().skip(2))),
            None => bytes.extend(b"%".iter().copied().chain(part.bytes())),
        }
    }
    let path = String::from_utf8_lossy(&bytes);
    name_of_path(Path::new(if cfg!(windows) { path.trim_start_matches('/') } else { &path }))
}

pub fn uri_of(path: &str) -> String {
    let slashed = format!("/{}", path.trim_start_matches(r"\\?\").replace('\\', "/"));
    let mut uri = String::from("file://");
    for byte in if cfg!(windows) { &slashed } else { path }.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~:".contains(&byte) {
            uri.push(byte.into());
        } else {
            let _ = write!(uri, "%{byte:02X}");
        }
    }
    uri
}

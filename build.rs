//! Lists the catalogue in `examples/`, so that `ich test` carries it and a new file needs no entry.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let extension = path.extension().unwrap_or_default();
        if path.is_dir() {
            collect(&path, files)?;
        } else if extension == "ich" || extension == "txt" && folder.ends_with("blessed") {
            files.push(path);
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=examples");
    let mut files = Vec::new();
    collect(Path::new("examples"), &mut files)?;
    files.sort();
    let entry = |path: &PathBuf| {
        let name = path.to_string_lossy().replace('\\', "/");
        format!(
            "({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))),\n"
        )
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(
        out.join("catalogue.rs"),
        format!("&[{}]", files.iter().map(entry).collect::<String>()),
    )
}

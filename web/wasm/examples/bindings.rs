//! Writes a module of WebAssembly, and its bindings for a browser, into a folder.
//!
//! It does the job of the `wasm-bindgen` command, in the version that the lock file names. It is an
//! example and no binary, since `cargo install --git` needs `ich` to be the only one.

#![allow(clippy::disallowed_methods)]

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: bindings MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.typescript(true);
    Ok(bindgen.remove_name_section(true).generate(folder)?)
}

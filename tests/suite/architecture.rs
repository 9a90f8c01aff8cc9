//! The code keeps to the order that its map gives.

use std::collections::BTreeSet;
use std::fs;

const MAP: &str = include_str!("../../docs/internals/architecture.md");

#[test]
fn each_module_knows_only_those_above_it() {
    let table = MAP.split("\n\n").find(|part| part.starts_with("| Module")).unwrap();
    let order: Vec<_> = table.lines().filter_map(|row| row.split('`').nth(1)).collect();
    let mut found = BTreeSet::new();
    let files = walkdir::WalkDir::new("src").into_iter().map(|entry| entry.unwrap().into_path());
    for path in files.filter(|path| path.extension().is_some_and(|it| it == "rs")) {
        let top = path.iter().nth(1).unwrap().to_str().unwrap().trim_end_matches(".rs").to_owned();
        if ["lib", "main", "fuzzing", "kernel_tests"].contains(&&*top)
            || path.to_str().unwrap().ends_with("tests.rs")
        {
            continue;
        }
        let place = |name: &str| order.iter().position(|module| *module == name);
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for rest in code.split("crate::").skip(1) {
            let names: Vec<_> = match rest.strip_prefix('{') {
                Some(list) => list.split("};").next().unwrap().split(',').map(str::trim).collect(),
                None => rest.split(|c: char| !c.is_alphanumeric()).take(1).collect(),
            };
            for name in names {
                let is_above = place(name).is_some() && place(name) <= place(&top);
                assert!(is_above, "{} imports {name}", path.display());
            }
        }
        found.insert(top);
    }
    assert_eq!(found, order.iter().map(|name| (*name).into()).collect());
}

/// The crates that the kernel may use, for numbers, hashing and short lists.
const CRATES: [&str; 6] =
    ["std", "num_bigint", "num_integer", "num_traits", "rustc_hash", "smallvec"];

fn kernel_files() -> Vec<(String, String)> {
    let files = walkdir::WalkDir::new("src/kernel").into_iter().map(|it| it.unwrap().into_path());
    let files = files.filter(|path| path.is_file());
    files.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

/// It compiles here too, where there is no rest of the crate for it to lean on.
#[allow(dead_code, unused_imports)]
#[path = "../../src/kernel/mod.rs"]
mod kernel;

#[test]
fn the_kernel_imports_nothing_else_from_the_crate() {
    for (name, text) in kernel_files() {
        assert!(!text.contains("crate::") && !text.contains("super::super"), "{name}");
        for path in text.lines().filter_map(|line| line.strip_prefix("use ")) {
            let root = path.split("::").next().unwrap();
            assert!(
                CRATES.contains(&root) || root == "super" && name != "src/kernel/mod.rs",
                "{name}: {path}"
            );
        }
    }
}

/// docs/trust.md lists them.
#[test]
fn the_trusted_code_is_small() {
    let others = [
        "certify/statement.rs",
        "claim/certificate.rs",
        "engine/verify.rs",
        "engine/wording/chase.rs",
        "engine/wording/theorem.rs",
    ];
    let others = others.map(|name| fs::read_to_string(format!("src/{name}")).unwrap());
    let texts = kernel_files().into_iter().map(|(_, text)| text).chain(others);
    let lines: usize = texts.map(|text| text.lines().count()).sum();
    assert!(lines < 5825, "{lines}");
}

//! Imports point one way. A file that lists its modules in an order is taken at its word.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::files::project;

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            vec![path.with_extension("rs")].into_iter().filter(|file| file.exists()).collect()
        }
    }
}

/// A file's code, without its comments.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    text.lines().filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// Checks the modules that `index` declares, whose paths start with `prefix`.
fn assert_each_uses_only_those_above(index: &str, prefix: &str) {
    let (index, mut wrong) = (project(index), Vec::new());
    let (folder, declarations) = (index.parent().unwrap(), code(&index));
    let modules: Vec<&str> = declarations
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    assert!(modules.len() > 5);
    for (place, module) in modules.iter().enumerate() {
        for file in sources(&folder.join(module)) {
            let is_top =
                file.parent() == Some(folder) || file == folder.join(module).join("mod.rs");
            let source = code(&file);
            for below in &modules[place + 1..] {
                let paths = [format!("{prefix}::{below}"), format!("use super::{below}")];
                let paths = &paths[..if is_top { 2 } else { 1 }];
                if paths.iter().any(|path| source.contains(path)) {
                    wrong.push(format!("{} uses {below}", file.display()));
                }
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn in_the_library() {
    assert_each_uses_only_those_above("src/lib.rs", "crate");
}

#[test]
fn in_the_renderer() {
    assert_each_uses_only_those_above("src/render/mod.rs", "crate::render");
}

#[test]
fn in_the_app() {
    assert_each_uses_only_those_above("src/app/mod.rs", "crate::app");
}

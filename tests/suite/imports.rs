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

#[test]
fn in_play() {
    assert_each_uses_only_those_above("src/play/mod.rs", "crate::play");
}

#[test]
fn in_the_pages() {
    assert_each_uses_only_those_above("src/app/pages/mod.rs", "crate::app::pages");
}

#[test]
fn the_model_has_no_file_thread_or_clock() {
    let (files, mut wrong) = (["src/app", "src/play"].map(|it| sources(&project(it))), Vec::new());
    assert!(files.iter().all(|files| files.len() > 10));
    for file in files.concat().iter().filter(|it| !it.to_string_lossy().ends_with("tests.rs")) {
        let source = code(file);
        let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let words = |text: &str| -> Vec<String> {
            text.split(|it: char| !it.is_alphanumeric() && it != '_').map(String::from).collect()
        };
        // Also from a list, as in `use std::{fs, mem};`.
        let of_std = source.split("std::").skip(1).flat_map(|path| match path.strip_prefix('{') {
            Some(list) => words(list.split(';').next().unwrap()),
            None => words(path)[..1].into(),
        });
        let modules = of_std.filter(|it| ["fs", "thread", "time"].contains(&&**it));
        let names = words(source).into_iter().filter(|it| ["mpsc", "Store"].contains(&&**it));
        wrong.extend(modules.chain(names).map(|it| format!("{} uses {it}", file.display())));
    }
    assert_eq!(wrong, [""; 0]);
}

//! Files of the project, data folders, and text as editors save it.

use std::path::{Path, PathBuf};
use std::{fs, iter};

use glass_dice::store::{SavedRoll, Store, StoredPool};
use tempfile::TempDir;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A copy of one of the project's folders, to be changed freely.
pub fn copy_of(path: &str) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    for file in fs::read_dir(project(path)).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

pub fn folder_with(name: &str, bytes: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    folder
}

pub fn notices(store: &mut Store) -> Vec<String> {
    iter::from_fn(|| store.next_notice()).collect()
}

pub fn saved_rolls(store: &Store) -> Vec<SavedRoll> {
    (0..store.saved().len()).map(|index| store.saved().get(index).unwrap()).collect()
}

pub fn pool(notation: &str, target: Option<i64>) -> StoredPool {
    StoredPool { pool: notation.into(), is_literal: false, target, game: None }
}

/// Each saved roll as `Game/Name = ROLL`.
pub fn listing(store: &Store) -> Vec<String> {
    saved_rolls(store).iter().map(|it| format!("{}/{} = {}", it.game, it.name, it.roll)).collect()
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

pub const UNMARKED_UTF16: [fn(&str) -> Vec<u8>; 2] =
    [|text| utf16(text, u16::to_le_bytes), |text| utf16(text, u16::to_be_bytes)];

/// Ways in which an editor writes a text to disk. The last is a code page.
pub const EDITORS: [fn(&str) -> Vec<u8>; 7] = [
    |text| text.into(),
    |text| format!("\u{feff}{text}").into(),
    |text| text.replace('\n', "\r\n").into(),
    |text| text.replace('\n', "\r").into(),
    |text| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
    |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
    |text| text.chars().map(|c| u8::try_from(c).unwrap()).collect(),
];

//! The files in `characters/`. One is read only when it is wanted.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};

use super::folder::Folder;
use crate::games::LARGEST_GAME_FILE;
use crate::text;

const FOLDER: &str = "characters";
/// Characters of a new file's name.
const LONGEST_NAME: usize = 40;

#[derive(Default)]
pub struct Characters {
    folder: Option<Folder>,
    /// The text of each that has changed in this run, which the card may not have yet. `None` for
    /// one that was deleted.
    changed: BTreeMap<String, Option<String>>,
}

/// A change on its way to the card.
pub struct CharacterChange {
    /// From the data folder.
    pub path: String,
    /// The text that the change was made to. `None` for a new file.
    pub old: Option<String>,
    /// `None` deletes it.
    pub new: Option<String>,
}

/// Windows takes these for devices, whatever the extension, and could not open them on a card.
fn is_a_device(file: &str) -> bool {
    let stem = file.trim_end_matches(".toml").as_bytes();
    matches!(stem, b"aux" | b"con" | b"nul" | b"prn")
        || matches!(stem, [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'])
}

fn path_of(file: &str) -> String {
    format!("{FOLDER}/{file}")
}

impl Characters {
    pub(super) fn in_folder(folder: Folder) -> Self {
        Self { folder: Some(folder), changed: BTreeMap::new() }
    }

    /// Their names, in order.
    pub fn files(&self) -> Vec<String> {
        let found = self.folder.iter().flat_map(|folder| folder.names_in(FOLDER));
        let all: BTreeSet<String> = found.chain(self.changed.keys().cloned()).collect();
        let is_one = |name: &String| {
            text::toml_stem(name).is_some() && self.changed.get(name) != Some(&None)
        };
        all.into_iter().filter(is_one).collect()
    }

    pub fn text(&self, file: &str) -> Result<String, String> {
        let text = match (self.changed.get(file), &self.folder) {
            (None, Some(folder)) => read(folder, &path_of(file)),
            (changed, _) => Ok(changed.cloned().flatten()),
        };
        let text = text.and_then(|text| text.ok_or(ErrorKind::NotFound.into()));
        text.map_err(|error| format!("cannot read {}: {error}", path_of(file)))
    }

    /// A name for a new file, which any file system takes.
    pub fn free_name(&self, name: &str) -> String {
        let folded = text::fold(name);
        let words =
            folded.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let stem = words.collect::<Vec<&str>>().join("-");
        let stem = if stem.is_empty() { "character" } else { text::start_of(&stem, LONGEST_NAME) };
        let taken: Vec<String> = self.files().iter().map(|file| file.to_lowercase()).collect();
        let numbered = (2..).map(|number| format!("{stem}-{number}.toml"));
        let mut names = [format!("{stem}.toml")].into_iter().chain(numbered);
        names.find(|name| !taken.contains(name) && !is_a_device(name)).unwrap_or_default()
    }

    pub(super) fn change(
        &mut self,
        file: &str,
        old: Option<String>,
        new: Option<String>,
    ) -> CharacterChange {
        self.changed.insert(file.into(), new.clone());
        CharacterChange { path: path_of(file), old, new }
    }
}

fn read(folder: &Folder, path: &str) -> io::Result<Option<String>> {
    let bytes = folder.read(path)?;
    if bytes.as_ref().is_some_and(|bytes| bytes.len() as u64 > LARGEST_GAME_FILE) {
        let limit = LARGEST_GAME_FILE >> 10;
        return Err(io::Error::other(format!("it is over {limit} KB, the limit for a character")));
    }
    Ok(bytes.map(|bytes| text::decode(&bytes).text))
}

impl CharacterChange {
    /// Whatever is on the card and is not what the app read, or is to be deleted, is copied first.
    pub(super) fn save(&self, folder: &Folder) -> io::Result<()> {
        let path = &self.path;
        folder.make_folder(FOLDER)?;
        folder.recover(path)?;
        let found = folder.read_text(path)?;
        let Some(new) = &self.new else {
            return found.map_or(Ok(()), |_| folder.remove_keeping_a_copy(path));
        };
        let Some(found) = found else { return folder.replace(path, new.as_bytes()) };
        let is_found = |text: &String| text::normalised(text) == text::normalised(&found.text);
        if !self.old.iter().chain([new]).any(is_found) {
            let copy = folder.copy_aside(path, "kept")?;
            folder.report.tell(format!("{path} was edited meanwhile; that one is kept as {copy}"));
        } else if !found.is_certain {
            folder.keep_original(path)?;
        }
        folder.replace(path, new.replace('\n', text::line_end(&found.text)).as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_file_is_named_as_a_device_of_windows() {
        let files = ["Con", "COM1", "Conan"].map(|name| Characters::default().free_name(name));
        assert_eq!(files, ["con-2.toml", "com1-2.toml", "conan.toml"]);
    }
}

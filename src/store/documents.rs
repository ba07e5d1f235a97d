//! The files in `characters/`, `players/` and `tables/`. One is read only when it is wanted.
//!
//! Each goes by its path from the data folder.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::folder::{Folder, Keep};
use crate::games::LARGEST_GAME_FILE;
use crate::text::{self, Listing, Stray, Subfolder};

pub const FOLDERS: [Subfolder; 3] = [Subfolder::CHARACTERS, Subfolder::PLAYERS, Subfolder::TABLES];
/// Characters of a new file's name.
const LONGEST_NAME: usize = 40;

#[derive(Default)]
pub struct Documents {
    folder: Option<Folder>,
    pub(super) unsaved: Unsaved,
}

/// What the card does not have yet, by path. The writer's thread shares it, and takes out what it
/// has saved. It saves a change only once it has been sent that, in its order among all changes.
#[derive(Clone, Default)]
pub(super) struct Unsaved(Arc<Mutex<BTreeMap<String, Change>>>);

#[derive(Clone, Default)]
pub(super) struct Change {
    /// Counts those that have been made to the file since the card had them all.
    serial: u64,
    /// The text that the change was made to. `None` for a new file.
    old: Option<String>,
    new: Option<String>,
    is_deleted: bool,
}

/// Windows takes these for devices, whatever the extension, and could not open them on a card.
fn is_a_device(file: &str) -> bool {
    let stem = file.split('.').next().unwrap_or_default().as_bytes();
    matches!(stem, b"aux" | b"con" | b"nul" | b"prn")
        || matches!(stem, [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'])
}

impl Documents {
    pub(super) fn in_folder(folder: Folder) -> Self {
        Self { folder: Some(folder), unsaved: Unsaved::default() }
    }

    /// The app knows a file by its name, so that must be text.
    fn listing(&self, of: Subfolder) -> Listing {
        let mut listing = self.folder.as_ref().map(|it| it.listing(of)).unwrap_or_default();
        let unnamed = listing.files.extract_if(.., |(name, path)| !path.ends_with(name));
        let cause = "its name is not Unicode; rename it";
        listing
            .strays
            .extend(unnamed.map(|it| Stray { path: of.path_of(&it.0), cause: cause.into() }));
        listing
    }

    pub fn strays(&self) -> Vec<Stray> {
        FOLDERS.into_iter().flat_map(|folder| self.listing(folder).strays).collect()
    }

    /// Those on the card, even as a journal only, and those on their way there or away.
    fn names_in_use(&self, of: Subfolder) -> BTreeSet<String> {
        // In this order, since the writer moves files from the first to the last.
        let name = |path: &String| path.strip_prefix(&of.path_of("")).map(String::from);
        let mut names: BTreeSet<String> = self.unsaved.changes().keys().filter_map(name).collect();
        names.extend(self.folder.iter().flat_map(|folder| folder.journalled(of.name)));
        names.extend(self.listing(of).files.into_iter().map(|(name, _)| name));
        names
    }

    /// Their names, in order.
    pub fn files(&self, of: Subfolder) -> Vec<String> {
        let mut deleted = self.unsaved.changes().clone();
        deleted.retain(|_, change| change.is_deleted);
        self.names_in_use(of)
            .into_iter()
            .filter(|it| !deleted.contains_key(&of.path_of(it)))
            .collect()
    }

    pub fn text(&self, path: &str) -> Result<String, String> {
        let missing = || format!("cannot read {path}: {}", io::Error::from(ErrorKind::NotFound));
        self.text_if_present(path)?.ok_or_else(missing)
    }

    pub fn text_if_present(&self, path: &str) -> Result<Option<String>, String> {
        let unsaved = self.unsaved.changes().get(path).cloned();
        let text = match (unsaved, &self.folder) {
            (None, Some(folder)) => read(folder, path),
            (change, _) => Ok(change.filter(|it| !it.is_deleted).and_then(|it| it.new)),
        };
        text.map_err(|error| format!("cannot read {path}: {error}"))
    }

    /// A name for a new file, which any file system takes.
    pub fn free_name(&self, of: Subfolder, name: &str, extension: &str) -> String {
        let folded = text::fold(name);
        let words =
            folded.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let stem = words.collect::<Vec<&str>>().join("-");
        let usual = of.name.trim_end_matches('s');
        let stem = if stem.is_empty() { usual } else { text::start_of(&stem, LONGEST_NAME) };
        let taken: Vec<String> =
            self.names_in_use(of).iter().map(|file| file.to_lowercase()).collect();
        let numbered = (2..).map(|number| format!("{stem}-{number}.{extension}"));
        let mut names = [format!("{stem}.{extension}")].into_iter().chain(numbered);
        names.find(|name| !taken.contains(name) && !is_a_device(name)).unwrap_or_default()
    }

    /// `old` is the text that was changed, if the file is not new. Without a `new` one, it is
    /// deleted.
    pub(super) fn change(
        &mut self,
        path: &str,
        old: Option<String>,
        new: Option<String>,
    ) -> Change {
        let mut changes = self.unsaved.changes();
        let change = changes.entry(path.into()).or_insert(Change { old, ..Change::default() });
        change.is_deleted = new.is_none();
        change.new = new.or(change.new.take());
        change.serial += 1;
        change.clone()
    }
}

fn read(folder: &Folder, path: &str) -> io::Result<Option<String>> {
    let bytes = folder.read(path)?;
    if bytes.as_ref().is_some_and(|bytes| bytes.len() as u64 > LARGEST_GAME_FILE) {
        let limit = LARGEST_GAME_FILE >> 10;
        return Err(io::Error::other(format!("it is over {limit} KB, the limit for such a file")));
    }
    let Some(decoded) = bytes.map(|bytes| text::decode(&bytes)).transpose()? else {
        return Ok(None);
    };
    decoded.warning(path).into_iter().for_each(|warning| folder.report.tell(warning));
    Ok(Some(decoded.text))
}

impl Unsaved {
    fn changes(&self) -> MutexGuard<'_, BTreeMap<String, Change>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the name of any copy that a deletion has left.
    pub fn save(&self, folder: &Folder, path: &str, change: &Change) -> io::Result<Option<String>> {
        // The card may have had an earlier change since this one was made.
        let old = self.changes().get(path).and_then(|it| it.old.clone());
        let copy = Change { old, ..change.clone() }.save(folder, path)?;
        let mut changes = self.changes();
        match changes.get_mut(path) {
            Some(newer) if newer.serial != change.serial => newer.old.clone_from(&change.new),
            _ => drop(changes.remove(path)),
        }
        Ok(copy)
    }
}

impl Change {
    fn save(&self, folder: &Folder, path: &str) -> io::Result<Option<String>> {
        let written = self.new.as_ref().map_or(Ok(()), |new| self.write(folder, path, new));
        if self.is_deleted {
            // An edit that cannot be written does not stand in the way.
            folder.recover(path)?;
            if folder.has(path) {
                return folder.remove_keeping_a_copy(path).map(Some);
            }
        }
        written.map(|()| None)
    }

    /// Whatever is on the card and is not what the app read is copied first.
    fn write(&self, folder: &Folder, path: &str, new: &str) -> io::Result<()> {
        folder.make_folder(path.split('/').next().unwrap_or_default())?;
        let is_an_earlier_try = folder.has_journal(path);
        folder.recover(path)?;
        let Some(found) = folder.read_text(path)? else {
            return folder.replace(path, new.as_bytes(), None);
        };
        let is_found = |text: &str| text::normalised(text) == text::normalised(&found.text);
        if is_found(new) {
            return Ok(());
        }
        let keep = match is_an_earlier_try || self.old.as_deref().is_some_and(is_found) {
            true => found.guess.map(Keep::Guessed),
            false => Some(Keep::EditedMeanwhile),
        };
        folder.replace(path, new.replace('\n', text::line_end(&found.text)).as_bytes(), keep)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::super::Store;
    use super::*;

    const ZOE: &str = "characters/zoe.toml";

    #[test]
    fn an_edit_that_failed_does_not_bring_a_deleted_character_back() {
        let card = tempfile::tempdir().unwrap();
        let path = |file| card.path().join("characters").join(file);
        fs::create_dir_all(path("zoe.toml.journal")).unwrap();
        fs::write(path("zoe.toml"), "old\n").unwrap();
        let mut store = Store::open(card.path(), |_| ());
        let edited = store.set_document(ZOE, Some("old\n".into()), Some("new\n".into()));
        assert!(edited.recv().unwrap().is_err());
        assert!(store.set_document(ZOE, None, None).recv().unwrap().is_ok());
        fs::remove_dir(path("zoe.toml.journal")).unwrap();
        drop(store);
        assert!(!path("zoe.toml").exists() && path("zoe.toml.deleted-1").exists());
    }

    #[test]
    fn once_a_change_is_saved_the_file_is_read_from_the_card_again() {
        let card = tempfile::tempdir().unwrap();
        let mut store = Store::open(card.path(), |_| ());
        store.set_document(ZOE, None, Some("ours\n".into())).recv().unwrap().unwrap();
        fs::write(card.path().join(ZOE), "theirs\n").unwrap();
        assert_eq!(store.documents().text(ZOE).unwrap(), "theirs\n");
    }

    #[test]
    fn a_change_does_not_overtake_those_that_were_sent_before_it() {
        let card = tempfile::tempdir().unwrap();
        let mut store = Store::open(card.path(), |_| ());
        store.documents.change(ZOE, None, Some("later\n".into()));
        store.flush();
        assert!(!card.path().join(ZOE).exists());
    }

    #[test]
    fn no_file_is_named_as_a_device_of_windows() {
        let files = ["Con", "COM1", "Conan"]
            .map(|name| Documents::default().free_name(Subfolder::CHARACTERS, name, "toml"));
        assert_eq!(files, ["con-2.toml", "com1-2.toml", "conan.toml"]);
    }
}

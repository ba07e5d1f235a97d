//! Reading and replacing files on a card that may lose power at any moment.
//!
//! On FAT32 a cut during a rename can lose both names, so nothing is renamed. The new contents go
//! first to `NAME.journal`, with a checksum, and are synced. Then the file itself is rewritten and
//! synced, and the journal removed. At every moment one of the two is whole, and a whole journal
//! is the newer.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use super::text::{BadLine, Text};

/// No file of the app's comes near this size, and memory is short.
const LARGEST_FILE: u64 = 4 << 20;
const JOURNAL_TAG: &str = "glass-dice journal 1";
/// Bad lines of one file that get a notice each.
const LINES_NAMED: usize = 5;
/// Characters of a notice that go to the screen. The log has it all.
const NOTICE_LENGTH: usize = 140;

/// Takes the whole text of each notice, on any thread.
pub type Log = fn(&str);

/// The data folder, and the way to tell the player about it.
pub struct Folder {
    path: PathBuf,
    notices: Sender<String>,
    log: Log,
    told: RefCell<HashSet<String>>,
}

/// FNV-1a.
fn checksum(bytes: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

fn journal_header(contents: &[u8]) -> String {
    format!("{JOURNAL_TAG} {:016x}\n", checksum(contents))
}

fn read_if_present(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let size = match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => metadata.len(),
        Ok(_) => return Err(io::Error::other("it is not a file")),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        Err(error) => return Err(error),
    };
    if size > LARGEST_FILE {
        return Err(io::Error::other(format!("it is over {} MB", LARGEST_FILE >> 20)));
    }
    fs::read(path).map(Some)
}

impl Folder {
    pub fn new(path: &Path, notices: Sender<String>, log: Log) -> Self {
        Self { path: path.into(), notices, log, told: RefCell::default() }
    }

    /// Tells the player and the log, once a run.
    pub fn notify(&self, message: String) {
        if self.told.borrow_mut().insert(message.clone()) {
            (self.log)(&format!("{message} (in {})", self.path.display()));
            let _ = self.notices.send(match message.char_indices().nth(NOTICE_LENGTH) {
                Some((end, _)) => format!("{}...", &message[..end]),
                None => message,
            });
        }
    }

    pub fn notify_bad_lines(&self, name: &str, bad: &[BadLine]) {
        for line in bad.iter().take(LINES_NAMED) {
            self.notify(format!("{name} line {}: {}", line.number, line.cause));
        }
        if let Some(next) = bad.get(LINES_NAMED) {
            let more = bad.len() - LINES_NAMED;
            self.notify(format!("{name}: {more} more bad lines, from line {}", next.number));
        }
    }

    pub fn notify_unsaved(&self, name: &str, error: &io::Error) {
        self.notify(match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                "The card is full, so changes are not saved. Free some space".into()
            }
            ErrorKind::ReadOnlyFilesystem => {
                "The card is read-only, so changes are not saved. Check it on a PC".into()
            }
            _ => format!("Cannot save {name}: {error}"),
        });
    }

    /// Reads a text file and reports its faults, without writing. `None` if there is none to read.
    pub fn load<T>(&self, name: &str, parse: fn(&str) -> (T, Vec<BadLine>)) -> Option<T> {
        let bytes = self.read(name).unwrap_or_else(|error| {
            self.notify(format!("Cannot read {name}: {error}"));
            None
        })?;
        let mut text = Text::decode(&bytes);
        if let Some(line) = text.remove_damage() {
            self.notify(format!("{name} line {line}: the file is damaged here"));
            if text.content.trim().is_empty() {
                return None;
            }
        }
        let (value, bad) = parse(&text.content);
        self.notify_bad_lines(name, &bad);
        Some(value)
    }

    /// A file's newest whole contents.
    pub fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match self.read_journal(name) {
            Some(contents) => Ok(Some(contents)),
            None => read_if_present(&self.path.join(name)),
        }
    }

    fn journal(&self, name: &str) -> PathBuf {
        self.path.join(format!("{name}.journal"))
    }

    fn read_journal(&self, name: &str) -> Option<Vec<u8>> {
        let mut header = read_if_present(&self.journal(name)).ok()??;
        let contents = header.split_off(header.iter().position(|&byte| byte == b'\n')? + 1);
        (header == journal_header(&contents).as_bytes()).then_some(contents)
    }

    /// Finishes a save that was cut off. It comes before any other write to the file, since a
    /// new journal would overwrite the only whole copy.
    pub fn recover(&self, name: &str) -> io::Result<()> {
        let Some(contents) = self.read_journal(name) else { return Ok(()) };
        let found = read_if_present(&self.path.join(name))?.unwrap_or_default();
        // Anything but the start of the new contents may be an edit made on a PC since the cut.
        if !contents.starts_with(&found) {
            self.keep_aside(name)?;
        }
        self.commit(name, &contents)
    }

    /// Replaces a file's contents, so that a cut leaves either the old or the new.
    pub fn replace(&self, name: &str, contents: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        // A file that the player has write-protected must not be overruled by a journal.
        match OpenOptions::new().write(true).open(self.path.join(name)) {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => {}
        }
        let header = journal_header(contents);
        self.write_whole(&self.journal(name), header.as_bytes().chain(contents))?;
        self.commit(name, contents)
    }

    fn commit(&self, name: &str, contents: &[u8]) -> io::Result<()> {
        self.write_synced(&self.path.join(name), contents)?;
        fs::remove_file(self.journal(name))?;
        self.sync_names();
        Ok(())
    }

    /// Adds whole lines to a file. If that fails, the file is left as it was.
    pub fn append(&self, name: &str, lines: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        let path = self.path.join(name);
        let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        let length = file.metadata()?.len();
        let mut last = [b'\n'];
        if length == 0 {
            self.sync_names();
        } else {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        let start: &[u8] = if last == [b'\n'] { b"" } else { b"\n" };
        file.write_all(&[start, lines].concat()).and_then(|()| file.sync_all()).inspect_err(|_| {
            let _ = file.set_len(length);
        })
    }

    /// Copies a file to the first free `NAME.damaged-N`, before it is rewritten.
    pub fn keep_aside(&self, name: &str) -> io::Result<()> {
        let mut names = (1..).map(|number| format!("{name}.damaged-{number}"));
        let aside = names.find(|aside| !self.path.join(aside).exists()).unwrap_or_default();
        self.write_whole(&self.path.join(&aside), File::open(self.path.join(name))?)?;
        self.notify(format!("{name} was repaired; the old one is kept as {aside}"));
        Ok(())
    }

    /// Writes a new file, and leaves no part of it if that fails.
    fn write_whole(&self, path: &Path, contents: impl Read) -> io::Result<()> {
        self.write_synced(path, contents).inspect_err(|_| {
            let _ = fs::remove_file(path);
        })
    }

    fn write_synced(&self, path: &Path, mut contents: impl Read) -> io::Result<()> {
        let mut file = File::create(path)?;
        io::copy(&mut contents, &mut file)?;
        file.sync_all()?;
        self.sync_names();
        Ok(())
    }

    /// Makes the folder's list of names durable, on the systems where that is a step of its own.
    fn sync_names(&self) {
        let _ = File::open(&self.path).and_then(|folder| folder.sync_all());
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Receiver};

    use super::*;

    const OLD: &[u8] = b"old = d4\n";
    const NEW: &[u8] = b"new = 8d6+3\n";

    /// A folder as a cut left it.
    fn after_cut(file: &[u8], journal: &[u8]) -> (tempfile::TempDir, Folder, Receiver<String>) {
        let place = tempfile::tempdir().unwrap();
        let (sender, notices) = mpsc::channel();
        let folder = Folder::new(place.path(), sender, |_| ());
        fs::write(place.path().join("f"), file).unwrap();
        fs::write(folder.journal("f"), journal).unwrap();
        (place, folder, notices)
    }

    fn whole_journal() -> Vec<u8> {
        [journal_header(NEW).as_bytes(), NEW].concat()
    }

    #[test]
    fn a_cut_anywhere_in_the_journal_leaves_the_old_contents() {
        let whole = whole_journal();
        for length in 0..whole.len() {
            // FAT may record a file's size before its data arrives.
            let mut padded = whole[..length].to_vec();
            padded.resize(whole.len(), 0);
            for journal in [&whole[..length], &padded] {
                let (_place, folder, _) = after_cut(OLD, journal);
                folder.recover("f").unwrap();
                assert_eq!(folder.read("f").unwrap().unwrap(), OLD);
            }
        }
    }

    #[test]
    fn a_cut_anywhere_in_the_file_leaves_the_new_contents() {
        for length in 0..=NEW.len() {
            let (place, folder, notices) = after_cut(&NEW[..length], &whole_journal());
            assert_eq!(folder.read("f").unwrap().unwrap(), NEW);
            folder.recover("f").unwrap();
            assert_eq!(fs::read(place.path().join("f")).unwrap(), NEW);
            assert_eq!(
                (place.path().read_dir().unwrap().count(), notices.try_iter().count()),
                (1, 0)
            );
        }
    }

    #[test]
    fn an_edit_made_after_a_cut_is_kept_aside() {
        let (place, folder, _) = after_cut(b"edited", &whole_journal());
        folder.recover("f").unwrap();
        assert_eq!(fs::read(place.path().join("f.damaged-1")).unwrap(), b"edited");
    }

    #[test]
    fn a_full_or_read_only_card_is_named_once() {
        let (_place, folder, notices) = after_cut(b"", b"");
        for name in ["a", "b"] {
            folder.notify_unsaved(name, &ErrorKind::StorageFull.into());
            folder.notify_unsaved(name, &ErrorKind::ReadOnlyFilesystem.into());
        }
        let told: Vec<String> = notices.try_iter().collect();
        assert!(told.len() == 2 && told[0].contains("full") && told[1].contains("read-only"));
    }
}

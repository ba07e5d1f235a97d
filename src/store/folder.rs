//! Reading and replacing files on a card that may lose power at any moment.
//!
//! On FAT32 a cut during a rename can lose both names, so nothing is renamed. The new contents go
//! first to `NAME.journal`, with a checksum, and are synced. Then the file itself is rewritten and
//! synced, and the journal removed. At every moment one of the two is whole, and a whole journal
//! is the newer.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::journal::{self, Journal};
use super::lock::Lock;
use super::migration;
use super::report::{BadLines, Reporter};
use crate::text::{self, Decoded, Listing, Subfolder};

/// No file of the app's comes near this size, and memory is short.
pub const LARGEST_FILE: u64 = 4 << 20;
/// Of a file's text in memory, where a character may take more bytes than it did on the card.
const LARGEST_TEXT: usize = 6 << 20;

/// The data folder, and the way to tell the player about it.
pub struct Folder {
    path: PathBuf,
    lock: Lock,
    pub report: Reporter,
}

/// Why a file is copied before it is rewritten.
#[derive(Clone, Copy)]
pub enum Keep {
    Damaged,
    /// It was read as this encoding, and becomes UTF-8.
    Guessed(&'static str),
    EditedMeanwhile,
    TooLarge,
}

impl Keep {
    fn label(self) -> &'static str {
        if matches!(self, Self::Damaged) { "damaged" } else { "kept" }
    }

    fn notice(self, name: &str, copy: &str) -> String {
        let news = match self {
            Self::Damaged => "was repaired".into(),
            Self::Guessed(guess) => format!("is now UTF-8, read as {guess}"),
            Self::EditedMeanwhile => "was edited meanwhile".into(),
            Self::TooLarge => "is begun anew".into(),
        };
        format!("{name} {news}; the old one is kept as {copy}")
    }
}

fn too_large(fault: String) -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, fault)
}

fn read_if_present(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let size = match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => metadata.len(),
        Ok(_) => return Err(io::Error::other("it is not a file")),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        Err(error) => return Err(error),
    };
    if size > limit {
        return Err(too_large(format!("it is over {} MB", limit >> 20)));
    }
    fs::read(path).map(Some)
}

fn within_limit(mut decoded: Decoded) -> io::Result<Decoded> {
    if decoded.text.len() > LARGEST_TEXT {
        return Err(too_large(format!("its text is over {} MB as UTF-8", LARGEST_TEXT >> 20)));
    }
    decoded.text.shrink_to_fit();
    Ok(decoded)
}

/// Fails if so many `bytes` are too many to be read again.
pub fn check_size(bytes: usize) -> io::Result<()> {
    if bytes as u64 > LARGEST_FILE {
        return Err(too_large(format!("it would be over {} MB", LARGEST_FILE >> 20)));
    }
    Ok(())
}

impl Folder {
    pub fn new(path: &Path, report: Reporter) -> Self {
        Self { path: path.into(), lock: Lock::default(), report }
    }

    /// Fails unless we may write here. Every write starts with it.
    pub fn claim(&self) -> io::Result<()> {
        self.lock.claim(&self.path)
    }

    /// Makes a folder within this one, if need be.
    pub fn make_folder(&self, name: &str) -> io::Result<()> {
        self.claim()?;
        let path = self.path.join(name);
        if !path.is_dir() {
            fs::create_dir(&path)?;
            sync_name(&path);
        }
        Ok(())
    }

    /// Of a folder within this one.
    pub fn listing(&self, folder: Subfolder) -> Listing {
        Listing::of(&self.path, folder)
    }

    /// The names of the files that have a whole journal in a folder within this one, or with `""`
    /// in this one.
    pub fn journalled(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path.join(folder)).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let files = names.filter_map(|name| name.strip_suffix(".journal").map(String::from));
        let path = |file: &str| Path::new(folder).join(file).to_string_lossy().into_owned();
        files.filter(|file| self.has_journal(&path(file))).collect()
    }

    pub fn has_journal(&self, name: &str) -> bool {
        self.read_journal(name).is_some()
    }

    pub fn has(&self, name: &str) -> bool {
        self.path.join(name).exists()
    }

    /// Gives the name of the copy.
    pub fn remove_keeping_a_copy(&self, name: &str) -> io::Result<String> {
        let path = self.path.join(name);
        self.with_copy(name, "deleted", || fs::remove_file(&path).map(|()| sync_name(&path)))
    }

    /// Reads a text file and reports its faults, without writing. `None` if there is none to read.
    pub fn load<T>(&self, name: &str, parse: impl FnOnce(String) -> (T, BadLines)) -> Option<T> {
        let decoded = self.read_text(name);
        let decoded = decoded.inspect_err(|error| self.report.unreadable(name, error)).ok()??;
        decoded.warning(name).into_iter().for_each(|warning| self.report.tell(warning));
        let mut text = decoded.text;
        if let Some(line) = text::remove_damage(&mut text) {
            self.report.tell(format!("{name} line {line}: the file is damaged here"));
            if text.trim().is_empty() {
                return None;
            }
        }
        let (value, bad) = parse(text);
        self.report.bad_lines(name, &bad);
        Some(value)
    }

    /// The same folder without its lock, for another thread to read.
    pub fn reader(&self) -> Self {
        Self::new(&self.path, self.report.clone())
    }

    /// In bytes, and 0 if there is no such file.
    pub fn length(&self, name: &str) -> u64 {
        fs::metadata(self.path.join(name)).map_or(0, |file| file.len())
    }

    /// A file's newest whole contents.
    pub fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match self.read_journal(name) {
            Some(journal) => Ok(Some(journal.contents)),
            None => read_if_present(&self.path.join(name), LARGEST_FILE),
        }
    }

    pub fn read_text(&self, name: &str) -> io::Result<Option<Decoded>> {
        self.read(name)?
            .map(|bytes| {
                migration::unmarked_utf16(name, &bytes).map_or_else(|| text::decode(&bytes), Ok)
            })
            .transpose()?
            .map(within_limit)
            .transpose()
    }

    fn journal(&self, name: &str) -> PathBuf {
        self.path.join(format!("{name}.journal"))
    }

    fn read_journal(&self, name: &str) -> Option<Journal> {
        let limit = LARGEST_FILE + journal::HEADER_ROOM;
        Journal::parse(read_if_present(&self.journal(name), limit).ok()??)
    }

    /// Finishes a save that was cut off. It comes before any other write to the file, since a
    /// new journal would overwrite the only whole copy.
    pub fn recover(&self, name: &str) -> io::Result<()> {
        let Some(journal) = self.read_journal(name) else { return Ok(()) };
        self.claim()?;
        let is_explained = match read_if_present(&self.path.join(name), LARGEST_FILE) {
            Err(error) if error.kind() == ErrorKind::FileTooLarge => false,
            found => journal.explains(&found?.unwrap_or_default()),
        };
        if !is_explained {
            // Format 1 cannot tell an edit from the file as it was. The clocks can hint at it.
            let was_edited = journal.replaces.is_some() || self.is_newer_than_journal(name);
            let copy = self.with_copy(name, "kept", || self.open_to_write(name).map(drop))?;
            if was_edited {
                self.report.tell(format!(
                    "{name} was edited after a save was cut off. The edited one is kept as {copy}"
                ));
            }
        }
        self.commit(name, &journal.contents)
    }

    fn is_newer_than_journal(&self, name: &str) -> bool {
        let time = |path: PathBuf| path.metadata().and_then(|file| file.modified()).ok();
        time(self.path.join(name)) > time(self.journal(name))
    }

    /// Replaces a file's contents, so that a cut leaves either the old or the new. Given a reason
    /// to `keep` the old, it copies them aside and says so.
    pub fn replace(&self, name: &str, contents: &[u8], keep: Option<Keep>) -> io::Result<()> {
        check_size(contents.len())?;
        self.claim()?;
        let old = match self.open_to_write(name) {
            Ok(file) => journal::checksum(
                BufReader::new(file.take(LARGEST_FILE)).bytes().map_while(Result::ok),
            ),
            Err(error) if error.kind() == ErrorKind::NotFound => journal::checksum([]),
            Err(error) => return Err(error),
        };
        let header = journal::header(contents, Some(old));
        let write_journal =
            || self.write_whole(&self.journal(name), header.as_bytes().chain(contents));
        match keep.filter(|_| self.has(name)) {
            Some(keep) => {
                let copy = self.with_copy(name, keep.label(), write_journal)?;
                self.report.tell(keep.notice(name, &copy));
            }
            None => write_journal()?,
        }
        self.commit(name, contents)
    }

    /// It changes nothing, but fails for a file that the player has protected.
    fn open_to_write(&self, name: &str) -> io::Result<File> {
        OpenOptions::new().read(true).write(true).open(self.path.join(name))
    }

    fn commit(&self, name: &str, contents: &[u8]) -> io::Result<()> {
        self.write_synced(&self.path.join(name), contents)?;
        fs::remove_file(self.journal(name))?;
        sync_name(&self.journal(name));
        Ok(())
    }

    /// Adds whole lines to a file. If that fails, the file is left as it was.
    pub fn append(&self, name: &str, lines: &[u8]) -> io::Result<()> {
        self.claim()?;
        let path = self.path.join(name);
        let mut file = OpenOptions::new().read(true).append(true).create(true).open(&path)?;
        let length = file.metadata()?.len();
        let mut last = [b'\n'];
        if length == 0 {
            sync_name(&path);
        } else {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        let start: &[u8] = if last == [b'\n'] { b"" } else { b"\n" };
        file.write_all(&[start, lines].concat()).and_then(|()| file.sync_all()).inspect_err(|_| {
            // By another handle: Windows does not let one that appends cut the file back.
            let _ = OpenOptions::new().write(true).open(&path).and_then(|it| it.set_len(length));
        })
    }

    /// Copies a file to the first free `NAME.LABEL-N`, takes a `step`, and gives the copy's name. A
    /// step that fails must leave the file as it was: the copy then goes, so retries pile up none.
    fn with_copy(
        &self,
        name: &str,
        label: &str,
        step: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<String> {
        self.claim()?;
        let mut names = (1..).map(|number| format!("{name}.{label}-{number}"));
        let copy = names.find(|copy| !self.has(copy)).unwrap_or_default();
        let path = self.path.join(&copy);
        self.write_whole(&path, File::open(self.path.join(name))?)?;
        step().map(|()| copy).inspect_err(|_| drop(fs::remove_file(path)))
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
        sync_name(path);
        Ok(())
    }
}

/// Makes a file's name durable, or its absence, on the systems where that is a step of its own.
fn sync_name(path: &Path) {
    let _ = path.parent().map(|folder| File::open(folder).and_then(|folder| folder.sync_all()));
}

#[cfg(test)]
#[path = "folder_tests.rs"]
mod tests;

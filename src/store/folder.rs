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
use super::report::{BadLines, Reporter};
use crate::text::{self, Decoded};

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

/// Fails if `contents` are too large to be read again.
pub fn check_size(contents: &[u8]) -> io::Result<()> {
    if contents.len() as u64 > LARGEST_FILE {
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

    /// Those of the files in a folder within this one, even of one that has only its journal so
    /// far.
    pub fn names_in(&self, folder: &str) -> impl Iterator<Item = String> {
        let entries = fs::read_dir(self.path.join(folder)).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        names.filter_map(move |name| match name.strip_suffix(".journal") {
            Some(file) => self.read_journal(&format!("{folder}/{file}")).map(|_| file.into()),
            None => Some(name),
        })
    }

    pub fn remove_keeping_a_copy(&self, name: &str) -> io::Result<()> {
        self.copy_aside(name, "deleted")?;
        let path = self.path.join(name);
        fs::remove_file(&path).map(|()| sync_name(&path))
    }

    /// Reads a text file and reports its faults, without writing. `None` if there is none to read.
    pub fn load<T>(&self, name: &str, parse: fn(String) -> (T, BadLines)) -> Option<T> {
        let text = self.read_text(name);
        let mut text = text.inspect_err(|error| self.report.unreadable(name, error)).ok()??.text;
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

    /// A file's newest whole contents.
    pub fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match self.read_journal(name) {
            Some(journal) => Ok(Some(journal.contents)),
            None => read_if_present(&self.path.join(name), LARGEST_FILE),
        }
    }

    pub fn read_text(&self, name: &str) -> io::Result<Option<Decoded>> {
        self.read(name)?.map(|bytes| text::decode(&bytes)).map(within_limit).transpose()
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
            let copy = self.copy_aside(name, "kept")?;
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

    /// Replaces a file's contents, so that a cut leaves either the old or the new.
    pub fn replace(&self, name: &str, contents: &[u8]) -> io::Result<()> {
        check_size(contents)?;
        self.claim()?;
        // Opened to write too: a file that the player has protected must not be overruled.
        let old = match OpenOptions::new().read(true).write(true).open(self.path.join(name)) {
            Ok(file) => journal::checksum(
                BufReader::new(file.take(LARGEST_FILE)).bytes().map_while(Result::ok),
            ),
            Err(error) if error.kind() == ErrorKind::NotFound => journal::checksum([]),
            Err(error) => return Err(error),
        };
        let header = journal::header(contents, Some(old));
        self.write_whole(&self.journal(name), header.as_bytes().chain(contents))?;
        self.commit(name, contents)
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

    /// Copies a damaged file aside before it is rewritten, and says so.
    pub fn keep_damaged(&self, name: &str) -> io::Result<()> {
        let copy = self.copy_aside(name, "damaged")?;
        self.report.tell(format!("{name} was repaired; the old one is kept as {copy}"));
        Ok(())
    }

    /// Copies a file aside before it is rewritten as UTF-8 from a guess at its encoding, and says
    /// so.
    pub fn keep_original(&self, name: &str) -> io::Result<()> {
        let copy = self.copy_aside(name, "kept")?;
        self.report.tell(format!("{name} is now saved as UTF-8; the old one is kept as {copy}"));
        Ok(())
    }

    /// Copies a file to the first free `NAME.LABEL-N`, and gives that name.
    pub fn copy_aside(&self, name: &str, label: &str) -> io::Result<String> {
        self.claim()?;
        let mut names = (1..).map(|number| format!("{name}.{label}-{number}"));
        let copy = names.find(|copy| !self.path.join(copy).exists()).unwrap_or_default();
        self.write_whole(&self.path.join(&copy), File::open(self.path.join(name))?)?;
        Ok(copy)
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
mod tests {
    use std::sync::mpsc::{self, Receiver};
    use std::time::SystemTime;

    use super::*;

    const OLD: &[u8] = b"old = d4\n";
    const NEW: &[u8] = b"new = 8d6+3\n";

    /// A folder as a cut left it.
    fn after_cut(file: &[u8], journal: &[u8]) -> (tempfile::TempDir, Folder, Receiver<String>) {
        let place = tempfile::tempdir().unwrap();
        let (sender, notices) = mpsc::channel();
        let folder = Folder::new(place.path(), Reporter::new(place.path(), sender, |_| ()));
        fs::write(place.path().join("f"), file).unwrap();
        fs::write(folder.journal("f"), journal).unwrap();
        (place, folder, notices)
    }

    fn whole_journal() -> Vec<u8> {
        let old = journal::checksum(OLD.iter().copied());
        [journal::header(NEW, Some(old)).as_bytes(), NEW].concat()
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
    fn a_cut_before_or_anywhere_in_the_file_leaves_the_new_contents_and_no_trace() {
        let partial = (0..=NEW.len()).map(|length| NEW[..length].to_vec());
        let padded =
            (0..NEW.len()).map(|length| [&NEW[..length], &[0; NEW.len()][length..]].concat());
        for file in partial.chain(padded).chain([OLD.to_vec()]) {
            let (place, folder, notices) = after_cut(&file, &whole_journal());
            assert_eq!(folder.read("f").unwrap().unwrap(), NEW);
            folder.recover("f").unwrap();
            assert_eq!(fs::read(place.path().join("f")).unwrap(), NEW);
            let copies = place.path().read_dir().unwrap().flatten();
            assert_eq!(copies.filter(|it| it.path().file_stem().unwrap() == "f").count(), 1);
            assert_eq!(notices.try_recv().ok(), None);
        }
    }

    #[test]
    fn an_edit_made_after_a_cut_is_kept_aside() {
        let (place, folder, notices) = after_cut(b"edited", &whole_journal());
        folder.recover("f").unwrap();
        assert_eq!(fs::read(place.path().join("f.kept-1")).unwrap(), b"edited");
        assert!(notices.try_recv().unwrap().contains("f.kept-1"));
    }

    #[test]
    fn a_journal_of_format_1_is_applied_and_loses_nothing() {
        const JOURNAL: &[u8] = b"glass-dice journal 1 6439a4424096cc58\nnew = 8d6+3\n";
        for is_newer in [false, true] {
            let (place, folder, notices) = after_cut(OLD, JOURNAL);
            let older = if is_newer { folder.journal("f") } else { place.path().join("f") };
            File::options()
                .write(true)
                .open(older)
                .unwrap()
                .set_modified(SystemTime::UNIX_EPOCH)
                .unwrap();
            folder.recover("f").unwrap();
            let read = |name| fs::read(place.path().join(name)).unwrap();
            assert_eq!([read("f"), read("f.kept-1")], [NEW, OLD]);
            assert_eq!(notices.try_recv().is_ok(), is_newer);
        }
    }

    #[test]
    fn the_journal_of_the_largest_file_is_read_and_a_larger_file_is_not_written() {
        let largest = vec![b'#'; LARGEST_FILE as usize];
        let journal = [journal::header(&largest, Some(0)).as_bytes(), &largest].concat();
        let (_place, folder, _) = after_cut(b"", &journal);
        folder.recover("f").unwrap();
        let refusal = folder.replace("f", &journal).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::FileTooLarge);
        assert!(folder.read("f").unwrap() == Some(largest));
    }
}

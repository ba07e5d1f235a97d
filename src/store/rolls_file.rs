//! When `rolls.txt` is read. Checking each line of a full one would hold up the handheld for many
//! seconds, so only a short one is read at the start.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::folder::Folder;
use super::rolls::NAME;
use super::saved_rolls::SavedRolls;
use crate::sheets::Sheet;

/// In bytes: some 300 rolls.
const LONGEST_READ_AT_ONCE: u64 = 8 << 10;

/// Whether the file of this folder is short enough.
pub fn is_short(folder: &Folder) -> bool {
    folder.length(NAME) <= LONGEST_READ_AT_ONCE
}

#[derive(Default)]
pub struct RollsFile {
    folder: Option<Folder>,
    /// The list of sheets shares them while it is open.
    rolls: OnceCell<Arc<SavedRolls>>,
    reader: Cell<Option<JoinHandle<SavedRolls>>>,
}

impl RollsFile {
    pub fn in_folder(folder: Folder) -> Self {
        let rolls = is_short(&folder).then(|| Arc::new(read(&folder)));
        let rolls = rolls.map(OnceCell::from).unwrap_or_default();
        Self { folder: Some(folder), rolls, ..Self::default() }
    }

    /// Waits until they have been read.
    pub fn get(&self) -> &Arc<SavedRolls> {
        self.rolls.get_or_init(|| {
            let ahead = self.reader.take().and_then(|reader| reader.join().ok());
            ahead.or_else(|| self.folder.as_ref().map(read)).unwrap_or_default().into()
        })
    }

    pub fn get_mut(&mut self) -> &mut SavedRolls {
        self.get();
        Arc::make_mut(self.rolls.get_mut().expect("they have just been read"))
    }

    /// `None` while another thread reads them, which the first call sets going.
    pub fn poll(&self) -> Option<&Arc<SavedRolls>> {
        if let (None, Some(folder)) = (self.rolls.get(), &self.folder) {
            let folder = folder.reader();
            let start = || thread::Builder::new().name("rolls".into()).spawn(move || read(&folder));
            let reader = self.reader.take().or_else(|| start().ok());
            let is_reading = reader.as_ref().is_some_and(|reader| !reader.is_finished());
            self.reader.set(reader);
            if is_reading {
                return None;
            }
        }
        Some(self.get())
    }

    /// Until all have been read, this checks only the sheet's own lines.
    pub fn sheet(&self, heading: &str, part: usize) -> Sheet {
        match (self.rolls.get(), &self.folder) {
            (None, Some(folder)) => {
                let start =
                    |text: String| (SavedRolls::up_to(&text, heading, part), Default::default());
                folder.load(NAME, start).unwrap_or_default().sheet(heading, part)
            }
            _ => self.get().sheet(heading, part),
        }
    }
}

fn read(folder: &Folder) -> SavedRolls {
    folder.load(NAME, SavedRolls::read).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::report::Reporter;

    #[test]
    fn a_long_file_is_read_only_when_all_of_it_is_wanted() {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path();
        let others = "[Other]\nbad\n".to_owned() + &"a = d4\n".repeat(2000);
        let own = |roll: &str| format!("[ mine]\nbad\n{}", format!("b = {roll}\n").repeat(70));
        std::fs::write(path.join(NAME), own("d6") + &others + &own("d8")).unwrap();
        let report = Reporter::new(path, |_| ());
        let file = RollsFile::in_folder(Folder::new(path, report.clone()));
        let sheets = || [0, 1, 2].map(|part| format!("{:?}", file.sheet("Mine", part).rolls));
        let (early, lengths) =
            (sheets(), [0, 1, 2].map(|part| file.sheet("Mine", part).rolls.len()));
        assert_eq!((lengths, report.next_notice()), ([100, 40, 0], None));

        while file.poll().is_none() {
            thread::yield_now();
        }
        assert_eq!((file.get().len(), sheets()), (2140, early));
        assert!(report.next_notice().unwrap().starts_with("rolls.txt line 2"));
    }
}

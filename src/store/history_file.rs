//! `history.jsonl`: one result a line, appended, so that a cut can only spoil the last.
//!
//! When the file has outgrown the history's cap by a quarter it is rewritten. Its first line then
//! holds the tally of the faces of the results that were left out.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::text::BadLine;
use super::{HISTORY_DICE, HISTORY_RECORDS, History, Record};
use crate::dice::Kind;

pub const NAME: &str = "history.jsonl";
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Line<'a> {
    v: u32,
    #[serde(flatten)]
    record: &'a Record,
}

/// What a line may hold besides a record.
#[derive(Serialize, Deserialize)]
struct Envelope {
    v: u32,
    earlier_faces: Option<BTreeMap<Kind, BTreeMap<i32, u32>>>,
}

/// The history as it should be on the card, and how far the file is from that.
#[derive(Default)]
pub struct HistoryFile {
    pub history: History,
    /// Lines that have yet to be appended.
    unwritten: Vec<u8>,
    lines: usize,
    dice: usize,
    /// It has bad lines and no copy yet.
    damaged: bool,
    /// It had bad lines, and is to be rewritten without them.
    stale: bool,
    /// The file could not be read, so it may only be added to.
    unread: bool,
}

fn write_line(file: &mut Vec<u8>, line: &impl Serialize) {
    if serde_json::to_writer(&mut *file, line).is_ok() {
        file.push(b'\n');
    }
}

impl HistoryFile {
    pub fn load(folder: &Folder) -> Self {
        let mut file = Self::default();
        let bytes = folder.read(NAME).unwrap_or_else(|error| {
            folder.notify(format!("Cannot read {NAME}: {error}"));
            file.unread = true;
            None
        });
        let bytes = bytes.unwrap_or_default();
        let lines = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let mut bad = Vec::new();
        for (line, number) in lines.split(|&byte| byte == b'\n').zip(1..) {
            if !line.trim_ascii().is_empty()
                && let Err(cause) = file.read_line(line)
            {
                file.damaged = true;
                bad.push(BadLine { number, cause: cause.into() });
            }
        }
        folder.notify_bad_lines(NAME, &bad);
        file
    }

    fn read_line(&mut self, line: &[u8]) -> Result<(), &'static str> {
        const BROKEN: &str = "it is not a whole record";
        let envelope: Envelope = serde_json::from_slice(line).map_err(|_| BROKEN)?;
        if envelope.v != VERSION {
            return Err("another version of the app wrote it");
        }
        if let Some(kinds) = envelope.earlier_faces {
            for (kind, counts) in kinds {
                counts.iter().for_each(|(&value, &n)| self.history.count(kind, value, n.into()));
            }
            return Ok(());
        }
        let record: Record = serde_json::from_slice(line).map_err(|_| BROKEN)?;
        if !record.dice.iter().all(|die| die.kind.values().contains(&die.value)) {
            return Err("a die shows a face that it does not have");
        }
        self.remember(record);
        Ok(())
    }

    fn remember(&mut self, record: Record) {
        self.lines += 1;
        self.dice += record.dice.len();
        self.history.push(record);
    }

    fn is_overgrown(&self) -> bool {
        self.lines > HISTORY_RECORDS * 5 / 4 || self.dice > HISTORY_DICE * 5 / 4
    }

    pub fn add(&mut self, record: Record) {
        // An overgrown file is about to be rewritten whole. Were lines still queued for it, they
        // would pile up without end on a card that takes no writes.
        if !self.is_overgrown() {
            write_line(&mut self.unwritten, &Line { v: VERSION, record: &record });
        }
        self.remember(record);
    }

    /// Brings the file up to date. After a failure it can be called again.
    pub fn save(&mut self, folder: &Folder) -> io::Result<()> {
        folder.recover(NAME)?;
        if self.damaged {
            folder.keep_aside(NAME)?;
            (self.damaged, self.stale) = (false, true);
        }
        if !self.unread && (self.stale || self.is_overgrown()) {
            folder.replace(NAME, &self.whole())?;
            self.stale = false;
            self.lines = self.history.len();
            self.dice = self.history.iter().map(|record| record.dice.len()).sum();
        } else if !self.unwritten.is_empty() {
            folder.append(NAME, &self.unwritten)?;
            if self.unread {
                (self.lines, self.dice) = (0, 0);
            }
        }
        self.unwritten.clear();
        Ok(())
    }

    fn whole(&self) -> Vec<u8> {
        let mut earlier: BTreeMap<Kind, BTreeMap<i32, u32>> = BTreeMap::new();
        for kind in Kind::ALL {
            for &(value, count) in self.history.faces(kind).counts() {
                earlier.entry(kind).or_default().insert(value, count.min(u32::MAX.into()) as u32);
            }
        }
        for die in self.history.iter().flat_map(Record::fair_dice) {
            let counts = earlier.entry(die.kind).or_default();
            counts.entry(die.value).and_modify(|count| *count = count.saturating_sub(1));
        }
        earlier.retain(|_, counts| counts.values().any(|&count| count > 0));
        let mut file = Vec::new();
        if !earlier.is_empty() {
            write_line(&mut file, &Envelope { v: VERSION, earlier_faces: Some(earlier) });
        }
        for record in self.history.iter().rev() {
            write_line(&mut file, &Line { v: VERSION, record });
        }
        file
    }
}

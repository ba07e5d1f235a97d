//! `history.jsonl`: one result a line, appended, so that a cut can only spoil the last.
//!
//! When the file has outgrown the history's cap by a quarter, or would outgrow what can be read, it
//! is rewritten. Its first line then holds the tally of the faces of the results that were left
//! out.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::folder::{Folder, Keep, LARGEST_FILE};
use super::report::BadLines;
use super::{HISTORY_DICE, HISTORY_RECORDS, History, Record};
use crate::dice::Kind;

pub const NAME: &str = "history.jsonl";
const VERSION: u32 = 1;
/// Twice the record of the most dice that a throw can come to.
const LONGEST_LINE: usize = 128 << 10;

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
    bytes: usize,
    /// Why it is to be copied aside and rewritten.
    keep: Option<Keep>,
    /// A rewrite has failed, so the lines that it holds are not known.
    is_stale: bool,
    /// The file could not be read, so it may only be added to.
    unread: bool,
}

fn write_line(file: &mut Vec<u8>, line: &impl Serialize) {
    if serde_json::to_writer(&mut *file, line).is_ok() {
        file.push(b'\n');
    }
}

/// Only the roll, its dice and its total, for a line whose other fields are spoilt.
fn bare_record(line: &[u8]) -> Option<Record> {
    const KEPT: [&str; 7] = ["roll", "total", "target", "passed", "rigged", "amends", "dice"];
    let mut fields: BTreeMap<String, &RawValue> = serde_json::from_slice(line).ok()?;
    fields.retain(|key, _| KEPT.contains(&key.as_str()));
    serde_json::from_slice(&serde_json::to_vec(&fields).ok()?).ok()
}

impl HistoryFile {
    pub fn load(folder: &Folder) -> Self {
        let mut file = Self::default();
        let bytes = folder.read(NAME).unwrap_or_else(|error| {
            folder.report.unreadable(NAME, &error);
            file.keep = (error.kind() == io::ErrorKind::FileTooLarge).then_some(Keep::TooLarge);
            file.unread = file.keep.is_none();
            None
        });
        let bytes = bytes.unwrap_or_default();
        file.bytes = bytes.len();
        let lines = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let mut bad = BadLines::default();
        for (line, number) in lines.split(|&byte| byte == b'\n').zip(1..) {
            if !line.trim_ascii().is_empty()
                && let Err(cause) = file.read_line(line)
            {
                bad.add(number, cause);
            }
        }
        file.keep = file.keep.or((!bad.is_empty()).then_some(Keep::Damaged));
        folder.report.bad_lines(NAME, &bad);
        file
    }

    fn read_line(&mut self, line: &[u8]) -> Result<(), &'static str> {
        const BROKEN: &str = "it is not a whole record";
        if line.len() > LONGEST_LINE {
            return Err("it is longer than any record");
        }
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
        let record = serde_json::from_slice(line).ok().filter(Record::fits);
        let record = record.or_else(|| bare_record(line)).ok_or(BROKEN)?;
        if !record.dice.iter().all(|die| die.kind.values().contains(&die.value)) {
            return Err("a die shows a face that it does not have");
        }
        self.remember(record.into());
        Ok(())
    }

    fn remember(&mut self, record: Arc<Record>) {
        self.lines += 1;
        self.dice += record.dice.len();
        self.history.push(record);
    }

    fn is_overgrown(&self) -> bool {
        // An append may first have to end the last line.
        let would_not_fit = self.bytes + self.unwritten.len() >= LARGEST_FILE as usize;
        self.lines > HISTORY_RECORDS * 5 / 4
            || self.dice > HISTORY_DICE * 5 / 4
            || (would_not_fit && !self.unwritten.is_empty())
    }

    pub fn add(&mut self, record: Arc<Record>) {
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
        // One that is too large is left alone until there is something to add.
        let keep = self.keep.filter(|it| matches!(it, Keep::Damaged) || !self.unwritten.is_empty());
        if !self.unread && (keep.is_some() || self.is_stale || self.is_overgrown()) {
            let whole = self.whole_within_limit();
            let replaced = folder.replace(NAME, &whole, keep);
            // Once the journal is whole, the copy has been made.
            self.keep.take_if(|_| replaced.is_ok() || folder.has_journal(NAME));
            self.is_stale = replaced.is_err();
            replaced?;
            self.bytes = whole.len();
            self.lines = self.history.len();
            self.dice = self.history.iter().map(|record| record.dice.len()).sum();
        } else if !self.unwritten.is_empty() {
            folder.append(NAME, &self.unwritten)?;
            self.bytes += self.unwritten.len() + 1;
            if self.unread {
                (self.lines, self.dice, self.bytes) = (0, 0, 0);
            }
        }
        self.unwritten.clear();
        Ok(())
    }

    /// Only records far longer than the app's own make the oldest give way.
    fn whole_within_limit(&mut self) -> Vec<u8> {
        loop {
            let whole = self.whole();
            if whole.len() as u64 <= LARGEST_FILE {
                return whole;
            }
            self.history.keep_newest(self.history.len() * 3 / 4);
        }
    }

    fn whole(&self) -> Vec<u8> {
        let mut earlier: BTreeMap<Kind, BTreeMap<i32, u32>> = BTreeMap::new();
        for kind in Kind::ALL {
            for (value, count) in self.history.faces(kind).counts {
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

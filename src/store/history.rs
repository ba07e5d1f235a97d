//! Past results, and the faces rolled so far.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Not;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Details, FaceCounts, FirstResult};
use crate::dice::Kind;

/// The history keeps this many results,
pub const HISTORY_RECORDS: usize = 1000;
/// or fewer, if they would hold more dice than this.
pub const HISTORY_DICE: usize = 20_000;

/// One result.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// Notation.
    pub roll: String,
    pub total: i64,
    /// What the total had to reach.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<i64>,
    /// Where every die is a roll of its own: how many reached the target.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passed: Option<i64>,
    /// Its dice stay out of the statistics.
    pub rigged: bool,
    /// It takes the place of the result before it, as when a modifier is changed after the throw.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub amends: bool,
    pub dice: Vec<RecordedDie>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordedDie {
    pub kind: Kind,
    pub value: i32,
    pub kept: bool,
    /// It was not thrown this time, so the statistics have counted it already.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub held: bool,
}

/// The latest results, and a tally of every fair die, those of forgotten results included.
#[derive(Clone, Debug, Default)]
pub struct History {
    records: VecDeque<(Record, Arc<Details>)>,
    dice: usize,
    faces: BTreeMap<Kind, FaceCounts>,
}

impl Record {
    /// The dice that count for the statistics.
    pub(super) fn fair_dice(&self) -> impl Iterator<Item = &RecordedDie> {
        self.dice.iter().filter(|die| !self.rigged && !self.amends && !die.held)
    }
}

impl History {
    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// The results, newest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Record> + ExactSizeIterator {
        self.records.iter().map(|(record, _)| record)
    }

    /// The result this many before the newest.
    pub fn get(&self, age: usize) -> Option<&Record> {
        self.records.get(age).map(|(record, _)| record)
    }

    pub(crate) fn detailed(&self, age: usize) -> Option<(&Record, &Details)> {
        self.records.get(age).map(|(record, details)| (record, &**details))
    }

    pub fn faces(&self, kind: Kind) -> FaceCounts {
        self.faces.get(&kind).cloned().unwrap_or_else(|| FaceCounts::new(kind))
    }

    pub(super) fn count(&mut self, kind: Kind, value: i32, times: u64) {
        self.faces.entry(kind).or_insert_with(|| FaceCounts::new(kind)).add(value, times);
    }

    /// Forgets older results. Their faces stay counted.
    pub(super) fn keep_newest(&mut self, count: usize) {
        self.records.truncate(count);
        self.dice = self.iter().map(|record| record.dice.len()).sum();
    }

    pub(super) fn push(&mut self, mut record: Record, mut details: Arc<Details>) {
        for die in record.fair_dice() {
            self.count(die.kind, die.value, 1);
        }
        // After a power cut, the result that was carried on with may be missing here.
        let is_amended = |(last, _): &(Record, _)| record.amends && last.dice == record.dice;
        if self.records.front().is_some_and(is_amended)
            && let Some((amended, earlier)) = self.records.pop_front()
        {
            self.dice -= amended.dice.len();
            record.amends = false;
            let Record { roll, total, target, .. } = amended;
            let verdict = earlier.verdict.clone();
            let first =
                earlier.first.clone().unwrap_or(FirstResult { roll, total, target, verdict });
            let is_as_thrown = (first.total, first.target) == (record.total, record.target);
            let details = Arc::make_mut(&mut details);
            (details.first, details.time) = (Some(first).filter(|_| !is_as_thrown), earlier.time);
        }
        self.dice += record.dice.len();
        self.records.push_front((record, details));
        while self.len() > HISTORY_RECORDS || self.dice > HISTORY_DICE {
            self.dice -= self.records.pop_back().map_or(self.dice, |(oldest, _)| oldest.dice.len());
        }
    }
}

//! Past results, and the faces rolled so far.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::{FirstResult, Record};
use crate::dice::{Kind, Tally};

/// The history keeps this many results,
pub const HISTORY_RECORDS: usize = 1000;
/// or fewer, if they would hold more dice than this.
pub const HISTORY_DICE: usize = 20_000;

/// The latest results, and a tally of every fair die, those of forgotten results included.
#[derive(Clone, Debug, Default)]
pub struct History {
    records: VecDeque<Arc<Record>>,
    dice: usize,
    faces: BTreeMap<Kind, Tally>,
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
        self.records.iter().map(Arc::as_ref)
    }

    /// The result this many before the newest.
    pub fn get(&self, age: usize) -> Option<&Record> {
        self.records.get(age).map(Arc::as_ref)
    }

    pub fn faces(&self, kind: Kind) -> Tally {
        self.faces.get(&kind).cloned().unwrap_or_else(|| Tally::new(kind))
    }

    pub(super) fn count(&mut self, kind: Kind, value: i32, times: u64) {
        self.faces.entry(kind).or_insert_with(|| Tally::new(kind)).record(value, times);
    }

    /// Forgets older results. Their faces stay counted.
    pub(super) fn keep_newest(&mut self, count: usize) {
        self.records.truncate(count);
        self.dice = self.iter().map(|record| record.dice.len()).sum();
    }

    pub(super) fn push(&mut self, mut record: Arc<Record>) {
        for die in record.fair_dice() {
            self.count(die.kind, die.value, 1);
        }
        // After a power cut, the result that was carried on with may be missing here.
        let is_amended = |last: &Arc<Record>| record.amends && last.dice == record.dice;
        if self.records.front().is_some_and(is_amended)
            && let Some(amended) = self.records.pop_front()
        {
            self.dice -= amended.dice.len();
            let Record { roll, total, target, verdict, first, time, .. } =
                Arc::unwrap_or_clone(amended);
            let first = first.unwrap_or(FirstResult { roll, total, target, verdict });
            let is_as_thrown = (first.total, first.target) == (record.total, record.target);
            let record = Arc::make_mut(&mut record);
            (record.amends, record.time) = (false, time);
            record.first = Some(first).filter(|_| !is_as_thrown);
        }
        self.dice += record.dice.len();
        self.records.push_front(record);
        while self.len() > HISTORY_RECORDS || self.dice > HISTORY_DICE {
            self.dice -= self.records.pop_back().map_or(self.dice, |oldest| oldest.dice.len());
        }
    }
}

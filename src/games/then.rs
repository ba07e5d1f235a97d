//! What a throw does to a sheet's counters.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::reading::Word;
use crate::text;

/// In place of a verdict's words, for what each further throw changes.
const PUSH: &str = "push";

/// By a counter's name, or by some words of a verdict.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Then(BTreeMap<String, Entry>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number, a formula, or { counter = 1 } for a verdict")]
enum Entry {
    Always(Word),
    If(BTreeMap<String, Word>),
}

impl Then {
    /// Each counter that it can change, with what is added to it.
    pub fn all(&self) -> Vec<(&str, &Word)> {
        self.select(true, |_| true)
    }

    /// Those of every first throw.
    pub fn always(&self) -> Vec<(&str, &Word)> {
        self.select(true, |_| false)
    }

    /// Those of each further throw.
    pub fn of_push(&self) -> Vec<(&str, &Word)> {
        self.select(false, |words| words == PUSH)
    }

    pub fn of_verdict(&self, verdict: &str) -> Vec<(&str, &Word)> {
        self.select(false, |words| words != PUSH && text::has_any_word(verdict, &[words.into()]))
    }

    fn select(&self, always: bool, applies: impl Fn(&str) -> bool) -> Vec<(&str, &Word)> {
        let mut selected = Vec::new();
        for (key, entry) in &self.0 {
            match entry {
                Entry::Always(by) if always => selected.push((key.as_str(), by)),
                Entry::If(all) if applies(key) => {
                    selected.extend(all.iter().map(|(counter, by)| (counter.as_str(), by)));
                }
                _ => {}
            }
        }
        selected
    }
}

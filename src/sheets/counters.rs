//! A character's counters: those of its game's template, and then its own.

use std::collections::BTreeMap;

use super::formulas::{Definition, Formulas};
use super::stats;
use crate::games::template::{CounterKeys, RawCounters};
use crate::games::{GameError, Source, Word, in_written_order};
use crate::text::{self, with_minus};

const MOST_COUNTERS: usize = 32;
/// The most of one that has no `max`.
const LARGEST: i64 = 999_999_999;
/// As a counter's `rest`.
pub const NO_REST: &str = "none";

#[derive(Clone, Debug)]
pub struct Counter {
    /// In lower case.
    pub name: String,
    pub label: String,
    pub value: i64,
    pub min: i64,
    pub max: Option<i64>,
    /// Where it begins, and where a rest puts it back.
    pub start: i64,
    /// The index of the shortest rest that does, and the most by which that moves it.
    pub rest: Option<usize>,
    pub regain: Option<i64>,
    /// As its files have them.
    pub keys: CounterKeys,
    /// The character's file has it.
    pub is_own: bool,
}

/// One whose formulas are known, and have yet to be worked out.
pub(super) struct Defined<'a> {
    name: String,
    label: String,
    keys: CounterKeys,
    is_own: bool,
    source: &'a Source,
    at: usize,
}

impl Counter {
    /// Whether the character has any use for it, as a fighter has none for spell slots.
    pub fn is_in_use(&self) -> bool {
        self.max.is_none_or(|max| max > self.min)
    }

    pub fn is_in_view(&self) -> bool {
        self.is_in_use() && (self.keys.quiet != Some(true) || self.value != self.start)
    }

    pub fn nearest(&self, value: i64) -> i64 {
        value.min(self.max.unwrap_or(LARGEST)).max(self.min)
    }

    pub fn shown(&self) -> String {
        with_minus(self.max.map_or(self.value.to_string(), |max| format!("{}/{max}", self.value)))
    }
}

/// `files` are the template and the character. Formulas then know `NAME` and `NAME.max`.
pub(super) fn define<'a>(
    files: [(&'a Source, &'a RawCounters); 2],
    given: &BTreeMap<String, i64>,
    formulas: &mut Formulas<'a>,
) -> Result<Vec<Defined<'a>>, GameError> {
    let mut all: Vec<Defined> = Vec::new();
    for ((source, counters), is_own) in files.into_iter().zip([false, true]) {
        if let Some(extra) = counters.values().nth(MOST_COUNTERS) {
            let cause = format!("there are at most {MOST_COUNTERS} counters");
            return Err(source.fault_at(extra.span(), cause));
        }
        for (written, raw) in in_written_order(counters) {
            let (at, keys) = (raw.span().start, raw.get_ref().keys());
            let (name, label) = (stats::key(source, at, written)?, text::label_of(written, None));
            let new = Defined { name, label, keys, is_own, source, at };
            match all.iter_mut().find(|old| old.name == new.name) {
                Some(old) => *old = Defined { keys: new.keys.over(old.keys.clone()), ..new },
                None => all.push(new),
            }
        }
    }
    // A character's stat takes the place of the template's counter.
    let is_a_stat = |name: &str| formulas.definitions.contains_key(name);
    all.retain(|it| it.is_own || !is_a_stat(&it.name));
    if let Some(Defined { name, source, at, .. }) = all.iter().find(|it| is_a_stat(&it.name)) {
        return Err(source.fault_at(*at..*at, format!("{name} is the name of a stat already")));
    }
    for &Defined { ref name, ref keys, source, at, .. } in &all {
        let (min, written) =
            (keys.min.unwrap_or(0), |it: &Option<Word>| it.as_ref().map(Word::to_string));
        let most = keys.max.as_ref().map(|_| format!("{name}.max"));
        let value = given.get(name).copied().or(keys.value.map(i64::from));
        let value = value.map_or(format!("{name}.start"), |value| value.to_string());
        let mut within = Some((min.into(), most.clone().unwrap_or(LARGEST.to_string())));
        let start = written(&keys.start).or(most).unwrap_or(min.max(0).to_string());
        let parts = [("", Some(value)), (".max", written(&keys.max)), (".start", Some(start))];
        for (part, formula) in parts.into_iter().chain([(".regain", written(&keys.regain))]) {
            // Only the first part, which is the value, has ends.
            let (table, within) = (&[][..], within.take());
            let definition =
                formula.map(|formula| Definition { formula, table, within, source, at });
            formulas.definitions.extend(definition.map(|it| (format!("{name}{part}"), it)));
        }
    }
    Ok(all)
}

impl Defined<'_> {
    /// `None` if it has a fault, which `formulas` then notes.
    pub fn work_out(self, rests: &[String], formulas: &mut Formulas) -> Option<Counter> {
        let Self { name, label, keys, is_own, source, at } = self;
        let mut part = |part: &str| formulas.value(&format!("{name}{part}"));
        let max = keys.max.as_ref().map(|_| part(".max")).transpose().ok()?;
        let regain = keys.regain.as_ref().map(|_| part(".regain")).transpose().ok()?;
        let (value, start) = (part("").ok()?, part(".start").ok()?);
        // What has neither an end nor a start, such as gold, is not put back.
        let longest = (max.is_some() || keys.start.is_some()).then(|| rests.len() - 1);
        let named = |name: &str| rests.iter().position(|rest| text::fold(rest) == text::fold(name));
        let rest = keys.rest.as_deref().map_or(longest, named);
        if let Some(unknown) =
            keys.rest.as_ref().filter(|it| rest.is_none() && text::fold(it) != NO_REST)
        {
            let cause = format!("{unknown:?} is no rest; give {} or {NO_REST}", rests.join(", "));
            formulas.note(source.fault_at(at..at, cause));
        }
        let (label, min) =
            (keys.label.as_deref().map_or(label, text::tidy), keys.min.unwrap_or(0).into());
        Some(Counter { name, label, value, min, max, start, rest, regain, keys, is_own })
    }
}

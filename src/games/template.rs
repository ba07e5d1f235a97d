//! A character's stats, counters and rolls as TOML has them, in its own file and in a game's
//! `[character]`, which is the template.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::add_ons::RawAddOns;
use super::inputs::RawInput;
use super::kind::RollKind;
use super::reading::Word;
use super::then::Then;

pub type RawStats = BTreeMap<String, Spanned<RawStat>>;
pub type RawCounters = BTreeMap<String, Spanned<RawCounter>>;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Template {
    /// The game's words for the ranks, from the first above none.
    pub ranks: Vec<String>,
    /// The shortest first.
    pub rests: Vec<String>,
    pub stats: RawStats,
    pub counters: RawCounters,
    pub add_ons: RawAddOns,
    pub rolls: Vec<RawSheetRoll>,
    pub weapons: Vec<Weapons>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "expected a whole number, a formula in quotes, or a table of a stat")]
pub enum RawStat {
    Plain(Word),
    Derived(Derived),
    Asked(RawInput),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Derived {
    pub formula: Word,
    /// If there is one, the formula gives a place in it.
    #[serde(default)]
    pub table: Vec<i32>,
    pub label: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a number, or { value = 3, max = 5 }; the other keys are min, start, \
                 label, rest, regain, quiet and cleared_by"
)]
pub enum RawCounter {
    Value(i32),
    Keys(Box<CounterKeys>),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CounterKeys {
    pub value: Option<i32>,
    pub max: Option<Word>,
    pub min: Option<i32>,
    pub start: Option<Word>,
    pub label: Option<String>,
    pub rest: Option<String>,
    pub regain: Option<Word>,
    pub quiet: Option<bool>,
    pub cleared_by: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RawSheetRoll {
    pub name: Spanned<String>,
    pub roll: Option<Spanned<String>>,
    pub from: Option<Spanned<String>>,
    #[serde(default)]
    pub with: BTreeMap<String, Spanned<Word>>,
    pub kind: Option<RollKind>,
    #[serde(default)]
    pub add_ons: Vec<Spanned<String>>,
    pub then: Option<Spanned<Then>>,
    /// In a template: a formula, while which is 0 a character lacks the roll.
    pub when: Option<Spanned<Word>>,
}

/// Those of one kind. A character that takes one gets a copy of the rolls in its file.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapons {
    /// In their texts, `{name}` and `{value}` stand for those of the item.
    pub rolls: Vec<toml::Table>,
    /// The value of each, such as its dice.
    pub items: BTreeMap<String, String>,
}

impl RawCounter {
    pub fn keys(&self) -> CounterKeys {
        match self {
            Self::Value(value) => CounterKeys { value: Some(*value), ..CounterKeys::default() },
            Self::Keys(keys) => (**keys).clone(),
        }
    }
}

impl CounterKeys {
    /// With those of `other` that it lacks.
    pub fn over(self, other: Self) -> Self {
        Self {
            value: self.value.or(other.value),
            max: self.max.or(other.max),
            min: self.min.or(other.min),
            start: self.start.or(other.start),
            label: self.label.or(other.label),
            rest: self.rest.or(other.rest),
            regain: self.regain.or(other.regain),
            quiet: self.quiet.or(other.quiet),
            cleared_by: self.cleared_by.or(other.cleared_by),
        }
    }
}

//! Changes to a character's stats and counters, and to what its rolls make of them.

use toml_edit::{InlineTable, Value};

use super::format::RANKS;
use super::numbers::CounterChange;
use super::sheet::Sheet;
use crate::games::spelling;
use crate::text::{Path, TomlText};

/// Rolls and add-ons go by their index in the sheet. A text is a number or a formula.
#[derive(Clone, Debug)]
pub enum NumberEdit {
    SetStat {
        name: String,
        text: String,
    },
    /// Takes a stat or a counter out of the file. The template's then applies, if it has one.
    Delete(String),
    SetValues {
        changes: Vec<CounterChange>,
        is_step: bool,
    },
    SetCounter {
        name: String,
        key: &'static str,
        text: String,
    },
    SetRank {
        roll: usize,
        rank: usize,
    },
    SetFormula {
        roll: usize,
        input: String,
        text: String,
    },
    /// What each throw of the roll adds to the counter.
    SetThen {
        roll: usize,
        counter: String,
        by: i64,
    },
    SetOnce {
        add_on: usize,
        is_once: bool,
    },
    /// Copies the rolls of one of the template's weapons.
    AddWeapon(String),
}

impl NumberEdit {
    /// Whether it gives the stat or the counter of this name a value.
    pub(super) fn sets(&self, number: &str) -> bool {
        match self {
            Self::SetStat { name, .. } | Self::Delete(name) => name == number,
            Self::SetValues { changes, .. } => changes.iter().any(|it| it.counter == number),
            _ => false,
        }
    }

    pub(super) fn apply(&self, file: &mut TomlText, sheet: &Sheet) {
        let of_roll = |roll: &usize, key: &str| Path::of("rolls").index(*roll).key(key);
        match self {
            Self::SetStat { name, text } => {
                let path = under_heading(file, "stats", name);
                file.set(&path, value_of(text));
            }
            Self::Delete(name) => ["stats", "counters"]
                .into_iter()
                .for_each(|table| file.remove(&file.key_named(&Path::of(table), name))),
            Self::SetValues { changes, .. } => {
                changes.iter().for_each(|it| set_counter(file, &it.counter, "value", it.to.into()));
            }
            Self::SetCounter { name, key, text } => set_counter(file, name, key, value_of(text)),
            Self::SetRank { roll, rank } => set_rank(file, &sheet.rolls[*roll].name, *rank),
            Self::SetFormula { roll, input, text } => {
                file.set(&file.key_named(&of_roll(roll, "with"), input), value_of(text));
            }
            Self::SetThen { roll, counter, by } => {
                let (then, path) =
                    (of_roll(roll, "then"), file.key_named(&of_roll(roll, "then"), counter));
                if *by == 0 { file.withdraw(&then, vec![path]) } else { file.set(&path, *by) }
            }
            Self::SetOnce { add_on, is_once } => {
                let path = file.key_named(&Path::of("add_ons"), &sheet.add_on(*add_on).name);
                set_key(file, &path, ["adds", "once"], (*is_once).into());
            }
            Self::AddWeapon(name) => {
                let all = sheet.game.template.iter().flat_map(|template| &template.weapons);
                let Some((kind, value)) =
                    all.filter_map(|it| Some((it, it.items.get(name)?))).next()
                else {
                    return;
                };
                let filled = |text: &str| text.replace("{name}", name).replace("{value}", value);
                for roll in &kind.rolls {
                    file.push(&Path::of("rolls"), copy_of(&roll.clone().into(), &filled));
                }
            }
        }
    }
}

/// Lists the roll of this name under its rank, and under no other.
pub(super) fn set_rank(file: &mut TomlText, name: &str, rank: usize) {
    for (list, own) in RANKS.map(Path::of).iter().zip(1..) {
        let is_it = |it: &Path| file.value(it).as_str().map(spelling) == Some(spelling(name));
        let places = file.children(list).into_iter().filter(is_it).collect();
        file.withdraw(list, places);
        if own == rank {
            file.push(list, name);
        }
    }
}

fn value_of(text: &str) -> Value {
    text.trim().parse::<i64>().map_or_else(|_| text.into(), Value::from)
}

pub(super) fn under_heading(file: &mut TomlText, table: &str, name: &str) -> Path {
    if !file.has(&Path::of(table)) {
        file.add_heading(table);
    }
    file.key_named(&Path::of(table), name)
}

fn set_counter(file: &mut TomlText, name: &str, key: &str, value: Value) {
    let path = under_heading(file, "counters", name);
    set_key(file, &path, ["value", key], value);
}

/// Sets a key of a table that may be written short, as the bare value of its `main` key.
pub(super) fn set_key(file: &mut TomlText, table: &Path, [main, key]: [&str; 2], value: Value) {
    match file.value(table) {
        Value::InlineTable(_) => file.set(&table.key(key), value),
        _ if key == main => file.set(table, value),
        bare => file.set(table, InlineTable::from_iter([(main, bare), (key, value)])),
    }
}

fn copy_of(value: &toml::Value, filled: &impl Fn(&str) -> String) -> Value {
    match value {
        toml::Value::Table(table) => {
            // As a player would write a roll.
            let mut keys = Vec::from_iter(table);
            let order = ["name", "from", "with", "roll", "kind", "add_ons", "then"];
            keys.sort_by_cached_key(|(key, _)| {
                order.iter().position(|it| it == key).unwrap_or(order.len())
            });
            keys.into_iter().map(|(key, it)| (key, copy_of(it, filled))).collect()
        }
        toml::Value::Array(items) => items.iter().map(|it| copy_of(it, filled)).collect(),
        toml::Value::Integer(number) => (*number).into(),
        other => filled(other.as_str().unwrap_or_default()).into(),
    }
}

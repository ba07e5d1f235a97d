//! A character's stats: those of its game's template, and then its own.

use std::collections::BTreeMap;

use super::formulas::{Definition, Formulas};
use crate::games::template::{RawStat, RawStats};
use crate::games::{GameError, Input, Source, formula, in_written_order};
use crate::text;

/// In one file.
const MOST_STATS: usize = 200;

#[derive(Clone, Debug)]
pub struct Stat {
    /// In lower case.
    pub name: String,
    /// `None` for a step of the template's working, which the player does not see.
    pub label: Option<String>,
    /// `None` if its formula is wrong.
    pub value: Option<i64>,
    /// Empty if the value comes from a table.
    pub formula: String,
    /// The values that the template offers, if it asks the player for one.
    pub input: Option<Input>,
    /// The character's file has it.
    pub is_own: bool,
}

impl Stat {
    /// Whether it is a number to step, and is not worked out from others.
    pub fn is_plain(&self) -> bool {
        self.formula.trim().parse::<i64>().is_ok()
    }

    pub fn shown(&self) -> String {
        let shown =
            |value| self.input.as_ref().map_or(text::with_minus(value), |it| it.shown(value));
        self.value.map_or("wrong".into(), shown)
    }
}

/// The name of a stat or a counter as formulas have it.
pub(super) fn key(source: &Source, at: usize, name: &str) -> Result<String, GameError> {
    let cause =
        || format!("a name is letters, digits and _, and starts with a letter, unlike {name:?}");
    formula::is_a_name(name)
        .then(|| name.to_lowercase())
        .ok_or_else(|| source.fault_at(at..at, cause()))
}

/// `files` are the template and the character. The stats have no values yet.
pub(super) fn define<'a>(
    files: [(&'a Source, &'a RawStats); 2],
    given: &BTreeMap<String, i64>,
    formulas: &mut Formulas<'a>,
) -> Result<Vec<Stat>, GameError> {
    let mut stats: Vec<Stat> = Vec::new();
    for ((source, all), is_own) in files.into_iter().zip([false, true]) {
        if let Some(extra) = all.values().nth(MOST_STATS) {
            return Err(
                source.fault_at(extra.span(), format!("there are at most {MOST_STATS} stats"))
            );
        }
        for (written, raw) in in_written_order(all) {
            let at = raw.span().start;
            let name = key(source, at, written)?;
            let place = stats.iter().position(|stat| stat.name == name);
            let (mut label, mut input) =
                place.map_or((None, None), |it| (stats[it].label.clone(), stats[it].input.clone()));
            let (mut formula, mut table) = match raw.get_ref() {
                RawStat::Plain(word) => {
                    let named = input.as_ref().and_then(|it| it.named(&word.to_string()));
                    (named.map_or(word.to_string(), |value| value.to_string()), &[][..])
                }
                RawStat::Derived(derived) => {
                    label = derived.label.as_deref().map(text::tidy).or(label);
                    (derived.formula.to_string(), &derived.table[..])
                }
                RawStat::Asked(raw) => {
                    let asked =
                        Input::new(written, raw).map_err(|it| source.fault_at(at..at, it))?;
                    label = Some(asked.label.clone());
                    (input.insert(asked).default.to_string(), &[][..])
                }
            };
            if let Some(value) = given.get(&name) {
                (formula, table) = (value.to_string(), &[]);
            }
            let definition =
                Definition { formula: formula.clone(), table, within: None, source, at };
            formulas.definitions.insert(name.clone(), definition);
            let label = label.or(is_own.then(|| text::label_of(written, None)));
            formula.retain(|_| table.is_empty());
            let stat = Stat { name, label, value: None, formula, input, is_own };
            match place {
                Some(place) if stats[place].is_own == is_own => {
                    return Err(source.fault_at(at..at, "each stat needs a name of its own"));
                }
                Some(place) => stats[place] = stat,
                None => stats.push(stat),
            }
        }
    }
    Ok(stats)
}

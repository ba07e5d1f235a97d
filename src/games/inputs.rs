//! The numbers that a player sets before a roll, and how they are written into its notation.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use toml::Spanned;

use super::reading::{Word, in_written_order};
use super::source::{GameError, Source};
use crate::notation::MAX_LENGTH;
use crate::text;

/// Bytes past which no notation is valid. Without it, `writes` could fill megabytes in.
pub const LONGEST_FILLED: usize = 4 * MAX_LENGTH;

/// The value of an optional input that is not set.
const NONE: i64 = 0;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RawInput {
    pub min: Option<i32>,
    pub max: Option<i32>,
    pub values: Vec<i32>,
    pub default: Option<i32>,
    pub writes: Vec<Word>,
    pub label: Option<String>,
    pub shows: Option<String>,
    pub names: Vec<Word>,
    pub takes_damage: bool,
    pub optional: bool,
}

#[derive(Clone, Debug)]
pub struct Input {
    pub name: String,
    pub default: i64,
    /// As the screen calls it.
    pub label: String,
    /// It starts at the total of the last roll of damage.
    pub takes_damage: bool,
    /// If it is optional: its value when it is first set.
    first: Option<i64>,
    min: i64,
    max: i64,
    /// In rising order, if not every number from `min` to `max` is allowed.
    listed: Vec<i64>,
    /// What `$name` stands for at each allowed value, if not for the number.
    writes: Vec<String>,
    /// What the screen says for each allowed value, if not the number.
    names: Vec<String>,
    /// What it writes round the number, which is the `$`.
    shows: Option<String>,
}

fn is_of_a_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

impl Input {
    pub fn is_written_in(&self, notation: &str) -> bool {
        split_at_names(notation).1.any(|(name, _)| name == self.name)
    }

    /// In the order of the file.
    pub(super) fn all(
        source: &Source,
        raw: &BTreeMap<String, Spanned<RawInput>>,
    ) -> Result<Vec<Self>, GameError> {
        let input = |(name, raw): (&String, &Spanned<RawInput>)| {
            Self::new(name, raw.get_ref()).map_err(|cause| source.fault_at(raw.span(), cause))
        };
        in_written_order(raw).into_iter().map(input).collect()
    }

    pub fn new(name: &str, raw: &RawInput) -> Result<Self, String> {
        if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_of_a_name) {
            return Err(format!("name an input with plain letters, digits and _, unlike {name:?}"));
        }
        let listed: Vec<i64> = raw.values.iter().copied().map(i64::from).collect();
        let (min, max) = match (raw.min.zip(raw.max), listed.first().zip(listed.last())) {
            (Some((min, max)), None) if min <= max => (min.into(), max.into()),
            (Some(_), None) => return Err(format!("the min of {name} is above its max")),
            (None, Some((&min, &max))) if listed.is_sorted_by(|a, b| a < b) => (min, max),
            _ => {
                return Err(format!(
                    "{name} needs a min and a max, or else values in rising order"
                ));
            }
        };
        let usual = if listed.is_empty() { 0.clamp(min, max) } else { min };
        let default = raw.default.map_or(usual, i64::from);
        let input = Self {
            label: text::label_of(name, raw.label.as_deref()),
            name: name.into(),
            default: if raw.optional { NONE } else { default },
            first: raw.optional.then_some(default),
            takes_damage: raw.takes_damage,
            min,
            max,
            listed,
            writes: raw.writes.iter().map(Word::to_string).collect(),
            names: raw.names.iter().map(|name| text::tidy(&name.to_string())).collect(),
            shows: raw.shows.as_deref().map(text::tidy),
        };
        let lists = [("writes", input.writes.len()), ("names", input.names.len())];
        let count = input.place(max).map_or(0, |last| last + 1);
        if input.place(default).is_none() {
            Err(format!("the default of {} is not {}", input.name, input.allowed()))
        } else if let Some((key, _)) =
            lists.iter().find(|list| ![0, count].contains(&(list.1 as i64)))
        {
            Err(format!("{} has {count} values, so {key} needs as many entries", input.name))
        } else {
            Ok(input)
        }
    }

    /// Among the allowed values, from 0. `None` if it is not one of them.
    pub(super) fn place(&self, value: i64) -> Option<i64> {
        if self.listed.is_empty() {
            (self.min..=self.max).contains(&value).then(|| value - self.min)
        } else {
            self.listed.binary_search(&value).ok().map(|place| place as i64)
        }
    }

    /// Whether 0 is free to stand for an optional one that is not set, as it does in a roll.
    pub(super) fn can_tell_none(&self) -> bool {
        self.first.is_none() || self.min > NONE
    }

    /// Whether it has a value, which only an optional one may lack.
    pub fn is_set(&self, value: i64) -> bool {
        self.first.is_none() || value != NONE
    }

    /// The allowed value `by` further on. It stops at the ends, but below an optional one is none.
    pub fn stepped(&self, value: i64, by: i32) -> i64 {
        let place = self.place(value).unwrap_or(0) + i64::from(by);
        match self.listed.len() as i64 {
            _ if !self.is_set(value) => self.first.filter(|_| by > 0).unwrap_or(NONE),
            _ if place < 0 && self.first.is_some() => NONE,
            0 => (self.min + place).clamp(self.min, self.max),
            count => self.listed[place.clamp(0, count - 1) as usize],
        }
    }

    /// The same for a player's number, which is `None` while it is not set.
    pub fn step(&self, value: Option<i64>, by: i32) -> Option<i64> {
        let Some(value) = value else { return self.first };
        let goes = self.first.is_some() && value <= self.min && by < 0;
        (!goes).then(|| self.nearest(value + i64::from(by)))
    }

    /// The allowed value that is nearest to `value`.
    pub fn nearest(&self, value: i64) -> i64 {
        let listed = self.listed.iter().copied().min_by_key(|listed| listed.abs_diff(value));
        listed.unwrap_or(value.clamp(self.min, self.max))
    }

    /// Whether it counts far enough for steps of ten to help.
    pub fn is_long(&self) -> bool {
        self.listed.is_empty() && self.names.is_empty() && self.max - self.min > 12
    }

    /// A value as the screen shows it. One that could be negative has its sign.
    pub fn shown(&self, value: i64) -> String {
        if self.is_set(value) { self.in_figures(value) } else { "none".into() }
    }

    /// The same for a value that is known to be set.
    pub fn in_figures(&self, value: i64) -> String {
        let name = self.place(value).and_then(|place| self.names.get(place as usize));
        let number = if self.min < 0 { format!("{value:+}") } else { value.to_string() };
        let number = number.replace('-', "−");
        name.cloned().or(self.shows.as_ref().map(|it| it.replace('$', &number))).unwrap_or(number)
    }

    /// A value as a character's file has it: its word if it has one.
    pub fn in_a_file(&self, value: i64) -> String {
        let name = self.place(value).and_then(|place| self.names.get(place as usize));
        name.filter(|it| it.starts_with(char::is_alphabetic)).cloned().unwrap_or(value.to_string())
    }

    /// The value that the screen has this word for.
    pub fn named(&self, word: &str) -> Option<i64> {
        let place = self.names.iter().position(|name| text::fold(name) == text::fold(word))?;
        Some(self.stepped(self.min, place as i32))
    }

    /// The values that a check should try: the ends, and each that is written differently.
    pub(super) fn telling_values(&self) -> Vec<i64> {
        let listed = self.listed.len().max(self.writes.len()) as i32;
        (0..listed).map(|by| self.stepped(self.min, by)).chain([self.min, self.max]).collect()
    }

    /// For a message.
    pub(super) fn allowed(&self) -> String {
        let listed: Vec<String> = self.listed.iter().map(i64::to_string).collect();
        match listed.is_empty() {
            true => format!("from {} to {}", self.min, self.max),
            false => format!("one of {}", listed.join(", ")),
        }
    }

    fn written(&self, value: i64) -> String {
        let own = self.place(value).and_then(|place| self.writes.get(place as usize));
        own.cloned().unwrap_or_else(|| value.to_string())
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let default = self.first.map_or(self.default.to_string(), |_| "none".into());
        write!(f, "{}: {}, by default {default}", self.name, self.allowed())?;
        let named = self.names.iter().zip(0..).map(|(name, by)| (self.stepped(self.min, by), name));
        named
            .filter(|(value, name)| value.to_string() != **name)
            .try_for_each(|(value, name)| write!(f, "; {value} is {name}"))
    }
}

/// For a message.
pub fn valid_ones(inputs: &[Input]) -> String {
    let each = inputs.iter().map(|input| format!("{} ({})", input.name, input.allowed()));
    match each.collect::<Vec<String>>().join(", ") {
        none if none.is_empty() => "this roll has no inputs".into(),
        all => format!("the inputs are {all}"),
    }
}

/// What comes before the first `$name`, and each name with what follows it, up to any comment.
fn split_at_names(notation: &str) -> (&str, impl Iterator<Item = (&str, &str)>) {
    let mut pieces = notation.split('#').next().unwrap_or_default().split('$');
    let start = pieces.next().unwrap_or_default();
    (start, pieces.map(|it| it.split_at(it.len() - it.trim_start_matches(is_of_a_name).len())))
}

/// `notation` with each `$name` replaced. `values` has one for each input.
pub fn fill_in(notation: &str, inputs: &[Input], values: &[i64]) -> Result<String, String> {
    let (start, names) = split_at_names(notation);
    let mut filled = String::from(start);
    for (name, rest) in names {
        let Some(index) = inputs.iter().position(|input| input.name == name) else {
            let runs_on = inputs.iter().find(|input| name.starts_with(&format!("{}d", input.name)));
            let way_out = runs_on.map(|input| format!("leave a blank after ${}", input.name));
            return Err(format!("${name} is no input; {}", way_out.unwrap_or(valid_ones(inputs))));
        };
        // A target that is not set goes, with its vs.
        match filled.trim_end().strip_suffix("vs").filter(|_| !inputs[index].is_set(values[index]))
        {
            Some(before) => filled.truncate(before.len()),
            None => filled += &inputs[index].written(values[index]),
        }
        filled += rest;
        if filled.len() > LONGEST_FILLED {
            return Err("the roll is too long".into());
        }
    }
    Ok(filled)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_taken_whole_and_not_from_a_comment() {
        let (start, names) = split_at_names("1+$bonus_dice d6+$a # and $bonus");
        assert_eq!((start, names.collect()), ("1+", vec![("bonus_dice", " d6+"), ("a", " ")]));
    }
}

//! The player's settings, and what one row of their table can do.

use super::SETTINGS;
use super::text::{fold, unquote};
use crate::render::Look;

/// Whether the picture is turned by 180°.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rotate {
    /// On a Miyoo, whose panel is mounted upside down.
    #[default]
    Auto,
    On,
    Off,
}

/// Everything that a player can set. [`SETTINGS`] describes each field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub look: Look,
    pub quick: bool,
    pub sound: bool,
    /// 0 to 1.
    pub volume: f32,
    pub rumble: bool,
    pub rotate: Rotate,
    pub full_panel: bool,
    pub governor: bool,
    /// Minutes without a button before the handheld sleeps; 0 is never.
    pub idle_sleep: u32,
}

/// The values that a setting can take. A switch is 0 or 1, and a choice its index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Range {
    Switch,
    Choice(&'static [&'static str]),
    /// With a `step` of 1, only whole numbers.
    Number {
        min: f32,
        max: f32,
        step: f32,
    },
}

/// One row of the table that feeds the panel, `--set`, the stored file and the manual.
#[derive(Debug)]
pub struct Setting {
    pub key: &'static str,
    pub label: &'static str,
    pub group: &'static str,
    pub help: &'static str,
    pub range: Range,
    pub(super) get: fn(&Settings) -> f32,
    pub(super) set: fn(&mut Settings, f32),
}

/// A refused setting. Its message lists the valid keys or values.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    #[error("{0:?} is not of the form KEY=VALUE, as in ior=1.8")]
    Form(String),
    #[error("there is no setting {0:?}; the settings are {keys}", keys = all_keys())]
    Key(String),
    #[error("{key} cannot be {value:?}; use {valid}")]
    Value { key: &'static str, value: String, valid: String },
}

fn all_keys() -> String {
    SETTINGS.iter().map(|setting| setting.key).collect::<Vec<_>>().join(", ")
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            look: Look::default(),
            quick: false,
            sound: true,
            volume: 0.7,
            rumble: true,
            rotate: Rotate::Auto,
            full_panel: true,
            governor: true,
            idle_sleep: 5,
        }
    }
}

impl Settings {
    /// Applies `KEY=VALUE`.
    pub fn assign(&mut self, assignment: &str) -> Result<(), SettingError> {
        self.assign_row(assignment).map(drop)
    }

    /// The same, and gives the row that was set.
    pub(super) fn assign_row(
        &mut self,
        assignment: &str,
    ) -> Result<&'static Setting, SettingError> {
        let (key, value) =
            assignment.split_once('=').ok_or_else(|| SettingError::Form(assignment.into()))?;
        let setting = Setting::named(key)?;
        setting.parse_into(self, value).map(|()| setting)
    }
}

impl Range {
    /// The least value, the greatest, and the step of one press.
    pub fn limits(self) -> (f32, f32, f32) {
        match self {
            Self::Switch => (0.0, 1.0, 1.0),
            Self::Choice(names) => (0.0, names.len() as f32 - 1.0, 1.0),
            Self::Number { min, max, step } => (min, max, step),
        }
    }

    /// The valid values, in words.
    pub fn describe(self) -> String {
        match self {
            Self::Switch => "on or off".into(),
            Self::Choice(names) => {
                let (leading, last) = names.split_at(names.len().saturating_sub(1));
                format!("{} or {}", leading.join(", "), last.concat())
            }
            Self::Number { min, max, step: 1.0 } => format!("a whole number from {min} to {max}"),
            Self::Number { min, max, .. } => format!("a number from {min} to {max}"),
        }
    }

    fn parse(self, text: &str) -> Option<f32> {
        let switch = match text {
            "on" | "true" | "yes" | "1" => Some("on"),
            "off" | "false" | "no" | "0" => Some("off"),
            _ => None,
        };
        match self {
            Self::Switch => switch.map(|word| f32::from(word == "on")),
            Self::Choice(names) => {
                let word = switch.unwrap_or(if text == "colored" { "coloured" } else { text });
                names.iter().position(|&name| name == word).map(|index| index as f32)
            }
            Self::Number { min, max, step } => {
                // No range reaches a thousand, so a comma can only be a decimal point.
                let number: f32 = text.replace(',', ".").parse().ok()?;
                let valid = (min..=max).contains(&number) && (step != 1.0 || number.fract() == 0.0);
                valid.then_some(number.abs())
            }
        }
    }
}

impl Setting {
    /// The row of this key, in any letter case and with `-` or a blank for `_`.
    pub fn named(key: &str) -> Result<&'static Self, SettingError> {
        let plain = fold(unquote(key)).replace(['-', ' '], "_");
        let found = SETTINGS.iter().find(|setting| setting.key == plain);
        found.ok_or_else(|| SettingError::Key(key.trim().into()))
    }

    pub fn value(&self, settings: &Settings) -> f32 {
        (self.get)(settings)
    }

    /// Sets the value, or the nearest one in range.
    pub fn set_value(&self, settings: &mut Settings, value: f32) {
        let (min, max, _) = self.range.limits();
        (self.set)(settings, value.max(min).min(max));
    }

    /// Where the value lies in its range, from 0 to 1.
    pub fn fraction(&self, settings: &Settings) -> f32 {
        let (min, max, _) = self.range.limits();
        (self.value(settings) - min) / (max - min)
    }

    /// Moves by some presses, up or down. Numbers stop at their ends; the rest go round.
    pub fn step(&self, settings: &mut Settings, presses: i32) {
        let (_, max, step) = self.range.limits();
        let moved = self.value(settings) + presses as f32 * step;
        let value = match self.range {
            Range::Number { .. } => (moved * 100.0).round() / 100.0 + 0.0,
            _ => moved.rem_euclid(max + 1.0),
        };
        self.set_value(settings, value);
    }

    /// The value as the panel shows it and `--set` takes it.
    pub fn text(&self, settings: &Settings) -> String {
        let value = self.value(settings);
        match self.range {
            Range::Switch => if value == 0.0 { "off" } else { "on" }.into(),
            Range::Choice(names) => names[value as usize].into(),
            Range::Number { .. } => value.to_string(),
        }
    }

    /// The value in TOML.
    pub(super) fn literal(&self, settings: &Settings) -> String {
        match self.range {
            Range::Switch => (self.value(settings) != 0.0).to_string(),
            Range::Choice(_) => format!("\"{}\"", self.text(settings)),
            Range::Number { .. } => self.text(settings),
        }
    }

    pub(super) fn parse_into(&self, to: &mut Settings, text: &str) -> Result<(), SettingError> {
        let value = self.range.parse(&fold(unquote(text))).ok_or_else(|| SettingError::Value {
            key: self.key,
            value: unquote(text).into(),
            valid: self.range.describe(),
        })?;
        self.set_value(to, value);
        Ok(())
    }
}

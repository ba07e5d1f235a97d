//! One row of the schema, and what it can do with its value.

use super::layers::Layer;
use super::values::Settings;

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

/// One row of the schema that feeds the panel, `--set`, the stored file and the manual.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub key: &'static str,
    pub label: &'static str,
    pub group: &'static str,
    pub help: &'static str,
    pub range: Range,
    pub(super) place: Place,
}

/// Where in [`Settings`] a value is kept.
#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    Field { get: fn(&Settings) -> f32, set: fn(&mut Settings, f32) },
    Layer(Layer),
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

    pub(super) fn parse(self, text: &str) -> Option<f32> {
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
                // Adding zero turns -0 into 0.
                valid.then_some(number + 0.0)
            }
        }
    }
}

impl Setting {
    pub fn value(&self, settings: &Settings) -> f32 {
        match self.place {
            Place::Field { get, .. } => get(settings),
            Place::Layer(layer) => settings.look.layers.is_on(layer).into(),
        }
    }

    /// Sets the value, or the nearest one in range.
    pub fn set_value(&self, settings: &mut Settings, value: f32) {
        let (min, max, _) = self.range.limits();
        let value = value.max(min).min(max);
        match self.place {
            Place::Field { set, .. } => set(settings, value),
            Place::Layer(layer) => settings.look.layers.switch(layer, value >= 0.5),
        }
    }

    /// Moves by some presses, up or down. Numbers stop at their ends; the rest go round.
    pub fn step(&self, settings: &mut Settings, presses: i32) {
        let (_, max, step) = self.range.limits();
        let moved = self.value(settings) + presses as f32 * step;
        let value = match self.range {
            // To hundredths, so that steps do not drift. Adding zero turns -0 into 0.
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
    pub(crate) fn literal(&self, settings: &Settings) -> String {
        match self.range {
            Range::Switch => (self.value(settings) != 0.0).to_string(),
            Range::Choice(_) => format!("\"{}\"", self.text(settings)),
            Range::Number { .. } => self.text(settings),
        }
    }
}

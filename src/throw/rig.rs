//! Rigging: which values `RAYLIB_MMF_RIG` asks for.

use std::str::FromStr;
use std::{fmt, iter};

use crate::notation::{Roll, Sides};

/// The values that the first throw of a roll must show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Rig {
    /// No value: throws are fair.
    #[default]
    Fair,
    /// Every die shows this, or the nearest value that it has.
    All(i32),
    /// One value for each die in the order written, a percentile pair counting as one die.
    Each(Vec<i32>),
}

/// Text that is not a rig.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{name} cannot be {0:?}: give a value such as 6, one for each die such as 6,6,1, \
     or `on` to choose with B; unset it for fair play",
    name = Rig::VARIABLE
)]
pub struct RigError(String);

impl Rig {
    pub const VARIABLE: &str = "RAYLIB_MMF_RIG";

    /// Reads [`Self::VARIABLE`]. `None` means that it is unset, and rig mode is off.
    pub fn from_env() -> Result<Option<Self>, RigError> {
        std::env::var_os(Self::VARIABLE).map(|text| text.to_string_lossy().parse()).transpose()
    }

    /// The next in the cycle of the B button: fair, 1, 2 and so on to `highest`, and fair again.
    pub fn next(&self, highest: i32) -> Self {
        match *self {
            Self::All(value) if value < highest => Self::All(value + 1),
            Self::All(_) => Self::Fair,
            _ => Self::All(1),
        }
    }

    /// What each physical die of the first throw must show, by id. Those past the end are fair.
    pub(super) fn targets(&self, roll: &Roll) -> Vec<i32> {
        let mut wishes: Box<dyn Iterator<Item = i32>> = match self {
            Self::Fair => return Vec::new(),
            Self::All(value) => Box::new(iter::repeat(*value)),
            Self::Each(values) => Box::new(values.iter().copied()),
        };
        let mut targets: Vec<i32> = Vec::new();
        for dice in roll.terms() {
            for _ in 0..dice.count {
                let Some(mut wish) = wishes.next() else { return targets };
                // No d66 is under 11, so such a wish is for its first die, and the next for its
                // second.
                if dice.sides == Sides::D66 && wish <= 6 {
                    wish = 10 * wish.max(1) + wishes.next().unwrap_or(wish).clamp(1, 6);
                }
                targets.extend(dice.showing(wish.into()));
            }
        }
        targets
    }
}

impl FromStr for Rig {
    type Err = RigError;

    fn from_str(text: &str) -> Result<Self, RigError> {
        let number = |word: &str| {
            let is_number = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
            // Only a number too large to hold fails here, and that means the highest face.
            is_number.then(|| word.parse().unwrap_or(i32::MAX))
        };
        let trimmed = text.trim();
        let rig = if trimmed.is_empty() || trimmed.eq_ignore_ascii_case("on") {
            Some(Self::Fair)
        } else if trimmed.contains(',') {
            // A list may also name a Fate die's blank and minus, as 0 and -1.
            let entry = |word: &str| if word == "-1" { Some(-1) } else { number(word) };
            trimmed.split(',').map(str::trim).map(entry).collect::<Option<_>>().map(Self::Each)
        } else {
            number(trimmed).map(|value| if value == 0 { Self::Fair } else { Self::All(value) })
        };
        rig.ok_or_else(|| RigError(text.to_owned()))
    }
}

/// The text that parses back to this rig.
impl fmt::Display for Rig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fair => f.write_str("on"),
            Self::All(value) => write!(f, "{value}"),
            Self::Each(values) => {
                f.write_str(&values.iter().map(i32::to_string).collect::<Vec<_>>().join(","))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_documented_forms_parse() {
        for text in ["", " ", "on", "ON", "0", "00"] {
            assert_eq!(text.parse(), Ok(Rig::Fair), "{text:?}");
        }
        assert_eq!(" 20\r".parse(), Ok(Rig::All(20)));
        assert_eq!("99999999999999999999".parse(), Ok(Rig::All(i32::MAX)));
        assert_eq!("6, 6,1".parse(), Ok(Rig::Each(vec![6, 6, 1])));
        assert_eq!("-1,0,1".parse::<Rig>().unwrap().to_string(), "-1,0,1");
    }

    #[test]
    fn other_text_is_refused_by_name() {
        for text in ["off", "six", "-1", "+6", "6.0", "6 6", "6,", ",6", "6,,1", "6,-2", "６"] {
            let message = text.parse::<Rig>().unwrap_err().to_string();
            assert!(message.contains(Rig::VARIABLE) && message.contains(text), "{message}");
        }
    }

    #[test]
    fn a_value_too_large_means_the_highest() {
        let roll = "d2+d10+d20+dF+d%+d37+d66+d1000".parse().unwrap();
        assert_eq!(Rig::All(1500).targets(&roll), [2, 10, 20, 1, 0, 0, 30, 7, 6, 6, 0, 0, 0]);
    }

    #[test]
    fn a_d66_takes_a_whole_value_or_one_for_each_die() {
        let roll = "3d66".parse().unwrap();
        assert_eq!(Rig::Each(vec![35, 2, 4]).targets(&roll), [3, 5, 2, 4]);
    }

    #[test]
    fn the_button_cycles_through_every_value_and_back_to_fair() {
        let cycle = std::iter::successors(Some(Rig::Fair), |rig| Some(rig.next(2)));
        assert!(cycle.take(4).eq([Rig::Fair, Rig::All(1), Rig::All(2), Rig::Fair]));
    }
}

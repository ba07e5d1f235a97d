//! What a roll is for, which decides what X and Y do.

use serde::{Deserialize, Serialize};

use crate::notation::{Roll, Sides};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RollKind {
    #[default]
    Plain,
    /// It may have advantage or disadvantage.
    Check,
    /// It may be a critical.
    Damage,
    /// Its dice are held between throws, until the next player's turn.
    Turn,
}

impl RollKind {
    /// What plain notation is probably for.
    pub fn likely(roll: &Roll) -> Self {
        let terms = || roll.terms().iter();
        if terms().any(|term| term.hits.is_some()) {
            Self::Plain
        } else if roll.target().is_some()
            || terms().any(|term| matches!(term.sides, Sides::D20 | Sides::Percent))
        {
            Self::Check
        } else if roll.separate_rolls().is_none()
            && !terms().any(|term| matches!(term.sides, Sides::Coin | Sides::Fate | Sides::D66))
        {
            Self::Damage
        } else {
            Self::Plain
        }
    }
}

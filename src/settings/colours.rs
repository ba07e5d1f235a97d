//! The colour that the player has given each kind of die.

use crate::dice::{Hue, Kind};

/// A roll that must tell dice of one kind apart gives some of them other colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colours([Hue; Kind::COUNT]);

impl Default for Colours {
    fn default() -> Self {
        Self(Kind::ALL.map(Hue::of))
    }
}

impl Colours {
    pub fn of(&self, kind: Kind) -> Hue {
        self.0[index(kind)]
    }

    pub fn set(&mut self, kind: Kind, hue: Hue) {
        self.0[index(kind)] = hue;
    }
}

/// The dice of a percentile value share a colour.
fn index(kind: Kind) -> usize {
    match kind {
        Kind::Hundreds | Kind::Units => Kind::Tens as usize,
        _ => kind as usize,
    }
}

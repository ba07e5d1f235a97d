//! What sets a die apart from others of its kind: its colour, and what is printed on it.

use std::sync::Arc;

use super::{Hue, Kind};

/// One face of a die that a game has given faces of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnFace {
    /// Empty for a blank.
    pub text: String,
    /// What it adds to a total.
    pub value: i64,
}

/// In the order of the numbers that they stand in for.
pub type OwnFaces = Arc<[OwnFace]>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Printing {
    #[default]
    Numerals,
    /// Only for a d6.
    Pips,
    /// Any further faces keep their numerals, as the 10 of a d9 does.
    Own(OwnFaces),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Style {
    /// As `0xRRGGBB`.
    pub colour: u32,
    pub printing: Printing,
}

impl From<Hue> for Style {
    fn from(hue: Hue) -> Self {
        Self { colour: hue.rgb(), printing: Printing::Numerals }
    }
}

impl Printing {
    /// The face that stands in for this value of the bare die, if one does.
    pub fn own_face(&self, kind: Kind, value: i32) -> Option<&OwnFace> {
        let Self::Own(faces) = self else { return None };
        faces.get(usize::try_from(value - kind.range().start()).ok()?)
    }

    /// The face with this value, in words. A blank of a game's own is empty.
    pub fn text(&self, kind: Kind, value: i32) -> String {
        self.own_face(kind, value).map_or_else(|| kind.badge(value), |face| face.text.clone())
    }
}

//! The handheld's buttons, and their names in scripts, on screen and on a keyboard.

use std::str::FromStr;

use crate::table::table;

table! {
    /// Each with its name in a script, its label on screen, and its key in the window.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Button: [&'static str; 3] {
        A      => ["A", "A", "Space"],
        B      => ["B", "B", "B"],
        X      => ["X", "X", "X"],
        Y      => ["Y", "Y", "Y"],
        Up     => ["UP", "↑", "↑"],
        Down   => ["DOWN", "↓", "↓"],
        Left   => ["LEFT", "←", "←"],
        Right  => ["RIGHT", "→", "→"],
        L1     => ["L1", "L1", "Q"],
        L2     => ["L2", "L2", "Z"],
        R1     => ["R1", "R1", "E"],
        R2     => ["R2", "R2", "C"],
        Start  => ["START", "START", "Enter"],
        Select => ["SELECT", "SELECT", "Tab"],
        Menu   => ["MENU", "MENU", "Esc"],
        Power  => ["POWER", "POWER", ""],
        /// Any other key, such as volume. It does nothing but keep Menu from quitting.
        Other  => ["", "", ""],
    }
}

/// A word that names no button.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no button {0:?}; the buttons are {names}", names = Button::ALL.map(Button::name).join(" ").trim())]
pub struct UnknownButton(String);

impl Button {
    /// The name in a script.
    pub fn name(self) -> &'static str {
        self.row()[0]
    }

    /// As hints and help show it.
    pub fn label(self, on_keyboard: bool) -> &'static str {
        self.row()[1 + usize::from(on_keyboard)]
    }

    pub(crate) fn is_shoulder(self) -> bool {
        matches!(self, Self::L1 | Self::L2 | Self::R1 | Self::R2)
    }

    /// 1 for the button of a pair that means more or onwards, and -1 for the other.
    pub(crate) fn sign(self) -> i32 {
        if matches!(self, Self::Down | Self::Left | Self::L1 | Self::L2) { -1 } else { 1 }
    }
}

impl FromStr for Button {
    type Err = UnknownButton;

    fn from_str(word: &str) -> Result<Self, UnknownButton> {
        let named = Self::ALL.into_iter().find(|button| button.name().eq_ignore_ascii_case(word));
        named.filter(|_| !word.is_empty()).ok_or_else(|| UnknownButton(word.to_owned()))
    }
}

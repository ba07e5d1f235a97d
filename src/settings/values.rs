//! The values of all the settings, and their defaults.

use super::colours::Colours;
use super::look::Look;

/// Whether the picture is turned by 180°.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rotate {
    /// On a Miyoo, whose panel is mounted upside down.
    #[default]
    Auto,
    On,
    Off,
}

/// Everything that a player can set. [`SETTINGS`](super::SETTINGS) describes each field.
///
/// Each new setting adds a field here or to [`Look`], so build both on their defaults.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub look: Look,
    pub colours: Colours,
    /// The camera eases in on a result of up to three dice.
    pub close_up: bool,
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

impl Default for Settings {
    fn default() -> Self {
        Self {
            look: Look::default(),
            colours: Colours::default(),
            close_up: true,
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

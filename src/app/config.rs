//! How the app starts.

use crate::raster::Size;
use crate::sheets::Selection;
use crate::throw::Rig;

#[derive(Clone, Debug)]
pub struct Config {
    pub size: Size,
    pub seed: u64,
    /// The roll to open with, in place of the last one.
    pub roll: Option<Selection>,
    pub throw_at_once: bool,
    /// `Some` turns on rig mode.
    pub rig: Option<Rig>,
    pub show_fps: bool,
    /// Hints and help name the window's keys, in place of the handheld's buttons.
    pub keyboard_labels: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            size: Size::new(752, 560),
            seed: 0,
            roll: None,
            throw_at_once: false,
            rig: None,
            show_fps: false,
            keyboard_labels: false,
        }
    }
}

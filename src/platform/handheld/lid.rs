//! The Flip's lid.
//!
//! Its sensor can read closed around boot, or beside a magnet, and must never leave the player with
//! a dead screen. So only a change from open to closed counts, and a button inside the shell
//! overrules it.

use crate::button::Button;
use crate::platform::Machine;

const SENSOR: &str = "sys/devices/soc0/soc/soc:hall-mh248/hallvalue";

/// Whether the sensor reads open, if there is one and it answers.
pub fn reads_open(machine: &Machine) -> Option<bool> {
    match machine.read(SENSOR)?.bytes().next()? {
        b'0' => Some(false),
        b'1' => Some(true),
        _ => None,
    }
}

pub struct Lid {
    /// The last answer of the sensor.
    reading: Option<bool>,
    is_open: bool,
}

impl Lid {
    /// `None` on a model without a lid. Whoever has just started the app has the lid open.
    pub fn find(machine: &Machine) -> Option<Self> {
        machine.path(SENSOR).exists().then(|| Self { reading: reads_open(machine), is_open: true })
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn poll(&mut self, machine: &Machine) {
        let reading = reads_open(machine);
        match (self.reading, reading) {
            (Some(true), Some(false)) => self.is_open = false,
            (_, Some(true) | None) => self.is_open = true,
            (_, Some(false)) => {}
        }
        self.reading = reading.or(self.reading);
    }

    /// Takes a press. Power, shoulders and volume keys lie outside, where a pocket presses them.
    pub fn press(&mut self, button: Button) {
        self.is_open |= !button.is_shoulder() && !matches!(button, Button::Power | Button::Other);
    }
}

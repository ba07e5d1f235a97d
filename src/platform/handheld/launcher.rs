//! Living beside a launcher: the flags that it keeps in `/tmp`, its switch for vibration, and the
//! buttons that make it draw.

use std::fs::{self, File};
use std::path::PathBuf;

use crate::button::Button;
use crate::platform::machine::Launcher;
use crate::platform::{Input, Machine};

/// The loop of MinUI, and of legacy MiniUI, powers off when an app ends and its flag is gone.
const KEEP_RUNNING: [&str; 2] = ["tmp/minui_exec", "tmp/miniui_exec"];
/// Spruce's, for as long as it sleeps. It stops only its emulators, and leaves the buttons live.
const SCREEN_BLANKED: &str = "tmp/screen_blanked";
/// Tells Onion that the app shows the battery. Otherwise it draws a low one into the first page.
const SHOWS_BATTERY: &str = "tmp/hasBatteryDisplay";
/// Onion's strength of vibration, from 0 for none. Without it, the flag of older versions counts.
const ONION_VIBRATION: &str = "mnt/SDCARD/.tmp_update/config/vibration";
const ONION_NO_VIBRATION: &str = "mnt/SDCARD/.tmp_update/config/.noVibration";
const SPRUCE_SETTINGS: &str = "mnt/SDCARD/Saves/spruce/spruce-config.json";
const SPRUCE_VIBRATION: &str = "/menuOptions/System Settings/rumbleIntensity/selected";

/// Whether the player has switched vibration off in the launcher's settings.
pub fn forbids_vibration(machine: &Machine) -> bool {
    match machine.launcher() {
        Launcher::MinUi => false,
        Launcher::Onion => match machine.read(ONION_VIBRATION) {
            Some(strength) => strength == "0",
            None => machine.path(ONION_NO_VIBRATION).exists(),
        },
        Launcher::Other => machine
            .read(SPRUCE_SETTINGS)
            .and_then(|text| serde_json::from_str::<serde_json::Value>(&text).ok())
            .is_some_and(|all| all.pointer(SPRUCE_VIBRATION).is_some_and(|it| it == "Off")),
    }
}

/// Has MinUI power off as soon as the app has ended.
pub fn power_off_on_exit(machine: &Machine) {
    for flag in KEEP_RUNNING {
        let _ = fs::remove_file(machine.path(flag));
    }
}

/// Follows whether the launcher has blanked the screen.
pub struct Blanking {
    flag: PathBuf,
    /// A flag that was there at the start is left over: the player has just used the menu.
    is_left_over: bool,
    is_flagged: bool,
}

impl Blanking {
    pub fn find(machine: &Machine) -> Option<Self> {
        let flag = machine.is_miyoo().then(|| machine.path(SCREEN_BLANKED))?;
        let is_flagged = flag.exists();
        Some(Self { flag, is_left_over: is_flagged, is_flagged })
    }

    pub fn is_blank(&self) -> bool {
        self.is_flagged && !self.is_left_over
    }

    /// Returns whether the launcher has woken since the last call.
    pub fn poll(&mut self) -> bool {
        let was_flagged = std::mem::replace(&mut self.is_flagged, self.flag.exists());
        self.is_left_over &= self.is_flagged;
        was_flagged && !self.is_flagged
    }
}

/// Keeps Onion's battery icon off the screen for as long as it lives.
pub struct BatteryClaim(PathBuf);

impl BatteryClaim {
    /// `None` under another launcher, or if the flag is someone else's.
    pub fn make(machine: &Machine) -> Option<Self> {
        let is_onion = machine.is_miyoo() && machine.launcher() == Launcher::Onion;
        let flag = is_onion.then(|| machine.path(SHOWS_BATTERY))?;
        File::create_new(&flag).ok().map(|_| Self(flag))
    }
}

impl Drop for BatteryClaim {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

/// Watches for what makes a launcher draw into our pages, such as its bars for volume and
/// brightness.
#[derive(Default)]
pub struct Overlays {
    held: Vec<Button>,
}

impl Overlays {
    /// Returns whether the launcher may be drawing, or have just stopped.
    pub fn follow(&mut self, input: Input) -> bool {
        let was_drawing = self.holds_launcher_keys();
        match input {
            Input::Button(button, down) => {
                self.held.retain(|&held| held != button);
                self.held.extend(down.then_some(button));
                was_drawing
                    || self.holds_launcher_keys()
                    || matches!(button, Button::Other | Button::Power)
            }
            Input::KeysLost => {
                self.held.clear();
                was_drawing
            }
            other => other == Input::Resumed,
        }
    }

    fn holds_launcher_keys(&self) -> bool {
        let holds = |button: Button| self.held.contains(&button);
        let shoulder = self.held.iter().any(|button| button.is_shoulder());
        holds(Button::Menu) || (shoulder && (holds(Button::Select) || holds(Button::Start)))
    }
}

//! Living beside a launcher: the flags that it keeps in `/tmp`, and the buttons that make it draw.

use std::fs::{self, File};
use std::path::PathBuf;

use crate::app::Button;
use crate::platform::machine::Launcher;
use crate::platform::{Input, Machine};

/// The loop of MinUI, and of legacy MiniUI, powers off when an app ends and its flag is gone.
const KEEP_RUNNING: [&str; 2] = ["tmp/minui_exec", "tmp/miniui_exec"];
/// Spruce's, for as long as it sleeps. It stops only its emulators, and leaves the buttons live.
const SCREEN_BLANKED: &str = "tmp/screen_blanked";
/// Tells Onion that the app shows the battery. Otherwise it draws a low one into the first page.
const SHOWS_BATTERY: &str = "tmp/hasBatteryDisplay";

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
    is_blank: bool,
}

impl Blanking {
    pub fn find(machine: &Machine) -> Option<Self> {
        let flag = machine.is_miyoo().then(|| machine.path(SCREEN_BLANKED))?;
        Some(Self { is_left_over: flag.exists(), is_blank: false, flag })
    }

    pub fn is_blank(&self) -> bool {
        self.is_blank
    }

    pub fn poll(&mut self) {
        let is_flagged = self.flag.exists();
        self.is_left_over &= is_flagged;
        self.is_blank = is_flagged && !self.is_left_over;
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

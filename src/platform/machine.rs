//! The machine that we run on: where its device files are, and what it is.

use std::env;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

/// Names a folder that stands in for `/`, with its own `dev`, `proc`, `sys` and `tmp`.
const ROOT_VARIABLE: &str = "GLASS_DICE_ROOT";

/// The menu that started us, as far as it changes what we do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Launcher {
    /// MinUI or legacy MiniUI, which leave lid, Power and idleness to the app.
    MinUi,
    Onion,
    Other,
}

/// A tree of device files: the real one, or a mock.
#[derive(Clone, Debug)]
pub struct Machine {
    root: PathBuf,
}

impl Machine {
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    pub fn from_environment() -> Self {
        Self::at(folder_in(ROOT_VARIABLE).unwrap_or_else(|| "/".into()))
    }

    /// Where the file that the device knows as `/path` is.
    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    /// The text of a small file, trimmed.
    pub fn read(&self, path: &str) -> Option<String> {
        fs::read_to_string(self.path(path)).ok().map(|text| text.trim().to_owned())
    }

    /// Writes to a control file that exists. The kernel may refuse, which is let go.
    pub(super) fn write(&self, path: &str, value: &str) {
        let file = File::options().write(true).truncate(true).open(self.path(path));
        let _ = file.and_then(|mut file| file.write_all(value.as_bytes()));
    }

    /// Whether this is one of the Miyoo Mini family. On anything else the same GPIO numbers mean
    /// other things, so only this lets us touch backlight, motor or clock.
    pub fn is_miyoo(&self) -> bool {
        self.path("proc/mi_modules").is_dir()
            || self.read("sys/class/input/event0/device/name").as_deref() == Some("soc:gpio_keys")
    }

    /// Whether the app belongs in a window. Linux tells by its variables. Any other system is a
    /// desktop, unless a mock stands in for it.
    pub(crate) fn has_desktop(&self) -> bool {
        if !cfg!(target_os = "linux") {
            return self.root == Path::new("/");
        }
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        let has_session = ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(is_set);
        cfg!(not(target_arch = "arm")) && has_session && !self.is_miyoo()
    }

    pub fn launcher(&self) -> Launcher {
        let onion_marks =
            ["tmp/screen_resolution", "tmp/percBat", "mnt/SDCARD/.tmp_update/onionVersion"];
        if folder_in("USERDATA_PATH").is_some() {
            Launcher::MinUi
        } else if onion_marks.iter().any(|mark| self.path(mark).exists()) {
            Launcher::Onion
        } else {
            Launcher::Other
        }
    }

    /// The usual place of the player's files.
    pub fn data_folder(&self) -> PathBuf {
        let beside_binary = || Some(env::current_exe().ok()?.parent()?.to_owned());
        let named = |parent: PathBuf| parent.join("glass-dice");
        let is_handheld = cfg!(target_arch = "arm") || self.is_miyoo();
        folder_in("USERDATA_PATH")
            .map(named)
            .or_else(|| is_handheld.then(beside_binary).flatten())
            .or_else(|| choose_native_strategy().ok().map(|folders| named(folders.data_dir())))
            .or_else(beside_binary)
            .unwrap_or_else(|| Path::new(".").to_owned())
    }
}

fn folder_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

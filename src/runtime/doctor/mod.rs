//! What the app finds on this machine, in words. Looking changes nothing.

mod folder;
#[cfg(target_os = "linux")]
mod linux;

use std::env::consts::ARCH;
use std::path::Path;

use crate::platform::{Machine, sound};
use crate::raster::kernel;
#[cfg(target_os = "linux")]
use linux::findings;

/// A subject, and what is known of it.
type Finding = (&'static str, String);

/// A report of one line a subject, for the player's files in `data_folder`.
pub fn examine(machine: &Machine, data_folder: &Path, full_panel: bool) -> String {
    let mut all = vec![("version", format!("glass-dice {}, {ARCH}", env!("CARGO_PKG_VERSION")))];
    all.extend(findings(machine, full_panel));
    all.push(("sound", sound::describe(machine)));
    all.push(("data folder", folder::describe(data_folder)));
    let line = |(subject, finding): Finding| {
        let finding = if finding.is_empty() { "unknown" } else { &finding };
        format!("{:13}{finding}\n", format!("{subject}:"))
    };
    all.into_iter().map(line).collect()
}

#[cfg(not(target_os = "linux"))]
fn findings(machine: &Machine, _full_panel: bool) -> Vec<Finding> {
    let screen = if machine.has_desktop() { "a window" } else { "none" };
    vec![
        ("system", format!("{}, {} cores", std::env::consts::OS, cores())),
        ("model", "not a Miyoo".into()),
        ("screen", screen.into()),
        neon(),
    ]
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn neon() -> Finding {
    match kernel::neon_selected() {
        true => ("NEON", "in use".into()),
        false => ("NEON", "not in use: the portable kernels draw".into()),
    }
}

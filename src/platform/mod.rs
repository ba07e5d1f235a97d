//! The drivers: screens, buttons, lid, battery, sound and rumble, behind one [`Platform`] trait.

mod entropy;
pub(crate) mod fbdev;
pub(crate) mod handheld;
mod interface;
mod machine;
mod memory;
mod signals;
pub(crate) mod sound;
mod swapchain;
#[cfg(not(target_arch = "arm"))]
mod window;

pub use entropy::fresh_seed;
pub use handheld::board::ClockGuard;
pub use interface::{
    Cue, DEFAULT_SIZE, Input, LARGEST, Painter, Platform, PlatformError, SMALLEST, ScreenWish,
    Shown, Traits, nearest_supported,
};
pub(crate) use machine::Launcher;
pub use machine::Machine;
pub use memory::Memory;
pub use sound::{Click, Recorder};

pub use crate::ui::Battery;

#[doc(hidden)]
pub use crate::runtime::{FrameLoop, FrameReport as Turn, Setup, examine};
#[doc(hidden)]
pub use crate::synth;

/// Opens this machine's screen: a window in a desktop session, else the framebuffer.
pub fn open(machine: &Machine, wish: ScreenWish) -> Result<Box<dyn Platform>, PlatformError> {
    #[cfg(not(target_arch = "arm"))]
    if wants_window(machine) {
        return Ok(Box::new(window::Window::open(machine, wish.size.unwrap_or(DEFAULT_SIZE))?));
    }
    Ok(Box::new(handheld::Handheld::open(machine, wish)?))
}

pub(crate) fn wants_window(machine: &Machine) -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_desktop = is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    cfg!(not(target_arch = "arm")) && is_desktop && !machine.is_miyoo()
}

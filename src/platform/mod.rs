//! The drivers: screens, buttons, lid, battery, sound and rumble, behind one [`Platform`] trait.
//!
//! Only Linux has the handheld's drivers, and the handheld's 32-bit ARM has no window.

pub(crate) mod clock;
mod entropy;
#[cfg(target_os = "linux")]
pub(crate) mod fbdev;
#[cfg(target_os = "linux")]
pub(crate) mod handheld;
mod interface;
pub(crate) mod machine;
mod memory;
#[cfg_attr(unix, path = "signals/unix.rs")]
#[cfg_attr(windows, path = "signals/windows.rs")]
mod signals;
pub(crate) mod sound;
mod swapchain;
#[cfg(not(target_arch = "arm"))]
mod window;

pub use clock::ClockGuard;
pub use entropy::fresh_seed;
pub use interface::{
    Cue, DEFAULT_SIZE, Input, LARGEST, Painter, Platform, PlatformError, SMALLEST, ScreenOptions,
    Shown, Traits, nearest_supported,
};
pub use machine::Machine;
pub use memory::Memory;
pub use sound::{Click, Recorder, Sound};

pub use crate::ui::Battery;

/// Opens this machine's screen: a window on a desktop, else the framebuffer.
pub fn open(machine: &Machine, options: ScreenOptions) -> Result<Box<dyn Platform>, PlatformError> {
    #[cfg(not(target_arch = "arm"))]
    if machine.has_desktop() {
        return Ok(Box::new(window::Window::open(machine, options.size)?));
    }
    #[cfg(target_os = "linux")]
    return Ok(Box::new(handheld::Handheld::open(machine, options)?));
    #[cfg(not(target_os = "linux"))]
    Err(PlatformError::NoScreen("a mock machine has no desktop. Unset GLASS_DICE_ROOT".into()))
}

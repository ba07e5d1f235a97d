//! What every platform offers the frame loop: a screen, inputs, and cues such as sound.

use std::time::Duration;

use super::sound::Sound;
use crate::button::Button;
use crate::raster::{Damage, RenderTarget, Size, Surface};
use crate::ui::Battery;

/// The Mini Flip's screen.
pub const DEFAULT_SIZE: Size = Size::new(752, 560);
pub const SMALLEST: Size = Size::new(320, 240);
pub const LARGEST: Size = Size::new(3840, 2160);

/// The size closest to `size` that the app can draw.
pub fn nearest_supported(size: Size) -> Size {
    Size::new(
        size.width.clamp(SMALLEST.width, LARGEST.width),
        size.height.clamp(SMALLEST.height, LARGEST.height),
    )
}

/// Why the app cannot start or go on. Each message gives the cause and the way out.
#[derive(Debug, thiserror::Error)]
pub enum PlatformError {
    #[error("{0}")]
    NoScreen(String),
    #[error("{0}")]
    NoInput(String),
    #[error("{0}")]
    Broken(String),
}

/// Something that a platform tells the loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A button went down, or up.
    Button(Button, bool),
    /// Releases may have been missed, so no button is to count as held.
    KeysLost,
    /// Closed, the screen is out of sight: under the lid, or blanked by the launcher.
    Lid {
        open: bool,
    },
    /// The process was stopped and has been continued.
    Resumed,
    /// The screen may no longer hold the picture.
    Exposed,
    /// [`Platform::size`] may have changed.
    Resized,
    Quit,
}

/// Something that the loop asks of a platform, besides the picture. None may block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Sound(Sound),
    /// Cut off all sound.
    Hush,
    Rumble,
    Backlight {
        on: bool,
    },
}

/// How platforms differ.
#[derive(Clone, Copy, Debug)]
pub struct Traits {
    /// The panel is mounted turned by 180 degrees.
    pub upside_down: bool,
    /// The player has a keyboard in place of the handheld's buttons.
    pub keyboard: bool,
    /// Otherwise every frame is one step of a simulated clock.
    pub real_time: bool,
    /// The launcher leaves backlight and sleep to the app.
    pub minds_power: bool,
}

/// How presenting a frame went.
#[derive(Clone, Copy, Debug)]
pub struct Shown {
    /// The time spent waiting for the display.
    pub waited: Duration,
    /// Whether the display holds frames back to its own rate.
    pub keeps_time: bool,
    /// Otherwise the display was busy, and the frame must be presented again.
    pub complete: bool,
}

impl Shown {
    pub(super) const AT_ONCE: Self =
        Self { waited: Duration::ZERO, keeps_time: false, complete: true };
}

/// Paints the given tiles of a frame onto a page.
pub type Painter<'a> = &'a mut dyn FnMut(RenderTarget, &Damage);

/// The painter of a frame that is finished already.
pub(super) fn copying(frame: &Surface) -> impl FnMut(RenderTarget, &Damage) {
    |mut page, tiles| page.copy(frame, tiles)
}

/// A screen with buttons.
pub trait Platform {
    fn traits(&self) -> Traits;

    fn size(&self) -> Size;

    /// The screen in a few words, for logs and reports.
    fn describe(&self) -> String;

    /// Appends what has happened. Waits for something to happen, but no longer than `timeout`, and
    /// may return early with nothing.
    fn wait(
        &mut self,
        timeout: Option<Duration>,
        inputs: &mut Vec<Input>,
    ) -> Result<(), PlatformError>;

    /// Shows `frame`, which differs from the last one in `damage`.
    fn present(
        &mut self,
        frame: &Surface,
        damage: &Damage,
        rotated: bool,
    ) -> Result<Shown, PlatformError>;

    /// As [`Platform::present`], for a frame that `paint` puts straight onto the screen's next
    /// page. A platform that has no pages does nothing, and gives `None`.
    fn present_in_place(
        &mut self,
        _paint: Painter,
        _damage: &Damage,
        _rotated: bool,
    ) -> Option<Shown> {
        None
    }

    /// Waits until the last frame is on display. Returns false if it must be presented again.
    fn flush(&mut self) -> bool {
        true
    }

    fn cue(&mut self, cue: Cue);

    /// The last reading of the battery, if there is one. A change ends a wait.
    fn battery(&mut self) -> Option<Battery> {
        None
    }

    /// Has the machine switch off once the app has ended.
    fn power_off_on_exit(&mut self) {}

    /// Shows a fatal error for long enough to read it, where the player has no console.
    fn show_error(&mut self, _message: &str) {}
}

/// What is asked of the screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScreenOptions {
    /// Without one, the picture fills a framebuffer.
    pub size: Option<Size>,
    /// Whether a 560-line panel is to be used at its own size, or at 640x480.
    pub full_panel: bool,
}

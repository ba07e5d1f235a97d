//! What every layer needs to know of one frame.

use super::assets::room::Room;
use super::scene::Die;
use super::scene::camera::View;
use super::scene::quality::Quality;
use crate::dice::Tray;
use crate::raster::Size;
use crate::settings::Look;

/// So few dice are quick to paint in full.
const FEW_DICE: usize = 3;

/// Everything but the dice. It is shared by the workers and never changes during a frame.
#[derive(Clone, Copy)]
pub struct FrameContext<'a> {
    pub view: View,
    pub tray: Tray,
    pub look: &'a Look,
    pub room: &'a Room,
    pub quality: Quality,
    pub camera_moving: bool,
}

impl FrameContext<'_> {
    /// Whether the inside of `die`, and its ground, are painted at half their usual resolution: while
    /// the camera moves, and from a throw of many dice until it is read. Reading a die lights it up,
    /// so it sharpens at a moment when it changes in any case.
    pub fn is_coarse(&self, die: &Die) -> bool {
        self.camera_moving || (die.is_in_play() && self.tray != Tray::for_count(FEW_DICE))
    }

    /// The same context at half the resolution: its pixel (x, y) is this one's pixel (2x, 2y).
    pub fn halved(&self) -> Self {
        let View { focal, centre, size, .. } = self.view;
        let view = View {
            focal: focal / 2.0,
            centre: (centre + 0.5) / 2.0,
            size: halved(size),
            ..self.view
        };
        Self { view, ..*self }
    }
}

/// The size that has a pixel on either side of every pixel of `size`, in whole blocks.
pub fn halved(size: Size) -> Size {
    Size::new(size.width.div_ceil(16) * 8 + 1, size.height / 2 + 1)
}

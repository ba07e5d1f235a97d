//! What every layer needs to know of one frame.

use glam::Vec3;

use super::assets::covering::Covering;
use super::assets::room::Room;
use super::scene::camera::View;
use super::scene::quality::Quality;
use super::scene::walls::Wall;
use crate::dice::Tray;
use crate::raster::Size;
use crate::settings::Look;

/// Everything but the dice. It is shared by the workers and never changes during a frame.
#[derive(Clone, Copy)]
pub struct FrameContext<'a> {
    pub view: View,
    pub tray: Tray,
    /// The z of the near side of the rail's fence.
    pub fence: Option<f32>,
    pub look: &'a Look,
    pub room: &'a Room,
    pub quality: Quality,
    pub camera_moving: bool,
}

impl<'a> FrameContext<'a> {
    /// Whether the tray is the smallest, whose dice are quick to paint.
    pub fn has_few_dice(&self) -> bool {
        self.tray == Tray::for_count(1)
    }

    /// Whether the dice's insides and their grounds are painted at half their usual resolution.
    /// `docs/dev/rendering.md` lists what else that leaves out.
    pub fn is_coarse(&self) -> bool {
        self.camera_moving || !self.has_few_dice()
    }

    /// The walls round `place`, and the fence.
    pub fn walls(&self, place: Vec3) -> impl Iterator<Item = Wall> + use<> {
        Wall::of(self.tray).into_iter().chain(self.fence.map(|z| Wall::fence(z, place)))
    }

    /// What the dice land on.
    pub fn floor(&self) -> Covering<'a> {
        Covering::under_dice(self.room, self.look.lining)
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

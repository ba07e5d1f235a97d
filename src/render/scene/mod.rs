//! What the renderer is asked to draw.

pub mod camera;
pub mod overlay;
pub mod quality;
pub mod staging;
pub mod walls;

use crate::dice::{Hue, Kind, Pose, Tray};
use crate::settings::Look;
use camera::Camera;

/// One moment on the table. Equal scenes give equal pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub camera: Camera,
    pub tray: Tray,
    /// At most [`Tray::CAPACITY`]. A die that keeps its index and does not change is not repainted.
    pub dice: Vec<Die>,
    pub look: Look,
}

/// One die in the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Die {
    pub kind: Kind,
    pub pose: Pose,
    pub hue: Hue,
    pub emphasis: Emphasis,
    /// A ring of this `0xRRGGBB` colour on the table around the die, as for a held one.
    pub ring: Option<u32>,
}

impl Die {
    /// Whether it has been thrown, and not yet read. A die that is only set out is unread too, but
    /// lies exactly on the table, which the physics never achieves.
    pub(crate) fn is_in_play(&self) -> bool {
        self.emphasis == Emphasis::Plain && self.pose.position.y != self.kind.solid().inradius
    }
}

/// What a die's look says of its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Emphasis {
    /// Not read yet.
    #[default]
    Plain,
    /// The face that counts stands out.
    Counted,
    /// Read but not kept: dimmed.
    Dropped,
}

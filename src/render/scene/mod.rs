//! What the renderer is asked to draw.

pub mod camera;
pub mod overlay;
pub mod quality;
pub mod walls;

use crate::dice::{Fortune, Kind, Pose, Style, Tray};
use crate::settings::Look;
use camera::Camera;

/// One moment on the table. Equal scenes give equal pixels, once any tracing is over.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub camera: Camera,
    pub tray: Tray,
    /// At most [`Tray::CAPACITY`]. A die that keeps its index and does not change is not repainted.
    pub dice: Vec<Die>,
    pub look: Look,
    /// The z of the near side of the rail's fence, if there is one.
    pub fence: Option<f32>,
    pub flourish: Option<Flourish>,
    /// Nothing is about to move, so the picture is worth tracing.
    pub is_at_rest: bool,
}

impl Scene {
    /// In motion, with no fence and no flourish.
    pub fn new(camera: Camera, tray: Tray, dice: Vec<Die>, look: Look) -> Self {
        Self { camera, tray, dice, look, fence: None, flourish: None, is_at_rest: false }
    }
}

/// A moment of light on some dice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flourish {
    pub fortune: Fortune,
    /// Bit `n` stands for die `n`.
    pub dice: u32,
    /// From 0 to 1.
    pub progress: f32,
}

/// One die in the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Die {
    pub kind: Kind,
    pub pose: Pose,
    pub style: Style,
    pub emphasis: Emphasis,
    /// A ring of this `0xRRGGBB` colour on the table around the die, as for a held one.
    pub ring: Option<u32>,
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

//! The light on the floor round a critical, and the darkness that closes in on a fumble.

use glam::Vec3;

use super::shapes::FloorSquare;
use crate::dice::Fortune;
use crate::raster::{Drawing, Ink, Rect};
use crate::render::assets::textures::SUNBURST;
use crate::render::context::FrameContext;
use crate::render::optics::formulas::swell;

// Taste.
/// Its least and its greatest reach, in world units.
const REACH: (f32, f32) = (1.2, 2.7);
/// How far its rays turn, in radians.
const TURN: f32 = 0.5;
const GOLD: Vec3 = Vec3::new(1.0, 0.8, 0.36);
const BLOOD: Vec3 = Vec3::new(0.3, 0.0, 0.02);

pub struct Burst {
    square: FloorSquare,
    fortune: Fortune,
    strength: f32,
}

impl Burst {
    pub fn new(middle: Vec3, (fortune, progress): (Fortune, f32), context: &FrameContext) -> Self {
        let spread = match fortune {
            Fortune::Critical => 1.0 - (1.0 - progress).powi(4),
            Fortune::Fumble => 1.0 - progress * progress,
        };
        let reach = REACH.0 + (REACH.1 - REACH.0) * spread;
        let square = FloorSquare::new(&context.view, middle, reach, TURN * progress);
        Self { square, fortune, strength: swell(progress) }
    }

    pub fn bounds(&self) -> Rect {
        self.square.bounds()
    }

    pub fn paint(&self, drawing: &mut Drawing) {
        let plane = SUNBURST.level(&self.square.uv(), 1.0);
        let Some(mask) = self.square.cover(drawing, plane) else { return };
        match self.fortune {
            Fortune::Critical => mask.add(&Ink::glow(GOLD * self.strength)),
            Fortune::Fumble => mask.mix(&Ink::solid(BLOOD), self.strength),
        }
    }
}

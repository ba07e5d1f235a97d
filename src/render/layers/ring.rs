//! A ring on the table around a held or chosen die.

use std::sync::LazyLock;

use glam::Vec3;

use super::shapes::{FloorSquare, radial};
use crate::raster::{Drawing, Ink, Plane, unpack};
use crate::render::context::FrameContext;
use crate::render::optics::body::Body;
use crate::render::optics::formulas::ramp;

// Taste.
/// Of the texture's square, which is a little larger than the ring.
const HALF_SIDE: f32 = 1.0;
/// A dark ring, this much larger, sets it off from a pale table.
const EDGING: f32 = 1.06;
const EDGING_OPACITY: f32 = 0.65;
/// The line's radius, and the distances from it at which it starts to show and is solid.
const RADIUS: f32 = 0.87;
const LINE: (f32, f32) = (0.075, 0.035);
/// The wash inside it: its opacity, and the radii at which it starts and is whole.
const WASH_OPACITY: f32 = 0.22;
const WASH: (f32, f32) = (0.9, 0.85);
/// In texels.
const TEXTURE_SIDE: usize = 64;

static TEXTURE: LazyLock<Plane> = LazyLock::new(|| {
    radial(TEXTURE_SIDE, |radius| {
        let line = ramp((radius - RADIUS).abs(), LINE.0, LINE.1);
        line.max(WASH_OPACITY * ramp(radius, WASH.0, WASH.1))
    })
});

pub struct Ring {
    pub edging: FloorSquare,
    line: FloorSquare,
    colour: Vec3,
}

impl Ring {
    pub fn new(body: &Body, context: &FrameContext) -> Option<Self> {
        let colour = unpack(body.die.ring?);
        let square = |size: f32| FloorSquare::new(&context.view, body.die.pose.position, size, 0.0);
        Some(Self { edging: square(EDGING * HALF_SIDE), line: square(HALF_SIDE), colour })
    }

    pub fn paint(&self, drawing: &mut Drawing) {
        let rings = [(&self.edging, Vec3::ZERO, EDGING_OPACITY), (&self.line, self.colour, 1.0)];
        for (square, colour, opacity) in rings {
            if let Some(mask) = square.cover(drawing, &TEXTURE) {
                mask.mix(&Ink::solid(colour), opacity);
            }
        }
    }
}

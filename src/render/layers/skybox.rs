//! The room, as a panorama that stands behind the table's far edge and turns with the camera.

use std::f32::consts::TAU;

use glam::Vec2;
use prebake_format::room::SKY_HALF_HEIGHT;

use crate::raster::{Image, kernel};
use crate::render::assets::sky::OVERLAP;
use crate::render::context::FrameContext;

// Taste.
/// The room is shown this many times as wide as the lens would, which sees too little of it to tell
/// what it is. So it would be if its walls were near.
const WIDENING: f32 = 3.6;
/// The table's edge hides the room up to this slope.
const RISE_AT_EDGE: f32 = -0.58;
/// The pixel of the sky while the layer is off.
const SWITCHED_OFF: u32 = 0xff_24_24_28;

/// Fills the screen's row `y`, where the table ends at the row `edge`.
pub fn paint_row(row: &mut [u32], y: i32, edge: f32, context: &FrameContext) {
    if !context.look.layers.skybox {
        return row.fill(SWITCHED_OFF);
    }
    let (sky, view) = (context.room.sky(), &context.view);
    let (turn, radians) = (sky.width as f32, WIDENING / view.focal);
    // The panorama stops sinking once its top is that of the screen.
    let rise = (RISE_AT_EDGE + edge * radians).min(SKY_HALF_HEIGHT) - (y as f32 + 0.5) * radians;
    let v = (0.5 - rise / (2.0 * SKY_HALF_HEIGHT)).min(1.0) * sky.height as f32;
    let azimuth = view.right.z.atan2(view.right.x) + (0.5 - view.centre.x) * radians;
    let (left, step) = ((azimuth / TAU + 0.5) * turn, radians / TAU * turn);

    // The cylinder has a join. A run that crosses it goes on into the overlap.
    let run = ((OVERLAP as f32 / step) as usize / 8 * 8).max(8);
    let fixed = |value: Vec2| (value * Image::TEXEL).as_ivec2().to_array();
    for (index, span) in row.chunks_mut(run).enumerate() {
        let u = (left + (index * run) as f32 * step - 0.5).rem_euclid(turn);
        kernel::fetch(span, sky.image(), fixed(Vec2::new(u, v - 0.5)), fixed(Vec2::X * step));
    }
}

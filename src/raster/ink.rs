//! Paint, described in floating point and screen coordinates.

use glam::Vec3;

use super::Affine;
use super::grid::Scale;
use super::kernel::Paint;

/// A displayed colour, from 0 to 1, that may brighten along a gradient and with a texture.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    base: Vec3,
    alpha: u32,
    gradient: Option<(Vec3, Affine)>,
    grain: Option<Vec3>,
}

/// A displayed colour as the low three bytes of a pixel.
pub fn pack(colour: Vec3) -> u32 {
    let [red, green, blue] = levels(colour).map(|level| level.min(255));
    red << 16 | green << 8 | blue
}

/// The low three bytes of a pixel as a displayed colour.
pub fn unpack(pixel: u32) -> Vec3 {
    Vec3::from([16, 8, 0].map(|shift| (pixel >> shift & 255) as f32)) / 255.0
}

/// From one pixel to another, by a `share` in 256ths. Two channels go through each multiply.
#[inline]
pub fn lerp_pixels(from: u32, to: u32, share: u32) -> u32 {
    const ALTERNATE: u32 = 0x00ff_00ff;
    let lerp = |from: u32, to: u32| {
        ((from & ALTERNATE) * (256 - share) + (to & ALTERNATE) * share + 0x0080_0080) & !ALTERNATE
    };
    lerp(from, to) >> 8 | lerp(from >> 8, to >> 8)
}

fn levels(colour: Vec3) -> [u32; 3] {
    (colour * 255.0 + 0.5).to_array().map(|level| level as u32)
}

impl Ink {
    /// An opaque colour.
    pub fn solid(base: Vec3) -> Self {
        Self { base, alpha: 255, gradient: None, grain: None }
    }

    /// Light that hides nothing.
    pub fn glow(base: Vec3) -> Self {
        Self { alpha: 0, ..Self::solid(base) }
    }

    /// Brighter by `gradient` as `along` goes from 0 to 1.
    pub fn with_gradient(self, gradient: Vec3, along: Affine) -> Self {
        Self { gradient: Some((gradient, along)), ..self }
    }

    /// Brighter by `grain` as the rasterizer's texture goes from 0 to 1.
    pub fn with_grain(self, grain: Vec3) -> Self {
        Self { grain: Some(grain), ..self }
    }

    /// For the pixels of `grid`. What would pass white is cut from the gradient
    /// first, then from the grain.
    #[inline]
    pub(super) fn paint(&self, grid: Scale, opacity: f32) -> Paint {
        let base = pack(self.base);
        // A colour, cut down to what each channel of `used` has left below white.
        let within = |colour: Vec3, used: u32| {
            let [red, green, blue] = levels(colour);
            let room = |shift: u32| !used >> shift & 255;
            red.min(room(16)) << 16 | green.min(room(8)) << 8 | blue.min(room(0))
        };
        let grain = self.grain.map_or(0, |grain| within(grain, base));
        let opacity = ((opacity * Paint::OPAQUE as f32 + 0.5) as u32).min(Paint::OPAQUE);
        let mut paint = Paint { base: base | self.alpha << 24, grain, opacity, ..Paint::default() };
        if let Some((gradient, along)) = self.gradient {
            let along = grid.function(along);
            let steepest = along.slope.abs().max_element();
            // A gradient that is too steep for the kernel is eased about its middle.
            let limit = Paint::STEEPEST_T / Paint::WHOLE_T;
            let ease = if steepest > limit { limit / steepest } else { 1.0 };
            let along = along.scaled(Paint::WHOLE_T * ease, Paint::WHOLE_T / 2.0 * (1.0 - ease));
            paint.gradient = within(gradient, base + grain);
            paint.t_slope = along.slope.to_array().map(|slope| slope as i32 as i16);
            paint.t_offset = along.offset as i32;
        }
        paint
    }
}

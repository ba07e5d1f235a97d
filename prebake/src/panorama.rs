//! Light from every direction, as an equirectangular picture whose middle is -z.

use std::f32::consts::{PI, TAU};
use std::path::Path;

use glam::{Vec2, Vec3};
use image::ColorType;

use crate::Error;

/// Wider pictures are halved: the sky tiles hold no more than this.
const WIDEST: usize = 2048;

/// Linear radiance by direction.
#[derive(Clone)]
pub struct Panorama {
    width: usize,
    texels: Vec<Vec3>,
}

/// The brightness of a linear colour.
pub fn luminance(colour: Vec3) -> f32 {
    colour.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// The direction at an azimuth, clockwise from -z, and an elevation.
pub fn direction(azimuth: f32, elevation: f32) -> Vec3 {
    Vec3::new(azimuth.sin() * elevation.cos(), elevation.sin(), -azimuth.cos() * elevation.cos())
}

pub fn azimuth(direction: Vec3) -> f32 {
    direction.x.atan2(-direction.z)
}

impl Panorama {
    /// Reads a picture. Integer formats are taken to be gamma-encoded.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let bytes = std::fs::read(path).map_err(|cause| Error::Read(path.into(), cause.into()))?;
        Self::decode(path, &bytes)
    }

    /// As [`Self::open`], for a file that is in memory already. `path` names it in errors.
    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let image =
            image::load_from_memory(bytes).map_err(|cause| Error::Read(path.into(), cause))?;
        let (width, height) = (image.width(), image.height());
        if height == 0 || width / 2 != height {
            return Err(Error::NotEquirectangular(width, height));
        }
        let linear = matches!(image.color(), ColorType::Rgb32F | ColorType::Rgba32F);
        // Lossy EXR compression leaves small negative values, and a sun may be infinite.
        let clean = |v: f32| if v.is_nan() { 0.0 } else { v.clamp(0.0, 65_504.0) };
        let decode = |v: f32| if linear { clean(v) } else { v.powf(2.2) };
        let texels = image.into_rgb32f().pixels().map(|p| Vec3::from(p.0.map(decode))).collect();
        Ok(Self { width: width as usize, texels }.shrunk(WIDEST))
    }

    /// A panorama `width` texels wide, from the radiance in each direction.
    pub fn from_fn(width: usize, radiance: impl Fn(Vec3) -> Vec3) -> Self {
        let mut panorama = Self { width, texels: vec![Vec3::ZERO; width * (width / 2)] };
        panorama.texels = panorama.patches().map(|(towards, ..)| radiance(towards)).collect();
        panorama
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Each texel's direction, radiance and solid angle.
    pub(crate) fn patches(&self) -> impl Iterator<Item = (Vec3, Vec3, f32)> {
        let step = TAU / self.width as f32;
        self.texels.iter().enumerate().map(move |(index, &radiance)| {
            let (x, y) = ((index % self.width) as f32 + 0.5, (index / self.width) as f32 + 0.5);
            let elevation = PI / 2.0 - y * step;
            (direction(x * step - PI, elevation), radiance, step * step * elevation.cos())
        })
    }

    /// The bilinearly filtered radiance from a unit direction.
    pub(crate) fn sample(&self, towards: Vec3) -> Vec3 {
        let per_radian = self.width as f32 / TAU;
        let x = (azimuth(towards) + 3.0 * PI) * per_radian - 0.5;
        let y = (towards.y.clamp(-1.0, 1.0).acos() * per_radian - 0.5).max(0.0);
        let row =
            |y: usize| self.texel(x as usize, y).lerp(self.texel(x as usize + 1, y), x.fract());
        row(y as usize).lerp(row(y as usize + 1), y.fract())
    }

    /// As a lens that is focused on the dice sees it: each point of light becomes a small disc.
    pub fn defocused(&self) -> Self {
        /// In radians.
        const RADIUS: f32 = 0.012;
        let (radius, height) = (RADIUS * self.width as f32 / TAU, self.width / 2);
        let reach = radius as usize + 1;
        let side = 2 * reach + 1;
        let weight = |tap: usize| {
            let offset = Vec2::new((tap % side) as f32, (tap / side) as f32) - reach as f32;
            (tap % side, tap / side, (radius + 0.5 - offset.length()).min(1.0))
        };
        let taps: Vec<_> = (0..side * side).map(weight).filter(|tap| tap.2 > 0.0).collect();
        let total: f32 = taps.iter().map(|tap| tap.2).sum();
        let blurred = |index: usize| {
            let (x, y) = (index % self.width + self.width - reach, index / self.width);
            let light = |&(dx, dy, weight): &(usize, usize, f32)| {
                self.texel(x + dx, (y + dy).saturating_sub(reach)) * weight
            };
            taps.iter().map(light).sum::<Vec3>() / total
        };
        Self { width: self.width, texels: (0..self.width * height).map(blurred).collect() }
    }

    /// Halved until it is at most `widest` texels wide.
    pub(crate) fn shrunk(&self, widest: usize) -> Self {
        if self.width <= widest {
            return self.clone();
        }
        let width = self.width / 2;
        let mean = |index: usize| {
            let (x, y) = (index % width * 2, index / width * 2);
            (0..4).map(|corner| self.texel(x + corner % 2, y + corner / 2)).sum::<Vec3>() / 4.0
        };
        Self { width, texels: (0..width * (width / 2)).map(mean).collect() }.shrunk(widest)
    }

    /// Turned clockwise by `angle`, to the nearest texel, and multiplied by `gain`.
    pub(crate) fn adjusted(mut self, angle: f32, gain: Vec3) -> Self {
        let shift = (angle.rem_euclid(TAU) / TAU * self.width as f32) as usize % self.width;
        self.texels.chunks_mut(self.width).for_each(|row| row.rotate_right(shift));
        self.texels.iter_mut().for_each(|texel| *texel *= gain);
        self
    }

    fn texel(&self, x: usize, y: usize) -> Vec3 {
        self.texels[y.min(self.width / 2 - 1) * self.width + x % self.width]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sampling_returns_what_was_stored_and_turns_with_the_panorama() {
        let panorama = Panorama::from_fn(256, |towards| towards + 1.0);
        let towards = direction(0.7, 0.3);
        assert!(panorama.sample(towards).abs_diff_eq(towards + 1.0, 0.01));
        let turned = panorama.adjusted(1.0, Vec3::ONE);
        assert!(turned.sample(direction(1.7, 0.3)).abs_diff_eq(towards + 1.0, 0.03));
    }
}

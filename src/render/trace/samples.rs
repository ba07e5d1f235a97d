//! What one ray from the eye sees, and the pixel that several of them make.

use glam::Vec3;

use super::walk::BANDS;
use crate::raster::{pack, unpack};

// Taste.
/// A sample counts as up to this much brighter than white, so that a thin glint still gleams.
const MOST_EXCESS: f32 = 0.7;

/// The default is one that misses the dice.
#[derive(Default)]
pub struct Sample {
    /// Displayed.
    pub colour: Vec3,
    pub opacity: f32,
    pub light: Vec3,
    /// The object's index, and the face's.
    pub source: (usize, usize),
}

impl From<u32> for Sample {
    /// As much as a pixel of the draft has kept of its one sample.
    fn from(pixel: u32) -> Self {
        let opacity = (pixel >> 24) as f32 / 255.0;
        Self { colour: unpack(pixel) / opacity.max(f32::EPSILON), opacity, ..Self::default() }
    }
}

/// The samples of one pixel. They are averaged as light, which is the square of a displayed colour.
#[derive(Default)]
pub struct Tally {
    count: f32,
    covered: f32,
    /// Each channel's sum, and that of its weights.
    light: Vec3,
    weight: Vec3,
    /// Of each channel, in levels: the brightest, and how far the darkest is below white.
    extremes: [(u8, u8); 3],
}

impl Tally {
    pub fn add(&mut self, sample: &Sample, band: usize) {
        let Sample { colour, opacity, light, .. } = *sample;
        let excess = (light - 1.0).clamp(Vec3::ZERO, Vec3::splat(MOST_EXCESS));
        let weight = BANDS[band] * opacity;
        self.light += (colour * colour + excess) * weight;
        self.weight += weight;
        self.covered += opacity;
        self.count += 1.0;
        let levels = premultiplied(colour, opacity).to_le_bytes();
        for ((most, least), level) in self.extremes.iter_mut().zip(levels) {
            (*most, *least) = (level.max(*most), (!level).max(*least));
        }
    }

    /// The most levels by which any two differ.
    pub fn spread(&self) -> u8 {
        self.extremes.iter().map(|&(most, least)| most - !least).fold(0, u8::max)
    }

    pub fn mean(&self) -> u32 {
        let light = self.light / (self.weight + f32::MIN_POSITIVE);
        premultiplied(light.map(f32::sqrt), self.covered / self.count)
    }
}

pub fn premultiplied(colour: Vec3, opacity: f32) -> u32 {
    pack(colour.min(Vec3::ONE) * opacity) | ((opacity * 255.0 + 0.5) as u32) << 24
}

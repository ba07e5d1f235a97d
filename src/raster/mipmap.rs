//! A texture at every level of detail.

use glam::Vec2;

use super::{Affine, Plane};

/// Moves to the next level at a footprint of 1.7 texels, and not 2.
const LEVEL_BIAS: f32 = 1.4;

/// A one-channel texture and its ever smaller copies.
#[derive(Debug)]
pub struct Mipmap {
    levels: Vec<Plane>,
    size: Vec2,
}

impl Mipmap {
    pub fn new(mut width: usize, mut texels: Vec<u8>) -> Self {
        let size = Vec2::new(width as f32, (texels.len() / width) as f32);
        let mut levels: Vec<Plane> = vec![Plane::new(width, &texels)];
        while width > 1 && texels.len() > width {
            let mut halved: Vec<u8> = Vec::with_capacity(texels.len() / 4);
            for rows in texels.chunks_exact(2 * width) {
                let (upper, lower) = rows.split_at(width);
                let sum = |pair: &[u8]| u16::from(pair[0]) + u16::from(pair[1]);
                let quads = upper.chunks_exact(2).zip(lower.chunks_exact(2));
                halved.extend(quads.map(|(a, b)| ((sum(a) + sum(b) + 2) / 4) as u8));
            }
            (width, texels) = (width / 2, halved);
            levels.push(Plane::new(width, &texels));
        }
        Self { levels, size }
    }

    /// The largest copy in which a pixel spans under about 1.7 texels, once `uv`'s footprint is
    /// multiplied by `blur`.
    pub fn level(&self, uv: &[Affine; 2], blur: f32) -> &Plane {
        let (u, v) = (uv[0].slope * self.size.x, uv[1].slope * self.size.y);
        self.level_for_squared(u.length_squared().max(v.length_squared()) * blur * blur)
    }

    /// The same for a footprint of so many texels.
    pub fn level_for(&self, footprint: f32) -> &Plane {
        self.level_for_squared(footprint * footprint)
    }

    /// In texels.
    pub fn height(&self) -> f32 {
        self.size.y
    }

    #[inline]
    fn level_for_squared(&self, squared: f32) -> &Plane {
        // Each level halves the footprint, and so quarters its square.
        let level = ((squared * LEVEL_BIAS) as u32).max(1).ilog2() / 2;
        &self.levels[(level as usize).min(self.levels.len() - 1)]
    }

    /// The mean of all texels, from 0 to 1.
    pub fn mean(&self) -> f32 {
        self.levels.last().map_or(0.0, |plane| f32::from(plane.pairs()[0][0]) / 255.0)
    }
}

//! Textures, laid out for the kernels that filter them.

use glam::Vec2;

use super::operands::UvSteps;
use crate::raster::Affine;

/// A repeating texture of two bytes a texel. Its sides are powers of two up to 512.
///
/// For one channel, the second byte is the texel below, so a single load fetches all four texels
/// of a bilinear sample. A spare column and row repeat the first.
#[derive(Debug)]
pub struct Plane {
    bits: [u32; 2],
    pairs: Vec<[u8; 2]>,
}

impl Plane {
    /// A one-channel texture from rows of `width` texels.
    pub fn new(width: usize, texels: &[u8]) -> Self {
        let height = texels.len() / width;
        let row = |y: usize| &texels[y % height * width..][..width];
        Self::from_rows(width, height, |y| row(y).iter().zip(row(y + 1)).map(|(&a, &b)| [a, b]))
    }

    fn from_rows<Row>(width: usize, height: usize, row: impl Fn(usize) -> Row) -> Self
    where
        Row: Iterator<Item = [u8; 2]>,
    {
        assert!([width, height].iter().all(|side| side.is_power_of_two() && *side <= 512));
        let mut pairs: Vec<[u8; 2]> = Vec::with_capacity((width + 1) * (height + 1));
        for y in 0..=height {
            pairs.extend(row(y % height));
            pairs.push(pairs[y * (width + 1)]);
        }
        Self { bits: [width.ilog2(), height.ilog2()], pairs }
    }

    /// The base-two logarithms of the width and the height.
    pub fn bits(&self) -> [u32; 2] {
        self.bits
    }

    pub fn stride(&self) -> usize {
        (1 << self.bits[0]) + 1
    }

    pub fn pairs(&self) -> &[[u8; 2]] {
        &self.pairs
    }

    /// One bilinear sample, from 0 to 1. `uv` runs from 0 to 1 across the texture.
    #[inline]
    pub(crate) fn at(&self, uv: Vec2) -> f32 {
        let (first, [across, down]) = self.locate(uv);
        let column =
            |[upper, lower]: [u8; 2]| u32::from(upper) * (256 - down) + u32::from(lower) * down;
        let (left, right) = (column(self.pairs[first]), column(self.pairs[first + 1]));
        (left * (256 - across) + right * across) as f32 * (1.0 / (255.0 * 65536.0))
    }

    /// The index of the texel before `uv`, and how far on that is in 256ths.
    #[inline]
    fn locate(&self, uv: Vec2) -> (usize, [u32; 2]) {
        let [x, y] = [0, 1].map(|axis| {
            let fixed = ((uv[axis] * 131_072.0) as i32 >> (9 - self.bits[axis])).wrapping_sub(128);
            fixed as u32 & ((256 << self.bits[axis]) - 1)
        });
        ((y >> 8) as usize * self.stride() + (x >> 8) as usize, [x & 255, y & 255])
    }

    /// `uv` is of a patch's pixels, and runs from 0 to 1 across the texture.
    pub(crate) fn uv_steps(&self, uv: &[Affine; 2]) -> UvSteps {
        // Whole repeats are dropped, and the rest goes to 2³²ths by way of 2³⁰ths, which fit an
        // `i32`.
        let fixed = |value: f32| {
            let fraction = value - value as i32 as f32;
            ((fraction * (1 << 30) as f32) as i32 as u32) << 2
        };
        let axis = |axis: usize| {
            let half_texel = 1 << (31 - self.bits[axis]);
            let first = fixed(uv[axis].offset).wrapping_sub(half_texel);
            [first, fixed(uv[axis].slope.x), fixed(uv[axis].slope.y)]
        };
        UvSteps { u: axis(0), v: axis(1) }
    }
}

/// A repeating texture of how far the surface's normal leans along u and v, in 127ths.
#[derive(Debug)]
pub struct NormalMap(Plane);

impl NormalMap {
    pub fn new(width: usize, leans: &[[i8; 2]]) -> Self {
        let row = |y: usize| leans[y * width..][..width].iter().map(|lean| lean.map(|l| l as u8));
        Self(Plane::from_rows(width, leans.len() / width, row))
    }

    pub fn plane(&self) -> &Plane {
        &self.0
    }

    /// How far the surface at `uv` leans towards `light` or away from it, bilinearly filtered.
    pub(crate) fn lit(&self, uv: Vec2, light: Vec2) -> f32 {
        let (first, weights) = self.0.locate(uv);
        let [across, down] = weights.map(|weight| weight as f32 / 256.0);
        let lit = |index: usize| {
            Vec2::from(self.0.pairs[index].map(|lean| f32::from(lean as i8))).dot(light).abs()
        };
        let row = |left: usize| lit(left) + (lit(left + 1) - lit(left)) * across;
        let (upper, lower) = (row(first), row(first + self.0.stride()));
        (upper + (lower - upper) * down) / 127.0
    }
}

/// Borrowed full-colour pixels. The sides are from 2 to 8191, so that a row's bytes fit in an
/// `i16`.
#[derive(Clone, Copy, Debug)]
pub struct Image<'a> {
    pixels: &'a [u32],
    stride: usize,
    limits: [i32; 2],
}

impl<'a> Image<'a> {
    /// One texel, in the 16.16 coordinates that [`fetch`](super::fetch) takes.
    pub(crate) const TEXEL: f32 = 65536.0;

    pub fn new(pixels: &'a [u32], width: usize, height: usize) -> Self {
        assert!([width, height].iter().all(|side| (2..0x2000).contains(side)));
        let limits = [width, height].map(|side| ((side as i32 - 1) << 16) - 1);
        Self { pixels: &pixels[..width * height], stride: width, limits }
    }

    pub fn pixels(&self) -> &'a [u32] {
        self.pixels
    }

    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The largest 16.16 coordinates that have a texel to their right and below them.
    pub fn limits(&self) -> [i32; 2] {
        self.limits
    }
}

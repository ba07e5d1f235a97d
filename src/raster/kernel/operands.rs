//! What the kernels are given. The assembly reads the `repr(C)` types, as `neon/layout.rs` asserts.

use glam::Vec3;

/// One byte for each pixel of a block. It may lie at any address.
pub type Lanes = [u8; 8];

/// Pixels of a picture, from some point of one row on.
///
/// The processor's prefetcher follows only one stream, and only once it is some lines long. So a
/// kernel that takes a `Row` preloads the row below while it works, which is read next.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub pixels: &'a [u32],
    /// From a pixel to the one below it.
    pub stride: usize,
}

impl Row<'_> {
    /// This row, and each one below it.
    pub fn and_below(self) -> impl Iterator<Item = Self> {
        let below = |row: &Self| Some(Self { pixels: row.pixels.get(row.stride..)?, ..*row });
        std::iter::successors(Some(self), below)
    }
}

/// Four half-planes, as how much of a pixel each hides: `offset + slope · (x, y)` in 8192ths.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Edges {
    pub slopes: [[i16; 2]; 4],
    /// Taken at whichever end of a block is hidden more.
    pub offsets: [i32; 4],
}

impl Edges {
    /// Hides all of a pixel.
    pub const WHOLE: f32 = 8192.0;
    /// The kernels keep only 32nds of a pixel, so this much is added to round to the nearest.
    const ROUNDING: i32 = 128;

    /// Sets one half-plane. No slope may be steeper than a whole pixel for each pixel.
    pub fn set(&mut self, index: usize, slope: [i16; 2], offset: i32) {
        self.slopes[index] = slope;
        self.offsets[index] = offset.wrapping_add(Self::rise(slope[0]) + Self::ROUNDING);
    }

    /// How much more is hidden at a block's worse end than at its first pixel.
    pub(super) fn rise(slope: i16) -> i32 {
        i32::from(slope).max(0) * 7
    }
}

/// How the half-planes that meet at a corner combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corners {
    /// What they hide adds up. Right for slivers, and neighbours never cover a pixel twice.
    Round,
    /// The one that hides most counts. Right for an outline with blunt corners.
    Mitred,
}

/// An affine mapping into a texture: `[at the origin, per column, per row]` for each coordinate.
/// The range of a `u32` is the whole texture, so it repeats.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct UvSteps {
    pub u: [u32; 3],
    pub v: [u32; 3],
}

/// The colour `base + gradient × t + grain × texel`, with `t` and the texel from 0 to 1.
///
/// The three must sum to at most 255 in each channel. Alpha is the base's.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Paint {
    pub base: u32,
    pub gradient: u32,
    pub grain: u32,
    /// How strongly [`Blend::Mix`] applies, from 0 to 128.
    pub opacity: u32,
    /// `t` is `t_offset + t_slope · (x, y)` in 16384ths, clamped. Slopes stay within ±4096.
    pub t_slope: [i16; 2],
    pub t_offset: i32,
}

impl Paint {
    /// The `t` at which the gradient is whole.
    pub(crate) const WHOLE_T: f32 = 16384.0;
    /// A steeper slope would overflow 16 bits across a block.
    pub(crate) const STEEPEST_T: f32 = 4096.0;
    pub(crate) const OPAQUE: u32 = 128;
}

/// How paint meets what is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    /// Adds, weighted by coverage, so that polygons which share an edge leave no seam.
    Add,
    /// Moves towards the paint by coverage times opacity.
    Mix,
}

/// Points as a structure of arrays: all of x, all of y, all of z. `N` is a multiple of four.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Points<const N: usize = 20>(pub [[f32; N]; 3]);

impl Points {
    /// That of the usual size.
    pub const CAPACITY: usize = 20;

    /// Panics if there are too many.
    pub fn new(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self::gather(points)
    }
}

impl Default for Points {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<const N: usize> Points<N> {
    pub(crate) const ZERO: Self = Self([[0.0; N]; 3]);

    /// Panics if there are too many.
    pub(crate) fn gather(points: impl IntoIterator<Item = Vec3>) -> Self {
        let mut arrays = [[0.0; N]; 3];
        for (index, point) in points.into_iter().enumerate() {
            assert!(index < N, "too many points for arrays of {N}");
            [arrays[0][index], arrays[1][index], arrays[2][index]] = point.to_array();
        }
        Self(arrays)
    }

    pub fn get(&self, index: usize) -> Vec3 {
        Vec3::new(self.0[0][index], self.0[1][index], self.0[2][index])
    }
}

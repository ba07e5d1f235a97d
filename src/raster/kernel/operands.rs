//! What the kernels are given. The assembly reads the `repr(C)` types, as `neon/layout.rs` asserts.

use glam::{Vec2, Vec3};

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

/// The first column of a run of pixels, and the one after its last.
pub type Columns = [i16; 2];

/// A grid for a polygon's corners, and what the polygon comes to on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Placement {
    /// A corner goes to `(corner − origin) × density`.
    pub origin: Vec2,
    pub density: f32,
    pub reach: f32,
    pub size: [u32; 2],
    /// The first pixel whose centre is within `reach` of the polygon's box, and the one past the
    /// last, held to `size`.
    pub bounds: [[u32; 2]; 2],
    /// On the screen. It is positive if the polygon runs clockwise.
    pub doubled_area: f32,
}

/// Four sides of a polygon, and the rows that they narrow.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Sides<'a> {
    pub corners: &'a [Vec2; 5],
    /// Over which each is blurred.
    pub widths: Option<&'a [f32; 4]>,
    /// [`Edges::WHOLE`], or minus that if the polygon runs anticlockwise.
    pub scale: f32,
    /// A pixel is left out if an edge hides this much more than half of it.
    pub limit: f32,
    /// The y of the first row.
    pub top: f32,
    /// A side whose |x| + |y| is no longer than this is ignored.
    pub shortest: f32,
    /// What each row starts as, unless `is_fresh` is 0.
    pub columns: Columns,
    pub is_fresh: u32,
}

/// Four half-planes, as how much of a pixel each hides: `offset + slope · (x, y)` in 8192ths.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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

/// The same into an image, in 16.16 texels. The first texel's centre is (0, 0).
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct ImageSteps {
    pub x: [i32; 3],
    pub y: [i32; 3],
}

/// A picture is shown as `picture × colour + sheen`. The two sum to at most 255 in each channel.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Tint {
    pub colour: u32,
    pub sheen: u32,
    /// From 0 to 128.
    pub opacity: u32,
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

/// A thin line, which is stepped along a column or a row at a time.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// Whether it steps from row to row.
    pub is_steep: bool,
    /// What each step's two pixels share, from 0 to 128.
    pub weight: u8,
    pub first: u16,
    pub count: u16,
    /// Where it lies across its first step, and how that moves with each, in 16.16 pixels. The slope
    /// is less than a pixel either way.
    pub across: i32,
    pub slope: i32,
    pub colour: u32,
}

impl Line {
    /// The pixels to the next step, and to the next across, in rows of `stride`.
    pub(super) fn strides(&self, stride: usize) -> [usize; 2] {
        if self.is_steep { [stride, 1] } else { [1, stride] }
    }

    pub(super) fn across_after(&self, steps: u16) -> i32 {
        self.across + self.slope * i32::from(steps)
    }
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

impl<const N: usize> Default for Points<N> {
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

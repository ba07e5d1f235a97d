//! Rectangles of pixels.
//!
//! A pixel is `0xAARRGGBB`, which in memory is the device's B, G, R, A.

use glam::Vec2;

use super::polygon::corners_around;

/// A width and a height in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    pub fn rect(self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }
}

/// The pixels with `x0 <= x < x1` and `y0 <= y < y1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x0: i32,
    pub y0: i32,
    pub x1: i32,
    pub y1: i32,
}

impl Rect {
    pub const EMPTY: Self = Self::new(0, 0, 0, 0);

    pub const fn new(x0: i32, y0: i32, x1: i32, y1: i32) -> Self {
        Self { x0, y0, x1, y1 }
    }

    /// The pixels that a set of points touches.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        // Far beyond any screen, and small enough that sums of coordinates cannot overflow.
        const LIMIT: f32 = 30_000.0;
        let (low, high) = corners_around(points);
        let floor = |v: f32| ((v + LIMIT) as i32).clamp(0, 2 * LIMIT as i32) - LIMIT as i32;
        Self::new(floor(low.x), floor(low.y), floor(high.x) + 1, floor(high.y) + 1)
    }

    pub fn is_empty(self) -> bool {
        self.x1 <= self.x0 || self.y1 <= self.y0
    }

    pub fn width(self) -> usize {
        (self.x1 - self.x0).max(0) as usize
    }

    pub fn height(self) -> usize {
        (self.y1 - self.y0).max(0) as usize
    }

    pub fn size(self) -> Size {
        Size::new(self.width(), self.height())
    }

    pub fn intersect(self, other: Self) -> Self {
        let (x0, y0) = (self.x0.max(other.x0), self.y0.max(other.y0));
        Self::new(x0, y0, self.x1.min(other.x1), self.y1.min(other.y1))
    }

    pub fn overlaps(self, other: Self) -> bool {
        !self.intersect(other).is_empty()
    }

    /// The smallest rectangle around both. An empty one adds nothing.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        let (x0, y0) = (self.x0.min(other.x0), self.y0.min(other.y0));
        Self::new(x0, y0, self.x1.max(other.x1), self.y1.max(other.y1))
    }

    /// Out to whole multiples of `block` across, which is a power of two.
    pub(crate) fn aligned(self, block: i32) -> Self {
        let (x0, x1) = (self.x0 & -block, (self.x1 + block - 1) & -block);
        if self.is_empty() { Self::EMPTY } else { Self { x0, x1, ..self } }
    }

    /// Larger by `margin` on every side.
    pub fn grow(self, margin: i32) -> Self {
        Self::new(self.x0 - margin, self.y0 - margin, self.x1 + margin, self.y1 + margin)
    }
}

/// Pixels in rows from the top, with no padding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Surface {
    size: Size,
    pixels: Vec<u32>,
}

impl Surface {
    /// A transparent black surface.
    pub fn new(size: Size) -> Self {
        Self { size, pixels: vec![0; size.width * size.height] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    pub fn row(&self, y: usize) -> &[u32] {
        &self.pixels[y * self.size.width..][..self.size.width]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[y * self.size.width..][..self.size.width]
    }

    /// Red, green and blue bytes, as image files want them.
    pub fn to_rgb(&self) -> Vec<u8> {
        let pixels = self.pixels.iter().map(|p| [(p >> 16) as u8, (p >> 8) as u8, *p as u8]);
        pixels.collect::<Vec<[u8; 3]>>().into_flattened()
    }
}

//! A reusable rectangle of pixels that knows its place on the screen.

use super::buffer::Buffer;
use super::grid::Grid;
use super::kernel::{self, Row};
use super::outline::Rows;
use super::{Image, Rect, lerp_pixels};

/// Premultiplied pixels for a rectangle. Each row has a block to spare, for overhang.
#[derive(Debug, Default)]
pub struct Patch {
    /// In its own pixels.
    rect: Rect,
    /// Whether its pixel (x, y) is the screen's (2x, 2y). Polygons are painted on it to scale.
    is_halved: bool,
    stride: usize,
    pixels: Buffer,
}

impl Patch {
    /// Moves the patch to `rect`, leaving its pixels arbitrary. Allocates only to grow.
    pub fn place(&mut self, rect: Rect) {
        self.place_on(Grid::whole(rect));
    }

    /// The same, at any resolution.
    pub fn place_on(&mut self, grid: Grid) {
        Grid { rect: self.rect, is_halved: self.is_halved } = grid;
        self.stride = self.rect.width().next_multiple_of(8) + 8;
        if self.length() > self.pixels.len() {
            // The spare half lets a die tumble and near the eye without another allocation.
            self.pixels = Buffer::new(self.length() * 3 / 2);
        }
    }

    /// Gives the larger patch the larger of the two buffers, leaving the pixels of both arbitrary.
    pub fn trade(&mut self, other: &mut Self) {
        if (self.length() > other.length()) != (self.pixels.len() > other.pixels.len()) {
            std::mem::swap(&mut self.pixels, &mut other.pixels);
        }
    }

    /// Moves the patch to `rect` and makes it transparent.
    pub fn clear(&mut self, rect: Rect) {
        self.place(rect);
        self.wipe();
    }

    /// The same, at any resolution.
    pub fn clear_on(&mut self, grid: Grid) {
        self.place_on(grid);
        self.wipe();
    }

    /// Makes it transparent.
    pub fn wipe(&mut self) {
        kernel::clear(self.target().0);
    }

    /// The pixels of some rows, with their spare blocks.
    pub fn band_mut(&mut self, rows: Rows) -> &mut [u32] {
        let [start, end] = rows.map(|row| (row as usize * self.stride).min(self.length()));
        &mut self.pixels[start..end]
    }

    /// Takes the part `rect`, which starts at a whole block, from a `source` that holds it all.
    pub fn copy_from(&mut self, source: &Self, rect: Rect) {
        let (rect, source) = (rect.aligned(8), source.row(rect.x0, rect.y0));
        self.rows_mut(rect)
            .zip(source.and_below())
            .for_each(|(to, from)| kernel::copy_row(to, from));
    }

    /// Blends `source`, whose first row is given, over the part `rect`, which is opaque.
    pub fn blend(&mut self, rect: Rect, source: Row) {
        self.rows_mut(rect)
            .zip(source.and_below())
            .for_each(|(to, from)| kernel::blend_row(to, from));
    }

    /// Makes the part `rect` what it would be if it were blended over an opaque `backdrop`.
    pub fn lay_on(&mut self, backdrop: &Self, rect: Rect) {
        let source = backdrop.row(rect.x0, rect.y0);
        self.rows_mut(rect)
            .zip(source.and_below())
            .for_each(|(to, from)| kernel::lay_on_row(to, from));
    }

    /// Moves towards `other`, which lies in the same place, by a `share` in 256ths.
    pub fn mix(&mut self, other: &Self, share: u32) {
        let pixels = self.target().0.iter_mut().zip(other.pixels.iter());
        pixels.for_each(|(pixel, &other)| *pixel = lerp_pixels(*pixel, other, share));
    }

    /// Takes the part `rect` from a `source` that has half the resolution.
    pub fn stretch_from(&mut self, source: &Self, rect: Rect) {
        let blocks = Rect { x1: rect.x0 + rect.width().next_multiple_of(16) as i32, ..rect };
        for (row, y) in self.rows_mut(blocks).zip(rect.y0..) {
            source.stretch_row(row, rect.x0, y);
        }
    }

    /// Fills `target` from the even column `x` of row `y`, as this patch would be at twice its
    /// size.
    #[inline]
    pub fn stretch_row(&self, target: &mut [u32], x: i32, y: i32) {
        match y & 1 {
            0 => kernel::double(target, self.from(x >> 1, y >> 1)),
            _ => kernel::double_between(target, self.row(x >> 1, y >> 1)),
        }
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    pub fn is_halved(&self) -> bool {
        self.is_halved
    }

    pub fn grid(&self) -> Grid {
        Grid { rect: self.rect, is_halved: self.is_halved }
    }

    fn length(&self) -> usize {
        self.stride * self.rect.height()
    }

    /// The pixels of row `y`, from column `x` to the end of the patch.
    pub fn from(&self, x: i32, y: i32) -> &[u32] {
        &self.pixels[self.index(x, y)..]
    }

    /// The same, for a kernel that also wants the row below.
    pub fn row(&self, x: i32, y: i32) -> Row<'_> {
        Row { pixels: self.from(x, y), stride: self.stride }
    }

    /// The rows of `rect`, which may reach into the spare block.
    pub fn rows_mut(&mut self, rect: Rect) -> impl Iterator<Item = &mut [u32]> {
        let (start, stride, width) = (self.index(rect.x0, rect.y0), self.stride, rect.width());
        let mut rest = &mut self.pixels[start..];
        (rect.y0..rect.y1).map_while(move |_| {
            let row = rest.split_off_mut(..stride.min(rest.len()))?;
            Some(&mut row[..width])
        })
    }

    /// The pixels of row `y`, and the spare ones after them.
    pub fn row_mut(&mut self, y: i32) -> &mut [u32] {
        let (start, stride) = (self.index(self.rect.x0, y), self.stride);
        &mut self.pixels[start..][..stride]
    }

    fn index(&self, x: i32, y: i32) -> usize {
        (y - self.rect.y0) as usize * self.stride + (x - self.rect.x0) as usize
    }

    /// The pixels and the stride, as block kernels take them.
    pub fn target(&mut self) -> (&mut [u32], usize) {
        let length = self.length();
        (&mut self.pixels[..length], self.stride)
    }

    /// The patch as a texture, if its size allows filtering.
    pub fn image(&self) -> Option<Image<'_>> {
        let height = self.rect.height();
        (height >= 2 && self.stride.max(height) < 0x2000)
            .then(|| Image::new(&self.pixels, self.stride, height))
    }

    /// See [`Drawing::blur`](super::Drawing::blur).
    pub(super) fn blur(&mut self, scratch: &mut Self) {
        let (length, row) = (self.length(), self.stride);
        if length <= 2 * row {
            return;
        }
        scratch.place(self.rect);
        let (pixels, between) = (&mut self.pixels[..length], &mut scratch.pixels[..length]);
        let inner = row..length - row;
        between[..row].fill(0);
        between[inner.end..].fill(0);
        let [left, middle, right] = [row - 1, row, row + 1].map(|at| &pixels[at..]);
        kernel::smooth(&mut between[inner.clone()], left, middle, right);
        kernel::smooth(&mut pixels[inner], between, &between[row..], &between[2 * row..]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patches_that_take_turns_to_be_large_need_one_large_buffer() {
        let (small, large) = (Rect::new(0, 0, 8, 8), Rect::new(0, 0, 200, 200));
        let mut patches = [Patch::default(), Patch::default()];
        for turn in 0..4 {
            for side in (8..=200).step_by(8) {
                let [first, second] = &mut patches;
                first.trade(second);
                assert!(patches.iter().all(|patch| patch.length() <= patch.pixels.len()));
                patches[turn % 2].clear(Rect::new(0, 0, side, side));
                patches[1 - turn % 2].clear(small);
            }
        }
        assert_eq!(patches[1].rect(), large);
        assert!(patches[0].pixels.len() < patches[1].pixels.len() / 10);
    }
}

//! Stretches a picture of half resolution, and gives it a sharp outline.
//!
//! Only the blocks that the outline crosses need a mask. In each row those are two *borders*, one
//! at either end, and all between them is kept as it was stretched.

use glam::{Vec2, Vec3};

use super::Rasterizer;
use super::outline::bounds;
use crate::raster::kernel::{self, Corners};
use crate::raster::{Ink, Patch};

impl Rasterizer {
    /// Makes `patch` the `halved` one at twice its size, and transparent outside a convex polygon.
    /// The patch is a whole number of blocks wide.
    pub fn fill_stretched(&mut self, patch: &mut Patch, polygon: &[Vec2], halved: &Patch) {
        if !self.outline_borders(patch, polygon) {
            return patch.wipe();
        }
        self.stretch_rows(patch, halved);
        self.erase_uncovered(patch);
        std::mem::swap(&mut self.rows, &mut self.right_borders);
        self.erase_uncovered(patch);
    }

    /// Records the edges, and leaves each row's left border in `rows`.
    fn outline_borders(&mut self, patch: &Patch, polygon: &[Vec2]) -> bool {
        let outer = bounds(patch.grid(), polygon, 0.5);
        // First the columns that are wholly inside, and then those that are touched.
        if !(self.begin(patch, outer) && self.add_sides::<false>(polygon, &[], 0.0)) {
            return false;
        }
        std::mem::swap(&mut self.rows, &mut self.right_borders);
        if !(self.begin(patch, outer) && self.add_edges(polygon, &[], 1.0)) {
            return false;
        }
        // A level edge narrows no row, so the rows near the top and the bottom are all border.
        let (width, inner) = (patch.rect().width() as i32, bounds(patch.grid(), polygon, -1.0));
        let round_down = |column: i32| column.clamp(0, width) & !7;
        let round_up = |column: i32| (column.clamp(0, width) + 7) & !7;
        let borders = self.rows.iter_mut().zip(&mut self.right_borders);
        for ((left, right), y) in borders.zip(self.top as i32..) {
            let [first, last] = *left;
            let inside = if (inner.y0..inner.y1).contains(&y) { *right } else { [width; 2] };
            let (start, end) =
                if first < last { (round_down(first), round_up(last)) } else { (0, 0) };
            let inside_start = round_up(inside[0]).clamp(start, end);
            *left = [start, inside_start];
            *right = [round_down(inside[1]).clamp(inside_start, end), end];
        }
        true
    }

    /// Fills each row from its left border to its right one, and clears the rest.
    fn stretch_rows(&self, patch: &mut Patch, halved: &Patch) {
        let rect = patch.rect();
        for (row, y) in (rect.y0..rect.y1).enumerate() {
            let index = row.checked_sub(self.top).filter(|&index| index < self.rows.len());
            let [start, end] =
                index.map_or([0, 0], |at| [self.rows[at][0], self.right_borders[at][1]]);
            let (before, rest) = patch.row_mut(y).split_at_mut(start as usize);
            let length = (end - start) as usize;
            kernel::clear(before);
            if length > 0 {
                // The kernel makes two blocks at a time, and may overhang into the spare one.
                halved.stretch_row(&mut rest[..length.next_multiple_of(16)], rect.x0 + start, y);
            }
            kernel::clear(&mut rest[length..]);
        }
    }

    /// Fades the pixels of `rows` by how much of each lies outside the edges.
    fn erase_uncovered(&mut self, patch: &mut Patch) {
        if self.list_blocks() {
            self.cover(Corners::Mitred);
            for lanes in &mut self.mask[..self.blocks.len()] {
                *lanes = (!u64::from_ne_bytes(*lanes)).to_ne_bytes();
            }
            self.mix(patch, &Ink::glow(Vec3::ZERO), 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::{Polygon, Rect};

    #[test]
    fn the_outline_is_that_of_a_fill_at_full_resolution() {
        let (rect, ink) = (Rect::new(96, 51, 168, 114), Ink::solid(Vec3::new(0.2, 0.5, 0.8)));
        let ([mut halved, mut stretched, mut filled], mut rasterizer): ([Patch; 3], Rasterizer) =
            Default::default();
        halved.clear_halved(rect);
        rasterizer.seal_all(&mut halved, 0x33_80cc);
        // From a speck to one that overflows the patch.
        for step in 1..40 {
            let corner = |n: i32| Vec2::from_angle(step as f32 + n as f32 * 1.2) * step as f32;
            let polygon: Polygon = (0..5).map(|n| Vec2::new(131.3, 82.6) + corner(n)).collect();
            stretched.place(rect);
            stretched.target().0.fill(0xdead_beef);
            rasterizer.fill_stretched(&mut stretched, &polygon, &halved);
            filled.clear(rect);
            assert!(rasterizer.outline(&filled, &polygon));
            rasterizer.cover(Corners::Mitred).mix(&mut filled, &ink, 1.0);
            for (x, y) in (rect.y0..rect.y1).flat_map(|y| (rect.x0..rect.x1).map(move |x| (x, y))) {
                let [one, other] = [&stretched, &filled].map(|p| p.from(x, y)[0].to_le_bytes());
                // Coverage comes in 32nds, which round differently in blocks that start elsewhere.
                assert!(
                    one.iter().zip(other).all(|(a, b)| a.abs_diff(b) <= 12),
                    "{step}: {x}, {y}"
                );
            }
        }
    }
}

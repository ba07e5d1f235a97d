//! Stretches a picture of half resolution, and gives it a sharp outline.
//!
//! Only the blocks that the outline crosses need a mask. In each row those are two *borders*, one
//! at either end, and all between them is kept as it was stretched.

use glam::Vec2;

use super::Rasterizer;
use crate::raster::kernel::{self, Columns, Corners};
use crate::raster::outline::{Bounds, Rows};
use crate::raster::{Patch, Rect};

impl Rasterizer {
    /// Makes some `rows` of `patch` the `halved` one at twice its size, and transparent outside a convex polygon.
    /// The patch is a whole number of blocks wide. `inside` is told each row of the screen that
    /// the polygon reaches, and the columns that it wholly covers there.
    pub fn fill_stretched(
        &mut self,
        (patch, rows): (&mut Patch, Rows),
        (polygon, halved): (&[Vec2], &Patch),
        mut inside: impl FnMut(i32, [i32; 2]),
    ) {
        let Some(bounds) = self.outline_borders(patch, rows, polygon) else {
            return kernel::clear(patch.band_mut(rows));
        };
        let Rect { x0, y0, .. } = patch.rect();
        for (row, left, right) in self.borders(bounds) {
            inside(y0 + i32::from(row), [left[1], right[0]].map(|column| x0 + i32::from(column)));
        }
        self.stretch_rows((patch, rows), bounds, halved);
        self.erase_uncovered(patch, bounds);
        std::mem::swap(&mut self.rows, &mut self.right_borders);
        self.erase_uncovered(patch, bounds);
    }

    /// Each row, with its left and its right border.
    fn borders(&self, bounds: Bounds) -> impl Iterator<Item = (i16, Columns, Columns)> {
        let borders = self.rows.as_flattened().iter().zip(self.right_borders.as_flattened());
        (bounds.rows[0]..bounds.rows[1])
            .zip(borders)
            .map(|(row, (&left, &right))| (row, left, right))
    }

    /// Finds the edges, and leaves each row's left border in `rows`.
    fn outline_borders(&mut self, patch: &Patch, rows: Rows, polygon: &[Vec2]) -> Option<Bounds> {
        let grid = (patch.grid().scale(), patch.rect().size());
        let mut outlines = std::mem::take(&mut self.spare.outlines);
        let outer =
            outlines.add(grid, polygon, 0.5).and_then(|it| Some((it.0, it.1.within(rows)?)));
        outer.inspect(|&(outline, bounds)| {
            // First the columns that are wholly inside, and then those that are touched.
            self.find_edges(&outlines, outline, bounds, 0.0);
            std::mem::swap(&mut self.rows, &mut self.right_borders);
            self.find_edges(&outlines, outline, bounds, 1.0);
        });
        // A level edge narrows no row, so the rows near the top and the bottom are all border.
        let [top, bottom] = outlines.add(grid, polygon, -1.0).map_or([0; 2], |inner| inner.1.rows);
        self.spare.outlines = outlines;

        let (bounds, width) = (outer?.1, grid.1.width as i16);
        let round_down = |column: i16| column.max(0).min(width) & !7;
        let round_up = |column: i16| (column.max(0).min(width) + 7) & !7;
        let borders =
            self.rows.as_flattened_mut().iter_mut().zip(self.right_borders.as_flattened_mut());
        for ((left, right), y) in borders.zip(bounds.rows[0]..bounds.rows[1]) {
            let [first, last] = *left;
            let inside = if (top..bottom).contains(&y) { *right } else { [width; 2] };
            let (start, end) = if first < last { (first & !7, (last + 7) & !7) } else { (0, 0) };
            let inside_start = round_up(inside[0]).max(start).min(end);
            *left = [start, inside_start];
            *right = [round_down(inside[1]).max(inside_start).min(end), end];
        }
        Some(bounds)
    }

    /// Fills each row from its left border to its right one, and clears the rest.
    fn stretch_rows(&self, (patch, rows): (&mut Patch, Rows), bounds: Bounds, halved: &Patch) {
        let (rect, stride) = (patch.rect(), patch.target().1);
        let pixels = patch.band_mut(rows);
        let mut done = 0;
        for (row, [start, _], [_, end]) in self.borders(bounds) {
            let (first, length) =
                ((row - rows[0]) as usize * stride + start as usize, (end - start) as usize);
            if length > 0 {
                // The end of one row and the start of the next are cleared together.
                kernel::clear(&mut pixels[done..first]);
                // The kernel makes two blocks at a time, and may overhang into the spare one.
                let target = &mut pixels[first..][..length.next_multiple_of(16)];
                halved.stretch_row(target, rect.x0 + i32::from(start), rect.y0 + i32::from(row));
                done = first + length;
            }
        }
        kernel::clear(&mut pixels[done..]);
    }

    /// Fades the pixels of `rows` by how much of each lies outside the edges.
    fn erase_uncovered(&mut self, patch: &mut Patch, bounds: Bounds) {
        self.list_blocks(bounds, patch.rect().width());
        self.apply_edges(Corners::Mitred, true);
        kernel::keep(patch.target(), &self.blocks, &self.mask);
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::raster::{Grid, Ink, Polygon};

    #[test]
    fn the_outline_is_that_of_a_fill_at_full_resolution() {
        let (rect, ink) = (Rect::new(96, 51, 168, 114), Ink::solid(Vec3::new(0.2, 0.5, 0.8)));
        let ([mut halved, mut stretched, mut filled], mut rasterizer): ([Patch; 3], Rasterizer) =
            Default::default();
        halved.clear_on(Grid::halved(rect));
        rasterizer.draw(&mut halved, |drawing| drawing.seal_all(0x33_80cc));
        // From a speck to one that overflows the patch.
        for step in 1..40 {
            let corner = |n: i32| Vec2::from_angle(step as f32 + n as f32 * 1.2) * step as f32;
            let polygon: Polygon = (0..5).map(|n| Vec2::new(131.3, 82.6) + corner(n)).collect();
            let mut inside = Vec::new();
            stretched.place(rect);
            stretched.target().0.fill(0xdead_beef);
            for rows in [[0, 7], [7, 30], [30, 63]] {
                rasterizer.fill_stretched(
                    (&mut stretched, rows),
                    (&polygon, &halved),
                    |y, [from, to]| {
                        inside.extend((from..to).map(|x| (x, y)));
                    },
                );
            }
            assert!(inside.iter().all(|&(x, y)| stretched.from(x, y)[0] >> 24 == 255));
            assert!(step < 20 || inside.len() > 100);
            filled.clear(rect);
            rasterizer.draw(&mut filled, |drawing| {
                assert!(drawing.outline(&polygon));
                drawing.cover(Corners::Mitred).mix(&ink, 1.0);
            });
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

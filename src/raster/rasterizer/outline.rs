//! The first step of a fill: from a polygon to its edges, and the blocks of pixels that it reaches.
//!
//! Coverage comes from the edges. Each hides half of a pixel whose centre is on it, and all of one
//! that is half its width further out. For a sharp edge that width is one pixel, taken as |x| + |y|
//! across the edge, which is how wide a square pixel is in that direction.

use glam::Vec2;

use super::Rasterizer;
use crate::raster::grid::Grid;
use crate::raster::kernel::{self, Edges};
use crate::raster::polygon::{corners_around, doubled_area};
use crate::raster::{Affine, Patch, Polygon, Rect};

/// The direction of a shorter edge is noise, and it would hide pixels twice.
const SHORTEST_EDGE: f32 = 0.3;
/// Twice the area, in square pixels, of a polygon that is too thin to have a winding.
const LEAST_DOUBLED_AREA: f32 = 0.05;
/// A narrower blur, in pixels, is no different from anti-aliasing.
const LEAST_FEATHER: f32 = 1.5;
/// An edge that rises by fewer pixels than this is too level to narrow the rows beside it.
const LEAST_RISE: f32 = 0.5;
/// The bits of fraction in a column, as it is stepped along an edge from row to row.
const COLUMN_BITS: u32 = 12;

/// Rounds down, for coordinates well within ±16384. The standard `floor` is a library call here.
fn floor(value: f32) -> i32 {
    ((value + 16384.0) as i32).saturating_sub(16384)
}

impl Rasterizer {
    /// Outlines a convex polygon, wound either way. Returns whether it reaches `patch`.
    pub fn outline(&mut self, patch: &Patch, polygon: &[Vec2]) -> bool {
        self.outline_feathered(patch, polygon, &[])
    }

    /// As [`Rasterizer::outline`], with the edge that ends at each corner blurred over the matching
    /// width in pixels.
    pub fn outline_feathered(&mut self, patch: &Patch, polygon: &[Vec2], widths: &[f32]) -> bool {
        let widest = widths.iter().fold(0.0, |most: f32, &w| if w > most { w } else { most });
        let grid = patch.grid();
        self.begin(patch, bounds(grid, polygon, grid.length(widest).max(1.0) / 2.0))
            && self.add_edges(polygon, widths, 1.0)
            && self.list_blocks()
    }

    /// Outlines the part of a convex polygon that is near another. Only the first has edges.
    pub fn outline_near(&mut self, patch: &Patch, polygon: &[Vec2], other: &[Vec2]) -> bool {
        let grid = patch.grid();
        self.begin(patch, bounds(grid, polygon, 0.5).intersect(bounds(grid, other, 0.5)))
            && self.add_edges(polygon, &[], 1.0)
            && self.add_sides::<false>(other, &[], 1.0)
            && self.list_blocks()
    }

    /// Outlines a convex polygon only roughly, for a mask that fades out by itself.
    pub fn outline_roughly(&mut self, patch: &Patch, polygon: &[Vec2]) -> bool {
        self.begin(patch, bounds(patch.grid(), polygon, 0.0))
            && self.add_sides::<false>(polygon, &[], 0.5)
            && self.list_blocks()
    }

    /// Makes the pixels wholly inside a convex polygon opaque, with `colour` for what they lack.
    pub fn seal(&mut self, patch: &mut Patch, polygon: &[Vec2], colour: u32) {
        if self.begin(patch, bounds(patch.grid(), polygon, -0.5))
            && self.add_sides::<false>(polygon, &[], 0.0)
        {
            self.blocks.fit_rows(self.top, self.patch.width(), &self.rows);
            kernel::seal(patch.target(), &self.blocks, colour);
        }
    }

    /// Makes all of `patch` opaque in the same way.
    pub fn seal_all(&mut self, patch: &mut Patch, colour: u32) {
        if self.begin(patch, patch.rect().size().rect()) && self.list_blocks() {
            kernel::seal(patch.target(), &self.blocks, colour);
        }
    }

    pub(super) fn begin(&mut self, patch: &Patch, bounds: Rect) -> bool {
        (self.patch, self.grid) = (patch.rect(), patch.grid());
        let bounds = bounds.intersect(self.patch.size().rect());
        if bounds.is_empty() {
            return false;
        }
        self.edge_count = 0;
        self.top = bounds.y0 as usize;
        self.rows.clear();
        self.rows.resize(bounds.height(), [bounds.x0, bounds.x1]);
        true
    }

    /// Records each edge, and narrows the rows beside it to the pixels of which it hides less than
    /// the share `most_hidden`. Returns false for a polygon with no area.
    pub(super) fn add_edges(&mut self, polygon: &[Vec2], widths: &[f32], most_hidden: f32) -> bool {
        assert!(polygon.len() <= Polygon::CAPACITY, "too many edges: raise Polygon::CAPACITY");
        self.add_sides::<true>(polygon, widths, most_hidden) && self.edge_count >= 2
    }

    /// As [`Rasterizer::add_edges`]. Without `RECORD` it only narrows the rows.
    pub(super) fn add_sides<const RECORD: bool>(
        &mut self,
        polygon: &[Vec2],
        widths: &[f32],
        most_hidden: f32,
    ) -> bool {
        let area = doubled_area(polygon);
        if area.is_nan() || area.abs() < LEAST_DOUBLED_AREA {
            return false;
        }
        // Where each row is one block in any case, recorded edges hide all that narrowing would.
        let narrows = !RECORD || self.rows[0][1] - self.rows[0][0] > 8;
        let grid = self.grid;
        let mut from = grid.point(polygon[polygon.len() - 1]);
        for (index, &corner) in polygon.iter().enumerate() {
            let to = grid.point(corner);
            let along = to - from;
            let length = along.x.abs() + along.y.abs();
            if length > SHORTEST_EDGE {
                let (span, reach) = match widths.get(index).map(|&width| grid.length(width)) {
                    Some(width) if width > LEAST_FEATHER => (along.length() * width, width),
                    _ => (length, 1.0),
                };
                let outward = -along.perp() * (1.0f32.copysign(area) / span);
                let hidden = Affine::through(from, 0.5, outward);
                if RECORD {
                    self.push_edge((from + to) / 2.0, outward);
                }
                if narrows && along.y.abs() > LEAST_RISE {
                    let (upper, lower) = if along.y > 0.0 { (from, to) } else { (to, from) };
                    self.narrow(hidden.scaled(1.0, -most_hidden), upper.y - reach, lower.y + reach);
                }
            }
            from = to;
        }
        true
    }

    /// Rounding the slopes turns the edge slightly, so it is pinned at its `middle`.
    fn push_edge(&mut self, middle: Vec2, outward: Vec2) {
        let slope = outward * Edges::WHOLE;
        let slope = [slope.x as i32, slope.y as i32];
        let offset = Edges::WHOLE / 2.0 - slope[0] as f32 * middle.x - slope[1] as f32 * middle.y;
        let (group, index) = (&mut self.edges[self.edge_count / 4], self.edge_count % 4);
        if index == 0 {
            *group = Edges::default();
        }
        group.set(index, slope.map(|s| s as i16), offset as i32);
        self.edge_count += 1;
    }

    /// Keeps, in the rows between `upper` and `lower`, the columns at which `excess` is negative.
    fn narrow(&mut self, excess: Affine, upper: f32, lower: f32) {
        let row = |y: f32| ((y + 1.0 - self.top as f32) as usize).min(self.rows.len());
        let (first, end) = (row(upper), row(lower));
        // The excess is zero at x = −(offset + slope.y × y) / slope.x.
        let per_excess = -((1 << COLUMN_BITS) as f32) / excess.slope.x;
        let step = (excess.slope.y * per_excess) as i32;
        let start = (excess.offset + excess.slope.y * (self.top + first) as f32) * per_excess;
        let mut column = (start as i32).saturating_add(1 << COLUMN_BITS);
        let Some(rows) = self.rows.get_mut(first..end) else { return };
        if excess.slope.x > 0.0 {
            for [_, to] in rows {
                *to = (*to).min(column >> COLUMN_BITS);
                column = column.wrapping_add(step);
            }
        } else {
            for [from, _] in rows {
                *from = (*from).max(column >> COLUMN_BITS);
                column = column.wrapping_add(step);
            }
        }
    }

    pub(super) fn list_blocks(&mut self) -> bool {
        self.blocks.cover_rows(self.top, self.patch.width(), &self.rows);
        if self.mask.len() < self.blocks.len() {
            self.mask.resize(self.blocks.len() * 2, [0; 8]);
            self.texels.resize(self.blocks.len() * 2, [0; 8]);
        }
        !self.blocks.is_empty()
    }
}

/// The pixels of `grid` whose centres are within `reach` of a polygon's bounding box.
pub(super) fn bounds(grid: Grid, polygon: &[Vec2], reach: f32) -> Rect {
    let (low, high) = corners_around(polygon.iter().copied());
    let (low, high) = (grid.point(low) + (1.0 - reach), grid.point(high) + (1.0 + reach));
    Rect::new(floor(low.x), floor(low.y), floor(high.x), floor(high.y))
}

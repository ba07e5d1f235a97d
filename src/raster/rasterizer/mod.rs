//! Fills convex polygons with anti-aliased or feathered edges.
//!
//! A fill has three steps: outline a polygon, or the overlap of two; work out a mask from its
//! coverage or from a texture; apply paint through the mask.
//!
//! Coverage comes from the edges. Each hides half of a pixel whose centre is on it, and all of one
//! that is half its width further out. For a sharp edge that width is one pixel, taken as |x| + |y|
//! across the edge, which is how wide a square pixel is in that direction.

mod stretch;

use glam::{Vec2, Vec3};

use super::grid::Grid;
use super::kernel::{self, Blend, Blocks, Corners, Edges, Lanes, Paint};
use super::polygon::{corners_around, doubled_area};
use super::{Affine, Image, Ink, NormalMap, Patch, Plane, Polygon, Rect};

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
/// In texels. Beyond any image, and still within the range of 16.16.
const FARTHEST_TEXEL: f32 = 8000.0;

/// One worker's scratch space for filling polygons.
#[derive(Debug, Default)]
pub struct Rasterizer {
    /// The pixels of the patch being painted.
    patch: Rect,
    grid: Grid,
    edges: [Edges; Polygon::CAPACITY.div_ceil(4)],
    edge_count: usize,
    /// The patch's rows that the outline reaches, and its columns in each.
    top: usize,
    rows: Vec<[i32; 2]>,
    /// More columns of the same rows, for [`Rasterizer::fill_stretched`].
    right_borders: Vec<[i32; 2]>,
    blocks: Blocks,
    mask: Vec<Lanes>,
    texels: Vec<Lanes>,
    seen: Vec<[u32; 8]>,
}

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

    /// Makes a convex polygon transparent.
    pub fn erase(&mut self, patch: &mut Patch, polygon: &[Vec2]) {
        if self.outline(patch, polygon) {
            self.cover(Corners::Mitred).mix(patch, &Ink::glow(Vec3::ZERO), 1.0);
        }
    }

    /// Masks by how much of each pixel the outline covers.
    pub fn cover(&mut self, corners: Corners) -> &mut Self {
        self.apply_edges(corners, true)
    }

    /// Masks by a texture, cut off at the outline's edges if it has any.
    pub fn cover_with(&mut self, plane: &Plane, uv: &[Affine; 2]) -> &mut Self {
        let uv_steps = plane.uv_steps(&self.on_patch(uv));
        kernel::sample(&mut self.mask, &self.blocks, plane, &uv_steps);
        self.apply_edges(Corners::Round, false)
    }

    /// Masks by how far the normals of `map` lean along `light`, cut off at the outline.
    pub fn cover_with_lit(&mut self, map: &NormalMap, uv: &[Affine; 2], light: Vec2) -> &mut Self {
        let uv_steps = map.plane().uv_steps(&self.on_patch(uv));
        let light = light.to_array().map(|component| (component * 127.0) as i8);
        kernel::light_scratches(&mut self.mask, &self.blocks, map, &uv_steps, light);
        self.apply_edges(Corners::Round, false)
    }

    /// Samples the texture that an ink's grain follows.
    pub fn grain(&mut self, plane: &Plane, uv: &[Affine; 2]) -> &mut Self {
        let uv_steps = plane.uv_steps(&self.on_patch(uv));
        kernel::sample(&mut self.texels, &self.blocks, plane, &uv_steps);
        self
    }

    /// Adds `ink` through the mask.
    pub fn add(&self, patch: &mut Patch, ink: &Ink) {
        self.paint(patch, &ink.paint(self.grid, 1.0), Blend::Add);
    }

    /// Moves the patch towards `ink` by the mask times `opacity`.
    pub fn mix(&self, patch: &mut Patch, ink: &Ink, opacity: f32) {
        self.paint(patch, &ink.paint(self.grid, opacity), Blend::Mix);
    }

    /// Shows `image × tint + sheen` through the mask, scaled by `opacity`. `texel` maps the screen
    /// to the image, whose first texel's centre is (0, 0).
    pub fn blend_texture(
        &mut self,
        patch: &mut Patch,
        (image, texel): (Image, &[Affine; 2]),
        [tint, sheen]: [Vec3; 2],
        opacity: f32,
    ) {
        if self.seen.len() < self.blocks.len() {
            self.seen.resize(self.mask.len(), [0; 8]);
        }
        let fixed =
            |value: f32| (value.clamp(-FARTHEST_TEXEL, FARTHEST_TEXEL) * Image::TEXEL) as i32;
        let texel = self.on_patch(texel);
        let first = texel.map(|axis| fixed(axis.offset));
        let across = texel.map(|axis| fixed(axis.slope.x));
        let down = texel.map(|axis| fixed(axis.slope.y));
        let mut seen = self.seen.as_flattened_mut();
        for (x, y, count) in self.blocks.rows() {
            let at = |axis: usize| {
                let moved = across[axis].wrapping_mul(x).wrapping_add(down[axis].wrapping_mul(y));
                first[axis].wrapping_add(moved)
            };
            let (row, rest) = seen.split_at_mut(8 * count);
            kernel::fetch(row, image, [at(0), at(1)], across);
            seen = rest;
        }
        if opacity < 1.0 {
            let weight = (opacity * 255.0) as u8;
            for coverage in self.mask[..self.blocks.len()].as_flattened_mut() {
                *coverage = ((u16::from(*coverage) * u16::from(weight)) >> 8) as u8;
            }
        }
        // An ink packs two colours so that their sum stays below white, as this kernel needs too.
        let Paint { base, grain, .. } = Ink::solid(sheen).with_grain(tint).paint(self.grid, 1.0);
        kernel::blend_texture(patch.target(), &self.blocks, (&self.mask, &self.seen), grain, base);
    }

    fn paint(&self, patch: &mut Patch, paint: &Paint, blend: Blend) {
        kernel::paint(patch.target(), &self.blocks, (&self.mask, &self.texels), paint, blend);
    }

    fn on_patch(&self, uv: &[Affine; 2]) -> [Affine; 2] {
        uv.map(|axis| self.grid.function(axis))
    }

    fn apply_edges(&mut self, corners: Corners, fresh: bool) -> &mut Self {
        for (index, edges) in self.edges[..self.edge_count.div_ceil(4)].iter().enumerate() {
            kernel::cover(&mut self.mask, &self.blocks, edges, corners, fresh && index == 0);
        }
        self
    }

    fn begin(&mut self, patch: &Patch, bounds: Rect) -> bool {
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
    fn add_edges(&mut self, polygon: &[Vec2], widths: &[f32], most_hidden: f32) -> bool {
        assert!(polygon.len() <= Polygon::CAPACITY, "too many edges: raise Polygon::CAPACITY");
        self.add_sides::<true>(polygon, widths, most_hidden) && self.edge_count >= 2
    }

    /// As [`Rasterizer::add_edges`]. Without `RECORD` it only narrows the rows.
    fn add_sides<const RECORD: bool>(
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

    fn list_blocks(&mut self) -> bool {
        self.blocks.cover_rows(self.top, self.patch.width(), &self.rows);
        if self.mask.len() < self.blocks.len() {
            self.mask.resize(self.blocks.len() * 2, [0; 8]);
            self.texels.resize(self.blocks.len() * 2, [0; 8]);
        }
        !self.blocks.is_empty()
    }
}

/// The pixels of `grid` whose centres are within `reach` of a polygon's bounding box.
fn bounds(grid: Grid, polygon: &[Vec2], reach: f32) -> Rect {
    let (low, high) = corners_around(polygon.iter().copied());
    let (low, high) = (grid.point(low) + (1.0 - reach), grid.point(high) + (1.0 + reach));
    Rect::new(floor(low.x), floor(low.y), floor(high.x), floor(high.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(polygons: &[&[Vec2]]) -> Patch {
        let (mut patch, mut rasterizer) = (Patch::default(), Rasterizer::default());
        patch.clear(Rect::new(100, 50, 164, 114));
        for polygon in polygons {
            assert!(rasterizer.outline(&patch, polygon));
            rasterizer.cover(Corners::Round).add(&mut patch, &Ink::solid(Vec3::splat(0.5)));
        }
        patch
    }

    fn alpha(patch: &Patch, x: i32, y: i32) -> u32 {
        patch.from(x, y)[0] >> 24
    }

    #[test]
    fn coverage_adds_up_to_the_area_at_any_angle_and_thinness() {
        for step in 0..40 {
            for half_width in [0.25, 9.0] {
                let turn = Vec2::from_angle(step as f32 * 0.16);
                let corner = |x: f32, y: f32| Vec2::new(131.3, 82.6) + turn.rotate(Vec2::new(x, y));
                let (l, w) = (25.0, half_width);
                let patch =
                    filled(&[&[corner(-l, -w), corner(l, -w), corner(l, w), corner(-l, w)]]);
                let sum: u32 = (0..64 * 64).map(|i| alpha(&patch, 100 + i % 64, 50 + i / 64)).sum();
                let area = 4.0 * l * w;
                assert!((sum as f32 / 255.0 - area).abs() < 1.5 + area * 0.01, "{step}: {sum}");
            }
        }
    }

    #[test]
    fn a_shared_edge_leaves_no_seam() {
        let [a, b, c, d] =
            [(90.0, 40.0), (170.0, 47.3), (175.0, 125.0), (88.0, 119.0)].map(Vec2::from);
        let patch = filled(&[&[a, b, c], &[a, c, d]]);
        for (x, y) in (0..64 * 64).map(|i| (100 + i % 64, 50 + i / 64)) {
            assert!((patch.from(x, y)[0] & 255).abs_diff(128) <= 5, "{x}, {y}");
        }
    }
}

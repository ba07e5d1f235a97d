//! Fills convex polygons with anti-aliased or feathered edges.
//!
//! A fill has three steps: outline a polygon, or the overlap of two; work out a mask from its
//! coverage or from a texture; apply paint through the mask.

mod outline;
mod stretch;

use glam::{Vec2, Vec3};

use super::grid::Grid;
use super::kernel::{self, Blend, Blocks, Corners, Edges, Lanes, Paint};
use super::{Affine, Image, Ink, NormalMap, Patch, Plane, Polygon, Rect};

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

impl Rasterizer {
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

//! Paints drawings: convex polygons with anti-aliased or feathered edges.

mod stretch;

use super::drawing::{Drawing, Step};
use super::kernel::{self, Blocks, Columns, Corners, Edges, ImageSteps, Lanes};
use super::outline::{ALL_ROWS, Bounds, Outline, Outlines, Rows};
use super::{Image, Patch, Polygon, Rect};

/// A drawing is seldom in the cache when its turn comes.
const STEPS_AHEAD: usize = 6;

/// One worker's scratch space for filling polygons.
#[derive(Debug, Default)]
pub struct Rasterizer {
    /// The last is for edges that only narrow the rows.
    edges: [Edges; Polygon::CAPACITY.div_ceil(4) + 1],
    /// How many of those the outline has.
    groups: usize,
    /// The columns that it reaches, in each of its rows.
    rows: Vec<[Columns; 4]>,
    /// More columns of the same rows, for [`Rasterizer::fill_stretched`].
    right_borders: Vec<[Columns; 4]>,
    blocks: Blocks,
    mask: Vec<Lanes>,
    texels: Vec<Lanes>,
    seen: Vec<[u32; 8]>,
    half_blurred: Patch,
    /// Kept for its room.
    spare: Drawing<'static>,
}

impl Rasterizer {
    /// Paints at once what `draw` draws.
    pub fn draw<'a>(&mut self, patch: &mut Patch, draw: impl FnOnce(&mut Drawing<'a>)) {
        let mut drawing = std::mem::take(&mut self.spare).recycled();
        drawing.start(patch.grid());
        draw(&mut drawing);
        self.paint((patch, ALL_ROWS), &drawing, &[], &mut |_| ());
        self.spare = drawing.recycled();
    }

    /// Paints a drawing that was made for `patch`, and that may show any of `pictures`. `reached`
    /// is told of each mark. Only `rows` are painted, which must be all unless the drawing
    /// [can be parted](Drawing::bands).
    pub fn paint(
        &mut self,
        (patch, rows): (&mut Patch, Rows),
        Drawing { grid, outlines, steps, .. }: &Drawing,
        pictures: &[Option<&Patch>],
        reached: &mut dyn FnMut(usize),
    ) {
        debug_assert_eq!(*grid, patch.grid());
        let (width, mut is_elsewhere) = (grid.rect.width(), false);
        for (index, step) in steps.iter().enumerate() {
            kernel::preload(steps, index + STEPS_AHEAD);
            if let Step::Outline(_, bounds, _) | Step::RoughOutline(_, bounds) = step {
                is_elsewhere = bounds.within(rows).is_none();
            }
            match *step {
                Step::Seal(within, colour) => self.seal((patch, rows), outlines, within, colour),
                Step::Line(ref line) => kernel::line(patch.target(), line),
                Step::Blur => patch.blur(&mut self.half_blurred),
                Step::Mark(number) => reached(number),
                _ if is_elsewhere => {}
                Step::Outline(outline, bounds, near) => {
                    let Some(bounds) = bounds.within(rows) else { continue };
                    let has_edges = self.find_edges(outlines, outline, bounds, 1.0);
                    near.into_iter().for_each(|near| self.narrow_to(outlines, near, bounds));
                    self.list_blocks(bounds, if has_edges { width } else { 0 });
                }
                Step::RoughOutline(outline, bounds) => {
                    let Some(bounds) = bounds.within(rows) else { continue };
                    self.find_edges(outlines, outline, bounds, 0.5);
                    self.groups = 0;
                    self.list_blocks(bounds, width);
                }
                Step::Cover(corners) => self.apply_edges(corners, true),
                Step::CoverWith(plane, ref uv) => {
                    kernel::sample(&mut self.mask, &self.blocks, plane, uv);
                    self.apply_edges(Corners::Round, false);
                }
                Step::CoverWithLit(map, ref uv, light) => {
                    kernel::light_scratches(&mut self.mask, &self.blocks, map, uv, light);
                    self.apply_edges(Corners::Round, false);
                }
                Step::Grain(plane, ref uv) => {
                    kernel::sample(&mut self.texels, &self.blocks, plane, uv);
                }
                Step::Paint(ref paint, blend) => {
                    let inputs = (&*self.mask, &*self.texels);
                    kernel::paint(patch.target(), &self.blocks, inputs, paint, blend);
                }
                Step::Fetch(picture, steps) => self.fetch(pictures[usize::from(picture)], steps),
                Step::BlendFetched(ref tint) => {
                    let inputs = (&*self.mask, &*self.seen);
                    kernel::blend_texture(patch.target(), &self.blocks, inputs, tint);
                }
            }
        }
    }

    /// Finds an outline's edges, and in each row the pixels of which they hide less than the share
    /// `most_hidden`. Returns whether it has enough edges to enclose anything.
    #[inline]
    fn find_edges(
        &mut self,
        outlines: &Outlines,
        outline: Outline,
        bounds: Bounds,
        most_hidden: f32,
    ) -> bool {
        let fours = bounds.height().div_ceil(4);
        if self.rows.len() < fours {
            self.rows.resize(2 * fours, [[0; 2]; 4]);
        }
        outlines.preload_after(outline);
        self.groups = outline.groups();
        let mut count = 0;
        for (group, edges) in self.edges[..self.groups].iter_mut().enumerate() {
            let sides = outlines.sides(outline, group, bounds, most_hidden);
            count += kernel::narrow(&mut self.rows[..fours], edges, &sides);
        }
        count >= 2
    }

    /// Narrows the rows further, to the pixels that another outline touches.
    fn narrow_to(&mut self, outlines: &Outlines, outline: Outline, bounds: Bounds) {
        let ([.., unused], rows) = (&mut self.edges, &mut self.rows[..bounds.height().div_ceil(4)]);
        for group in 0..outline.groups() {
            let sides =
                kernel::Sides { is_fresh: 0, ..outlines.sides(outline, group, bounds, 1.0) };
            kernel::narrow(rows, unused, &sides);
        }
    }

    #[inline]
    fn list_blocks(&mut self, bounds: Bounds, width: usize) {
        let rows = &self.rows.as_flattened()[..bounds.height()];
        self.blocks.cover_rows(bounds.rows[0] as usize, width, rows);
        if self.mask.len() < self.blocks.len() {
            self.mask.resize(self.blocks.len() * 2, [0; 8]);
            self.texels.resize(self.blocks.len() * 2, [0; 8]);
        }
    }

    #[inline]
    fn apply_edges(&mut self, corners: Corners, fresh: bool) {
        for (index, edges) in self.edges[..self.groups].iter().enumerate() {
            kernel::cover(&mut self.mask, &self.blocks, edges, corners, fresh && index == 0);
        }
    }

    /// `steps` lead to the screen's pixels. Where there is no picture, all is transparent.
    fn fetch(&mut self, picture: Option<&Patch>, mut steps: ImageSteps) {
        if self.seen.len() < self.blocks.len() {
            self.seen.resize(self.mask.len(), [0; 8]);
        }
        let Some((image, Rect { x0, y0, .. })) =
            picture.and_then(|it| Some((it.image()?, it.rect())))
        else {
            return self.seen.fill([0; 8]);
        };
        steps.x[0] -= x0 * Image::TEXEL as i32;
        steps.y[0] -= y0 * Image::TEXEL as i32;
        kernel::gather(&mut self.seen, &self.blocks, image, &steps);
    }

    fn seal(
        &mut self,
        (patch, rows): (&mut Patch, Rows),
        outlines: &Outlines,
        within: Option<(Outline, Bounds)>,
        colour: u32,
    ) {
        let size = patch.rect().size();
        if let Some((outline, bounds)) = within {
            let Some(bounds) = bounds.within(rows) else { return };
            self.find_edges(outlines, outline, bounds, 0.0);
            let rows = &self.rows.as_flattened()[..bounds.height()];
            self.blocks.fit_rows(bounds.rows[0] as usize, size.width, rows);
        } else {
            self.rows.clear();
            self.rows.resize(size.height.div_ceil(4), [[0, size.width as i16]; 4]);
            self.blocks.cover_rows(0, size.width, &self.rows.as_flattened()[..size.height]);
        }
        kernel::seal(patch.target(), &self.blocks, colour);
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, Vec3};

    use super::*;
    use crate::raster::Ink;

    fn filled(polygons: &[&[Vec2]]) -> Patch {
        let (mut patch, mut rasterizer) = (Patch::default(), Rasterizer::default());
        patch.clear(Rect::new(100, 50, 164, 114));
        for polygon in polygons {
            rasterizer.draw(&mut patch, |drawing| {
                assert!(drawing.outline(polygon));
                drawing.cover(Corners::Round).add(&Ink::solid(Vec3::splat(0.5)));
            });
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

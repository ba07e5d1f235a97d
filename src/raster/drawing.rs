//! What is to be painted on one patch, as a list of steps.
//!
//! Working out a picture takes much code and little data, and painting it the reverse. Together
//! they would drive each other out of the caches, so a frame first draws all its dice, and then has
//! a [`Rasterizer`](super::Rasterizer) paint them.
//!
//! A fill has three steps: outline a polygon, or the overlap of two; make a mask of its coverage or
//! of a texture; apply ink through the mask.

use glam::{Vec2, Vec3};

use super::grid::{Grid, Scale};
use super::kernel::{Blend, Corners, ImageSteps, Line, Paint, Tint, UvSteps};
use super::outline::{Bounds, Outline, Outlines, Rows};
use super::{Affine, Image, Ink, NormalMap, Plane, Size, line, pack};

/// In texels. Beyond any image, and still within the range of 16.16.
const FARTHEST_TEXEL: f32 = 8000.0;
/// A band has at least this many, and under twice as many.
const BAND_PIXELS: usize = 10_000;

#[derive(Debug)]
pub(super) enum Step<'a> {
    /// Also narrowed to the pixels near a second polygon, if there is one.
    Outline(Outline, Bounds, Option<Outline>),
    RoughOutline(Outline, Bounds),
    Cover(Corners),
    CoverWith(&'a Plane, UvSteps),
    CoverWithLit(&'a NormalMap, UvSteps, [i8; 2]),
    Grain(&'a Plane, UvSteps),
    Paint(Paint, Blend),
    /// One of the rasterizer's pictures, by its index.
    Fetch(u8, ImageSteps),
    BlendFetched(Tint),
    /// Within a polygon, or everywhere.
    Seal(Option<(Outline, Bounds)>, u32),
    Line(Line),
    Blur,
    Mark(usize),
}

#[derive(Debug, Default)]
pub struct Drawing<'a> {
    pub(super) grid: Grid,
    scale: Scale,
    size: Size,
    pub(super) outlines: Outlines,
    pub(super) steps: Vec<Step<'a>>,
    erases: bool,
    /// Whether it has a step that cannot be painted a few rows at a time.
    is_indivisible: bool,
}

impl<'a> Drawing<'a> {
    /// An empty drawing with the same room, which may borrow other textures.
    pub fn recycled<'b>(mut self) -> Drawing<'b> {
        self.outlines.clear();
        self.steps.clear();
        // Collecting a vector's own items keeps its allocation.
        let steps = self.steps.into_iter().map(|_| Step::Blur).collect();
        Drawing { steps, outlines: self.outlines, ..Drawing::default() }
    }

    /// Empties it, and says where the patch will lie.
    pub fn start(&mut self, grid: Grid) {
        self.outlines.clear();
        self.steps.clear();
        (self.erases, self.is_indivisible) = (false, false);
        (self.grid, self.scale, self.size) = (grid, grid.scale(), grid.rect.size());
    }

    /// `Vec::push` would build the step on the stack, and call `memcpy` to move it.
    #[inline(always)]
    fn push(&mut self, step: Step<'a>) {
        self.steps.push(Step::Blur);
        if let Some(last) = self.steps.last_mut() {
            *last = step;
        }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Its rows, in bands that stay in the cache while they are painted.
    pub fn bands(&self) -> impl Iterator<Item = Rows> + use<> {
        let Size { width, height } = self.size;
        let count = if self.is_indivisible {
            1
        } else {
            (width * height / BAND_PIXELS).clamp(1, height.max(1))
        };
        (0..count).map(move |band| [band, band + 1].map(|end| (end * height / count) as i16))
    }

    /// Whether it makes anything transparent again.
    pub fn erases(&self) -> bool {
        self.erases
    }

    /// How many of the screen's pixels one of the patch's spans.
    pub fn pitch(&self) -> f32 {
        self.scale.pitch
    }

    /// Outlines a convex polygon, wound either way. Returns whether it reaches the patch.
    pub fn outline(&mut self, polygon: &[Vec2]) -> bool {
        let Some((outline, bounds)) = self.place(polygon, 0.5) else { return false };
        self.push(Step::Outline(outline, bounds, None));
        true
    }

    /// As [`Drawing::outline`], with the edge that ends at each corner blurred over the matching
    /// width in pixels.
    pub fn outline_feathered(&mut self, polygon: &[Vec2], widths: &[f32]) -> bool {
        // Comparing floats stalls an in-order core, and the bits of positive ones compare alike.
        let widest = widths.iter().fold(0, |most, width| most.max(width.to_bits() as i32));
        let reach = (f32::from_bits(widest as u32) * self.scale.density).max(1.0) / 2.0;
        let Some((mut outline, bounds)) = self.place(polygon, reach) else { return false };
        self.outlines.feather(&mut outline, widths, self.scale.density);
        self.push(Step::Outline(outline, bounds, None));
        true
    }

    /// Outlines the part of a convex polygon that is near another. Only the first has edges.
    pub fn outline_near(&mut self, polygon: &[Vec2], other: &[Vec2]) -> bool {
        let Some((outline, bounds)) = self.place(polygon, 0.5) else { return false };
        let Some((other, near)) = self.place(other, 0.5) else { return false };
        let Some(bounds) = bounds.intersect(near) else { return false };
        self.push(Step::Outline(outline, bounds, Some(other)));
        true
    }

    /// Outlines a convex polygon only roughly, for a mask that fades out by itself.
    pub fn outline_roughly(&mut self, polygon: &[Vec2]) -> bool {
        let Some((outline, bounds)) = self.place(polygon, 0.0) else { return false };
        self.push(Step::RoughOutline(outline, bounds));
        true
    }

    #[inline]
    fn place(&mut self, polygon: &[Vec2], reach: f32) -> Option<(Outline, Bounds)> {
        self.outlines.add((self.scale, self.size), polygon, reach)
    }

    /// Masks by how much of each pixel the outline covers.
    pub fn cover(&mut self, corners: Corners) -> &mut Self {
        self.push(Step::Cover(corners));
        self
    }

    /// Masks by a texture, cut off at the outline's edges if it has any.
    pub fn cover_with(&mut self, plane: &'a Plane, uv: &[Affine; 2]) -> &mut Self {
        self.push(Step::CoverWith(plane, self.uv_steps(plane, uv)));
        self
    }

    /// Masks by how far the normals of `map` lean along `light`, cut off at the outline.
    pub fn cover_with_lit(
        &mut self,
        map: &'a NormalMap,
        uv: &[Affine; 2],
        light: Vec2,
    ) -> &mut Self {
        let light = light.to_array().map(|component| (component * 127.0) as i8);
        self.push(Step::CoverWithLit(map, self.uv_steps(map.plane(), uv), light));
        self
    }

    /// Samples the texture that an ink's grain follows.
    pub fn grain(&mut self, plane: &'a Plane, uv: &[Affine; 2]) {
        self.push(Step::Grain(plane, self.uv_steps(plane, uv)));
    }

    fn uv_steps(&self, plane: &Plane, [u, v]: &[Affine; 2]) -> UvSteps {
        plane.uv_steps(&[self.scale.function(*u), self.scale.function(*v)])
    }

    /// Adds `ink` through the mask.
    pub fn add(&mut self, ink: &Ink) {
        self.push(Step::Paint(ink.paint(self.scale, 1.0), Blend::Add));
    }

    /// Moves the patch towards `ink` by the mask times `opacity`.
    pub fn mix(&mut self, ink: &Ink, opacity: f32) {
        self.push(Step::Paint(ink.paint(self.scale, opacity), Blend::Mix));
    }

    /// Moves the patch towards `colour` by `opacity`, along a line of this `width`.
    pub fn line(&mut self, ends: [Vec2; 2], width: f32, colour: Vec3, opacity: f32) {
        let Scale { origin, density, .. } = self.scale;
        let (placed, weight) =
            (ends.map(|end| (end - origin) * density), opacity * width * density);
        if width * density <= line::WIDEST
            && let Some(line) = line::between(placed, self.size, pack(colour), weight)
        {
            self.is_indivisible = true;
            return self.push(Step::Line(line));
        }
        let [from, to] = ends;
        let across = (to - from).normalize_or_zero().perp() * (width / 2.0);
        if self.outline(&[from - across, to - across, to + across, from + across]) {
            self.cover(Corners::Round).mix(&Ink::solid(colour), opacity);
        }
    }

    /// Makes a convex polygon transparent.
    pub fn erase(&mut self, polygon: &[Vec2]) {
        if self.outline(polygon) {
            self.erases = true;
            self.cover(Corners::Mitred).mix(&Ink::glow(Vec3::ZERO), 1.0);
        }
    }

    /// Shows `picture × tint + sheen` through the mask, scaled by `opacity`. `place` maps the screen
    /// to the place on the screen where that part of the picture lies.
    pub fn blend_picture(
        &mut self,
        (picture, place): (usize, &[Affine; 2]),
        [tint, sheen]: [Vec3; 2],
        opacity: f32,
    ) {
        let fixed =
            |value: f32| (value.clamp(-FARTHEST_TEXEL, FARTHEST_TEXEL) * Image::TEXEL) as i32;
        let [x, y] = place.map(|axis| {
            let Affine { slope, offset } = self.scale.function(axis);
            [offset - 0.5, slope.x, slope.y].map(fixed)
        });
        // An ink packs two colours so that their sum stays below white, as this kernel needs too.
        let Paint { base, grain, opacity, .. } =
            Ink::solid(sheen).with_grain(tint).paint(self.scale, opacity);
        self.push(Step::Fetch(picture as u8, ImageSteps { x, y }));
        self.push(Step::BlendFetched(Tint { colour: grain, sheen: base, opacity }));
    }

    /// Makes the pixels wholly inside a convex polygon opaque, with `colour` for what they lack.
    pub fn seal(&mut self, polygon: &[Vec2], colour: u32) {
        if let Some(inside) = self.place(polygon, -0.5) {
            self.push(Step::Seal(Some(inside), colour));
        }
    }

    /// Makes all of the patch opaque in the same way.
    pub fn seal_all(&mut self, colour: u32) {
        self.is_indivisible = true;
        self.push(Step::Seal(None, colour));
    }

    /// A 1-2-1 blur along both axes. The first and the last row must be transparent.
    pub fn blur(&mut self) {
        self.is_indivisible = true;
        self.push(Step::Blur);
    }

    /// Has the rasterizer report this number when it has painted so far.
    pub fn mark(&mut self, number: usize) {
        self.push(Step::Mark(number));
    }
}

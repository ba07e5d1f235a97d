//! The pre-lit table, and the tray's lining. The camera never rolls, so each row of the screen
//! meets them at one depth: one affine span, one level of detail and one amount of fog.

use glam::{Vec2, Vec3};

use super::post::{self, Fog};
use crate::easing::smoothstep;
use crate::raster::kernel::{self, Blocks, Lanes};
use crate::raster::pack;
use crate::render::assets::covering::Covering;
use crate::render::context::FrameContext;
use crate::render::optics::formulas::ramp;

// Taste.
/// How bright the table is outside the tray.
pub const OUTSIDE: f32 = 0.96;
/// The change of brightness hides under the wall, this far out.
const UNDER_WALL: f32 = 0.15;
/// The true footprint of a pixel down the screen would blur the grain away at a low angle, so only
/// this share of it counts.
const FOOTPRINT: f32 = 0.6;
/// The table ends this far past the tray's corners, or else where the eye looks down at this slope.
const BEYOND_TRAY: f32 = 1.0;
const STEEPEST_EDGE: f32 = 0.4;
/// Its edge is out of focus by this angle either way.
const EDGE_BLUR: f32 = 0.004;
/// Displayed, while the layer is off.
pub const SWITCHED_OFF: Vec3 = Vec3::splat(0.3);

// Cost.
/// A moving camera takes a smaller copy of the wood sooner, which reads a quarter of the memory.
const MOVING_BLUR: f32 = 1.3;

/// Keeps the base and the grain below white together, which the kernel needs.
const HEADROOM: f32 = 0.99;

#[derive(Default)]
pub struct Scratch {
    blocks: Blocks,
    /// The table's, and the lining's.
    texels: [Vec<Lanes>; 2],
    pixels: Vec<u32>,
}

pub struct Floor<'a> {
    context: FrameContext<'a>,
    fog: Fog,
    vignette: &'a [u8],
    table: Covering<'a>,
    lining: Option<Covering<'a>>,
    /// The row of the screen at which the table ends.
    pub edge: f32,
}

/// Where one row of the screen meets the table.
#[derive(Clone, Copy)]
pub struct Row {
    y: i32,
    depth: f32,
    /// What the first pixel shows.
    point: Vec3,
    pub opacity: f32,
}

impl<'a> Floor<'a> {
    /// `vignette` is what [`post::vignette_across`] returns.
    pub fn new(context: FrameContext<'a>, vignette: &'a [u8]) -> Self {
        let (shaded, flat) = vignette.split_at(vignette.len() / 2);
        let vignette = if context.look.layers.post { shaded } else { flat };
        let (table, lining) =
            (Covering::table(context.room), Covering::lining(context.look.lining));
        Self { context, fog: Fog::new(&context), vignette, table, lining, edge: far_edge(&context) }
    }

    /// `None` where the row shows only sky.
    pub fn row(&self, y: i32) -> Option<Row> {
        let (view, middle) = (&self.context.view, y as f32 + 0.5);
        let (ray, blur) = (view.ray(Vec2::new(0.5, middle)), EDGE_BLUR * view.focal);
        let opacity = smoothstep(ramp(middle, self.edge - blur, self.edge + blur));
        let depth = -view.eye.y / ray.y;
        (opacity > 0.0).then(|| Row { y, depth, point: view.eye + ray * depth, opacity })
    }

    /// Paints over `target`, which has a block to spare beyond the screen.
    pub fn paint_row(&self, target: &mut [u32], row: &Row, scratch: &mut Scratch) {
        let FrameContext { view, look, camera_moving, .. } = &self.context;
        let width = view.size.width;
        if scratch.pixels.len() != target.len() || scratch.blocks.len() != width.div_ceil(8) {
            scratch.blocks.cover_rows(0, width, &[[0, width as i16]]);
            scratch.texels.iter_mut().for_each(|it| it.resize(target.len() / 8, [0; 8]));
            scratch.pixels.resize(target.len(), 0);
        }
        let pixel = row.depth / view.focal;
        let across = view.right * pixel;

        let away =
            view.right.cross(Vec3::Y) * (pixel * (row.depth / view.eye.y * FOOTPRINT).max(1.0));
        let (from, to) = self.tray_columns(row.point, across);
        let (haze, contrast) = self.fog.at(row.depth);
        let light = row.opacity * post::vignette_down(look, row.y, view.size.height);
        let alpha = ((row.opacity * 255.0) as u32) << 24;
        // Gives the base and the grain of a covering that is lit to `level`.
        let colours = |covering: &Covering, level: f32| {
            let (base, grain) = match look.layers.floor {
                true => (covering.base, covering.grain),
                false => (SWITCHED_OFF, Vec3::ZERO),
            };
            let base = pack((base * (level * contrast) + haze) * light);
            (base | alpha, pack(grain * (level * contrast * light * HEADROOM)))
        };
        let sample = |covering: &Covering, texels: &mut [Lanes]| {
            let uv = covering.mapping(Vec2::ZERO, row.point, [across, away]);
            let plane = covering.texture.level(&uv, if *camera_moving { MOVING_BLUR } else { 1.0 });
            kernel::sample(texels, &scratch.blocks, plane, &plane.uv_steps(&uv));
        };
        let [of_table, of_lining] = &mut scratch.texels;
        sample(&self.table, of_table);
        let inside = match self.lining.as_ref().filter(|_| from < to) {
            Some(lining) => {
                sample(lining, of_lining);
                (&*of_lining, colours(lining, 1.0))
            }
            None => (&*of_table, colours(&self.table, 1.0)),
        };
        let outside = (&*of_table, colours(&self.table, OUTSIDE));

        let pixels = if row.opacity < 1.0 { &mut scratch.pixels } else { &mut *target };
        // Each part runs on to a whole block, and the next paints over its end.
        for (start, end, (texels, (base, grain))) in
            [(0, from, outside), (from, to, inside), (to, width, outside)]
        {
            let span = &mut pixels[start..][..(end - start).next_multiple_of(8)];
            let texels = &texels.as_flattened()[start..];
            kernel::colourise(span, texels, &self.vignette[start..], base, grain);
        }
        if row.opacity < 1.0 {
            kernel::over_opaque(target, &scratch.pixels);
        }
    }

    /// The columns of a row that lie within the tray.
    fn tray_columns(&self, first: Vec3, step: Vec3) -> (usize, usize) {
        let (tray, width) = (self.context.tray, self.context.view.size.width);
        let (mut from, mut to) = (0, width);
        for (start, step, half) in
            [(first.x, step.x, tray.half_width), (first.z, step.z, tray.half_depth)]
        {
            let per_unit = 1.0 / step.abs().max(1e-9);
            let middle = -start * per_unit * 1.0f32.copysign(step);
            from = from.max((middle - (half + UNDER_WALL) * per_unit) as usize);
            to = to.min((middle + (half + UNDER_WALL) * per_unit) as usize);
        }
        (from.min(to), to)
    }
}

/// The row at which the table ends. It is as if round, so its edge is level from every side.
fn far_edge(FrameContext { view, tray, .. }: &FrameContext) -> f32 {
    let ahead = Vec3::Y.cross(view.right);
    let distance = tray.half_width.hypot(tray.half_depth) + BEYOND_TRAY - view.eye.dot(ahead);
    let to_edge = ahead - Vec3::Y * (view.eye.y / distance.max(1.0)).min(STEEPEST_EDGE);
    view.centre.y + view.focal * to_edge.dot(view.down) / to_edge.dot(view.forward)
}

//! The pre-lit hardwood table. The camera never rolls, so each row of the screen meets it
//! at one depth: one affine span, one level of detail and one amount of fog.

use glam::{Vec2, Vec3};

use super::post::{self, Fog};
use crate::raster::kernel::{self, Blocks, Lanes};
use crate::raster::{Affine, pack};
use crate::render::context::FrameContext;
use crate::render::optics::formulas::{ramp, smoothstep};

// Taste.
/// The texture's u and v for each unit of x, y and z: planks 1.2 units wide, at a slant.
const TO_TEXTURE: [Vec3; 2] = [Vec3::new(0.0606, 0.0, -0.0151), Vec3::new(0.0252, 0.0, 0.1011)];
/// How bright the table is outside the tray.
const OUTSIDE: f32 = 0.74;
/// The change of brightness hides under the rim, this far out.
const UNDER_RIM: f32 = 0.15;
/// The true footprint of a pixel down the screen would blur the grain away at a low angle, so only
/// this share of it counts.
const FOOTPRINT: f32 = 0.6;
/// The table is gone where its inverse depth has fallen to this share of that at its edge.
const FADED: f32 = 0.5;
/// Displayed, while the layer is off.
const SWITCHED_OFF: Vec3 = Vec3::splat(0.3);

// Cost.
/// A moving camera takes a smaller copy of the wood sooner, which reads a quarter of the memory.
const MOVING_BLUR: f32 = 1.3;

/// Keeps the base and the grain below white together, which the kernel needs.
const HEADROOM: f32 = 0.99;

/// The texture coordinates across the screen, given the point of the table seen at `anchor` and how
/// that point moves with x and y.
pub fn mapping(anchor: Vec2, point: Vec3, steps: [Vec3; 2]) -> [Affine; 2] {
    TO_TEXTURE
        .map(|axis| Affine::through(anchor, axis.dot(point), steps.map(|s| axis.dot(s)).into()))
}

#[derive(Default)]
pub struct Scratch {
    blocks: Blocks,
    texels: Vec<Lanes>,
    pixels: Vec<u32>,
}

pub struct Floor<'a> {
    context: FrameContext<'a>,
    fog: Fog,
    vignette: &'a [u8],
    /// The depth at which the table starts to fade into the room.
    edge: f32,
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
        let edge = context.view.eye.length() + 2.0 * context.tray.half_width;
        Self { context, fog: Fog::new(&context), vignette, edge }
    }

    /// `None` where the row shows only sky.
    pub fn row(&self, y: i32) -> Option<Row> {
        let view = &self.context.view;
        let ray = view.ray(Vec2::new(0.5, y as f32 + 0.5));
        // By the inverse of the depth, which is even on the screen.
        let opacity = ramp(-ray.y / view.eye.y * self.edge, FADED, 1.0);
        let depth = -view.eye.y / ray.y;
        let opacity = smoothstep(opacity);
        (opacity > 0.0).then(|| Row { y, depth, point: view.eye + ray * depth, opacity })
    }

    /// Paints over `target`, which has a block to spare beyond the screen.
    pub fn paint_row(&self, target: &mut [u32], row: &Row, scratch: &mut Scratch) {
        let FrameContext { view, room, look, camera_moving, .. } = &self.context;
        let width = view.size.width;
        if scratch.pixels.len() != target.len() || scratch.blocks.len() != width.div_ceil(8) {
            scratch.blocks.cover_rows(0, width, &[[0, width as i32]]);
            scratch.texels.resize(target.len() / 8, [0; 8]);
            scratch.pixels.resize(target.len(), 0);
        }
        let pixel = row.depth / view.focal;
        let across = view.right * pixel;

        let away =
            view.right.cross(Vec3::Y) * (pixel * (row.depth / view.eye.y * FOOTPRINT).max(1.0));
        let uv = mapping(Vec2::ZERO, row.point, [across, away]);
        let (mut base, mut grain) = (room.floor_base, room.floor_grain);
        if look.layers.floor {
            let plane = room.floor.level(&uv, if *camera_moving { MOVING_BLUR } else { 1.0 });
            kernel::sample(&mut scratch.texels, &scratch.blocks, plane, &plane.uv_steps(&uv));
        } else {
            (base, grain) = (SWITCHED_OFF, Vec3::ZERO);
        }

        let (haze, contrast) = self.fog.at(row.depth);
        let light = row.opacity * post::vignette_down(look, row.y, view.size.height);
        let alpha = ((row.opacity * 255.0) as u32) << 24;
        let [outside, inside] = [OUTSIDE, 1.0].map(|level| {
            let base = pack((base * (level * contrast) + haze) * light);
            (base | alpha, pack(grain * (level * contrast * light * HEADROOM)))
        });
        let (from, to) = self.tray_columns(row.point, across);
        let pixels = if row.opacity < 1.0 { &mut scratch.pixels } else { &mut *target };
        // Each part runs on to a whole block, and the next paints over its end.
        for (start, end, (base, grain)) in
            [(0, from, outside), (from, to, inside), (to, width, outside)]
        {
            let span = &mut pixels[start..][..(end - start).next_multiple_of(8)];
            let texels = &scratch.texels.as_flattened()[start..];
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
            from = from.max((middle - (half + UNDER_RIM) * per_unit) as usize);
            to = to.min((middle + (half + UNDER_RIM) * per_unit) as usize);
        }
        (from.min(to), to)
    }
}

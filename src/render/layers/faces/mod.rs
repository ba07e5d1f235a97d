//! The faces. Each mirrors the room and the lamps, scatters some light, and shows what is
//! behind it, cell by cell.

pub mod behind;
pub mod cells;
pub mod metal;
pub mod resin;
pub mod softening;

use glam::Vec3;

use super::lighting::DieLighting;
use crate::raster::kernel::Corners;
use crate::raster::{Affine, Ink, Polygon, Rect, pack};
use crate::render::bits::members;
use crate::render::optics::beam::{Beam, Cell, Detail, Rays, Scratch, Tracer, Visitor};
use crate::render::optics::formulas::ramp;
use crate::render::optics::light::{MATT, POLISHED};
use crate::render::optics::material::Interior;
use cells::{CellPainter, Pane};

// Taste.
/// How much brighter the smallest cells show the room: less on the face where the result is read.
const GLITTER: f32 = 5.0;
const COUNTED_GLITTER: f32 = 1.5;
/// The cosines between a face and the eye over which far numerals fade in through it.
const FAR_NUMERALS: (f32, f32) = (0.5, 0.7);

// Cost.
/// A face whose cosine with the eye is less than this has no width.
const EDGE_ON: f32 = 0.01;
/// This much is taken off a sheen, so that it is nearly gone when it stops being painted.
const SHEEN_FLOOR: f32 = 0.02;
const FAINTEST_SHEEN: f32 = 0.012;

/// Paints the faces that the eye sees, and makes all of `silhouette` opaque.
pub fn paint(painter: &mut CellPainter, silhouette: &Polygon, scratch: &mut Scratch) {
    let DieLighting { body, context, tone_map, mean, .. } = painter.lighting;
    let detail = Detail::of(body, context, painter.drawing.pitch());
    let tracer = Tracer { body, ior: context.look.ior, detail };
    let mut polygon = Polygon::default();
    for face in members(body.front) {
        polygon.set(body.corners(face));
        paint_face(painter, &tracer, (face, &polygon), scratch);
    }
    // Cells add their colour and coverage to a clear patch. Sealing fills what they left out.
    let mean = pack(tone_map.show(*mean));
    if painter.drawing.grid().is_halved {
        // It is cut to the silhouette once it has been stretched.
        painter.drawing.seal_all(mean);
    } else {
        painter.drawing.seal(silhouette, mean);
    }
}

fn paint_face(
    painter: &mut CellPainter,
    tracer: &Tracer,
    (face, polygon): (usize, &Polygon),
    scratch: &mut Scratch,
) {
    let DieLighting { body, context, tone_map, mean, faces, .. } = painter.lighting;
    let (outside, normal) = (faces[face], body.normals.get(face));
    if !Rect::around(polygon.iter().copied()).grow(1).overlaps(context.view.size.rect()) {
        return;
    }
    let facing = body.height_over(face, body.eye) / body.eye.length();
    let glitter = if body.counted == Some(face) { COUNTED_GLITTER } else { GLITTER };
    let (from, to) = FAR_NUMERALS;
    painter.pane = Pane {
        outside,
        far_strength: outside.clarity * tone_map.contrast * ramp(facing, from, to),
        glitter: glitter * ramp(body.material.finish.roughness, MATT, POLISHED),
    };
    let entering =
        |tracer: &Tracer| Beam::entering(tracer, &context.view, (body.centre(face), normal));
    match body.material.interior {
        _ if facing < EDGE_ON => return,
        Interior::Glass { .. } => entering(tracer).trace(tracer, polygon, scratch, painter),
        Interior::Metal => {
            // The whole face is one cell, whose rays are mirrored instead of let in.
            let rays = entering(&Tracer { ior: 1.0, ..*tracer }).rays;
            painter.cell(&Cell {
                polygon,
                area: polygon.area(),
                rays: Rays { direction: rays.direction.reflect(normal), ..rays },
                path: Affine::default(),
                transmitted: 1.0,
                reflected: 0.0,
                reflected_direction: normal,
            });
            return metal::paint_fans(painter.drawing, painter.lighting, face);
        }
        Interior::Opaque => fill(painter, polygon, &Ink::solid(tone_map.show(outside.light))),
    }

    let under = *mean + outside.light;
    let sheen = tone_map.show(under + outside.sheen) - tone_map.show(under) - SHEEN_FLOOR;
    if sheen.max_element() > FAINTEST_SHEEN {
        fill(painter, polygon, &Ink::glow(Vec3::ZERO).with_gradient(sheen, outside.towards_sheen));
    }
}

fn fill(painter: &mut CellPainter, polygon: &Polygon, ink: &Ink) {
    if painter.drawing.outline(polygon) {
        painter.drawing.cover(Corners::Round).add(ink);
    }
}

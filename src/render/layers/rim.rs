//! The tray's edge: a low leather frame with a brass bead, just outside the walls of the physics.

use glam::{Vec2, Vec3};

use super::post::{self, Fog};
use crate::raster::kernel::Corners;
use crate::raster::{Affine, Ink, Patch, Polygon, Rasterizer};
use crate::render::context::FrameContext;
use crate::render::optics::light::Light;
use crate::render::scene::camera::NEAR;

/// A strip that runs round the tray.
struct Strip {
    /// Its inner and its outer edge, as the distance out from the tray and the height.
    edges: [(f32, f32); 2],
    /// Linear, at the inner and the outer edge. The second is the darker.
    colours: [Vec3; 2],
    /// How far its normal leans towards the middle of the tray.
    lean: f32,
}

/// Each side of the tray, by the way that it faces.
const SIDES: &[Vec3] = &[Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];
/// A strip is cut off this many pixels outside the screen.
const OVERSCAN: f32 = 8.0;

// Taste: the leather, then the brass.
const STRIPS: &[Strip] = &[
    Strip {
        edges: [(0.0, 0.0), (0.34, 0.04)],
        colours: [Vec3::new(0.045, 0.024, 0.016), Vec3::new(0.008, 0.005, 0.004)],
        lean: 0.3,
    },
    Strip {
        edges: [(0.035, 0.03), (0.095, 0.04)],
        colours: [Vec3::new(0.62, 0.42, 0.16), Vec3::new(0.16, 0.09, 0.03)],
        lean: 0.8,
    },
];

/// The strips on the screen.
pub struct Rim([(Polygon, Ink); SIDES.len() * STRIPS.len()]);

impl Rim {
    pub fn new(context: &FrameContext) -> Self {
        let (light, fog) = (Light::at(Vec3::ZERO, context.room, context.look), Fog::new(context));
        let shade = post::vignette_at_edge(context.look);
        Self(std::array::from_fn(|index| {
            let Strip { edges, colours, lean } = &STRIPS[index / SIDES.len()];
            let outward = SIDES[index % SIDES.len()];
            // A point on the inner or the outer edge, from -1 at one end of the side to 1 at the
            // other.
            let corner = |edge: usize, end: f32| {
                let (out, height) = edges[edge];
                let size =
                    Vec3::new(context.tray.half_width + out, 0.0, context.tray.half_depth + out);
                (outward + outward.cross(Vec3::Y) * end) * size + Vec3::Y * height
            };
            let corners = [corner(0, -1.0), corner(0, 1.0), corner(1, 1.0), corner(1, -1.0)];
            let polygon = on_screen(context, corners);

            let lit = light.matt((Vec3::Y - outward * *lean).normalize());
            let (haze, contrast) = fog.at(context.view.depth(corner(0, 0.0)));
            let [inner, outer] =
                colours.map(|c| ((c * lit).map(f32::sqrt) * contrast + haze) * shade);
            let [near, along, far] =
                [(0, 0.0), (0, 0.1), (1, 0.0)].map(|(e, end)| context.view.project(corner(e, end)));
            let [inwards, _] = Affine::frame(far, near - far, along - near);
            (polygon, Ink::solid(outer).with_gradient(inner - outer, inwards))
        }))
    }

    pub fn paint_leather(&self, patch: &mut Patch, rasterizer: &mut Rasterizer) {
        paint(&self.0[..SIDES.len()], patch, rasterizer);
    }

    pub fn paint_bead(&self, patch: &mut Patch, rasterizer: &mut Rasterizer) {
        paint(&self.0[SIDES.len()..], patch, rasterizer);
    }
}

fn paint(sides: &[(Polygon, Ink)], patch: &mut Patch, rasterizer: &mut Rasterizer) {
    for (polygon, ink) in sides {
        if rasterizer.outline(patch, polygon) {
            rasterizer.cover(Corners::Mitred).mix(patch, ink, 1.0);
        }
    }
}

/// The part of a quadrilateral that is in front of the eye and on or near the screen.
fn on_screen(context: &FrameContext, corners: [Vec3; 4]) -> Polygon {
    let view = &context.view;
    let mut polygon = Polygon::default();
    for (index, &to) in corners.iter().enumerate() {
        let from = corners[(index + 3) % 4];
        let [from_side, to_side] = [from, to].map(|corner| view.depth(corner) - NEAR);
        if (from_side > 0.0) != (to_side > 0.0) {
            polygon.push(view.project(from.lerp(to, from_side / (from_side - to_side))));
        }
        if to_side > 0.0 {
            polygon.push(view.project(to));
        }
    }
    let far_corner = Vec2::new(view.size.width as f32, view.size.height as f32);
    let sides = [
        (Vec2::ZERO, Vec2::X),
        (Vec2::ZERO, Vec2::Y),
        (far_corner, -Vec2::X),
        (far_corner, -Vec2::Y),
    ];
    for (point, inward) in sides {
        let whole = polygon;
        polygon.clip_from(&whole, Affine::through(point, OVERSCAN, inward));
    }
    polygon
}

//! The tray's walls and the rail's fence: their shadows on the floor, and their sides and tops.

use glam::{Vec2, Vec3};

use super::post::{self, Fog};
use crate::dice::Tray;
use crate::raster::kernel::Corners;
use crate::raster::{Affine, Drawing, Ink, Plane, Polygon, Rect};
use crate::render::assets::covering::Covering;
use crate::render::context::FrameContext;
use crate::render::optics::formulas::schlick;
use crate::render::optics::light::Light;
use crate::render::scene::camera::NEAR;
use crate::render::scene::walls::Wall;

// Taste: the shape, in world units.
pub const THICKNESS: f32 = 0.42;
const CHAMFER: f32 = 0.035;
/// A wall keeps the room's light off this much of the floor on either side.
const SHADE: f32 = 0.04;
const PENUMBRA: f32 = 0.4;

// Taste: the light.
const SHADOW_DARKNESS: f32 = 0.85;
/// Displayed. It lacks the lamp's warmth.
const SHADOW: Vec3 = Vec3::new(0.16, 0.12, 0.16);
/// An upright side gets this share of the floor's light, and this much from all that is nearby.
const BOUNCED: f32 = 0.25;
const SCATTERED: f32 = 0.04;
/// The share of its colour that a wall's side keeps at its foot.
const FOOT: f32 = 0.72;
/// A chamfer is worn paler, and shines by this much where it mirrors a lamp.
const WORN: f32 = 1.02;
const SHINE: f32 = 0.5;
const SHINE_ROUGHNESS: f32 = 0.55;
/// How well a side mirrors.
const VARNISH: f32 = 0.5;
/// Displayed.
const BRASS: Vec3 = Vec3::new(0.78, 0.62, 0.33);

/// A facet is cut off this many pixels outside the screen, which no penumbra spans.
const OVERSCAN: f32 = 64.0;
/// Four walls of a shadow, two sides, a top and an outer chamfer, and a fence of three.
const MOST_FACETS: usize = 4 * 5 + 3;

/// A line along a wall: how far beyond its inner side it is, and how high.
type Line = (f32, f32);

struct Facet<'a> {
    polygon: Polygon,
    bounds: Rect,
    ink: Ink,
    opacity: f32,
    /// In pixels.
    feather: f32,
    grain: Option<(&'a Plane, [Affine; 2])>,
}

/// The tray on the screen.
pub struct TrayPicture<'a> {
    /// In the order of painting.
    facets: [Option<Facet<'a>>; MOST_FACETS],
    /// The inner chamfers, at which the dice are cut off.
    lips: [Option<Facet<'a>>; 4],
}

/// What the light on a side with this normal leaves of a displayed colour.
fn lit_side(light: &Light, normal: Vec3) -> Vec3 {
    (light.matt(normal) + (light.table * BOUNCED + SCATTERED) * (1.0 - normal.y)).map(f32::sqrt)
}

/// What the walls' inner sides are made of.
pub fn inner_covering(context: &FrameContext) -> Covering<'static> {
    Covering::lining(context.look.lining).unwrap_or_else(Covering::timber)
}

/// The share of its covering's displayed colour that a wall's inner side shows, at its foot and at
/// its top.
pub fn inner_light(wall: &Wall, light: &Light) -> [Vec3; 2] {
    [FOOT, 1.0].map(|share| lit_side(light, -wall.outward) * share)
}

impl<'a> TrayPicture<'a> {
    /// `pitch` is how many of the screen's pixels one of the backdrop's spans.
    pub fn new(context: &FrameContext<'a>, pitch: f32) -> Self {
        let light = Light::at(Vec3::ZERO, context.room, context.look);
        let joiner = Joiner { context, light, fog: Fog::new(context), pitch };
        let (timber, walls) = (Covering::timber(), Wall::of(context.tray));
        let lining = inner_covering(context);
        let fence = context.fence.map(|z| Wall::fence(z, context.view.eye));
        let (top, shoulder) = (Tray::WALL_HEIGHT, Tray::WALL_HEIGHT - CHAMFER);

        let shadows = walls.iter().map(|wall| joiner.shadow(wall, THICKNESS));
        let boards = |lines: [Line; 2], covering: Covering<'a>| {
            walls.map(|wall| joiner.board(&wall, lines, covering))
        };
        let bar = |lines: fn(f32) -> [Line; 2]| {
            fence.and_then(|fence| joiner.trim(&fence, lines(fence.height), BRASS))
        };
        let chamfers = |lines: [Line; 2]| {
            walls.map(|wall| joiner.trim(&wall, lines, timber.mean_colour() * WORN))
        };
        let mut facets = shadows
            .chain([fence.and_then(|fence| joiner.shadow(&fence, Tray::FENCE))])
            .chain(boards([(0.0, 0.0), (0.0, top)], lining))
            .chain([
                bar(|top| [(0.0, 0.0), (0.0, top)]),
                bar(|top| [(0.0, top), (Tray::FENCE, top)]),
            ])
            .chain(boards([(THICKNESS, top), (THICKNESS, 0.0)], timber))
            .chain(boards([(0.0, top), (THICKNESS, top)], timber))
            .chain(chamfers([(THICKNESS - CHAMFER, top), (THICKNESS, shoulder)]));
        Self {
            facets: std::array::from_fn(|_| facets.next().flatten()),
            lips: chamfers([(-CHAMFER / 3.0, shoulder), (CHAMFER, top)]),
        }
    }

    /// Draws all but the lips, for the part `rect` of the screen.
    pub fn paint(&self, drawing: &mut Drawing<'a>, rect: Rect) {
        paint(&self.facets, drawing, rect);
    }

    pub fn paint_lips(&self, drawing: &mut Drawing<'a>, rect: Rect) {
        paint(&self.lips, drawing, rect);
    }
}

fn paint<'a>(facets: &[Option<Facet<'a>>], drawing: &mut Drawing<'a>, rect: Rect) {
    for facet in facets.iter().flatten().filter(|facet| facet.bounds.overlaps(rect)) {
        let widths = [facet.feather; Polygon::CAPACITY];
        if drawing.outline_feathered(&facet.polygon, &widths[..facet.polygon.len()]) {
            if let Some((plane, uv)) = &facet.grain {
                drawing.grain(plane, uv);
            }
            drawing.cover(Corners::Mitred).mix(&facet.ink, facet.opacity);
        }
    }
}

/// Makes facets. Each lies between two lines along a wall, and shows its left side as one walks
/// from the first to the second with the dice behind.
struct Joiner<'c, 'a> {
    context: &'c FrameContext<'a>,
    light: Light<'a>,
    fog: Fog,
    pitch: f32,
}

impl<'a> Joiner<'_, 'a> {
    /// A point of a line, from -1 at one end to 1 at the other. Walls meet in mitres.
    fn point(&self, wall: &Wall, (out, height): Line, end: f32) -> Vec3 {
        let (tray, along) = (self.context.tray, wall.outward.cross(Vec3::Y));
        let length = along.abs().dot(Vec3::new(tray.half_width, 0.0, tray.half_depth)) + out;
        wall.outward * (wall.distance + out) + along * (length * end) + Vec3::Y * height
    }

    /// A facet of one colour, if any of it is in view.
    fn plain(&self, corners: [Vec3; 4], colour: Vec3, feather: f32) -> Option<Facet<'a>> {
        let polygon = on_screen(self.context, corners);
        let bounds = Rect::around(polygon.iter().copied()).grow(feather as i32 / 2 + 3);
        let ink = Ink::solid(colour);
        let facet = Facet { polygon, bounds, ink, opacity: 1.0, feather, grain: None };
        (polygon.len() >= 3).then_some(facet)
    }

    /// The corners between two lines and their normal, unless they face away from the eye.
    fn facing(&self, wall: &Wall, [from, to]: [Line; 2]) -> Option<([Vec3; 4], Vec3)> {
        let corners = [(from, -1.0), (from, 1.0), (to, 1.0), (to, -1.0)];
        let corners = corners.map(|(line, end)| self.point(wall, line, end));
        let normal = (Vec3::Y * (to.0 - from.0) - wall.outward * (to.1 - from.1)).normalize();
        (normal.dot(self.context.view.eye - corners[0]) > 0.0).then_some((corners, normal))
    }

    /// The haze on a wall, and what is left there of a displayed colour on a side with this normal.
    fn exposure(&self, wall: &Wall, normal: Vec3) -> (Vec3, Vec3) {
        let (haze, contrast) = self.fog.at(self.context.view.depth(wall.outward * wall.distance));
        let shade = post::vignette_at_edge(self.context.look);
        // At a glancing angle a side's varnish mirrors the floor.
        let to_eye = (self.context.view.eye - wall.outward * wall.distance).normalize();
        let mirrored = schlick(0.0, normal.dot(to_eye)) * (1.0 - normal.y) * VARNISH;
        let haze = haze + self.context.floor().mean_colour() * mirrored;
        (haze * shade, lit_side(&self.light, normal) * (contrast * shade * (1.0 - mirrored)))
    }

    fn shadow(&self, wall: &Wall, thickness: f32) -> Option<Facet<'a>> {
        let FrameContext { view, look, .. } = self.context;
        let to_lamp = self.light.key.towards;
        let cast = wall.height * wall.outward.dot(to_lamp) / to_lamp.y;
        let (inner, outer) = (-SHADE - cast.max(0.0), thickness + SHADE - cast.min(0.0));
        // Its ends are square, under the walls that it meets, so a corner has two shadows.
        let corners =
            [(inner, -1.0), (inner, 1.0), (outer, 1.0), (outer, -1.0)].map(|(out, end)| {
                self.point(wall, (thickness, 0.0), end) + wall.outward * (out - thickness)
            });
        let steepness = view.eye.normalize().y.sqrt();
        let feather = PENUMBRA * steepness * view.focal / view.eye.length();
        let facet = self.plain(corners, SHADOW, feather.min(OVERSCAN))?;
        let opacity = SHADOW_DARKNESS * look.shadow_strength;
        look.layers.shadows.then_some(Facet { opacity, ..facet })
    }

    /// A side or a top, with the grain of its covering.
    fn board(&self, wall: &Wall, lines: [Line; 2], covering: Covering<'a>) -> Option<Facet<'a>> {
        let (corners, normal) = self.facing(wall, lines)?;
        let (haze, lit) = self.exposure(wall, normal);
        let [low, high] = if lines[0].1 > lines[1].1 { [lines[1], lines[0]] } else { lines };
        let foot = if low.1 < high.1 { FOOT } else { 1.0 };

        // Its texture is mapped as if it lay on the table, with its length along x.
        let [origin, along, across] =
            [(low, 0.0), (low, 0.1), (high, 0.0)].map(|(line, end)| self.point(wall, line, end));
        let screen = |point: Vec3| self.context.view.project(point);
        let anchor = screen(origin);
        let [length, breadth] =
            Affine::frame(anchor, screen(along) - anchor, screen(across) - anchor);
        let sizes = Vec3::new(along.distance(origin), 0.0, across.distance(origin));
        let steps =
            [0, 1].map(|axis| Vec3::new(length.slope[axis], 0.0, breadth.slope[axis]) * sizes);
        let uv = covering.mapping(anchor, origin, steps);

        let (mean, grain) = (covering.mean_colour() * lit, covering.grain * lit * foot);
        let ink = Ink::solid(haze + mean * foot - grain * covering.texture.mean())
            .with_grain(grain)
            .with_gradient(mean * (1.0 - foot), breadth);
        let grain = Some((covering.texture.level(&uv, self.pitch), uv));
        Some(Facet { ink, grain, ..self.plain(corners, mean, 0.0)? })
    }

    /// A narrow strip that catches the light.
    fn trim(&self, wall: &Wall, lines: [Line; 2], colour: Vec3) -> Option<Facet<'a>> {
        let (corners, normal) = self.facing(wall, lines)?;
        let (haze, lit) = self.exposure(wall, normal);
        let to_eye = (self.context.view.eye - wall.outward * wall.distance).normalize();
        let shine = self.light.highlight(normal, to_eye, SHINE_ROUGHNESS, SHINE * SHINE);
        let colour = colour * lit;
        self.plain(corners, haze + (colour * colour + shine * colour * SHINE).map(f32::sqrt), 0.0)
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

//! Thin rounded bevels that mirror the room, with glints that travel along them.

use glam::{Vec2, Vec3};

use super::halos::Glints;
use super::lighting::DieLighting;
use super::shapes::parallelogram;
use crate::dice::Edge;
use crate::raster::kernel::Corners;
use crate::raster::{Affine, Drawing, Ink};
use crate::render::optics::body::Body;
use crate::render::optics::formulas::{luminance, ramp};
use crate::render::optics::light::{Lamp, MATT};
use crate::render::optics::material::Interior;

// Taste: the shape.
/// In world units.
const WIDTH: f32 = 0.021;
/// A metal die has broad chamfers, polished bright.
const METAL_WIDTH: f32 = 3.2;
/// They mirror this much of the room, in a colour this much nearer to white than the faces'.
const METAL_MIRRORED: f32 = 0.9;
const METAL_WHITENESS: f32 = 0.45;
const METAL_GLOW: f32 = 0.12;
/// The contrast between their two sides is played up by these.
const METAL_SHADED: f32 = 0.25;
const METAL_LIT: f32 = 2.2;
/// The rounded edge of resin shows only as a soft line of light, this much wider.
const RESIN_WIDTH: f32 = 2.0;
const RESIN_OPACITY: f32 = 0.75;
/// A bevel slides inside the outline as the eye sinks from this height over one of its faces to
/// none.
const TURNING_AWAY: f32 = 2.0;

// Taste: the glints.
/// How far the normal turns along an edge, towards its corners.
const CURVE: f32 = 0.13;
/// The half-width of a glint, as the sine of an angle.
const GLINT: f32 = 0.1;
const GLINT_GAIN: f32 = 6.0;
/// The share of its glints that a wholly rough die loses.
const ROUGHNESS_DULLS: f32 = 0.8;
/// How far along half an edge a halo travels.
const HALO_TRAVEL: f32 = 0.8;

// Taste: the steady light.
/// The share of the room that a bevel mirrors.
const MIRRORED: f32 = 0.2;
/// Light comes through a bevel from across the edge, and by these weights from behind and above.
const FROM_BEHIND: f32 = 0.4;
const FROM_ABOVE: f32 = 0.5;
/// The share of that light which shows, and the glow that there is without it.
const THROUGH: f32 = 0.3;
const GLOW: f32 = 0.06;
/// The edges of the face that counts glow by this much, in a dye this much nearer to white.
const COUNTED_GLOW: f32 = 0.5;
const COUNTED_WHITENESS: f32 = 0.22;

// Taste: the opacity, which is `OPACITY` times a prominence.
const OPACITY: f32 = 1.4;
const COUNTED_PROMINENCE: f32 = 0.45;
const LEAST_PROMINENCE: f32 = 0.14;
const GLINT_PROMINENCE: f32 = 0.5;
const MIRROR_PROMINENCE: f32 = 0.25;

/// What all the bevels of one die share.
struct Bevels<'a> {
    lighting: &'a DieLighting<'a, 'a>,
    to_eye: Vec3,
    /// For each lamp, the normal that would mirror it into the eye, and its light.
    lamps: [(Vec3, Vec3); 2],
    /// In pixels.
    width: f32,
}

/// One bevel on the screen, ready to be painted.
pub struct Bevel {
    ends: [Vec2; 2],
    /// Where it is dimmest.
    colour: Vec3,
    gradient: Option<(Vec3, Affine)>,
    opacity: f32,
}

/// Adds the bevels that the eye sees to `list`, and offers their glints.
pub fn shade(list: &mut Vec<Bevel>, lighting: &DieLighting, glints: &mut Glints) {
    let (bevels, body) = (Bevels::new(lighting), lighting.body);
    list.reserve(body.solid.edges.len());
    for edge in &body.solid.edges {
        if edge.faces.iter().any(|face| body.front >> face & 1 == 1) {
            list.push(bevels.shade(edge, glints));
        }
    }
}

pub fn paint(drawing: &mut Drawing, bevels: &[Bevel], body: &Body) {
    let (width, is_soft) = (width(body), body.material.interior == Interior::Opaque);
    for &Bevel { ends: [from, to], colour, gradient, opacity } in bevels {
        if gradient.is_none() && !is_soft {
            drawing.line([from, to], width, colour, opacity);
            continue;
        }
        let corners =
            parallelogram((from + to) / 2.0, (to - from) / 2.0, across([from, to], width));
        let (feather, opacity) =
            if is_soft { (width, opacity * RESIN_OPACITY) } else { (0.0, opacity) };
        if drawing.outline_feathered(&corners, &[feather; 4]) {
            let ink = Ink::solid(colour);
            let ink = gradient.map_or(ink, |(gradient, along)| ink.with_gradient(gradient, along));
            drawing.cover(Corners::Round).mix(&ink, opacity);
        }
    }
}

/// From the middle of a bevel to one side.
fn across([from, to]: [Vec2; 2], width: f32) -> Vec2 {
    (to - from).normalize_or_zero().perp() * (width / 2.0)
}

/// That of a die's bevels, in pixels.
pub fn width(body: &Body) -> f32 {
    let widening = match body.material.interior {
        Interior::Glass { .. } => 1.0,
        Interior::Metal => METAL_WIDTH,
        Interior::Opaque => RESIN_WIDTH,
    };
    (widening * WIDTH * body.scale).max(1.0)
}

impl<'a> Bevels<'a> {
    fn new(lighting: &'a DieLighting<'a, 'a>) -> Self {
        let (body, look) = (lighting.body, lighting.context.look);
        let to_eye = body.eye.normalize();
        let gloss = 1.0 - ROUGHNESS_DULLS * body.material.finish.roughness;
        let lamps = [body.light.key, body.light.fill].map(|Lamp { towards, colour }| {
            ((towards + to_eye).normalize_or_zero(), colour * look.specular * gloss)
        });
        Self { lighting, to_eye, lamps, width: width(body) }
    }

    fn shade(&self, edge: &Edge, glints: &mut Glints) -> Bevel {
        let DieLighting { body, context, .. } = self.lighting;
        let turned_away =
            edge.faces.map(|face| ramp(body.height_over(face, body.eye), TURNING_AWAY, 0.0));
        let ends = edge.ends.map(|end| body.screen[end]);
        let across = across(ends, self.width);
        let [from, to] = ends.map(|end| end + across * (turned_away[0] - turned_away[1]));
        let centre = (from + to) / 2.0;

        let normals = edge.faces.map(|face| body.normals.get(face));
        let middle = (normals[0] + normals[1]).normalize();
        let (glint, place) = self.glint(normals, middle);
        if glint != Vec3::ZERO && glints.wants(glint) {
            let area = 2.0 * self.width * self.width;
            glints.offer(centre.lerp(to, HALO_TRAVEL * place), glint, area);
        }
        let bevel = if body.material.interior == Interior::Metal {
            let (colour, gradient) =
                self.chamfer(normals, [centre - across, centre + across], glint);
            let opacity = (2.0 * context.look.edge_strength).min(1.0);
            Bevel { ends: [from, to], colour, gradient: Some(gradient), opacity }
        } else {
            let counts = body.counted.is_some_and(|face| edge.faces.contains(&face));
            self.line((normals, middle), [from, to], (glint, place), counts)
        };
        Bevel { opacity: bevel.opacity * (1.0 - turned_away[0] * turned_away[1]), ..bevel }
    }

    /// A line of light on glass or resin.
    fn line(
        &self,
        (normals, middle): ([Vec3; 2], Vec3),
        [from, to]: [Vec2; 2],
        (glint, place): (Vec3, f32),
        counts: bool,
    ) -> Bevel {
        let DieLighting { body, context, tone_map, .. } = self.lighting;
        let mirrored =
            body.light.surroundings((-self.to_eye).reflect(middle), body.material.finish.roughness);
        let steady = self.steady_light(normals, mirrored, counts);
        let dim = tone_map.show(steady);
        let gradient = (glint != Vec3::ZERO).then(|| {
            // The gradient peaks at the end that the glint is nearer to, and flattens as it passes
            // the middle.
            let rise = Affine::ramp(from, to).scaled(place, 1.0 - place.max(0.0));
            (tone_map.show(steady + glint) - dim, rise)
        });
        let prominence = if counts {
            COUNTED_PROMINENCE
        } else {
            LEAST_PROMINENCE
                + GLINT_PROMINENCE * luminance(glint)
                + MIRROR_PROMINENCE * luminance(mirrored).min(1.0)
        };
        let opacity = (OPACITY * context.look.edge_strength * prominence).min(1.0);
        Bevel { ends: [from, to], colour: dim, gradient, opacity }
    }

    /// A metal chamfer is a little round, so its two `sides` mirror quite different things. Gives the
    /// dimmer one's colour, and the gradient to the other.
    #[cold]
    fn chamfer(
        &self,
        [first, second]: [Vec3; 2],
        sides: [Vec2; 2],
        glint: Vec3,
    ) -> (Vec3, (Vec3, Affine)) {
        let DieLighting { body, context, tone_map, .. } = self.lighting;
        let tint = (body.material.dye * body.material.dye).lerp(Vec3::ONE, METAL_WHITENESS);
        let [near, far] = [0.2, 0.8].map(|share| {
            let normal = first.lerp(second, share).normalize();
            let room = body.light.surroundings((-self.to_eye).reflect(normal), MATT);
            let lamps = body.light.highlight(normal, self.to_eye, MATT, 1.0);
            let light =
                room * (METAL_MIRRORED * context.look.clearcoat) + lamps * context.look.specular;
            tint * (light + METAL_GLOW)
        });
        let ([dim, bright], [from, to]) = match luminance(near) < luminance(far) {
            true => ([near, far], sides),
            false => ([far, near], [sides[1], sides[0]]),
        };
        let dim = tone_map.show(dim * METAL_SHADED);
        let rise = tone_map.show(bright * METAL_LIT + glint) - dim;
        (dim, (rise, Affine::ramp(from, to)))
    }

    /// The light all along the bevel between two faces, in which the room is `mirrored`.
    fn steady_light(&self, [first, second]: [Vec3; 2], mirrored: Vec3, counts: bool) -> Vec3 {
        let DieLighting { body, context, mean, .. } = self.lighting;
        let stain = body.material.dye * body.material.dye;
        let source = first - second - self.to_eye * FROM_BEHIND + Vec3::Y * FROM_ABOVE;
        let through = body.light.surroundings(source.normalize(), 1.0);
        let light = *mean
            + mirrored * (MIRRORED * context.look.clearcoat)
            + (through * THROUGH + GLOW) * stain;
        if counts { light + stain.lerp(Vec3::ONE, COUNTED_WHITENESS) * COUNTED_GLOW } else { light }
    }

    /// The light of a bevel's glint, and its place from -1 at the edge's start to 1 at its end.
    ///
    /// A rounded bevel holds every normal between its faces'. A lamp glints in it when the normal
    /// that would mirror it is among them, at the place where that normal is square to the edge.
    fn glint(&self, [first, second]: [Vec3; 2], middle: Vec3) -> (Vec3, f32) {
        let tangent = first.cross(second).normalize();
        let (mut glint, mut place) = (Vec3::ZERO, 0.0);
        for (half, colour) in self.lamps {
            let along = half.dot(tangent);
            let within = half.dot(middle) - first.dot(middle);
            let strength = ramp(within, -GLINT, 0.0) * ramp(along.abs(), CURVE + GLINT, 0.0);
            glint += colour * (GLINT_GAIN * strength * strength);
            place += along * strength;
        }
        (glint, (place / CURVE * 2.0).clamp(-1.0, 1.0))
    }
}

//! The faces of a metal die, which are machined in fine circles. Each circle mirrors a lamp where
//! it runs square to the light, so a lamp makes two opposite fans, and they turn as the die does.

use glam::{Vec2, Vec3};

use crate::raster::kernel::Corners;
use crate::raster::{Affine, Drawing, Ink};
use crate::render::assets::textures::TURNED;
use crate::render::layers::lighting::DieLighting;
use crate::render::optics::formulas::{luminance, ramp};
use crate::render::optics::light::Lamp;
use crate::render::optics::material::Material;
use crate::settings::Look;

// Taste.
/// A fan's strength with its lamp behind the face, and how much more it has as the cosine of the
/// face with the lamp goes through `LIT`.
const UNLIT_FAN: f32 = 0.45;
const LIT_FAN: f32 = 0.55;
const LIT: (f32, f32) = (-0.3, 0.7);
/// Fans melt into a ring as the lamp's mirror image comes this near to the face's normal.
const SHORTEST_LEAN: f32 = 0.03;
/// How narrow the fans of perfect polish are.
const NARROWNESS: f32 = 11.0;
/// Stretches the fans' contrast.
const FAN_GAIN: f32 = 1.15;
const FAN_FLOOR: f32 = 0.04;
/// The brightest light: the metal's colour, taken a little way towards a grey, times `SHINE`.
const GREY: f32 = 0.6;
const GREYNESS: f32 = 0.3;
const SHINE: f32 = 3.4;
/// The brightness in the middle of a face, against its rim: less where the result is read.
const HUB: f32 = 0.9;
const COUNTED_HUB: f32 = 0.3;
/// The lathe's texture is this wide, in world units, and takes this share of the light.
const LATHE_SPAN: f32 = 1.7;
const LATHE_DEPTH: f32 = 0.3;

// Cost.
/// A face is painted as about this many wedges.
const WEDGES: usize = 30;

/// The fans of both lamps on one face.
pub struct Fans {
    /// The line of each lamp's two on the face, and their strength.
    lines: [(Vec3, f32); 2],
    narrowness: f32,
}

impl Fans {
    pub fn new(lamps: [Lamp; 2], normal: Vec3, to_eye: Vec3, material: &Material) -> Self {
        let lines = lamps.map(|lamp| {
            let lean = (lamp.towards + to_eye).reject_from_normalized(normal);
            let lit = UNLIT_FAN + LIT_FAN * ramp(normal.dot(lamp.towards), LIT.0, LIT.1);
            (lean / (lean.length() + SHORTEST_LEAN), lit * luminance(lamp.colour).sqrt().min(1.0))
        });
        Self { lines, narrowness: NARROWNESS * (1.0 - material.finish.roughness) }
    }

    /// Their level, from 0 to 1, in a direction from the face's middle.
    fn along(&self, spoke: Vec3) -> f32 {
        let fan = |&(line, strength): &(Vec3, f32)| {
            strength / (1.0 + self.narrowness * (1.0 - line.dot(spoke).powi(2)))
        };
        (FAN_GAIN * self.lines.iter().map(fan).sum::<f32>() - FAN_FLOOR).clamp(0.0, 1.0)
    }

    /// The share of the [`shine`] at `offset` from the middle of a face, with the lathe's circles.
    pub fn at(&self, offset: Vec3, counts: bool) -> f32 {
        let (spoke, radius) = offset.normalize_and_length();
        let groove = TURNED.level_for(1.0).at(Vec2::new(0.5 + radius / LATHE_SPAN, 0.5));
        let level = self.along(spoke) * (1.0 - LATHE_DEPTH * groove);
        level * level * if counts { COUNTED_HUB } else { HUB }
    }
}

/// The light of a fan at its brightest.
pub fn shine(material: &Material, look: &Look) -> Vec3 {
    let finish = material.finish;
    finish.colour.lerp(Vec3::splat(GREY), GREYNESS)
        * (SHINE * look.specular * (1.0 - finish.diffuse))
}

#[cold]
pub fn paint_fans(drawing: &mut Drawing, lighting: &DieLighting, face: usize) {
    let DieLighting { body, context, tone_map, .. } = lighting;
    let (normal, centre) = (body.normals.get(face), body.centre(face));
    let to_eye = (body.eye - centre).normalize();
    let fans = Fans::new([body.light.key, body.light.fill], normal, to_eye, &body.material);
    // Where a point of the face's rim appears, and how bright the fans are there.
    let on_rim = |point: Vec3| -> (Vec2, f32) {
        let level = fans.along((point - centre).normalize());
        (context.view.project(body.die.pose.position + point), level)
    };

    let under = lighting.mean + lighting.faces[face].light;
    let brightest =
        tone_map.show(under + shine(&body.material, context.look)) - tone_map.show(under);
    let hub = context.view.project(body.die.pose.position + centre);

    let middle = if body.counted == Some(face) { COUNTED_HUB } else { HUB };
    let corners = &body.solid.faces[face].corners;
    let steps = (WEDGES / corners.len()).max(1);
    let mut from = body.vertices.get(corners[corners.len() - 1]);
    let mut last = on_rim(from);
    for to in corners.iter().map(|&corner| body.vertices.get(corner)) {
        for step in 1..=steps {
            let next = on_rim(from.lerp(to, step as f32 / steps as f32));
            if drawing.outline(&[hub, last.0, next.0]) {
                let [u, v] = Affine::frame(hub, last.0 - hub, next.0 - hub);
                let at_hub = (last.1 + next.1) * middle / 2.0;
                let slope = u.slope * (last.1 - at_hub) + v.slope * (next.1 - at_hub);
                let level = Affine::through(hub, at_hub, slope);
                let ink = Ink::glow(Vec3::ZERO).with_gradient(brightest, level);
                drawing.cover(Corners::Round).add(&ink);
            }
            last = next;
        }
        from = to;
    }
    if !body.is_coarse {
        paint_circles(drawing, lighting, face);
    }
}

fn paint_circles(drawing: &mut Drawing, lighting: &DieLighting, face: usize) {
    let DieLighting { body, context, .. } = lighting;
    let (centre, first) = (body.centre(face), body.vertices.get(body.solid.faces[face].corners[0]));
    let spoke = (first - centre).normalize();
    let at = |offset: Vec3| context.view.project(body.die.pose.position + centre + offset);
    let hub = at(Vec3::ZERO);
    let [u, v] = [spoke, body.normals.get(face).cross(spoke)]
        .map(|it| (at(it / 4.0) - hub) * 4.0 * LATHE_SPAN);
    let uv = Affine::frame(hub - (u + v) / 2.0, u, v);
    if drawing.outline(&body.polygon(face)) {
        drawing.cover_with(TURNED.level(&uv, 1.0), &uv).mix(&Ink::solid(Vec3::ZERO), LATHE_DEPTH);
    }
}

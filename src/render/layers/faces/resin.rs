//! The marbling of resin: a paler and a darker colour, swirled through the die.

use glam::{Vec2, Vec3};

use crate::raster::{Affine, Drawing, Ink};
use crate::render::assets::textures::SWIRLS;
use crate::render::bits::members;
use crate::render::layers::lighting::DieLighting;
use crate::render::layers::shapes::face_slopes;
use crate::render::optics::material::Material;

// Taste.
/// The texture's u and v for a unit along each of the die's own axes. It runs right through the
/// die, so a swirl carries on across an edge.
const PALE_SWIRLS: [Vec3; 2] = [Vec3::new(0.34, 0.12, -0.2), Vec3::new(0.03, 0.33, 0.25)];
const DARK_SWIRLS: [Vec3; 2] = [Vec3::new(-0.1, 0.2, -0.22), Vec3::new(0.27, 0.04, 0.16)];
/// The pale swirls are this much nearer to a pearly grey, and the dark ones keep this much light.
const PEARL: Vec3 = Vec3::splat(0.62);
const PEARLINESS: f32 = 0.5;
const DARKNESS: f32 = 0.15;
const OPACITY: f32 = 0.95;
/// They are fainter behind a numeral that counts.
const COUNTED_OPACITY: f32 = 0.5;

/// Each swirl's axes and colour, in the order of painting.
fn swirls(material: &Material) -> [([Vec3; 2], Vec3); 2] {
    let colour = material.finish.colour;
    [(DARK_SWIRLS, colour * DARKNESS), (PALE_SWIRLS, colour.lerp(PEARL, PEARLINESS))]
}

/// The colour at a `point` in the die's own frame, on a face that `counts` or on another.
pub fn colour_at(material: &Material, point: Vec3, counts: bool) -> Vec3 {
    let opacity = if counts { COUNTED_OPACITY } else { OPACITY };
    swirls(material).into_iter().fold(material.finish.colour, |under, (axes, colour)| {
        let uv = Vec2::from(axes.map(|axis| axis.dot(point)));
        under.lerp(colour, opacity * SWIRLS.level_for(1.0).at(uv))
    })
}

#[cold]
pub fn paint_swirls(drawing: &mut Drawing, lighting: &DieLighting) {
    let DieLighting { body, tone_map, .. } = lighting;
    let swirls = swirls(&body.material);
    for face in members(body.front) {
        let (polygon, corners) = (body.polygon(face), &body.solid.faces[face].corners);
        if !drawing.outline(&polygon) {
            continue;
        }
        let [origin, first, second] = [0, 1, 2].map(|n| body.solid.vertices[corners[n]]);
        let lit = body.light.matt(body.normals.get(face));
        let opacity = if body.counted == Some(face) { COUNTED_OPACITY } else { OPACITY };
        for (axes, colour) in swirls {
            let slopes = face_slopes(&polygon, [first - origin, second - origin], axes);
            let uv = [0, 1].map(|n| Affine::through(polygon[0], origin.dot(axes[n]), slopes[n]));
            let mask = drawing.cover_with(SWIRLS.level(&uv, drawing.pitch()), &uv);
            mask.mix(&Ink::solid(tone_map.show(colour * lit)), opacity);
        }
    }
}

//! Blurs the inside of a die. In frosted glass that blurs all that is seen through it, and in resin
//! it turns each edge into a round shoulder.

use glam::Vec3;

use crate::raster::kernel::Corners;
use crate::raster::{Drawing, Ink};
use crate::render::bits::members;
use crate::render::layers::lighting::DieLighting;
use crate::render::optics::body::Body;
use crate::render::optics::material::Material;

// Taste.
/// The share of a frosted face that shows only the light on its surface, and that light's colour
/// against the dye.
pub const FROST: f32 = 0.22;
const FROST_WHITENESS: f32 = 0.3;
const FROST_ALBEDO: f32 = 0.8;

// Cost.
const MOST_PASSES: usize = 10;
const MOST_COARSE_PASSES: usize = 2;

/// How often its inside is blurred, at half resolution. Each pass adds a variance of half a pixel.
pub fn passes(body: &Body) -> usize {
    let deviation = body.material.softness * body.scale / 2.0;
    let most = if body.is_coarse { MOST_COARSE_PASSES } else { MOST_PASSES };
    ((2.0 * deviation * deviation + 0.99) as usize).min(most)
}

pub fn frost_albedo(material: &Material) -> Vec3 {
    material.finish.colour.lerp(Vec3::splat(FROST_ALBEDO), FROST_WHITENESS)
}

/// The frost itself is in focus, and tells the faces apart again.
#[cold]
pub fn paint_frost(drawing: &mut Drawing, lighting: &DieLighting) {
    let DieLighting { body, tone_map, .. } = lighting;
    let albedo = frost_albedo(&body.material);
    for face in members(body.front) {
        let colour = tone_map.show(albedo * body.light.matt(body.normals.get(face)));
        if drawing.outline(&body.polygon(face)) {
            drawing.cover(Corners::Round).mix(&Ink::solid(colour), FROST);
        }
    }
}

//! Light from the lamp, followed through a die to the floor, where it makes the caustic.

use std::f32::consts::PI;

use glam::{Vec2, Vec3Swizzles};

use super::cost;
use super::hull::Ray;
use super::lightmap::{LightMap, fade, lamp_radius};
use super::object::Object;
use super::walk::{BANDS, Walk, ior_of};
use crate::render::optics::formulas::transmittance;
use crate::settings::Look;

// Taste.
/// Photons start from this share of the lamp's width. From all of it a caustic would be a smudge.
const SOURCE: f32 = 0.3;

// Cost.
/// For each texel of the light map.
const DENSITY: f32 = 7.0;
/// That of the square which photons are shot through, round a usual die.
const USUAL_AREA: f32 = 2.0;
const MOST_BOUNCES: u32 = 5;
const FAINTEST: f32 = 0.1;

/// Steps that spread any number of points evenly in four dimensions, in 2³²ths: the powers of the
/// inverse of the root of x⁵ = x + 1.
const STEPS: [u32; 4] = [0xdb4f_0b91, 0xbbe0_5633, 0xa0f2_ec75, 0x89e1_8285];

/// How many each die gets.
pub fn count(map: &LightMap) -> usize {
    (DENSITY * USUAL_AREA * map.density * map.density) as usize
}

/// Shoots one of a die's photons.
pub fn shoot(index: usize, object: &Object, (map, look): (&LightMap, &Look), work: &mut u32) {
    let Object { hull, material, key, .. } = object;
    if material.clarity() == 0.0 {
        return;
    }
    *work += cost::PHOTON;
    let [u, v, s, t] = STEPS.map(|step| step.wrapping_mul(index as u32) as i32 as f32 / 2f32.powi(31));
    let (across, along) = key.towards.any_orthonormal_pair();
    let blur = SOURCE * lamp_radius(look) + object.stray * PI / 2.0;
    let direction = ((across * s + along * t) * blur - key.towards).normalize();
    let radius = hull.solid.circumradius;
    let origin = (across * u + along * v - direction * 2.0) * radius;
    let Some(entry) = hull.entry(&Ray { origin, direction }, work) else { return };

    let band = index % BANDS.len();
    let ior = ior_of(band, look);
    let mut walk = Walk::new((entry.point, entry.normal), direction, ior);
    let paint = object.engraving.back(&entry, work).map_or(0.0, |mark| mark.coverage);
    walk.share = transmittance(ior, -direction.dot(entry.normal)) * (1.0 - paint);
    // It stands for its share of the square, which the lamp's slant spreads over more of the floor.
    let texels = 4.0 * radius * radius / (DENSITY * USUAL_AREA * key.towards.y);
    let light = BANDS[band] * (BANDS.len() as f32 * texels * material.clarity() * material.brightness);
    while walk.share > FAINTEST && walk.bounces < MOST_BOUNCES {
        let Some(hit) = walk.advance(hull, work) else { return };
        if let Some((direction, share)) = walk.bounce(&hit).filter(|(out, _)| out.y < 0.0) {
            *work += cost::PHOTON;
            let start = object.position + hit.point;
            let place: Vec2 = (start - direction * (start.y / direction.y)).xz();
            map.catch(place, light * material.filter(walk.path) * (share * fade(object, place)));
        }
    }
}

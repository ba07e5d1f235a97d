//! Light from the lamp, followed through a die to the floor, where it makes the caustic.
//!
//! They all come from the lamp's middle. Spread over its width they would leave a caustic soft, and
//! blotchy unless there were many times more.

use glam::Vec3Swizzles;

use super::cost;
use super::hull::Ray;
use super::lightmap::{LightMap, fade};
use super::object::Object;
use super::walk::{BANDS, Walk, ior_of};
use crate::render::optics::formulas::transmittance;
use crate::settings::Look;

// Cost.
/// For each texel of the light map.
const DENSITY: f32 = 9.0;
/// That of the square which photons are shot through, round a usual die.
const USUAL_AREA: f32 = 2.0;
const MOST_BOUNCES: u32 = 5;
const FAINTEST: f32 = 0.1;

/// Steps that spread any number of points evenly over a square, in 2³²ths: the inverse of the
/// plastic number, and its square.
const STEPS: [u32; 2] = [0xc13f_a9a9, 0x91e1_0da5];

/// How many each die gets.
pub fn count(map: &LightMap) -> usize {
    (DENSITY * USUAL_AREA * map.density * map.density) as usize
}

/// Shoots one of a die's photons.
pub fn shoot(index: usize, object: &Object, (map, look): (&LightMap, &Look), work: &mut u32) {
    let Object { hull, material, key, .. } = object;
    if object.focus == 0.0 {
        return;
    }
    *work += cost::PHOTON;
    let (step, band) = ((index / BANDS.len()) as u32, index % BANDS.len());
    let [u, v] = STEPS.map(|it| it.wrapping_mul(step) as i32 as f32 / 2f32.powi(31));
    let (direction, (across, along)) = (-key.towards, key.towards.any_orthonormal_pair());
    let radius = hull.solid.circumradius;
    let origin = (across * u + along * v - direction * 2.0) * radius;
    let Some(entry) = hull.entry(&Ray { origin, direction }, work) else { return };

    let ior = ior_of(band, look);
    let mut walk = Walk::new((entry.point, entry.normal), direction, ior);
    let paint = object.engraving.back(&entry, work).map_or(0.0, |mark| mark.coverage);
    walk.share = transmittance(ior, -direction.dot(entry.normal)) * (1.0 - paint);
    // It stands for its share of the square, which the lamp's slant spreads over more of the floor.
    let texels = 4.0 * radius * radius / (DENSITY * USUAL_AREA * key.towards.y);
    let light = BANDS[band] * (BANDS.len() as f32 * texels * object.focus * material.brightness);
    while walk.share > FAINTEST && walk.bounces < MOST_BOUNCES {
        let Some(hit) = walk.advance(hull, work) else { return };
        if let Some((direction, share)) = walk.bounce(&hit).filter(|(out, _)| out.y < 0.0) {
            *work += cost::PHOTON;
            let start = object.position + hit.point;
            let place = (start - direction * (start.y / direction.y)).xz();
            map.catch(place, light * material.filter(walk.path) * (share * fade(object, place)));
        }
    }
}

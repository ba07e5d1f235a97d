//! A made-up night sky: stars, the band of a galaxy, three moons to light the table, and hills.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::Panorama;
use crate::noise::{fractal, random, solid as noise};
use crate::panorama::{azimuth, direction};

const NIGHT: Vec3 = Vec3::new(0.002, 0.003, 0.009);
/// The glow along the skyline, and the height of that.
const DUSK: Vec3 = Vec3::new(0.03, 0.04, 0.1);
const SKYLINE: f32 = -0.4;

/// Azimuth, elevation, radius and radiance.
const MOONS: [(f32, f32, f32, Vec3); 3] = [
    (0.0, 0.95, 0.16, Vec3::new(26.0, 28.0, 34.0)),
    (2.4, 0.6, 0.12, Vec3::new(14.0, 9.0, 6.0)),
    (1.5, -0.1, 0.045, Vec3::new(1.6, 2.2, 3.2)),
];

/// The same sky every time.
pub fn star_field() -> Panorama {
    Panorama::from_fn(2048, |towards| {
        let moons = MOONS.iter().map(|&(azimuth, elevation, radius, radiance)| {
            let distance = towards.distance(direction(azimuth, elevation)) / radius;
            radiance
                * (((1.0 - distance) * 12.0).clamp(0.0, 1.0)
                    + 0.02 * (-distance * distance / 2.0).exp())
        });
        let glow = DUSK * (-(towards.y - SKYLINE).abs() * 9.0).exp();
        let sky = || NIGHT + glow + galaxy(towards) + stars(towards) + moons.sum::<Vec3>();
        hills(towards).unwrap_or_else(sky)
    })
}

/// Three ranges, each lower and darker than the one behind it.
fn hills(towards: Vec3) -> Option<Vec3> {
    let around = Vec2::new(azimuth(towards) / TAU, 0.0);
    let hides = |&range: &i32| {
        let ridge = SKYLINE - 0.04 * range as f32 + 0.13 * fractal(around, [19, 1], 5, range);
        towards.y < ridge
    };
    let range = (0..3).rev().filter(|_| towards.y < 0.0).find(hides)?;
    Some(DUSK * 0.3 * 0.45f32.powi(range))
}

fn galaxy(towards: Vec3) -> Vec3 {
    let band = (-(towards.dot(Vec3::new(0.5, 0.8, 0.33)) * 4.5).powi(2)).exp();
    let clouds = 0.6 * noise(towards * 4.0) + 0.4 * noise(towards * 13.0);
    let colour = Vec3::new(0.05, 0.09, 0.26).lerp(Vec3::new(0.24, 0.07, 0.2), noise(towards * 2.5));
    colour * clouds * clouds * band
}

/// A star somewhere in the middle of some cells of a grid that the sphere passes through.
fn stars(towards: Vec3) -> Vec3 {
    const CELLS: f32 = 44.0;
    let cell = (towards * CELLS).floor().as_ivec3();
    if random(cell, 6) > 0.45 {
        return Vec3::ZERO;
    }
    let offset = Vec3::new(random(cell, 1), random(cell, 2), random(cell, 3)) * 0.5 + 0.25;
    let distance = (cell.as_vec3() + offset).distance(towards * CELLS) / 0.085;
    let colour = Vec3::new(1.0, 0.8, 0.6).lerp(Vec3::new(0.7, 0.85, 1.0), random(cell, 4));
    colour * (0.3 + 4.0 * random(cell, 5).powi(4)) * (-distance * distance).exp()
}

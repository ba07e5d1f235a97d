//! A made-up night sky: stars, the band of a galaxy, and three moons to light the table.

use glam::{IVec3, Vec3};

use crate::Panorama;
use crate::panorama::direction;

const NIGHT: Vec3 = Vec3::new(0.002, 0.003, 0.009);

/// Azimuth, elevation, radius and radiance.
const MOONS: [(f32, f32, f32, Vec3); 3] = [
    (0.0, 0.95, 0.16, Vec3::new(26.0, 28.0, 34.0)),
    (2.4, 0.6, 0.12, Vec3::new(14.0, 9.0, 6.0)),
    (1.15, 0.12, 0.035, Vec3::new(1.6, 2.2, 3.2)),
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
        // The table hides what is far below the horizon, and plain tiles make a smaller binary.
        let shown = ((towards.y + 0.22) * 10.0).clamp(0.0, 1.0);
        NIGHT + (galaxy(towards) + stars(towards)) * shown + moons.sum::<Vec3>()
    })
}

fn galaxy(towards: Vec3) -> Vec3 {
    let band = (-(towards.dot(Vec3::new(0.5, 0.8, 0.33)) * 4.5).powi(2)).exp();
    let clouds = 0.6 * noise(towards * 4.0) + 0.4 * noise(towards * 13.0);
    let colour = Vec3::new(0.05, 0.09, 0.26).lerp(Vec3::new(0.24, 0.07, 0.2), noise(towards * 2.5));
    colour * clouds * clouds * band
}

/// A star somewhere in the middle of some cells of a grid that the sphere passes through.
fn stars(towards: Vec3) -> Vec3 {
    const CELLS: f32 = 48.0;
    let cell = (towards * CELLS).floor().as_ivec3();
    if random(cell, 6) > 0.45 {
        return Vec3::ZERO;
    }
    let offset = Vec3::new(random(cell, 1), random(cell, 2), random(cell, 3)) * 0.5 + 0.25;
    let distance = (cell.as_vec3() + offset).distance(towards * CELLS) / 0.11;
    let colour = Vec3::new(1.0, 0.8, 0.6).lerp(Vec3::new(0.7, 0.85, 1.0), random(cell, 4));
    colour * (0.3 + 4.0 * random(cell, 5).powi(4)) * (-distance * distance).exp()
}

/// Smooth value noise from 0 to 1.
fn noise(point: Vec3) -> f32 {
    let within = (point - point.floor()).map(|t| t * t * (3.0 - 2.0 * t));
    let corner = |bits: i32| {
        let step = IVec3::new(bits & 1, bits >> 1 & 1, bits >> 2);
        let nearness = (1.0 - step.as_vec3() - within).abs();
        random(point.floor().as_ivec3() + step, 0) * nearness.element_product()
    };
    (0..8).map(corner).sum()
}

/// A number from 0 to 1 that depends only on the cell and the stream.
fn random(cell: IVec3, stream: i32) -> f32 {
    let mix = |hash: u32, word: i32| {
        let stirred = (hash ^ word as u32).wrapping_mul(0x9e37_79b1);
        (stirred ^ stirred >> 15).wrapping_mul(0x85eb_ca6b).rotate_left(13)
    };
    [cell.x, cell.y, cell.z, stream].into_iter().fold(1, mix) as f32 / u32::MAX as f32
}

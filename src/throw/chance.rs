//! The random draws that throws are made of.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};
use rand::RngExt;

use crate::dice::Solid;

pub type Chance = rand::rngs::ChaCha8Rng;

/// Uniform between `-reach` and `reach`.
pub fn within(chance: &mut Chance, reach: f32) -> f32 {
    between(chance, -reach, reach)
}

/// Uniform between two bounds, which may be equal.
pub fn between(chance: &mut Chance, low: f32, high: f32) -> f32 {
    low + (high - low) * chance.random::<f32>()
}

/// Uniform in a rectangle around the origin.
pub fn in_rectangle(chance: &mut Chance, half: Vec2) -> Vec2 {
    Vec2::new(within(chance, half.x), within(chance, half.y))
}

/// Uniform on the unit sphere.
pub fn direction(chance: &mut Chance) -> Vec3 {
    let height = within(chance, 1.0);
    let around = Vec2::from_angle(between(chance, 0.0, TAU)) * (1.0 - height * height).sqrt();
    Vec3::new(around.x, height, around.y)
}

/// Uniform over all rotations, by Shoemake's method.
pub fn orientation(chance: &mut Chance) -> Quat {
    let share = between(chance, 0.0, 1.0);
    let first = Vec2::from_angle(between(chance, 0.0, TAU)) * share.sqrt();
    let second = Vec2::from_angle(between(chance, 0.0, TAU)) * (1.0 - share).sqrt();
    Quat::from_xyzw(first.x, first.y, second.x, second.y).normalize()
}

/// Uniform over the rotations that map `solid` onto itself.
pub fn symmetry(chance: &mut Chance, solid: &Solid) -> Quat {
    let turns = solid.symmetries();
    turns[chance.random_range(0..turns.len())]
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn orientations_send_every_axis_evenly_over_the_sphere() {
        let mut chance = Chance::seed_from_u64(1);
        for axis in Vec3::AXES {
            // Bands of equal height on a sphere have equal area.
            let mut bands = [0; 5];
            for _ in 0..5000 {
                bands[(((orientation(&mut chance) * axis).y + 1.0) * 2.4999) as usize] += 1;
            }
            assert!(bands.iter().all(|count| (900..1100).contains(count)), "{bands:?}");
        }
    }
}

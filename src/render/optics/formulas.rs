//! The formulas of light at a surface. Directions are of unit length.

use glam::{Vec3, Vec3Swizzles};

use crate::easing::smoothstep;

// Physics.
/// What glass mirrors head-on: ((n − 1) / (n + 1))² for an index of 1.5.
const GLASS_REFLECTANCE: f32 = 0.04;

// Taste.
/// At an index of 1 there is no surface to reflect anything. From this index there is a whole one.
const LEAST_FULL_INDEX: f32 = 1.1;
/// A lamp has a size, so even perfect polish spreads it this much.
const LAMP_SPREAD: f32 = 0.05;
/// Keeps a highlight finite at a grazing angle.
const LEAST_INCIDENCE: f32 = 0.1;
/// Near the eye's own weights, with more for blue so that a sapphire die is not taken for dark.
const LUMINANCE: Vec3 = Vec3::new(0.3, 0.55, 0.15);

/// From 0 at `from` to 1 at `to`, clamped. It falls if `from` is the greater.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    saturate((value - from) * (1.0 / (to - from)))
}

/// Clamps to 0 and 1. Comparing floats stalls an in-order core, but their bits compare alike.
pub fn saturate(value: f32) -> f32 {
    f32::from_bits((value.to_bits() as i32).clamp(0, 1.0f32.to_bits() as i32) as u32)
}

/// From 0 quickly up to 1, and slowly back to 0, as `progress` goes from 0 to 1.
pub fn swell(progress: f32) -> f32 {
    smoothstep(ramp(progress, 0.0, 0.15)) * smoothstep(ramp(progress, 1.0, 0.45))
}

/// Schlick's approximation of the share of light that a surface reflects:
/// `R₀ + (1 − R₀)(1 − cos θ)⁵`.
pub fn schlick(reflectance: f32, cosine: f32) -> f32 {
    let slant = saturate(1.0 - cosine);
    reflectance + (1.0 - reflectance) * (slant * slant) * (slant * slant) * slant
}

/// The share of light that crosses a face of glass, from the cosine outside it.
pub fn transmittance(ior: f32, cosine: f32) -> f32 {
    1.0 - schlick(GLASS_REFLECTANCE, cosine) * ramp(ior, 1.0, LEAST_FULL_INDEX)
}

/// Snell's law. `normal` points the way the ray travels, and `ratio` is the index before over the
/// index after. Gives the new direction and its cosine with the normal, unless the ray is totally
/// reflected.
pub fn refract(direction: Vec3, normal: Vec3, ratio: f32) -> Option<(Vec3, f32)> {
    let before = direction.dot(normal);
    let squared = 1.0 - ratio * ratio * (1.0 - before * before);
    if squared <= 0.0 {
        return None;
    }
    let after = squared.sqrt();
    Some((direction * ratio + normal * (after - ratio * before), after))
}

/// The share of light left after an optical depth: `(1 + depth / 16)⁻¹⁶`, which is close to
/// Beer's `exp(-depth)` and far cheaper.
pub fn transmit(depth: Vec3) -> Vec3 {
    // One division serves all three.
    let root = depth * (1.0 / 16.0) + 1.0;
    let inverse = root.yzx() * root.zxy() * (1.0 / root.element_product());
    (0..4).fold(inverse, |power, _| power * power)
}

/// Cook-Torrance highlight, with the GGX distribution and Kelemen's visibility term, under a lamp
/// that would light a white surface facing it to 1: `D × F × (n·l) / (4 (l·h)²)`, where
/// `D = α² / ((n·h)² (α² − 1) + 1)²` and `h` is halfway between the eye and the lamp.
pub fn cook_torrance(
    normal: Vec3,
    to_eye: Vec3,
    to_lamp: Vec3,
    roughness: f32,
    reflectance: f32,
) -> f32 {
    let lit = normal.dot(to_lamp);
    if lit <= 0.0 {
        return 0.0;
    }
    let half = (to_eye + to_lamp).normalize_or(normal);
    let (aligned, incidence) = (normal.dot(half), to_lamp.dot(half).max(LEAST_INCIDENCE));
    let alpha_squared = (roughness * roughness + LAMP_SPREAD).min(1.0).powi(2);
    let distribution = alpha_squared / (aligned * aligned * (alpha_squared - 1.0) + 1.0).powi(2);
    distribution * schlick(reflectance, incidence) * lit / (4.0 * incidence * incidence)
}

pub fn luminance(colour: Vec3) -> f32 {
    colour.dot(LUMINANCE)
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use super::*;

    #[test]
    fn glass_reflects_totally_past_its_critical_angle() {
        let at = |degrees: f32| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            refract(Vec3::new(sin, cos, 0.0), Vec3::Y, 1.5)
        };
        assert!((at(30.0).unwrap().0.x - 0.75).abs() < 1e-6);
        assert!(at(41.7).is_some() && at(41.9).is_none());
    }

    #[test]
    fn a_highlight_reflects_no_more_than_arrives() {
        for roughness in [0.2, 0.5, 1.0] {
            let steps = 2000;
            let reflected: f32 = (0..steps)
                .map(|step| {
                    let (sin, cos) = ((step as f32 + 0.5) / steps as f32 * FRAC_PI_2).sin_cos();
                    let seen =
                        cook_torrance(Vec3::Y, Vec3::new(sin, cos, 0.0), Vec3::Y, roughness, 1.0);
                    seen * 2.0 * sin * cos * FRAC_PI_2 / steps as f32
                })
                .sum();
            assert!((0.25..=1.0).contains(&reflected), "{roughness}: {reflected}");
        }
    }
}

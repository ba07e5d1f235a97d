//! What a polished surface mirrors: the upper hemisphere, sharp and blurred.
//!
//! Each map is hemi-octahedral, so that looking up a direction needs no trigonometry: with
//! `s = |x| + y + |z|`, the first texel's centre to the last's spans `(x + z) / s` from -1 to 1
//! along a row, and `(x - z) / s` down a column.

use glam::Vec3;

use crate::Panorama;

/// Each map's side, the blur's deviation in radians, and the panorama width that resolves it.
/// Without the sharp map's slight blur a lamp would flicker on a turning die.
const MAPS: [(usize, f32, usize); 2] = [(64, 0.035, 256), (16, 0.22, 64)];

/// Both maps, as red, green and blue in little-endian bfloat16: the upper half of an `f32`.
pub fn bake(panorama: &Panorama) -> Vec<u8> {
    let mut bytes: Vec<u8> = Vec::new();
    for (side, deviation, width) in MAPS {
        let patches: Vec<(Vec3, Vec3, f32)> = panorama.shrunk(width).patches().collect();
        for index in 0..side * side {
            let coordinate = |i: usize| i as f32 / (side - 1) as f32 * 2.0 - 1.0;
            let (u, v) = (coordinate(index % side), coordinate(index / side));
            let (x, z) = ((u + v) / 2.0, (u - v) / 2.0);
            let towards = Vec3::new(x, 1.0 - x.abs() - z.abs(), z).normalize();
            let radiance = blurred(&patches, towards, deviation);
            bytes.extend(radiance.to_array().into_iter().flat_map(upper_half));
        }
    }
    bytes
}

fn upper_half(value: f32) -> [u8; 2] {
    (((value.to_bits() + 0x8000) >> 16) as u16).to_le_bytes()
}

/// `patches` run from the zenith down, so only a band of them is within reach.
fn blurred(patches: &[(Vec3, Vec3, f32)], towards: Vec3, deviation: f32) -> Vec3 {
    let reach = 4.0 * deviation + 1.0 / patches.len() as f32 * 8.0;
    let below = |height: f32| patches.partition_point(|(from, ..)| from.y > height);
    let (mut sum, mut total) = (Vec3::ZERO, f32::MIN_POSITIVE);
    for &(from, radiance, solid_angle) in
        &patches[below(towards.y + reach)..below(towards.y - reach)]
    {
        let exponent = (from.dot(towards) - 1.0) / (deviation * deviation);
        if exponent > -8.0 {
            let weight = exponent.exp() * solid_angle;
            sum += radiance * weight;
            total += weight;
        }
    }
    sum / total
}

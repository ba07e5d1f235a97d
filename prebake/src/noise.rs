//! Value noise, from which the made-up skies and surfaces are drawn.

use glam::{IVec2, IVec3, Vec2, Vec3};

/// A number from 0 to 1 that depends only on the cell and the stream.
pub fn random(cell: IVec3, stream: i32) -> f32 {
    let mix = |hash: u32, word: i32| {
        let stirred = (hash ^ word as u32).wrapping_mul(0x9e37_79b1);
        (stirred ^ stirred >> 15).wrapping_mul(0x85eb_ca6b).rotate_left(13)
    };
    [cell.x, cell.y, cell.z, stream].into_iter().fold(1, mix) as f32 / u32::MAX as f32
}

/// Smooth, from 0 to 1.
pub fn solid(point: Vec3) -> f32 {
    between_corners(point, |corner| random(corner, 0))
}

/// The same on a plane. It repeats with a period of 1, in which it has so many `cells`.
pub fn tiling(point: Vec2, cells: [i32; 2], stream: i32) -> f32 {
    let cells = IVec2::from(cells);
    let wrapped = |corner: IVec3| random(corner.truncate().rem_euclid(cells).extend(0), stream);
    between_corners((point * cells.as_vec2()).extend(0.0), wrapped)
}

/// Tiling noise with ever finer and fainter `octaves` added, from about -0.5 to 0.5.
pub fn fractal(point: Vec2, cells: [i32; 2], octaves: i32, stream: i32) -> f32 {
    let octave = |n: i32| {
        (tiling(point, cells.map(|count| count << n), stream + 100 * n) - 0.5) / (1 << n) as f32
    };
    0.7 * (0..octaves).map(octave).sum::<f32>()
}

fn between_corners(point: Vec3, level: impl Fn(IVec3) -> f32) -> f32 {
    let within = (point - point.floor()).map(|t| t * t * (3.0 - 2.0 * t));
    let corner = |bits: i32| {
        let step = IVec3::new(bits & 1, bits >> 1 & 1, bits >> 2);
        let nearness = (1.0 - step.as_vec3() - within).abs().element_product();
        if nearness > 0.0 { level(point.floor().as_ivec3() + step) * nearness } else { 0.0 }
    };
    (0..8).map(corner).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractal_noise_varies_and_joins_up_at_its_edges() {
        let at = |x: f32, y: f32| fractal(Vec2::new(x, y), [3, 5], 3, 1);
        assert!((at(0.0, 0.25) - at(1.0, 1.25)).abs() < 1e-5);
        assert!((at(0.0, 0.25) - at(0.5, 0.25)).abs() > 1e-3);
    }
}

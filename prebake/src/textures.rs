//! Made-up surfaces. Each is a level from 0 to 1 on a square that repeats.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};
use prebake_format::TEXTURE_SIDE;

use crate::noise::{fractal, random, tiling};

/// The name and the texels of each texture that belongs to no room.
pub fn bake_textures() -> [(&'static str, Vec<u8>); 5] {
    let bake = |level: fn(Vec2) -> f32| {
        let texel = |index: usize| {
            let place = Vec2::new((index % TEXTURE_SIDE) as f32, (index / TEXTURE_SIDE) as f32);
            (level((place + 0.5) / TEXTURE_SIDE as f32) * 255.0) as u8
        };
        (0..TEXTURE_SIDE * TEXTURE_SIDE).map(texel).collect()
    };
    [
        ("felt", bake(felt)),
        ("leather", bake(leather)),
        ("swirls", bake(swirls)),
        ("turned", bake(turned)),
        ("sunburst", bake(sunburst)),
    ]
}

fn felt(at: Vec2) -> f32 {
    let fibres = tiling(at, [128, 48], 1) + tiling(at, [48, 128], 2) - 1.0;
    0.5 + 0.42 * fibres + 0.22 * fractal(at, [12, 12], 3, 3)
}

/// Pebbles with creases between them, lit from the left.
fn leather(at: Vec2) -> f32 {
    const CELLS: i32 = 22;
    let at = at + 0.03 * Vec2::new(tiling(at, [16, 16], 1), tiling(at, [16, 16], 2));
    let point = at * CELLS as f32;
    let mut offsets: [Vec2; 9] = std::array::from_fn(|index| {
        let cell = point.floor().as_ivec2() + IVec2::new(index as i32 % 3, index as i32 / 3) - 1;
        let wrapped = cell.rem_euclid(IVec2::splat(CELLS)).extend(0);
        point - cell.as_vec2() - Vec2::new(random(wrapped, 3), random(wrapped, 4))
    });
    offsets.sort_by(|a, b| a.length().total_cmp(&b.length()));
    let crease = (1.0 - (offsets[1].length() - offsets[0].length()) * 4.0).max(0.0);
    0.62 - 0.3 * crease - 0.16 * offsets[0].element_sum() + 0.2 * fractal(at, [5, 5], 3, 5)
}

/// The streaks of a second colour, stirred into resin.
fn swirls(at: Vec2) -> f32 {
    let stirred = at + 0.55 * Vec2::new(fractal(at, [3, 3], 3, 1), fractal(at, [3, 3], 3, 2));
    let band = 0.5 + 0.5 * (TAU * (4.0 * stirred.x + 3.0 * stirred.y)).sin();
    (2.4 * band - 1.2).max(0.0) * (0.3 + 0.7 * tiling(stirred, [4, 4], 3))
}

/// The circles that a lathe leaves round the middle.
fn turned(at: Vec2) -> f32 {
    tiling(Vec2::new((at - 0.5).length(), 0.0), [100, 1], 1)
}

/// Rays of light from the middle, which end before the sides.
fn sunburst(at: Vec2) -> f32 {
    let spoke = (at - 0.5) * 2.0;
    let ray = tiling(Vec2::new(spoke.to_angle() / TAU, 0.0), [44, 1], 1).powi(2);
    let fading = (1.0 - spoke.length() / (0.6 + 0.38 * ray)).max(0.0);
    1.7 * fading * (0.3 + 0.7 * ray.max(fading))
}

/// A table top of pale stone, with dark veins.
pub fn marble(at: Vec2) -> f32 {
    let vein = |cells: [i32; 2], stream: i32, narrowness: f32| {
        let slanted = Vec2::new(at.x + at.y, at.y);
        1.0 / (1.0 + narrowness * fractal(slanted, cells, 6, stream).abs())
    };
    let clouds = fractal(at, [8, 5], 5, 3);
    0.8 + 0.17 * clouds - 0.4 * vein([3, 2], 1, 70.0) - 0.2 * vein([7, 3], 2, 110.0)
}

/// Flags of riven slate, in rows that break joint.
pub fn slate(at: Vec2) -> f32 {
    const FLAGS: Vec2 = Vec2::new(4.0, 4.0);
    let row = (at.y * FLAGS.y).floor();
    let point = at * FLAGS + Vec2::X * (row * 0.5);
    let flag = point.floor().as_ivec2().rem_euclid(FLAGS.as_ivec2()).extend(0);
    let to_joint = ((0.5 - (point.fract() - 0.5).abs()) * 128.0).min_element();
    let joint = (-to_joint * to_joint / 1.6).exp();
    // Slate splits in thin terraces, whose steps catch the light.
    let terraces = |at: Vec2| (14.0 * fractal(at + random(flag, 2), [7, 6], 5, 3)).floor();
    let step = (terraces(at) - terraces(at - 0.002)).clamp(-1.0, 1.0);
    let stone = 0.6 + 0.14 * (random(flag, 1) - 0.5) + 0.014 * terraces(at) + 0.05 * step;
    stone * (1.0 - 0.75 * joint)
}

//! The lit floor: a repeating square of planks or of stone.
//!
//! Each varies along one line of colours, so a texel is one byte, its place on that line.
//! That makes the texture a quarter of the size in the handheld's cache and in its filtering.

use glam::{Vec2, Vec3};
use glass_dice_assets::WOOD;
use image::{GrayImage, Luma};
use prebake_format::room::FLOOR_SIDE as SIDE;

use crate::textures;

const PLANK_ROWS: u32 = 128;
/// For each plank: where it is cut from the photograph, and its brightness.
const PLANKS: [(u32, u32, f32); (SIDE / PLANK_ROWS) as usize] =
    [(0, 130, 0.0), (170, 260, -0.035), (330, 500, 0.025), (60, 384, -0.015)];

/// What the table is made of: planks in one of four colours, or stone.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Stain {
    Maple,
    Walnut,
    Ash,
    Ebony,
    Marble,
    Slate,
}

impl Stain {
    /// How much of the table its picture covers: little enough to be sharp in a close-up.
    pub(crate) fn size(self) -> [f32; 2] {
        match self {
            Self::Marble | Self::Slate => [6.4, 5.2],
            _ => [7.2, 4.4],
        }
    }

    /// The displayed colours, from 0 to 1, of the texels 0 and 255 under `light`.
    pub(crate) fn ramp(self, light: Vec3) -> [Vec3; 2] {
        let ends: [[f32; 3]; 2] = match self {
            Self::Maple => [[0.62, 0.47, 0.33], [0.98, 0.99, 0.98]],
            Self::Walnut => [[0.13, 0.07, 0.04], [0.82, 0.62, 0.47]],
            Self::Ash => [[0.12, 0.11, 0.10], [0.78, 0.69, 0.6]],
            Self::Ebony => [[0.03, 0.03, 0.06], [0.42, 0.38, 0.50]],
            Self::Marble => [[0.3, 0.31, 0.34], [0.96, 0.95, 0.94]],
            Self::Slate => [[0.05, 0.06, 0.1], [0.66, 0.7, 0.8]],
        };
        ends.map(|end| (Vec3::from(end) * light.map(f32::sqrt)).min(Vec3::ONE))
    }
}

/// `key` is the direction of the lamp.
pub fn bake(stain: Stain, key: Vec3) -> GrayImage {
    let stone = |level: fn(Vec2) -> f32| {
        GrayImage::from_fn(SIDE, SIDE, |x, y| {
            texel(level((Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32))
        })
    };
    match stain {
        Stain::Maple | Stain::Walnut | Stain::Ash | Stain::Ebony => planks(key),
        Stain::Marble => stone(textures::marble),
        Stain::Slate => stone(textures::slate),
    }
}

/// The lowest bit is only noise, and would make the file larger.
fn texel(level: f32) -> Luma<u8> {
    Luma([(level * 255.0 + 1.0) as u8 & !1])
}

/// The grain of the photograph, which repeats, in standard deviations from its mean.
fn photograph() -> impl Fn(u32, u32) -> f32 {
    let wood = image::load_from_memory(WOOD).expect("the built-in photograph is a JPEG").to_luma8();
    let levels = || wood.iter().map(|&level| f32::from(level));
    let mean = levels().sum::<f32>() / wood.len() as f32;
    let deviation = (levels().map(|l| (l - mean).powi(2)).sum::<f32>() / wood.len() as f32).sqrt();
    move |x, y| (f32::from(wood.get_pixel(x % SIDE, y % SIDE)[0]) - mean) / deviation
}

/// The texels of the tray's walls: one narrow plank, whose grain runs along its rows.
pub fn bake_timber() -> Vec<u8> {
    const ROWS: std::ops::Range<u32> = 152..216;
    let grain = &photograph();
    ROWS.flat_map(|y| (0..SIDE).map(move |x| (128.0 + 40.0 * grain(x, y)) as u8)).collect()
}

/// They run along the rows, with their grain and joints lit from `key`.
fn planks(key: Vec3) -> GrayImage {
    let grain = photograph();
    // Each gives a texel's brightness and its height.
    let surface = |x: u32, y: u32| {
        let (from_x, from_y, tone) = PLANKS[(y % SIDE / PLANK_ROWS) as usize];
        let across = y % PLANK_ROWS;
        let grain = grain(x + from_x, across + from_y);
        let joint = (-((across as f32 - 2.0) / 1.1).powi(2)).exp();
        ((0.62 + tone + 0.075 * grain) * (1.0 - 0.6 * joint), 0.06 * grain - 0.4 * joint)
    };
    GrayImage::from_fn(SIDE, SIDE, |x, y| {
        let height = |dx: u32, dy: u32| surface((x + dx) % SIDE, (y + dy) % SIDE).1;
        let slope_x = (height(1, 0) - height(SIDE - 1, 0)) / 4.0;
        let slope_z = (height(0, 1) - height(0, SIDE - 1)) / 2.0;
        let lit = Vec3::new(-slope_x, 1.0, -slope_z).normalize().dot(key) / key.y;
        texel(surface(x, y).0 * lit)
    })
}

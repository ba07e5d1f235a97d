//! A room: a folder with its light, its floor, its reflections and its sky.

use serde::{Deserialize, Serialize};

use crate::harmonics;

/// Players keep rooms that they have baked, so every released version must stay readable.
pub const VERSION: u32 = 1;

/// A [`Description`] as JSON.
pub const DESCRIPTION_FILE: &str = "room.json";
/// See [`reflections`](crate::reflections).
pub const REFLECTIONS_FILE: &str = "reflections.bin";
/// A grey square that repeats. Each texel is a place on the description's `floor_ramp`.
pub const FLOOR_FILE: &str = "floor.png";
pub const FLOOR_SIDE: u32 = 512;

/// The sky is a cylinder in this many tiles of one size, clockwise from +z, ready for display.
pub const SKY_TILES: u32 = 8;
/// The cylinder reaches this many radii above and below the horizon.
pub const SKY_HALF_HEIGHT: f32 = 0.75;

pub fn sky_file(tile: u32) -> String {
    format!("sky{tile}.png")
}

/// The name of every file of a room.
pub fn files() -> impl Iterator<Item = String> {
    let others = [DESCRIPTION_FILE, REFLECTIONS_FILE, FLOOR_FILE].map(String::from);
    others.into_iter().chain((0..SKY_TILES).map(sky_file))
}

/// A room's light. Colours are red, green and blue.
#[derive(Debug, Serialize, Deserialize)]
pub struct Description {
    pub version: u32,
    pub harmonics: [[f32; 3]; harmonics::COUNT],
    /// Towards the brightest lamp.
    pub key_direction: [f32; 3],
    pub key_colour: [f32; 3],
    /// The displayed colours, from 0 to 1, of the floor's texels 0 and 255.
    pub floor_ramp: [[f32; 3]; 2],
    /// How much of the table the floor's picture covers, along its rows and down its columns. A d20
    /// is 1.4 across.
    #[serde(default = "usual_floor_size")]
    pub floor_size: [f32; 2],
}

/// That of a room which does not say.
fn usual_floor_size() -> [f32; 2] {
    [16.0, 9.6]
}

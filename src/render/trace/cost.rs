//! What the tracer's steps cost, in cycles of the handheld, roughly: by `scripts/frame-time --rest`
//! they take 1.2 to 1.6 times as long.
//!
//! A slice ends when these add up to its share. A clock would be more exact, but then no two runs
//! would show the same frames.

/// Finding where a ray meets a die: at the least, for each slab, and on a rounded edge.
pub const INTERSECTION: u32 = 150;
pub const SLAB: u32 = 40;
pub const ROUNDING: u32 = 900;
/// Shading a die's outside, and a face from within.
pub const SURFACE: u32 = 600;
pub const CROSSING: u32 = 200;
/// Looking at a numeral, the floor or the room, and for another die.
pub const NUMERAL: u32 = 250;
pub const LOOKUP: u32 = 440;
pub const NEIGHBOUR: u32 = 30;
/// A sample's ray and its colour.
pub const SAMPLE: u32 = 550;
/// A photon's start, and its landing.
pub const PHOTON: u32 = 150;
/// A texel of the light map: at the least, for each die that shades it, and for each of its edges.
pub const TEXEL: u32 = 300;
pub const SHADE: u32 = 700;
pub const EDGE: u32 = 34;
/// A pixel of the floor, and a run of pixels with nothing to do.
pub const FLOOR_PIXEL: u32 = 200;
pub const RUN: u32 = 150;

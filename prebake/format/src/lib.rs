//! The one definition of what `prebake` writes and the renderer reads.
//!
//! Directions have y up, and the default view looks along -z. Light is linear, and scaled so that a
//! white table would have a brightness of 1.

pub mod atlas;
pub mod harmonics;
pub mod reflections;
pub mod room;

/// A texture that belongs to no room is a square of this side, with a byte for each texel.
pub const TEXTURE_SIDE: usize = 128;

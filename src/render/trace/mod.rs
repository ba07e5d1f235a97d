//! The resting picture, a ray at a time: the dice, and what they do to the light on the floor.
//!
//! The backdrop stays the rasterizer's. Rays are traced backwards from the eye, but for the
//! photons, which come from the lamp. Each part uses only those above it.

// What each step costs, by which the work is cut into slices.
pub mod cost;

// A die's shape, and the way of a ray through it.
mod hull;
mod walk;

// Its numerals, the lamps that shine on it, and all of it together.
mod engraving;
mod lamps;
pub mod object;

// The light on the floor: shadows, and the caustics that photons add.
pub mod lightmap;
pub mod photons;

// What a ray sees.
mod surface;
mod table;
pub mod tracer;

// From rays to pixels.
pub mod pixels;
mod samples;

#[cfg(test)]
mod tests;

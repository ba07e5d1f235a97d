//! The ten layers of `settings/layers.rs`, a module each. `frame` calls them.
//!
//! What tumbling glass does not need is marked `#[cold]`, which keeps it out of the instruction
//! cache.

pub mod edges;
pub mod faces;
pub mod floor;
pub mod halos;
pub mod numerals;
pub mod post;
pub mod reflections;
pub mod scratches;
pub mod shadows;
pub mod skybox;

// Painted with them, but with no switch: rounded corners, the tray and what it hides, the ring of a
// held die, and the flourish of a critical.
pub mod corners;
pub mod flourish;
pub mod hiding;
pub mod ring;
pub mod tray;

// What several layers share.
mod blot;
pub mod lighting;
mod shapes;

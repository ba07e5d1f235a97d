//! Paints a [`Scene`], and repaints only what changes. `docs/dev/rendering.md` explains the design.
//!
//! Each part uses only those above it.

// Sets of faces or dice as bits.
mod bits;

// What is to be drawn.
mod scene;

// Rooms, textures and what is printed on dice.
mod assets;

// What every part of one frame shares.
mod context;

// A die, and what is printed on it.
mod figure;

// Light, and its way through a die.
mod optics;

// What is painted.
mod layers;

// The resting picture, a ray at a time.
mod trace;

// What is painted when, and by which worker.
mod frame;

pub use assets::files::RoomError;
pub use assets::room::Rooms;
pub use frame::renderer::Renderer;
pub use scene::camera::{Camera, View};
pub use scene::overlay::Overlay;
pub use scene::quality::Quality;
pub use scene::{Die, Emphasis, Flourish, Scene};

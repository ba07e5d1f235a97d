//! Glass dice under real physics, drawn without a GPU.
//!
//! Imports point one way: each module uses only those above it here. `docs/dev/architecture.md` is the
//! guide.

// Helpers that know nothing of dice.
mod easing;
mod font;
mod table;
mod text;

// The handheld's buttons.
pub mod button;

// The catalogue of dice.
pub mod dice;

// The rules of a roll.
pub mod notation;

// Games as files: their dice, rolls and verdicts.
mod games;

// Named rolls: the plain dice, a game's, a character's or saved ones.
pub mod sheets;

// What a player can set.
pub mod settings;

// What a throw came to, and how its dice are told apart.
mod report;

// What is kept.
pub mod store;

// Motion.
pub mod throw;

// The sound of dice.
pub mod synth;

// The picture.
pub mod raster;
pub mod render;

// A sheet in play, and its throw.
mod play;
// What the player sees.
pub mod ui;

// What the player does.
pub mod app;

// Devices.
pub mod platform;

// The app's host, and the frame loop that runs both on a platform.
pub mod runtime;

// Commands.
pub mod cli;

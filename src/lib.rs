//! Glass dice under real physics, drawn without a GPU.
//!
//! Imports point one way: each module uses only those above it here.

pub mod dice;

// The rules of a roll.
pub mod notation;

// Motion.
pub mod throw;

// The picture.
pub mod raster;
pub mod render;

// What is kept.
pub mod store;

// What the player sees.
pub mod ui;

// What the player does.
pub mod app;

// Devices.
pub mod platform;

// Commands.
pub mod cli;

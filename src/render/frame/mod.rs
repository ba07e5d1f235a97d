//! One frame: what has changed, the order of the dice, their cached pictures, the traced
//! picture at rest, and the two workers.

mod backdrop;
mod compose;
mod ground;
mod locks;
mod order;
mod passes;
mod pieces;
pub mod renderer;
mod sketch;
mod sprite;
mod still;
mod timer;
mod workers;

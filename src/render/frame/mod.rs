//! One frame: what has changed, the order of the dice, their cached pictures, and the two workers.

mod backdrop;
mod compose;
mod ground;
mod locks;
mod order;
mod pieces;
pub mod renderer;
mod sprite;
mod timer;
mod workers;

//! What the model looks like: the scene, the text over it, and the state that scripts see.

mod flags;
mod result;
mod scene;
pub mod screen;
mod standing;
pub mod state;
mod table;
mod working;

//! Buttons, and the gestures that they make.

pub mod button;
pub mod gestures;
pub mod step;

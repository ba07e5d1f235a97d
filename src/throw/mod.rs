//! Throwing dice: physics, quick throws and rigging, and the [`Roller`] that plays a roll with
//! them.
//!
//! Time moves in fixed steps, and every random draw comes from the roller's seed, so how fast the
//! steps are taken changes nothing.

mod animation;
mod fairness;
mod hand;
#[cfg(test)]
mod hand_tests;
mod holds;
mod impact;
mod outcome;
mod physics;
mod placement;
mod play;
mod rail;
mod random;
mod rig;
mod roller;
mod table;
mod table_die;
#[cfg(test)]
mod table_tests;

pub use impact::{Impact, Material};
pub use outcome::{Landing, Outcome};
pub use rig::{Rig, RigError};
pub use roller::{Options, Roller};
pub use table_die::TableDie;

/// The length of one step.
pub const STEP_SECONDS: f32 = 1.0 / 60.0;
/// In world units a second squared.
const GRAVITY: f32 = 40.0;

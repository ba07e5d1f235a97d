//! The app as a pure model: buttons and steps of time go in; a scene, an overlay and effects come
//! out.
//!
//! Nothing here touches a file, a thread or a clock, so one seed and one script always give the
//! same pixels. `runtime` runs the effects. Each part uses only those above it.

// How it starts.
mod config;
// What it asks of its host.
mod effect;
// All that is played.
mod session;
// What opens over the table.
mod pages;
// The session and its pages.
mod model;
// Buttons become presses.
mod gestures;
// The form of a row of the keymap.
mod binding;
// What each press does.
mod keymap;
// Dispatch and hints.
mod controls;
// What the model looks like.
mod view;

pub use crate::play::tabletop::Phase;
pub use config::Config;
pub(crate) use controls::Controls;
pub use controls::manual;
pub use effect::Event;
pub(crate) use effect::{Catalogue, Effect, Listed, OddsProgress, OpenTable};
pub(crate) use model::Model;
pub(crate) use session::Session;
pub(crate) use view::screen::Screen;
pub use view::state::{DieState, State};

//! What a throw came to, and how its dice are told apart. The screen, the console, JSON and the
//! history all tell it from here, so they agree.

mod palette;
mod roles;
mod summary;

pub use palette::{Palette, WILD_DIE, wild_term};
pub use summary::{DieReport, Report, Subtotal};

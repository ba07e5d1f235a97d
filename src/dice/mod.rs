//! The catalogue of dice: their solids and faces, reading a value from a pose, and counting values.
//!
//! World units: y is up, the table is the plane y = 0, and a d20 has a circumradius of 0.7.

mod catalogue;
mod fortune;
mod hue;
mod kind;
mod shape;
mod solid;
mod style;
mod tally;
mod tray;

pub use catalogue::Kind;
pub(crate) use catalogue::NumeralSize;
pub use fortune::Fortune;
pub use hue::Hue;
pub use kind::{Pose, Reading};
pub use shape::Shape;
pub use solid::{Edge, Face, Solid};
pub use style::{OwnFace, OwnFaces, Printing, Style};
pub use tally::Tally;
pub use tray::Tray;

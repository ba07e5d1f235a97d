//! What a player can set: the values, and the schema that names, bounds and describes each.

mod assignment;
mod colours;
mod layers;
mod look;
mod schema;
mod setting;
mod values;

pub use assignment::SettingError;
pub use colours::Colours;
pub(crate) use layers::Layer;
pub use layers::Layers;
pub use look::{DiceSet, Lining, Look, RoomChoice};
pub use schema::SETTINGS;
pub(crate) use schema::{COLOURS, DEVICE, DICE};
pub use setting::{Range, Setting};
pub use values::{Rotate, Settings};

//! Games as files. `docs/dev/game-files.md` gives the format, and `assets/games` has the built-in ones.
//!
//! The [`Library`] opens a [`GameFile`]. One of its rolls with its inputs set is a [`Request`], which
//! has the notation to throw. A [`Judge`] runs that roll's scripts on a throw, and only it runs
//! any.

mod add_ons;
mod check;
mod colours;
mod example;
mod file;
mod format;
mod inputs;
mod judge;
mod kind;
mod library;
mod odds;
mod own_rolls;
mod request;
mod roll;
mod script;
mod source;
mod table;

pub use add_ons::AddOns;
pub use check::check;
pub use colours::colour_of;
pub use file::{GameFile, MOST_ROLLS, find_by_name};
pub use format::{RawAddOns, read_versioned};
pub use inputs::Input;
pub use judge::{Judge, Ruling, Turn};
pub use kind::RollKind;
pub use library::{LARGEST_GAME_FILE, Library};
pub use odds::{VerdictOdds, verdict_odds};
pub use request::{Request, StoredRequest};
pub use roll::{MOST_INPUTS, Push};
pub use source::{GameError, Source};

//! Games as files. `docs/dev/game-files.md` gives the format, and `assets/games` has the built-in ones.
//!
//! The [`Library`] opens a [`GameFile`]. One of its rolls with its inputs set is a [`Request`], which
//! has the notation to throw. A [`Judge`] runs that roll's scripts on a throw, and only it runs
//! any.

mod add_ons;
mod check;
mod colours;
mod entry;
mod example;
mod file;
mod format;
pub mod formula;
mod inputs;
mod judge;
mod kind;
mod library;
mod odds;
mod own_rolls;
mod players;
mod reading;
mod request;
mod roll;
mod script;
mod source;
mod table;
mod table_file;
pub mod template;
mod then;

pub use add_ons::{AddOns, RawAddOns, Switch};
pub use check::check;
pub use colours::colour_of;
pub use entry::{check_entries, links};
pub use file::{GameFile, MOST_ROLLS, find_by_name, spelling};
pub use inputs::Input;
pub use judge::{Choices, Judge, Ruling, Turn};
pub use kind::RollKind;
pub use library::{LARGEST_GAME_FILE, Library, read_bytes};
pub use odds::{VerdictOdds, verdict_odds};
pub use players::{PlayerNumbers, PlayerRules};
pub use reading::{VERSION, Word, in_written_order, read_versioned};
pub use request::{Request, StoredRequest};
pub use roll::{GameRoll, MOST_INPUTS, Push};
pub use source::{GameError, Source};
pub use then::Then;

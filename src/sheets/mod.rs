//! All that is played is a [`Sheet`] of named rolls: the plain dice, a game, a character, or a
//! heading of `rolls.txt`.
//!
//! A [`Character`] is a file, which `docs/characters.md` describes. Every change is an [`Edit`] of
//! its text, from which the sheet is read again, so the screen shows nothing that the file lacks.
//! Its counters are in that text too. A [`PlayersFile`] is changed in the same way.

mod character;
mod counters;
mod document;
mod edit;
#[cfg(test)]
mod edit_tests;
mod format;
mod formulas;
mod number_edits;
mod numbers;
mod players;
mod roll_reader;
mod selection;
mod sheet;
mod stats;

pub(crate) use character::Character;
pub(crate) use counters::{Counter, NO_REST};
pub(crate) use document::Document;
pub(crate) use edit::{Edit, NewDice};
pub(crate) use format::RANKS;
pub(crate) use number_edits::NumberEdit;
pub(crate) use numbers::{CounterChange, Thrown};
pub(crate) use players::{Player, Players, PlayersEdit, PlayersFile};
pub use selection::Selection;
pub(crate) use sheet::{MIXED_DICE, Sheet, SheetDice, SheetId, SheetRoll};
pub(crate) use stats::Stat;

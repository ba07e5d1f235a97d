//! All that is played is a [`Sheet`] of named rolls: the plain dice, a game, a character, or a
//! heading of `rolls.txt`.
//!
//! A [`Character`] is a file, which `docs/characters.md` describes. Every change is an [`Edit`] of
//! its text, from which the sheet is read again, so the screen shows nothing that the file lacks.

mod character;
mod edit;
#[cfg(test)]
mod edit_tests;
mod format;
mod selection;
mod sheet;

pub(crate) use character::Character;
pub(crate) use edit::{Edit, NewDice};
pub use selection::Selection;
pub(crate) use sheet::{MIXED_DICE, Sheet, SheetDice, SheetId, SheetRoll};

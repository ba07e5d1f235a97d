//! Playing a sheet: its chosen roll and that roll's slots, the throw on the table, and the dice
//! that are held. It knows nothing of buttons or of the screen.
//!
//! Each part uses only those above it.

// How far a press moves a number.
pub mod step;
// The rules that the Rule slot offers.
pub mod rule;
// Changes to a roll in notation.
pub mod editor;
// What the player sets for a roll.
pub mod slots;
// The sheet in play, and what is chosen on it.
pub mod open_sheet;
// What a press does to its slots.
mod stepping;
// A request as it is thrown.
pub mod throw;
// The dice on the table.
pub mod tabletop;
// What stands for them on screen.
pub mod badges;
// Which of them stay.
pub mod hold;
// Whether they are worth a cheer.
pub mod fortune;
// A result as the history keeps it.
pub mod record;

#[cfg(test)]
mod editor_tests;

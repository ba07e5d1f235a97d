//! The pages that open over the table. All but the keyboard and the two charts are a
//! [`List`](list::List).
//!
//! Each part uses only those above it.

// What every page is.
pub mod page;
// The one list page.
pub mod list;
// Names and notation are typed here.
pub mod keyboard;
// The rolls of a character, or under a heading of the saved ones.
pub mod editor;
// Its counters and its rests.
pub mod counters;
// The players of its game.
mod players;
// Their scores.
pub mod scorecard;
// The player's tables.
mod tables;
// The open sheet's rolls, to throw one.
pub mod rolls;
// All that there is to play.
mod sheets;
// Past results.
mod history;
// Totals as bars.
mod odds_chart;
// The chances of the chosen roll.
pub mod odds;
// The faces rolled so far.
pub mod fairness;
// The result, face by face.
mod tally;
// The settings, and the tuning below them.
mod settings;
// The dice that have no roll of their own.
mod more_dice;
// What Start opens.
pub mod menu;

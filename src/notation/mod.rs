//! Dice notation: reading it, playing it, and its odds.
//!
//! Nothing here throws a die. An [`Evaluation`] asks for dice and is told their faces, so every
//! value in a total comes from the table.

mod add_on;
mod bounds;
mod describe;
mod error;
mod evaluate;
mod mechanics;
mod node;
mod notes;
mod odds;
mod parse;
mod parts;
mod print;
mod roll;
mod sides;
mod sum;
mod term;
mod twist;
mod words;

pub(crate) use add_on::{AddOn, PlainDice};
pub use error::{EvalError, ParseError, Reading};
pub use evaluate::{Evaluation, Role, Score, Thrown, Wanted};
pub(crate) use mechanics::{Advantage, Critical, Least, Mechanics};
pub(crate) use node::{Label, Node};
pub use node::{Operator, Rounding};
pub(crate) use notes::with_notes_of;
pub(crate) use odds::Progress;
pub use odds::{Odds, OddsCalculation, odds};
pub use parse::parse;
pub(crate) use parse::{
    Checked, check, constant, parse_filled_in, parse_literal, parse_stored, question_addend,
};
pub(crate) use parts::Part;
pub use roll::Roll;
pub use sides::Sides;
pub use term::{Comparison, Criticals, Explode, Keep, Relation, Reroll, Sort, Term};
pub(crate) use twist::Twist;

/// Physical dice in a roll's first throw. A percentile pair is two.
pub const MAX_DICE: usize = 200;
/// Physical dice at which a chain of rerolls and explosions is given up.
pub const MAX_CHAIN: usize = 1000;
/// Characters in a roll.
pub const MAX_LENGTH: usize = 256;
/// Levels of brackets.
pub const MAX_DEPTH: usize = 16;
/// The size of a total, and of every step on the way to it.
pub const MAX_TOTAL: i64 = 1_000_000_000_000;

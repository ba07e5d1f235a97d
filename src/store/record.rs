//! One result, as the history keeps it.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::dice::Kind;
use crate::games::{MOST_INPUTS, StoredRequest};
use crate::notation::{MAX_DICE, Twist};
use crate::report::Subtotal;

/// One result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Notation.
    pub roll: String,
    pub total: i64,
    /// What the total had to reach.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<i64>,
    /// Where every die is a roll of its own: how many reached the target.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passed: Option<i64>,
    /// Its dice stay out of the statistics.
    pub rigged: bool,
    /// It takes the place of the result before it, as when a modifier is changed after the throw.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub amends: bool,
    pub dice: Vec<RecordedDie>,
    /// That of the roll.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// That of the character or the game on the play screen.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub sheet: String,
    /// The `roll` already has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub twist: Option<Twist>,
    /// In seconds since 1970, where there is a clock.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time: Option<i64>,
    /// Of the throws that were begun, up to this one. It shows whether the last is recorded.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub count: u64,
    /// If the result was amended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first: Option<FirstResult>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<StoredRequest>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<String>,
    /// Whether the target was met. Version 0.1.1 did not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub success: Option<bool>,
    /// As in [`StoredPool`](super::StoredPool).
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_literal: bool,
    /// The verdict says it all.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub hides_total: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<ColouredPart>,
    /// Of separate rolls.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<i64>,
    /// One for each die, if any has faces of its own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faces: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordedDie {
    pub kind: Kind,
    pub value: i32,
    pub kept: bool,
    /// It was not thrown this time, so the statistics have counted it already.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub held: bool,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

/// What a throw came to before it was amended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstResult {
    pub roll: String,
    pub total: i64,
    pub target: Option<i64>,
    pub verdict: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColouredPart {
    #[serde(flatten)]
    pub subtotal: Subtotal,
    /// Of its dice, as `0xRRGGBB`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<u32>,
}

impl Record {
    /// The dice that count for the statistics.
    pub(super) fn fair_dice(&self) -> impl Iterator<Item = &RecordedDie> {
        self.dice.iter().filter(|die| !self.rigged && !self.amends && !die.held)
    }

    /// Whether a throw could have made it. That bounds its memory.
    pub(super) fn fits(&self) -> bool {
        const MOST_PARTS: usize = 64;
        self.parts.len() <= MOST_PARTS
            && self.results.len() <= 2 * MAX_DICE
            && [0, self.dice.len()].contains(&self.faces.len())
            && self.game.as_ref().is_none_or(|game| game.with.len() <= MOST_INPUTS)
            && self.game.as_ref().is_none_or(|game| game.add_ons.len() <= MOST_PARTS)
    }
}

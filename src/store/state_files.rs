//! The small JSON files that say where play stands. Each is written whole.
//!
//! They change far more often than a setting does, so they stay out of the files that players edit.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Not;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::report::BadLines;
use crate::games::{RollKind, StoredRequest, Then};
use crate::notation::{Comparison, Roll, Twist, parse_literal, parse_stored};
use crate::sheets::{CounterChange, SheetId, SheetRoll};

const VERSION: u32 = 1;

pub trait StateFile: Serialize + DeserializeOwned {
    const NAME: &str;
    /// In bytes. As maps in memory, a file takes many times its size.
    const LARGEST: usize = 256 << 10;
}

/// A roll in notation. The file has the chosen one of the plain dice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredPool {
    /// Notation.
    pub pool: String,
    /// The app made it, so it is not questioned as it would be if it were typed.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_literal: bool,
    /// Releases kept one apart from the notation.
    pub target: Option<i64>,
    /// If the pool is a game's roll.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<StoredRequest>,
}

impl StoredPool {
    pub(crate) fn of(roll: &Roll) -> Self {
        let target = roll.target().map(|target| target.value);
        Self { pool: roll.to_string(), is_literal: roll.is_only_literal(), target, game: None }
    }

    /// `None` for a game's roll.
    pub(crate) fn of_own(roll: &SheetRoll) -> Option<Self> {
        roll.dice.own().as_ref().map(Self::of)
    }

    /// With its target. `None` if it is no notation.
    pub(crate) fn roll(&self) -> Option<Roll> {
        let roll = if self.is_literal { parse_literal } else { parse_stored }(&self.pool).ok()?;
        let value = self.target.filter(|_| roll.target().is_none() && !roll.is_questioned());
        let target =
            value.map(|value| Comparison { relation: roll.node().usual_relation(), value });
        target.and_then(|it| Roll::from_node(roll.node(), Some(it)).ok()).or(Some(roll))
    }
}

impl StateFile for StoredPool {
    const NAME: &str = "pool.json";
    const LARGEST: usize = usize::MAX;
}

/// The last result, with all that it takes to carry on from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredTurn {
    pub thrown: StoredPool,
    pub name: String,
    pub sheet: String,
    /// The sheet that was open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<SheetId>,
    pub kind: RollKind,
    pub twist: Option<Twist>,
    pub throws: u32,
    /// Those of the dice, by id.
    pub values: Vec<i32>,
    /// The ids of the dice that were held for this throw.
    pub stayed: Vec<usize>,
    /// In hold mode, the ids of those that are held for the next.
    pub holding: Option<Vec<usize>>,
    pub rigged: bool,
    /// The verdict of the throw before it in the turn.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub earlier: String,
    /// Of all the throws that have been begun.
    #[serde(default)]
    pub count: u64,
    /// A throw that has yet to be recorded. The `values` are then those of the throw before it in
    /// the turn, or none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub begun: Option<BegunThrow>,
    #[serde(default, skip_serializing_if = "Stakes::is_none")]
    pub stakes: Stakes,
    /// Changes to the counters of the sheet `on` that its file may not have yet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unsaved: Vec<CounterChange>,
}

/// What hangs on a throw, beyond its own result.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stakes {
    /// Those of its roll and of its add-ons, and what they have changed so far.
    pub then: Vec<Then>,
    pub changes: Vec<CounterChange>,
    /// As in [`Turn`](crate::games::Turn).
    pub set_aside: i64,
    pub totals: Vec<i64>,
    /// Its separate rolls put the players in order.
    pub orders_players: bool,
}

impl Stakes {
    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }
}

/// With its roll and its holds, all that decides a throw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BegunThrow {
    pub seed: [u8; 32],
    /// The steps for which the hand shook the dice.
    pub shake: u32,
    pub quick: bool,
    pub rig: String,
}

impl StateFile for StoredTurn {
    const NAME: &str = "turn.json";
}

/// What is remembered of the sheets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredPlay {
    /// The first sheet is on screen, in place of the plain dice.
    pub is_open: bool,
    /// The latest first. Each change makes copies of the list, which share them.
    pub sheets: Vec<Arc<SheetMemory>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SheetMemory {
    pub sheet: SheetId,
    /// The index of the chosen one.
    pub roll: usize,
    /// The names of those that are on.
    pub add_ons: BTreeSet<String>,
    /// Of a game or a template, by roll: those that were changed. A character's own are in its file.
    pub inputs: BTreeMap<String, BTreeMap<String, i64>>,
    /// Of the plain dice: each roll.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pools: Vec<StoredPool>,
    #[serde(default)]
    pub carried: Carried,
}

/// Numbers from earlier results, which stand in for a roll's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    /// The hits or the misses that are to be the next pool.
    pub dice: Option<i64>,
    /// Those dice have been thrown, and so go no further than this roll.
    pub are_thrown: bool,
    /// The total of the last roll of damage.
    pub damage: Option<i64>,
    /// The last result was a hit whose damage is a critical.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_critical: bool,
}

impl StateFile for StoredPlay {
    const NAME: &str = "play.json";
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    v: u32,
    #[serde(flatten)]
    contents: &'a T,
}

#[derive(Deserialize)]
struct Envelope {
    v: u32,
}

pub fn read<T: StateFile>(file: &str) -> (Option<T>, BadLines) {
    const BROKEN: &str = "it is not a whole record";
    let contents = match serde_json::from_str(file) {
        _ if file.trim().is_empty() => Ok(None),
        _ if file.len() > T::LARGEST => Err("it is longer than any record"),
        Ok(Envelope { v: VERSION }) => serde_json::from_str(file).map(Some).map_err(|_| BROKEN),
        Ok(_) => Err("another version of the app wrote it"),
        Err(_) => Err(BROKEN),
    };
    let mut bad = BadLines::default();
    (contents.inspect_err(|cause| bad.add(1, cause)).unwrap_or_default(), bad)
}

/// A file's new contents, on their way to the card.
pub struct Replacement {
    pub name: &'static str,
    pub text: String,
    /// Whether what it replaces could be read.
    pub is_sound: fn(&str) -> bool,
}

impl Replacement {
    pub fn of<T: StateFile>(contents: &T) -> Self {
        let text = serde_json::to_string(&Versioned { v: VERSION, contents }).unwrap_or_default();
        Self { name: T::NAME, text: text + "\n", is_sound: |file| read::<T>(file).1.is_empty() }
    }
}

//! A game file as TOML has it, before anything is checked but its keys and their types.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::add_ons::RawAddOns;
use super::inputs::RawInput;
use super::kind::RollKind;
use super::reading::Word;
use super::template::Template;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RawGame {
    pub version: i64,
    pub name: Option<String>,
    pub pips: bool,
    pub criticals: Vec<String>,
    pub fumbles: Vec<String>,
    pub failures: Vec<String>,
    pub dice: BTreeMap<String, Spanned<RawDice>>,
    pub add_ons: RawAddOns,
    pub rolls: Vec<RawRoll>,
    pub notation: Vec<RawRoll>,
    pub character: Option<Template>,
    pub players: Option<Spanned<RawPlayers>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RawPlayers {
    pub name: Option<String>,
    pub numbers: BTreeMap<String, Spanned<RawInput>>,
    pub order: Option<Spanned<String>>,
    pub roll: Option<Spanned<String>>,
    pub sums: BTreeMap<String, Spanned<String>>,
    pub choices: Option<Spanned<String>>,
    pub automatic: Vec<Spanned<String>>,
    pub ends: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RawDice {
    #[serde(alias = "color")]
    pub colour: Option<Spanned<String>>,
    pub faces: Option<Spanned<Vec<Word>>>,
    pub values: Option<Spanned<Vec<i64>>>,
    pub pips: Option<bool>,
    pub aside: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RawRoll {
    pub name: Spanned<String>,
    pub roll: Spanned<String>,
    pub when_empty: Option<Spanned<String>>,
    #[serde(default)]
    pub inputs: BTreeMap<String, Spanned<RawInput>>,
    pub table: Option<BTreeMap<String, Spanned<String>>>,
    pub verdict: Option<Spanned<String>>,
    pub total: Option<Spanned<String>>,
    pub show_total: Option<bool>,
    pub throws: Option<u32>,
    pub push: Option<BTreeMap<String, Vec<i32>>>,
    pub push_name: Option<String>,
    pub push_most: Option<usize>,
    #[serde(default)]
    pub kind: RollKind,
    #[serde(default)]
    pub add_ons: Vec<Spanned<String>>,
    pub next_pool: Option<Spanned<String>>,
    pub hits_to: Option<Spanned<String>>,
    pub misses_to: Option<Spanned<String>>,
    #[serde(default)]
    pub readies_critical: Vec<String>,
    #[serde(default, rename = "final")]
    pub finals: Vec<String>,
    pub set_aside: Option<Spanned<String>>,
    pub advantage: Option<Spanned<String>>,
    pub critical: Option<Spanned<String>>,
    #[serde(default)]
    pub critical_except: Vec<String>,
    #[serde(default)]
    pub critical_only: Vec<String>,
    #[serde(default)]
    pub critical_size: Vec<String>,
    #[serde(default)]
    pub always_critical: bool,
    pub least: Option<i32>,
    pub least_part: Option<i32>,
    #[serde(default)]
    pub words: Vec<String>,
    #[serde(default)]
    pub labels: Vec<String>,
}

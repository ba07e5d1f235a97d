//! A game file as TOML has it, before anything is checked but its keys and their types.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml_parser::lexer::TokenKind::{Dot, LeftCurlyBracket, LeftSquareBracket};

use super::kind::RollKind;
use super::source::{GameError, Source};

const VERSION: i64 = 1;
/// Dots and opening brackets. Each can begin a table, which takes a kilobyte while it is read.
const MOST_TABLES: usize = 8000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RawGame {
    #[serde(rename = "version")]
    _version: i64,
    pub name: Option<String>,
    #[serde(default)]
    pub pips: bool,
    #[serde(default)]
    pub criticals: Vec<String>,
    #[serde(default)]
    pub fumbles: Vec<String>,
    #[serde(default)]
    pub failures: Vec<String>,
    #[serde(default)]
    pub dice: BTreeMap<String, Spanned<RawDice>>,
    #[serde(default)]
    pub add_ons: RawAddOns,
    #[serde(default)]
    pub rolls: Vec<RawRoll>,
    #[serde(default)]
    pub notation: Vec<RawRoll>,
}

pub type RawAddOns = BTreeMap<String, Spanned<Word>>;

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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RawInput {
    pub min: Option<i32>,
    pub max: Option<i32>,
    pub values: Option<Vec<i32>>,
    pub default: Option<i32>,
    pub writes: Option<Vec<Word>>,
    pub label: Option<String>,
    pub shows: Option<String>,
    pub names: Option<Vec<Word>>,
    #[serde(default)]
    pub takes_damage: bool,
    #[serde(default)]
    pub optional: bool,
}

/// Text, which needs no quotes if it is a number.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text in quotes, or a whole number")]
pub enum Word {
    Text(String),
    Number(i64),
}

impl From<Word> for String {
    fn from(word: Word) -> Self {
        match word {
            Word::Text(text) => text,
            Word::Number(number) => number.to_string(),
        }
    }
}

/// What every version of the format has.
#[derive(Deserialize)]
struct Envelope {
    version: Option<Spanned<i64>>,
}

/// Reads a game or a character, if it is of this version.
pub fn read_versioned<T: DeserializeOwned>(source: &Source) -> Result<T, GameError> {
    let tokens = toml_parser::Source::new(&source.text).lex();
    let mut tables =
        tokens.filter(|it| matches!(it.kind(), Dot | LeftCurlyBracket | LeftSquareBracket));
    if let Some(extra) = tables.nth(MOST_TABLES) {
        let cause = format!("a file has at most {MOST_TABLES} dots and opening brackets");
        return Err(source.fault(source.line_at(extra.span().start()), cause));
    }
    match from_toml::<Envelope>(source)?.version {
        Some(version) if *version.get_ref() == VERSION => from_toml(source),
        Some(other) => Err(source.fault_at(
            other.span(),
            format!("this is version {other}, and the app reads version {VERSION}; update the app"),
        )),
        None => Err(source.fault(1, format!("the file starts with: version = {VERSION}"))),
    }
}

fn from_toml<T: DeserializeOwned>(source: &Source) -> Result<T, GameError> {
    toml::from_str(&source.text).map_err(|error| {
        let line = source.line_at(error.span().map_or(0, |span| span.start));
        source.syntax_fault(line, error.message())
    })
}

/// The entries of a table, in the order of the file.
pub fn in_written_order<T>(table: BTreeMap<String, Spanned<T>>) -> Vec<(String, Spanned<T>)> {
    let mut entries: Vec<(String, Spanned<T>)> = table.into_iter().collect();
    entries.sort_by_key(|(_, value)| value.span().start);
    entries
}

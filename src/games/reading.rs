//! What the TOML of games, characters and players has in common.

use std::borrow::Borrow;
use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml_parser::lexer::TokenKind::{Dot, LeftCurlyBracket, LeftSquareBracket};

use super::source::{GameError, Source};

/// The newest of games and of characters.
pub const VERSION: i64 = 2;
/// Dots and opening brackets. Each can begin a table, which takes a kilobyte while it is read.
const MOST_TABLES: usize = 8000;

/// Text, which needs no quotes if it is a number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected text in quotes, or a whole number")]
pub enum Word {
    Text(String),
    Number(i64),
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Number(number) => write!(f, "{number}"),
        }
    }
}

/// Reads a file whose `version` is from 1 to `newest`.
pub fn read_versioned<T: DeserializeOwned>(source: &Source, newest: i64) -> Result<T, GameError> {
    let tokens = toml_parser::Source::new(&source.text).lex();
    let mut tables =
        tokens.filter(|it| matches!(it.kind(), Dot | LeftCurlyBracket | LeftSquareBracket));
    if let Some(extra) = tables.nth(MOST_TABLES) {
        let cause = format!("a file has at most {MOST_TABLES} dots and opening brackets");
        return Err(source.fault(source.line_at(extra.span().start()), cause));
    }
    let fault = |error: toml::de::Error| {
        let line = source.line_at(error.span().map_or(0, |span| span.start));
        source.syntax_fault(line, error.message())
    };
    let table = toml::de::DeTable::parse(&source.text).map_err(fault)?;
    let Some(version) = table.get_ref().get("version") else {
        return Err(source.fault(1, format!("the file starts with: version = {newest}")));
    };
    match i64::deserialize(toml::de::ValueDeserializer::from(version.clone())).map_err(fault)? {
        known if (1..=newest).contains(&known) => {
            T::deserialize(toml::de::Deserializer::from(table)).map_err(fault)
        }
        other => Err(source.fault_at(
            version.span(),
            format!("this is version {other}, and the app reads up to {newest}; update the app"),
        )),
    }
}

/// The entries of a table, in the order of the file.
pub fn in_written_order<K, T, V: Borrow<Spanned<T>>>(
    table: impl IntoIterator<Item = (K, V)>,
) -> Vec<(K, V)> {
    let mut entries = Vec::from_iter(table);
    // Sorts by a cached key of one type share their code, where each other one adds 6 KB.
    entries.sort_by_cached_key(|(_, value)| value.borrow().span().start);
    entries
}

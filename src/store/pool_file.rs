//! `pool.json`: what was last on the hotbar.
//!
//! It changes far more often than a setting does, so it stays out of the files that players edit.

use serde::{Deserialize, Serialize};

use super::text::BadLine;

pub const NAME: &str = "pool.json";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    v: u32,
    /// Notation.
    pub pool: String,
    pub target: Option<i64>,
}

impl Pool {
    pub fn new(notation: &str, target: Option<i64>) -> Self {
        Self { v: VERSION, pool: notation.into(), target }
    }
}

pub fn read(file: &str) -> (Option<Pool>, Vec<BadLine>) {
    let cause = match serde_json::from_str(file) {
        Ok(pool @ Pool { v: VERSION, .. }) => return (Some(pool), Vec::new()),
        Ok(_) => "another version of the app wrote it",
        Err(_) if file.trim().is_empty() => return (None, Vec::new()),
        Err(_) => "it is not a whole record",
    };
    (None, vec![BadLine { number: 1, cause: cause.into() }])
}

pub fn write(pool: &Pool) -> String {
    serde_json::to_string(pool).unwrap_or_default() + "\n"
}

//! A table to look a total up in.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use toml::Spanned;

use super::reading::in_written_order;
use super::source::{GameError, Source};

#[derive(Debug, Default)]
pub struct Table {
    pub rows: Vec<Row>,
    /// As messages call the file that has it.
    pub file: String,
    /// The dice in its entries are thrown, and the tables that they name.
    pub throws_entries: bool,
}

#[derive(Debug)]
pub struct Row {
    pub totals: RangeInclusive<i64>,
    pub text: String,
    pub line: usize,
}

impl Table {
    pub fn new(source: &Source, raw: BTreeMap<String, Spanned<String>>) -> Result<Self, GameError> {
        let mut table = Self { file: source.name.clone(), ..Self::default() };
        for (key, text) in in_written_order(raw) {
            let line = source.line_at(text.span().start);
            let cause = r#"is no range of totals, such as "7", "2-5", "10+" or "6-""#;
            let totals =
                totals(&key).ok_or_else(|| table.fault(line, format!("{key:?} {cause}")))?;
            table.add(Row { totals, text: text.into_inner(), line })?;
        }
        Ok(table)
    }

    pub fn add(&mut self, row: Row) -> Result<(), GameError> {
        let (start, end) = (row.totals.start(), row.totals.end());
        match self.rows.iter().find(|it| it.totals.start() <= end && start <= it.totals.end()) {
            Some(earlier) => {
                let cause = format!("this overlaps an earlier row, in line {}", earlier.line);
                return Err(self.fault(row.line, cause));
            }
            None => self.rows.push(row),
        }
        Ok(())
    }

    pub fn fault(&self, line: usize, cause: String) -> GameError {
        GameError::at(&self.file, line, cause)
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn entry(&self, total: i64) -> Option<&str> {
        self.rows.iter().find(|row| row.totals.contains(&total)).map(|row| row.text.as_str())
    }
}

pub fn totals(key: &str) -> Option<RangeInclusive<i64>> {
    let key = key.replace(['–', '—', '−', '‐', '‑', '‒'], "-").replace(char::is_whitespace, "");
    // Printed percentile tables end in 00.
    let number = |text: &str| match text {
        "00" => Some(100),
        "000" => Some(1000),
        _ => text.parse::<i64>().ok(),
    };
    let (least, most) = if let Some(least) = key.strip_suffix('+') {
        (number(least)?, i64::MAX)
    } else if let Some(most) = key.strip_suffix('-') {
        (i64::MIN, number(most)?)
    } else if let Some((dash, _)) = key.match_indices('-').find(|&(at, _)| at > 0) {
        // Others start with it.
        (key[..dash].parse().ok()?, number(&key[dash + 1..])?)
    } else {
        (number(&key)?, number(&key)?)
    };
    (least <= most).then_some(least..=most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_read_as_books_print_them() {
        let read =
            ["7", "01 – 05", "96-00", "-3--1", "10+", "-1-", "5-2", "", "a", "1-2-3"].map(totals);
        let expected = [7..=7, 1..=5, 96..=100, -3..=-1, 10..=i64::MAX, i64::MIN..=-1].map(Some);
        assert_eq!(read[..6], expected);
        assert_eq!(read[6..], [None, None, None, None]);
    }
}

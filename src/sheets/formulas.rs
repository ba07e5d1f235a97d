//! Works out formulas that name one another, each once, and notes those that are wrong.

use std::collections::BTreeMap;

use crate::games::{GameError, Source, formula};

/// A formula, and the byte of its file at which it is written.
#[derive(Clone)]
pub struct Definition<'a> {
    pub formula: String,
    /// If there is one, the formula gives a place in it, from 0. One past an end is that end.
    pub table: &'a [i32],
    /// The least that the value can be, and a formula for the most.
    pub within: Option<(i64, String)>,
    pub source: &'a Source,
    pub at: usize,
}

#[derive(Default)]
pub struct Formulas<'a> {
    pub definitions: BTreeMap<String, Definition<'a>>,
    /// An error names the line that is to blame.
    values: BTreeMap<String, Result<i64, String>>,
    /// The names that are being worked out, the outermost first.
    open: Vec<String>,
    pub faults: Vec<GameError>,
}

impl Formulas<'_> {
    pub fn value(&mut self, name: &str) -> Result<i64, String> {
        if let Some(known) = self.values.get(name) {
            return known.clone();
        } else if let Some(start) = self.open.iter().position(|open| open == name) {
            return Err(format!("this is circular: {} → {name}", self.open[start..].join(" → ")));
        }
        let Some(Definition { formula, table, within, source, at }) =
            self.definitions.get(name).cloned()
        else {
            let is_a_die = name.strip_prefix('d').is_some_and(|it| it.parse::<u32>().is_ok());
            let way_out = if is_a_die { "; dice belong in a roll or an add-on" } else { "" };
            return Err(format!("there is no stat or counter {name:?}{way_out}"));
        };
        self.open.push(name.into());
        let mut work_out = |formula: &str| formula::work_out(formula, &mut |name| self.value(name));
        let value = work_out(&formula).and_then(|value| match within {
            Some((least, most)) => Ok(value.min(work_out(&most)?).max(least)),
            None => Ok(value),
        });
        self.open.pop();
        let looked_up = |place: i64| match table.len() as i64 {
            0 => place,
            length => table[place.clamp(0, length - 1) as usize].into(),
        };
        let value = value.map(looked_up);
        let value = value.map_err(|cause| self.note(source.fault_at(at..at, cause)));
        self.values.insert(name.into(), value.clone());
        value
    }

    /// Gives its message, or that of the earlier fault which it only quotes.
    pub fn note(&mut self, fault: GameError) -> String {
        let is_quoted = |earlier: &&GameError| fault.cause().starts_with(earlier.place());
        let earlier = self.faults.iter().find(is_quoted).map(GameError::to_string);
        earlier.unwrap_or_else(|| {
            self.faults.push(fault.clone());
            fault.to_string()
        })
    }

    /// Those that have been worked out, and are right.
    pub fn values(&self) -> BTreeMap<String, i64> {
        self.values.iter().filter_map(|(name, it)| Some((name.clone(), it.clone().ok()?))).collect()
    }
}

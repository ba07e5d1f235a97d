//! The `[add_ons]` table of a game or a character, and a roll's list of those that it offers.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use super::formula::{self, Lookup};
use super::reading::{Word, in_written_order};
use super::source::{GameError, Source};
use super::then::Then;
use crate::notation::AddOn;
use crate::text;

const MOST_ADD_ONS: usize = 32;

pub type RawAddOns = BTreeMap<String, Spanned<RawAddOn>>;

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "expected dice in quotes, a number, or { adds, once, then, when }")]
pub enum RawAddOn {
    Adds(Word),
    Keys(Keys),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    adds: Word,
    #[serde(default)]
    once: bool,
    #[serde(default)]
    then: Then,
    when: Option<Word>,
}

/// In the order of the file.
#[derive(Clone, Debug, Default)]
pub struct AddOns(pub Vec<Switch>);

/// An add-on, and how it is used.
#[derive(Clone, Debug)]
pub struct Switch {
    pub add_on: AddOn,
    /// What it adds, before any stats are filled in.
    pub written: String,
    /// It goes off again once it has been thrown.
    pub is_once: bool,
    pub then: Then,
    /// Otherwise no roll offers it.
    pub is_available: bool,
    /// In its file.
    pub span: Range<usize>,
}

impl AddOns {
    /// Also gives the faults of formulas. An add-on that has one is not available.
    pub fn read(
        source: &Source,
        raw: &RawAddOns,
        lookup: Lookup,
    ) -> Result<(Self, Vec<GameError>), GameError> {
        let (mut all, mut faults) = (Self::default(), Vec::new());
        for (name, raw) in in_written_order(raw) {
            let span = raw.span();
            let (written, is_once, then, when) = match raw.get_ref() {
                RawAddOn::Adds(adds) => (adds.to_string(), false, Then::default(), None),
                RawAddOn::Keys(it) => {
                    (it.adds.to_string(), it.once, it.then.clone(), it.when.as_ref())
                }
            };
            let when = when.map_or(Ok(1), |when| formula::work_out(&when.to_string(), lookup));
            let adds = formula::fill_in(&written, lookup).unwrap_or(Ok(written.clone()));
            let (is_available, adds) =
                when.and_then(|it| Ok((it > 0, adds?))).unwrap_or_else(|it| {
                    faults.push(source.fault_at(span.clone(), it));
                    (false, "0".into())
                });
            let add_on = AddOn { name: text::tidy(name), adds };
            let fault = match add_on.node() {
                Err(error) => error.message().to_owned(),
                _ if all.0.len() == MOST_ADD_ONS => {
                    format!("there are at most {MOST_ADD_ONS} add-ons")
                }
                _ if add_on.name.is_empty() || all.find(&add_on.name).is_some() => {
                    "each add-on needs a name of its own".into()
                }
                _ => {
                    all.0.push(Switch { add_on, written, is_once, then, is_available, span });
                    continue;
                }
            };
            return Err(source.fault_at(span, fault));
        }
        Ok((all, faults))
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.0.iter().map(|switch| &switch.add_on.name)
    }

    /// The index of the one of this name, whatever its letter case and accents.
    pub fn find(&self, name: &str) -> Option<usize> {
        let name = text::fold(name);
        self.names().position(|own| text::fold(own) == name)
    }

    /// The indices of the available ones that a roll names, each once.
    pub fn offered(
        &self,
        source: &Source,
        names: &[Spanned<String>],
    ) -> Result<Vec<usize>, GameError> {
        let mut indices: Vec<usize> = Vec::new();
        for name in names {
            let lacking = || format!("{:?} is not under [add_ons]", name.get_ref());
            let index = self.find(name.get_ref());
            let index = index.ok_or_else(|| source.fault_at(name.span(), lacking()))?;
            if !indices.contains(&index) && self.0[index].is_available {
                indices.push(index);
            }
        }
        Ok(indices)
    }
}

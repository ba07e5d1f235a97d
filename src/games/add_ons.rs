//! The `[add_ons]` table of a game or a character, and a roll's list of those that it offers.

use toml::Spanned;

use super::format::{RawAddOns, in_written_order};
use super::source::{GameError, Source};
use crate::notation::AddOn;
use crate::text;

const MOST_ADD_ONS: usize = 32;

/// In the order of the file.
#[derive(Clone, Debug, Default)]
pub struct AddOns(pub Vec<AddOn>);

impl AddOns {
    pub fn read(source: &Source, raw: RawAddOns) -> Result<Self, GameError> {
        let mut all = Self::default();
        for (name, adds) in in_written_order(raw) {
            let (span, name) = (adds.span(), text::tidy(&name));
            let add_on = AddOn { name, adds: adds.into_inner().into() };
            let fault = match add_on.node() {
                Err(error) => error.message().to_owned(),
                _ if all.0.len() == MOST_ADD_ONS => {
                    format!("there are at most {MOST_ADD_ONS} add-ons")
                }
                _ if add_on.name.is_empty() || all.find(&add_on.name).is_some() => {
                    "each add-on needs a name of its own".into()
                }
                _ => {
                    all.0.push(add_on);
                    continue;
                }
            };
            return Err(source.fault_at(span, fault));
        }
        Ok(all)
    }

    /// The index of the one of this name, whatever its letter case and accents.
    pub fn find(&self, name: &str) -> Option<usize> {
        let name = text::fold(name);
        self.0.iter().position(|add_on| text::fold(&add_on.name) == name)
    }

    /// The indices of those that a roll names, each once.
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
            if !indices.contains(&index) {
                indices.push(index);
            }
        }
        Ok(indices)
    }
}

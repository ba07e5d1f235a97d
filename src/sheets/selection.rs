//! One roll of a sheet, as a command names it.

use std::collections::{BTreeMap, BTreeSet};

use super::character::Character;
use super::numbers::Numbers;
use super::sheet::{Sheet, SheetRoll};
use crate::games::{Request, find_by_name};
use crate::notation::Roll;
use crate::text::abridge;

#[derive(Clone, Debug)]
pub struct Selection {
    /// With that roll's inputs, and its stats, as they were given.
    pub(crate) sheet: Sheet,
    /// Its index.
    pub(crate) roll: usize,
    /// The names of those that are on.
    pub(crate) add_ons: BTreeSet<String>,
    /// The stats and counters that were given.
    pub(crate) numbers: BTreeMap<String, i64>,
    /// The sheet's file, if it is a character.
    pub(crate) character: Option<Character>,
}

impl Selection {
    /// The same as [`new`](Self::new), where `with` may also have stats and counters.
    pub(crate) fn of_character(
        mut character: Character,
        name: Option<&str>,
        with: BTreeMap<String, i64>,
    ) -> Result<Self, String> {
        let Numbers { stats, counters, .. } = &character.sheet().numbers;
        let known = stats.iter().map(|it| &it.name).chain(counters.iter().map(|it| &it.name));
        let known = Vec::from_iter(known);
        let all = with.into_iter().map(|(name, value)| (name.to_lowercase(), value));
        let (numbers, others) = all.partition(|(name, _)| known.contains(&name));
        character.give(&numbers)?;
        let selection = Self::new(character.sheet().clone(), name, others)?;
        Ok(Self { numbers, character: Some(character), ..selection })
    }

    /// Without a name, the sheet's first roll. `with` has values for its inputs, and 1 or 0 for its
    /// add-ons.
    pub(crate) fn new(
        mut sheet: Sheet,
        name: Option<&str>,
        mut with: BTreeMap<String, i64>,
    ) -> Result<Self, String> {
        let names = sheet.rolls.iter().map(|roll| roll.name.as_str());
        let roll = name.map_or(Ok(0), |name| find_by_name(&sheet.name, names, name))?;
        let (mut add_ons, numbers) = (BTreeSet::new(), BTreeMap::new());
        let Some(chosen) = sheet.rolls.get(roll) else {
            return Ok(Self { sheet, roll, add_ons, numbers, character: None });
        };
        let inputs = chosen.dice.inputs();
        for (name, value) in with.clone() {
            let is_input = inputs.iter().any(|(input, _)| input.name.eq_ignore_ascii_case(&name));
            match sheet.add_ons.find(&name).filter(|it| chosen.add_ons.contains(it) && !is_input) {
                Some(index) if matches!(value, 0 | 1) => {
                    add_ons.extend((value == 1).then(|| sheet.add_on(index).name.clone()));
                    with.remove(&name);
                }
                Some(_) => return Err(format!("{name} is an add-on: 1 switches it on, and 0 off")),
                None if chosen.dice.own().is_some() => {
                    let (name, roll) = (abridge(&name, 80), &chosen.name);
                    return Err(format!(
                        "{name:?} is no stat, and no add-on of {roll}, which has no inputs"
                    ));
                }
                None => {}
            }
        }
        sheet.rolls[roll].dice = chosen.dice.with(&with).map_err(|error| error.to_string())?;
        Ok(Self { sheet, roll, add_ons, numbers, character: None })
    }

    pub(crate) fn request(&self) -> Result<Request, String> {
        let roll = self.sheet.rolls.get(self.roll);
        let roll = roll.ok_or_else(|| format!("{} has no rolls", self.sheet.name))?;
        match roll.dice.own().and_then(|dice| dice.question()) {
            Some(question) => Err(format!("{} is not thrown: {question}", roll.name)),
            None => self.sheet.request(roll, &self.add_ons),
        }
    }
}

/// On the plain sheet, in the place of the roll with such dice.
impl From<Roll> for Selection {
    fn from(dice: Roll) -> Self {
        let (mut sheet, roll) = (Sheet::plain_dice(), Sheet::plain_place(&dice));
        sheet.rolls[roll] = SheetRoll::own(&sheet.rolls[roll].name, &dice);
        Self { sheet, roll, add_ons: BTreeSet::new(), numbers: BTreeMap::new(), character: None }
    }
}

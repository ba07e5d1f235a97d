//! One of a game's rolls, with its inputs set.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::file::{GameFile, GameRoll};
use super::inputs::{Input, fill_in, valid_ones};
use super::source::GameError;
use crate::dice::Fortune;
use crate::notation::{AddOn, Label, Node, Roll, parse_filled_in};
use crate::text;

/// Different faces in one roll. Each takes a texture of 44 KB while it is on the table.
const MOST_FACES: usize = 40;
pub(super) const NO_DICE: &str = "there are no dice to throw";

/// An action by its names, as commands give it and files keep it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// An ID, or the path of a file.
    pub id: String,
    /// `None` for the game's first.
    pub roll: Option<String>,
    /// The inputs that are not to have their defaults.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub with: BTreeMap<String, i64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub add_ons: Vec<AddOn>,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub(super) game: Arc<GameFile>,
    index: usize,
    /// One for each input.
    values: Vec<i64>,
    add_ons: Vec<AddOn>,
    /// The terms of `roll` that are the add-ons'.
    added_terms: Vec<usize>,
    roll: Roll,
}

impl Action {
    /// The roll at `index`, with its inputs at their defaults but for those in `with`.
    pub fn new(
        game: &Arc<GameFile>,
        index: usize,
        with: &BTreeMap<String, i64>,
    ) -> Result<Self, GameError> {
        let inputs = &game.rolls[index].inputs;
        let mut values: Vec<i64> = inputs.iter().map(|input| input.default).collect();
        for (name, &value) in with {
            let Some(place) = inputs.iter().position(|it| it.name.eq_ignore_ascii_case(name))
            else {
                let name = text::abridge(name, 80);
                return Err(GameError(format!("{name:?} is no input; {}", valid_ones(inputs))));
            };
            values[place] = value;
        }
        Self::with_values(game, index, values)
    }

    /// `values` has one for each input.
    pub fn with_values(
        game: &Arc<GameFile>,
        index: usize,
        values: Vec<i64>,
    ) -> Result<Self, GameError> {
        let rules = &game.rolls[index];
        for (input, &value) in rules.inputs.iter().zip(&values) {
            if input.place(value).is_none() {
                let (name, valid) = (&input.name, valid_ones(&rules.inputs));
                return Err(GameError(format!("{name} cannot be {value}; {valid}")));
            }
        }
        let read = |notation: &Spanned<String>| {
            let fault = |cause: String| game.source.fault_at(notation.span(), cause);
            let filled = fill_in(notation.get_ref(), &rules.inputs, &values).map_err(fault)?;
            let roll = parse_filled_in(&filled).map_err(|error| {
                let is_bare =
                    |input: &&Input| error.message().contains(&format!("{:?}", input.name));
                let bare = rules.inputs.iter().find(is_bare);
                let hint = bare.map(|input| format!(". For the input, write ${}", input.name));
                let (cause, filled) = (error.message(), text::abridge(&filled, 80));
                fault(format!("{cause}, in {filled}{}", hint.unwrap_or_default()))
            })?;
            roll.iter().try_for_each(|roll| check_faces(game, roll)).map_err(fault)?;
            Ok(roll)
        };
        let roll = match (read(&rules.notation)?, &rules.when_empty) {
            (None, Some(other)) => read(other)?,
            (roll, _) => roll,
        };
        let no_dice = || game.source.fault_at(rules.notation.span(), NO_DICE);
        let roll = roll.ok_or_else(no_dice)?;
        let (add_ons, added_terms) = Default::default();
        let action = Self { game: game.clone(), index, values, add_ons, added_terms, roll };
        Ok(Self { roll: action.with_own_faces(&action.roll), ..action })
    }

    /// For one that has none yet.
    pub fn with_add_ons(self, add_ons: &[AddOn]) -> Result<Self, GameError> {
        let roll = self.roll.with_add_ons(&self.rules().name, add_ons);
        let roll = roll.map_err(|error| GameError(error.message().into()))?;
        check_faces(&self.game, &roll).map_err(GameError)?;
        // The add-ons follow the roll's own terms, or those of each of its separate rolls.
        let counts = |roll: &Roll| -> Vec<usize> {
            let rolls = roll.separate_rolls().unwrap_or(std::slice::from_ref(roll.node()));
            rolls.iter().map(Node::term_count).collect()
        };
        let (mut added_terms, mut start): (Vec<usize>, usize) = Default::default();
        for (own, all) in counts(&self.roll).into_iter().zip(counts(&roll)) {
            added_terms.extend(start + own..start + all);
            start += all;
        }
        Ok(Self { roll: self.with_own_faces(&roll), add_ons: add_ons.into(), added_terms, ..self })
    }

    pub(super) fn is_added(&self, term: usize) -> bool {
        self.added_terms.contains(&term)
    }

    /// Its index among the game's rolls, and the value of each input.
    pub fn into_values(self) -> (usize, Vec<i64>) {
        (self.index, self.values)
    }

    pub fn roll(&self) -> &Roll {
        &self.roll
    }

    pub fn rules(&self) -> &GameRoll {
        &self.game.rolls[self.index]
    }

    /// Each input's name and value.
    pub fn inputs(&self) -> impl Iterator<Item = (&str, i64)> {
        self.rules().inputs.iter().map(|input| input.name.as_str()).zip(self.values.iter().copied())
    }

    pub fn choice(&self) -> Choice {
        let with = self.inputs().map(|(name, value)| (name.into(), value)).collect();
        let (id, roll) = (self.game.id.clone(), Some(self.rules().name.clone()));
        Choice { id, roll, with, add_ons: self.add_ons.clone() }
    }

    pub fn unseen_inputs(&self) -> Vec<String> {
        self.rules().unseen_inputs(&self.values)
    }

    /// Gives the game's faces to the dice of `roll`, which is this one's or was made from it.
    pub fn with_own_faces(&self, roll: &Roll) -> Roll {
        roll.with_own_faces(|label| self.game.dice_labelled(label)?.faces.clone())
    }

    /// Those that the roll has, and those of its terms that were left out.
    pub(super) fn labels(&self) -> impl Iterator<Item = Label> {
        let written = [self.rules().notation.get_ref(), self.roll.as_str()];
        let labels = written.into_iter().flat_map(|notation| notation.split('[').skip(1));
        labels.filter_map(|rest| Some(Label::new(rest.split_once(']')?.0.trim())))
    }

    pub fn colour(&self, label: &Label) -> Option<u32> {
        self.game.dice_labelled(label)?.colour
    }

    /// What the game makes of one of its verdicts, by the words in it, in any letter case.
    pub fn fortune(&self, verdict: &str) -> Option<Fortune> {
        let verdict = text::fold(verdict);
        let is_said =
            |words: &String| !words.trim().is_empty() && verdict.contains(&text::fold(words));
        let lists =
            [(Fortune::Fumble, &self.game.fumbles), (Fortune::Critical, &self.game.criticals)];
        lists.into_iter().find(|(_, list)| list.iter().any(is_said)).map(|(fortune, _)| fortune)
    }

    /// Whether the game gives pips to d6 of this label.
    pub fn has_pips(&self, label: Option<&Label>) -> bool {
        label.and_then(|label| self.game.dice_labelled(label)?.pips).unwrap_or(self.game.pips)
    }

    pub fn has_next_pool(&self) -> bool {
        self.rules().next_pool.is_some()
    }

    /// The same roll with so many dice. `None` if it has no input for that.
    pub fn next_pool(&self, count: usize) -> Option<Result<Self, GameError>> {
        let mut values = self.values.clone();
        values[self.rules().next_pool?] = count as i64;
        let action = Self::with_values(&self.game, self.index, values);
        Some(action.and_then(|action| action.with_add_ons(&self.add_ons)))
    }
}

/// Whether each labelled die has as many faces as its label lists, and they are not too many.
fn check_faces(game: &GameFile, roll: &Roll) -> Result<(), String> {
    let mut texts: BTreeSet<&str> = BTreeSet::new();
    for (index, term) in roll.terms().iter().enumerate() {
        let dice = roll.label(index).and_then(|label| game.dice_labelled(label));
        let Some((label, faces)) =
            dice.and_then(|it| Some((it.label.as_str(), it.faces.as_ref()?)))
        else {
            continue;
        };
        let (sides, count) = (term.sides, faces.len());
        if !sides.is_one_die() {
            return Err(format!(
                "a {sides} is several dice, so it cannot have the faces of [{label}]"
            ));
        } else if sides.faces().count() != count {
            return Err(format!("[dice.{label}] has {count} faces, which do not fit a {sides}"));
        }
        texts.extend(faces.iter().map(|face| face.text.as_str()));
    }
    if texts.len() > MOST_FACES {
        return Err(format!("the dice of a roll have at most {MOST_FACES} different faces"));
    }
    Ok(())
}

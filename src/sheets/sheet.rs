//! A list of named rolls, with the add-ons that they offer.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::numbers::Numbers;
use crate::games::{AddOns, GameError, GameFile, Input, Request, RollKind, Switch, Then};
use crate::notation::{AddOn, Roll, Sides, parse_literal, parse_stored};

/// The plain sheet has a roll for each of these: the commonest two first, and then the others.
const PLAIN_DICE: [Sides; 7] =
    [Sides::D20, Sides::D6, Sides::D4, Sides::D8, Sides::D10, Sides::D12, Sides::Percent];
/// Its last roll mixes them.
pub const MIXED_DICE: [Sides; 7] =
    [Sides::D4, Sides::D6, Sides::D8, Sides::D10, Sides::D12, Sides::D20, Sides::Percent];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SheetId {
    /// The plain dice.
    #[default]
    Dice,
    /// By its ID.
    Game(String),
    /// By the name of its file in the folder of characters, or else by its whole path.
    Character(String),
    /// A heading of `rolls.txt`. One with more rolls than a sheet holds has several parts.
    Saved { heading: String, part: usize },
}

#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub id: SheetId,
    pub name: String,
    /// Whose rules apply. It may be [`GameFile::none`].
    pub game: Arc<GameFile>,
    pub rolls: Vec<SheetRoll>,
    pub add_ons: AddOns,
    pub numbers: Numbers,
    /// It is a character that takes its game's template.
    pub has_template: bool,
    /// How many of the rolls and of the add-ons are its own. The template's come after them.
    pub own_rolls: usize,
    pub own_add_ons: usize,
    /// Those that spoil only a part of it.
    pub faults: Vec<GameError>,
}

#[derive(Clone, Debug, Default)]
pub struct SheetRoll {
    pub name: String,
    pub dice: SheetDice,
    pub kind: RollKind,
    /// Indices into the sheet's.
    pub add_ons: Vec<usize>,
    pub then: Then,
    /// Its notation, if that names stats.
    pub written: Option<String>,
    /// Those of the inputs that have one, by their names in lower case.
    pub formulas: BTreeMap<String, String>,
    /// `None` unless it makes a difference to the roll.
    pub rank: Option<usize>,
}

/// None holds a parsed roll, since a hundred long ones would fill the handheld's memory.
#[derive(Clone, Debug)]
pub enum SheetDice {
    /// One of the game's rolls, with a value for each of its inputs.
    Game { game: Arc<GameFile>, index: usize, values: Vec<i64> },
    /// Notation that is known to parse. Unless the app made it, it may be questioned.
    Own { notation: String, is_literal: bool },
    /// Why there are none.
    Faulty(String),
}

impl Default for SheetDice {
    fn default() -> Self {
        Self::Faulty("there are no dice to throw".into())
    }
}

impl Sheet {
    /// With no game and no add-ons.
    pub fn of_rolls(id: SheetId, name: &str, rolls: Vec<SheetRoll>) -> Self {
        Self { id, name: name.into(), own_rolls: rolls.len(), rolls, ..Self::default() }
    }

    pub fn plain_dice() -> Self {
        let singles = PLAIN_DICE.map(|sides| (sides.to_string(), format!("1{sides}")));
        let all = singles.into_iter().chain([("Mix".into(), "1d6+1d8".into())]);
        let rolls = all.filter_map(|(name, dice)| Some(SheetRoll::own(&name, &dice.parse().ok()?)));
        Self::of_rolls(SheetId::Dice, "Plain dice", rolls.collect())
    }

    /// A game's rolls, at their defaults.
    pub fn of_game(game: &Arc<GameFile>) -> Self {
        let rolls = game.rolls.iter().enumerate().map(|(index, rules)| {
            let values = rules.inputs.iter().map(|input| input.default).collect();
            SheetRoll {
                name: rules.name.clone(),
                dice: SheetDice::Game { game: game.clone(), index, values },
                kind: rules.kind,
                add_ons: rules.add_ons.clone(),
                ..SheetRoll::default()
            }
        });
        let plain = Self::of_rolls(SheetId::Game(game.id.clone()), &game.name, rolls.collect());
        Self { game: game.clone(), add_ons: game.add_ons.clone(), ..plain }
    }

    pub fn add_on(&self, index: usize) -> &AddOn {
        &self.add_ons.0[index].add_on
    }

    /// The add-ons of these names that a roll offers.
    pub fn switched_on<'a>(
        &'a self,
        roll: &'a SheetRoll,
        names: &'a BTreeSet<String>,
    ) -> impl Iterator<Item = &'a Switch> {
        let offered = roll.add_ons.iter().map(|&index| &self.add_ons.0[index]);
        offered.filter(|switch| names.contains(&switch.add_on.name))
    }

    /// What the history files its results under. Only a game and a character have a name there.
    pub fn recorded_name(&self) -> &str {
        if matches!(self.id, SheetId::Game(_) | SheetId::Character(_)) { &self.name } else { "" }
    }

    /// That of one of its rolls, with the add-ons of these names where it offers them.
    pub fn request(&self, roll: &SheetRoll, add_ons: &BTreeSet<String>) -> Result<Request, String> {
        let request = match &roll.dice {
            SheetDice::Game { game, index, values } => {
                Request::with_values(game, *index, values.clone())
            }
            SheetDice::Own { .. } | SheetDice::Faulty(_) => {
                let dice = roll.dice.roll()?;
                if dice.is_questioned() {
                    return Err(format!("{dice} can be read in several ways"));
                }
                // The plain dice go by their notation.
                let name = if self.id == SheetId::Dice { "" } else { &roll.name };
                Request::of_own(&self.game, name, &dice, roll.kind)
            }
        };
        let chosen = Vec::from_iter(self.switched_on(roll, add_ons).map(|it| it.add_on.clone()));
        request.and_then(|it| it.with_add_ons(&chosen)).map_err(|error| error.cause().into())
    }

    /// The index of the plain sheet's roll that has these dice.
    pub(super) fn plain_place(roll: &Roll) -> usize {
        let is_it = |&sides: &Sides| roll.terms().iter().all(|term| term.sides == sides);
        PLAIN_DICE.iter().position(is_it).unwrap_or(PLAIN_DICE.len())
    }
}

impl SheetRoll {
    /// Notation under no game. Dice that are chosen among are no damage there.
    pub fn own(name: &str, roll: &Roll) -> Self {
        let is_chosen =
            roll.terms().iter().any(|term| term.keep.is_some() || term.explode.is_some());
        let kind = Some(RollKind::likely(roll)).filter(|&it| it != RollKind::Damage || !is_chosen);
        let dice = SheetDice::Own { notation: roll.to_string(), is_literal: !roll.is_questioned() };
        Self { name: name.into(), dice, kind: kind.unwrap_or_default(), ..Self::default() }
    }

    /// That of the input at this index, if it has one.
    pub fn formula(&self, input: usize) -> Option<&String> {
        self.formulas.get(&self.dice.inputs().get(input)?.0.name.to_lowercase())
    }
}

impl SheetDice {
    /// Each of a game's inputs, with its value.
    pub fn inputs(&self) -> Vec<(&Input, i64)> {
        let Self::Game { game, index, values } = self else { return Vec::new() };
        game.rolls[*index].inputs.iter().zip(values.iter().copied()).collect()
    }

    /// With some inputs at other values, by their names.
    pub fn with(&self, values: &BTreeMap<String, i64>) -> Result<Self, GameError> {
        let Self::Game { game, index, .. } = self else { return Ok(self.clone()) };
        let is_kept = |name: &str| !values.keys().any(|given| given.eq_ignore_ascii_case(name));
        let kept = self.inputs().into_iter().filter(|(input, _)| is_kept(&input.name));
        let all = kept.map(|(input, value)| (input.name.clone(), value)).chain(values.clone());
        let values = Request::new(game, *index, &all.collect())?.into_values();
        Ok(Self::Game { game: game.clone(), index: *index, values })
    }

    /// Whether the hits or the misses of a result can become its number of dice.
    pub fn takes_next_pool(&self) -> bool {
        match self {
            Self::Game { game, index, .. } => game.rolls[*index].next_pool.is_some(),
            _ => self.own().is_some_and(|roll| is_one_pool(&roll)),
        }
    }

    /// With so many `dice` if it takes a next pool, and the `damage` in each input that takes that.
    pub fn with_results(&self, dice: Option<i64>, damage: Option<i64>) -> Self {
        let mut changed = self.clone();
        if let Self::Game { game, index, values } = &mut changed {
            let rules = &game.rolls[*index];
            for (place, (input, value)) in rules.inputs.iter().zip(values).enumerate() {
                let dice = dice.filter(|_| rules.next_pool == Some(place));
                let taken = dice.or(damage.filter(|_| input.takes_damage));
                *value = taken.map_or(*value, |taken| input.nearest(taken));
            }
        }
        let pool = dice.and_then(|count| with_count(&self.own().filter(is_one_pool)?, count));
        pool.map_or(changed, |roll| SheetRoll::own("", &roll).dice)
    }

    /// `None` for a game's roll.
    pub fn own(&self) -> Option<Roll> {
        matches!(self, Self::Own { .. }).then(|| self.roll().ok()).flatten()
    }

    /// Without any add-on.
    pub fn roll(&self) -> Result<Roll, String> {
        match self {
            Self::Game { game, index, values } => {
                Request::with_values(game, *index, values.clone())
                    .map(|request| request.roll().clone())
                    .map_err(|error| error.cause().into())
            }
            Self::Own { notation, is_literal } => {
                let read = if *is_literal { parse_literal } else { parse_stored };
                read(notation).map_err(|error| error.message().into())
            }
            Self::Faulty(cause) => Err(cause.clone()),
        }
    }

    /// The roll in plain words, or why there is none.
    pub fn in_words(&self) -> String {
        let unseen = match self {
            Self::Game { game, index, values } => game.rolls[*index].unseen_inputs(values),
            _ => Vec::new(),
        };
        self.roll()
            .map_or_else(|cause| cause, |roll| [vec![roll.in_words()], unseen].concat().join(", "))
    }
}

fn is_one_pool(roll: &Roll) -> bool {
    !roll.is_questioned() && matches!(roll.terms(), [term] if term.hits.is_some())
}

fn with_count(roll: &Roll, count: i64) -> Option<Roll> {
    let mut node = roll.node().clone();
    node.each_term(&mut |dice, _| dice.count = count as usize);
    Roll::from_node(&node, roll.target()).ok()
}

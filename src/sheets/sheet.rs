//! A list of named rolls, with the add-ons that they offer.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::games::{AddOns, GameFile, Input, Request, RollKind};
use crate::notation::{AddOn, Roll, Twist, parse_stored};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SheetId {
    /// By its ID.
    Game(String),
    /// By the name of its file.
    Character(String),
}

#[derive(Clone, Debug)]
pub struct Sheet {
    pub name: String,
    pub game: Option<Arc<GameFile>>,
    pub rolls: Vec<SheetRoll>,
    pub add_ons: AddOns,
}

#[derive(Clone, Debug)]
pub struct SheetRoll {
    pub name: String,
    pub dice: SheetDice,
    pub kind: RollKind,
    /// Indices into the sheet's.
    pub add_ons: Vec<usize>,
}

/// Neither holds a parsed roll, since a hundred long ones would fill the handheld's memory.
#[derive(Clone, Debug)]
pub enum SheetDice {
    /// One of the game's rolls, with a value for each of its inputs.
    Game { game: Arc<GameFile>, index: usize, values: Vec<i64> },
    /// Notation that is known to parse, though it may be questioned.
    Own(String),
}

impl Sheet {
    /// A game's rolls, at their defaults.
    pub fn of_game(game: &Arc<GameFile>) -> Self {
        let rolls = game.rolls.iter().enumerate().map(|(index, rules)| {
            let values = rules.inputs.iter().map(|input| input.default).collect();
            SheetRoll {
                name: rules.name.clone(),
                dice: SheetDice::Game { game: game.clone(), index, values },
                kind: rules.kind,
                add_ons: rules.add_ons.clone(),
            }
        });
        let (name, add_ons) = (game.name.clone(), game.add_ons.clone());
        Self { name, game: Some(game.clone()), rolls: rolls.collect(), add_ons }
    }

    pub fn add_on(&self, index: usize) -> &AddOn {
        &self.add_ons.0[index]
    }

    /// Whether the rules of `roll` have this twist. Without a game, every roll has each.
    pub fn offers(&self, roll: &SheetRoll, twist: Twist) -> bool {
        match (&roll.dice, &self.game) {
            (SheetDice::Game { game, index, .. }, _) => game.rolls[*index].offers(twist),
            (SheetDice::Own(_), None) => true,
            (SheetDice::Own(notation), Some(game)) => notation
                .parse()
                .is_ok_and(|own| game.rules_for(&roll.name, &own, roll.kind).offers(twist)),
        }
    }
}

impl SheetDice {
    /// Each of a game's inputs, with its value.
    pub fn inputs(&self) -> Vec<(&Input, i64)> {
        let Self::Game { game, index, values } = self else { return Vec::new() };
        game.rolls[*index].inputs.iter().zip(values.iter().copied()).collect()
    }

    /// Whether the hits or the misses of a result can become its number of dice.
    pub fn takes_next_pool(&self) -> bool {
        match self {
            Self::Game { game, index, .. } => game.rolls[*index].next_pool.is_some(),
            Self::Own(notation) => notation.parse().is_ok_and(|roll| is_one_pool(&roll)),
        }
    }

    /// With so many `dice` if it takes a next pool, and the `damage` in each input that takes that.
    pub fn with_results(&self, dice: Option<i64>, damage: Option<i64>) -> Self {
        let mut changed = self.clone();
        match &mut changed {
            Self::Game { game, index, values } => {
                let rules = &game.rolls[*index];
                for (place, (input, value)) in rules.inputs.iter().zip(values).enumerate() {
                    let dice = dice.filter(|_| rules.next_pool == Some(place));
                    let taken = dice.or(damage.filter(|_| input.takes_damage));
                    *value = taken.map_or(*value, |taken| input.nearest(taken));
                }
            }
            Self::Own(notation) => {
                if let Some(roll) = dice.and_then(|dice| with_count(notation, dice as usize)) {
                    *notation = roll.to_string();
                }
            }
        }
        changed
    }

    /// Without any add-on.
    pub fn roll(&self) -> Result<Roll, String> {
        match self {
            Self::Game { game, index, values } => {
                Request::with_values(game, *index, values.clone())
                    .map(|request| request.roll().clone())
                    .map_err(|error| error.cause().into())
            }
            Self::Own(notation) => parse_stored(notation).map_err(|it| it.message().into()),
        }
    }

    /// The roll in plain words, or why there is none.
    pub fn in_words(&self) -> String {
        let unseen = match self {
            Self::Game { game, index, values } => game.rolls[*index].unseen_inputs(values),
            Self::Own(_) => Vec::new(),
        };
        self.roll()
            .map_or_else(|cause| cause, |roll| [vec![roll.in_words()], unseen].concat().join(", "))
    }
}

fn is_one_pool(roll: &Roll) -> bool {
    matches!(roll.terms(), [term] if term.hits.is_some())
}

fn with_count(notation: &str, count: usize) -> Option<Roll> {
    let roll = notation.parse().ok().filter(is_one_pool)?;
    let mut node = roll.node().clone();
    node.each_term(&mut |dice, _| dice.count = count);
    Roll::from_node(&node, roll.target()).ok()
}

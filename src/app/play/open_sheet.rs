//! The sheet on the play screen: its chosen roll, the add-ons that are on, and the pool they make.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use super::pool::{Origin, Pool};
use crate::games::{GameError, Request, RollKind};
use crate::notation::{AddOn, Twist};
use crate::sheets::{Character, Sheet, SheetDice, SheetId, SheetRoll};
use crate::store::{SheetMemory, Store};

pub struct OpenSheet {
    pub id: SheetId,
    pub(super) contents: Contents,
    chosen: usize,
    /// The index of the chosen one of the roll's slots.
    pub(super) slot: usize,
    /// The names of the add-ons that are on.
    pub(super) switched_on: BTreeSet<String>,
    pub(super) handed_on: HandedOn,
    /// The last change was to the character's file.
    pub is_just_saved: bool,
}

pub(super) enum Contents {
    Game(Sheet),
    Character(Character),
}

/// Numbers from earlier results. They stand in for a roll's own, and are never stored.
#[derive(Default)]
pub(super) struct HandedOn {
    /// The hits or the misses that are to be the next pool.
    pub dice: Option<i64>,
    /// Those dice have been thrown, and so go no further than this roll.
    pub are_thrown: bool,
    /// The total of the last roll of damage.
    pub damage: Option<i64>,
}

/// What X or Y does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Throw(Twist),
    Carry { hits: bool },
    NextPlayer,
}

impl OpenSheet {
    /// As it was last left.
    pub fn open(id: &SheetId, store: &Store) -> Result<Self, String> {
        let memory = store.play().and_then(|play| play.sheets.iter().find(|it| it.sheet == *id));
        let refusal = |cause: &dyn Display| format!("Cannot play: {cause}");
        let contents = match id {
            SheetId::Game(id) => store.games().open(id).map(|game| {
                let mut sheet = Sheet::of_game(&game);
                memory.iter().for_each(|memory| recall_inputs(&mut sheet, memory));
                Contents::Game(sheet)
            }),
            SheetId::Character(file) => {
                let text = store.characters().text(file).map_err(|it| refusal(&it))?;
                Character::read(file, &text, store.games()).map(Contents::Character)
            }
        };
        Ok(Self {
            id: id.clone(),
            contents: contents.map_err(|error| refusal(&error))?,
            chosen: memory.map_or(0, |memory| memory.roll),
            slot: 0,
            switched_on: memory.map(|memory| memory.add_ons.clone()).unwrap_or_default(),
            handed_on: HandedOn::default(),
            is_just_saved: false,
        })
    }

    pub fn memory(&self) -> SheetMemory {
        let changed = |roll: &SheetRoll| {
            let inputs = roll.dice.inputs().into_iter().filter(|(it, value)| it.default != *value);
            let with: BTreeMap<String, i64> =
                inputs.map(|(input, value)| (input.name.clone(), value)).collect();
            (!with.is_empty() && self.character().is_none()).then(|| (roll.name.clone(), with))
        };
        SheetMemory {
            sheet: self.id.clone(),
            roll: self.chosen(),
            add_ons: self.switched_on.clone(),
            inputs: self.sheet().rolls.iter().filter_map(changed).collect(),
        }
    }

    pub fn sheet(&self) -> &Sheet {
        match &self.contents {
            Contents::Game(sheet) => sheet,
            Contents::Character(character) => character.sheet(),
        }
    }

    pub fn character(&self) -> Option<&Character> {
        let Contents::Character(character) = &self.contents else { return None };
        Some(character)
    }

    /// `None` for a game. An add-on that is on stays so under a new name, and a deleted one is off.
    pub fn change_character<T>(&mut self, change: impl FnOnce(&mut Character) -> T) -> Option<T> {
        let Contents::Character(character) = &mut self.contents else { return None };
        let add_ons = |character: &Character| -> BTreeSet<String> {
            character.sheet().add_ons.0.iter().map(|add_on| add_on.name.clone()).collect()
        };
        let before = add_ons(character);
        let outcome = change(character);
        let after = add_ons(character);
        // One edit changes one add-on at most.
        if before.difference(&after).any(|gone| self.switched_on.remove(gone)) {
            self.switched_on.extend(after.difference(&before).cloned());
        }
        Some(outcome)
    }

    /// The index of the chosen roll.
    pub fn chosen(&self) -> usize {
        self.chosen.min(self.sheet().rolls.len().saturating_sub(1))
    }

    /// The chosen one. `None` if the sheet has none.
    pub fn roll(&self) -> Option<&SheetRoll> {
        self.sheet().rolls.get(self.chosen())
    }

    pub fn choose(&mut self, index: usize) {
        (self.chosen, self.slot) = (index, 0);
        self.handed_on.dice.take_if(|_| self.handed_on.are_thrown);
    }

    /// Makes so many dice the next pool, of this roll or of the next that is chosen.
    pub fn carry(&mut self, dice: usize) {
        (self.handed_on.dice, self.handed_on.are_thrown) = (Some(dice as i64), false);
    }

    pub fn note_throw(&mut self) {
        (self.handed_on.are_thrown, self.is_just_saved) = (true, false);
    }

    pub fn note_damage(&mut self, total: i64) {
        self.handed_on.damage = Some(total);
    }

    /// Goes back to each roll's own numbers.
    pub fn forget_results(&mut self) {
        self.handed_on = HandedOn::default();
    }

    /// Those of X and of Y.
    pub fn shortcuts(&self) -> [Option<Shortcut>; 2] {
        let Some(roll) = self.roll() else { return [None, None] };
        let throw = |twist: Twist| self.offers(twist).then_some(Shortcut::Throw(twist));
        match roll.kind {
            RollKind::Check => [Twist::Advantage, Twist::Disadvantage].map(throw),
            RollKind::Damage => [throw(Twist::Critical), None],
            RollKind::Turn => [Some(Shortcut::NextPlayer), None],
            RollKind::Plain => [true, false]
                .map(|hits| roll.dice.takes_next_pool().then_some(Shortcut::Carry { hits })),
        }
    }

    /// Whether the chosen roll's rules have it.
    pub fn offers(&self, twist: Twist) -> bool {
        self.roll().is_some_and(|roll| self.sheet().offers(roll, twist))
    }

    /// The chosen roll's dice, with the numbers that were handed on.
    pub fn dice(&self) -> Option<SheetDice> {
        let HandedOn { dice, damage, .. } = self.handed_on;
        Some(self.roll()?.dice.with_results(dice, damage))
    }

    pub fn is_on(&self, add_on: &AddOn) -> bool {
        self.switched_on.contains(&add_on.name)
    }

    /// That of the chosen roll, with its add-ons.
    pub fn pool(&self) -> Result<Pool, String> {
        let Some((roll, dice)) = self.roll().zip(self.dice()) else { return Ok(Pool::empty()) };
        let offered = roll.add_ons.iter().map(|&index| self.sheet().add_on(index));
        let add_ons: Vec<AddOn> = offered.filter(|it| self.is_on(it)).cloned().collect();
        let of_action = |request: Result<Request, GameError>| {
            let request = request.and_then(|request| request.with_add_ons(&add_ons));
            request.map(Pool::of_action).map_err(|error| error.cause().to_owned())
        };
        let bare = dice.roll()?;
        let pool = match (dice, &self.sheet().game) {
            _ if bare.is_questioned() => Pool::of(&bare),
            (SheetDice::Game { game, index, values }, _) => {
                of_action(Request::with_values(&game, index, values))?
            }
            (_, Some(game)) => of_action(Request::of_own(game, &roll.name, &bare, roll.kind))?,
            (_, None) => {
                let own = bare.with_add_ons(&roll.name, &add_ons);
                Pool::of(&own.map_err(|error| error.message().to_owned())?)
            }
        };
        let mut pool = pool.rolling_like(&bare);
        let (name, sheet) = (roll.name.clone(), self.sheet().name.clone());
        pool.origin = Origin { name, sheet, kind: roll.kind };
        Ok(pool)
    }
}

/// Those that the game's file no longer allows stay at their defaults.
fn recall_inputs(sheet: &mut Sheet, memory: &SheetMemory) {
    for roll in &mut sheet.rolls {
        if let SheetDice::Game { game, index, values } = &mut roll.dice
            && let Some(with) = memory.inputs.get(&roll.name)
            && let Ok(request) = Request::new(game, *index, with)
        {
            *values = request.into_values();
        }
    }
}

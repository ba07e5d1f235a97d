//! The sheet in play: its chosen roll, the add-ons that are on, and the request that they make.

use std::collections::BTreeMap;

use super::slots::{self, Slot};
use crate::games::{Request, RollKind};
use crate::notation::Twist;
use crate::sheets::{Character, Edit, Selection, Sheet, SheetDice, SheetId, SheetRoll};
use crate::store::{Carried, SheetMemory, StoredPlay, StoredPool};

pub struct OpenSheet {
    sheet: Sheet,
    /// The file that changes go to, if it is a character in the data folder.
    file: Option<Character>,
    pub(super) memory: SheetMemory,
    /// The index of the chosen one of the roll's slots.
    pub(super) slot: usize,
    /// That of the chosen roll, or why it makes none.
    request: Result<Request, String>,
    /// These two are the chosen roll's too, since the hints ask for them again and again.
    pub(super) slots: Vec<Slot>,
    takes_next_pool: bool,
}

impl OpenSheet {
    /// As it was last left.
    pub fn new(mut sheet: Sheet, file: Option<Character>, play: &StoredPlay) -> Self {
        let memory = play.sheets.iter().find(|memory| memory.sheet == sheet.id);
        let mut memory: SheetMemory = memory.map(|it| (**it).clone()).unwrap_or_default();
        memory.sheet = sheet.id.clone();
        for (index, roll) in sheet.rolls.iter_mut().enumerate() {
            // Inputs that the game's file no longer allows stay at their defaults.
            let inputs = memory.inputs.get(&roll.name).and_then(|it| roll.dice.with(it).ok());
            roll.dice = inputs.unwrap_or(roll.dice.clone());
            if let Some(own) = memory.pools.get(index).and_then(StoredPool::roll) {
                *roll = SheetRoll::own(&roll.name, &own);
            }
        }
        let (request, slots) = (Err(String::new()), Vec::new());
        let mut open =
            Self { sheet, file, memory, slot: 0, request, slots, takes_next_pool: false };
        open.refresh();
        open
    }

    /// What there is to remember. A character's and a saved roll's numbers are in their files.
    pub fn memory(&self) -> SheetMemory {
        let changed = |roll: &SheetRoll| {
            let inputs = roll.dice.inputs().into_iter().filter(|(it, value)| it.default != *value);
            let with: BTreeMap<String, i64> =
                inputs.map(|(input, value)| (input.name.clone(), value)).collect();
            (!with.is_empty()).then(|| (roll.name.clone(), with))
        };
        let mut memory = SheetMemory { roll: self.chosen(), ..self.memory.clone() };
        let rolls = self.sheet.rolls.iter();
        match self.sheet.id {
            SheetId::Game(_) => memory.inputs = rolls.filter_map(changed).collect(),
            SheetId::Dice => memory.pools = rolls.filter_map(StoredPool::of_own).collect(),
            SheetId::Character(_) | SheetId::Saved { .. } => {}
        }
        memory
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub fn file(&self) -> Option<&Character> {
        self.file.as_ref()
    }

    /// Whether rolls can be added, renamed and deleted.
    pub fn is_editable(&self) -> bool {
        self.file.is_some() || matches!(self.sheet.id, SheetId::Saved { .. })
    }

    /// The index of the chosen roll.
    pub fn chosen(&self) -> usize {
        self.memory.roll.min(self.sheet.rolls.len().saturating_sub(1))
    }

    /// The chosen one. `None` if the sheet has none.
    pub fn roll(&self) -> Option<&SheetRoll> {
        self.sheet.rolls.get(self.chosen())
    }

    /// The chosen one's. The plain dice go by their notation, and have none.
    pub fn roll_name(&self) -> &str {
        self.roll().filter(|_| self.sheet.id != SheetId::Dice).map_or("", |roll| &roll.name)
    }

    /// The chosen roll's dice, with the numbers that earlier results have carried over.
    pub fn dice(&self) -> Option<SheetDice> {
        let Carried { dice, damage, .. } = self.memory.carried;
        Some(self.roll()?.dice.with_results(dice, damage))
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// What A throws.
    pub fn request(&self) -> Result<&Request, &str> {
        self.request.as_ref().map_err(String::as_str)
    }

    /// Whether a button offers the chosen roll with this twist: a critical for damage, and
    /// advantage for a check or where a game has it.
    pub fn offers(&self, twist: Twist) -> bool {
        self.request().is_ok_and(|request| {
            let suits = match (request.kind(), twist) {
                (kind, Twist::Critical) => kind == RollKind::Damage,
                (RollKind::Plain, _) => request.has_game() && !self.takes_next_pool(),
                (kind, _) => kind == RollKind::Check,
            };
            suits && request.rules().offers(twist)
        })
    }

    /// Whether the hits or the misses of a result can become the chosen roll's number of dice.
    pub fn takes_next_pool(&self) -> bool {
        self.takes_next_pool
    }

    pub fn choose(&mut self, index: usize) {
        (self.memory.roll, self.slot) = (index, 0);
        let carried = &mut self.memory.carried;
        carried.dice.take_if(|_| carried.are_thrown);
        self.refresh();
    }

    /// Chooses a roll as a command names it. Its inputs change no character's file.
    pub fn select(&mut self, selection: &Selection) {
        if let Some(roll) = self.sheet.rolls.get_mut(selection.roll) {
            roll.clone_from(&selection.sheet.rolls[selection.roll]);
        }
        (self.memory.add_ons, self.memory.carried) =
            (selection.add_ons.clone(), Carried::default());
        self.choose(selection.roll);
    }

    pub fn carried(&self) -> &Carried {
        &self.memory.carried
    }

    /// Changes what earlier results have carried over.
    pub fn carry(&mut self, change: impl FnOnce(&mut Carried)) {
        change(&mut self.memory.carried);
        self.refresh();
    }

    /// `name` says what it does, as in "delete Sword".
    pub fn edit(&mut self, name: &str, edit: &Edit) -> Result<(), String> {
        if self.file.is_some() {
            return self.change_file(|file| file.edit(name, edit));
        }
        edit.apply_to_rolls(&mut self.sheet.rolls);
        self.refresh();
        Ok(())
    }

    /// Gives the name of the edit that it took back.
    pub fn undo(&mut self) -> Result<String, String> {
        self.change_file(Character::undo)
    }

    /// An add-on that is on stays so under a new name, and a deleted one is off.
    fn change_file<T>(
        &mut self,
        change: impl FnOnce(&mut Character) -> Result<T, String>,
    ) -> Result<T, String> {
        let file = self.file.as_mut().ok_or("No character is open")?;
        let (outcome, new) = (change(file)?, file.sheet().clone());
        // One edit changes one add-on at most.
        let (old, switched_on) = (&self.sheet.add_ons, &mut self.memory.add_ons);
        let mut gone =
            old.0.iter().filter(|it| new.add_ons.0.iter().all(|new| new.name != it.name));
        if gone.any(|add_on| switched_on.remove(&add_on.name)) {
            let fresh =
                new.add_ons.0.iter().filter(|it| old.0.iter().all(|old| old.name != it.name));
            switched_on.extend(fresh.map(|add_on| add_on.name.clone()));
        }
        self.replace(new);
        Ok(outcome)
    }

    /// Takes the sheet as its file has it now.
    pub fn replace(&mut self, sheet: Sheet) {
        self.sheet = sheet;
        self.refresh();
    }

    pub(super) fn refresh(&mut self) {
        // The old one goes first, since a long roll takes megabytes.
        self.request = Err("There are no rolls yet".into());
        self.slots.clear();
        self.takes_next_pool =
            self.roll().is_some_and(|it| it.kind == RollKind::Plain && it.dice.takes_next_pool());
        if let Some((roll, dice)) = self.roll().zip(self.dice()) {
            let roll = SheetRoll { dice, ..roll.clone() };
            self.slots = slots::of(&self.sheet, self.chosen(), &roll.dice, &self.memory.add_ons);
            self.request = self.sheet.request(&roll, &self.memory.add_ons);
        }
    }
}

//! The sheet in play: its chosen roll, the add-ons that are on, and the request that they make.

use std::collections::BTreeMap;

use super::slots::{self, Slot};
use crate::games::{Request, RollKind, Then};
use crate::notation::Twist;
use crate::sheets::{Character, Edit, NumberEdit, Selection, Sheet, SheetDice, SheetId, SheetRoll};
use crate::store::{Carried, SheetMemory, StoredPlay, StoredPool};

pub struct OpenSheet {
    sheet: Sheet,
    /// The file that changes go to, if it is a character.
    file: Option<Character>,
    /// The index of the roll that a command named, and the inputs that it set.
    given: (usize, BTreeMap<String, i64>),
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
            if let Some(own) = memory.pools.get(index).and_then(StoredPool::roll) {
                *roll = SheetRoll::own(&roll.name, &own);
            }
        }
        let (request, (slots, given)) = (Err(String::new()), Default::default());
        let mut open =
            Self { sheet, file, given, memory, slot: 0, request, slots, takes_next_pool: false };
        open.set_inputs();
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
        self.file.as_ref().is_some_and(Character::is_ours)
            || matches!(self.sheet.id, SheetId::Saved { .. })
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
        if self.follow_formulas() { self.take_file() } else { self.refresh() }
    }

    /// The `then` of the chosen roll, and of its add-ons that are on.
    pub fn thens(&self) -> Vec<Then> {
        let Some(roll) = self.roll() else { return Vec::new() };
        let all = self.sheet.switched_on(roll, &self.memory.add_ons).map(|switch| &switch.then);
        all.chain([&roll.then]).filter(|then| !then.all().is_empty()).cloned().collect()
    }

    /// The names of those of its add-ons that are on for one throw.
    pub fn on_for_once(&self) -> Vec<String> {
        let on =
            self.roll().into_iter().flat_map(|it| self.sheet.switched_on(it, &self.memory.add_ons));
        on.filter(|switch| switch.is_once).map(|switch| switch.add_on.name.clone()).collect()
    }

    pub fn switch_off(&mut self, names: &[String]) {
        self.memory.add_ons.retain(|name| !names.contains(name));
        self.refresh();
    }

    /// The index of the roll that the chosen one's hits go on to, or its misses.
    pub fn leads_to(&self, of_hits: bool) -> Option<usize> {
        let name = self.request().ok()?.rules().leads_to[usize::from(!of_hits)].as_ref()?.get_ref();
        let is_it = |roll: &SheetRoll| match &roll.dice {
            SheetDice::Game { game, index, .. } => game.rolls[*index].name == *name,
            _ => false,
        };
        self.sheet.rolls.iter().position(is_it)
    }

    /// Chooses a roll as a command names it. Its inputs change no character's file.
    pub fn select(&mut self, selection: &Selection) {
        let chosen = selection.sheet.rolls.get(selection.roll);
        if let Some(file) = &mut self.file {
            // The selection was made in just this way, so it cannot fail.
            file.give(&selection.numbers).ok();
            let own =
                file.sheet().rolls.get(selection.roll).map_or(Vec::new(), |it| it.dice.inputs());
            let inputs = chosen.into_iter().flat_map(|roll| roll.dice.inputs()).zip(own);
            let given =
                inputs.filter(|(new, own)| new.1 != own.1).map(|(it, _)| (it.0.name.clone(), it.1));
            self.given = (selection.roll, given.collect());
            self.take_file();
        } else if let Some((roll, chosen)) = self.sheet.rolls.get_mut(selection.roll).zip(chosen) {
            roll.clone_from(chosen);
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
        if !matches!(edit, Edit::Numbers(NumberEdit::SetValues { .. })) {
            self.given.1.clear();
        }
        match edit {
            // The file has no place for the rolls of the template.
            &Edit::SetInput { roll, input, value } if roll >= self.sheet.own_rolls => {
                let roll = &self.sheet.rolls[roll];
                let inputs = self.memory.inputs.entry(roll.name.clone()).or_default();
                inputs.insert(roll.dice.inputs()[input].0.name.clone(), value);
            }
            _ if self.file.is_some() => {
                self.follow_formulas();
                return self.change_file(|file| file.edit(name, edit));
            }
            _ => {}
        }
        edit.apply_to_rolls(&mut self.sheet.rolls);
        self.refresh();
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), String> {
        self.change_file(Character::undo)
    }

    /// An add-on that is on stays so under a new name, and a deleted one is off.
    fn change_file(
        &mut self,
        change: impl FnOnce(&mut Character) -> Result<(), String>,
    ) -> Result<(), String> {
        let file = self.file.as_mut().ok_or("No character is open")?;
        change(file)?;
        let new = &file.sheet().add_ons;
        // One edit changes one add-on at most.
        let (old, switched_on) = (&self.sheet.add_ons, &mut self.memory.add_ons);
        let is_gone = |name: &&String| new.names().all(|new| new != *name);
        if old.names().filter(is_gone).any(|name| switched_on.remove(name)) {
            switched_on
                .extend(new.names().filter(|&name| old.names().all(|old| old != name)).cloned());
        }
        // A roll of the template stays chosen as others come and go before it.
        let of_template = self
            .sheet
            .rolls
            .get(self.memory.roll)
            .filter(|_| self.memory.roll >= self.sheet.own_rolls);
        let place = of_template
            .and_then(|old| file.sheet().rolls.iter().position(|it| it.name == old.name));
        self.memory.roll = place.unwrap_or(self.memory.roll);
        self.take_file();
        Ok(())
    }

    /// Forgets what was set by hand in place of a formula. Gives whether there was any such thing.
    fn follow_formulas(&mut self) -> bool {
        let before = self.memory.inputs.clone();
        for roll in self.sheet.rolls.iter().filter(|roll| !roll.formulas.is_empty()) {
            let inputs = self.memory.inputs.get_mut(&roll.name).into_iter();
            inputs.for_each(|it| {
                it.retain(|name, _| !roll.formulas.contains_key(&name.to_lowercase()))
            });
        }
        before != self.memory.inputs
    }

    fn take_file(&mut self) {
        self.file.iter().for_each(|file| self.sheet.clone_from(file.sheet()));
        self.set_inputs();
    }

    /// Sets those that no file has. Any that the game no longer allows stay as they are.
    fn set_inputs(&mut self) {
        let in_file = if self.file.is_some() { self.sheet.own_rolls } else { 0 };
        for (index, roll) in self.sheet.rolls.iter_mut().enumerate() {
            let remembered = self.memory.inputs.get(&roll.name).filter(|_| index >= in_file);
            let given = (index == self.given.0).then_some(&self.given.1);
            for inputs in remembered.into_iter().chain(given).filter(|it| !it.is_empty()) {
                roll.dice = roll.dice.with(inputs).unwrap_or(roll.dice.clone());
            }
        }
        self.refresh();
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

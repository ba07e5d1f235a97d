//! The slots of a sheet's chosen roll: what each shows, and what a step does to it.

use super::open_sheet::{Contents, OpenSheet};
use super::pool::Pool;
use super::slots::Slot;
use crate::app::input::step::{Step, cycle};
use crate::games::{Input, Request, RollKind};
use crate::notation::{Label, MAX_DICE, Node, ParseError, Roll};
use crate::sheets::{Edit, SheetDice};
use crate::ui::{Field, FieldValue};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetSlot {
    /// By its index in the sheet.
    AddOn(usize),
    /// By its index in the game's roll.
    Input(usize),
    /// A number in the player's own notation.
    Own(Slot),
}

/// A check is changed by its bonus and its target, and any other roll by its dice.
fn own_slots(pool: &Pool, kind: RollKind) -> Vec<Slot> {
    let is_check = kind == RollKind::Check && !pool.targets_dice();
    let dice = pool.counts().present().filter(|_| !is_check).map(|(sides, _)| Slot::Die(sides));
    let has_target = is_check || pool.target().is_some();
    let (modifier, target) = (Some(Slot::Modifier), has_target.then_some(Slot::Target));
    let is_target_first = pool.targets_dice() || is_check && pool.is_rolled_under();
    let rest = if is_target_first { [target, modifier] } else { [modifier, target] };
    dice.chain(rest.into_iter().flatten()).collect()
}

fn own_field(slot: Slot, pool: &Pool) -> Field {
    let (label, unused) = match slot {
        Slot::Die(sides) => (format!("{sides} dice"), "0"),
        Slot::Target if pool.targets_dice() => ("Hits on".into(), ""),
        Slot::Target => ("Target".into(), "None"),
        Slot::Modifier | Slot::Rule => ("Bonus".into(), "+0"),
    };
    let value = Some(slot.value(pool)).filter(|value| !value.is_empty());
    let is_long = slot != Slot::Target || !pool.targets_dice();
    Field { label, value: FieldValue::Number { text: value.unwrap_or(unused.into()), is_long } }
}

fn input_field(input: &Input, value: i64) -> Field {
    let value = FieldValue::Number { text: input.shown(value), is_long: input.is_long() };
    Field { label: input.label.clone(), value }
}

/// A label round the whole roll is set aside, so that the slots reach the bonus within it.
fn pool_of(notation: &str) -> (Pool, Option<Label>) {
    let Ok(roll) = notation.parse::<Roll>() else { return (Pool::empty(), None) };
    if let Node::Labelled(inner, label) = roll.node()
        && let Ok(inner) = Roll::from_node(inner, roll.target())
    {
        return (Pool::of(&inner), Some(label.clone()));
    }
    (Pool::of(&roll), None)
}

impl OpenSheet {
    /// The add-ons come first, since they change most often.
    pub fn slots(&self) -> Vec<(SheetSlot, Field)> {
        let Some((roll, dice)) = self.roll().zip(self.dice()) else { return Vec::new() };
        let switch = |&index: &usize| {
            let add_on = self.sheet().add_on(index);
            let value = FieldValue::Switch { is_on: self.is_on(add_on), adds: add_on.in_words() };
            (SheetSlot::AddOn(index), Field { label: add_on.name.clone(), value })
        };
        let mut slots: Vec<(SheetSlot, Field)> = roll.add_ons.iter().map(switch).collect();
        if let SheetDice::Own(notation) = &dice {
            let (pool, _) = pool_of(notation);
            // A questioned roll has no numbers until it is answered.
            let own = own_slots(&pool, roll.kind).into_iter().filter(|_| pool.roll().is_some());
            slots.extend(own.map(|slot| (SheetSlot::Own(slot), own_field(slot, &pool))));
        }
        let inputs = dice.inputs().into_iter().map(|(input, value)| input_field(input, value));
        slots.extend(inputs.enumerate().map(|(index, field)| (SheetSlot::Input(index), field)));
        slots
    }

    /// The index of the chosen one, among so many.
    pub fn slot_index(&self, count: usize) -> usize {
        self.slot.min(count.saturating_sub(1))
    }

    pub fn chosen_slot(&self) -> Option<SheetSlot> {
        let slots = self.slots();
        slots.get(self.slot_index(slots.len())).map(|(slot, _)| *slot)
    }

    /// Chooses the slot so many to the right, round the ends.
    pub fn step_slot(&mut self, by: i32) {
        let count = self.slots().len().max(1);
        self.slot = cycle(self.slot_index(count), by, count);
    }

    /// A character's own numbers change in its file. It changes nothing if it would leave no roll.
    pub fn change(&mut self, slot: SheetSlot, step: Step) -> Result<(), String> {
        match (slot, self.dice()) {
            (SheetSlot::AddOn(index), _) => self.toggle(index),
            (SheetSlot::Input(input), Some(dice)) => self.change_input(dice, input, step),
            (SheetSlot::Own(slot), Some(SheetDice::Own(_))) => self.change_own(slot, step),
            _ => Ok(()),
        }
    }

    fn toggle(&mut self, add_on: usize) -> Result<(), String> {
        let name = self.sheet().add_on(add_on).name.clone();
        if !self.switched_on.remove(&name) {
            self.switched_on.insert(name);
        }
        Ok(())
    }

    fn change_input(&mut self, dice: SheetDice, place: usize, step: Step) -> Result<(), String> {
        let SheetDice::Game { game, index, mut values } = dice else { return Ok(()) };
        let (rules, roll) = (&game.rolls[index], self.chosen());
        let input = &rules.inputs[place];
        let by = if input.is_long() { step.amount_at(values[place]) } else { step.sign() };
        let value = input.stepped(values[place], by);
        values[place] = value;
        Request::with_values(&game, index, values).map_err(|error| error.cause().to_owned())?;

        let dice = self.handed_on.dice.as_mut().filter(|_| rules.next_pool == Some(place));
        let damage = self.handed_on.damage.as_mut().filter(|_| input.takes_damage);
        if let Some(handed_on) = dice.or(damage) {
            *handed_on = value;
        } else if let Contents::Game(sheet) = &mut self.contents
            && let SheetDice::Game { values, .. } = &mut sheet.rolls[roll].dice
        {
            values[place] = value;
        } else {
            self.edit_roll(&input.label, &Edit::SetInput { roll, input: place, value })?;
        }
        Ok(())
    }

    fn change_own(&mut self, slot: Slot, step: Step) -> Result<(), String> {
        let Some(dice @ SheetDice::Own(notation)) = self.roll().map(|roll| &roll.dice) else {
            return Ok(());
        };
        let ((pool, label), mut step) = (pool_of(notation), step);
        if let Slot::Die(sides) = slot {
            let carried = self.handed_on.dice.filter(|_| dice.takes_next_pool());
            let count = carried.unwrap_or(pool.counts().get(sides) as i64);
            // The last die stays, or its slot would go with it.
            let by = step.amount_at(count).max(1 - count as i32);
            if carried.is_some() {
                self.handed_on.dice = Some((count + i64::from(by)).min(MAX_DICE as i64));
                return Ok(());
            }
            step = Step::By(by);
        }
        let refusal = |error: ParseError| error.message().to_owned();
        let changed = slot.change(&pool, step).map_err(refusal)?;
        let Some(node) = changed.roll().map(|roll| roll.node().clone()) else { return Ok(()) };
        if pool.roll().is_some_and(|before| node.term_count() < before.terms().len()) {
            return Err("Each part of the roll keeps a die. To remove one, retype the dice".into());
        }
        let roll = Roll::from_node(&node.labelled(label), changed.goal()).map_err(refusal)?;
        let edit = Edit::SetDice { roll: self.chosen(), notation: roll.to_string() };
        self.edit_roll(&own_field(slot, &pool).label, &edit)
    }

    fn edit_roll(&mut self, label: &str, edit: &Edit) -> Result<(), String> {
        let name = format!("change {label} of {}", self.roll().map_or("", |roll| &roll.name));
        self.change_character(|character| character.edit(&name, edit)).unwrap_or(Ok(()))
    }
}

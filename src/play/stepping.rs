//! Choosing a slot, and what a step does to its variable.

use super::open_sheet::OpenSheet;
use super::slots::{Variable, editor};
use super::step::{Step, cycle};
use crate::games::{Request, formula};
use crate::notation::MAX_DICE;
use crate::sheets::{Edit, SheetDice, SheetId};

impl OpenSheet {
    /// The index of the chosen slot.
    pub fn chosen_slot(&self) -> usize {
        self.slot.min(self.slots.len().saturating_sub(1))
    }

    /// Chooses the slot so many to the right, round the ends.
    pub fn step_slot(&mut self, by: i32) {
        self.slot = cycle(self.chosen_slot(), by, self.slots.len());
    }

    /// Keeps the cursor on a variable, as other slots come and go.
    pub fn follow(&mut self, variable: Variable) {
        let place = self.slots.iter().position(|slot| slot.variable == variable);
        self.slot = place.unwrap_or(self.slot);
    }

    /// Steps an add-on or a number that was carried over. Any other step is an edit of the sheet,
    /// which it gives. It fails if that would leave no roll.
    pub fn step(&mut self, variable: Variable, step: Step) -> Result<Option<Edit>, String> {
        let edit = match (variable, self.dice()) {
            (Variable::AddOn(index), _) => {
                let name = self.sheet().add_on(index).name.clone();
                if !self.memory.add_ons.remove(&name) {
                    self.memory.add_ons.insert(name);
                }
                None
            }
            (Variable::Input(place), Some(dice)) => self.step_input(dice, place, step)?,
            _ => self.step_own(variable, step)?,
        };
        self.refresh();
        Ok(edit)
    }

    fn step_input(
        &mut self,
        dice: SheetDice,
        place: usize,
        step: Step,
    ) -> Result<Option<Edit>, String> {
        let SheetDice::Game { game, index, mut values } = dice else { return Ok(None) };
        let (rules, input) = (&game.rolls[index], &game.rolls[index].inputs[place]);
        let by = if input.is_long() { step.amount_at(values[place]) } else { step.sign() };
        let value = input.stepped(values[place], by);
        values[place] = value;
        Request::with_values(&game, index, values).map_err(|error| error.cause().to_owned())?;
        let (roll, carried) = (self.chosen(), &mut self.memory.carried);
        let dice = carried.dice.as_mut().filter(|_| rules.next_pool == Some(place));
        match dice.or(carried.damage.as_mut().filter(|_| input.takes_damage)) {
            Some(carried) => *carried = value,
            None => return Ok(Some(Edit::SetInput { roll, input: place, value })),
        }
        Ok(None)
    }

    fn step_own(&mut self, variable: Variable, step: Step) -> Result<Option<Edit>, String> {
        let Some(editor) = self.roll().and_then(|roll| editor(&roll.dice)) else { return Ok(None) };
        if let Some(written) = self.roll().and_then(|roll| roll.written.as_ref()) {
            let notation = formula::plus(written, step.amount_at(editor.modifier()).into());
            return Ok(Some(Edit::SetDice { roll: self.chosen(), notation }));
        }
        let carried = self.memory.carried.dice.filter(|_| self.takes_next_pool());
        let dice = match (variable, carried) {
            (Variable::Count(sides), Some(count)) if editor.count(sides) > 0 => {
                let stepped = count + i64::from(step.amount_at(count));
                self.memory.carried.dice = Some(stepped.clamp(1, MAX_DICE as i64));
                return Ok(None);
            }
            (Variable::Count(sides), _) => {
                // On a player's own sheet the last die of a size stays, or its slot would go too.
                let may_go = self.sheet().id == SheetId::Dice && editor.sizes().count() > 1;
                let count = editor.count(sides);
                let least = i32::from(!may_go) - count as i32;
                let dice = editor.step_count(sides, step.amount_at(count).max(least.min(0)))?;
                // Nor does a part with its own label or rules go, which no step would bring back.
                let is_kept = self.sheet().id != SheetId::Dice && editor.rule().is_none();
                if is_kept && dice.terms().len() < editor.term_count() {
                    return Err("Each part keeps a die. To remove one, retype the dice".into());
                }
                Ok(dice)
            }
            (Variable::HitsOn, _) => editor.step_hits_on(step.sign()),
            (Variable::Rule, _) => editor.step_rule(step.sign()),
            (Variable::Target, _) => {
                editor.step_target(step.amount_at(editor.target().map_or(0, |it| it.value)))
            }
            _ => editor.step_modifier(step.amount_at(editor.modifier())),
        };
        Ok(Some(Edit::SetDice { roll: self.chosen(), notation: dice?.to_string() }))
    }
}

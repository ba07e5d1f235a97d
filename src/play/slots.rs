//! What the player sets for the chosen roll: what each slot shows, and what a step does to it.

use super::editor::Editor;
use super::open_sheet::OpenSheet;
use super::step::{Step, cycle};
use crate::games::{Request, RollKind};
use crate::notation::{MAX_DICE, Sides};
use crate::sheets::{Edit, MIXED_DICE, SheetDice, SheetId};
use crate::text::{signed, with_minus};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    /// By its index in the sheet.
    AddOn(usize),
    /// By its index in the game's roll.
    Input(usize),
    // The others are numbers in the roll's own notation.
    Count(Sides),
    Bonus,
    HitsOn,
    Target,
    Rule,
}

/// A variable as the player sees it.
pub struct Slot {
    pub variable: Variable,
    pub label: String,
    pub value: String,
    /// It adds to the roll or changes it, unlike an add-on that is off or a count of no dice.
    pub is_in_use: bool,
}

impl Slot {
    fn own(variable: Variable, editor: &Editor) -> Self {
        let (label, value, unused) = match variable {
            Variable::Count(sides) => {
                let count = Some(editor.count(sides)).filter(|&count| count > 0);
                (sides.to_string(), count.map(|count| format!("×{count}")), "×0")
            }
            Variable::HitsOn => ("Hits on".into(), editor.hits_on().map(|it| format!("{it}+")), ""),
            Variable::Target => {
                let sign = |relation| ["<", "≤", "=", "", ">"][relation as usize];
                let target = editor.target().map(|it| format!("{}{}", sign(it.relation), it.value));
                ("Target".into(), target.map(with_minus), "none")
            }
            Variable::Rule => ("Rule".into(), editor.rule().map(|it| it.name().into()), "own"),
            _ => ("Bonus".into(), Some(editor.modifier()).filter(|&it| it != 0).map(signed), "+0"),
        };
        Self { variable, label, is_in_use: value.is_some(), value: value.unwrap_or(unused.into()) }
    }
}

impl OpenSheet {
    /// The add-ons come first, since they change most often.
    pub fn slots(&self) -> Vec<Slot> {
        let Some((roll, dice)) = self.roll().zip(self.dice()) else { return Vec::new() };
        let switch = |&index: &usize| {
            let add_on = self.sheet().add_on(index);
            let is_in_use = self.memory.add_ons.contains(&add_on.name);
            let value = if is_in_use { "on" } else { "off" }.into();
            Slot { variable: Variable::AddOn(index), label: add_on.name.clone(), value, is_in_use }
        };
        let mut slots: Vec<Slot> = roll.add_ons.iter().map(switch).collect();
        for (place, (input, value)) in dice.inputs().into_iter().enumerate() {
            let (label, is_in_use) = (input.label.clone(), input.is_set(value));
            let (variable, value) = (Variable::Input(place), input.shown(value));
            slots.push(Slot { variable, label, value, is_in_use });
        }
        if let Some(editor) = editor(&dice) {
            let own = self.own_variables(&editor, roll.kind);
            slots.extend(own.into_iter().map(|variable| Slot::own(variable, &editor)));
        }
        slots
    }

    /// The plain dice offer everything. Elsewhere a check has its bonus and its target, and any
    /// other roll its dice and its bonus.
    fn own_variables(&self, editor: &Editor, kind: RollKind) -> Vec<Variable> {
        let is_plain = self.sheet().id == SheetId::Dice;
        let is_mixed = is_plain && self.chosen() + 1 == self.sheet().rolls.len();
        let usual = if is_mixed { &MIXED_DICE[..] } else { &[] };
        let is_check = kind == RollKind::Check && editor.hits_on().is_none();
        let sizes = editor.sizes().filter(|it| !usual.contains(it) && (is_plain || !is_check));
        let counts = sizes.chain(usual.iter().copied()).map(Variable::Count);
        let others = [
            (Variable::HitsOn, editor.hits_on().is_some()),
            (Variable::Bonus, true),
            (Variable::Target, is_plain || is_check || editor.target().is_some()),
            (Variable::Rule, is_plain),
        ];
        counts.chain(others.into_iter().filter_map(|(it, shows)| shows.then_some(it))).collect()
    }

    /// The index of the chosen slot.
    pub fn chosen_slot(&self) -> usize {
        self.slot.min(self.slots().len().saturating_sub(1))
    }

    /// Chooses the slot so many to the right, round the ends.
    pub fn step_slot(&mut self, by: i32) {
        self.slot = cycle(self.chosen_slot(), by, self.slots().len());
    }

    /// Keeps the cursor on a variable, as other slots come and go.
    pub fn follow(&mut self, variable: Variable) {
        let place = self.slots().iter().position(|slot| slot.variable == variable);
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

/// `None` for a game's roll, and for one that is questioned: it has no numbers until it is answered.
fn editor(dice: &SheetDice) -> Option<Editor> {
    dice.own().filter(|roll| !roll.is_questioned()).map(|roll| Editor::of(&roll))
}

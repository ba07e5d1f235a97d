//! The hotbar's slots: which is chosen, what each shows, and what Up and Down do to it.

use super::pool::Pool;
use super::rule::Rule;
use crate::app::input::step::{Step, cycle};
use crate::notation::{ParseError, Relation, Sides};
use crate::ui::{Cell, Hotbar, signed};

// In layout units.
const DIE_WIDTH: i32 = 44;
const LONG_DIE_WIDTH: i32 = 60;
const MODIFIER_WIDTH: i32 = 54;
const RULE_WIDTH: i32 = 126;
const TARGET_WIDTH: i32 = 62;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Die(Sides),
    Modifier,
    Rule,
    Target,
}

impl Slot {
    fn all(pool: &Pool) -> Vec<Self> {
        let dice = pool.counts().iter().map(|(sides, _)| Self::Die(sides));
        dice.chain([Self::Modifier, Self::Rule, Self::Target]).collect()
    }

    /// The pool with this slot a step up or down.
    pub fn change(self, pool: &Pool, step: Step) -> Result<Pool, ParseError> {
        match self {
            Self::Die(sides) => {
                let count = pool.counts().get(sides);
                pool.step_count(sides, step.amount_at(count as i64).max(-(count.max(1) as i32)))
            }
            Self::Modifier => pool.step_modifier(step.amount_at(pool.modifier())),
            Self::Rule => Ok(pool.step_rule(step.sign())),
            Self::Target => pool.step_target(step.amount_at(pool.target().unwrap_or(0))),
        }
    }

    /// Empty if it is not in use.
    pub fn value(self, pool: &Pool) -> String {
        let relation = if pool.targets_dice() { Relation::AtLeast } else { pool.relation() };
        let relation = ["<", "≤", "=", "≥", ">"][relation as usize];
        match self {
            Self::Die(sides) if pool.counts().get(sides) == 0 => String::new(),
            Self::Die(sides) => pool.counts().get(sides).to_string(),
            Self::Modifier => signed(pool.modifier()),
            Self::Rule => pool.rule().map_or("custom", Rule::name).into(),
            Self::Target => pool.target().map_or(String::new(), |it| format!("{relation}{it}")),
        }
    }

    fn cell(self, pool: &Pool) -> Cell {
        let (label, width) = match self {
            Self::Die(sides @ Sides::D1000) => (sides.to_string(), LONG_DIE_WIDTH),
            Self::Die(sides) => (sides.to_string(), DIE_WIDTH),
            Self::Modifier => ("mod".into(), MODIFIER_WIDTH),
            Self::Rule => ("rule".into(), RULE_WIDTH),
            Self::Target => ("target".into(), TARGET_WIDTH),
        };
        Cell { label, value: self.value(pool), width }
    }
}

pub struct Slots {
    selected: Slot,
    /// The die whose slot was last chosen.
    die: Sides,
}

impl Slots {
    pub fn new(pool: &Pool) -> Self {
        let mut slots = Self { selected: Slot::Die(Sides::D4), die: Sides::D4 };
        slots.follow(pool);
        slots
    }

    /// Moves off a die that a new pool lacks, on to its largest.
    pub fn follow(&mut self, pool: &Pool) {
        if pool.counts().get(self.die) == 0 {
            self.die = pool.counts().present().next_back().map_or(Sides::D20, |(sides, _)| sides);
        }
        if let Slot::Die(die) = &mut self.selected {
            *die = self.die;
        }
    }

    pub fn step(&mut self, pool: &Pool, by: i32) {
        let all = Slot::all(pool);
        self.selected = all[cycle(self.place(&all), by, all.len())];
        if let Slot::Die(die) = self.selected {
            self.die = die;
        }
    }

    pub fn selected(&self) -> Slot {
        self.selected
    }

    pub fn chosen_die(&self) -> Sides {
        self.die
    }

    pub fn hotbar(&self, pool: &Pool) -> Hotbar {
        let all = Slot::all(pool);
        let cells = all.iter().map(|slot| slot.cell(pool)).collect();
        Hotbar::Slots { cells, selected: self.place(&all) }
    }

    fn place(&self, all: &[Slot]) -> usize {
        all.iter().position(|&slot| slot == self.selected).unwrap_or(0)
    }
}

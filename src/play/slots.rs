//! What the player sets for a roll, and what each slot shows.

use std::collections::BTreeSet;

use super::editor::Editor;
use crate::games::RollKind;
use crate::notation::Sides;
use crate::sheets::{MIXED_DICE, Sheet, SheetDice, SheetId};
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
#[derive(Clone)]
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
                let name = if sides == Sides::Coin { "Coin".into() } else { sides.to_string() };
                (name, count.map(|count| format!("×{count}")), "×0")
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

/// Those of a sheet's `chosen` roll with these `dice`. The add-ons change most often, and come first.
pub fn of(sheet: &Sheet, chosen: usize, dice: &SheetDice, on: &BTreeSet<String>) -> Vec<Slot> {
    let switch = |&index: &usize| {
        let label = sheet.add_on(index).name.clone();
        let is_in_use = on.contains(&label);
        let value = if is_in_use { "on" } else { "off" }.into();
        Slot { variable: Variable::AddOn(index), label, value, is_in_use }
    };
    let roll = &sheet.rolls[chosen];
    let mut slots: Vec<Slot> = roll.add_ons.iter().map(switch).collect();
    for (place, (input, value)) in dice.inputs().into_iter().enumerate() {
        // A counter is changed as such.
        if roll.formula(place).is_some_and(|formula| sheet.numbers.counter(formula).is_some()) {
            continue;
        }
        let (label, is_in_use) = (input.label.clone(), input.is_set(value));
        let (variable, value) = (Variable::Input(place), input.shown(value));
        slots.push(Slot { variable, label, value, is_in_use });
    }
    if let Some(editor) = editor(dice).filter(|_| chosen < sheet.own_rolls) {
        let own = own_variables(sheet, chosen, &editor);
        slots.extend(own.into_iter().map(|variable| Slot::own(variable, &editor)));
    }
    slots
}

/// The plain dice offer everything. Elsewhere a check has its bonus and its target, and any
/// other roll its dice and its bonus. One that names stats has only its bonus.
fn own_variables(sheet: &Sheet, chosen: usize, editor: &Editor) -> Vec<Variable> {
    if sheet.rolls[chosen].written.is_some() {
        return vec![Variable::Bonus];
    }
    let is_plain = sheet.id == SheetId::Dice;
    let is_mixed = is_plain && chosen + 1 == sheet.rolls.len();
    let usual = if is_mixed { &MIXED_DICE[..] } else { &[] };
    let is_check = sheet.rolls[chosen].kind == RollKind::Check && editor.hits_on().is_none();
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

/// `None` for a game's roll, and for one that is questioned: it has no numbers until it is answered.
pub(super) fn editor(dice: &SheetDice) -> Option<Editor> {
    dice.own().filter(|roll| !roll.is_questioned()).map(|roll| Editor::of(&roll))
}

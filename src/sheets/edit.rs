//! Changes to a sheet. In a character's file they keep all of its comments, its blank lines and its
//! layout.

use toml_edit::{Array, InlineTable, Value};

use super::number_edits::{NumberEdit, set_key, set_rank, under_heading};
use super::sheet::{Sheet, SheetDice, SheetRoll};
use crate::games::{RollKind, VERSION, formula};
use crate::notation::{AddOn, parse_literal, with_notes_of};
use crate::text::{Path, TomlText};

const HEADER: &str = "# A character for Glass Dice. Edit freely: the app keeps your comments.\n";

/// Rolls and add-ons go by their index in the sheet.
#[derive(Clone, Debug)]
pub enum Edit {
    Rename(String),
    /// After the others.
    AddRoll {
        name: String,
        dice: NewDice,
    },
    RenameRoll {
        roll: usize,
        name: String,
    },
    /// A game's roll becomes plain notation.
    SetDice {
        roll: usize,
        notation: String,
    },
    SetInput {
        roll: usize,
        input: usize,
        value: i64,
    },
    SetKind {
        roll: usize,
        kind: RollKind,
    },
    MoveRoll {
        roll: usize,
        to: usize,
    },
    /// The copy follows the roll.
    CopyRoll {
        roll: usize,
        name: String,
    },
    DeleteRoll(usize),
    /// Makes a roll offer an add-on, or no longer.
    ToggleOffer {
        roll: usize,
        add_on: usize,
    },
    /// The roll offers it.
    NewAddOn {
        roll: usize,
        add_on: AddOn,
    },
    ChangeAddOn {
        index: usize,
        add_on: AddOn,
    },
    DeleteAddOn(usize),
    Numbers(NumberEdit),
}

#[derive(Clone, Debug)]
pub enum NewDice {
    Own(String),
    /// The index of one of the game's rolls.
    Game(usize),
}

/// The file of a new character, with the template of the game of `like`, or else a copy of its
/// rolls.
pub fn new_file(name: &str, like: Option<&Sheet>) -> String {
    let mut file = TomlText::new(format!("{HEADER}version = {VERSION}\n"));
    file.set(&Path::of("name"), name);
    if let Some(sheet) = like.filter(|sheet| !sheet.game.id.is_empty()) {
        file.set(&Path::of("game"), &sheet.game.id);
    }
    if let Some(sheet) = like.filter(|sheet| sheet.game.template.is_none()) {
        for (index, switch) in sheet.add_ons.0.iter().enumerate() {
            define(&mut file, &switch.add_on);
            if switch.is_once {
                NumberEdit::SetOnce { add_on: index, is_once: true }.apply(&mut file, sheet);
            }
        }
        for roll in &sheet.rolls {
            let offers = roll.add_ons.iter().map(|&index| &sheet.add_on(index).name);
            file.push(&Path::of("rolls"), table_of(roll, offers));
        }
    }
    file.into_text()
}

impl Edit {
    /// Whether a run of such changes under one name is undone as one.
    pub(super) fn is_step(&self) -> bool {
        use NumberEdit::{SetCounter, SetRank, SetStat, SetThen};
        matches!(self, Self::SetInput { .. } | Self::SetDice { .. } | Self::MoveRoll { .. })
            || matches!(
                self,
                Self::Numbers(SetStat { .. } | SetCounter { .. } | SetRank { .. } | SetThen { .. })
            )
            || matches!(self, Self::Numbers(NumberEdit::SetValues { is_step: true, .. }))
    }

    /// For a sheet that no character's file holds. Only a roll's numbers can be changed so.
    pub fn apply_to_rolls(&self, rolls: &mut [SheetRoll]) {
        if let Self::SetInput { roll, input, value } = self
            && let SheetDice::Game { values, .. } = &mut rolls[*roll].dice
        {
            values[*input] = *value;
        } else if let Self::SetDice { roll, notation } = self
            && let Ok(dice) = parse_literal(notation)
        {
            let (old, new) = (&mut rolls[*roll], SheetRoll::own("", &dice));
            // A character's roll has the kind that its file or its game gives it.
            let is_by_dice =
                old.dice.own().is_some_and(|it| SheetRoll::own("", &it).kind == old.kind);
            (old.dice, old.kind) = (new.dice, if is_by_dice { new.kind } else { old.kind });
        }
    }

    /// `sheet` is what `text` reads as.
    pub(super) fn apply(&self, text: &str, sheet: &Sheet) -> String {
        let (mut file, rolls) = (TomlText::new(text.into()), Path::of("rolls"));
        let key = |roll: &usize, name: &str| rolls.index(*roll).key(name);
        match self {
            Self::Rename(name) => file.set(&Path::of("name"), name),
            Self::AddRoll { name, dice } => {
                file.push(&rolls, new_roll(name, dice, sheet));
            }
            Self::RenameRoll { roll, name } => file.set(&key(roll, "name"), name),
            Self::SetDice { roll, notation } => {
                file.remove(&key(roll, "with"));
                let old = file.value(&key(roll, "roll"));
                let notation = match sheet.rolls[*roll].written.is_some() || notation.contains('$')
                {
                    true => notation.clone(),
                    false => with_notes_of(notation, old.as_str().unwrap_or_default()),
                };
                file.rename(&key(roll, "from"), "roll");
                file.set(&key(roll, "roll"), notation);
            }
            Self::SetInput { roll, input, value } => {
                let name = &sheet.rolls[*roll].dice.inputs()[*input].0.name;
                let mut places = file.named(&key(roll, "with"), name);
                if places.is_empty() {
                    places.push(key(roll, "with").key(name));
                }
                let by = value - sheet.rolls[*roll].dice.inputs()[*input].1;
                let formula = sheet.rolls[*roll].formula(*input).map(|it| formula::plus(it, by));
                let value = formula.map_or((*value).into(), Value::from);
                places.iter().for_each(|place| file.set(place, value.clone()));
            }
            Self::SetKind { roll, kind } => {
                file.set(&key(roll, "kind"), format!("{kind:?}").to_lowercase());
            }
            Self::MoveRoll { roll, to } => file.move_element(&rolls, *roll, *to),
            Self::CopyRoll { roll, name } => {
                file.insert_element(&rolls, roll + 1, file.value(&rolls.index(*roll)));
                file.set(&key(&(roll + 1), "name"), name);
            }
            Self::DeleteRoll(roll) => file.remove(&rolls.index(*roll)),
            Self::ToggleOffer { roll, add_on } => {
                let (offers, name) = (key(roll, "add_ons"), &sheet.add_on(*add_on).name);
                if sheet.rolls[*roll].add_ons.contains(add_on) {
                    withdraw(&mut file, &offers, name);
                } else {
                    file.push(&offers, name);
                }
            }
            Self::NewAddOn { roll, add_on } => {
                define(&mut file, add_on);
                file.push(&key(roll, "add_ons"), &add_on.name);
            }
            Self::ChangeAddOn { index, add_on } => change_add_on(&mut file, sheet, *index, add_on),
            Self::DeleteAddOn(index) => {
                let name = &sheet.add_on(*index).name;
                file.named(&Path::of("add_ons"), name).iter().for_each(|it| file.remove(it));
                offers_of(sheet, *index).for_each(|offers| withdraw(&mut file, &offers, name));
            }
            Self::Numbers(edit) => edit.apply(&mut file, sheet),
        }
        // A rank goes by its roll's name.
        if let Self::RenameRoll { roll, .. } | Self::CopyRoll { roll, .. } | Self::DeleteRoll(roll) =
            self
            && let SheetRoll { name: old, rank: Some(rank @ 1..), .. } = &sheet.rolls[*roll]
        {
            if !matches!(self, Self::CopyRoll { .. }) {
                set_rank(&mut file, old, 0);
            }
            if let Self::RenameRoll { name, .. } | Self::CopyRoll { name, .. } = self {
                set_rank(&mut file, name, *rank);
            }
        }
        file.into_text()
    }
}

fn table_of<'a>(roll: &SheetRoll, offers: impl Iterator<Item = &'a String>) -> InlineTable {
    let dice = match &roll.dice {
        SheetDice::Own { notation, .. } | SheetDice::Faulty(notation) => ("roll", notation),
        SheetDice::Game { game, index, .. } => ("from", &game.rolls[*index].name),
    };
    let mut table = InlineTable::from_iter([("name", &roll.name), dice]);
    let with: InlineTable = roll
        .dice
        .inputs()
        .iter()
        .filter(|(it, value)| it.is_set(*value))
        .map(|(it, value)| (&it.name, *value))
        .collect();
    if !with.is_empty() {
        table.insert("with", with.into());
    }
    let offers = Array::from_iter(offers);
    if !offers.is_empty() {
        table.insert("add_ons", offers.into());
    }
    table
}

/// A game's roll offers those of its add-ons that the character has.
fn new_roll(name: &str, dice: &NewDice, sheet: &Sheet) -> InlineTable {
    match dice {
        NewDice::Own(notation) => [("name", name), ("roll", notation)].into_iter().collect(),
        NewDice::Game(index) => {
            let own = Sheet::of_game(&sheet.game);
            let roll = SheetRoll { name: name.into(), ..own.rolls[*index].clone() };
            let names = roll.add_ons.iter().map(|&index| &own.add_on(index).name);
            table_of(&roll, names.filter(|name| sheet.add_ons.find(name).is_some()))
        }
    }
}

/// The list of each roll that offers an add-on.
fn offers_of(sheet: &Sheet, add_on: usize) -> impl Iterator<Item = Path> {
    let own = sheet.rolls[..sheet.own_rolls].iter().enumerate();
    let rolls = own.filter(move |(_, it)| it.add_ons.contains(&add_on));
    rolls.map(|(index, _)| Path::of("rolls").index(index).key("add_ons"))
}

fn withdraw(file: &mut TomlText, offers: &Path, name: &str) {
    file.withdraw(offers, file.named(offers, name));
}

fn define(file: &mut TomlText, add_on: &AddOn) {
    let path = under_heading(file, "add_ons", &add_on.name);
    file.set(&path, &add_on.adds);
}

/// In its definition, and in every roll that offers it.
fn change_add_on(file: &mut TomlText, sheet: &Sheet, index: usize, new: &AddOn) {
    let old = sheet.add_on(index);
    for definition in file.named(&Path::of("add_ons"), &old.name) {
        if new.adds != sheet.add_ons.0[index].written {
            set_key(file, &definition, ["adds"; 2], (&new.adds).into());
        }
        if new.name != old.name {
            file.rename(&definition, &new.name);
        }
    }
    for offers in offers_of(sheet, index).filter(|_| new.name != old.name) {
        file.named(&offers, &old.name).iter().for_each(|place| file.set(place, &new.name));
    }
}

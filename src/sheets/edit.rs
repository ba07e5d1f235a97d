//! Changes to a sheet. In a character's file they keep all of its comments, its blank lines and its layout.

use toml_edit::{Array, InlineTable, Value};

use super::sheet::{Sheet, SheetDice, SheetRoll};
use crate::games::RollKind;
use crate::notation::{AddOn, parse_literal, with_notes_of};
use crate::text::{self, Path, TomlText};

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
}

#[derive(Clone, Debug)]
pub enum NewDice {
    Own(String),
    /// The index of one of the game's rolls.
    Game(usize),
}

/// The file of a new character, with a copy of the rolls of `like`.
pub fn new_file(name: &str, like: Option<&Sheet>) -> String {
    let mut file = TomlText::new(format!("{HEADER}version = 1\n"));
    file.set(&Path::of("name"), name);
    if let Some(sheet) = like {
        if !sheet.game.id.is_empty() {
            file.set(&Path::of("game"), &sheet.game.id);
        }
        sheet.add_ons.0.iter().for_each(|add_on| define(&mut file, add_on));
        for (index, roll) in sheet.rolls.iter().enumerate() {
            let offers = roll.add_ons.iter().map(|&index| &sheet.add_on(index).name);
            file.insert_element(&Path::of("rolls"), index, table_of(roll, offers));
        }
    }
    file.into_text()
}

impl Edit {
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
                file.insert_element(&rolls, sheet.rolls.len(), new_roll(name, dice, sheet));
            }
            Self::RenameRoll { roll, name } => file.set(&key(roll, "name"), name),
            Self::SetDice { roll, notation } => {
                file.remove(&key(roll, "with"));
                let old = file.value(&key(roll, "roll"));
                let notation = with_notes_of(notation, old.as_str().unwrap_or_default());
                file.rename(&key(roll, "from"), "roll");
                file.set(&key(roll, "roll"), notation);
            }
            Self::SetInput { roll, input, value } => {
                let name = &sheet.rolls[*roll].dice.inputs()[*input].0.name;
                let mut places = named(&file, &key(roll, "with"), name);
                if places.is_empty() {
                    places.push(key(roll, "with").key(name));
                }
                places.iter().for_each(|place| file.set(place, *value));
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
                    offer(&mut file, &offers, name);
                }
            }
            Self::NewAddOn { roll, add_on } => {
                define(&mut file, add_on);
                offer(&mut file, &key(roll, "add_ons"), &add_on.name);
            }
            Self::ChangeAddOn { index, add_on } => change_add_on(&mut file, sheet, *index, add_on),
            Self::DeleteAddOn(index) => {
                let name = &sheet.add_on(*index).name;
                named(&file, &Path::of("add_ons"), name).iter().for_each(|it| file.remove(it));
                offers_of(sheet, *index).for_each(|offers| withdraw(&mut file, &offers, name));
            }
        }
        file.into_text()
    }
}

fn table_of<'a>(roll: &SheetRoll, offers: impl Iterator<Item = &'a String>) -> InlineTable {
    let dice = match &roll.dice {
        SheetDice::Own { notation, .. } => ("roll", notation),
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

/// The keys of a table, or the texts in an array, that read as `name`, however they were typed.
fn named(file: &TomlText, within: &Path, name: &str) -> Vec<Path> {
    let is_it = |path: &Path| {
        let written = path.name().map_or_else(|| file.value(path), Value::from);
        written.as_str().is_some_and(|written| text::fold(written) == text::fold(name))
    };
    file.children(within).into_iter().filter(is_it).collect()
}

/// The list of each roll that offers an add-on.
fn offers_of(sheet: &Sheet, add_on: usize) -> impl Iterator<Item = Path> {
    let rolls = sheet.rolls.iter().enumerate().filter(move |(_, it)| it.add_ons.contains(&add_on));
    rolls.map(|(index, _)| Path::of("rolls").index(index).key("add_ons"))
}

fn offer(file: &mut TomlText, offers: &Path, name: &str) {
    file.insert_element(offers, file.children(offers).len(), name);
}

fn withdraw(file: &mut TomlText, offers: &Path, name: &str) {
    let places = named(file, offers, name);
    if places.len() == file.children(offers).len() {
        file.remove(offers);
    } else {
        places.iter().rev().for_each(|place| file.remove(place));
    }
}

fn define(file: &mut TomlText, add_on: &AddOn) {
    let table = Path::of("add_ons");
    if !file.has(&table) {
        file.add_heading("add_ons");
    }
    file.set(&table.key(&add_on.name), &add_on.adds);
}

/// In its definition, and in every roll that offers it.
fn change_add_on(file: &mut TomlText, sheet: &Sheet, index: usize, new: &AddOn) {
    let old = sheet.add_on(index);
    for definition in named(file, &Path::of("add_ons"), &old.name) {
        if new.adds != old.adds {
            file.set(&definition, &new.adds);
        }
        if new.name != old.name {
            file.rename(&definition, &new.name);
        }
    }
    for offers in offers_of(sheet, index).filter(|_| new.name != old.name) {
        named(file, &offers, &old.name).iter().for_each(|place| file.set(place, &new.name));
    }
}

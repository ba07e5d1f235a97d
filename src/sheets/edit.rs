//! Changes to a character's file. They leave its comments and its other lines as they are.

use std::iter;

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TomlError, Value};

use super::sheet::{Sheet, SheetDice, SheetRoll};
use crate::games::RollKind;
use crate::notation::AddOn;
use crate::text;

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
    let mut file = DocumentMut::new();
    set(&mut file, "version", 1);
    set(&mut file, "name", name);
    if let Some(sheet) = like {
        sheet.game.iter().for_each(|game| set(&mut file, "game", &game.id));
        sheet.add_ons.0.iter().for_each(|add_on| define(&mut file, add_on));
        for roll in &sheet.rolls {
            let mut table = table_of(roll);
            offer(&mut table, roll.add_ons.iter().map(|&index| &sheet.add_on(index).name));
            rolls(&mut file).push(table);
        }
    }
    format!("{HEADER}{file}")
}

impl Edit {
    /// `sheet` is what `text` reads as.
    pub(super) fn apply(&self, text: &str, sheet: &Sheet) -> Result<String, TomlError> {
        let mut document: DocumentMut = text.parse()?;
        let file = document.as_table_mut();
        let offers = |roll: usize| sheet.rolls[roll].add_ons.iter().copied();
        let name_of = |index: usize| &sheet.add_on(index).name;
        match self {
            Self::Rename(name) => set(file, "name", name),
            Self::AddRoll { name, dice } => add_roll(file, name, dice, sheet),
            Self::RenameRoll { roll, name } => set(roll_at(file, *roll), "name", name),
            Self::SetDice { roll, notation } => {
                let table = roll_at(file, *roll);
                table.retain(|key, _| !["from", "with"].contains(&key));
                set(table, "roll", notation);
            }
            Self::SetInput { roll, input, value } => {
                let name = &sheet.rolls[*roll].dice.inputs()[*input].0.name;
                set_input(roll_at(file, *roll), name, *value);
            }
            Self::SetKind { roll, kind } => {
                set(roll_at(file, *roll), "kind", format!("{kind:?}").to_lowercase());
            }
            Self::MoveRoll { roll, to } => {
                let moved = rolls(file).remove(*roll);
                rolls(file).insert(*to, moved);
            }
            Self::CopyRoll { roll, name } => {
                let mut copy = roll_at(file, *roll).clone();
                copy.decor_mut().clear();
                set(&mut copy, "name", name);
                rolls(file).insert(roll + 1, copy);
            }
            Self::DeleteRoll(roll) => drop(rolls(file).remove(*roll)),
            Self::ToggleOffer { roll, add_on } => {
                let added = Some(*add_on).filter(|_| offers(*roll).all(|it| it != *add_on));
                let others = offers(*roll).filter(|it| it != add_on);
                offer(roll_at(file, *roll), others.chain(added).map(name_of));
            }
            Self::NewAddOn { roll, add_on } => {
                define(file, add_on);
                offer(roll_at(file, *roll), offers(*roll).map(name_of).chain([&add_on.name]));
            }
            Self::ChangeAddOn { index, add_on } => {
                replace_add_on(file, sheet, *index, Some(add_on))
            }
            Self::DeleteAddOn(index) => replace_add_on(file, sheet, *index, None),
        }
        number_tables(file, &mut 0);
        Ok(document.to_string())
    }
}

/// Keeps the blanks and the comment round the old value.
fn set_item(item: &mut Item, value: impl Into<Value>) {
    let mut value: Value = value.into();
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

fn set(table: &mut Table, key: &str, value: impl Into<Value>) {
    set_item(&mut table[key], value);
}

/// A list that was written inline becomes `[[rolls]]`.
fn rolls(file: &mut Table) -> &mut ArrayOfTables {
    let item = &mut file["rolls"];
    *item = Item::ArrayOfTables(std::mem::take(item).into_array_of_tables().unwrap_or_default());
    item.as_array_of_tables_mut().expect("it has just been made one")
}

fn roll_at(file: &mut Table, index: usize) -> &mut Table {
    rolls(file).get_mut(index).expect("the sheet was read from this file")
}

fn table_of(roll: &SheetRoll) -> Table {
    let mut table = Table::new();
    set(&mut table, "name", &roll.name);
    match &roll.dice {
        SheetDice::Own(notation) => set(&mut table, "roll", notation),
        SheetDice::Game { game, index, .. } => set(&mut table, "from", &game.rolls[*index].name),
    }
    let with: InlineTable =
        roll.dice.inputs().iter().map(|(it, value)| (&it.name, *value)).collect();
    if !with.is_empty() {
        set(&mut table, "with", with);
    }
    table
}

/// A game's roll offers those of its add-ons that the character has.
fn add_roll(file: &mut Table, name: &str, dice: &NewDice, sheet: &Sheet) {
    let mut table = Table::new();
    set(&mut table, "name", name);
    match (dice, &sheet.game) {
        (NewDice::Own(notation), _) => set(&mut table, "roll", notation),
        (NewDice::Game(index), Some(game)) => {
            let own = Sheet::of_game(game);
            table = table_of(&SheetRoll { name: name.into(), ..own.rolls[*index].clone() });
            let names = own.rolls[*index].add_ons.iter().map(|&index| &own.add_on(index).name);
            offer(&mut table, names.filter(|name| sheet.add_ons.find(name).is_some()));
        }
        (NewDice::Game(_), None) => return,
    }
    rolls(file).push(table);
}

fn set_input(roll: &mut Table, name: &str, value: i64) {
    let with = roll["with"].or_insert(toml_edit::value(InlineTable::new()));
    let key = key_like(with, name);
    let is_new = with.get(&key).is_none();
    set_item(&mut with[&key], value);
    if is_new && let Some(inline) = with.as_inline_table_mut() {
        inline.fmt();
    }
}

/// The key of `table` that reads as `name`, however the player wrote it, or else `name`.
fn key_like(table: &Item, name: &str) -> String {
    let mut keys = table.as_table_like().into_iter().flat_map(|it| it.iter()).map(|(key, _)| key);
    keys.find(|key| text::fold(key) == text::fold(name)).unwrap_or(name).into()
}

fn offer<'a>(roll: &mut Table, names: impl Iterator<Item = &'a String>) {
    match Array::from_iter(names) {
        none if none.is_empty() => drop(roll.remove("add_ons")),
        names => set(roll, "add_ons", names),
    }
}

fn define(file: &mut Table, add_on: &AddOn) {
    let table = file["add_ons"].or_insert(toml_edit::table());
    let key = key_like(table, &add_on.name);
    set_item(&mut table[&key], &add_on.adds);
}

/// In its definition, and in every roll that offers it.
fn replace_add_on(file: &mut Table, sheet: &Sheet, index: usize, new: Option<&AddOn>) {
    let old = &sheet.add_on(index).name;
    if new.is_none_or(|new| new.name != *old) {
        let key = key_like(&file["add_ons"], old);
        file["add_ons"].as_table_like_mut().map(|table| table.remove(&key));
        let name = |&offered: &usize| match offered == index {
            true => new.map(|new| &new.name),
            false => Some(&sheet.add_on(offered).name),
        };
        let tables = iter::zip(rolls(file).iter_mut(), &sheet.rolls);
        for (table, roll) in tables.filter(|(_, roll)| roll.add_ons.contains(&index)) {
            offer(table, roll.add_ons.iter().filter_map(name));
        }
    }
    new.into_iter().for_each(|new| define(file, new));
}

/// Tables are printed in the order of their positions, which a move or a copy has upset.
fn number_tables(table: &mut Table, next: &mut isize) {
    table.set_position(Some(*next));
    *next += 1;
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => number_tables(inner, next),
            Item::ArrayOfTables(list) => list.iter_mut().for_each(|it| number_tables(it, next)),
            Item::None | Item::Value(_) => {}
        }
    }
}

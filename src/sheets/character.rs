//! A character's file, and the sheet that it reads as.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::document::Document;
use super::edit::{self, Edit};
use super::format;
use super::number_edits::NumberEdit;
use super::sheet::{Sheet, SheetId};
use crate::games::{GameError, GameFile, Library, Source};
use crate::text::{self, Subfolder};

#[derive(Clone, Debug)]
pub struct Character {
    pub document: Document,
    sheet: Sheet,
    /// What it is called if the file gives no name.
    usual_name: String,
    /// Stats and counters that a command has set for this run.
    given: BTreeMap<String, i64>,
}

impl Character {
    /// `file` is as in its [`SheetId`].
    pub fn read(file: &str, text: &str, library: &Library) -> Result<Self, GameError> {
        let document = Document::new(&Subfolder::CHARACTERS.path_of(file), text);
        let (id, given) = (SheetId::Character(file.into()), BTreeMap::new());
        let file = Path::new(file).file_name().unwrap_or_default().to_string_lossy();
        let usual_name = text::tidy(text::toml_stem(&file).unwrap_or(&file));
        let sheet =
            format::read(&document.source, (id, &usual_name), &given, |id| library.open(id))?;
        Ok(Self { document, sheet, usual_name, given })
    }

    /// The text of a new one, like the sheet `like`.
    pub fn new_file(name: &str, like: Option<&Sheet>) -> String {
        edit::new_file(name, like)
    }

    /// The sheet of a new one of this game with any `weapon`, to check the template by.
    pub fn trial(game: &Arc<GameFile>, weapon: Option<&String>) -> Result<Sheet, GameError> {
        let name =
            weapon.map_or("a new character".into(), |weapon| format!("a character with {weapon}"));
        let read = |text: &str| {
            let source = Source::new(&name, text);
            format::read(&source, (SheetId::Dice, ""), &BTreeMap::new(), |_| Ok(game.clone()))
        };
        let text = Self::new_file("", Some(&Sheet::of_game(game)));
        let (sheet, edit) = (read(&text)?, weapon.cloned().map(NumberEdit::AddWeapon));
        edit.map_or(Ok(sheet.clone()), |edit| read(&Edit::Numbers(edit).apply(&text, &sheet)))
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// Whether it is in the data folder. Any other file is never written to.
    pub fn is_ours(&self) -> bool {
        Path::new(&self.document.source.name).is_relative()
    }

    /// Sets stats and counters until they are changed, and not in the file.
    pub fn give(&mut self, values: &BTreeMap<String, i64>) -> Result<(), String> {
        self.given.clone_from(values);
        self.sheet = reread(&self.sheet, &self.usual_name, values, &self.document.source)?;
        Ok(())
    }

    /// Changes nothing unless the file can still be read, and has no further fault.
    pub fn edit(&mut self, name: &str, edit: &Edit) -> Result<(), String> {
        let (text, mut given) =
            (edit.apply(&self.document.text(), &self.sheet), self.given.clone());
        given.retain(|name, _| !matches!(edit, Edit::Numbers(edit) if edit.sets(name)));
        // A counter takes its value even if a roll is then out of its range.
        let is_typed = !matches!(edit, Edit::Numbers(NumberEdit::SetValues { .. }));
        let read = |source: &Source| {
            let new = reread(&self.sheet, &self.usual_name, &given, source)?;
            let is_new =
                |it: &&GameError| self.sheet.faults.iter().all(|old| old.cause() != it.cause());
            match new
                .faults
                .iter()
                .find(is_new)
                .filter(|_| is_typed && new.faults.len() > self.sheet.faults.len())
            {
                Some(fault) => Err(fault.cause().to_owned()),
                None => Ok(new),
            }
        };
        self.sheet = self.document.change((name, edit.is_step()), &text, read)?;
        self.given = given;
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), String> {
        self.document.undo()?;
        self.give(&self.given.clone())
    }
}

/// With the ID and the game of the `old` sheet.
fn reread(
    old: &Sheet,
    usual_name: &str,
    given: &BTreeMap<String, i64>,
    source: &Source,
) -> Result<Sheet, String> {
    let sheet = format::read(source, (old.id.clone(), usual_name), given, |_| Ok(old.game.clone()));
    sheet.map_err(|error| error.cause().to_owned())
}

#[cfg(test)]
mod tests {
    use super::super::edit::NewDice;
    use super::*;
    use crate::games::RollKind;
    use crate::notation::AddOn;

    const FILE: &str = r#"version = 1 # mine
game = "dnd"

# My sword
[[rolls]]
name = "Sword"
from = "attack"
add_ons = ["bless"]
[rolls.with]
Bonus = 7 # with the ring

[[rolls]]
name = "Fire"
roll = "8d6"

[add_ons]
Bless = "1d4" # ten rounds
"#;

    fn character(text: &str) -> Character {
        Character::read("mira.toml", text, &Library::default()).unwrap()
    }

    fn names(character: &Character) -> Vec<&str> {
        character.sheet().rolls.iter().map(|roll| roll.name.as_str()).collect()
    }

    fn every_edit() -> Vec<Edit> {
        let add_on = |name: &str| AddOn { name: name.into(), adds: "2".into() };
        vec![
            Edit::Rename("Zoë \"the\" [x]".into()),
            Edit::SetInput { roll: 0, input: 1, value: 18 },
            Edit::AddRoll { name: "Dagger".into(), dice: NewDice::Game(0) },
            Edit::AddRoll { name: "Luck".into(), dice: NewDice::Own("d%".into()) },
            Edit::CopyRoll { roll: 0, name: "Axe".into() },
            Edit::RenameRoll { roll: 1, name: "Épée".into() },
            Edit::NewAddOn { roll: 2, add_on: add_on("Dragon's fury") },
            Edit::ToggleOffer { roll: 0, add_on: 1 },
            Edit::ChangeAddOn { index: 0, add_on: add_on("Aid") },
            Edit::DeleteAddOn(1),
            Edit::SetKind { roll: 2, kind: RollKind::Turn },
            Edit::SetDice { roll: 0, notation: "d12".into() },
            Edit::MoveRoll { roll: 0, to: 4 },
            Edit::DeleteRoll(1),
        ]
    }

    #[test]
    fn an_edit_changes_only_its_own_lines_and_a_move_takes_a_rolls_comment_along() {
        let mut mira = character(FILE);
        mira.edit("", &Edit::SetInput { roll: 0, input: 0, value: 8 }).unwrap();
        assert_eq!(mira.document.text(), FILE.replace("= 7 #", "= 8 #"));
        mira.edit("", &Edit::MoveRoll { roll: 0, to: 1 }).unwrap();
        assert_eq!(names(&mira), ["Fire", "Sword"]);
        assert!(
            mira.document
                .text()
                .contains("roll = \"8d6\"\n\n# My sword\n[[rolls]]\nname = \"Sword\"")
        );
        assert_eq!(mira.sheet().rolls[1].dice.inputs()[0].1, 8);
    }

    #[test]
    fn every_edit_works_however_the_toml_is_written_and_is_undone() {
        let inline = r#"version = 1
game = "dnd"
add_ons = { Bless = "1d4" }
rolls = [{ name = "Sword", from = "Attack", with.bonus = 7, add_ons = ["Bless"] }, { name = "Fire", roll = "8d6" }]
"#;
        for text in [FILE, inline] {
            let mut mira = character(text);
            every_edit().iter().for_each(|edit| mira.edit(&format!("{edit:?}"), edit).unwrap());
            let read = character(&mira.document.text());
            assert_eq!(names(&read), ["Épée", "Dagger", "Luck", "Sword"]);
            let (sheet, rolls) = (read.sheet(), &read.sheet().rolls);
            assert_eq!([&sheet.name, &sheet.add_on(0).name], ["Zoë \"the\" [x]", "Aid"]);
            assert_eq!((&rolls[3].add_ons[..], rolls[0].dice.inputs()[1].1), (&[0][..], 18));
            every_edit().iter().for_each(|_| mira.undo().unwrap());
            assert_eq!((&*mira.document.text(), mira.undo().is_err()), (text, true));
        }
    }

    #[test]
    fn one_without_a_name_is_called_after_the_whole_name_of_its_file() {
        let mut who =
            Character::read("Dr. Who.TOML.txt", "version = 1", &Library::default()).unwrap();
        assert_eq!(who.sheet().name, "Dr. Who");
        who.edit("", &Edit::Rename("Clara".into())).unwrap();
        who.undo().unwrap();
        assert_eq!(who.sheet().name, "Dr. Who");
    }

    #[test]
    fn an_edit_that_would_spoil_the_file_is_refused() {
        let mut mira = character(FILE);
        let refusal = mira.edit("", &Edit::SetDice { roll: 1, notation: "d0".into() }).unwrap_err();
        assert!(!refusal.contains("line"), "{refusal}");
        assert!(mira.edit("", &Edit::Rename("x".repeat(70_000))).unwrap_err().contains("64 KB"));
        assert_eq!((&*mira.document.text(), mira.document.last_change()), (FILE, None));
    }
}

//! A character's file, with the earlier texts that undo goes back to.

use std::path::Path;

use super::edit::{self, Edit};
use super::format;
use super::sheet::{Sheet, SheetId};
use crate::games::{GameError, LARGEST_GAME_FILE, Library, Source};
use crate::text;

const MOST_UNDOS: usize = 30;

pub struct Character {
    source: Source,
    sheet: Sheet,
    /// What it is called if the file gives no name.
    usual_name: String,
    /// The latest last, each with the name of the change that followed it.
    earlier: Vec<(String, String)>,
}

impl Character {
    /// `file` is as in its [`SheetId`].
    pub fn read(file: &str, text: &str, library: &Library) -> Result<Self, GameError> {
        let (path, id) = (Path::new("characters").join(file), SheetId::Character(file.into()));
        let source = Source::new(&path.to_string_lossy().replace('\\', "/"), text);
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let usual_name = text::tidy(text::toml_stem(&file).unwrap_or(&file));
        let sheet = format::read(&source, (id, &usual_name), |id| library.open(id))?;
        Ok(Self { source, sheet, usual_name, earlier: Vec::new() })
    }

    /// The text of a new one, with a copy of the rolls of `like`.
    pub fn new_file(name: &str, like: Option<&Sheet>) -> String {
        edit::new_file(name, like)
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub fn text(&self) -> String {
        format!("{}\n", self.source.text)
    }

    /// Changes nothing unless the file can still be read. A run of changes with one `name`, such as
    /// the steps of an input, is undone as one.
    pub fn edit(&mut self, name: &str, edit: &Edit) -> Result<(), String> {
        let before = self.text();
        self.take(&edit.apply(&before, &self.sheet))?;
        let is_step =
            matches!(edit, Edit::SetInput { .. } | Edit::SetDice { .. } | Edit::MoveRoll { .. });
        if before != self.text() && !(is_step && self.last_change() == Some(name)) {
            self.earlier.push((name.into(), before));
        }
        if self.earlier.len() > MOST_UNDOS {
            self.earlier.remove(0);
        }
        Ok(())
    }

    /// The name of the one that undo would take back.
    pub fn last_change(&self) -> Option<&str> {
        self.earlier.last().map(|(name, _)| name.as_str())
    }

    /// Gives the name of the change that it took back.
    pub fn undo(&mut self) -> Result<String, String> {
        let (name, text) = self.earlier.pop().ok_or("There is nothing to undo")?;
        self.take(&text).map(|()| name)
    }

    /// Refuses a text that would be too long to read again.
    pub fn check_size(text: &str) -> Result<(), String> {
        // The card's copy may end each line with two bytes.
        if (text.len() + text.lines().count()) as u64 > LARGEST_GAME_FILE {
            return Err(format!("a character's file holds at most {} KB", LARGEST_GAME_FILE >> 10));
        }
        Ok(())
    }

    fn take(&mut self, text: &str) -> Result<(), String> {
        Self::check_size(text)?;
        let source = Source::new(&self.source.name, text);
        let same_game = |_: &str| Ok(self.sheet.game.clone());
        let sheet = format::read(&source, (self.sheet.id.clone(), &self.usual_name), same_game);
        (self.sheet, self.source) = (sheet.map_err(|error| error.cause().to_owned())?, source);
        Ok(())
    }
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
        assert_eq!(mira.text(), FILE.replace("= 7 #", "= 8 #"));
        mira.edit("", &Edit::MoveRoll { roll: 0, to: 1 }).unwrap();
        assert_eq!(names(&mira), ["Fire", "Sword"]);
        assert!(mira.text().contains("roll = \"8d6\"\n\n# My sword\n[[rolls]]\nname = \"Sword\""));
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
            let read = character(&mira.text());
            assert_eq!(names(&read), ["Épée", "Dagger", "Luck", "Sword"]);
            let (sheet, rolls) = (read.sheet(), &read.sheet().rolls);
            assert_eq!([&sheet.name, &sheet.add_on(0).name], ["Zoë \"the\" [x]", "Aid"]);
            assert_eq!((&rolls[3].add_ons[..], rolls[0].dice.inputs()[1].1), (&[0][..], 18));
            every_edit().iter().for_each(|_| drop(mira.undo().unwrap()));
            assert_eq!((&*mira.text(), mira.undo().is_err()), (text, true));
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
        assert_eq!((&*mira.text(), mira.last_change()), (FILE, None));
    }
}

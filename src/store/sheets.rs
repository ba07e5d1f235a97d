//! Reads any sheet by its ID, and changes those of `rolls.txt`.

use std::path::{self, Path};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use super::{Receipt, Store};
use crate::games::GameFile;
use crate::notation::parse_stored;
use crate::sheets::{Character, Edit, NewDice, PlayersFile, Sheet, SheetId};
use crate::text::{self, Subfolder, fold};

const CHARACTERS: Subfolder = Subfolder::CHARACTERS;

impl Store {
    /// A character comes with its file, to change it by.
    pub(crate) fn sheet(&self, id: &SheetId) -> Result<(Sheet, Option<Character>), String> {
        let sheet = match id {
            SheetId::Dice => Sheet::plain_dice(),
            SheetId::Saved { heading, part } => self.rolls.sheet(heading, *part),
            SheetId::Game(id) => Sheet::of_game(&self.game(id)?),
            SheetId::Character(file) => {
                let character = self.character(file)?;
                return Ok((character.sheet().clone(), Some(character)));
            }
        };
        Ok((sheet, None))
    }

    /// Those of a game, who may be none yet.
    pub(crate) fn players(&self, game: &Arc<GameFile>) -> Result<PlayersFile, String> {
        let text = self.documents.text_if_present(&PlayersFile::path(game))?;
        PlayersFile::read(game, text.as_deref()).map_err(|error| error.to_string())
    }

    /// By the name of its file, by its own name, or by its path. `data` is the data folder.
    pub(crate) fn find_character(&self, data: &Path, name: &str) -> Result<Character, String> {
        self.character(&self.file_of_character(data, name)?)
    }

    fn character(&self, file: &str) -> Result<Character, String> {
        let text = self.documents.text(&CHARACTERS.path_of(file))?;
        Character::read(file, &text, &self.games).map_err(|error| error.to_string())
    }

    fn file_of_character(&self, data: &Path, name: &str) -> Result<String, String> {
        let (files, wanted) = (self.documents.files(CHARACTERS), fold(name));
        let is_there = |file: &&String| {
            let ours = data.join(CHARACTERS.path_of(file)).canonicalize();
            ours.is_ok_and(|ours| Path::new(name).canonicalize().is_ok_and(|it| it == ours))
        };
        if let Some(file) = files.iter().find(is_there) {
            return Ok(file.clone());
        } else if name.contains(path::is_separator)
            || text::toml_stem(name).is_some() && Path::new(name).exists()
        {
            let whole =
                path::absolute(name).map_err(|error| format!("cannot read {name}: {error}"))?;
            return Ok(whole.to_string_lossy().into());
        }
        let has_file_name = |file: &&String| {
            fold(file) == wanted || text::toml_stem(file).map(fold) == Some(wanted.clone())
        };
        let has_name =
            |file: &&String| self.character(file).is_ok_and(|it| fold(&it.sheet().name) == wanted);
        let mut found: Vec<&String> = files.iter().filter(|file| *file == name).collect();
        for is_it in [&has_file_name as &dyn Fn(&&String) -> bool, &has_name] {
            found = if found.is_empty() { files.iter().filter(is_it).collect() } else { found };
        }
        let (name, listed) = (text::abridge(name, 80), |files: &[&String]| {
            Vec::from_iter(files.iter().map(|it| it.as_str())).join(", ")
        });
        match &found[..] {
            [file] => Ok((*file).clone()),
            [] if files.is_empty() => {
                Err(format!("there is no character {name:?} in {}; give a file", data.display()))
            }
            [] => Err(format!(
                "there is no character {name:?}; give a file, or one of {}",
                listed(&Vec::from_iter(&files))
            )),
            several => Err(format!(
                "several characters are called {name:?}; give one of {}",
                listed(several)
            )),
        }
    }

    /// Adds, renames, changes or deletes one of the rolls of a heading.
    pub(crate) fn edit_saved(
        &mut self,
        heading: &str,
        part: usize,
        edit: &Edit,
    ) -> Receiver<Receipt> {
        let first = self.saved().of_part(heading, part).start;
        let old = |roll: &usize| {
            self.saved().get(first + roll).map(|it| (first + roll, it.name, it.roll))
        };
        match edit {
            Edit::AddRoll { name, dice: NewDice::Own(notation) } => {
                parse_stored(notation)
                    .iter()
                    .for_each(|roll| _ = self.save_roll(heading, name, roll));
            }
            Edit::RenameRoll { roll, name } => {
                old(roll)
                    .into_iter()
                    .for_each(|(index, _, roll)| self.replace_roll(index, name, &roll));
            }
            Edit::SetDice { roll, notation } => {
                let both = old(roll).zip(parse_stored(notation).ok());
                both.into_iter()
                    .for_each(|((index, name, _), new)| self.replace_roll(index, &name, &new));
            }
            Edit::DeleteRoll(roll) => _ = self.delete_roll(first + roll),
            _ => {}
        }
        self.rolls_receipt()
    }
}

//! Where games come from: the binary, the player's folder, or any file.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use glass_dice_assets::GAMES;

use super::action::{Action, Choice};
use super::file::GameFile;
use super::source::{GameError, Source};
use crate::text;

const FOLDER: &str = "games";
pub const LARGEST_GAME_FILE: u64 = 64 << 10;

#[derive(Clone, Debug, Default)]
pub struct Shelf {
    /// That of the player's own games.
    folder: Option<PathBuf>,
}

impl Shelf {
    pub fn in_data_folder(data: &Path) -> Self {
        Self { folder: Some(data.join(FOLDER)) }
    }

    /// Those of every game, the player's own first. No file is opened.
    pub fn ids(&self) -> Vec<String> {
        let own = self.own_files();
        let built_in = GAMES.iter().map(|&(id, _)| id).filter(|&id| !own.contains_key(id));
        own.keys().map(String::as_str).chain(built_in).map(String::from).collect()
    }

    /// Reads a game by its ID or its path, and checks every roll at its defaults. A player's own
    /// file takes the place of a built-in game.
    pub fn open(&self, name: &str) -> Result<Arc<GameFile>, GameError> {
        // `dragon.toml` is an ID too, unless there is such a file here.
        let id = text::fold(
            name.strip_suffix(".toml").filter(|_| !Path::new(name).exists()).unwrap_or(name),
        );
        let (id, source) = if let Some(path) = self.own_files().get(&id) {
            let name = format!("{FOLDER}/{}", path.file_name().unwrap_or_default().display());
            (id, read(path, &name)?)
        } else if let Some((_, text)) = GAMES.iter().find(|(built_in, _)| *built_in == id) {
            (id.clone(), Source::new(&format!("{id}.toml"), text))
        } else if name.contains(['/', '.']) || Path::new(name).is_file() {
            // It is stored with the pool, and the next start may be in another folder.
            let whole = path::absolute(name).unwrap_or_else(|_| name.into());
            (whole.to_string_lossy().into_owned(), read(name.as_ref(), name)?)
        } else {
            let (name, ids) = (text::abridge(name, 80), self.ids().join(", "));
            return Err(GameError(format!(
                "there is no game {name:?}; give a file, or one of {ids}"
            )));
        };
        let game = Arc::new(GameFile::read(&id, source)?);
        for index in 0..game.rolls.len() {
            Action::new(&game, index, &BTreeMap::new())?;
        }
        Ok(game)
    }

    pub fn action(&self, choice: &Choice) -> Result<Action, GameError> {
        let game = self.open(&choice.id)?;
        let index = choice.roll.as_ref().map_or(Ok(0), |name| game.find_roll(name))?;
        Action::new(&game, index, &choice.with)?.with_add_ons(&choice.add_ons)
    }

    /// By ID, which is the file's name.
    fn own_files(&self) -> BTreeMap<String, PathBuf> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let game = |entry: fs::DirEntry| {
            Some((text::toml_stem(&entry.file_name().to_string_lossy())?, entry.path()))
        };
        entries.filter_map(game).collect()
    }
}

fn read(path: &Path, name: &str) -> Result<Source, GameError> {
    let bytes =
        read_bytes(path).map_err(|error| GameError(format!("cannot read {name}: {error}")))?;
    Ok(Source::new(name, &text::decode(&bytes).text))
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe could wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes: Vec<u8> = Vec::new();
    if File::open(path)?.take(LARGEST_GAME_FILE + 1).read_to_end(&mut bytes)? as u64
        > LARGEST_GAME_FILE
    {
        let limit = LARGEST_GAME_FILE >> 10;
        return Err(io::Error::other(format!("it is over {limit} KB, the limit for a game file")));
    }
    Ok(bytes)
}

//! Where games come from: the binary, the player's folder, or any file.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use glass_dice_assets::GAMES;

use super::entry;
use super::file::GameFile;
use super::request::Request;
use super::source::{GameError, Source};
use crate::text::{self, Listing, Stray, Subfolder};

const FOLDER: &str = Subfolder::GAMES.name;
pub const LARGEST_GAME_FILE: u64 = 64 << 10;

/// Takes what the player should know of a file, though it stops nothing.
type Warn = Arc<dyn Fn(&str) + Send + Sync>;

#[derive(Clone, Default)]
pub struct Library {
    /// The data folder.
    folder: Option<(PathBuf, Warn)>,
    /// A list of characters asks for one game again and again.
    last_built_in: RefCell<Option<Arc<GameFile>>>,
}

/// One of the player's own games.
struct OwnFile {
    name: String,
    path: PathBuf,
}

fn usual_id(file: &str) -> String {
    text::fold(text::toml_stem(file).unwrap_or(file))
}

impl Library {
    pub fn in_data_folder(data: &Path, warn: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { folder: Some((data.into(), Arc::new(warn))), ..Self::default() }
    }

    /// Those of every game, the player's own first. No file is opened.
    pub fn ids(&self) -> Vec<String> {
        let own = self.own_files();
        let built_in = GAMES.iter().map(|&(id, _)| id).filter(|&id| !own.contains_key(id));
        own.keys().map(String::as_str).chain(built_in).map(String::from).collect()
    }

    pub fn strays(&self) -> Vec<Stray> {
        self.listing().strays
    }

    /// Reads a game by its ID or its path, and checks every roll at its defaults. A player's own
    /// file takes the place of a built-in game.
    pub fn open(&self, name: &str) -> Result<Arc<GameFile>, GameError> {
        let own = self.own_files();
        // `dragon.toml` is an ID too, unless there is such a file here.
        let bare = name.strip_suffix(".toml").filter(|_| !Path::new(name).exists()).unwrap_or(name);
        let exact =
            [format!("{bare}.toml"), bare.into()].into_iter().find(|id| own.contains_key(id));
        let id = exact.unwrap_or_else(|| text::fold(bare));
        let start = format!("{FOLDER}/{id}.");
        let is_meant = |stray: &&Stray| (text::fold(&stray.path) + ".").starts_with(&start);
        self.strays().iter().filter(is_meant).for_each(|stray| self.warn(&stray.to_string()));
        let is_built_in = !own.contains_key(&id) && GAMES.iter().any(|it| it.0 == id);
        let last = self.last_built_in.borrow().clone().filter(|it| is_built_in && it.id == id);
        let (id, source) = if let Some(game) = last {
            return Ok(game);
        } else if let Some(file) = own.get(&id) {
            (id, self.read(&file.path, &format!("{FOLDER}/{}", file.name))?)
        } else if let Some((_, text)) = GAMES.iter().find(|(built_in, _)| *built_in == id) {
            (id.clone(), Source::new(&format!("{id}.toml"), text))
        } else if name.contains(['/', '.']) || Path::new(name).is_file() {
            // It is stored with the pool, and the next start may be in another folder.
            let whole = path::absolute(name).unwrap_or_else(|_| name.into());
            (whole.to_string_lossy().into_owned(), self.read(name.as_ref(), name)?)
        } else {
            let (name, ids) = (text::abridge(name, 80), self.ids().join(", "));
            return Err(GameError(format!(
                "there is no game {name:?}; give a file, or one of {ids}"
            )));
        };
        let game = Arc::new(GameFile::read(&id, source)?);
        for index in 0..game.rolls.len() {
            Request::new(&game, index, &BTreeMap::new())?;
        }
        entry::check_entries(&game)?;
        if is_built_in {
            self.last_built_in.replace(Some(game.clone()));
        }
        Ok(game)
    }

    fn listing(&self) -> Listing {
        self.folder
            .as_ref()
            .map(|(data, _)| Listing::of(data, Subfolder::GAMES))
            .unwrap_or_default()
    }

    /// By ID. Where names differ only in case, accents or a `.txt`, the plainest has the usual ID,
    /// and each of the others goes by the whole name of its file.
    fn own_files(&self) -> BTreeMap<String, OwnFile> {
        let mut files = self.listing().files;
        files.sort_by_cached_key(|(name, _)| *name != format!("{}.toml", usual_id(name)));
        let mut own: BTreeMap<String, OwnFile> = BTreeMap::new();
        for (name, path) in files {
            let mut id = usual_id(&name);
            if let Some(OwnFile { name: first, .. }) = own.get(&id) {
                self.warn(&format!(
                    "{FOLDER}/{first} and {name} have one ID, {id}, which means the first; rename one"
                ));
                id.clone_from(&name);
            }
            own.insert(id, OwnFile { name, path });
        }
        own
    }

    fn read(&self, path: &Path, name: &str) -> Result<Source, GameError> {
        let decoded = read_bytes(path).and_then(|bytes| text::decode(&bytes));
        let decoded = decoded.map_err(|error| GameError(format!("cannot read {name}: {error}")))?;
        decoded.warning(name).iter().for_each(|warning| self.warn(warning));
        Ok(Source::new(name, &decoded.text))
    }

    fn warn(&self, message: &str) {
        self.folder.iter().for_each(|(_, warn)| warn(message));
    }
}

/// Refuses what is no file, or is past the limit.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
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

//! What is kept between runs: settings, the pool, saved rolls and history.
//!
//! A [`Store`] answers from memory and hands every change to a writer thread, so that no frame
//! waits for the card. Nothing here fails: trouble with a file becomes a notice, and play goes on.

mod faces;
mod folder;
mod history;
mod history_file;
mod pool_file;
mod rolls;
mod settings;
mod settings_file;
mod table;
mod text;
mod writer;

use std::cell::OnceCell;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};

pub use faces::FaceCounts;
pub use folder::Log;
pub use history::{HISTORY_DICE, HISTORY_RECORDS, History, Record, RecordedDie};
pub use rolls::{LookupError, OWN_ROLLS, SavedRoll};
pub use settings::{Range, Rotate, Setting, SettingError, Settings};
pub use table::SETTINGS;

use crate::notation::Roll;
use folder::Folder;
use pool_file::Pool;
use writer::{Change, Writer};

/// The player's settings, pool, saved rolls and history.
pub struct Store {
    settings: Settings,
    pool: Option<Pool>,
    rolls: Vec<SavedRoll>,
    /// Filled from the writer thread when it is first needed.
    history: OnceCell<History>,
    writer: Option<Writer>,
    notices: Option<Receiver<String>>,
}

impl Store {
    /// The defaults and the starter rolls. Changes last as long as the value does.
    pub fn in_memory() -> Self {
        Self {
            settings: Settings::default(),
            pool: None,
            rolls: rolls::read(rolls::STARTER).0,
            history: OnceCell::new(),
            writer: None,
            notices: None,
        }
    }

    /// Loads from a folder, and keeps changes there. The folder is made if need be.
    pub fn open(path: &Path, log: Log) -> Self {
        let (mut store, folder) = Self::load(path, log);
        store.writer = Writer::start(folder);
        store
    }

    /// Loads the settings, pool and saved rolls of a folder, and never writes to it.
    pub fn read_only(path: &Path, log: Log) -> Self {
        Self::load(path, log).0
    }

    fn load(path: &Path, log: Log) -> (Self, Folder) {
        let (sender, notices) = mpsc::channel();
        let folder = Folder::new(path, sender, log);
        let settings = folder.load(settings_file::NAME, settings_file::read);
        let rolls = folder.load(rolls::NAME, rolls::read);
        let store = Self {
            settings: settings.unwrap_or_default(),
            pool: folder.load(pool_file::NAME, pool_file::read).flatten(),
            rolls: rolls.unwrap_or_else(|| rolls::read(rolls::STARTER).0),
            history: OnceCell::new(),
            writer: None,
            notices: Some(notices),
        };
        (store, folder)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Takes the player's changes. Only the values that differ from the present ones are stored.
    pub fn set_settings(&mut self, settings: Settings) {
        for setting in SETTINGS {
            if setting.value(&settings) != setting.value(&self.settings) {
                self.send(Change::Setting(setting, setting.literal(&settings)));
            }
        }
        self.settings = settings;
    }

    /// Applies `KEY=VALUE` assignments for this run only. They are never stored.
    pub fn override_settings(&mut self, assignments: &[String]) -> Result<(), SettingError> {
        let mut settings = self.settings;
        assignments.iter().try_for_each(|assignment| settings.assign(assignment))?;
        self.settings = settings;
        Ok(())
    }

    /// The notation of the dice that were last on the hotbar.
    pub fn pool(&self) -> Option<&str> {
        self.pool.as_ref().map(|stored| stored.pool.as_str())
    }

    /// The target that went with the pool.
    pub fn target(&self) -> Option<i64> {
        self.pool.as_ref()?.target
    }

    pub fn set_pool(&mut self, notation: &str, target: Option<i64>) {
        if self.pool() != Some(notation) || self.target() != target {
            let pool = Pool::new(notation, target);
            self.pool = Some(pool.clone());
            self.send(Change::Pool(pool));
        }
    }

    /// The saved rolls in the file's order, with those of each game together.
    pub fn rolls(&self) -> &[SavedRoll] {
        &self.rolls
    }

    /// The roll called `Name` or `Game/Name`, whatever its letter case and accents.
    pub fn find_roll(&self, name: &str) -> Result<&SavedRoll, LookupError> {
        rolls::find(&self.rolls, name)
    }

    /// Adds a roll after the others of its game, unless it is there already. Gives its index.
    pub fn save_roll(&mut self, game: &str, name: &str, roll: &Roll) -> usize {
        let saved = SavedRoll::new(game, name, roll);
        let before = self.rolls.len();
        let index = rolls::insert(&mut self.rolls, saved);
        if self.rolls.len() > before {
            self.send(Change::Save(self.rolls[index].clone()));
        }
        index
    }

    pub fn delete_roll(&mut self, index: usize) -> Option<SavedRoll> {
        let deleted = (index < self.rolls.len()).then(|| self.rolls.remove(index))?;
        self.send(Change::Delete(deleted.clone()));
        Some(deleted)
    }

    /// Past results. They load in the background a second after the start; a call made sooner
    /// waits for them.
    pub fn history(&self) -> &History {
        self.history.get_or_init(|| self.writer.as_ref().map(Writer::history).unwrap_or_default())
    }

    /// Adds a result to the history. It never waits for the history to load.
    pub fn record(&mut self, record: Record) {
        if self.writer.is_none() {
            self.history();
        }
        if let Some(history) = self.history.get_mut() {
            history.push(record.clone());
        }
        self.send(Change::Record(record));
    }

    /// The next thing that the player should be told. Notices also go to the log as they arise.
    pub fn next_notice(&mut self) -> Option<String> {
        self.notices.as_ref()?.try_recv().ok()
    }

    /// Waits until every change has been stored, or has failed. Dropping the store does the same.
    pub fn flush(&self) {
        if let Some(writer) = &self.writer {
            writer.flush();
        }
    }

    fn send(&self, change: Change) {
        if let Some(writer) = &self.writer {
            writer.send(change);
        }
    }
}

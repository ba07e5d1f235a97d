//! What is kept between runs: settings, the state of play, saved rolls, characters, players,
//! tables and history.
//!
//! A [`Store`] answers from memory and hands every change to a writer thread, so that no frame
//! waits for the card. Nothing here fails: trouble with a file becomes a notice, and play goes on.

mod documents;
mod folder;
mod history;
mod history_file;
mod journal;
mod lock;
mod migration;
mod overrides;
mod record;
mod report;
mod rolls;
mod rolls_file;
mod saved_rolls;
mod settings_file;
mod sheets;
mod state_files;
mod statements;
mod tables;
mod writer;

use std::cell::OnceCell;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

pub use history::{HISTORY_DICE, HISTORY_RECORDS, History};
pub use record::{ColouredPart, FirstResult, Record, RecordedDie};
pub use report::Log;
pub(crate) use rolls::NAME as ROLLS_FILE;
pub use rolls::{OWN_ROLLS, SavedRoll};
pub use saved_rolls::{LookupError, SavedRolls};
pub use state_files::StoredPool;
pub(crate) use state_files::{BegunThrow, Carried, SheetMemory, Stakes, StoredPlay, StoredTurn};
pub(crate) use tables::table_id;
pub(crate) use writer::Receipt;

use crate::games::Library;
use crate::notation::Roll;
use crate::settings::{SettingError, Settings};
use crate::text::{Stray, Subfolder};
use documents::Documents;
use folder::Folder;
use overrides::Overrides;
use report::Reporter;
use rolls::RollEdit;
use rolls_file::RollsFile;
use state_files::{Replacement, StateFile};
use writer::{Change, Writer};

/// The player's settings, pool, saved rolls and history.
pub struct Store {
    settings: Overrides,
    pool: Option<StoredPool>,
    turn: Option<StoredTurn>,
    play: Option<StoredPlay>,
    documents: Documents,
    rolls: RollsFile,
    /// Filled from the writer thread when it is first needed.
    history: OnceCell<History>,
    writer: Option<Writer>,
    games: Library,
    /// `None` if there is no folder.
    report: Option<Reporter>,
}

impl Store {
    /// The defaults. Changes last as long as the value does.
    pub fn in_memory() -> Self {
        Self::holding(None)
    }

    /// Loads from a folder, and keeps changes there. The folder is made if need be.
    ///
    /// If another process has it open, nothing is written to it, and a notice says so.
    pub fn open(path: &Path, log: Log) -> Self {
        let folder = Folder::new(path, Reporter::new(path, log));
        // Any other failure is told when there is something to save.
        if let Err(error) = folder.claim()
            && error.kind() == ErrorKind::ResourceBusy
        {
            folder.report.unsaved(rolls::NAME, &error);
        }
        let within = |it: Subfolder| {
            folder.journalled(it.name).into_iter().map(move |file| it.path_of(&file))
        };
        for name in
            folder.journalled("").into_iter().chain(documents::FOLDERS.into_iter().flat_map(within))
        {
            folder.recover(&name).unwrap_or_else(|error| folder.report.unsaved(&name, &error));
        }
        let store = Self::load(path, &folder);
        folder.report.strays(&store.strays());
        // This tells of any two games with one ID.
        store.games.ids();
        Self { writer: Writer::start(folder, store.documents.unsaved.clone()), ..store }
    }

    /// Loads the settings, pool and saved rolls of a folder, and never writes to it.
    pub fn read_only(path: &Path, log: Log) -> Self {
        Self::load(path, &Folder::new(path, Reporter::new(path, log)))
    }

    fn load(path: &Path, folder: &Folder) -> Self {
        fn state<T: StateFile>(folder: &Folder) -> Option<T> {
            folder.load(T::NAME, |file| state_files::read(&file)).flatten()
        }
        let settings = folder.load(settings_file::NAME, settings_file::read);
        let report = folder.report.clone();
        Self {
            rolls: RollsFile::in_folder(folder.reader()),
            pool: state(folder),
            turn: state(folder),
            play: state(folder),
            documents: Documents::in_folder(folder.reader()),
            report: Some(report.clone()),
            games: Library::in_data_folder(path, move |message| report.tell_as(message, message)),
            ..Self::holding(settings)
        }
    }

    fn holding(settings: Option<Settings>) -> Self {
        Self {
            settings: Overrides::over(settings.unwrap_or_default()),
            pool: None,
            turn: None,
            play: None,
            documents: Documents::default(),
            rolls: RollsFile::default(),
            history: OnceCell::new(),
            writer: None,
            games: Library::default(),
            report: None,
        }
    }

    pub fn settings(&self) -> &Settings {
        self.settings.in_force()
    }

    /// Takes the player's changes. Only the values that differ from the present ones are stored.
    pub fn set_settings(&mut self, settings: Settings) {
        for (setting, literal) in self.settings.change(settings) {
            self.send(Change::Setting(setting, literal));
        }
    }

    /// Applies `KEY=VALUE` assignments for this run only. They are never stored.
    pub fn override_settings(&mut self, assignments: &[String]) -> Result<(), SettingError> {
        self.settings.add(assignments)
    }

    pub fn stored_pool(&self) -> Option<&StoredPool> {
        self.pool.as_ref()
    }

    pub fn set_stored_pool(&mut self, pool: StoredPool) {
        self.set_state(pool, |store| &mut store.pool);
    }

    pub(crate) fn turn(&self) -> Option<&StoredTurn> {
        self.turn.as_ref()
    }

    pub(crate) fn set_turn(&mut self, turn: StoredTurn) {
        self.set_state(turn, |store| &mut store.turn);
    }

    pub(crate) fn play(&self) -> Option<&StoredPlay> {
        self.play.as_ref()
    }

    pub(crate) fn set_play(&mut self, play: StoredPlay) {
        self.set_state(play, |store| &mut store.play);
    }

    fn set_state<T: StateFile + PartialEq>(&mut self, new: T, of: fn(&mut Self) -> &mut Option<T>) {
        if of(self).as_ref() != Some(&new) {
            self.send(Change::State(Replacement::of(&new)));
            *of(self) = Some(new);
        }
    }

    pub(crate) fn documents(&self) -> &Documents {
        &self.documents
    }

    /// `old` is the text that was changed, if the file is not new. Without a `new` one, it is
    /// deleted.
    pub(crate) fn set_document(
        &mut self,
        path: &str,
        old: Option<String>,
        new: Option<String>,
    ) -> Receiver<Receipt> {
        let change = self.documents.change(path, old, new);
        self.send(Change::Document(path.into(), change));
        self.receipt(path)
    }

    /// Whether it was opened only to be read.
    pub(crate) fn is_lent(&self) -> bool {
        self.writer.is_none()
    }

    /// Every change so far reaches the card before any later one does. It does not wait for that.
    pub(crate) fn keep_order(&self) {
        drop(self.rolls_receipt());
    }

    /// What is in the folders within the data folder, and is not read.
    pub(crate) fn strays(&self) -> Vec<Stray> {
        self.documents.strays().into_iter().chain(self.games.strays()).collect()
    }

    /// The built-in games, and those in the folder.
    pub(crate) fn games(&self) -> &Library {
        &self.games
    }

    /// The saved rolls in the file's order, with those of each game together. A long file is
    /// read when they are first wanted.
    pub fn saved(&self) -> &Arc<SavedRolls> {
        self.rolls.get()
    }

    /// The same without waiting: `None` until another thread has read them.
    pub(crate) fn poll_saved(&self) -> Option<&Arc<SavedRolls>> {
        self.rolls.poll()
    }

    /// Adds a roll after the others of its game, unless it is there already. Gives its index.
    pub fn save_roll(&mut self, game: &str, name: &str, roll: &Roll) -> usize {
        let saved = SavedRoll::new(game, name, roll);
        let index = self.rolls.get_mut().insert(&saved);
        // Also if it was there: it may have been taken out of the file since that was read.
        self.send(Change::Roll(RollEdit::Add(saved)));
        index
    }

    pub fn delete_roll(&mut self, index: usize) -> Option<SavedRoll> {
        let deleted = self.rolls.get_mut().remove(index)?;
        self.send(Change::Roll(RollEdit::Remove(deleted.clone())));
        Some(deleted)
    }

    /// Gives a saved roll another name or other dice, in its place.
    fn replace_roll(&mut self, index: usize, name: &str, roll: &Roll) {
        let Some(old) = self.saved().get(index) else { return };
        let new = SavedRoll::new(&old.game, name, roll);
        self.rolls.get_mut().replace(index, &new);
        self.send(Change::Roll(RollEdit::Replace { old, new }));
    }

    /// Will tell whether the last change to the saved rolls has been written.
    fn rolls_receipt(&self) -> Receiver<Receipt> {
        self.receipt(rolls::NAME)
    }

    fn receipt(&self, file: &str) -> Receiver<Receipt> {
        self.writer.as_ref().map(|writer| writer.flush(file)).unwrap_or_else(|| {
            let (sender, receipt) = mpsc::channel();
            let refusal = self.report.as_ref().map(|_| "The files are read-only".into());
            let _ = sender.send(refusal.map_or(Ok(None), Err));
            receipt
        })
    }

    /// Past results. They load in the background a second after the start; a call made sooner
    /// waits for them.
    pub fn history(&self) -> &History {
        self.history.get_or_init(|| self.writer.as_ref().map(Writer::history).unwrap_or_default())
    }

    /// Adds a result to the history. It never waits for the history to load.
    pub fn record(&mut self, record: Record) {
        let record = Arc::new(record);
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
        self.report.as_ref()?.next_notice()
    }

    pub(crate) fn has_notice(&self) -> bool {
        self.report.as_ref().is_some_and(Reporter::has_notice)
    }

    /// Waits until every change has been stored, or has failed. Dropping the store does the same.
    pub fn flush(&self) {
        let _ = self.rolls_receipt().recv();
    }

    fn send(&self, change: Change) {
        if let Some(writer) = &self.writer {
            writer.send(change);
        }
    }
}

//! The thread that does all the writing. It sleeps until there is a change.
//!
//! It is sent changes, not files, and applies them to what is on the card at that moment, so an
//! edit made while the app runs is kept. A change that fails is tried again with the next.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::iter;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use glass_dice_assets::STARTER_ROLLS;

use super::documents::{self, Unsaved};
use super::folder::{Folder, Keep};
use super::history_file::{self, HistoryFile};
use super::rolls::{self, RollEdit};
use super::state_files::Replacement;
use super::{History, Record, report, rolls_file, settings_file};
use crate::settings::Setting;
use crate::text::{self, Decoded};

/// How long the thread leaves both cores and the card to the first frames, unless it is needed.
const HEAD_START: Duration = Duration::from_secs(1);

pub enum Change {
    /// The value is a TOML literal.
    Setting(&'static Setting, String),
    State(Replacement),
    Roll(RollEdit),
    Record(Arc<Record>),
    /// By its path.
    Document(String, documents::Change),
}

/// That a change is on the card, with the name of any copy that a deletion has left. Or else why it
/// is not, as a sentence.
pub type Receipt = Result<Option<String>, String>;

enum Message {
    Change(Change),
    History(Sender<History>),
    /// Answered after a try at saving, with how the last change to this file has fared.
    Flush(String, Sender<Receipt>),
    Stop,
}

pub struct Writer {
    messages: Sender<Message>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn start(folder: Folder, unsaved: Unsaved) -> Option<Self> {
        let (messages, inbox) = mpsc::channel();
        let thread =
            thread::Builder::new().name("store".into()).spawn(move || run(folder, unsaved, &inbox));
        Some(Self { messages, thread: Some(thread.ok()?) })
    }

    pub fn send(&self, change: Change) {
        let _ = self.messages.send(Message::Change(change));
    }

    /// The stored history, with every record sent so far.
    pub fn history(&self) -> History {
        self.ask(Message::History).recv().unwrap_or_default()
    }

    /// Answers when every change sent so far has been stored, or has failed. The receipt is for the
    /// last change to `file`.
    pub fn flush(&self, file: &str) -> Receiver<Receipt> {
        self.ask(|reply| Message::Flush(file.into(), reply))
    }

    fn ask<T>(&self, question: impl FnOnce(Sender<T>) -> Message) -> Receiver<T> {
        let (reply, answer) = mpsc::channel();
        let _ = self.messages.send(question(reply));
        answer
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        let _ = self.messages.send(Message::Stop);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn run(folder: Folder, unsaved: Unsaved, inbox: &Receiver<Message>) {
    let mut first = inbox.recv_timeout(HEAD_START).ok();
    let history = HistoryFile::load(&folder);
    let mut files = Files {
        folder,
        history,
        settings: None,
        rolls: None,
        states: Vec::new(),
        documents: BTreeMap::new(),
        unsaved,
        receipts: HashMap::new(),
    };
    // Nothing to change, but the files are made if missing and repaired if damaged.
    files.settings = Some(Vec::new());
    files.rolls = rolls_file::is_short(&files.folder).then(Vec::new);
    loop {
        let (mut stop, mut is_tried) = (false, false);
        for message in first.into_iter().chain(iter::from_fn(|| inbox.try_recv().ok())) {
            is_tried = matches!(message, Message::Flush(..));
            match message {
                Message::Change(change) => files.queue(change),
                Message::History(reply) => drop(reply.send(files.history.history.clone())),
                Message::Flush(file, reply) => {
                    files.save();
                    let _ = reply.send(files.receipts.get(&file).cloned().unwrap_or(Ok(None)));
                }
                Message::Stop => stop = true,
            }
        }
        if !is_tried {
            files.save();
        }
        first = if stop { None } else { inbox.recv().ok() };
        if first.is_none() {
            return;
        }
    }
}

/// What is still to be written. `None` stands for a file that is up to date.
struct Files {
    folder: Folder,
    history: HistoryFile,
    settings: Option<Vec<(&'static Setting, String)>>,
    rolls: Option<Vec<RollEdit>>,
    states: Vec<Replacement>,
    documents: BTreeMap<String, documents::Change>,
    unsaved: Unsaved,
    /// For the last try at each file.
    receipts: HashMap<String, Receipt>,
}

impl Files {
    fn queue(&mut self, change: Change) {
        match change {
            Change::Setting(setting, literal) => {
                let queued = self.settings.get_or_insert_default();
                queued.retain(|(other, _)| other.key != setting.key);
                queued.push((setting, literal));
            }
            Change::State(new) => {
                self.states.retain(|older| older.name != new.name);
                self.states.push(new);
            }
            Change::Roll(edit) => self.rolls.get_or_insert_default().push(edit),
            Change::Record(record) => self.history.add(record),
            Change::Document(path, change) => drop(self.documents.insert(path, change)),
        }
    }

    /// Writes all that it can.
    fn save(&mut self) {
        let folder = &self.folder;
        // Gives whether it went well.
        let mut note = |name: &str, outcome: io::Result<Option<String>>| {
            let outcome = outcome.inspect_err(|error| folder.report.unsaved(name, error));
            let is_saved = outcome.is_ok();
            self.receipts.insert(name.into(), outcome.map_err(|it| report::cause(name, &it)));
            is_saved
        };
        note(history_file::NAME, self.history.save(folder).map(|()| None));
        self.rolls.take_if(|edits| {
            // One for which the file has no room is given up, so that it holds up no other.
            let mut last = Ok(false);
            let written = edit(
                folder,
                rolls::NAME,
                || STARTER_ROLLS.into(),
                |file| {
                    edits.iter().fold(false, |changed, edit| {
                        last = edit.apply(file);
                        changed | matches!(last, Ok(true))
                    })
                },
            );
            let is_done = written.is_ok();
            note(rolls::NAME, written.and(last).map(|_| None));
            is_done
        });
        self.settings.take_if(|edits| {
            use settings_file::{NAME, template, write};
            let apply = |file: &mut String| {
                edits.iter().fold(false, |changed, (row, new)| write(file, row, new) | changed)
            };
            note(NAME, edit(folder, NAME, template, apply).map(|()| None))
        });
        self.documents.retain(|path, change| !note(path, self.unsaved.save(folder, path, change)));
        self.states.retain(|state| !note(state.name, replace(folder, state).map(|()| None)));
    }
}

/// Changes a text file, starting from `fresh` if there is none. One that is damaged, or whose
/// encoding was guessed, is copied first. `change` returns whether it changed anything.
fn edit(
    folder: &Folder,
    name: &str,
    fresh: fn() -> String,
    change: impl FnOnce(&mut String) -> bool,
) -> io::Result<()> {
    folder.recover(name)?;
    let found = folder.read_text(name)?;
    let is_missing = found.is_none();
    let Decoded { text: mut file, guess } =
        found.unwrap_or_else(|| Decoded { text: fresh(), guess: None });
    let is_damaged = text::remove_damage(&mut file).is_some();
    if is_damaged && file.trim().is_empty() {
        file = fresh();
    }
    if change(&mut file) || is_missing || is_damaged {
        let keep = is_damaged.then_some(Keep::Damaged).or(guess.map(Keep::Guessed));
        folder.replace(name, file.as_bytes(), keep)?;
    }
    Ok(())
}

/// The other files keep their bad lines, but these are written whole, so a bad one is copied first.
fn replace(
    folder: &Folder,
    Replacement { name, text, is_sound, .. }: &Replacement,
) -> io::Result<()> {
    folder.recover(name)?;
    let old = folder.read(name)?.unwrap_or_default();
    if old == text.as_bytes() {
        return Ok(());
    }
    let is_damaged = !text::decode(&old).is_ok_and(|old| is_sound(&old.text));
    folder.replace(name, text.as_bytes(), is_damaged.then_some(Keep::Damaged))
}

//! The thread that does all the writing. It sleeps until there is a change.
//!
//! It is sent changes, not files, and applies them to what is on the card at that moment, so an
//! edit made while the app runs is kept. A change that fails is tried again with the next.

use std::io;
use std::iter;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use glass_dice_assets::STARTER_ROLLS;

use super::characters::CharacterChange;
use super::folder::{self, Folder};
use super::history_file::{self, HistoryFile};
use super::rolls::{self, RollEdit};
use super::state_files::Replacement;
use super::{Details, History, Record, report, settings_file};
use crate::settings::Setting;
use crate::text::{self, Decoded};

/// How long the thread leaves both cores and the card to the first frames, unless it is needed.
const HEAD_START: Duration = Duration::from_secs(1);

pub enum Change {
    /// The value is a TOML literal.
    Setting(&'static Setting, String),
    State(Replacement),
    Character(CharacterChange),
    Roll(RollEdit),
    Record(Record, Arc<Details>),
}

/// Whether a change is on the card, or else why not, as a sentence.
pub type Receipt = Result<(), String>;

enum Message {
    Change(Change),
    History(Sender<History>),
    /// Answered after the next try at saving, with how that went for the saved rolls.
    Flush(Sender<Receipt>),
    Stop,
}

pub struct Writer {
    messages: Sender<Message>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn start(folder: Folder) -> Option<Self> {
        let (messages, inbox) = mpsc::channel();
        let thread = thread::Builder::new().name("store".into()).spawn(move || run(folder, &inbox));
        Some(Self { messages, thread: Some(thread.ok()?) })
    }

    pub fn send(&self, change: Change) {
        let _ = self.messages.send(Message::Change(change));
    }

    /// The stored history, with every record sent so far.
    pub fn history(&self) -> History {
        self.ask(Message::History).recv().unwrap_or_default()
    }

    /// Answers when every change sent so far has been stored, or has failed.
    pub fn flush(&self) -> Receiver<Receipt> {
        self.ask(Message::Flush)
    }

    fn ask<T>(&self, question: fn(Sender<T>) -> Message) -> Receiver<T> {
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

fn run(folder: Folder, inbox: &Receiver<Message>) {
    let mut first = inbox.recv_timeout(HEAD_START).ok();
    let history = HistoryFile::load(&folder);
    let mut files = Files {
        folder,
        history,
        settings: None,
        rolls: None,
        states: Vec::new(),
        characters: Vec::new(),
    };
    // Nothing to change, but the files are made if missing and repaired if damaged.
    (files.settings, files.rolls) = (Some(Vec::new()), Some(Vec::new()));
    loop {
        let mut waiting = Vec::new();
        let mut stop = false;
        for message in first.into_iter().chain(iter::from_fn(|| inbox.try_recv().ok())) {
            match message {
                Message::Change(change) => files.queue(change),
                Message::History(reply) => drop(reply.send(files.history.history.clone())),
                Message::Flush(reply) => waiting.push(reply),
                Message::Stop => stop = true,
            }
        }
        let receipt = files.save();
        waiting.into_iter().for_each(|reply| drop(reply.send(receipt.clone())));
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
    characters: Vec<CharacterChange>,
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
            Change::Character(change) => {
                // A deletion keeps a copy, so it is never merged with another change.
                let last = self.characters.last_mut().filter(|last| last.path == change.path);
                match last.filter(|last| last.new.is_some() && change.new.is_some()) {
                    Some(last) => last.new = change.new,
                    None => self.characters.push(change),
                }
            }
            Change::Roll(edit) => self.rolls.get_or_insert_default().push(edit),
            Change::Record(record, details) => self.history.add(record, details),
        }
    }

    /// Writes all that it can. The receipt is for the saved rolls.
    fn save(&mut self) -> Receipt {
        let folder = &self.folder;
        let reported = |name: &str, result: io::Result<()>| {
            let result = result.inspect_err(|error| folder.report.unsaved(name, error));
            result.map_err(|error| report::cause(name, &error))
        };
        let _ = reported(history_file::NAME, self.history.save(folder));
        let mut receipt = Ok(());
        self.rolls.take_if(|edits| {
            let apply = |file: &mut String| {
                Ok(edits.iter().fold(false, |changed, edit| edit.apply(file) | changed))
            };
            receipt =
                reported(rolls::NAME, edit(folder, rolls::NAME, || STARTER_ROLLS.into(), apply));
            receipt.is_ok()
        });
        self.settings.take_if(|edits| {
            use settings_file::{NAME, template, write};
            let apply = |file: &mut String| {
                Ok(edits.iter().fold(false, |changed, (row, new)| write(file, row, new) | changed))
            };
            reported(NAME, edit(folder, NAME, template, apply)).is_ok()
        });
        self.characters.retain(|change| reported(&change.path, change.save(folder)).is_err());
        self.states.retain(|Replacement { name, text, is_sound }| {
            let apply = |file: &mut String| {
                // The other files keep their bad lines, but these are written whole.
                if !is_sound(file) {
                    folder.keep_damaged(name)?;
                }
                Ok(std::mem::replace(file, text.clone()) != *file)
            };
            reported(name, edit(folder, name, String::new, apply)).is_err()
        });
        receipt
    }
}

/// Changes a text file, starting from `fresh` if there is none. One that is damaged, or whose
/// encoding was guessed, is copied first. `change` returns whether it changed anything.
fn edit(
    folder: &Folder,
    name: &str,
    fresh: fn() -> String,
    change: impl FnOnce(&mut String) -> io::Result<bool>,
) -> io::Result<()> {
    folder.recover(name)?;
    let found = folder.read_text(name)?;
    let is_missing = found.is_none();
    let Decoded { text: mut file, is_certain } =
        found.unwrap_or_else(|| Decoded { text: fresh(), is_certain: true });
    let is_damaged = text::remove_damage(&mut file).is_some();
    if is_damaged {
        folder.keep_damaged(name)?;
        if file.trim().is_empty() {
            file = fresh();
        }
    }
    if change(&mut file)? || is_missing || is_damaged {
        folder::check_size(file.as_bytes())?;
        if !is_certain && !is_damaged {
            folder.keep_original(name)?;
        }
        folder.replace(name, file.as_bytes())?;
    }
    Ok(())
}

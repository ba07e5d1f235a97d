//! The thread that does all the writing. It sleeps until there is a change.
//!
//! It is sent changes, not files, and applies them to what is on the card at that moment, so an
//! edit made while the app runs is kept. A change that fails is tried again with the next.

use std::io;
use std::iter;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::folder::Folder;
use super::history_file::{self, HistoryFile};
use super::pool_file::Pool;
use super::text::{self, BadLine, Text};
use super::{History, Record, SavedRoll, Setting, pool_file, rolls, settings_file};

/// How long the thread leaves both cores and the card to the first frames, unless it is needed.
const HEAD_START: Duration = Duration::from_secs(1);

pub enum Change {
    /// The value is a TOML literal.
    Setting(&'static Setting, String),
    Pool(Pool),
    Save(SavedRoll),
    Delete(SavedRoll),
    Record(Record),
}

enum Message {
    Change(Change),
    History(Sender<History>),
    Flush(Sender<()>),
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
        self.ask(Message::History)
    }

    pub fn flush(&self) {
        self.ask(Message::Flush)
    }

    fn ask<T: Default>(&self, question: fn(Sender<T>) -> Message) -> T {
        let (reply, answer) = mpsc::channel();
        let _ = self.messages.send(question(reply));
        answer.recv().unwrap_or_default()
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
    let mut files = Files { folder, history, settings: None, rolls: None, pool: None };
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
        files.save();
        // Dropping a reply's sender is the answer.
        drop(waiting);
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
    rolls: Option<Vec<(RollEdit, SavedRoll)>>,
    pool: Option<Pool>,
}

type RollEdit = fn(&str, &SavedRoll) -> String;

impl Files {
    fn queue(&mut self, change: Change) {
        match change {
            Change::Setting(setting, literal) => {
                let queued = self.settings.get_or_insert_default();
                queued.retain(|(other, _)| other.key != setting.key);
                queued.push((setting, literal));
            }
            Change::Pool(pool) => self.pool = Some(pool),
            Change::Save(roll) => self.rolls.get_or_insert_default().push((rolls::add, roll)),
            Change::Delete(roll) => self.rolls.get_or_insert_default().push((rolls::remove, roll)),
            Change::Record(record) => self.history.add(record),
        }
    }

    fn save(&mut self) {
        let folder = &self.folder;
        let saved = |name: &str, result: io::Result<()>| {
            result.inspect_err(|error| folder.notify_unsaved(name, error)).is_ok()
        };
        saved(history_file::NAME, self.history.save(folder));
        self.rolls.take_if(|edits| {
            let apply = |file| edits.iter().fold(file, |file: String, (f, roll)| f(&file, roll));
            let starter = || rolls::STARTER.into();
            saved(rolls::NAME, edit(folder, rolls::NAME, starter, |it| rolls::read(it).1, apply))
        });
        self.settings.take_if(|edits| {
            use settings_file::{NAME, read, template, write};
            let apply =
                |file| edits.iter().fold(file, |file: String, it| write(&file, it.0, &it.1));
            saved(NAME, edit(folder, NAME, template, |it| read(it).1, apply))
        });
        self.pool.take_if(|pool| {
            use pool_file::{NAME, read, write};
            saved(NAME, edit(folder, NAME, String::new, |it| read(it).1, |_| write(pool)))
        });
    }
}

/// Changes a text file, starting from `fresh` if there is none. A damaged one is copied first.
fn edit(
    folder: &Folder,
    name: &str,
    fresh: fn() -> String,
    bad_lines: fn(&str) -> Vec<BadLine>,
    change: impl FnOnce(String) -> String,
) -> io::Result<()> {
    folder.recover(name)?;
    let old = folder.read(name)?;
    let mut file = old.as_deref().map_or_else(|| Text::new(fresh()), Text::decode);
    let damaged = file.remove_damage().is_some();
    if damaged && file.content.trim().is_empty() {
        file = Text::new(fresh());
    }
    let changed = change(file.content.clone());
    if old.is_some() && !damaged && changed == file.content {
        return Ok(());
    }
    // One bad line is a slip, and stays where it is. Nothing but bad lines is damage.
    let entries = text::lines(&file.content).filter(|line| !text::says_nothing(line)).count();
    if damaged || (entries > 0 && bad_lines(&file.content).len() == entries) {
        folder.keep_aside(name)?;
    }
    file.content = changed;
    folder.replace(name, &file.encode())
}

//! Runs the model's effects: it has the files, the threads and the clock.

mod sheets;

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::task::Poll;
use std::thread;
use std::time::SystemTime;

use jiff::tz::TimeZone;

use super::odds_job::OddsJob;
use crate::app::{Effect, Event, OddsProgress, Session};
use crate::games::{Judge, Request, Ruling, StoredRequest, Turn};
use crate::notation::Evaluation;
use crate::play::throw::Throw;
use crate::sheets::SheetId;
use crate::store::{Receipt, Record, Store};
use crate::text::Subfolder;

/// Steps for which to stay awake after a change, to hear if storing it fails.
const WATCH_STEPS: u32 = 60;
/// The start of 2025, in seconds since 1970. A clock that says less has never been set.
const EARLIEST: i64 = 1_735_689_600;

pub struct Host {
    pub store: Store,
    /// Otherwise other threads take no time: a step waits for them, so a script always plays the same.
    pub is_real_time: bool,
    pub events: VecDeque<Event>,
    /// These three have the oldest first.
    rulings: VecDeque<Receiver<Ruling>>,
    receipts: VecDeque<Confirmation>,
    odds: Option<OddsJob>,
    /// Steps left to stay awake for.
    watch: u32,
}

/// What to say of a change, once the card has had its say.
struct Confirmation {
    receipt: Receiver<Receipt>,
    done: Option<String>,
    /// Said with the cause.
    failure: String,
}

impl Host {
    /// It is busy for one step, in which the notices from loading come out.
    pub fn new(store: Store) -> Self {
        let (events, rulings, receipts) = Default::default();
        Self { store, is_real_time: false, events, rulings, receipts, odds: None, watch: 1 }
    }

    pub fn is_busy(&self) -> bool {
        self.watch > 0
            || !self.receipts.is_empty()
            || self.odds.is_some()
            || self.store.has_notice()
    }

    /// Advances by one step. Gives whether it has changed the session, beyond its notices.
    pub fn tick(&mut self, session: &mut Session) -> bool {
        self.watch = self.watch.saturating_sub(1);
        if self.is_real_time && matches!(session.sheet().sheet().id, SheetId::Saved { .. }) {
            // A change to one of its rolls will need them all.
            self.store.poll_saved();
        }
        let has_changed = self.run(session, !self.is_real_time) | self.summarise(session);
        while let Some(first) = self.receipts.front()
            && let Poll::Ready(receipt) = poll(&first.receipt, !self.is_real_time)
        {
            first.words(receipt).into_iter().for_each(|words| session.notices.answer(words));
            self.receipts.pop_front();
        }
        while session.notices.has_room()
            && let Some(notice) = self.store.next_notice()
        {
            session.notices.queue(&notice);
        }
        let Some(job) = &self.odds else { return has_changed };
        match poll(&job.answer, !self.is_real_time) {
            Poll::Ready(answer) => (session.odds, self.odds) = (answer.unwrap_or_default(), None),
            Poll::Pending if matches!(session.odds, OddsProgress::Working(it) if it == job.progress.percent()) =>
            {
                return has_changed;
            }
            Poll::Pending => session.odds = OddsProgress::Working(job.progress.percent()),
        }
        true
    }

    /// Runs the session's effects, and hands it the rulings that have come, or if it `waits` all of
    /// them. Gives whether there were any.
    pub fn run(&mut self, session: &mut Session, waits: bool) -> bool {
        let mut has_ruled = false;
        loop {
            for effect in std::mem::take(&mut session.effects) {
                self.perform(effect, session).unwrap_or_else(|cause| session.notices.answer(cause));
            }
            if let Some(Poll::Ready(ruling)) = self.rulings.front().map(|first| poll(first, waits))
            {
                self.rulings.pop_front();
                session.take_ruling(ruling);
                has_ruled = true;
            } else if session.effects.is_empty() {
                return has_ruled;
            }
        }
    }

    /// The request that a record names, as its game's file has it now.
    pub fn request(&self, stored: Option<&StoredRequest>) -> Result<Option<Request>, String> {
        stored.map(|stored| self.store.request(stored)).transpose()
    }

    /// Plays any throw to its end, with those that follow from it, while its sheet is still open.
    pub fn finish(&mut self, session: &mut Session) {
        loop {
            session.finish_throw();
            self.run(session, true);
            if !session.is_rolling() {
                return;
            }
        }
    }

    fn perform(&mut self, effect: Effect, session: &mut Session) -> Result<(), String> {
        match effect {
            Effect::Emit(event) => self.events.push_back(event),
            Effect::SaveSettings(settings) => self.change().set_settings(*settings),
            Effect::SavePool(pool) => self.change().set_stored_pool(pool),
            Effect::SavePlay(play) => self.change().set_play(play),
            Effect::SaveTurn(turn) => {
                // It takes the place of all that is known of the throw before, until that is recorded.
                if turn.begun.is_some() {
                    self.run(session, true);
                }
                // Counters and players change only once the card knows of the throw.
                let is_first =
                    !turn.unsaved.is_empty() || turn.begun.is_some() && !turn.stakes.is_none();
                self.change().set_turn(*turn);
                if is_first {
                    self.store.keep_order();
                }
            }
            Effect::Append(record) => {
                let time = self.now();
                self.change().record(Record { time, ..*record });
            }
            Effect::SaveFile { path, old, new, done } => self.save(&path, Some(old), new, done),
            Effect::DeleteFile(path) => {
                let receipt = self.store.set_document(&path, None, None);
                self.confirm(
                    receipt,
                    Some("Deleted".into()),
                    format!("{} is not deleted yet", sheets::subject(&path)),
                );
            }
            Effect::EditSaved { heading, part, edit, done } => {
                let receipt = self.store.edit_saved(&heading, part, &edit);
                self.confirm(receipt, done, "The change to the saved rolls is not kept".into());
                session.reload(self.store.saved().sheet(&heading, part));
            }
            Effect::CreateCharacter { name, like } => {
                self.create_character(session, &name, like)?
            }
            Effect::Open(id) => {
                self.finish(session);
                let sheet = self.store.sheet(&id).map_err(|it| format!("Cannot play: {it}"))?;
                self.open(session, sheet, None);
            }
            Effect::ListTables => session.tables = self.store.documents().files(Subfolder::TABLES),
            Effect::ReadTable(file) => self.read_table(session, file)?,
            Effect::CreateTable(name) => {
                let file = self.store.documents().free_name(Subfolder::TABLES, &name, "txt");
                self.save(&Subfolder::TABLES.path_of(&file), None, String::new(), None);
                self.read_table(session, file)?;
            }
            Effect::ThrowTable(file) => {
                let request = self.store.table_request(&file)?;
                session.start(Throw::new(
                    [session.sheet().sheet().recorded_name(), ""],
                    request,
                    None,
                )?);
            }
            Effect::ListSheets => self.list_sheets(session),
            Effect::ReadHistory => {
                session.history = Some((self.store.history().clone(), TimeZone::system()));
            }
            Effect::ThrowAgain(record) => {
                let request = self.request(record.game.as_ref());
                let throw = request.and_then(|request| Throw::of_record(&record, request));
                session.start(throw.map_err(|cause| format!("This cannot be thrown: {cause}"))?);
            }
            Effect::Judge(question) => self.judge(*question),
            Effect::WorkOutOdds(roll) => self.odds = roll.map(|it| OddsJob::start(it.0, it.1)),
        }
        Ok(())
    }

    /// The store, for a change that it will write.
    fn change(&mut self) -> &mut Store {
        self.watch = WATCH_STEPS;
        &mut self.store
    }

    fn confirm(&mut self, receipt: Receiver<Receipt>, done: Option<String>, failure: String) {
        self.receipts.push_back(Confirmation { receipt, done, failure });
    }

    /// In seconds since 1970. `None` if there is no clock to trust.
    fn now(&self) -> Option<i64> {
        let now = SystemTime::UNIX_EPOCH.elapsed().ok().filter(|_| self.is_real_time)?;
        Some(now.as_secs() as i64).filter(|&seconds| seconds >= EARLIEST)
    }

    fn judge(&mut self, (request, dice, turn): (Request, Evaluation, Turn)) {
        let ((reply, answer), has_scripts) = (mpsc::channel(), request.rules().has_rulings());
        let rule = move || drop(reply.send(Judge::rule_once(&request, &dice, &turn)));
        match has_scripts {
            true => drop(thread::Builder::new().name("judge".into()).spawn(rule)),
            false => rule(),
        }
        self.rulings.push_back(answer);
    }
}

impl Confirmation {
    fn words(&self, receipt: Option<Receipt>) -> Option<String> {
        match (receipt, &self.done) {
            (Some(Ok(Some(copy))), Some(done)) => Some(format!("{done}. A copy stays as {copy}")),
            (Some(Ok(_)), done) => done.clone(),
            (Some(Err(cause)), _) => Some(format!("{}. {cause}", self.failure)),
            (None, _) => Some(self.failure.clone()),
        }
    }
}

/// The answer, or `Ready(None)` if its thread has ended without one.
fn poll<T>(answer: &Receiver<T>, waits: bool) -> Poll<Option<T>> {
    match answer.try_recv() {
        Err(TryRecvError::Empty) if waits => Poll::Ready(answer.recv().ok()),
        Err(TryRecvError::Empty) => Poll::Pending,
        received => Poll::Ready(received.ok()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::Config;
    use crate::runtime::start;

    fn throw(session: &mut Session) {
        session.throw(None).unwrap();
        session.finish_throw();
    }

    #[test]
    fn a_result_has_a_time_only_on_a_real_clock() {
        let mut host = Host::new(Store::in_memory());
        let mut session = start::session(&Config::default(), &mut host);
        let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
        let before = now();
        let [simulated, real] = [false, true].map(|is_real_time| {
            host.is_real_time = is_real_time;
            throw(&mut session);
            host.run(&mut session, true);
            host.store.history().get(0).unwrap().time
        });
        assert_eq!(simulated, None);
        assert!((before..=now()).contains(&real.unwrap()), "{real:?}");
    }

    #[test]
    fn a_result_that_awaits_its_ruling_keeps_its_place_in_the_history_but_not_the_table() {
        let mut host = Host::new(Store::in_memory());
        let mut session = start::session(&Config::default(), &mut host);
        // Two throws, before judges that answer only when they are told to.
        let [first, second] = [(); 2].map(|()| {
            throw(&mut session);
            assert!(session.effects.drain(..).any(|it| matches!(it, Effect::Judge(_))));
            let (reply, answer) = mpsc::channel();
            host.rulings.push_back(answer);
            move |total| reply.send(Ruling { total, ..Ruling::default() }).unwrap()
        });
        let mut collect = |host: &mut Host| {
            host.run(&mut session, false);
            let totals = Vec::from_iter(host.store.history().iter().rev().map(|it| it.total));
            (totals, session.table().report().map(|report| report.total))
        };
        second(7);
        assert_eq!(collect(&mut host), (vec![], None));
        let ruled = host.rulings.pop_back().unwrap();
        first(99);
        assert_eq!(collect(&mut host), (vec![99], None));
        host.rulings.push_back(ruled);
        assert_eq!(collect(&mut host), (vec![99, 7], Some(7)));
    }
}

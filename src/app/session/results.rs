//! From dice at rest to a result on screen, on the console and in the history.
//!
//! A game's scripts may be slow, so they run on a thread of their own. Results wait in a queue for
//! their rulings, which keeps the history in the order of the throws.

use std::sync::mpsc::{self, Receiver};
use std::task::Poll;
use std::thread;

use super::Session;
use super::clock::Clock;
use super::events::Event;
use crate::app::play::pool::Pool;
use crate::games::{Judge, Request, RollKind, Ruling, Turn};
use crate::notation::{Evaluation, Label, Thrown, Twist, Wanted};
use crate::report::{Palette, Report};
use crate::settings::Colours;
use crate::store::{ColouredPart, Record, RecordedDie};
use crate::throw::Outcome;

/// Why a result is told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Telling {
    New,
    /// It corrects the result before it.
    Amended,
    /// It is from the last run, and so already in the history.
    Recalled,
}

/// A throw that has a total, and has yet to be told.
pub struct Pending {
    serial: u64,
    /// As in [`StoredTurn`](crate::store::StoredTurn).
    count: u64,
    pool: Pool,
    twist: Option<Twist>,
    outcome: Outcome,
    /// The outcome's dice, under the modifier as it is now.
    throw: Evaluation,
    telling: Telling,
    /// `None` if it is no game's roll.
    ruling: Option<Receiver<Ruling>>,
}

/// If the thread cannot start, the answer is that there is none.
fn ask_for_ruling(request: Request, throw: &Evaluation, turn: Turn) -> Receiver<Ruling> {
    let (throw, (reply, answer)) = (throw.clone(), mpsc::channel());
    let rule = move || reply.send(Judge::rule_once(&request, &throw, &turn));
    thread::Builder::new().name("judge".into()).spawn(rule).ok();
    answer
}

impl Session {
    /// Tells the result on the table.
    pub(super) fn conclude(&mut self, telling: Telling) {
        let outcome = self.game.outcome().filter(|outcome| outcome.total.is_ok());
        let Some((thrown, outcome)) = self.game.current_throw().zip(outcome) else { return };
        let throw = outcome.evaluation.under(&thrown.roll);
        let turn = Turn {
            throws: thrown.number,
            held: outcome.held().collect(),
            target: thrown.pool.total_target(),
            earlier: thrown.earlier.clone(),
        };
        let ruling = thrown.request().map(|request| ask_for_ruling(request, &throw, turn));
        let (serial, pool, outcome) = (self.game.serial(), thrown.pool.clone(), outcome.clone());
        self.pending.push_back(Pending {
            serial,
            count: self.store().turn().map_or(0, |turn| turn.count),
            pool,
            twist: thrown.twist,
            outcome,
            throw,
            telling,
            ruling,
        });
        self.collect_results(self.clock());
    }

    /// Tells the results whose rulings have come. On a simulated clock it waits for them all.
    pub(super) fn collect_results(&mut self, clock: Clock) {
        while let Some(first) = self.pending.front() {
            let answer = first.ruling.as_ref().map_or(Poll::Ready(None), |it| clock.poll(it));
            let Poll::Ready(ruling) = answer else { return };
            if let Some(pending) = self.pending.pop_front() {
                self.tell(&pending, ruling);
            }
        }
    }

    /// Ends any throw in the air, and waits until every result has been told.
    pub fn finish_results(&mut self) {
        self.finish_throw();
        // Even on a real clock, since it is the simulated one that waits.
        self.collect_results(Clock::Simulated);
    }

    /// How many results have been told.
    pub fn results_told(&self) -> u64 {
        self.results_told
    }

    pub fn awaits_ruling(&self) -> bool {
        !self.pending.is_empty()
    }

    fn tell(&mut self, pending: &Pending, ruling: Option<Ruling>) {
        let Pending { pool, outcome, throw, .. } = pending;
        if let Some(fault) = ruling.as_ref().and_then(|ruling| ruling.fault.as_ref()) {
            self.say(format!("No verdict: {fault}"));
        }
        let report = Report::of(throw, pool.goal(), pool.request().zip(ruling));
        if pending.telling != Telling::Recalled {
            let record = Record {
                time: self.clock().now(),
                count: pending.count,
                ..pending.record(&report, self.store().settings().colours)
            };
            self.storage.change().record(record);
        }
        if let Some(sheet) = self.sheet.as_mut().filter(|_| pool.origin.kind == RollKind::Damage) {
            sheet.note_damage(report.total);
        }
        if pending.telling == Telling::New {
            self.events.push(Event::Result(console_line(&report, outcome, throw)));
        }
        self.game.set_report(pending.serial, report);
        if pending.telling == Telling::New && pending.serial == self.game.serial() {
            self.start_flourish();
            if self.hold.is_some() && !self.holds_after_throw() {
                self.hold = None;
            }
        }
        if pending.telling != Telling::Recalled {
            self.store_turn();
        }
        self.results_told += 1;
    }
}

impl Pending {
    fn record(&self, report: &Report, colours: Colours) -> Record {
        let dice = self.outcome.dice().iter().zip(&self.outcome.landings);
        let recorded = dice.map(|(die, landing)| RecordedDie {
            kind: die.kind,
            value: die.value,
            kept: die.kept,
            held: landing.held,
        });
        let (throw, roll) = (&self.throw, self.throw.roll());
        let palette = Palette::of(roll, self.pool.request(), colours);
        let parts = report.parts.iter().filter(|_| report.has_subtotals).map(|part| ColouredPart {
            colour: part.label.as_ref().and_then(|label| palette.colour(&Label::new(label))),
            subtotal: part.clone(),
        });
        let has_own_faces =
            throw.dice().iter().any(|die| roll.terms()[die.term].own_faces.is_some());
        let dice = throw.dice().iter().zip(throw.asked()).filter(|_| has_own_faces);
        let face = |(die, &asked): (&Thrown, &Wanted)| {
            palette.style(throw, asked).printing.text(die.kind, die.value)
        };
        Record {
            roll: self.throw.roll().to_string(),
            total: report.total,
            target: report.target,
            passed: report.passed,
            rigged: self.outcome.rigged,
            amends: self.telling == Telling::Amended,
            dice: recorded.collect(),
            name: self.pool.origin.name.clone(),
            sheet: self.pool.origin.sheet.clone(),
            twist: self.twist,
            game: self.pool.request().map(Request::stored),
            verdict: report.verdict.clone(),
            success: report.success,
            is_literal: roll.is_only_literal(),
            hides_total: self.pool.request().is_some_and(|request| !request.rules().shows_total),
            parts: parts.collect(),
            results: roll.separate_rolls().map_or(Vec::new(), |_| report.results.clone()),
            faces: dice.map(face).collect(),
            ..Record::default()
        }
    }
}

/// `throw` has another total than the outcome if the modifier changed in mid-air.
fn console_line(report: &Report, outcome: &Outcome, throw: &Evaluation) -> String {
    match outcome.total.ok().zip(throw.total()) {
        Some((thrown, total)) if thrown != total && report.verdict.is_none() => {
            format!("{outcome}, {:+} = {total}", total - thrown)
        }
        _ => report.line(throw, outcome.rigged, str::to_owned),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::session::config::Config;
    use crate::games::StoredRequest;
    use crate::notation::Sides;
    use crate::store::Store;

    #[test]
    fn a_result_has_a_time_only_on_a_real_clock() {
        let mut session = Session::new(&Config::default(), None, Store::in_memory());
        let mut time_of_a_throw = |clock| {
            session.set_clock(clock);
            session.throw(None);
            session.finish_results();
            session.store().history().get(0).unwrap().time
        };
        assert_eq!(time_of_a_throw(Clock::Simulated), None);
        let (before, time) = (Clock::Real.now(), time_of_a_throw(Clock::Real));
        assert!(time.is_some() && (before..=Clock::Real.now()).contains(&time), "{time:?}");
    }

    #[test]
    fn in_real_time_a_result_that_awaits_its_ruling_keeps_its_place_but_not_the_table() {
        let store = Store::in_memory();
        let choice =
            StoredRequest { id: store.games().ids().remove(0), ..StoredRequest::default() };
        let request = store.games().request(&choice).unwrap();
        let mut session = Session::new(&Config::default(), Some(request), store);
        session.set_clock(Clock::Real);
        session.throw(None);
        session.finish_results();
        // The same throw again, before a judge that answers only when it is told to.
        let (reply, answer) = mpsc::channel();
        let outcome = session.game.outcome().unwrap().clone();
        let (serial, pool) = (session.game.serial(), session.game.pool().clone());
        let throw = outcome.evaluation.clone();
        session.pending.push_back(Pending {
            serial,
            count: 0,
            pool,
            twist: None,
            outcome,
            throw,
            telling: Telling::New,
            ruling: Some(answer),
        });

        session.replace(Pool::one(Sides::D20));
        session.throw(None);
        session.finish_throw();
        assert!(session.awaits_ruling() && session.store().history().len() == 1);
        reply.send(Ruling { total: 99, ..Ruling::default() }).unwrap();
        session.collect_results(Clock::Real);
        let totals: Vec<i64> = session.store().history().iter().map(|it| it.total).collect();
        assert_eq!(totals[..2], [session.game.total().unwrap(), 99]);
        assert!(totals[0] <= 20 && !session.awaits_ruling());
    }
}

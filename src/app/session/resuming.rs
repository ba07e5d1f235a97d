//! Carries on where the last run stopped: its screen, its result, its holds and its throw count.

use super::Session;
use super::results::Telling;
use crate::app::play::game::Phase;
use crate::app::play::hold::Hold;
use crate::report::Report;
use crate::store::{BegunThrow, StoredPool, StoredTurn};

impl Session {
    /// Finishes and records a throw that the last run was killed in, as it would have landed.
    pub(super) fn finish_begun_throw(&mut self) {
        let Some(turn) = self.store().turn().filter(|turn| turn.begun.is_some()).cloned() else {
            return;
        };
        let pool = self.game.pool().clone();
        if self.game.resume_turn(&turn, self.storage.store().games()).is_none() {
            let cause = "The last throw was cut short, and its game has changed since";
            self.storage.change().set_turn(StoredTurn { begun: None, values: Vec::new(), ..turn });
            return self.announce(cause);
        }
        let last = self.store().history().get(0);
        let is_recorded = last.is_some_and(|record| record.count == turn.count);
        self.conclude(if is_recorded { Telling::Recalled } else { Telling::New });
        self.finish_results();
        let is_played = !turn.sheet.is_empty();
        let holds = (turn.holding.is_some() || is_played && self.game.is_turn())
            && (!is_played || self.game.has_throws_left());
        self.hold = self.hold_on_result(true).filter(|_| holds);
        self.store_turn();
        self.hold = None;
        self.game.replace(pool);
        self.game.forget_cleared_result();
    }

    pub(super) fn resume(&mut self) {
        let (pool, turn) = (self.game.pool().clone(), self.store().turn().cloned());
        let play = self.store().play().filter(|play| play.is_open);
        let sheet = play.and_then(|play| play.sheets.first()).map(|memory| memory.sheet.clone());
        if let Some(Err(cause)) = sheet.map(|id| self.open_sheet(&id)) {
            self.announce(&cause);
            self.close_sheet();
        }
        let sheet = self.sheet.as_ref().map_or("", |open| &open.sheet().name);
        let Some(turn) = turn.filter(|turn| turn.sheet == sheet) else { return };
        if self.game.resume_turn(&turn, self.storage.store().games()).is_some() {
            self.conclude(Telling::Recalled);
        } else if self.resume_as_recorded(&turn).is_none() {
            return;
        }
        if self.sheet.is_none() && pool.stored() != self.game.pool().stored() {
            return self.game.replace(pool);
        }
        if let Some((held, mut hold)) = turn.holding.zip(self.hold_on_result(false)) {
            hold.hold_all(|die| held.contains(&die.id));
            self.hold = Some(hold);
        }
        self.follow_sheet();
    }

    /// Puts back a result whose rules have changed since, as the history has it.
    fn resume_as_recorded(&mut self, turn: &StoredTurn) -> Option<()> {
        let record = self.store().history().get(0)?;
        let is_it = record.dice.iter().map(|die| &die.value).eq(&turn.values);
        if !is_it || !record.faces.is_empty() {
            return None;
        }
        let (total, verdict) = (record.total, record.verdict.clone());
        let (pool, target) = (record.roll.clone(), record.target);
        let thrown = StoredPool { pool, is_literal: true, target, game: None };
        let plain = StoredTurn { thrown, twist: None, ..turn.clone() };
        self.game.resume_turn(&plain, self.storage.store().games())?;
        self.conclude(Telling::Recalled);
        let report = Report { total, verdict, ..self.game.report()?.clone() };
        self.game.set_report(self.game.serial(), report);
        Some(())
    }

    /// Keeps the result on the table for the next run. Until it is told, the begun throw stays.
    pub(super) fn store_turn(&mut self) {
        let Some(stored) = self.store().turn().filter(|_| !self.awaits_ruling()) else { return };
        let turn = match self.game.phase() {
            Phase::Rolling => return,
            Phase::Settled => self.game.stored_turn(self.hold.as_ref().map(Hold::held)),
            // Its dice have left the table.
            Phase::Ready => self.game.told().stored_turn(None),
        };
        if let Some(turn) = turn.map(|turn| StoredTurn { count: stored.count, ..turn }) {
            self.storage.change().set_turn(turn);
        }
    }

    /// Keeps what decides the throw in the air. `before` is the result that it holds dice of.
    pub(super) fn store_begun_throw(&mut self, before: Option<StoredTurn>) {
        let Some(mut turn) = self.game.stored_turn(None) else { return };
        if let Some(StoredTurn { values, stayed, holding, rigged, .. }) = before {
            turn = StoredTurn { values, stayed, holding, rigged, ..turn };
        }
        turn.count = self.store().turn().map_or(0, |turn| turn.count).wrapping_add(1);
        turn.begun = Some(BegunThrow {
            seed: self.game.roller.seed(),
            shake: 0,
            quick: self.store().settings().quick,
            rig: self.rig.clone().unwrap_or_default().to_string(),
        });
        self.storage.change().set_turn(turn);
    }

    /// For when the hand has opened.
    pub(super) fn store_shake(&mut self) {
        let mut turn = self.store().turn().cloned();
        if let Some(begun) = turn.as_mut().and_then(|turn| turn.begun.as_mut()) {
            begun.shake = self.game.roller.shake();
        }
        turn.into_iter().for_each(|turn| self.storage.change().set_turn(turn));
    }
}

//! Keeps the throw on the table for the next run, and carries on with that of the last.

use super::Session;
use super::results::Occasion;
use crate::app::effect::Effect;
use crate::games::Ruling;
use crate::play::hold::Hold;
use crate::play::tabletop::Phase;
use crate::play::throw::Throw;
use crate::report::Report;
use crate::sheets::SheetId;
use crate::store::{BegunThrow, Record, StoredPool, StoredTurn};

impl Session {
    /// As the card has it, or soon will.
    pub fn stored_turn(&self) -> &StoredTurn {
        &self.turn
    }

    /// Finishes a throw that the last run was killed in, as it would have landed. `throw` is that of
    /// the stored turn, if its game still has it.
    pub fn finish_begun_throw(&mut self, throw: Option<Throw>, last: Option<&Record>) {
        if throw.and_then(|throw| self.table.resume(throw, &self.turn)).is_none() {
            self.notices.queue("The last throw was cut short, and its game has changed since");
            return self.set_turn(StoredTurn { begun: None, values: vec![], ..self.turn.clone() });
        }
        self.is_in_hold_mode = self.turn.holding.is_some();
        self.carry_on_holding();
        let is_recorded = last.is_some_and(|record| record.count == self.turn.count);
        self.conclude(if is_recorded { Occasion::Resumed } else { Occasion::Thrown });
    }

    /// Whether the stored turn was played on the open sheet.
    pub fn is_turn_of_sheet(&self) -> bool {
        let (sheet, turn) = (self.sheet.sheet(), &self.turn);
        // Released files have only the sheet's name, and none for a game from the command line.
        let game = turn.thrown.game.as_ref().filter(|_| turn.sheet.is_empty());
        let id = turn.on.clone().or(game.map(|game| SheetId::Game(game.id.clone())));
        id.map_or(turn.sheet == sheet.recorded_name(), |id| id == sheet.id)
    }

    /// Puts the stored turn back on the table, with its holds. `None` if it does not fit `throw`.
    pub fn resume(&mut self, throw: Throw) -> Option<()> {
        self.table.resume(throw, &self.turn)?;
        if let Some((held, mut hold)) = self.turn.holding.as_ref().zip(self.hold_on_result(false)) {
            hold.hold_only(held);
            (self.hold, self.is_in_hold_mode) = (Some(hold), true);
        }
        self.aim_at_dice();
        self.conclude(Occasion::Resumed);
        Some(())
    }

    /// Puts back a result whose rules have changed since, as the history has it.
    pub fn resume_as_recorded(&mut self, record: &Record) -> Option<()> {
        let is_it = record.dice.iter().map(|die| &die.value).eq(&self.turn.values);
        let (pool, target) = (record.roll.clone(), record.target);
        let thrown = StoredPool { pool, is_literal: true, target, game: None };
        let plain =
            StoredTurn { thrown, twist: None, stakes: Default::default(), ..self.turn.clone() };
        let throw = Throw::of_turn(&plain, None).filter(|_| is_it && record.faces.is_empty())?;
        self.table.resume(throw, &plain)?;
        let dice = self.table.outcome()?.evaluation.clone();
        let (total, verdict) = (record.total, record.verdict.clone());
        let throw = self.table.throw.as_mut()?;
        let ruling = Ruling { total, verdict, ..Ruling::default() };
        throw.report = Some(Report::of(&dice, &throw.request, ruling));
        Some(())
    }

    /// Keeps the result on the table. Until it is recorded, the begun throw stays in its place.
    pub fn store_turn(&mut self) {
        let is_final = self.table.phase() == Phase::Settled && self.pending.is_empty();
        if let Some(turn) = self.turn_on_table().filter(|_| is_final) {
            self.set_turn(turn);
        }
    }

    pub(super) fn turn_on_table(&self) -> Option<StoredTurn> {
        let turn = self.table.stored(self.hold.as_ref().map(Hold::held))?;
        Some(StoredTurn { count: self.turn.count, on: self.turn.on.clone(), ..turn })
    }

    /// Keeps what decides the throw in the air. `before` is the result that it holds dice of.
    pub(super) fn store_begun_throw(&mut self, before: Option<StoredTurn>) {
        let Some(mut turn) = self.table.stored(None) else { return };
        if let Some(StoredTurn { values, stayed, holding, rigged, .. }) = before {
            turn = StoredTurn { values, stayed, holding, rigged, ..turn };
        }
        let rig = self.rig.clone().unwrap_or_default().to_string();
        let (seed, quick) = (self.table.roller.seed(), self.settings.quick);
        turn.begun = Some(BegunThrow { seed, shake: 0, quick, rig });
        (turn.count, turn.on) =
            (self.turn.count.wrapping_add(1), Some(self.sheet.sheet().id.clone()));
        self.set_turn(turn);
    }

    /// For when the hand has opened.
    pub(super) fn store_shake(&mut self) {
        let mut turn = self.turn.clone();
        turn.begun.iter_mut().for_each(|begun| begun.shake = self.table.roller.shake());
        self.set_turn(turn);
    }

    fn set_turn(&mut self, turn: StoredTurn) {
        self.turn = turn.clone();
        self.effects.push(Effect::SaveTurn(turn.into()));
    }
}

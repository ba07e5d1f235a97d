//! Carries on where the last run stopped: its screen, its result, its holds and its throw count.

use super::Session;
use super::results::Telling;
use crate::app::play::hold::Hold;

impl Session {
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
        if self.game.resume_turn(&turn, self.storage.store().games()).is_none() {
            return;
        }
        self.conclude(Telling::Recalled);
        if self.sheet.is_none() && pool.stored() != self.game.pool().stored() {
            return self.game.replace(pool);
        }
        if let Some((held, outcome)) = turn.holding.zip(self.game.outcome()) {
            let mut hold = Hold::new(outcome, &self.badges(), false);
            hold.hold_all(|die| held.contains(&die.id));
            self.hold = Some(hold);
        }
        self.follow_sheet();
    }

    /// Keeps the result on the table, if there is one, for the next run.
    pub(super) fn store_turn(&mut self) {
        if let Some(turn) = self.game.stored_turn(self.hold.as_ref()) {
            self.storage.change().set_turn(turn);
        }
    }
}

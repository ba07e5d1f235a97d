//! Hold mode, in which the player picks the dice that keep their values.

use super::Session;
use crate::app::play::badges;
use crate::app::play::hold::Hold;
use crate::games::{Push, Request};
use crate::throw::TableDie;

/// What a button does in hold mode.
#[derive(Clone, Copy)]
pub enum Pick {
    /// Moves the cursor by so many badges.
    Move(i32),
    One,
    AllOfValue,
    Hits,
    Invert,
}

impl Session {
    /// `Some` in hold mode.
    pub fn hold(&self) -> Option<&Hold> {
        self.hold.as_ref()
    }

    pub fn is_held(&self, die: &TableDie) -> bool {
        let rolling = self.game.roller.is_rolling();
        self.hold.as_ref().is_some_and(|hold| if rolling { die.held } else { hold.is_held(die.id) })
    }

    /// The id of the die that the cursor is on, while it shows.
    pub fn cursor(&self) -> Option<usize> {
        self.hold.as_ref().filter(|_| !self.game.roller.is_rolling()).map(Hold::cursor)
    }

    /// The cursor is on a badge, and so on every die of a tally's face.
    pub fn is_under_cursor(&self, id: usize) -> bool {
        self.cursor().is_some_and(|cursor| badges::share_a_badge(&self.game, cursor, id))
    }

    pub fn toggle_hold_mode(&mut self) {
        if self.hold.is_some() {
            self.leave_hold_mode();
        } else if self.game.roller.is_rolling() {
            return;
        } else if let Some(hold) = self.new_hold() {
            self.hold = Some(hold);
            self.store_turn();
        } else {
            return self.say("Throw first, then hold the dice to keep");
        }
        self.notices.withdraw_answer();
    }

    pub(super) fn leave_hold_mode(&mut self) {
        if self.hold.take().is_some() {
            self.store_turn();
        }
    }

    /// The game's push or reroll, if the result on the table has one.
    pub fn offered_push(&self) -> Option<&Push> {
        self.game.outcome()?;
        self.game.shown_pool().request()?.rules().push.as_ref()
    }

    /// Throws again the dice that the game's push does.
    pub fn push(&mut self) {
        self.finish_results();
        let (Some(push), Some(hold)) = (self.offered_push(), self.new_hold()) else { return };
        if self.game.current_throw().is_some_and(|it| Some(it.number) == self.game.most_throws()) {
            self.say(format!("{} has been used on this throw", push.name));
        } else if let Some(cause) = self.game.why_no_further_throw() {
            self.say(cause);
        } else if hold.holds_all() {
            self.say("No die is left to throw again");
        } else {
            self.hold = Some(hold);
            self.throw_rest();
        }
    }

    /// It starts with the dice that a game's push keeps. `None` if there is no result.
    fn new_hold(&self) -> Option<Hold> {
        let mut hold = self.hold_on_result(false)?;
        self.offered_push().into_iter().for_each(|push| hold.hold_for(push));
        Some(hold)
    }

    /// With the dice that the rules hold, and with `keep` those that were held for the result.
    pub(super) fn hold_on_result(&self, keep: bool) -> Option<Hold> {
        let outcome = self.game.outcome().filter(|outcome| outcome.total.is_ok())?;
        let rules = self.game.shown_pool().request().map(Request::rules);
        let mut hold = Hold::new(outcome, &self.badges(), keep, rules);
        let push =
            self.offered_push().filter(|it| it.most.is_none() && self.game.has_throws_left());
        push.into_iter().for_each(|push| hold.hold_for(push));
        Some(hold)
    }

    pub fn pick(&mut self, pick: Pick) {
        let badges = self.badges();
        let Some(hold) = &mut self.hold else { return };
        match pick {
            Pick::Move(by) => {
                hold.step(&badges, by);
                let mut dice = self.game.roller.dice().iter();
                if let Some(die) = dice.find(|die| self.is_under_cursor(die.id)) {
                    self.viewpoint.aim_at_die(die);
                }
            }
            Pick::One if hold.is_cursor_fixed() => {
                let verb = if hold.is_held(hold.cursor()) { "hold" } else { "throw" };
                return self.say(format!("The rules {verb} this die"));
            }
            Pick::One => hold.toggle_one(&badges),
            Pick::AllOfValue => hold.toggle_value(),
            Pick::Hits => hold.toggle_hits(),
            Pick::Invert => hold.invert(),
        }
        self.store_turn();
        self.notices.withdraw_answer();
    }
}

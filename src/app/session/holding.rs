//! Hold mode, in which the player picks the dice that keep their values.

use super::Session;
use crate::play::badges::{Badge, share_a_badge};
use crate::play::hold::Hold;
use crate::play::throw::Throw;
use crate::throw::TableDie;

impl Session {
    /// In hold mode, and in a turn that the player has stepped out of.
    pub fn hold(&self) -> Option<&Hold> {
        self.hold.as_ref()
    }

    pub fn is_in_hold_mode(&self) -> bool {
        self.is_in_hold_mode
    }

    /// Whether the chosen roll is in the middle of a turn, which A carries on with.
    pub fn is_in_a_turn(&self) -> bool {
        let thrown = self.table.throw.as_ref();
        self.hold.is_some() && thrown.is_some_and(|throw| throw.name == self.sheet.roll_name())
    }

    pub fn is_held(&self, die: &TableDie) -> bool {
        let is_held = |hold: &Hold| if self.is_rolling() { die.held } else { hold.is_held(die.id) };
        self.hold.as_ref().is_some_and(is_held)
    }

    /// The hold, while the player can change it.
    pub fn choices(&self) -> Option<&Hold> {
        self.hold
            .as_ref()
            .filter(|it| self.is_in_hold_mode && !self.is_rolling() && it.has_choices())
    }

    /// The cursor is on a badge, and so on every die of a tally's face.
    pub fn is_under_cursor(&self, id: usize) -> bool {
        self.choices().is_some_and(|hold| share_a_badge(&self.table, hold.cursor(), id))
    }

    /// What the game calls a further throw of the result, if it has a word for it.
    pub fn push_name(&self) -> Option<&str> {
        Some(&self.table.throw.as_ref()?.request.rules().push.as_ref()?.name)
    }

    /// Whether some dice of the result can be thrown again while others stay, or be pushed.
    pub fn can_hold(&self) -> bool {
        let scores = self.table.outcome().map_or(0, |outcome| outcome.evaluation.scores().len());
        let has_choice = scores > 1 || self.push_name().is_some() || self.hold.is_some();
        let is_open = |hold: Hold| hold.has_choices() || !hold.holds_all();
        has_choice
            && self.table.report().is_some()
            && self.hold_on_result(false).is_some_and(is_open)
    }

    /// Enters hold mode. Where the rules choose the dice, it throws them at once.
    pub fn hold_or_push(&mut self) -> Result<(), String> {
        self.hold = self.hold.take().or_else(|| self.hold_on_result(false));
        self.is_in_hold_mode = self.hold.is_some();
        self.store_turn();
        if self.choices().is_none() { self.throw_rest() } else { Ok(()) }
    }

    /// A turn goes on, with its holds.
    pub fn leave_hold_mode(&mut self) {
        self.is_in_hold_mode = false;
        self.hold.take_if(|_| !self.table.throw.as_ref().is_some_and(Throw::is_turn));
        self.store_turn();
    }

    /// For a new result. Hold mode outlasts a throw, a turn starts it, and the last throw ends it.
    pub(super) fn carry_on_holding(&mut self) {
        let is_turn = self.table.throw.as_ref().is_some_and(Throw::is_turn);
        self.hold = self.hold_on_result(true).filter(|_| is_turn || self.is_in_hold_mode);
        self.is_in_hold_mode = self.hold.is_some();
    }

    /// With the dice that the rules hold, and with `keep` those that were held for the result.
    /// `None` if there is no result, or it allows no further throw.
    pub(super) fn hold_on_result(&self, keep: bool) -> Option<Hold> {
        let outcome = self.table.outcome().filter(|outcome| outcome.total.is_ok())?;
        let throw =
            self.table.throw.as_ref().filter(|it| it.has_throws_left() && !self.is_scored())?;
        Some(Hold::new(outcome, &self.badges(), keep, &throw.request))
    }

    /// Changes which dice are held, or moves the cursor among their badges.
    pub fn pick(&mut self, change: impl FnOnce(&mut Hold, &[Badge])) {
        let badges = self.badges();
        let Some(hold) = &mut self.hold else { return };
        change(hold, &badges);
        let mut dice = self.table.roller.dice().iter();
        if let Some(die) = dice.find(|die| self.is_under_cursor(die.id)) {
            self.viewpoint.aim_at_die(die);
        }
        self.store_turn();
    }
}

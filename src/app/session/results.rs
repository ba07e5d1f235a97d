//! From dice at rest to a result on screen, on the console and in the history.
//!
//! A game's scripts may be slow, so the host runs them. Results wait in a queue for their rulings,
//! which keeps the history in the order of the throws.

use super::Session;
use crate::app::effect::{Effect, Event};
use crate::games::{Request, RollKind, Ruling, Turn};
use crate::notation::{Evaluation, Sides};
use crate::play::throw::Throw;
use crate::play::{fortune, record::record};
use crate::render::Flourish;
use crate::report::Report;
use crate::store::Record;
use crate::throw::Outcome;

/// Why there is a result to report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Thrown,
    /// It corrects the result before it.
    Amended,
    /// It is from the last run, and so already in the history.
    Resumed,
}

/// A throw that has a total, and awaits its ruling.
pub struct Pending {
    occasion: Occasion,
    serial: u64,
    /// As in [`StoredTurn`](crate::store::StoredTurn).
    count: u64,
    throw: Throw,
    outcome: Outcome,
    /// The outcome's dice, with any amendment.
    dice: Evaluation,
}

impl Session {
    /// Adds to the result on the table, whichever roll is next.
    pub fn amend(&mut self, by: i32) -> Result<(), String> {
        self.table.throw.iter_mut().try_for_each(|throw| throw.amend(by))?;
        self.conclude(Occasion::Amended);
        Ok(())
    }

    /// Whether there is a result, and its total is a sum that a number can be added to.
    pub fn can_amend(&self) -> bool {
        let is_sum = |throw: &Throw| {
            let mut terms = throw.roll.terms().iter();
            !throw.is_turn()
                && terms.all(|term| term.own_faces.is_none() && term.sides != Sides::Coin)
        };
        self.table.report().is_some() && self.table.throw.as_ref().is_some_and(is_sum)
    }

    /// Asks for the ruling on the result on the table.
    pub(super) fn conclude(&mut self, occasion: Occasion) {
        let outcome = self.table.outcome().filter(|outcome| outcome.total.is_ok()).cloned();
        let Some((throw, outcome)) = self.table.throw.clone().zip(outcome) else { return };
        let dice = outcome.evaluation.under(&throw.roll);
        let held = outcome.held().collect();
        let turn = Turn { throws: throw.number, held, earlier: throw.earlier.clone() };
        self.effects.push(Effect::Judge((throw.judged(), dice.clone(), turn).into()));
        let (serial, count) = (self.table.serial(), self.turn.count);
        self.pending.push_back(Pending { occasion, serial, count, throw, outcome, dice });
    }

    /// Takes the ruling that was asked for first. Without one, the dice speak for themselves.
    pub fn take_ruling(&mut self, ruling: Option<Ruling>) {
        let Some(Pending { occasion, serial, count, throw, outcome, dice }) =
            self.pending.pop_front()
        else {
            return;
        };
        let total = dice.total().unwrap_or(0);
        let ruling = ruling.unwrap_or(Ruling { total, ..Ruling::default() });
        if let Some(fault) = &ruling.fault {
            self.notices.answer(format!("No verdict: {fault}"));
        }
        let report = Report::of(&dice, &throw.request, ruling);
        if occasion == Occasion::Thrown {
            self.emit(Event::Result(report.line(&dice, outcome.rigged, str::to_owned)));
        }
        if occasion != Occasion::Resumed {
            let record = record(&throw, (&outcome, &dice), &report, self.settings.colours);
            let amends = occasion == Occasion::Amended;
            self.effects.push(Effect::Append(Record { amends, count, ..record }.into()));
        }
        if serial == self.table.serial() {
            self.show(report, occasion);
        }
    }

    fn show(&mut self, report: Report, occasion: Occasion) {
        let Some(throw) = &mut self.table.throw else { return };
        let damage = (throw.request.kind() == RollKind::Damage).then_some(report.total);
        throw.report = Some(report);
        if !throw.has_throws_left() {
            (self.hold, self.is_in_hold_mode) = (None, false);
        }
        if occasion != Occasion::Resumed {
            self.store_turn();
            if damage.is_some() && self.sheet.request().is_ok_and(Request::has_game) {
                self.change_carried(|carried| carried.damage = damage);
            }
        }
        if let Some((fortune, dice)) =
            fortune::of(&self.table).filter(|_| occasion == Occasion::Thrown)
        {
            self.flourish = Some(Flourish { fortune, dice, progress: 0.0 });
            self.emit(Event::Chime(fortune));
        }
    }
}

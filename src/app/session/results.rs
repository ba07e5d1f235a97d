//! From dice at rest to a result on screen, on the console and in the history.
//!
//! A game's scripts may be slow, so the host runs them. Results wait in a queue for their rulings,
//! which keeps the history in the order of the throws.

use super::Session;
use crate::app::effect::{Effect, Event};
use crate::games::{Request, RollKind, Ruling};
use crate::notation::{Evaluation, Sides};
use crate::play::throw::Throw;
use crate::play::{fortune, record::record};
use crate::render::Flourish;
use crate::report::Report;
use crate::sheets::PlayersEdit;
use crate::store::{Record, StoredTurn};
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
    /// As the card is to have it.
    turn: StoredTurn,
    /// Its stakes have yet to be settled.
    is_due: bool,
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
                && throw.is_open_to_change()
                && terms.all(|term| term.own_faces.is_none() && term.sides != Sides::Coin)
        };
        self.table.report().is_some() && self.table.throw.as_ref().is_some_and(is_sum)
    }

    /// Asks for the ruling on the result on the table.
    pub(super) fn conclude(&mut self, occasion: Occasion) {
        let outcome = self.table.outcome().filter(|outcome| outcome.total.is_ok()).cloned();
        let Some((throw, outcome)) = self.table.throw.clone().zip(outcome) else { return };
        let dice = outcome.evaluation.under(&throw.roll);
        self.effects
            .push(Effect::Judge((throw.judged(), dice.clone(), throw.turn(&outcome)).into()));
        let (serial, turn) = (self.table.serial(), self.turn_on_table().unwrap_or_default());
        let is_due = occasion != Occasion::Resumed || self.turn.begun.is_some();
        self.pending.push_back(Pending { occasion, serial, turn, is_due, throw, outcome, dice });
    }

    /// Takes the ruling that was asked for first. Without one, the dice speak for themselves.
    pub fn take_ruling(&mut self, ruling: Option<Ruling>) {
        let Some(Pending { occasion, serial, turn, is_due, mut throw, outcome, dice }) =
            self.pending.pop_front()
        else {
            return;
        };
        let total = dice.total().unwrap_or(0);
        let mut ruling = ruling.unwrap_or(Ruling { total, ..Ruling::default() });
        if let Some(fault) = &ruling.fault {
            self.notices.answer(format!("No verdict: {fault}"));
        }
        if throw.stakes.orders_players {
            let order = is_due
                .then(|| self.edit_players("throw for all", PlayersEdit::Order(dice.results())));
            order.and_then(Result::err).into_iter().for_each(|cause| self.notices.answer(cause));
            ruling.verdict = self.order_in_words();
        }
        let (next, count) = (ruling.next.take(), turn.count);
        let report = Report::of(&dice, &throw.request, ruling);
        if occasion == Occasion::Thrown && next.is_none() {
            self.emit(Event::Result(report.line(&dice, outcome.rigged, str::to_owned)));
        }
        if occasion != Occasion::Resumed {
            let record = record(&throw, (&outcome, &dice), &report, self.settings.colours);
            let amends = occasion == Occasion::Amended;
            self.effects.push(Effect::Append(Record { amends, count, ..record }.into()));
        }
        // An amendment that came before this one may have changed counters meanwhile.
        let shown = self.table.throw.as_ref().filter(|_| serial == self.table.serial());
        let is_shown = shown.inspect(|shown| throw.stakes.clone_from(&shown.stakes)).is_some();
        if is_due && let Err(cause) = self.count(&mut throw, &report, turn) {
            self.notices.answer(format!("No counter is changed: {cause}"));
        }
        if is_shown {
            self.table.throw.iter_mut().for_each(|shown| shown.stakes.clone_from(&throw.stakes));
            self.show(report, occasion);
            if let Some((shown, (roll, totals))) = self.table.throw.as_ref().zip(next) {
                self.start(shown.next_of_entry(roll, totals));
            }
        }
    }

    fn show(&mut self, report: Report, occasion: Occasion) {
        let Some(throw) = &mut self.table.throw else { return };
        let damage = (throw.request.kind() == RollKind::Damage).then_some(report.total);
        let is_critical =
            report.verdict.as_ref().is_some_and(|it| throw.request.readies_critical(it));
        // A table or a turn between the hit and its damage leaves that as it is.
        let is_of_a_fight = matches!(throw.request.kind(), RollKind::Check | RollKind::Damage);
        throw.report = Some(report);
        if !throw.has_throws_left() {
            (self.hold, self.is_in_hold_mode) = (None, false);
        }
        if occasion != Occasion::Resumed {
            self.store_turn();
            if damage.is_some() && self.sheet.request().is_ok_and(Request::has_game) {
                self.change_carried(|carried| carried.damage = damage);
            }
            if is_of_a_fight && is_critical != self.sheet.carried().is_critical {
                self.change_carried(|carried| carried.is_critical = is_critical);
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

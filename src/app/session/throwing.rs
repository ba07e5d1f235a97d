//! A throw, from the press of A until its dice rest.

use super::Session;
use super::results::Occasion;
use crate::app::effect::{Effect, Event};
use crate::games::Then;
use crate::notation::Twist;
use crate::play::throw::Throw;
use crate::settings::Lining;
use crate::sheets::SheetId;
use crate::store::StoredTurn;
use crate::throw::{Impact, Material, Options, Rig};

/// A close view follows this many dice in flight. More spread too widely, and are found at rest.
const MOST_FOLLOWED: usize = 3;

impl Session {
    /// That of the chosen roll.
    pub fn next_throw(&self, twist: Option<Twist>) -> Result<Throw, String> {
        let names = [self.sheet.sheet().recorded_name(), self.sheet.roll_name()];
        Throw::new(names, self.sheet.request()?.clone(), twist)
    }

    /// That of a plain press: a critical for the damage that follows a critical hit.
    pub fn usual_twist(&self) -> Option<Twist> {
        Some(Twist::Critical)
            .filter(|&it| self.sheet.carried().is_critical && self.sheet.offers(it))
    }

    /// Throws the chosen roll afresh.
    pub fn throw(&mut self, twist: Option<Twist>) -> Result<(), String> {
        let (mut throw, then, once) =
            (self.next_throw(twist)?, self.sheet.thens(), self.sheet.on_for_once());
        self.sheet.sheet().numbers.check_costs(then.iter().flat_map(Then::always))?;
        throw.stakes.then = then;
        self.start(throw);
        if !once.is_empty() {
            self.change_sheet(|sheet| sheet.switch_off(&once));
        }
        if self.sheet.carried().dice.is_some() {
            self.change_carried(|carried| carried.are_thrown = true);
        }
        Ok(())
    }

    /// The result's throw, if that was of a table or of other dice, which no roll of the sheet
    /// repeats.
    pub fn other_throw(&self) -> Option<&Throw> {
        let (throw, sheet) = (self.table.throw.as_ref()?, self.sheet.sheet());
        let is_typed = throw.name.is_empty() && sheet.id != SheetId::Dice;
        let is_a_table = throw.request.is_of_a_table()
            && throw.name != self.sheet.roll_name()
            && throw.stakes.then.is_empty();
        Some(throw).filter(|_| throw.report.is_some() && (is_typed || is_a_table))
    }

    pub fn repeat_other_throw(&mut self) -> Result<(), String> {
        let Some(Throw { sheet, name, request, .. }) = self.other_throw() else { return Ok(()) };
        self.start(Throw::new([sheet, name], request.clone(), None)?);
        Ok(())
    }

    pub fn start(&mut self, throw: Throw) {
        self.finish_throw();
        self.table.start(throw, self.options(Vec::new()));
        (self.hold, self.is_in_hold_mode) = (None, false);
        self.begin_throw(None);
    }

    /// Throws the dice that are not held.
    pub fn throw_rest(&mut self) -> Result<(), String> {
        if let (Some(hold), Some(outcome), Some(throw)) =
            (&self.hold, self.table.outcome(), &self.table.throw)
        {
            let (held, points) = hold.dice_to_keep(outcome, &throw.judged())?;
            self.sheet
                .sheet()
                .numbers
                .check_costs(throw.stakes.then.iter().flat_map(Then::of_push))?;
            let before = self.table.stored(Some(held.clone()));
            let stakes = self.table.throw.iter_mut().map(|throw| &mut throw.stakes);
            stakes.for_each(|it| it.set_aside = it.set_aside.saturating_add(points));
            self.table.throw_rest(self.options(held));
            self.begin_throw(before);
        }
        Ok(())
    }

    /// Closes the hand on the dice of a throw that has just begun, or opens it.
    pub fn grip(&mut self, is_closed: bool) {
        self.table.roller.grip(is_closed);
    }

    /// Goes to the result of the throw in the air, which a large pool reaches over a few steps.
    pub fn hurry(&mut self) {
        self.is_hurrying = true;
        self.advance_throw();
    }

    /// Plays any throw in the air to its end at once, and records it. Its dice can often be read
    /// before they rest, so a throw that could be dropped would be a free reroll.
    pub fn finish_throw(&mut self) {
        if self.is_rolling() {
            self.table.roller.finish();
            self.end_throw();
        }
    }

    /// As [`Roller::lookahead`](crate::throw::Roller::lookahead).
    pub fn lookahead(&mut self) -> impl FnOnce() + Send {
        self.table.roller.lookahead()
    }

    /// In rig mode, goes on to the next rigged value.
    pub fn cycle_rig(&mut self) {
        let terms = self.sheet.request().map_or(&[][..], |request| request.roll().terms());
        let highest = terms.iter().map(|term| term.sides.highest()).max().unwrap_or(1);
        let rig = self.rig.take().unwrap_or_default().next(highest as i32);
        let is_fair = rig == Rig::Fair;
        self.notices.answer(if is_fair {
            "Throws are fair".into()
        } else {
            format!("Rigged to {rig}")
        });
        self.rig = Some(rig);
    }

    fn options(&self, held: Vec<usize>) -> Options {
        Options { quick: self.settings.quick, rig: self.rig.clone().unwrap_or_default(), held }
    }

    /// `before` is the result that it holds dice of.
    fn begin_throw(&mut self, before: Option<StoredTurn>) {
        (self.is_hurrying, self.has_landed, self.flourish) = (false, false, None);
        self.viewpoint.begin_throw();
        self.store_begun_throw(before);
        if !self.is_rolling() {
            self.end_throw();
        }
    }

    pub(super) fn advance_throw(&mut self) {
        let roller = &mut self.table.roller;
        let was_in_hand = roller.is_in_hand();
        if self.is_hurrying {
            roller.hurry()
        } else {
            roller.step()
        }
        let is_in_hand = roller.is_in_hand();
        if was_in_hand && !is_in_hand {
            self.store_shake();
        }
        let lining = self.settings.look.lining;
        let impacts = self.table.roller.impacts();
        let rumbles =
            !impacts.is_empty() && (is_in_hand || !std::mem::replace(&mut self.has_landed, true));
        let events = impacts.iter().map(|&impact| Event::Impact(muffled(impact, lining)));
        self.effects.extend(events.chain(rumbles.then_some(Event::Rumble)).map(Effect::Emit));
        if self.table.roller.dice().len() <= MOST_FOLLOWED {
            self.aim_at_dice();
        }
        if !self.is_rolling() {
            self.end_throw();
        }
    }

    fn end_throw(&mut self) {
        self.aim_at_dice();
        self.carry_on_holding();
        self.conclude(Occasion::Thrown);
        if let Some(outcome) = self.table.outcome()
            && let Err(error) = outcome.total
        {
            self.emit(Event::Result(format!("{}: {error}", outcome.evaluation.roll())));
            self.notices.answer(error.to_string());
            self.store_turn();
        }
    }
}

/// A lining softens the blows on it.
fn muffled(impact: Impact, lining: Lining) -> Impact {
    let share = match (impact.material, lining) {
        (Material::Wood, Lining::Felt) => 0.35,
        (Material::Wood, Lining::Leather) => 0.6,
        _ => 1.0,
    };
    Impact { strength: impact.strength * share, ..impact }
}

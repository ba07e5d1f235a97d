//! Changes to the open sheet's counters: by hand, by a rest, and by a throw.
//!
//! A throw and its changes are in two files. So that a power cut cannot part them, the turn first
//! reaches the card with the changes as `unsaved`, then the character does, and then the turn
//! without them.

use super::Session;
use crate::app::effect::Effect;
use crate::play::throw::Throw;
use crate::report::Report;
use crate::sheets::{CounterChange, Edit, NumberEdit, Thrown};
use crate::store::StoredTurn;

impl Session {
    pub fn add_to_counter(&mut self, index: usize, by: i64) -> Result<(), String> {
        let numbers = &self.sheet.sheet().numbers;
        let name =
            format!("change {}", numbers.counters.get(index).ok_or("That counter is gone")?.label);
        self.set_counters(&name, numbers.after_adding(index, by), true)
    }

    pub fn rest(&mut self, index: usize) -> Result<(), String> {
        let numbers = &self.sheet.sheet().numbers;
        let (name, changes) = (numbers.rests[index].clone(), numbers.after_rest(index));
        let words =
            Vec::from_iter(changes.iter().map(|change| numbers.in_words(change))).join(", ");
        self.set_counters(&name, changes, false)?;
        self.notices.answer(format!(
            "{name}: {}",
            if words.is_empty() { "nothing to regain" } else { &words }
        ));
        Ok(())
    }

    /// Makes the changes that the last run had noted, unless the file has them.
    pub fn catch_up_counters(&mut self) {
        let (numbers, mut changes) =
            (&self.sheet.sheet().numbers, std::mem::take(&mut self.turn.unsaved));
        changes.retain(|it| {
            numbers.counter(&it.counter).is_some_and(|at| numbers.counters[at].value == it.from)
        });
        self.set_counters("the last throw's changes", changes, false)
            .unwrap_or_else(|it| self.notices.queue(&it));
        self.effects.push(Effect::SaveTurn(self.turn.clone().into()));
    }

    /// Makes the changes of a throw, in place of any that it made before. `turn` is that throw's.
    pub(super) fn count(
        &mut self,
        throw: &mut Throw,
        report: &Report,
        turn: StoredTurn,
    ) -> Result<(), String> {
        if throw.stakes.then.is_empty() || turn.on.as_ref() != Some(&self.sheet.sheet().id) {
            return Ok(());
        }
        let verdict = report.verdict.as_deref().unwrap_or_default();
        let thrown = Thrown { throws: throw.number, total: report.total, verdict };
        let (numbers, stakes) = (&self.sheet.sheet().numbers, &mut throw.stakes);
        let [all, unsaved] = numbers.after_throw(&stakes.then, &thrown, &stakes.changes)?;
        stakes.changes = all;
        let turn = StoredTurn { stakes: stakes.clone(), ..turn };
        let noted = StoredTurn { unsaved: unsaved.clone(), ..turn.clone() };
        self.effects.push(Effect::SaveTurn(noted.into()));
        let outcome = self.set_counters(&change_name(throw), unsaved, false);
        self.effects.push(Effect::SaveTurn(turn.into()));
        outcome
    }

    /// For a change that has been undone. If it was the result's, that no longer shows it.
    pub(super) fn forget_change(&mut self, name: &str) {
        if let Some(throw) = self.table.throw.as_mut().filter(|throw| change_name(throw) == name) {
            throw.stakes.changes.clear();
            self.store_turn();
        }
    }

    fn set_counters(
        &mut self,
        name: &str,
        changes: Vec<CounterChange>,
        is_step: bool,
    ) -> Result<(), String> {
        match changes.is_empty() {
            true => Ok(()),
            false => self.edit(name, Edit::Numbers(NumberEdit::SetValues { changes, is_step })),
        }
    }
}

fn change_name(throw: &Throw) -> String {
    format!("what {} changed", throw.name)
}

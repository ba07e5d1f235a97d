//! Opening a sheet, and choosing and changing its rolls.
//!
//! Nothing chosen or set here touches a result on the table: it is all for the next throw.

use super::Session;
use super::undo::File;
use crate::app::effect::Effect;
use crate::play::open_sheet::OpenSheet;
use crate::play::slots::Variable;
use crate::play::step::{Step, cycle};
use crate::play::tabletop::Phase;
use crate::sheets::{Character, Edit, Selection, Sheet, SheetId};
use crate::store::{Carried, StoredPool};
use crate::text::Subfolder;

/// The choices on older sheets than these are forgotten.
const MOST_REMEMBERED: usize = 64;

impl Session {
    pub fn sheet(&self) -> &OpenSheet {
        &self.sheet
    }

    /// As it was last left, with the numbers that were set on it.
    pub fn as_left(&self, sheet: Sheet) -> Sheet {
        OpenSheet::new(sheet, None, &self.play).sheet().clone()
    }

    /// Clears the table, where the last result would be taken for one of the new sheet's.
    pub fn open(&mut self, sheet: Sheet, file: Option<Character>, roll: Option<&Selection>) {
        self.finish_throw();
        self.sheet = OpenSheet::new(sheet, file, &self.play);
        roll.into_iter().for_each(|roll| self.sheet.select(roll));
        self.changed.clear();
        self.players_file = Err("The plain dice have no players".into());
        self.sheet.sheet().faults.iter().for_each(|fault| self.notices.queue(&fault.to_string()));
        self.viewpoint.reset();
        self.lay_out();
        self.remember_sheet();
    }

    /// Takes a sheet as its file now has it, if it is the open one.
    pub fn reload(&mut self, sheet: Sheet) {
        if sheet.id == self.sheet.sheet().id {
            self.change_sheet(|open| open.replace(sheet));
        }
    }

    pub fn choose_roll(&mut self, index: usize) {
        if index != self.sheet.chosen() {
            self.change_sheet(|sheet| sheet.choose(index));
        }
    }

    /// Chooses the roll so many further on, round the ends.
    pub fn step_roll(&mut self, by: i32) {
        self.choose_roll(cycle(self.sheet.chosen(), by, self.sheet.sheet().rolls.len()));
    }

    pub fn step_slot(&mut self, by: i32) {
        self.sheet.step_slot(by);
    }

    pub fn step_variable(&mut self, variable: Variable, step: Step) -> Result<(), String> {
        if let Some(edit) = self.change_sheet(|sheet| sheet.step(variable, step))? {
            let name = format!("change {}", self.sheet.roll().map_or("", |roll| &roll.name));
            self.edit(&name, edit)?;
        }
        self.sheet.follow(variable);
        Ok(())
    }

    /// Makes the hits of the result, or its misses, the number of dice in the next pool.
    pub fn carry(&mut self, hits: bool) {
        let dice = self.table.dice_to_carry(hits).map(|count| count as i64);
        let (next, count) = (self.pool_leads_to(hits), dice.unwrap_or(0));
        self.change_carried(|it| (it.dice, it.are_thrown) = (dice, false));
        match next {
            Some(roll) => self.choose_roll(roll),
            None => {
                self.notices.answer(format!("The next pool is {count}, on this roll or another"))
            }
        }
    }

    /// The index of the roll that follows the result, with its hits or with its misses.
    pub fn pool_leads_to(&self, hits: bool) -> Option<usize> {
        let is_chosen =
            self.table.throw.as_ref().is_some_and(|it| it.name == self.sheet.roll_name());
        self.sheet.leads_to(hits).filter(|_| is_chosen)
    }

    pub fn change_carried(&mut self, change: impl FnOnce(&mut Carried)) {
        self.change_sheet(|sheet| sheet.carry(change));
    }

    /// Changes the open sheet, and its file if it has one. `name` says how, as in "delete Sword".
    pub fn edit(&mut self, name: &str, edit: Edit) -> Result<(), String> {
        let done = matches!(edit, Edit::DeleteRoll(_) | Edit::DeleteAddOn(_));
        let done = done.then(|| "Deleted".into());
        let change = |session: &mut Self| session.change_sheet(|sheet| sheet.edit(name, &edit));
        self.change_file(File::Character, done.clone(), change)?;
        if let SheetId::Saved { heading, part } = self.sheet.sheet().id.clone() {
            self.effects.push(Effect::EditSaved { heading, part, edit, done });
        }
        Ok(())
    }

    pub fn delete_character(&mut self, file: &str) {
        let id = SheetId::Character(file.into());
        if self.sheet.sheet().id == id {
            self.open(Sheet::plain_dice(), None, None);
        }
        self.play.sheets.retain(|memory| memory.sheet != id);
        self.remember_sheet();
        self.effects.push(Effect::DeleteFile(Subfolder::CHARACTERS.path_of(file)));
    }

    pub(super) fn change_sheet<T>(&mut self, change: impl FnOnce(&mut OpenSheet) -> T) -> T {
        let answer = change(&mut self.sheet);
        if self.table.phase() == Phase::Ready {
            self.lay_out();
        }
        self.remember_sheet();
        answer
    }

    /// Clears the table for the chosen roll's dice.
    pub(super) fn lay_out(&mut self) {
        self.table.lay_out(self.next_throw(self.usual_twist()).ok());
        (self.hold, self.is_in_hold_mode, self.flourish) = (None, false, None);
        self.aim_at_dice();
    }

    fn remember_sheet(&mut self) {
        let memory = self.sheet.memory();
        self.play.is_open = memory.sheet != SheetId::Dice;
        if let Some(pool) = self.sheet.roll().filter(|_| !self.play.is_open) {
            self.effects.extend(StoredPool::of_own(pool).map(Effect::SavePool));
        }
        self.play.sheets.retain(|other| other.sheet != memory.sheet);
        self.play.sheets.insert(0, memory.into());
        self.play.sheets.truncate(MOST_REMEMBERED);
        self.effects.push(Effect::SavePlay(self.play.clone()));
    }
}

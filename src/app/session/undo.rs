//! One undo for both files of the open sheet: its character, and its game's players.

use super::Session;
use crate::app::effect::Effect;
use crate::play::open_sheet::OpenSheet;
use crate::sheets::Document;

#[derive(Clone, Copy, PartialEq)]
pub enum File {
    Character,
    Players,
}

impl Session {
    /// The name of the one that undo would take back.
    pub fn last_change(&self) -> Option<&str> {
        self.document(*self.changed.last()?)?.last_change()
    }

    pub fn undo(&mut self) -> Result<(), String> {
        let name = self.last_change().ok_or("There is nothing to undo")?.to_owned();
        let throw = self.turn.count;
        match self.changed.last() {
            Some(File::Players) => self.change_players(|file| file.undo(throw))?,
            _ => self.change_file(File::Character, None, |it| it.change_sheet(OpenSheet::undo))?,
        }
        self.forget_change(&name);
        self.notices.answer(format!("Undone: {name}"));
        Ok(())
    }

    /// Saves whatever `change` does to the file. `done` is said once the card has that.
    pub(super) fn change_file<T>(
        &mut self,
        file: File,
        done: Option<String>,
        change: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let before = self.document(file).map(|it| (it.text(), it.depth));
        let answer = change(self);
        let Some(((old, old_depth), now)) = before.zip(self.document(file)) else { return answer };
        let (path, new, depth) = (now.source.name.clone(), now.text(), now.depth);
        if (&new, depth) == (&old, old_depth) {
            return answer;
        }
        // A further step of a change that is there already makes that the latest.
        if let Some(last) = self.changed.iter().rposition(|&it| it == file && depth <= old_depth) {
            self.changed.remove(last);
        }
        self.changed.extend((depth >= old_depth).then_some(file));
        if file == File::Players || self.sheet.is_editable() {
            self.effects.push(Effect::SaveFile { path, old, new, done });
        }
        answer
    }

    fn document(&self, file: File) -> Option<&Document> {
        match file {
            File::Character => Some(&self.sheet.file()?.document),
            File::Players => Some(&self.players_file.as_ref().ok()?.document),
        }
    }
}

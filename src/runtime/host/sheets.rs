//! Lists, opens, makes and saves the files of sheets, players and tables.

use super::Host;
use crate::app::{Catalogue, Listed, OpenTable, Session};
use crate::sheets::{Character, Document, Selection, Sheet, SheetId};
use crate::text::{self, Subfolder, counted};

/// The files that a step reads for the list of sheets.
const SUMMARIES_A_STEP: usize = 24;

impl Host {
    /// Opens a sheet, with the players of its game.
    pub fn open(
        &self,
        session: &mut Session,
        (sheet, file): (Sheet, Option<Character>),
        roll: Option<&Selection>,
    ) {
        let players = matches!(sheet.id, SheetId::Game(_) | SheetId::Character(_))
            .then(|| self.store.players(&sheet.game));
        session.open(sheet, file, roll);
        if let Some(players) = players {
            session.players_file = players.inspect_err(|cause| session.notices.queue(cause));
        }
    }

    /// A picture that is made from lent files does not complain of them.
    pub(super) fn save(
        &mut self,
        path: &str,
        old: Option<String>,
        new: String,
        done: Option<String>,
    ) {
        let receipt = self.store.set_document(path, old, Some(new));
        if !self.store.is_lent() || done.is_some() {
            self.confirm(receipt, done, format!("{} is not saved", subject(path)));
        }
    }

    pub(super) fn read_table(&self, session: &mut Session, file: String) -> Result<(), String> {
        session.open_table = None;
        let text =
            text::normalised(&self.store.documents().text(&Subfolder::TABLES.path_of(&file))?);
        let die = self.store.table_request(&file).map(|request| request.roll().to_string());
        let die =
            die.map_err(|it| it.replace(&format!("{} ", Subfolder::TABLES.path_of(&file)), ""));
        session.open_table =
            Some(OpenTable { file, lines: text.lines().map(String::from).collect(), die });
        Ok(())
    }

    pub(super) fn create_character(
        &mut self,
        session: &mut Session,
        name: &str,
        like: Option<SheetId>,
    ) -> Result<(), String> {
        let like = like.map(|id| self.store.sheet(&id)).transpose()?;
        let text = Character::new_file(name, like.map(|it| session.as_left(it.0)).as_ref());
        let file = self.store.documents().free_name(Subfolder::CHARACTERS, name, "toml");
        Document::check_size(&text)?;
        let character = Character::read(&file, &text, self.store.games());
        let character = character.map_err(|error| error.cause().to_owned())?;
        self.save(&Subfolder::CHARACTERS.path_of(&file), None, text, None);
        self.finish(session);
        self.open(session, (character.sheet().clone(), Some(character)), None);
        Ok(())
    }

    pub(super) fn list_sheets(&mut self, session: &mut Session) {
        let characters =
            self.store.documents().files(Subfolder::CHARACTERS).into_iter().map(SheetId::Character);
        let ids = characters.chain(self.store.games().ids().into_iter().map(SheetId::Game));
        let sheets = ids.map(|id| Listed { id, summary: None }).collect();
        session.catalogue = Some(Catalogue { sheets, saved: None, strays: self.store.strays() });
        self.summarise(session);
    }

    /// Reads the next few files for the list of sheets. Gives whether there were any.
    pub(super) fn summarise(&mut self, session: &mut Session) -> bool {
        let Some(Catalogue { sheets, saved, .. }) = &mut session.catalogue else { return false };
        let most = if self.is_real_time { SUMMARIES_A_STEP } else { usize::MAX };
        let mut has_read = false;
        if saved.is_none() {
            let store = &self.store;
            *saved =
                if self.is_real_time { store.poll_saved() } else { Some(store.saved()) }.cloned();
            (has_read, self.watch) = (saved.is_some(), self.watch.max(1));
        }
        for listed in sheets.iter_mut().filter(|listed| listed.summary.is_none()).take(most) {
            listed.summary = Some(self.store.sheet(&listed.id).map(|(sheet, file)| {
                let game = Some(&sheet.game.name).filter(|name| file.is_some() && !name.is_empty());
                let detail = game.cloned().unwrap_or_else(|| counted(sheet.rolls.len(), "roll"));
                [sheet.name, detail]
            }));
            (has_read, self.watch) = (true, self.watch.max(1));
        }
        has_read
    }
}

/// What the file at `path` is to the player.
pub fn subject(path: &str) -> &'static str {
    match path.split('/').next() {
        Some("players") => "The list of players",
        Some("tables") => "The table",
        _ => "The character",
    }
}

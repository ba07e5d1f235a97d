//! The files in `tables/`. One is opened as a game, whose rolls are it and the tables that it names.

use std::path::{self, Path};
use std::sync::Arc;

use super::Store;
use crate::games::{self, GameFile, GameRoll, Request, Source, StoredRequest, spelling};
use crate::text::{self, Listing, Subfolder, table_stem};

/// Before a table's file, it makes the ID of a game.
const PREFIX: &str = "table:";
/// Those that one leads to, with itself.
const MOST_TABLES: usize = 40;

pub fn table_id(file: &str) -> String {
    format!("{PREFIX}{file}")
}

impl Store {
    /// A game by its ID or its path, or a table by its [`table_id`].
    pub(crate) fn game(&self, id: &str) -> Result<Arc<GameFile>, String> {
        match id.strip_prefix(PREFIX) {
            Some(file) => self.table(file).map(Arc::new),
            None => self.games.open(id).map_err(|error| error.to_string()),
        }
    }

    /// The request that a record names, as its game's file has it now.
    pub(crate) fn request(&self, stored: &StoredRequest) -> Result<Request, String> {
        Request::of_stored(&self.game(&stored.id)?, stored).map_err(|error| error.to_string())
    }

    pub(crate) fn table_request(&self, file: &str) -> Result<Request, String> {
        self.request(&StoredRequest { id: table_id(file), ..StoredRequest::default() })
    }

    /// The file of a table, by its name or by its path.
    pub(crate) fn find_table(&self, name: &str) -> Result<String, String> {
        let files = self.documents.files(Subfolder::TABLES);
        if name.contains(path::is_separator)
            || table_stem(name).is_some() && Path::new(name).exists()
        {
            let whole = path::absolute(name).map_err(|it| format!("cannot read {name}: {it}"))?;
            return Ok(whole.to_string_lossy().into());
        }
        named(&files, name).cloned().ok_or_else(|| {
            let others = if files.is_empty() {
                "put one in tables/".into()
            } else {
                format!("one of {}", files.join(", "))
            };
            format!("there is no table {:?}; give a file, or {others}", text::abridge(name, 80))
        })
    }

    /// `file` is its name in `tables/`, or else its whole path.
    fn table(&self, file: &str) -> Result<GameFile, String> {
        let folder = Path::new(file).parent().unwrap_or(Path::new(""));
        let beside: Vec<String> = match folder.is_absolute() {
            true => {
                let files = Listing::of(folder, Subfolder::TABLES.itself()).files.into_iter();
                files.map(|(name, _)| folder.join(name).to_string_lossy().into()).collect()
            }
            false => self.documents.files(Subfolder::TABLES),
        };
        let (mut wanted, mut rolls) = (vec![file], Vec::<Arc<GameRoll>>::new());
        while let Some(&next) = wanted.get(rolls.len()) {
            let path = Subfolder::TABLES.path_of(next);
            let source = Source::new(&path, &self.documents.text(&path)?);
            let roll = GameRoll::of_table(stem(next), &source).map_err(|it| it.to_string())?;
            let links = roll.table.rows.iter().flat_map(|row| games::links(&row.text));
            for other in links.filter_map(|name| named(&beside, name)) {
                if wanted.iter().all(|it| spelling(stem(it)) != spelling(stem(other))) {
                    wanted.push(other);
                }
            }
            if wanted.len() > MOST_TABLES {
                return Err(format!("{file} leads to more than {MOST_TABLES} tables"));
            }
            rolls.push(roll.into());
        }
        let game = GameFile::of_tables(&table_id(file), rolls);
        games::check_entries(&game).map(|()| game).map_err(|error| error.to_string())
    }
}

fn stem(file: &str) -> &str {
    let name = file.rsplit(path::is_separator).next().unwrap_or(file);
    table_stem(name).unwrap_or(name)
}

fn named<'a>(files: &'a [String], name: &str) -> Option<&'a String> {
    let (exact, wanted) = (files.iter().find(|file| *file == name), spelling(stem(name)));
    exact.or_else(|| files.iter().find(|file| spelling(stem(file)) == wanted))
}

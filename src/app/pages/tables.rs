//! The player's tables, to throw one, and the lines of one, to change them.

use super::keyboard::{Keyboard, Purpose};
use super::list::{Entries, Entry, List};
use super::page::{Outcome, back, close, open, replace};
use crate::app::effect::{Effect, OpenTable};
use crate::app::session::Session;
use crate::sheets::Document;
use crate::text::{self, Subfolder, capitalised};
use crate::ui::{Icon, Row};

pub fn page(session: &Session) -> List {
    let mut list = List::new("tables", "Tables", |session| {
        let table = |index: usize| {
            let file = session.tables[index].clone();
            let name =
                text::label_of(&text::table_stem(&file).unwrap_or(&file).replace('-', " "), None);
            let (edited, path) = (file.clone(), Subfolder::TABLES.path_of(&file));
            let entry = Entry::new(Icon::List, &name, "").on("Throw", move |session| {
                session.effects.push(Effect::ThrowTable(file.clone()));
                close()
            });
            let edit = move |session: &mut Session| {
                session.effects.push(Effect::ReadTable(edited.clone()));
                open(lines_page(&name))
            };
            entry.on("Edit", edit).on_delete(move |session| {
                session.effects.push(Effect::DeleteFile(path.clone()));
                Ok(())
            })
        };
        let new = Entry::new(Icon::Plus, "New table", "").on_choose(|_| {
            open(Keyboard::new(Purpose::Name, "Name the table", "", |session, name| {
                session.effects.push(Effect::CreateTable(name.into()));
                replace(lines_page(name))
            }))
        });
        let new = new.noting("Or put a .txt, .md or .csv file in tables/ on the card");
        Entries::lazy(session.tables.len(), table).then(Entries::of([new]))
    });
    list.fetch = |session| session.effects.push(Effect::ListTables);
    let last = session.table().throw.as_ref().and_then(|throw| throw.request.stored());
    let is_last =
        |file: &String| last.as_ref().is_some_and(|it| it.id == crate::store::table_id(file));
    list.cursor = session.tables.iter().position(is_last).unwrap_or(0);
    list
}

fn lines_page(name: &str) -> List {
    List::new("edit table", name, |session| {
        let Some(OpenTable { lines, die, .. }) = &session.open_table else {
            return Entries::of([]);
        };
        let note = die
            .as_ref()
            .map_or_else(|fault| capitalised(fault), |die| format!("Thrown with {die}"));
        let add = Entry::new(Icon::Plus, "Add an entry", "Such as: 2d4 goblins").noting(&note);
        let count = lines.len();
        Entries::of([add.on_choose(move |_| retype(count, ""))]).then(Entries::lazy(
            count,
            move |index| {
                let line = lines[index].clone();
                Entry::from(Row { lead: (index + 1).to_string(), ..Row::of(&line, "") })
                    .noting(&note)
                    .on("Change", move |_| retype(index, &line))
                    .on_delete(move |session| set_line(session, index, None))
            },
        ))
    })
}

fn retype(index: usize, old: &str) -> Outcome {
    open(Keyboard::new(Purpose::Line, format!("Line {}", index + 1), old, move |session, line| {
        set_line(session, index, Some(line)).and(back())
    }))
}

/// One past the last is added.
fn set_line(session: &mut Session, index: usize, line: Option<&str>) -> Result<(), String> {
    let Some(OpenTable { file, lines, .. }) = &session.open_table else { return Ok(()) };
    let mut changed = lines.clone();
    changed.splice(index..lines.len().min(index + 1), line.map(String::from));
    let [old, new] =
        [lines, &changed].map(|lines| lines.iter().map(|it| format!("{it}\n")).collect::<String>());
    Document::check_size(&new)?;
    let path = Subfolder::TABLES.path_of(file);
    session
        .effects
        .extend([Effect::SaveFile { path, old, new, done: None }, Effect::ReadTable(file.clone())]);
    Ok(())
}

//! All that there is to play: the plain dice, the characters, the saved rolls and the games.

use super::editor::{new_character, sheet_page};
use super::list::{Entries, Entry, List};
use super::page::{Outcome, close, open, replace_all};
use crate::app::effect::{Effect, Listed};
use crate::app::session::Session;
use crate::sheets::SheetId;
use crate::store::SavedRolls;
use crate::text::{capitalised, counted};
use crate::ui::Icon;

pub const TITLE: &str = "Games, characters, saved rolls";

pub fn page() -> List {
    listing("games", TITLE, entries)
}

fn listing(name: &'static str, title: &str, entries: fn(&Session) -> Entries) -> List {
    let mut list = List::new(name, title, entries);
    list.fetch = |session| session.effects.push(Effect::ListSheets);
    list
}

fn entries(session: &Session) -> Entries<'_> {
    let Some(catalogue) = &session.catalogue else { return Entries::of([]) };
    let new = Entry::new(Icon::Plus, "New character", "Your own rolls, by name")
        .on_choose(|_| open(listing("new character", "New character", templates)));
    let dice = Entry::new(Icon::Die, "Plain dice", "For any game").on("Play", play(SheetId::Dice));
    let saved = match &catalogue.saved {
        Some(rolls) => saved(rolls),
        None => Entries::of([Entry::new(Icon::List, "Saved rolls", "Reading…")]),
    };
    let strays = catalogue.strays.iter().map(|stray| {
        Entry::new(Icon::List, &stray.path, "Not read").noting(capitalised(&stray.cause))
    });
    Entries::of([dice].into_iter().chain(listed(session, false, sheet)).chain([new]))
        .then(saved)
        .then(Entries::of(listed(session, true, sheet).chain(strays)))
}

fn saved(rolls: &SavedRolls) -> Entries<'_> {
    Entries::lazy(rolls.sheets().count(), |index| {
        let Some((id, name, count)) = rolls.summary(index) else { return Entry::default() };
        let detail = counted(count, "saved roll");
        Entry::new(Icon::List, name, detail).on("Play", play(id.clone())).on("Edit", edit(id))
    })
}

/// The games, or else the characters. `uses` is not asked of one that cannot be read.
fn listed(
    session: &Session,
    games: bool,
    uses: fn(Entry, &SheetId) -> Entry,
) -> impl Iterator<Item = Entry> {
    let all = session.catalogue.iter().flat_map(|catalogue| &catalogue.sheets);
    all.filter_map(move |Listed { id, summary }| {
        let (icon, file) = match id {
            SheetId::Game(id) if games => (Icon::Book, id),
            SheetId::Character(file) if !games => (Icon::Person, file),
            _ => return None,
        };
        let entry = match summary.clone().unwrap_or(Ok([file.clone(), String::new()])) {
            Ok([name, _]) if *id == session.sheet().sheet().id => {
                uses(Entry::new(icon, name, "Open now"), id)
            }
            Ok([name, detail]) => uses(Entry::new(icon, name, detail), id),
            Err(cause) => Entry::new(icon, file, "Cannot be read")
                .on("Why", move |_| Err(format!("Cannot play: {cause}"))),
        };
        let file = file.clone();
        let delete = move |session: &mut Session| {
            session.delete_character(&file);
            Ok(())
        };
        Some(if games { entry } else { entry.on_delete(delete) })
    })
}

fn sheet(entry: Entry, id: &SheetId) -> Entry {
    let (entry, id) = (entry.on("Play", play(id.clone())), id.clone());
    match id {
        SheetId::Game(_) => entry.on("Make a character", move |session| character_of(session, &id)),
        _ => entry.on("Edit", edit(id)),
    }
}

/// What a new character can start from.
fn templates(session: &Session) -> Entries<'_> {
    let blank = Entry::new(Icon::Plus, "From nothing", "You type the rolls");
    let first = [blank.on_choose(|_| new_character(None)), Entry::heading("Of a game")];
    Entries::of(first.into_iter().chain(listed(session, true, |entry, id| {
        let id = id.clone();
        entry.on_choose(move |session| character_of(session, &id))
    })))
}

fn character_of(session: &Session, game: &SheetId) -> Outcome {
    let listed = session.catalogue.iter().flat_map(|it| &it.sheets).find(|it| it.id == *game);
    let name =
        listed.and_then(|it| it.summary.as_ref()?.as_ref().ok()).map_or("", |[name, _]| name);
    new_character(Some((game.clone(), name)))
}

fn play(id: SheetId) -> impl Fn(&mut Session) -> Outcome {
    move |session| {
        if session.sheet().sheet().id != id {
            session.effects.push(Effect::Open(id.clone()));
        }
        close()
    }
}

fn edit(id: SheetId) -> impl Fn(&mut Session) -> Outcome {
    let play = play(id);
    move |session| play(session).and(replace_all(sheet_page()))
}

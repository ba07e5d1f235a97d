//! The pages that change the open sheet: a character, or a heading of the saved rolls.

mod add_ons;
mod roll;
mod stats;

use super::keyboard::{Keyboard, Purpose};
use super::list::{Entries, Entry, List};
use super::page::{Outcome, back, open, replace, replace_all, stay};
use crate::app::effect::Effect;
use crate::app::session::Session;
use crate::sheets::{Edit, NewDice, Sheet, SheetId};
use crate::store::Carried;
use crate::ui::Icon;

pub use stats::{TITLE as STATS, page as stats_page};

pub fn sheet_page() -> List {
    let mut list = List::new("edit sheet", "Edit", entries);
    list.remark = "Saved as you go".into();
    // Each roll shows its own numbers, in place of any from earlier results.
    list.fetch = |session| session.change_carried(|carried| *carried = Carried::default());
    list
}

fn entries(session: &Session) -> Entries<'_> {
    let (open_sheet, sheet) = (session.sheet(), session.sheet().sheet());
    let mut first = vec![Entry::new(Icon::Plus, "Add a roll", "").on_choose(|it| add_roll(it))];
    let mut last = Vec::new();
    if open_sheet.file().is_some() {
        first.push(Entry::new(Icon::Person, "Name", &sheet.name).on_choose(rename));
        first.push(undo(session));
        let stats = Entry::new(Icon::Sliders, STATS, "").on("Open", |_| open(stats_page()));
        // With a template, they are most of the character.
        if sheet.has_template { first.insert(0, stats) } else { last.push(stats) }
    }
    first.push(Entry::heading(format!("Rolls of {}", sheet.name)));
    let rolls = Entries::lazy(sheet.own_rolls, |index| {
        let roll = &sheet.rolls[index];
        let deletion = format!("delete {}", roll.name);
        Entry::new(Icon::Die, &roll.name, roll.dice.in_words())
            .on("Change", move |session| {
                session.choose_roll(index);
                open(roll::page())
            })
            .on_delete(move |session| session.edit(&deletion, Edit::DeleteRoll(index)))
    });
    Entries::of(first).then(rolls).then(Entries::of(last))
}

pub fn undo(session: &Session) -> Entry {
    let last = session.last_change().unwrap_or("nothing yet");
    Entry::new(Icon::Clock, "Undo", last).on_choose(|session| session.undo().and(stay()))
}

fn rename(session: &mut Session) -> Outcome {
    let old = &session.sheet().sheet().name;
    open(Keyboard::new(Purpose::Name, "Rename the character", old, |session, name| {
        session.edit("rename the character", Edit::Rename(name.into())).and(back())
    }))
}

/// Asks for a name, and ends on the page of a character of the game `like`.
pub fn new_character(like: Option<(SheetId, &str)>) -> Outcome {
    let title = like
        .as_ref()
        .map_or("Name the character".into(), |it| format!("{}: name the character", it.1));
    let like = like.map(|it| it.0);
    open(Keyboard::new(Purpose::Name, title, "", move |session, name| {
        session.effects.push(Effect::CreateCharacter { name: name.into(), like: like.clone() });
        replace_all(List::new("edit sheet", "Edit", |session| {
            match session.sheet().sheet().has_template {
                true => stats::entries(session),
                false => entries(session),
            }
        }))
    }))
}

/// Asks for the dice of a new roll, then for its name, and ends on its page.
pub fn add_roll(session: &Session) -> Outcome {
    let typed = || {
        Keyboard::new(Purpose::Roll, "Dice of the new roll", "", |_, dice| {
            name_new_roll("", NewDice::Own(dice.into()))
        })
    };
    let game = Sheet::of_game(&session.sheet().sheet().game);
    if game.rolls.is_empty() {
        return open(typed());
    }
    open(List::new("add roll", "Add a roll", move |_| {
        let own = Entry::new(Icon::Keyboard, "Type the dice", "Such as 1d8+3");
        let first = [own.on_choose(move |_| replace(typed())), Entry::heading(&game.name)];
        let rolls = game.rolls.iter().enumerate().map(|(index, roll)| {
            let name = roll.name.clone();
            Entry::new(Icon::Die, &roll.name, roll.dice.in_words())
                .on_choose(move |_| name_new_roll(&name, NewDice::Game(index)))
        });
        Entries::of(first.into_iter().chain(rolls))
    }))
}

fn name_new_roll(usual: &str, dice: NewDice) -> Outcome {
    replace(Keyboard::new(Purpose::Name, "Name the roll", usual, move |session, name| {
        let count = session.sheet().sheet().own_rolls;
        let edit = Edit::AddRoll { name: name.into(), dice: dice.clone() };
        session.edit(&format!("add {name}"), edit)?;
        session.choose_roll(count);
        replace(roll::page())
    }))
}

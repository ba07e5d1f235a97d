//! The list that Start opens. It starts the same for every sheet.

use super::keyboard::{Keyboard, Purpose};
use super::list::{Entries, Entry, List};
use super::page::{Outcome, close, open, replace_all};
use super::{
    counters, editor, fairness, history, more_dice, odds, rolls, scorecard, settings, sheets,
    tables, tally,
};
use crate::app::effect::{Effect, Event};
use crate::app::session::Session;
use crate::app::session::viewpoint::CameraMode;
use crate::sheets::{Edit, NewDice, SheetId};
use crate::store::OWN_ROLLS;
use crate::text::with_minus;
use crate::ui::Icon;

/// `help` makes that page, from the keymap.
pub fn page(help: fn() -> List) -> List {
    let mut list = List::new("menu", "Glass Dice", move |session| {
        let entry = |icon, label, detail, act: fn(&mut Session) -> Outcome| {
            Entry::new(icon, label, detail).on("Open", act)
        };
        let name = &session.sheet().sheet().name;
        let always = [
            entry(Icon::Book, sheets::TITLE, &name[..], |_| open(sheets::page())),
            entry(Icon::Grid, "All rolls", "Those of this sheet", |it| open(rolls::page(it))),
            entry(Icon::Die, "Other dice", "A coin, a d30, or any notation", |_| {
                open(more_dice::page())
            }),
            keeping(session),
            entry(
                Icon::Clock,
                "History",
                "Past results, to throw again",
                |_| open(history::page()),
            ),
            entry(Icon::Bars, "Odds", "Of the chosen roll", |session| odds::open_page(session)),
            entry(Icon::Equal, "Fairness", "Every face rolled so far", |it| {
                open(fairness::Fairness::new(it))
            }),
            entry(Icon::Camera, "Camera", "Orbit, tilt and zoom", |session| {
                session.camera_mode = Some(CameraMode::default());
                close()
            }),
            entry(Icon::Sliders, "Settings", "Dice, table and sound", |_| open(settings::page())),
            Entry::new(Icon::List, "Help", "Every button").on("Open", move |_| open(help())),
            Entry::new(Icon::Ticked, "Save and quit", "").on("Quit", |session| {
                session.emit(Event::Quit);
                close()
            }),
        ];
        let others = of_sheet(session).into_iter().chain(of_result(session));
        Entries::of(always.into_iter().chain(others.flatten()))
    });
    list.remark = env!("CARGO_PKG_VERSION").into();
    list
}

/// The way to make rolls one's own, on this kind of sheet.
fn keeping(session: &Session) -> Entry {
    match session.sheet().sheet().id.clone() {
        _ if session.sheet().is_editable() => {
            Entry::new(Icon::Keyboard, "Edit", "Rolls, stats and counters")
                .on("Open", |_| replace_all(editor::sheet_page()))
        }
        SheetId::Dice => {
            Entry::new(Icon::Plus, "Save this roll", format!("Under {OWN_ROLLS}")).on("Save", save)
        }
        id => Entry::new(Icon::Person, "Make a character", "Of this game, yours to edit")
            .on("Open", move |it| {
                editor::new_character(Some((id.clone(), &it.sheet().sheet().name)))
            }),
    }
}

fn save(session: &mut Session) -> Outcome {
    let roll = session.sheet().request()?.written().clone();
    let title = format!("Save {} as", roll.in_words());
    open(Keyboard::new(Purpose::Name, title, roll.clone().as_str(), move |session, name| {
        session.effects.push(Effect::EditSaved {
            heading: OWN_ROLLS.into(),
            part: 0,
            edit: Edit::AddRoll { name: name.into(), dice: NewDice::Own(roll.to_string()) },
            done: Some(format!("Saved as {name} in {OWN_ROLLS}")),
        });
        close()
    }))
}

/// The plain dice have none of these, until there is a table on the card.
fn of_sheet(session: &Session) -> [Option<Entry>; 3] {
    let sheet = session.sheet().sheet();
    let is_of_a_game = matches!(sheet.id, SheetId::Game(_) | SheetId::Character(_));
    let players = Entry::new(Icon::Person, &session.player_rules().name, "Names, turns and scores");
    let counters = Entry::new(Icon::Sliders, "Counters", "Change them, or rest");
    let tables = Entry::new(Icon::List, "Tables", "Encounters, treasure and the like");
    [
        is_of_a_game.then(|| players.on("Open", |session| scorecard::open_page(session))),
        (sheet.id != SheetId::Dice || !session.tables.is_empty())
            .then(|| tables.on("Open", |it| open(tables::page(it)))),
        (!sheet.numbers.counters.is_empty())
            .then(|| counters.on("Open", |_| open(counters::page()))),
    ]
}

/// These come last, so that the others keep their places.
fn of_result(session: &Session) -> [Option<Entry>; 3] {
    let total = session.table().report().map(|report| with_minus(report.total));
    let has_many = total.is_some() && session.table().read_dice().len() > 2;
    let tally = Entry::new(Icon::Grid, "Tally", "This result, face by face");
    let hold = Entry::new(
        Icon::Die,
        session.push_name().unwrap_or("Hold dice"),
        "Throw some of them again",
    );
    let amend = Entry::new(Icon::Plus, "Change the result", total.unwrap_or_default());
    [
        has_many.then(|| tally.on("Open", |session| open(tally::page(session)))),
        session.can_hold().then(|| hold.on_choose(|session| session.hold_or_push().and(close()))),
        session.can_amend().then(|| amend.on_adjust(|session, step| session.amend(step.sign()))),
    ]
}

//! The settings that a player wants, and one level down all the others.

use super::list::{Entries, Entry, List};
use super::page::{back, open, stay};
use crate::app::effect::Event;
use crate::app::session::Session;
use crate::settings::{COLOURS, DEVICE, DICE, SETTINGS, Setting, Settings};
use crate::ui::{Layout, Row};

/// Whether a page has a setting.
type Filter = fn(&Setting) -> bool;

const FIRST: [&str; 10] =
    ["set", "room", "tray", "pips", "sound", "volume", "rumble", "quick", "close_up", "idle_sleep"];
/// These are on the page of colours too, where the dice show each change.
const LOOKS: [&str; 6] = ["set", "room", "tray", "pips", "tint", "d4_centred"];
const LOWER: [(&str, Filter, Layout); 3] = [
    ("Look and colours", |it| it.group == COLOURS || LOOKS.contains(&it.key), Layout::Low),
    ("Glass and light", |it| ![DICE, COLOURS, DEVICE].contains(&it.group), Layout::Low),
    ("Screen and benchmark", |it| it.group == DEVICE && !FIRST.contains(&it.key), Layout::Plain),
];

pub fn page() -> List {
    List::new("settings", "Settings", |session| {
        let lower = LOWER.map(|(title, filter, layout)| {
            let note = if layout == Layout::Low { "Tune it while the dice show" } else { "More" };
            Entry::from(Row::of(title, "›")).noting(note).on("Open", move |_| {
                let mut list = List::new("tuning", title, move |session| {
                    let benchmark = (layout == Layout::Plain).then(benchmark);
                    Entries::of(rows(session, filter).chain([defaults(filter)]).chain(benchmark))
                });
                list.layout = layout;
                open(list)
            })
        });
        Entries::of(rows(session, |it| FIRST.contains(&it.key)).chain(lower))
    })
}

fn rows(session: &Session, filter: Filter) -> impl Iterator<Item = Entry> {
    SETTINGS.iter().filter(move |it| filter(it)).map(|setting| {
        let row = Row::of(setting.label, setting.text(session.settings()));
        Entry::from(row).noting(setting.help).on_adjust(|session, step| {
            let mut settings = *session.settings();
            setting.step(&mut settings, step.sign());
            session.set_settings(settings);
            Ok(())
        })
    })
}

fn defaults(filter: Filter) -> Entry {
    let reset = move |session: &mut Session| {
        let mut settings = *session.settings();
        for setting in SETTINGS.iter().filter(|it| filter(it)) {
            setting.set_value(&mut settings, setting.value(&Settings::default()));
        }
        session.set_settings(settings);
        back()
    };
    Entry::from(Row::of("Defaults", ""))
        .noting("Put back everything on this page")
        .on_choose(move |_| open(List::question("Put back the defaults?", "Put them back", reset)))
}

fn benchmark() -> Entry {
    let entry = Entry::from(Row::of("Benchmark", ""));
    entry.noting("Time the standard scenes and leave a report").on("Run", |session| {
        session.emit(Event::Benchmark);
        stay()
    })
}

//! The open sheet's counters, and its rests.

use super::editor;
use super::keyboard::{Keyboard, Purpose};
use super::list::{Entries, Entry, List};
use super::page::{Outcome, back, open, stay};
use crate::app::session::Session;
use crate::games::{RollKind, formula};
use crate::sheets::Counter;
use crate::ui::{Icon, Row};

pub fn page() -> List {
    List::new("counters", "Counters", |session| {
        let numbers = &session.sheet().sheet().numbers;
        let in_use = numbers.counters.iter().enumerate().filter(|(_, it)| it.is_in_use());
        let is_of_use =
            |rest: usize| in_use.clone().any(|(_, it)| it.rest.is_some_and(|it| it <= rest));
        let rests = Vec::from_iter(numbers.rests.iter().enumerate().filter(|it| is_of_use(it.0)));
        let rests = rests.into_iter().map(|(index, name)| {
            Entry::new(Icon::Plus, name, "").on("Rest", move |it| it.rest(index).and(stay()))
        });
        let edit = Entry::new(Icon::Sliders, editor::STATS, "Add and change them");
        let edit =
            session.sheet().is_editable().then(|| edit.on("Open", |_| open(editor::stats_page())));
        let counters = in_use.map(|(index, counter)| entry(session, index, counter));
        Entries::of(counters.chain(rests).chain(edit).chain([editor::undo(session)]))
    })
}

fn entry(session: &Session, index: usize, counter: &Counter) -> Entry {
    let (label, value) = (counter.label.clone(), counter.value);
    let entry = Entry::from(Row::of(&label, counter.shown()))
        .on_adjust(move |session, step| session.add_to_counter(index, step.amount_at(value).into()))
        .on("Type", move |_| {
            type_number(&label, value, move |session, new| {
                session.add_to_counter(index, new - value)
            })
        });
    taking_damage(entry, session, move |session, damage| session.add_to_counter(index, -damage))
}

/// Asks for a number. One with a sign is added to the `old` one.
pub fn type_number(
    label: &str,
    old: i64,
    set: impl Fn(&mut Session, i64) -> Result<(), String> + 'static,
) -> Outcome {
    let title = format!("{label} is {old}. Type 12, −7 or +7");
    open(Keyboard::new(Purpose::Formula, title, "", move |session, typed| {
        let sum =
            if typed.starts_with(['+', '-']) { format!("{old}{typed}") } else { typed.into() };
        set(session, formula::work_out(&sum, &mut |_| Err("Type a number".into()))?).and(back())
    }))
}

/// While damage lies on the table, the entry's second use takes it.
pub fn taking_damage(
    entry: Entry,
    session: &Session,
    take: impl Fn(&mut Session, i64) -> Result<(), String> + 'static,
) -> Entry {
    let throw = session.table().throw.as_ref().filter(|it| it.request.kind() == RollKind::Damage);
    match throw.and(session.table().report()).map(|report| report.total) {
        Some(damage @ 1..) => {
            entry.on(format!("Take {damage}"), move |it| take(it, damage).and(stay()))
        }
        _ => entry,
    }
}

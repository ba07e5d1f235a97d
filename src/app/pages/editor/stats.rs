//! The page of a character's numbers: its stats, its ranks, and the ends of its counters.

use crate::app::pages::keyboard::{Keyboard, Purpose};
use crate::app::pages::list::{Entries, Entry, List};
use crate::app::pages::page::{Outcome, back, open, replace, stay};
use crate::app::session::Session;
use crate::games::{Word, formula};
use crate::play::step::cycle;
use crate::sheets::{Counter, Edit, NO_REST, NumberEdit, RANKS, Sheet, Stat};
use crate::text::fold;
use crate::ui::{Icon, Layout, Row};

pub const TITLE: &str = "Stats and counters";

pub fn page() -> List {
    let mut list = List::new("stats", TITLE, entries);
    list.remark = "Saved as you go".into();
    list
}

pub(super) fn change(session: &mut Session, name: &str, edit: NumberEdit) -> Result<(), String> {
    session.edit(&format!("change {name}"), Edit::Numbers(edit))
}

pub(super) fn entries(session: &Session) -> Entries<'_> {
    let sheet = session.sheet().sheet();
    let listed = sheet.numbers.stats.iter().filter(|stat| stat.label.is_some());
    let (asked, derived): (Vec<&Stat>, Vec<&Stat>) =
        listed.partition(|it| it.input.is_some() || it.is_plain());
    let template = sheet.game.template.as_ref().filter(|_| sheet.has_template);
    let weapons = template.filter(|template| !template.weapons.is_empty()).map(|_| {
        Entry::new(Icon::Plus, "Add a weapon", "With its attack and damage")
            .on("Open", |_| open(weapons()))
    });
    let ranks = template.map_or(&[][..], |template| &template.ranks);
    let ranked = (0..sheet.rolls.len()).filter_map(|roll| rank(sheet, roll, ranks));
    let new_stat = Entry::new(Icon::Plus, "New stat", "A number or a formula")
        .on_choose(|_| ask_for_name("Name the stat", |name| type_stat(name, "")));
    let new_counter = Entry::new(Icon::Plus, "New counter", "Such as charges")
        .on_choose(|_| ask_for_name("Name the counter", |name| type_max(name, "")));
    let counters = sheet.numbers.counters.iter().filter(|it| it.is_in_use() || it.is_own);
    let sections = [
        ("", asked.into_iter().map(stat).chain(weapons).collect()),
        (ranks.first().map_or("", |first| first), Vec::from_iter(ranked)),
        ("Worked out", derived.into_iter().map(stat).collect()),
        ("Counters, at their most", counters.map(|it| counter(it, &sheet.numbers.rests)).collect()),
        ("Your own", vec![new_stat, new_counter]),
    ];
    Entries::of(sections.into_iter().flat_map(|(heading, entries): (&str, Vec<Entry>)| {
        let heading = (!heading.is_empty() && !entries.is_empty()).then(|| Entry::heading(heading));
        heading.into_iter().chain(entries)
    }))
}

fn stat(stat: &Stat) -> Entry {
    let Stat { name, label, formula, input, .. } = stat.clone();
    let mut entry = Entry::from(Row::of(label.unwrap_or_default(), stat.shown())).noting(
        if stat.is_plain() || formula.is_empty() {
            format!("Formulas call this {name}")
        } else {
            format!("{name} = {formula}")
        },
    );
    if let Some(value) = stat.value {
        let (name, formula, input) =
            (name.clone(), formula.clone(), input.filter(|_| stat.is_plain()));
        entry = entry.on_adjust(move |session, step| {
            let by = if input.as_ref().is_none_or(|it| it.is_long()) {
                step.amount_at(value)
            } else {
                step.sign()
            };
            let text = match &input {
                Some(input) => input.in_a_file(input.stepped(input.nearest(value), by)),
                None => stepped_by(&formula, value, by),
            };
            change(session, &name, NumberEdit::SetStat { name: name.clone(), text })
        });
    }
    deletable(entry, &name, stat.is_own).on("Type", move |_| open(type_stat(&name, &formula)))
}

fn counter(counter: &Counter, rests: &[String]) -> Entry {
    let (name, max) = (counter.name.clone(), counter.keys.max.as_ref().map(Word::to_string));
    let set = |name: &str, key, text| NumberEdit::SetCounter { name: name.into(), key, text };
    let (stepped, rested, old) = (name.clone(), name.clone(), counter.max.unwrap_or(counter.value));
    let next = rests.get(cycle(counter.rest.unwrap_or(rests.len()), 1, rests.len() + 1));
    let (next, written) = (next.map_or(NO_REST, |rest| rest).to_owned(), max.clone());
    let rest = counter.rest.map_or("No rest", |rest| &rests[rest]);
    let entry = Entry::from(Row::of(
        &counter.label,
        counter.max.map_or("no end".into(), |it| it.to_string()),
    ));
    deletable(entry, &name, counter.is_own)
        .noting(format!("{rest} puts it back"))
        .on_adjust(move |session, step| {
            let text = stepped_by(written.as_deref().unwrap_or_default(), old, step.amount_at(old));
            change(session, &stepped, set(&stepped, "max", text))
        })
        .on("Type", move |_| open(type_max(&name, max.as_deref().unwrap_or_default())))
        .on("Other rest", move |it| {
            change(it, &rested, set(&rested, "rest", next.clone())).and(stay())
        })
}

/// A formula stays, so that the number still follows the stats.
fn stepped_by(written: &str, value: i64, by: i32) -> String {
    match written.contains(char::is_alphabetic) {
        true => formula::plus(written, by.into()),
        false => (value + i64::from(by)).to_string(),
    }
}

fn deletable(entry: Entry, name: &str, is_own: bool) -> Entry {
    let (change, edit) = (format!("delete {name}"), Edit::Numbers(NumberEdit::Delete(name.into())));
    if is_own { entry.on_delete(move |session| session.edit(&change, edit.clone())) } else { entry }
}

/// `None` for a roll that has no rank.
fn rank(sheet: &Sheet, roll: usize, words: &[String]) -> Option<Entry> {
    let (name, rank) = (sheet.rolls[roll].name.clone(), sheet.rolls[roll].rank?);
    let word = rank.checked_sub(1).and_then(|rank| words.get(rank)).map_or("", |word| word);
    let (icon, verb) = if rank > 0 { (Icon::Ticked, "Untick") } else { (Icon::Unticked, "Tick") };
    let (entry, most) = (Entry::new(icon, &name, word), words.len().clamp(1, RANKS.len()));
    let set = move |session: &mut Session, rank| {
        change(session, &name, NumberEdit::SetRank { roll, rank })
    };
    let (tick, entry) = (set.clone(), entry.noting(sheet.rolls[roll].dice.in_words()));
    Some(entry.on(verb, move |it| tick(it, usize::from(rank == 0)).and(stay())).on_adjust(
        move |session, step| {
            set(session, rank.saturating_add_signed(step.sign() as isize).min(most))
        },
    ))
}

fn ask_for_name(title: &str, next: fn(&str) -> Keyboard) -> Outcome {
    open(Keyboard::new(Purpose::Name, title, "", move |session, name| {
        let name = name.to_lowercase().replace(' ', "_");
        match session.sheet().sheet().numbers.values.contains_key(&name) {
            true => Err(format!("There is a number called {name} already")),
            false if !formula::is_a_name(&name) => {
                Err("Start with a letter, and use only letters and digits".into())
            }
            false => replace(next(&name)),
        }
    }))
}

fn type_stat(name: &str, old: &str) -> Keyboard {
    type_formula(name, format!("{name} ="), old, |name, text| NumberEdit::SetStat { name, text })
}

fn type_max(name: &str, old: &str) -> Keyboard {
    type_formula(name, format!("The most of {name}"), old, |name, text| NumberEdit::SetCounter {
        name,
        key: "max",
        text,
    })
}

fn type_formula(
    name: &str,
    title: String,
    old: &str,
    edit: fn(String, String) -> NumberEdit,
) -> Keyboard {
    let name = name.to_owned();
    Keyboard::new(Purpose::Formula, title, old, move |session, text| {
        change(session, &name, edit(name.clone(), text.into())).and(back())
    })
}

fn weapons() -> List {
    let mut list = List::new("weapons", "Add a weapon", |session| {
        let kinds = session.sheet().sheet().game.template.iter().flat_map(|it| &it.weapons);
        let mut all = Vec::from_iter(kinds.flat_map(|kind| &kind.items));
        all.sort_by_cached_key(|(name, _)| fold(name));
        Entries::of(all.into_iter().map(|(name, dice)| {
            let (entry, name) = (Entry::from(Row::of(name, "")).noting(dice), name.clone());
            entry.on("Add", move |session| {
                let first = session.sheet().sheet().own_rolls;
                session.edit(
                    &format!("add {name}"),
                    Edit::Numbers(NumberEdit::AddWeapon(name.clone())),
                )?;
                session.choose_roll(first);
                session.notices.answer(format!("Added {name}"));
                back()
            })
        }))
    });
    list.layout = Layout::Grid;
    list
}

/// Asks which stat or counter is meant, for `take`.
pub(super) fn choose(
    take: impl Fn(&mut Session, &str) -> Result<(), String> + Clone + 'static,
) -> Outcome {
    open(List::new("choose stat", "Which stat?", move |session| {
        let numbers = &session.sheet().sheet().numbers;
        let stats =
            numbers.stats.iter().filter_map(|it| Some((&it.name, it.label.as_ref()?, it.shown())));
        let counters = numbers.in_view().map(|it| (&it.name, &it.label, it.shown()));
        Entries::of(stats.chain(counters).map(|(name, label, value)| {
            let (take, name) = (take.clone(), name.clone());
            Entry::from(Row::of(label, value))
                .on_choose(move |session| take(session, &name).and(back()))
        }))
    }))
}

//! The page of the chosen roll.

use std::rc::Rc;

use super::{add_ons, stats};
use crate::app::pages::keyboard::{Keyboard, Purpose};
use crate::app::pages::list::{Entries, Entry, List};
use crate::app::pages::page::{Outcome, back, open};
use crate::app::session::Session;
use crate::games::{RollKind, Word, formula};
use crate::play::open_sheet::OpenSheet;
use crate::play::slots::{Slot, Variable};
use crate::play::step::{Step, cycle};
use crate::sheets::{Counter, Edit, NumberEdit, SheetDice};
use crate::text::signed;
use crate::ui::Icon;

const KINDS: [(RollKind, &str); 4] = [
    (RollKind::Check, "Check: has advantage"),
    (RollKind::Damage, "Damage: has a critical"),
    (RollKind::Turn, "Turn: dice are held"),
    (RollKind::Plain, "Plain"),
];

pub fn page() -> List {
    List::new("edit roll", "Edit the roll", entries)
}

fn entries(session: &Session) -> Entries<'_> {
    let open_sheet = session.sheet();
    let Some(roll) = open_sheet.roll() else { return Entries::of([]) };
    let mut entries = vec![
        Entry::new(Icon::Keyboard, "Name", &roll.name).on("Change", rename),
        Entry::new(Icon::Die, "Dice", roll.dice.in_words()).on("Change", retype),
    ];
    if open_sheet.file().is_some() {
        // The numbers come after the kind, which decides which there are.
        let kind = KINDS.iter().find(|kind| kind.0 == roll.kind).map_or("", |kind| kind.1);
        let place = format!("{} of {}", open_sheet.chosen() + 1, open_sheet.sheet().own_rolls);
        entries.push(Entry::new(Icon::Sliders, "Kind", kind).on_adjust(step_kind));
        entries.push(Entry::new(Icon::List, "Place", place).on_adjust(step_place));
    }
    let slots = open_sheet.slots().iter().cloned();
    let slots = slots.filter(|it| !matches!(it.variable, Variable::AddOn(_)));
    entries.extend(slots.map(|slot| number(open_sheet, slot)));
    if open_sheet.file().is_some() {
        let counters = open_sheet.sheet().numbers.counters.iter().filter(|it| it.is_in_use());
        entries.extend(counters.filter_map(|counter| then(open_sheet, counter)));
        entries.push(Entry::new(Icon::Copy, "Copy this roll", "").on_choose(copy));
        entries.extend(add_ons::entries(open_sheet));
    }
    Entries::of(entries)
}

/// On a character with stats, its second use adds one of them.
fn number(open_sheet: &OpenSheet, Slot { variable, label, value, .. }: Slot) -> Entry {
    let (index, numbers) = (open_sheet.chosen(), &open_sheet.sheet().numbers);
    let roll = &open_sheet.sheet().rolls[index];
    let entry = Entry::new(Icon::Sliders, label, value)
        .on_adjust(move |session, step| session.step_variable(variable, step));
    let edit: Rc<dyn Fn(&str) -> Edit> = match (variable, &roll.dice) {
        _ if numbers.values.is_empty() => return entry,
        (Variable::Input(place), dice) => {
            let (input, old) = (dice.inputs()[place].0.name.clone(), roll.formula(place).cloned());
            Rc::new(move |stat| {
                let text = old.as_ref().map_or(stat.into(), |old| format!("{old} + {stat}"));
                Edit::Numbers(NumberEdit::SetFormula { roll: index, input: input.clone(), text })
            })
        }
        (Variable::Bonus, SheetDice::Own { notation, .. }) => {
            let old = roll.written.clone().unwrap_or(notation.clone());
            Rc::new(move |stat| {
                let (sum, rest) = formula::split_sum(&old);
                Edit::SetDice { roll: index, notation: format!("{sum} + ${stat}{rest}") }
            })
        }
        _ => return entry,
    };
    let formula = if let Variable::Input(place) = variable {
        roll.formula(place)
    } else {
        roll.written.as_ref()
    };
    entry.noting(formula.cloned().unwrap_or_default()).on("Add a stat", move |_| {
        let edit = edit.clone();
        stats::choose(move |session, stat| session.edit(&format!("add {stat}"), edit(stat)))
    })
}

/// What each throw adds to a counter. `None` if that is a formula, which only the file can change.
fn then(open_sheet: &OpenSheet, counter: &Counter) -> Option<Entry> {
    let (roll, name) = (open_sheet.chosen(), counter.name.clone());
    let all = open_sheet.roll()?.then.always();
    let old = match all.into_iter().find(|it| it.0.to_lowercase() == name) {
        Some((_, &Word::Number(by))) => by,
        Some(_) => return None,
        None => 0,
    };
    let shown = if old == 0 { "no change".into() } else { signed(old) };
    Some(Entry::new(Icon::Clock, format!("Each throw: {}", counter.label), shown).on_adjust(
        move |session, step| {
            let by = old + i64::from(step.amount_at(old));
            stats::change(
                session,
                "what a throw changes",
                NumberEdit::SetThen { roll, counter: name.clone(), by },
            )
        },
    ))
}

/// The chosen roll's index and name.
fn chosen(session: &Session) -> (usize, String) {
    (session.sheet().chosen(), session.sheet().roll().map_or("", |roll| &roll.name).into())
}

fn step_kind(session: &mut Session, step: Step) -> Result<(), String> {
    let ((roll, name), old) = (chosen(session), session.sheet().roll().map(|roll| roll.kind));
    let place = KINDS.iter().position(|kind| Some(kind.0) == old).unwrap_or(0);
    let kind = KINDS[cycle(place, step.sign(), KINDS.len())].0;
    session.edit(&format!("change the kind of {name}"), Edit::SetKind { roll, kind })
}

fn step_place(session: &mut Session, step: Step) -> Result<(), String> {
    let (roll, name) = chosen(session);
    let to = cycle(roll, step.sign(), session.sheet().sheet().own_rolls);
    session.edit(&format!("move {name}"), Edit::MoveRoll { roll, to })?;
    session.choose_roll(to);
    Ok(())
}

fn rename(session: &mut Session) -> Outcome {
    let (roll, old) = chosen(session);
    let change = format!("rename {old}");
    open(Keyboard::new(Purpose::Name, "Rename the roll", &old, move |session, name| {
        session.edit(&change, Edit::RenameRoll { roll, name: name.into() }).and(back())
    }))
}

fn copy(session: &mut Session) -> Outcome {
    let (roll, old) = chosen(session);
    open(Keyboard::new(Purpose::Name, "Name the copy", &old, move |session, name| {
        session.edit(&format!("add {name}"), Edit::CopyRoll { roll, name: name.into() })?;
        session.choose_roll(roll + 1);
        back()
    }))
}

fn retype(session: &mut Session) -> Outcome {
    let ((roll, name), dice) = (chosen(session), session.sheet().roll().map(|roll| &roll.dice));
    let title = match dice {
        Some(SheetDice::Game { .. }) => "Own dice, without the roll's inputs".into(),
        _ => format!("Dice of {name}"),
    };
    let old = dice.and_then(|dice| dice.roll().ok()).map_or(String::new(), |it| it.to_string());
    let written = session.sheet().roll().and_then(|roll| roll.written.clone());
    let (purpose, old) = written.map_or((Purpose::Roll, old), |it| (Purpose::Formula, it));
    open(Keyboard::new(purpose, title, &old.clone(), move |session, notation| {
        if notation != old {
            let edit = Edit::SetDice { roll, notation: notation.into() };
            session.edit(&format!("retype the dice of {name}"), edit)?;
        }
        back()
    }))
}

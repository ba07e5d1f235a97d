//! The page of the chosen roll.

use super::add_ons;
use crate::app::pages::keyboard::{Keyboard, Purpose};
use crate::app::pages::list::{Entries, Entry, List};
use crate::app::pages::page::{Outcome, back, open};
use crate::app::session::Session;
use crate::games::RollKind;
use crate::play::slots::{Slot, Variable};
use crate::play::step::{Step, cycle};
use crate::sheets::{Edit, SheetDice};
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
        let place = format!("{} of {}", open_sheet.chosen() + 1, open_sheet.sheet().rolls.len());
        entries.push(Entry::new(Icon::Sliders, "Kind", kind).on_adjust(step_kind));
        entries.push(Entry::new(Icon::List, "Place", place).on_adjust(step_place));
    }
    let slots = open_sheet.slots().iter().cloned();
    entries.extend(slots.filter(|it| !matches!(it.variable, Variable::AddOn(_))).map(number));
    if open_sheet.file().is_some() {
        entries.push(Entry::new(Icon::Copy, "Copy this roll", "").on_choose(copy));
        entries.extend(add_ons::entries(open_sheet));
    }
    Entries::of(entries)
}

fn number(Slot { variable, label, value, .. }: Slot) -> Entry {
    Entry::new(Icon::Sliders, label, value)
        .on_adjust(move |session, step| session.step_variable(variable, step))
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
    let to = cycle(roll, step.sign(), session.sheet().sheet().rolls.len());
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
    open(Keyboard::new(Purpose::Roll, title, &old.clone(), move |session, notation| {
        if notation != old {
            let edit = Edit::SetDice { roll, notation: notation.into() };
            session.edit(&format!("retype the dice of {name}"), edit)?;
        }
        back()
    }))
}

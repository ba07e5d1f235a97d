//! The dice that the plain sheet has no roll for, and a keyboard for any other roll.

use super::keyboard::{Keyboard, Purpose};
use super::list::{Entries, Entry, List};
use super::page::{Outcome, close, open};
use crate::app::session::Session;
use crate::dice::Kind;
use crate::notation::{ParseError, Roll, Sides};
use crate::play::throw::Throw;
use crate::sheets::{MIXED_DICE, Selection, Sheet, SheetId};
use crate::ui::Icon;

pub fn page() -> List {
    List::new("dice", "Other dice", |_| {
        let typed = Entry::new(Icon::Keyboard, "Type a roll", "Any dice, with any rules")
            .on_choose(|session| {
                let mut keyboard =
                    Keyboard::new(Purpose::Roll, "Type a roll", &session.last_typed, take);
                keyboard.draft.is_selected = !session.last_typed.is_empty();
                open(keyboard)
            });
        Entries::of([typed].into_iter().chain(further_dice().into_iter().map(entry)))
    })
}

fn entry(sides: Sides) -> Entry {
    let (label, detail) = match sides {
        Sides::Coin => ("Coin".into(), "Heads or tails".into()),
        Sides::Fate => (sides.to_string(), "Fate: minus, blank or plus".into()),
        Sides::D66 => (sides.to_string(), "Two d6, as tens and units".into()),
        _ => (sides.to_string(), format!("1 to {}", sides.highest())),
    };
    Entry::new(Icon::Die, label, detail).on_choose(move |it| take(it, &format!("1{sides}")))
}

/// On the plain dice it becomes the chosen roll. Any other sheet stays open, and it is thrown once.
fn take(session: &mut Session, notation: &str) -> Outcome {
    let roll: Roll = notation.parse().map_err(|error: ParseError| error.message().to_owned())?;
    if session.sheet().sheet().id == SheetId::Dice {
        session.open(Sheet::plain_dice(), None, Some(&roll.into()));
    } else {
        session.start(Throw::new([""; 2], Selection::from(roll).request()?, None)?);
        session.last_typed = notation.into();
    }
    close()
}

/// Those of the catalogue, and those that are several of them. The smallest first.
fn further_dice() -> Vec<Sides> {
    let written = Kind::ALL.into_iter().filter_map(|kind| kind.name().parse::<Roll>().ok());
    let others = written.filter_map(|roll| Some(roll.terms().first()?.sides));
    let all = others.filter(|sides| !Sides::ALL.contains(sides)).chain(Sides::ALL);
    let mut dice: Vec<Sides> = all.filter(|sides| !MIXED_DICE.contains(sides)).collect();
    dice.sort_by_cached_key(|sides| sides.highest());
    dice
}

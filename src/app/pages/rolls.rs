//! The open sheet's rolls side by side, and the throw of the chosen one.

use super::keyboard::{Keyboard, Purpose};
use super::list::{Entries, Entry, List};
use super::page::{Outcome, close, replace_all};
use super::scorecard;
use crate::app::session::Session;
use crate::sheets::Edit;
use crate::ui::{Layout, Row};

pub fn page(session: &Session) -> List {
    let mut list = List::new("rolls", &session.sheet().sheet().name, |session| {
        let rolls = &session.sheet().sheet().rolls;
        Entries::lazy(rolls.len(), |index| {
            Entry::from(Row::of(&rolls[index].name, ""))
                .noting(rolls[index].dice.in_words())
                .on("Throw", move |session| {
                    session.choose_roll(index);
                    throw(session)
                })
                .on("Choose", move |session| {
                    session.choose_roll(index);
                    close()
                })
        })
    });
    (list.layout, list.cursor) = (Layout::Grid, session.sheet().chosen());
    list
}

/// Throws the chosen roll. One that can be read in several ways is asked about first, and once
/// only: the answer takes its place in its file. Nor does a turn begin before the last is scored.
pub fn throw(session: &mut Session) -> Outcome {
    if session.must_score() {
        return scorecard::open_page(session);
    }
    let own = session.sheet().roll().and_then(|roll| roll.dice.own());
    let Some(questioned) = own.filter(|roll| roll.is_questioned()) else {
        return session.throw(session.usual_twist()).and(close());
    };
    let keyboard = Keyboard::new(Purpose::Roll, "Dice", questioned.as_str(), |session, reading| {
        let edit = Edit::SetDice { roll: session.sheet().chosen(), notation: reading.into() };
        session.edit(&format!("read it as {reading}"), edit)?;
        session.throw(None).and(close())
    });
    replace_all(keyboard.readings(false))
}

//! The dice that have no slot on the hotbar until they are in the pool.

use super::Navigation;
use super::keyboard::Keyboard;
use super::picker::Picker;
use crate::app::play::counts::slot_of;
use crate::app::play::pool::Pool;
use crate::app::session::Session;
use crate::dice::Kind;
use crate::notation::{Roll, Sides};
use crate::ui::{Icon, Row};

pub fn more_dice() -> Picker {
    let mut picker = Picker::new("dice", "More dice");
    picker.add(
        Row::pictured(Icon::Keyboard, "Type a roll", "Any dice, with any rules"),
        |session| {
            let pool = session.game().pool();
            let now = pool
                .roll()
                .map_or(String::new(), |roll| pool.with_target_written(roll).to_string());
            let keyboard = Keyboard::for_roll("Type a roll", &now, |session, roll| {
                lay_out(session, Pool::of(&roll))
            });
            Ok(Navigation::open(keyboard.replacing()))
        },
    );
    for sides in further_dice() {
        let (label, detail) = match sides {
            Sides::Coin => ("Coin".into(), "Heads or tails".into()),
            Sides::D66 => (sides.to_string(), "Two d6, as tens and units".into()),
            _ => (sides.to_string(), format!("1 to {}", sides.highest())),
        };
        let row = Row::Pictured { icon: Icon::Die, label, detail };
        picker.add(row, move |session| lay_out(session, Pool::one(sides)));
    }
    picker
}

fn lay_out(session: &mut Session, pool: Pool) -> Result<Navigation, String> {
    session.replace(pool);
    Ok(Navigation::Close)
}

/// Those of the catalogue, and those that are several of them. The smallest first.
fn further_dice() -> Vec<Sides> {
    let written = Kind::ALL.into_iter().filter_map(|kind| kind.name().parse::<Roll>().ok());
    let others = written.filter_map(|roll| Some(roll.terms().first()?.sides));
    let others = others.filter(|sides| !Sides::ALL.contains(sides));
    let mut dice: Vec<Sides> =
        others.chain(Sides::ALL).filter(|&it| slot_of(it).is_none()).collect();
    dice.sort_by_key(|sides| sides.highest());
    dice
}

//! The strips above the rolls: the players, and the counters.

use crate::app::session::Session;
use crate::text::with_minus;
use crate::ui::{Canvas, Hint, Item, Place, Strip};

/// Further counters are only on their page.
const MOST_LINES: usize = 3;

/// The top one first. Counters take as many as they need, each at most `room` wide.
pub fn strips(session: &Session, hints: &[Hint], canvas: &Canvas, room: i32) -> Vec<Strip> {
    if session.camera_mode.is_some() {
        return Vec::new();
    }
    let empty = |place: Place| Strip {
        hints: hints.iter().filter(|it| it.place == place).cloned().collect(),
        ..Strip::default()
    };
    let (mut counters, mut first) = (Vec::<Strip>::new(), empty(Place::Counters));
    for counter in session.sheet().sheet().numbers.in_view() {
        let item = Item { label: counter.label.clone(), value: counter.shown(), is_faint: false };
        match counters.last_mut().filter(|last| last.has_room_for(&item, canvas, room)) {
            Some(last) => last.items.push(item),
            None => counters.push(Strip { items: vec![item], ..std::mem::take(&mut first) }),
        }
    }
    counters.truncate(MOST_LINES);
    players(session, empty(Place::Players)).into_iter().chain(counters).collect()
}

/// Each with their last sum, or else their last number.
fn players(session: &Session, mut strip: Strip) -> Option<Strip> {
    let (players, main) = (session.players()?, session.player_rules().numbers.last()?);
    if let Some(label) = players.outcome() {
        strip.items = vec![Item { label, value: String::new(), is_faint: false }];
        return Some(strip);
    }
    let item = |&index: &usize| {
        let player = &players.all[index];
        let value = player.sums.last().copied().or(session.number_of(index, main));
        // The colon parts the number from that of "Goblin 2".
        let label = format!("{}{}", player.name, value.map_or("", |_| ":"));
        Item {
            label,
            value: value.map_or(String::new(), with_minus),
            is_faint: session.is_down(index),
        }
    };
    strip.items = players.order.iter().map(item).collect();
    strip.chosen = players.order.iter().position(|&it| it == players.turn).map(|it| (it, false));
    Some(strip)
}

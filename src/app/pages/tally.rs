//! The result on the table, face by face, with room for the largest pool.

use super::list::{Entries, Entry, List};
use crate::app::session::Session;
use crate::play::badges::{Badge, tally};
use crate::text::with_minus;
use crate::ui::Row;

pub fn page(session: &Session) -> List {
    let total = session.table().report().map_or(0, |report| report.total);
    List::new("tally", format!("Total {}", with_minus(total)), |session| {
        let roll = session.table().roll();
        let entry = |badge: Badge| {
            let label = roll.and_then(|roll| roll.label(badge.term));
            let dice = label.map_or(badge.kind.name(), |label| label.as_str());
            let detail = format!("{dice}{}", if badge.kept { "" } else { ", not counted" });
            Entry::from(Row {
                lead: badge.face(),
                ..Row::of(format!("×{}", badge.ids.len()), detail)
            })
        };
        Entries::of(tally(session.table()).into_iter().map(entry))
    })
}

//! The one screen: the result above the dice, and below them the rolls, the slots and the hints.

use super::{result, standing};
use crate::app::session::Session;
use crate::play::slots::Slot;
use crate::raster::Rect;
use crate::ui::{self, Canvas, EDGE, Hint, Item, LINE, Place, Strip, TABLE_MARGINS};

/// With up to so many dice, the panels take at most a quarter of the screen.
const FEW_DICE: usize = 12;
/// To that end the strips are narrower below a large result, down to this.
const NARROWEST_STRIP: i32 = 280;

/// `corner` is the width that is taken at the top right. Gives the rows that the text takes at the
/// top and the bottom.
pub fn draw(session: &Session, hints: &[Hint], corner: i32, canvas: &mut Canvas) -> [i32; 2] {
    // The room for notices, below the words of the result.
    let mut below = canvas.band(EDGE, canvas.height());
    let (strips, mut width) = (strips(session, hints), below.width() as i32);
    // These keep their width, since all of them is to be in view.
    let (whole, upper) = (width, standing::strips(session, hints, canvas, width));
    below.x1 -= corner;
    if session.camera_mode.is_none() {
        let parts = result::panel(session).draw(canvas, below);
        (below.x0, below.y0) = (parts[1].x0, parts[1].y1 + 2);
        if session.table().roller.dice().len() <= FEW_DICE {
            let area: usize = parts.iter().map(|part| part.width() * part.height()).sum();
            // The players are asked for, and so come on top of the quarter.
            let counters = upper.iter().skip(session.players().is_some().into());
            let above: i32 = counters.map(|it| it.width(canvas, whole) * (LINE - 2)).sum();
            let spare = canvas.width() * canvas.height() / 4 - area as i32 - above;
            let widths = strips.each_ref().map(|strip| strip.width(canvas, width));
            let taken = |most: i32| widths.iter().map(|it| most.min(*it) * (LINE - 2)).sum::<i32>();
            let fitting = (NARROWEST_STRIP..=width).rev().find(|&most| taken(most) <= spare);
            width = fitting.unwrap_or(NARROWEST_STRIP.min(width));
        }
        if let Some(remark) = result::remark(session.table()) {
            below.y0 = ui::draw_notice(canvas, &remark, below, true) + 2;
        }
    }
    if let Some(notice) = session.notices.shown() {
        below.y0 = ui::draw_notice(canvas, notice, below, false) + 2;
    }
    let all = upper.iter().map(|it| (it, whole)).chain(strips.iter().map(|it| (it, width)));
    for (place, (strip, width)) in (1..).zip(all.rev()) {
        let y0 = canvas.height() - EDGE - place * LINE + 2;
        let band = canvas.band(y0, y0 + LINE - 2);
        strip.draw(canvas, Rect { x1: band.x0 + width, ..band });
    }
    [(below.y0 - 2).max(TABLE_MARGINS[0]), TABLE_MARGINS[1] + LINE * upper.len() as i32]
}

fn strips(session: &Session, hints: &[Hint]) -> [Strip; 3] {
    let is_bare = session.camera_mode.is_some_and(|mode| mode.hides_hints);
    let [mut rolls, mut slots, foot] = [Place::Rolls, Place::Slots, Place::Foot].map(|place| {
        let hints = hints.iter().filter(|hint| hint.place == place && !is_bare).cloned().collect();
        Strip { hints, ..Strip::default() }
    });
    let named = |label: &str| Item { label: label.into(), value: String::new(), is_faint: false };
    let sheet = session.sheet();
    match session.hold().zip(session.table().throw.as_ref()) {
        _ if session.camera_mode.is_some() => {}
        Some((hold, throw)) if session.is_in_hold_mode() => {
            let most =
                throw.request.rules().most_throws.map_or(String::new(), |it| format!(" of {it}"));
            let (number, held, all) = (throw.number, hold.held().len(), hold.choice_count());
            rolls.items = vec![named(&format!("Throw {number}{most} · {held} of {all} held"))];
        }
        _ => {
            rolls.items = sheet.sheet().rolls.iter().map(|roll| named(&roll.name)).collect();
            let item =
                |Slot { label, value, is_in_use, .. }| Item { label, value, is_faint: !is_in_use };
            slots.items = sheet.slots().iter().cloned().map(item).collect();
            (rolls.chosen, slots.chosen) =
                (Some((sheet.chosen(), false)), Some((sheet.chosen_slot(), true)));
        }
    }
    [rolls, slots, foot]
}

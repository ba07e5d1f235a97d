//! A strip: one line of rolls or of slots, with hints at its end, and no wider than they are.

use std::ops::Range;

use super::canvas::{Align, Canvas, Pen};
use super::list::first_visible;
use super::theme::{ACCENT, BODY, FAINT, INK, PANEL, TEXT, WHITE};
use crate::raster::Rect;

const PADDING: i32 = 8;
const GAP: i32 = 6;
/// Between one hint and the next.
const HINT_GAP: i32 = 14;
/// A longer item is cut short, unless it is the chosen one.
const WIDEST_ITEM: i32 = 240;
/// Of the sign that items are out of sight on one side.
const MORE: i32 = 12;

/// What some buttons do now.
#[derive(Clone, Debug)]
pub struct Hint {
    pub keys: String,
    pub action: String,
    pub place: Place,
}

/// The strip that a hint belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Players,
    Counters,
    Rolls,
    Slots,
    Foot,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub label: String,
    pub value: String,
    pub is_faint: bool,
}

#[derive(Default)]
pub struct Strip {
    pub items: Vec<Item>,
    /// Its index, and whether it is the D-pad that chooses it.
    pub chosen: Option<(usize, bool)>,
    pub hints: Vec<Hint>,
}

impl Hint {
    fn width(&self, canvas: &Canvas) -> i32 {
        let action = canvas.measure(&self.action, BODY);
        canvas.measure(&self.keys, BODY) + if action > 0 { GAP + action + HINT_GAP } else { GAP }
    }
}

impl Item {
    fn width(&self, canvas: &Canvas) -> i32 {
        let value = canvas.measure(&self.value, BODY);
        canvas.measure(&self.label, BODY) + value + GAP * value.signum() + 2 * PADDING
    }

    fn draw(&self, canvas: &mut Canvas, cell: Rect, ground: Option<u32>) {
        ground.into_iter().for_each(|ground| canvas.fill(cell, 8, ground));
        let ink = |own: u32| ground.map_or(if self.is_faint { FAINT } else { own }, |_| INK);
        let mut line = Rect { x0: cell.x0 + PADDING, x1: cell.x1 - PADDING, ..cell };
        let value = canvas.text(&self.value, line, Align::Right, Pen(BODY, ink(WHITE)));
        line.x1 -= value + GAP * value.signum();
        canvas.text(&self.label, line, Align::Left, Pen(BODY, ink(TEXT)));
    }
}

impl Strip {
    /// That which it takes of `room`.
    pub fn width(&self, canvas: &Canvas, room: i32) -> i32 {
        let items = self.items.iter().map(|item| item.width(canvas)).sum::<i32>();
        let hints = fitting_hints(canvas, &self.hints, room - 2 * PADDING);
        room.min(items + hints_width(canvas, &hints) + 2 * PADDING)
    }

    pub fn has_room_for(&self, item: &Item, canvas: &Canvas, room: i32) -> bool {
        self.width(canvas, room) + item.width(canvas) <= room
    }

    /// Draws it on a panel of its own, from the left of `room`.
    pub fn draw(&self, canvas: &mut Canvas, room: Rect) {
        // Hints give way before the chosen item does.
        let kept = 2 * PADDING + if self.chosen.is_some() { WIDEST_ITEM / 2 } else { 0 };
        let hints = fitting_hints(canvas, &self.hints, room.width() as i32 - kept);
        let end = hints.last().map_or(0, |_| hints_width(canvas, &hints) + 2 * PADDING);
        let (chosen, is_slot) = self.chosen.unwrap_or((usize::MAX, false));
        let space = room.width() as i32 - end;
        let width = |(index, item): (usize, &Item)| {
            let widest = if index == chosen || self.chosen.is_none() { space } else { WIDEST_ITEM };
            item.width(canvas).min(widest.min(space - 2 * MORE))
        };
        let widths: Vec<i32> = self.items.iter().enumerate().map(width).collect();
        let inset = if widths.iter().sum::<i32>() > space { MORE } else { 0 };
        let shown = window_around(&widths, chosen, space - 2 * inset);
        let x1 = room.x0 + widths[shown.clone()].iter().sum::<i32>() + 2 * inset;
        if x1 + end == room.x0 {
            return;
        }
        canvas.fill(Rect { x1: x1 + end, ..room }, 8, PANEL);
        let mut cell = Rect { x1: room.x0 + inset, ..room };
        for index in shown.clone() {
            cell = Rect { x0: cell.x1, x1: cell.x1 + widths[index], ..room };
            let ground = (index == chosen).then_some(if is_slot { ACCENT } else { TEXT });
            self.items[index].draw(canvas, cell, ground);
        }
        let sides =
            [(shown.start > 0, "‹", Align::Left), (shown.end < widths.len(), "›", Align::Right)];
        for (_, sign, align) in sides.into_iter().filter(|side| side.0) {
            canvas.text(sign, Rect { x0: room.x0 + 2, x1, ..room }, align, Pen(BODY, TEXT));
        }
        draw_hints(canvas, Rect { x0: x1 + PADDING, ..room }, &hints);
    }
}

fn hints_width(canvas: &Canvas, hints: &[&Hint]) -> i32 {
    let last_gap =
        hints.last().map_or(0, |last| if last.action.is_empty() { GAP } else { HINT_GAP });
    hints.iter().map(|hint| hint.width(canvas)).sum::<i32>() - last_gap
}

/// The first that fit in `room`. The last one, which is the way out, is never left off.
pub(super) fn fitting_hints<'a>(canvas: &Canvas, hints: &'a [Hint], room: i32) -> Vec<&'a Hint> {
    let mut hints: Vec<&Hint> = hints.iter().collect();
    while hints.len() > 1 && hints_width(canvas, &hints) > room {
        hints.remove(hints.len() - 2);
    }
    hints
}

pub(super) fn draw_hints(canvas: &mut Canvas, mut line: Rect, hints: &[&Hint]) {
    for hint in hints {
        let keys = canvas.text(&hint.keys, line, Align::Left, Pen(BODY, ACCENT));
        let rest = Rect { x0: line.x0 + keys + GAP, ..line };
        canvas.text(&hint.action, rest, Align::Left, Pen(BODY, TEXT));
        line.x0 += hint.width(canvas);
    }
}

/// The most of some `widths` that fit in `room`, with `chosen` near their middle.
fn window_around(widths: &[i32], chosen: usize, room: i32) -> Range<usize> {
    let window = |count: usize| {
        let first = first_visible(chosen, count, widths.len());
        first..first + count
    };
    let mut windows = (1..=widths.len()).rev().map(window);
    windows.find(|shown| widths[shown.clone()].iter().sum::<i32>() <= room).unwrap_or_default()
}

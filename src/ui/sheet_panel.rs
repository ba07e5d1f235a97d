//! The play screen's panel below the dice: a sheet's rolls, and what can be set for the chosen one.

use super::canvas::{Align, Canvas, Pen};
use super::icons::Icon;
use super::page::{HINTS_HEIGHT, Hint, band, draw_hints, window_around};
use super::theme::{
    ACCENT, BAR, BODY, CORNER, EDGE, FAINT, GOOD, INK, PANEL, RAISED, SMALL, TABLE_MARGINS, TEXT,
    WHITE,
};
use crate::raster::Rect;

const GAP: i32 = 6;
const VALUE_SIZE: i32 = 22;
const SWITCH_WIDTH: i32 = 32;

/// An input or an add-on.
#[derive(Clone, Debug)]
pub struct Field {
    pub label: String,
    pub value: FieldValue,
}

#[derive(Clone, Debug)]
pub enum FieldValue {
    Number {
        text: String,
        /// It also steps by ten.
        is_long: bool,
    },
    Switch {
        is_on: bool,
        adds: String,
    },
}

pub struct SheetPanel {
    pub icon: Icon,
    pub name: String,
    /// The last press changed the character's file.
    pub is_just_saved: bool,
    pub rolls: Vec<String>,
    pub chosen: usize,
    /// The buttons for the roll before and the one after.
    pub roll_keys: [String; 2],
    /// The chosen roll in plain words.
    pub words: String,
    pub fields: Vec<Field>,
    pub selected: usize,
    /// At most two, which stand beside the fields.
    pub field_hints: Vec<Hint>,
}

impl SheetPanel {
    /// The rows that the header and this panel take.
    pub const MARGINS: [i32; 2] = [TABLE_MARGINS[0], 146];

    pub fn draw(&self, canvas: &mut Canvas, hints: &[Hint]) {
        let panel = band(canvas, canvas.height() - Self::MARGINS[1], canvas.height() - EDGE);
        canvas.fill(panel, CORNER, PANEL);
        draw_hints(canvas, panel, hints);
        let line = |y0: i32, y1: i32| Rect::new(panel.x0 + 12, y0, panel.x1 - 12, y1);
        self.draw_rolls(canvas, line(panel.y0 + 6, panel.y0 + 34));
        self.draw_words(canvas, line(panel.y0 + 36, panel.y0 + 60));
        self.draw_fields(canvas, line(panel.y0 + 62, panel.y1 - HINTS_HEIGHT));
    }

    fn draw_rolls(&self, canvas: &mut Canvas, mut line: Rect) {
        const PADDING: i32 = 10;
        const WIDEST: i32 = 170;
        if self.rolls.len() > 1 {
            let ([before, after], pen) = (&self.roll_keys, Pen(SMALL, ACCENT));
            line.x0 += canvas.text(before, line, Align::Left, pen) + GAP;
            line.x1 -= canvas.text(after, line, Align::Right, pen) + GAP;
        }
        let room = line.width() as i32;
        let size = |index: usize| if index == self.chosen { BODY } else { SMALL };
        let width = |(index, name): (usize, &String)| {
            let widest = if index == self.chosen { room * 3 / 5 } else { WIDEST };
            (canvas.measure(name, size(index)) + 2 * PADDING).min(widest)
        };
        let widths: Vec<i32> = self.rolls.iter().enumerate().map(width).collect();
        for (index, tab) in side_by_side(line, &widths, self.chosen) {
            if index == self.chosen {
                canvas.fill(tab, 9, TEXT);
            }
            let pen = Pen(size(index), if index == self.chosen { INK } else { TEXT });
            let within = Rect { x0: tab.x0 + PADDING, x1: tab.x1 - PADDING, ..tab };
            canvas.text(&self.rolls[index], within, Align::Left, pen);
        }
    }

    fn draw_words(&self, canvas: &mut Canvas, mut line: Rect) {
        let wanted = canvas.measure(&self.words, SMALL) + 50;
        let room = (line.width() as i32 - wanted).max(line.width() as i32 / 5);
        let name = Rect { x0: line.x1 - room, ..line };
        let (text, ink) = match self.is_just_saved {
            true => (&format!("Saved in {}", self.name), GOOD),
            false => (&self.name, FAINT),
        };
        line.x1 -= canvas.text(text, name, Align::Right, Pen(SMALL, ink)) + 26;
        self.icon.draw(canvas, Rect { x0: line.x1, ..name }, ink, PANEL);
        line.x1 -= 2 * GAP;
        canvas.text(&self.words, line, Align::Left, Pen(SMALL, WHITE));
    }

    fn draw_fields(&self, canvas: &mut Canvas, mut line: Rect) {
        /// Fixed, so that the fields stay still as the hints change.
        const HINTS_WIDTH: i32 = 96;
        let height = line.height() as i32 / self.field_hints.len().max(1) as i32;
        for (place, Hint { keys, action, .. }) in (0..).zip(&self.field_hints) {
            let mut row =
                Rect { y0: line.y0 + place * height, y1: line.y0 + (place + 1) * height, ..line };
            row.x1 -= canvas.text(action, row, Align::Right, Pen(SMALL, TEXT)) + 5;
            canvas.text(keys, row, Align::Right, Pen(SMALL, ACCENT));
        }
        line.x1 -= HINTS_WIDTH;
        let widths: Vec<i32> = self.fields.iter().map(|field| field.width(canvas) + GAP).collect();
        let is_crowded = widths.iter().sum::<i32>() > line.width() as i32;
        let inset = if is_crowded { 12 } else { 0 };
        let inner = Rect { x0: line.x0 + inset, x1: line.x1 - inset, ..line };
        let places = side_by_side(inner, &widths, self.selected);
        for &(index, place) in &places {
            let card = Rect { x1: place.x1 - GAP, ..place };
            self.fields[index].draw(canvas, card, index == self.selected);
        }
        for (end, sign, align) in
            [(0, "‹", Align::Left), (widths.len().max(1) - 1, "›", Align::Right)]
        {
            if is_crowded && places.iter().all(|&(index, _)| index != end) {
                canvas.text(sign, line, align, Pen(VALUE_SIZE, ACCENT));
            }
        }
    }
}

/// The index and the place of each of `widths` that is in sight when `selected` is. The last is cut
/// short, which shows that there are more.
fn side_by_side(line: Rect, widths: &[i32], selected: usize) -> Vec<(usize, Rect)> {
    const NARROWEST: usize = 40;
    let (first, mut x) = (window_around(widths, selected, line.width() as i32).start, line.x0);
    let place = |(index, width): (usize, &i32)| {
        x += width;
        (index, Rect { x0: x - width, x1: x.min(line.x1), ..line })
    };
    let places = widths.iter().enumerate().skip(first).map(place);
    places.take_while(|(index, it)| it.width() >= NARROWEST.min(widths[*index] as usize)).collect()
}

impl Field {
    fn width(&self, canvas: &Canvas) -> i32 {
        let value = match &self.value {
            FieldValue::Number { text, .. } => canvas.measure(text, VALUE_SIZE),
            FieldValue::Switch { adds, .. } => SWITCH_WIDTH + GAP + canvas.measure(adds, SMALL),
        };
        (value.max(canvas.measure(&self.label, SMALL)) + 18).clamp(72, 170)
    }

    fn draw(&self, canvas: &mut Canvas, card: Rect, is_selected: bool) {
        canvas.fill(card, 10, if is_selected { ACCENT } else { RAISED });
        let ink = |colour: u32| if is_selected { INK } else { colour };
        let inner = Rect::new(card.x0 + 6, card.y0 + 3, card.x1 - 6, card.y1 - 2);
        let upper = Rect { y1: inner.y0 + 20, ..inner };
        canvas.text(&self.label, upper, Align::Centre, Pen(SMALL, ink(TEXT)));
        let mut lower = Rect { y0: upper.y1, ..inner };
        match &self.value {
            FieldValue::Number { text, .. } => {
                let size = canvas.size_to_fit(text, VALUE_SIZE, lower.width() as i32);
                canvas.text(text, lower, Align::Centre, Pen(size, ink(WHITE)));
            }
            FieldValue::Switch { is_on, adds } if lower.width() as i32 >= SWITCH_WIDTH => {
                let spare = lower.width() as i32 - SWITCH_WIDTH - GAP - canvas.measure(adds, SMALL);
                lower.x0 += spare.max(0) / 2;
                draw_switch(canvas, lower, *is_on);
                lower.x0 += SWITCH_WIDTH + GAP;
                canvas.text(
                    adds,
                    lower,
                    Align::Left,
                    Pen(SMALL, ink(if *is_on { WHITE } else { FAINT })),
                );
            }
            FieldValue::Switch { .. } => {}
        }
    }
}

/// At the left of `line`.
fn draw_switch(canvas: &mut Canvas, line: Rect, is_on: bool) {
    const RADIUS: i32 = 9;
    let level = (line.y0 + line.y1) / 2;
    let track = Rect::new(line.x0, level - RADIUS, line.x0 + SWITCH_WIDTH, level + RADIUS);
    canvas.fill(track, RADIUS, INK);
    canvas.fill(track.grow(-1), RADIUS, if is_on { GOOD } else { INK });
    let x0 = if is_on { track.x1 - 2 * RADIUS } else { track.x0 };
    let knob = Rect { x0, x1: x0 + 2 * RADIUS, ..track }.grow(-3);
    canvas.fill(knob, RADIUS, if is_on { INK } else { BAR });
}

//! The panel below the dice: the slots that make up the pool, and the line of hints.

use super::canvas::{Align, Canvas, Pen};
use super::page::{HINTS_HEIGHT, Hint, PADDING, band, draw_hints, window_around};
use super::theme::{
    ACCENT, BODY, CORNER, EDGE, FAINT, INK, PANEL, SMALL, TABLE_MARGINS, TEXT, WHITE,
};
use crate::raster::Rect;

/// One slot.
#[derive(Clone, Debug)]
pub struct Cell {
    pub label: String,
    /// Empty if the slot is not in use.
    pub value: String,
    /// The least width that holds every value. It is fixed, so that slots never shift.
    pub width: i32,
}

pub enum Hotbar {
    Slots {
        cells: Vec<Cell>,
        selected: usize,
    },
    /// A title and a second line of hints, in place of the slots.
    Mode {
        title: String,
        hints: Vec<Hint>,
    },
}

impl Hotbar {
    pub fn draw(&self, canvas: &mut Canvas, hints: &[Hint]) {
        let panel = band(canvas, canvas.height() - TABLE_MARGINS[1], canvas.height() - EDGE);
        canvas.fill(panel, CORNER, PANEL);
        draw_hints(canvas, panel, hints);
        let area = Rect::new(panel.x0 + 6, panel.y0 + 5, panel.x1 - 6, panel.y1 - HINTS_HEIGHT - 1);
        match self {
            Self::Slots { cells, selected } => draw_slots(canvas, area, cells, *selected),
            Self::Mode { title, hints } => {
                let line = Rect::new(area.x0 + PADDING, area.y0, area.x1 - PADDING, area.y0 + 26);
                canvas.text(title, line, Align::Centre, Pen(BODY, WHITE));
                draw_hints(canvas, Rect { y1: area.y1 + 4, ..panel }, hints);
            }
        }
    }
}

fn draw_slots(canvas: &mut Canvas, area: Rect, cells: &[Cell], selected: usize) {
    let room = area.width() as i32;
    let widths: Vec<i32> = cells.iter().map(|cell| cell.width).collect();
    // A narrow window shows the slots around the chosen one.
    let shown = window_around(&widths, selected, room);
    let (spare, count) =
        (room - widths[shown.clone()].iter().sum::<i32>(), shown.len().max(1) as i32);
    let mut x = area.x0 + spare % count / 2;
    for index in shown {
        let cell = &cells[index];
        let slot = Rect { x0: x, x1: x + cell.width + spare / count, ..area };
        x = slot.x1;
        let (value, ink) =
            if cell.value.is_empty() { ("–", FAINT) } else { (&cell.value[..], WHITE) };
        let (label_ink, ink) = if index == selected { (INK, INK) } else { (TEXT, ink) };
        if index == selected {
            canvas.fill(slot, 10, ACCENT);
        }
        let upper = Rect { y0: slot.y0 + 3, y1: slot.y0 + 23, ..slot };
        canvas.text(&cell.label, upper, Align::Centre, Pen(SMALL, label_ink));
        let size = canvas.size_to_fit(value, 22, slot.width() as i32 - 6);
        canvas.text(value, Rect { y0: upper.y1 - 2, ..slot }, Align::Centre, Pen(size, ink));
    }
}

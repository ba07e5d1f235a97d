//! The rows of a list page.

use super::canvas::{Align, Canvas, Pen};
use super::icons::Icon;
use super::theme::{ACCENT, BODY, FAINT, INK, LINE, PAGE, RAISED, TEXT, WHITE, lightened};
use crate::raster::Rect;

const ROW_HEIGHT: i32 = 31;
const PADDING: i32 = 12;
/// As many as fit on a page above its note.
const GRID_ROWS: usize = 14;
const GRID_COLUMNS: usize = 3;
const CELL_WIDTH: i32 = 118;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Plain,
    /// Each row has two lines.
    Tall,
    /// In columns, once they are too many for one.
    Grid,
    /// A few rows at the foot of the screen.
    Low,
}

impl Layout {
    /// How many of so many entries a column has.
    pub fn rows(self, count: usize) -> usize {
        let columns = if self == Self::Grid { count.div_ceil(GRID_ROWS) } else { 1 };
        count.div_ceil(columns.clamp(1, GRID_COLUMNS)).max(1)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub icon: Option<Icon>,
    /// A figure or a button, in a column of its own.
    pub lead: String,
    pub label: String,
    pub detail: String,
    /// The pieces of a second line, each in the `0xRRGGBB` of some dice, or plain.
    pub below: Vec<(String, Option<u32>)>,
    /// In columns at its end. A list's first heading names them, and stays in sight.
    pub cells: Vec<String>,
    pub is_heading: bool,
    /// Its detail, or its last cell, is a value to step through.
    pub is_adjustable: bool,
}

/// A list that makes only the rows in sight, so that a long one costs no more than a short one.
pub struct Rows<'a> {
    pub count: usize,
    pub selected: Option<usize>,
    pub layout: Layout,
    /// Said below them.
    pub note: String,
    pub row: &'a dyn Fn(usize) -> Row,
}

impl Rows<'_> {
    pub const LOW_HEIGHT: i32 = 4 * ROW_HEIGHT + LINE;

    pub fn draw(&self, canvas: &mut Canvas, mut body: Rect) {
        if self.count == 0 {
            canvas.text("There is nothing here yet", body, Align::Centre, Pen(BODY, FAINT));
        } else if !self.note.is_empty() {
            body.y1 -= LINE;
            let line = Rect { y0: body.y1, y1: body.y1 + LINE, ..body };
            canvas.text(&self.note, line, Align::Centre, Pen(BODY, FAINT));
        }
        let length = self.layout.rows(self.count);
        let (least, width) = match self.layout {
            Layout::Tall => (2 * LINE, body.width()),
            _ => (ROW_HEIGHT, body.width() / self.count.div_ceil(length).max(1)),
        };
        let height = (body.height() as i32 / length as i32).clamp(least, least + 9);
        let visible = (body.height() / height as usize).max(1);
        // One with columns is read as a whole, so it scrolls as late as it can.
        let (place, has_columns) = (
            self.selected.unwrap_or(0) % length,
            self.count > 0 && !(self.row)(0).cells.is_empty(),
        );
        let late = (place + 2).min(length).saturating_sub(visible).min(place);
        let first = if has_columns { late } else { first_visible(place, visible, length) };
        let in_sight = (0..self.count).step_by(length).flat_map(|top| {
            (top + first..top + length.min(first + visible)).take_while(|&it| it < self.count)
        });
        let mut rows: Vec<(usize, Row)> =
            in_sight.map(|index| (index, (self.row)(index))).collect();
        if has_columns && first < place {
            rows[0].1 = (self.row)(0);
        }
        let leads = rows.iter().map(|(_, row)| canvas.measure(&row.lead, BODY)).max().unwrap_or(0);
        for (index, row) in rows {
            let x0 = body.x0 + (index / length * width) as i32;
            let y0 = body.y0 + (index % length - first) as i32 * height;
            let line = Rect::new(x0, y0, x0 + width as i32, y0 + height);
            row.draw(canvas, line, leads.min(190), Some(index) == self.selected);
        }
        if length > visible {
            let track = Rect::new(body.x1 + 5, body.y0, body.x1 + 9, body.y1);
            let thumb = (track.height() * visible / length).max(16);
            let share = first as f32 / (length - visible) as f32;
            let y0 = track.y0 + (track.height().saturating_sub(thumb) as f32 * share) as i32;
            canvas.fill(track, 2, RAISED);
            canvas.fill(Rect { y0, y1: y0 + thumb as i32, ..track }, 2, FAINT);
        }
    }
}

impl Row {
    pub fn of(label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { label: label.into(), detail: detail.into(), ..Self::default() }
    }

    /// `leads` is the width of the list's column of leads.
    fn draw(&self, canvas: &mut Canvas, line: Rect, leads: i32, is_selected: bool) {
        if is_selected {
            canvas.fill(line, 9, ACCENT);
        }
        let pen = |colour: u32| Pen(BODY, if is_selected { INK } else { colour });
        let mut rest = Rect { x0: line.x0 + PADDING, x1: line.x1 - PADDING, ..line };
        let is_turning = self.is_adjustable && is_selected;
        for (place, cell) in self.cells.iter().rev().enumerate() {
            let cell = if is_turning && place == 0 { &format!("← {cell} →") } else { cell };
            let (column, ink) = (
                Rect { x0: rest.x1 - CELL_WIDTH, ..rest },
                if self.is_heading { ACCENT } else { WHITE },
            );
            canvas.text(cell, column, Align::Centre, pen(ink));
            rest.x1 = column.x0;
        }
        if self.is_heading {
            canvas.text(&self.label, Rect { x0: line.x0, ..rest }, Align::Left, pen(ACCENT));
            return;
        } else if let Some(icon) = self.icon {
            rest = icon.draw(canvas, rest, pen(TEXT).1, if is_selected { ACCENT } else { PAGE });
        } else if leads > 0 {
            canvas.text(&self.lead, Rect { x1: rest.x0 + leads, ..rest }, Align::Right, pen(WHITE));
            rest.x0 += leads + PADDING;
        }
        if !self.below.is_empty() {
            let middle = (rest.y0 + rest.y1) / 2;
            let mut lower = Rect { y0: middle, y1: middle + LINE - 2, ..rest };
            for (text, colour) in &self.below {
                canvas.text(text, lower, Align::Left, pen(colour.map_or(FAINT, lightened)));
                lower.x0 = (lower.x0 + canvas.measure(text, BODY)).min(lower.x1);
            }
            (rest.y0, rest.y1) = (middle - LINE + 2, middle);
        }
        // A long label gives way to the detail, down to three fifths of the line.
        let detail = if is_turning && self.cells.is_empty() {
            &format!("←  {}  →", self.detail)
        } else {
            &self.detail
        };
        let kept = canvas.measure(detail, BODY).min(rest.width() as i32 * 2 / 5);
        let within = Rect { x1: rest.x1 - kept - PADDING * kept.signum(), ..rest };
        rest.x0 += canvas.text(&self.label, within, Align::Left, pen(WHITE)) + PADDING;
        canvas.text(
            detail,
            rest,
            Align::Right,
            pen(if self.is_adjustable { WHITE } else { FAINT }),
        );
    }
}

/// The first of `visible` rows to show so that `selected` is near their middle.
pub(super) fn first_visible(selected: usize, visible: usize, count: usize) -> usize {
    selected.saturating_sub(visible / 2).min(count.saturating_sub(visible))
}

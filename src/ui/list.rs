//! Pages of rows, such as the menu, the saved rolls and the history.

use super::canvas::{Align, Canvas, Pen};
use super::icons::Icon;
use super::page::{Hint, draw_page, draw_scroll_bar, first_visible};
use super::row::Row;
use super::theme::{ACCENT, BODY, FAINT, RAISED, SMALL, WHITE};
use crate::raster::Rect;

const ROW_HEIGHT: i32 = 34;
const TALL_ROW_HEIGHT: i32 = 52;

/// A list that makes only the rows in sight, so that a long one costs no more than a short one.
pub struct List<'a> {
    pub title: &'a str,
    pub remark: &'a str,
    pub count: usize,
    pub selected: usize,
    pub row: &'a dyn Fn(usize) -> Row,
    /// Said when there are no rows.
    pub empty: &'a str,
}

/// What a button of its own opens, shown above a menu.
pub struct Card {
    pub keys: String,
    pub icon: Icon,
    pub label: String,
}

impl List<'_> {
    pub fn draw(&self, canvas: &mut Canvas, hints: &[Hint]) {
        let body = draw_page(canvas, self.title, self.remark, hints);
        self.draw_rows(canvas, body, ROW_HEIGHT);
    }

    /// Draws rows of two lines.
    pub fn draw_tall(&self, canvas: &mut Canvas, hints: &[Hint]) {
        let body = draw_page(canvas, self.title, self.remark, hints);
        self.draw_rows(canvas, body, TALL_ROW_HEIGHT);
    }

    /// Draws a menu: its cards, and a short list that is spread over the rest of the page.
    pub fn draw_spread(&self, canvas: &mut Canvas, cards: &[Card], hints: &[Hint]) {
        const CARD_HEIGHT: i32 = 64;
        const GAP: i32 = 8;
        let mut body = draw_page(canvas, self.title, self.remark, hints);
        let pitch = (body.width() as i32 + GAP) / cards.len().max(1) as i32;
        let size = if cards.len() > 2 { SMALL } else { BODY };
        for (place, card) in (0..).zip(cards) {
            let x0 = body.x0 + place * pitch;
            card.draw(
                canvas,
                Rect::new(x0, body.y0, x0 + pitch - GAP, body.y0 + CARD_HEIGHT),
                size,
            );
        }
        body.y0 += if cards.is_empty() { 0 } else { CARD_HEIGHT + GAP };
        let share = (body.height() / self.count.max(1)) as i32;
        self.draw_rows(canvas, body, share.clamp(ROW_HEIGHT, 2 * ROW_HEIGHT));
    }

    fn draw_rows(&self, canvas: &mut Canvas, body: Rect, height: i32) {
        if self.count == 0 {
            canvas.text(self.empty, body, Align::Centre, Pen(BODY, FAINT));
        }
        let visible = (body.height() / height as usize).max(1);
        let first = first_visible(self.selected, visible, self.count);
        let rows: Vec<Row> = (first..self.count.min(first + visible)).map(self.row).collect();
        let leads = rows.iter().map(|row| row.lead_width(canvas)).max().unwrap_or(0);
        for (place, row) in rows.iter().enumerate() {
            let y0 = body.y0 + place as i32 * height;
            let line = Rect { y0, y1: y0 + height, ..body };
            row.draw(canvas, line, leads, first + place == self.selected);
        }
        draw_scroll_bar(canvas, body, first, visible, self.count);
    }
}

impl Card {
    fn draw(&self, canvas: &mut Canvas, card: Rect, size: i32) {
        canvas.fill(card, 10, RAISED);
        let inner = Rect::new(card.x0 + 12, card.y0 + 6, card.x1 - 6, card.y1 - 4);
        let upper = Rect { y1: inner.y0 + 24, ..inner };
        let upper = self.icon.draw(canvas, upper, ACCENT, RAISED);
        canvas.text(&format!("Press {}", self.keys), upper, Align::Left, Pen(SMALL, ACCENT));
        canvas.text(&self.label, Rect { y0: upper.y1, ..inner }, Align::Left, Pen(size, WHITE));
    }
}

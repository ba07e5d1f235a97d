//! The on-screen keyboard: the text so far, what it comes to, and the keys.

use super::canvas::{Align, Canvas, Pen};
use super::theme::{ACCENT, BAR, BODY, FAINT, INK, LINE, RAISED, TEXT, TITLE, Tone, WHITE};
use crate::raster::Rect;

const FIELD_HEIGHT: i32 = 44;

pub struct KeyCap {
    pub label: String,
    pub is_selected: bool,
}

pub struct KeyboardPage<'a> {
    /// The text before the caret, and after it.
    pub text: [&'a str; 2],
    /// The next key replaces all of it.
    pub is_text_selected: bool,
    /// Shown while there is no text.
    pub example: &'a str,
    /// What the text comes to, or what is wrong with it. Two lines are shown.
    pub feedback: Vec<(String, Tone)>,
    pub keys: Vec<Vec<KeyCap>>,
    /// Of the chosen key.
    pub help: &'a str,
}

impl KeyboardPage<'_> {
    pub fn draw(&self, canvas: &mut Canvas, body: Rect) {
        let field = Rect { y1: body.y0 + FIELD_HEIGHT, ..body };
        self.draw_field(canvas, field);
        let feedback = Rect { y0: field.y1 + 4, y1: field.y1 + 4 + 2 * LINE, ..body };
        self.draw_feedback(canvas, feedback);
        let help = Rect { y0: body.y1 - LINE + 4, y1: body.y1 + 4, ..body };
        self.draw_keys(canvas, Rect { y0: feedback.y1 + 4, y1: help.y0, ..body });
        canvas.text(self.help, help, Align::Centre, Pen(BODY, TEXT));
    }

    /// A long text scrolls, so that the caret stays in sight.
    fn draw_field(&self, canvas: &mut Canvas, field: Rect) {
        canvas.fill(field, 10, BAR);
        canvas.fill(field.grow(-1), 9, INK);
        let line = Rect::new(field.x0 + 12, field.y0 + 7, field.x1 - 12, field.y1 - 7);
        let [before, after] = self.text;
        let room = line.width() as i32 - canvas.measure(after, TITLE).min(line.width() as i32 / 3);
        let ends = before.char_indices().rev().map(|(start, _)| &before[start..]);
        let fits = |end: &&str| canvas.measure(end, TITLE) < room;
        let before = ends.take_while(fits).last().unwrap_or_default();
        let caret = line.x0 + canvas.measure(before, TITLE);
        let ink = if self.is_text_selected { INK } else { WHITE };
        if self.is_text_selected {
            canvas.fill(Rect { x0: line.x0 - 3, x1: caret + 3, ..line }, 4, TEXT);
        } else {
            canvas.fill(Rect { x0: caret, x1: caret + 2, ..line }, 0, ACCENT);
        }
        canvas.text(before, line, Align::Left, Pen(TITLE, ink));
        let rest = Rect { x0: caret + 3, ..line };
        match self.text {
            ["", ""] => canvas.text(self.example, rest, Align::Left, Pen(TITLE, BAR)),
            _ => canvas.text(after, rest, Align::Left, Pen(TITLE, WHITE)),
        };
    }

    fn draw_feedback(&self, canvas: &mut Canvas, area: Rect) {
        let room = area.width() as i32 - 24;
        let lines: Vec<(&str, Tone)> = match &self.feedback[..] {
            [(text, tone)] => {
                canvas.wrap(text, BODY, room).into_iter().map(|it| (it, *tone)).collect()
            }
            lines => lines.iter().map(|(text, tone)| (text.as_str(), *tone)).collect(),
        };
        for (y0, (text, tone)) in (area.y0..area.y1).step_by(LINE as usize).zip(lines) {
            let line = Rect::new(area.x0 + 12, y0, area.x1 - 12, y0 + LINE);
            canvas.text(text, line, Align::Left, Pen(BODY, tone.colour_or(FAINT)));
        }
    }

    fn draw_keys(&self, canvas: &mut Canvas, area: Rect) {
        const GAP: i32 = 5;
        let pitch = (area.height() / self.keys.len().max(1)).min(64) as i32;
        for (place, row) in (0..).zip(&self.keys) {
            let edge =
                |key: usize| area.x0 + ((area.width() + GAP as usize) * key / row.len()) as i32;
            for (index, key) in row.iter().enumerate() {
                let y0 = area.y0 + place * pitch;
                let cap = Rect::new(edge(index), y0, edge(index + 1) - GAP, y0 + pitch - GAP);
                let (ground, ink) = if key.is_selected { (ACCENT, INK) } else { (RAISED, WHITE) };
                canvas.fill(cap, 8, ground);
                canvas.text(&key.label, cap, Align::Centre, Pen(TITLE, ink));
            }
        }
    }
}

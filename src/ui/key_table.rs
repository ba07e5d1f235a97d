//! The tables of help.

use super::canvas::{Align, Canvas, Pen};
use super::page::{Hint, PADDING, draw_page};
use super::theme::{ACCENT, BODY, SMALL, TEXT};
use crate::raster::Rect;

/// A page of help: keys on the left, and what they do on the right.
pub struct KeyTable<'a> {
    pub title: &'a str,
    pub remark: &'a str,
    pub rows: Vec<(String, &'a str)>,
}

impl KeyTable<'_> {
    pub fn draw(&self, canvas: &mut Canvas, hints: &[Hint]) {
        let body = draw_page(canvas, self.title, self.remark, hints);
        let widest = |size: i32| {
            let keys = self.rows.iter().map(|row| canvas.measure(&row.0, size)).max();
            let actions = self.rows.iter().map(|row| canvas.measure(row.1, size)).max();
            (keys.unwrap_or(0), actions.unwrap_or(0))
        };
        let fits = |size: &i32| widest(*size).0 + PADDING + widest(*size).1 <= body.width() as i32;
        let size = Some(BODY).filter(fits).unwrap_or(SMALL);
        let split = body.x0 + widest(size).0;
        let pitch = (body.height() / self.rows.len().max(1)).clamp(20, 38) as i32;
        for (place, (keys, action)) in self.rows.iter().enumerate() {
            let y0 = body.y0 + place as i32 * pitch;
            if y0 + pitch <= body.y1 {
                let line = Rect { y0, y1: y0 + pitch, ..body };
                canvas.text(
                    keys,
                    Rect { x1: split.min(body.x1), ..line },
                    Align::Right,
                    Pen(size, ACCENT),
                );
                canvas.text(
                    action,
                    Rect { x0: split + PADDING, ..line },
                    Align::Left,
                    Pen(size, TEXT),
                );
            }
        }
    }
}

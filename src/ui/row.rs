//! One row of a list.

use super::canvas::{Align, Canvas, Pen};
use super::icons::Icon;
use super::page::PADDING;
use super::theme::{ACCENT, BODY, FAINT, INK, PAGE, SMALL, TEXT, WHITE, lightened};
use crate::raster::Rect;

#[derive(Clone, Debug)]
pub enum Row {
    Heading(String),
    Item {
        /// A short figure in a column of its own, such as a chance.
        lead: String,
        label: String,
        detail: String,
    },
    Pictured {
        icon: Icon,
        label: String,
        detail: String,
    },
    /// What Left and Right change.
    Choice {
        label: String,
        value: String,
    },
    /// An item with a second line, whose pieces are each in the `0xRRGGBB` of some dice, or plain.
    Tall {
        lead: String,
        label: String,
        detail: String,
        pieces: Vec<(String, Option<u32>)>,
    },
}

impl Row {
    pub fn pictured(icon: Icon, label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self::Pictured { icon, label: label.into(), detail: detail.into() }
    }

    pub(super) fn lead_width(&self, canvas: &Canvas) -> i32 {
        match self {
            Self::Item { lead, .. } | Self::Tall { lead, .. } if !lead.is_empty() => {
                canvas.measure(lead, BODY).clamp(48, 160)
            }
            _ => 0,
        }
    }

    /// `leads` is the width of the list's column of leads.
    pub(super) fn draw(&self, canvas: &mut Canvas, line: Rect, leads: i32, is_selected: bool) {
        if is_selected {
            canvas.fill(line, 9, ACCENT);
        }
        let ink = |colour: u32| if is_selected { INK } else { colour };
        let mut rest = Rect { x0: line.x0 + 12, x1: line.x1 - 12, ..line };
        if let (Self::Item { lead, .. } | Self::Tall { lead, .. }, 1..) = (self, leads) {
            let column = Rect { x1: rest.x0 + leads, ..rest };
            canvas.text(lead, column, Align::Right, Pen(BODY, ink(WHITE)));
            rest.x0 += leads + PADDING;
        }
        let pens = [Pen(BODY, ink(WHITE)), Pen(SMALL, ink(FAINT))];
        match self {
            Self::Heading(text) => {
                canvas.text(
                    text,
                    Rect { y0: line.y0 + 6, ..line },
                    Align::Left,
                    Pen(SMALL, ACCENT),
                );
            }
            Self::Item { label, detail, .. } => draw_ends(canvas, rest, [label, detail], pens),
            Self::Pictured { icon, label, detail } => {
                let ground = if is_selected { ACCENT } else { PAGE };
                let rest = icon.draw(canvas, rest, ink(TEXT), ground);
                draw_ends(canvas, rest, [label, detail], pens);
            }
            Self::Choice { label, value } => {
                let value = if is_selected { &format!("←  {value}  →") } else { value };
                let rest = Icon::Sliders.draw(canvas, rest, ink(TEXT), PAGE);
                draw_ends(canvas, rest, [label, value], [pens[0]; 2]);
            }
            Self::Tall { label, detail, pieces, .. } => {
                let middle = (rest.y0 + rest.y1) / 2;
                let upper = Rect { y0: rest.y0 + 4, y1: middle + 2, ..rest };
                canvas.text(label, upper, Align::Left, pens[0]);
                let mut lower = Rect { y0: middle + 1, y1: rest.y1 - 3, ..rest };
                let right = Rect { x0: (lower.x0 + lower.x1) / 2, ..lower };
                lower.x1 -= canvas.text(detail, right, Align::Right, pens[1]) + PADDING;
                for (text, colour) in pieces {
                    let pen = Pen(SMALL, ink(colour.map_or(FAINT, lightened)));
                    let width = canvas.text(text, lower, Align::Left, pen);
                    // Nothing follows an ellipsis.
                    lower.x0 = (lower.x0 + width.max(canvas.measure(text, SMALL))).min(lower.x1);
                }
            }
        }
    }
}

/// Draws one text at each end of a line. A long first one gives way, down to three fifths of it.
fn draw_ends(canvas: &mut Canvas, mut line: Rect, [left, right]: [&str; 2], pens: [Pen; 2]) {
    let kept = (canvas.measure(right, pens[1].0) + PADDING).min(line.width() as i32 * 2 / 5);
    let within = Rect { x1: line.x1 - kept, ..line };
    line.x0 += canvas.text(left, within, Align::Left, pens[0]) + PADDING;
    canvas.text(right, line, Align::Right, pens[1]);
}

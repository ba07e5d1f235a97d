//! The battery's icon and percentage.

use std::fmt;

use super::canvas::{Align, Canvas, Pen};
use super::page::{band, title_line};
use super::theme::{BAD, GOOD, INK, PANEL, SMALL, TEXT};
use crate::raster::Rect;

/// Onion warns below this percentage, and MinUI from 10.
const LOW: u8 = 15;
const ICON_WIDTH: i32 = 27;
const GAP: i32 = 6;

/// The state of a handheld's battery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Battery {
    /// `None` where it cannot be told, as on some models while they charge.
    pub percent: Option<u8>,
    pub charging: bool,
}

impl Battery {
    fn is_low(self) -> bool {
        !self.charging && self.percent.is_some_and(|percent| percent <= LOW)
    }

    /// Whether it earns a place on every screen.
    pub(crate) fn is_notable(self) -> bool {
        self.charging || self.is_low()
    }

    /// Draws it over the dice, just below the `margin` rows at the top of the screen.
    pub(crate) fn draw_over_table(self, canvas: &mut Canvas, margin: i32) {
        const PADDING: i32 = 9;
        let line = band(canvas, margin + 4, margin + 28);
        let pill = Rect { x1: line.x0 + self.width(canvas) + 2 * PADDING, ..line };
        canvas.fill(pill, 8, PANEL);
        self.draw(canvas, Rect { x0: pill.x0 + PADDING, ..pill });
    }

    /// Draws a full page by `draw_page`, with the battery at the end of its title's line.
    pub(crate) fn draw_with_page(self, canvas: &mut Canvas, draw_page: impl FnOnce(&mut Canvas)) {
        let width = self.width(canvas);
        canvas.title_inset = width + 2 * GAP;
        draw_page(canvas);
        canvas.title_inset = 0;
        let line = title_line(canvas);
        self.draw(canvas, Rect { x0: line.x1 - width, ..line });
    }

    fn width(self, canvas: &Canvas) -> i32 {
        ICON_WIDTH + GAP + canvas.measure(&self.to_string(), SMALL)
    }

    fn draw(self, canvas: &mut Canvas, line: Rect) {
        let colour = match self {
            Self { charging: true, .. } => GOOD,
            _ if self.is_low() => BAD,
            _ => TEXT,
        };
        let middle = (line.y0 + line.y1) / 2;
        let case = Rect::new(line.x0, middle - 7, line.x0 + ICON_WIDTH - 3, middle + 7);
        let terminal = Rect::new(case.x1 + 1, middle - 3, case.x1 + 3, middle + 3);
        canvas.fill(case, 3, colour);
        canvas.fill(terminal, 1, colour);
        canvas.fill(case.grow(-2), 1, INK);
        if let Some(percent) = self.percent {
            let full = case.grow(-3);
            let level = (full.width() * usize::from(percent.min(100))).div_ceil(100);
            canvas.fill(Rect { x1: full.x0 + level as i32, ..full }, 0, colour);
        }
        let words = Rect { x0: line.x0 + ICON_WIDTH + GAP, ..line };
        canvas.text(&self.to_string(), words, Align::Left, Pen(SMALL, colour));
    }
}

impl fmt::Display for Battery {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.percent, self.charging) {
            (Some(percent), true) => write!(f, "{percent}% charging"),
            (Some(percent), false) => write!(f, "{percent}%"),
            (None, true) => f.write_str("charging"),
            (None, false) => f.write_str("not charging"),
        }
    }
}

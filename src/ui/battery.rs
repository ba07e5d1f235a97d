//! The battery's icon and percentage.

use std::fmt;

use super::canvas::{Align, Canvas, Pen};
use super::theme::{BAD, BODY, GOOD, INK, TEXT};
use crate::raster::Rect;

/// Onion warns below this percentage, and MinUI from 10.
const LOW: u8 = 15;
const ICON_WIDTH: i32 = 27;
const GAP: i32 = 6;
/// The sign of charging, from the top: where each of its rows starts and ends.
#[rustfmt::skip]
const BOLT: [(i32, i32); 14] = [
    (5, 7), (4, 7), (3, 6), (2, 6), (2, 5), (1, 5), (0, 9),
    (0, 9), (4, 8), (4, 7), (3, 7), (3, 6), (2, 5), (2, 4),
];
const BOLT_WIDTH: i32 = 9;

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

    /// The words beside the icon.
    fn label(self) -> String {
        self.percent.map_or_else(|| self.to_string(), |percent| format!("{percent}%"))
    }

    pub(super) fn width(self, canvas: &Canvas) -> i32 {
        let bolt = if self.charging { BOLT_WIDTH + GAP } else { 0 };
        bolt + ICON_WIDTH + GAP + canvas.measure(&self.label(), BODY)
    }

    pub(super) fn draw(self, canvas: &mut Canvas, mut line: Rect) {
        let colour = match self {
            Self { charging: true, .. } => GOOD,
            _ if self.is_low() => BAD,
            _ => TEXT,
        };
        let middle = (line.y0 + line.y1) / 2;
        if self.charging {
            for (y, (start, end)) in (middle - 7..).zip(BOLT) {
                canvas.fill(Rect::new(line.x0 + start, y, line.x0 + end, y + 1), 0, colour);
            }
            line.x0 += BOLT_WIDTH + GAP;
        }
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
        canvas.text(&self.label(), words, Align::Left, Pen(BODY, colour));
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

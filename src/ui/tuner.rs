//! The settings panel. It keeps to the foot of the screen, so that the dice show each change.

use super::canvas::{Align, Canvas, Pen};
use super::page::{
    HINTS_HEIGHT, Hint, PADDING, band, draw_hints, draw_scroll_bar, first_visible, window_around,
};
use super::theme::{ACCENT, BAR, CORNER, EDGE, FAINT, INK, PAGE, RAISED, SMALL, TEXT, WHITE};
use crate::raster::Rect;

const TABS_HEIGHT: i32 = 32;
const ROW_HEIGHT: i32 = 26;
const VISIBLE: usize = 4;
const HELP_HEIGHT: i32 = 24;

/// One setting.
#[derive(Clone, Debug)]
pub struct Dial {
    pub label: &'static str,
    pub value: String,
    /// Where a number lies in its range, from 0 to 1.
    pub share: Option<f32>,
}

pub struct Tuner {
    pub groups: Vec<&'static str>,
    pub group: usize,
    /// The settings of the chosen group.
    pub dials: Vec<Dial>,
    pub selected: usize,
    pub help: &'static str,
}

impl Tuner {
    /// The rows that the panel takes at the top and at the bottom of the screen.
    pub const MARGINS: [i32; 2] =
        [EDGE, TABS_HEIGHT + VISIBLE as i32 * ROW_HEIGHT + HELP_HEIGHT + HINTS_HEIGHT + EDGE + 4];

    pub fn draw(&self, canvas: &mut Canvas, hints: &[Hint]) {
        let panel = band(canvas, canvas.height() - Self::MARGINS[1], canvas.height() - EDGE);
        canvas.fill(panel, CORNER, PAGE);
        draw_hints(canvas, panel, hints);
        let tabs =
            Rect::new(panel.x0 + PADDING, panel.y0, panel.x1 - PADDING, panel.y0 + TABS_HEIGHT);
        self.draw_tabs(canvas, tabs);
        let body = Rect { y0: tabs.y1 + 4, y1: tabs.y1 + 4 + VISIBLE as i32 * ROW_HEIGHT, ..tabs };
        let first = first_visible(self.selected, VISIBLE, self.dials.len());
        for (place, dial) in self.dials.iter().skip(first).take(VISIBLE).enumerate() {
            let y0 = body.y0 + place as i32 * ROW_HEIGHT;
            dial.draw(
                canvas,
                Rect { y0, y1: y0 + ROW_HEIGHT, ..body },
                first + place == self.selected,
            );
        }
        draw_scroll_bar(canvas, body, first, VISIBLE, self.dials.len());
        let help = Rect::new(panel.x0 + 8, body.y1 + 2, panel.x1 - 8, body.y1 + 2 + HELP_HEIGHT);
        canvas.text(self.help, help, Align::Centre, Pen(SMALL, FAINT));
    }

    fn draw_tabs(&self, canvas: &mut Canvas, mut line: Rect) {
        const LEAST_GAP: i32 = 12;
        canvas.fill(Rect { y0: line.y1 - 1, ..line }, 0, RAISED);
        let with_gap = |name: &&str| canvas.measure(name, SMALL) + LEAST_GAP;
        let widths: Vec<i32> = self.groups.iter().map(with_gap).collect();
        let shown = window_around(&widths, self.group, line.width() as i32 + LEAST_GAP);
        let ink: i32 = widths[shown.clone()].iter().map(|width| width - LEAST_GAP).sum();
        let gap = (line.width() as i32 - ink) / (shown.len() as i32 - 1).max(1);
        for index in shown {
            let colour = if index == self.group { ACCENT } else { FAINT };
            let width = canvas.text(self.groups[index], line, Align::Left, Pen(SMALL, colour));
            if index == self.group {
                canvas.fill(Rect::new(line.x0, line.y1 - 3, line.x0 + width, line.y1), 1, ACCENT);
            }
            line.x0 += width + gap;
        }
    }
}

impl Dial {
    fn draw(&self, canvas: &mut Canvas, line: Rect, selected: bool) {
        const TEXT_SIZE: i32 = 18;
        if selected {
            canvas.fill(line, 8, ACCENT);
        }
        let ink = |colour: u32| if selected { INK } else { colour };
        let inner = Rect { x0: line.x0 + 10, x1: line.x1 - 10, ..line };
        let middle = (inner.x0 + inner.x1) / 2;
        canvas.text(
            self.label,
            Rect { x1: middle, ..inner },
            Align::Left,
            Pen(TEXT_SIZE, ink(TEXT)),
        );
        let right = Rect { x0: middle, ..inner };
        canvas.text(&self.value, right, Align::Right, Pen(TEXT_SIZE, ink(WHITE)));
        let level = (line.y0 + line.y1) / 2;
        let track = Rect::new(middle + 8, level - 2, inner.x1 - 70, level + 2);
        if let Some(share) = self.share.filter(|_| !track.is_empty()) {
            let knob = track.x0 + (share.clamp(0.0, 1.0) * track.width() as f32) as i32;
            canvas.fill(track, 2, if selected { BAR } else { RAISED });
            canvas.fill(Rect { x1: knob, ..track }, 2, ink(FAINT));
            canvas.fill(Rect::new(knob - 7, level - 7, knob + 7, level + 7), 7, ink(TEXT));
        }
    }
}

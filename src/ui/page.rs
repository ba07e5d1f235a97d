//! What every screen shares: the line of hints, and the frame of a full page.

use std::ops::Range;

use super::canvas::{Align, Canvas, Pen};
use super::theme::{ACCENT, CORNER, EDGE, FAINT, PAGE, RAISED, SIDE, SMALL, TEXT, TITLE, WHITE};
use crate::raster::Rect;

/// The height of the line of hints at the foot of a panel.
pub const HINTS_HEIGHT: i32 = 26;
/// The gap between a panel's edge and its text.
pub const PADDING: i32 = 16;
/// Pages grow no wider than this, so that a row's two ends still read as one line.
const WIDEST: i32 = 900;

/// What some buttons do now.
#[derive(Clone, Debug)]
pub struct Hint {
    pub keys: String,
    pub action: String,
    /// Said in place of `action` when the line is crowded.
    pub brief: String,
}

/// A panel across the screen between two heights.
pub fn band(canvas: &Canvas, y0: i32, y1: i32) -> Rect {
    let side = SIDE.max((canvas.width() - WIDEST) / 2);
    Rect::new(side, y0, canvas.width() - side, y1)
}

/// Draws hints along the foot of `panel`. The last one, which is the way out, is never left off.
pub fn draw_hints(canvas: &mut Canvas, panel: Rect, hints: &[Hint]) {
    const KEY_GAP: i32 = 5;
    const GAPS: [i32; 2] = [10, 20];
    let room = panel.width() as i32 - PADDING;
    let width = |line: &[(&str, &str)]| -> i32 {
        let one = |(keys, action): &(&str, &str)| {
            canvas.measure(keys, SMALL) + KEY_GAP + canvas.measure(action, SMALL)
        };
        line.iter().map(one).sum()
    };
    let fits = |line: &[(&str, &str)]| width(line) + GAPS[0] * (line.len() as i32 - 1) <= room;
    let mut line: Vec<(&str, &str)> = hints.iter().map(|h| (&h.keys[..], &h.action[..])).collect();
    if !fits(&line) {
        line = hints.iter().map(|h| (&h.keys[..], &h.brief[..])).collect();
    }
    while line.len() > 1 && !fits(&line) {
        line.remove(line.len() - 2);
    }
    let (ink, gaps) = (width(&line), line.len() as i32 - 1);
    let gap = ((room - ink) / gaps.max(1)).clamp(GAPS[0], GAPS[1]);
    let x0 = (panel.x0 + panel.x1 - ink - gap * gaps).max(0) / 2;
    let mut rest = Rect::new(x0, panel.y1 - HINTS_HEIGHT, panel.x1, panel.y1 - 2);
    for (keys, action) in line {
        rest.x0 += canvas.text(keys, rest, Align::Left, Pen(SMALL, ACCENT)) + KEY_GAP;
        rest.x0 += canvas.text(action, rest, Align::Left, Pen(SMALL, TEXT)) + gap;
    }
}

/// Draws a page with a title, a remark opposite and hints. Returns the room left for its body.
pub fn draw_page(canvas: &mut Canvas, title: &str, remark: &str, hints: &[Hint]) -> Rect {
    let panel = band(canvas, EDGE, canvas.height() - EDGE);
    canvas.fill(panel, CORNER, PAGE);
    let (x0, x1) = (panel.x0 + PADDING, panel.x1 - PADDING);
    let mut line = canvas.share_top_line(Rect::new(x0, panel.y0 + 6, x1, panel.y0 + 46));
    // A long title gives way to the remark, down to two thirds of the line.
    let kept = canvas.measure(remark, SMALL).min(line.width() as i32 / 3);
    let within = Rect { x1: line.x1 - kept - PADDING, ..line };
    line.x0 += canvas.text(title, within, Align::Left, Pen(TITLE, WHITE)) + PADDING;
    canvas.text(remark, line, Align::Right, Pen(SMALL, FAINT));
    let foot = panel.y1 - HINTS_HEIGHT - 4;
    for y in [line.y1, foot] {
        canvas.fill(Rect::new(x0, y, x1, y + 1), 0, RAISED);
    }
    draw_hints(canvas, panel, hints);
    Rect::new(x0, line.y1 + 8, x1, foot - 6)
}

/// The first of `visible` rows to show so that `selected` is near their middle.
pub fn first_visible(selected: usize, visible: usize, count: usize) -> usize {
    selected.saturating_sub(visible / 2).min(count.saturating_sub(visible))
}

/// The most of some `widths` that fit in `room`, with `selected` near their middle.
pub fn window_around(widths: &[i32], selected: usize, room: i32) -> Range<usize> {
    let window = |count: usize| {
        let first = first_visible(selected, count, widths.len());
        first..first + count
    };
    let mut windows = (1..=widths.len()).rev().map(window);
    windows.find(|shown| widths[shown.clone()].iter().sum::<i32>() <= room).unwrap_or_default()
}

/// Draws a scroll bar in the padding to the right of `body`, if some rows are out of sight.
pub fn draw_scroll_bar(
    canvas: &mut Canvas,
    body: Rect,
    first: usize,
    visible: usize,
    count: usize,
) {
    if count <= visible {
        return;
    }
    let track = Rect::new(body.x1 + 7, body.y0, body.x1 + 11, body.y1);
    let length = (track.height() * visible / count).max(16);
    let top = track.y0 + (track.height().saturating_sub(length) * first / (count - visible)) as i32;
    canvas.fill(track, 2, RAISED);
    canvas.fill(Rect { y0: top, y1: top + length as i32, ..track }, 2, FAINT);
}

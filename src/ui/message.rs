//! Text that interrupts: notices, remarks, the frame rate, and a fatal error.

use super::canvas::{Align, Canvas, Pen};
use super::overlay_painter::OverlayPainter;
use super::page::{PADDING, band};
use super::theme::{
    ACCENT, BODY, CORNER, EDGE, INK, OPAQUE, PAGE, PANEL, SMALL, TEXT, TITLE, WHITE,
};
use crate::raster::{Rect, Surface, kernel};

/// Draws a notice that ends just above the `margin` rows at the foot of the screen.
pub fn draw_notice(canvas: &mut Canvas, text: &str, margin: i32) {
    const LINE: i32 = 22;
    const MOST_LINES: usize = 4;
    let room = band(canvas, 0, 0).width() as i32 - 4 * PADDING;
    let mut lines = canvas.wrap(text, SMALL, room);
    lines.truncate(MOST_LINES);
    let width = lines.iter().map(|line| canvas.measure(line, SMALL)).max().unwrap_or(0);
    let (x0, y1) = ((canvas.width() - width) / 2, canvas.height() - margin - 14);
    let block = Rect::new(x0, y1 - LINE * lines.len() as i32, x0 + width, y1);
    canvas.fill(Rect { x0: x0 - 6, x1: block.x1 + 6, ..block }.grow(6), 12, TEXT);
    for (y0, line) in (block.y0..).step_by(LINE as usize).zip(lines) {
        canvas.text(line, Rect { y0, y1: y0 + LINE, ..block }, Align::Centre, Pen(SMALL, INK));
    }
}

/// The rows that a remark takes, with the gap above it.
pub const REMARK_HEIGHT: i32 = 28;

/// Draws a remark on the dice, just below the `margin` rows at the top of the screen.
pub fn draw_remark(canvas: &mut Canvas, text: &str, margin: i32) {
    const PADDING: i32 = 10;
    let line = band(canvas, margin + 4, margin + REMARK_HEIGHT);
    let pill =
        Rect { x1: line.x1.min(line.x0 + canvas.measure(text, SMALL) + 2 * PADDING), ..line };
    canvas.fill(pill, 8, PANEL);
    let within = Rect { x0: pill.x0 + PADDING, x1: pill.x1 - PADDING, ..pill };
    canvas.text(text, within, Align::Left, Pen(SMALL, TEXT));
}

/// Draws the frame rate, which is 0 until it is known, just below the `margin` rows at the top of
/// the screen.
pub fn draw_fps(canvas: &mut Canvas, fps: u32, margin: i32) {
    let line = band(canvas, margin + 4, margin + 28);
    let pill = Rect { x0: line.x1 - 80, ..line };
    canvas.fill(pill, 8, PANEL);
    let text = if fps == 0 { "– FPS".into() } else { format!("{fps} FPS") };
    canvas.text(&text, pill, Align::Centre, Pen(SMALL, WHITE));
}

/// Fills `surface` with a message, for an error that ends the app.
pub fn draw_message(surface: &mut Surface, title: &str, text: &str) {
    const LINE: i32 = 26;
    let mut overlay_painter = OverlayPainter::new(surface.size());
    overlay_painter.show(|canvas| {
        let whole = band(canvas, EDGE, canvas.height() - EDGE);
        let mut lines = canvas.wrap(text, BODY, whole.width() as i32 - 2 * PADDING);
        lines.truncate((whole.height() / LINE as usize).saturating_sub(3));
        let height = (lines.len() as i32 + 3) * LINE;
        let top = (canvas.height() - height) / 2;
        let panel = band(canvas, top, top + height);
        canvas.fill(panel, CORNER, PAGE);
        let line = |y0: i32| Rect::new(panel.x0 + PADDING, y0, panel.x1 - PADDING, y0 + LINE);
        canvas.text(title, line(top + PADDING), Align::Left, Pen(TITLE, ACCENT));
        for (place, text) in (2..).zip(lines) {
            canvas.text(text, line(top + place * LINE + 4), Align::Left, Pen(BODY, WHITE));
        }
    });
    surface.pixels_mut().fill(OPAQUE);
    kernel::over(surface.pixels_mut(), overlay_painter.overlay().surface.pixels());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::Size;

    #[test]
    fn a_message_of_any_length_shows_on_any_screen() {
        let text = "The card is full. ".repeat(200);
        let mut surface = Surface::new(Size::new(640, 480));
        draw_message(&mut surface, "Cannot start", &text);
        assert!(surface.pixels().contains(&ACCENT) && surface.pixels().contains(&WHITE));
        assert!(surface.row(479).iter().all(|&pixel| pixel == OPAQUE));
        for size in [Size::new(0, 0), Size::new(1, 1), Size::new(30, 200)] {
            let mut surface = Surface::new(size);
            draw_message(&mut surface, "Cannot start", &text);
            assert!(surface.pixels().iter().all(|pixel| pixel >> 24 == 0xff));
        }
    }
}

//! Text that interrupts: notices, the battery, the frame rate, and a fatal error.

use super::battery::Battery;
use super::canvas::{Align, Canvas, Pen};
use super::overlay_painter::OverlayPainter;
use super::theme::{
    ACCENT, BODY, CORNER, EDGE, INK, LINE, OPAQUE, PAGE, PANEL, TEXT, TITLE, WHITE,
};
use crate::raster::{Rect, Surface, kernel};

const PADDING: i32 = 10;
/// The lines of a notice stand closer than others.
const PITCH: i32 = LINE - 2;

pub(super) fn notice_lines<'a>(canvas: &Canvas, text: &'a str, room: Rect) -> Vec<&'a str> {
    const MOST_LINES: usize = 6;
    let mut lines = canvas.wrap(text, BODY, room.width() as i32 - 2 * PADDING);
    lines.truncate(MOST_LINES);
    lines
}

/// Draws a notice from the top left of `room`, or a mere remark in quieter colours. Gives where it ends.
pub fn draw_notice(canvas: &mut Canvas, text: &str, room: Rect, is_remark: bool) -> i32 {
    let lines = notice_lines(canvas, text, room);
    let width = lines.iter().map(|line| canvas.measure(line, BODY)).max().unwrap_or(0);
    let band = Rect { y1: room.y0 + PITCH * lines.len() as i32, ..room };
    let (ground, ink) = if is_remark { (PANEL, TEXT) } else { (TEXT, INK) };
    canvas.fill(Rect { x1: band.x0 + width + 2 * PADDING, ..band }, 8, ground);
    for (y0, line) in (room.y0..).step_by(PITCH as usize).zip(lines) {
        let within = Rect::new(band.x0 + PADDING, y0, band.x1, y0 + PITCH);
        canvas.text(line, within, Align::Left, Pen(BODY, ink));
    }
    band.y1
}

/// Draws the battery and the frame rate, which is 0 until it is known, one below the other at the
/// top right. Gives the width that they take.
pub fn draw_corner(canvas: &mut Canvas, battery: Option<Battery>, fps: Option<u32>) -> i32 {
    let widths = [battery.map(|it| it.width(canvas)), fps.map(|_| canvas.measure("000 FPS", BODY))];
    let Some(width) = widths.into_iter().flatten().max() else { return 0 };
    let height = LINE * widths.iter().flatten().count() as i32;
    let band = canvas.band(EDGE, EDGE + height);
    canvas.fill(Rect { x0: band.x1 - width - 2 * PADDING, ..band }, 8, PANEL);
    let line = |y0: i32| Rect::new(band.x1 - width - PADDING, y0, band.x1 - PADDING, y0 + LINE);
    battery.into_iter().for_each(|battery| battery.draw(canvas, line(band.y0)));
    if let Some(fps) = fps {
        let text = if fps == 0 { "– FPS".into() } else { format!("{fps} FPS") };
        canvas.text(&text, line(band.y1 - LINE), Align::Centre, Pen(BODY, WHITE));
    }
    width + 3 * PADDING
}

/// Fills `surface` with a message, for an error that ends the app.
pub fn draw_message(surface: &mut Surface, title: &str, text: &str) {
    let mut overlay_painter = OverlayPainter::new(surface.size());
    overlay_painter.show(|canvas| {
        let whole = canvas.band(EDGE, canvas.height() - EDGE);
        let mut lines = canvas.wrap(text, BODY, whole.width() as i32 - 2 * PADDING);
        lines.truncate((whole.height() / LINE as usize).saturating_sub(3));
        let height = (lines.len() as i32 + 3) * LINE;
        let top = (canvas.height() - height) / 2;
        let panel = canvas.band(top, top + height);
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

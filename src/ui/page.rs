//! The frame of a page: its title, any notice, and its hints.

use super::battery::Battery;
use super::canvas::{Align, Canvas, Pen};
use super::message::{draw_notice, notice_lines};
use super::strip::{Hint, draw_hints, fitting_hints};
use super::theme::{BODY, CORNER, EDGE, FAINT, LINE, PAGE, RAISED, TITLE, WHITE};
use crate::raster::Rect;

const PADDING: i32 = 14;
const TITLE_HEIGHT: i32 = 44;
const HINTS_HEIGHT: i32 = 34;

pub struct PageFrame<'a> {
    /// The title, and the remark opposite.
    pub heading: [String; 2],
    pub battery: Option<Battery>,
    pub notice: Option<&'a str>,
    pub hints: &'a [Hint],
    /// That of the body, for a page that keeps to the foot of the screen.
    pub height: Option<i32>,
}

impl PageFrame<'_> {
    /// Gives the top of the page, and the room for its body. A notice takes its room from that.
    pub fn draw(&self, canvas: &mut Canvas) -> (i32, Rect) {
        let notice = self.notice.map_or(0, |text| {
            LINE * notice_lines(canvas, text, canvas.band(0, 0).grow(-PADDING)).len() as i32
        });
        let foot = canvas.height() - EDGE - HINTS_HEIGHT;
        let top = self.height.map_or(EDGE, |height| foot - notice - height - TITLE_HEIGHT - 8);
        let panel = canvas.band(top, foot + HINTS_HEIGHT);
        canvas.fill(panel, CORNER, PAGE);
        let line = |y0: i32, y1: i32| Rect::new(panel.x0 + PADDING, y0, panel.x1 - PADDING, y1);
        self.draw_heading(canvas, line(top, top + TITLE_HEIGHT));
        for y in [top + TITLE_HEIGHT, foot] {
            canvas.fill(line(y - 1, y + 1), 0, RAISED);
        }
        let hints = fitting_hints(canvas, self.hints, line(0, 0).width() as i32);
        draw_hints(canvas, line(foot, panel.y1), &hints);
        if let Some(text) = self.notice {
            draw_notice(canvas, text, line(foot - notice, foot), false);
        }
        (top, line(top + TITLE_HEIGHT + 4, foot - notice - 4))
    }

    fn draw_heading(&self, canvas: &mut Canvas, mut line: Rect) {
        if let Some(battery) = self.battery {
            let place = Rect { x0: line.x1 - battery.width(canvas), ..line };
            battery.draw(canvas, place);
            line.x1 = place.x0 - PADDING;
        }
        // A long title gives way to the remark, down to two thirds of the line.
        let [title, remark] = &self.heading;
        let kept = canvas.measure(remark, BODY).min(line.width() as i32 / 3);
        let within = Rect { x1: line.x1 - kept - PADDING, ..line };
        line.x0 += canvas.text(title, within, Align::Left, Pen(TITLE, WHITE)) + PADDING;
        canvas.text(remark, line, Align::Right, Pen(BODY, FAINT));
    }
}

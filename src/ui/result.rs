//! The panel above the dice: the number to call out, the verdict beside it, and how they came
//! about. It is no larger than they need.

use super::canvas::{Align, Canvas, Pen};
use super::chips::{Chip, ChipForm};
use super::list::first_visible;
use super::theme::{BODY, CORNER, FAINT, LINE, PANEL, TEXT, TITLE, Tone, WHITE};
use crate::raster::Rect;

const PADDING: i32 = 10;
const FIGURE: i32 = 100;
/// It is as high as two lines with a notice below them.
const FIGURE_HEIGHT: i32 = 3 * LINE + 2;
const WIDEST_FIGURE: i32 = 200;
/// That of a verdict that has no figure beside it, if one line holds it and the working is short.
const LARGE_VERDICT: i32 = 40;
const MOST_VERDICT_LINES: usize = 7;
/// The working has what the verdict and the remarks leave of these, and one at least.
const MOST_LINES: usize = 4;
/// With less room than this, the caption is left out.
const NARROWEST_CAPTION: i32 = 90;

#[derive(Clone, Debug, Default)]
pub struct ResultPanel {
    pub figure: Option<String>,
    pub verdict: String,
    pub tone: Tone,
    /// Flags and subtotals, which follow the verdict.
    pub remarks: Vec<Chip>,
    /// What was thrown. It has whatever room the remarks leave.
    pub caption: String,
    /// The dice and the arithmetic.
    pub working: Vec<Chip>,
}

/// Chips with their offsets, a line at a time.
type Lines<'a> = Vec<Vec<(i32, &'a Chip)>>;

impl ResultPanel {
    /// Draws it from the top left of `room`. Gives the parts that the figure and the words take.
    pub fn draw(&self, canvas: &mut Canvas, room: Rect) -> [Rect; 2] {
        let mut tile = Rect { x1: room.x0, y1: room.y0 + FIGURE_HEIGHT, ..room };
        let Some(figure) = &self.figure else { return [tile, self.draw_words(canvas, room)] };
        let size = canvas.size_to_fit(figure, FIGURE, WIDEST_FIGURE).max(TITLE + 2);
        tile.x1 += canvas.measure(figure, size) + 2 * PADDING;
        canvas.fill(tile, CORNER, PANEL);
        canvas.text(figure, tile, Align::Centre, Pen(size, WHITE));
        [tile, self.draw_words(canvas, Rect { x0: tile.x1 + 2, ..room })]
    }

    fn draw_words(&self, canvas: &mut Canvas, room: Rect) -> Rect {
        let (x0, space) = (room.x0 + PADDING, room.width() as i32 - 2 * PADDING);
        let is_roomy = flow(canvas, &self.working, 0, space).len() + self.remarks.len().min(1)
            < MOST_LINES - 1;
        let largest = if self.figure.is_none() && is_roomy { LARGE_VERDICT } else { TITLE };
        let size = canvas.size_to_fit(&self.verdict, largest, space);
        let size = if size < TITLE || self.verdict.is_empty() { BODY } else { size };
        let mut verdict = canvas.wrap(&self.verdict, size, space);
        verdict.truncate(MOST_VERDICT_LINES);
        let widths: Vec<i32> = verdict.iter().map(|line| canvas.measure(line, size)).collect();
        let pitch = LINE.max(size + 2);

        // The remarks start on the verdict's last line, and the caption follows them.
        let remarks =
            flow(canvas, &self.remarks, widths.last().map_or(0, |it| it + PADDING), space);
        let start = match remarks.last().and_then(|line| line.last()) {
            Some((x, chip)) => x + chip.width(canvas) + chip.gap(),
            None => widths.last().map_or(0, |width| width + PADDING),
        };
        let caption = canvas.measure(&self.caption, BODY);
        let caption = if space - start < NARROWEST_CAPTION.min(caption) {
            0
        } else {
            caption.min(space - start)
        };
        let above = pitch * (verdict.len().max(1) - 1) as i32;
        let upper = above + pitch + LINE * (remarks.len() - 1) as i32;

        let left = MOST_LINES.saturating_sub(verdict.len().max(1) + remarks.len() - 1);
        let (working, is_cut) = self.working_lines(canvas, space, left.max(1));
        let ends = remarks.iter().chain(&working).flatten().map(|(x, chip)| x + chip.width(canvas));
        let width =
            ends.chain(widths).chain([start * caption.signum() + caption]).max().unwrap_or(0);
        let y1 = room.y0 + (upper + LINE * working.len() as i32).max(2 * LINE) + 2;
        let panel = Rect { x1: x0 + if is_cut { space } else { width } + PADDING, y1, ..room };
        canvas.fill(panel, CORNER, PANEL);

        let line =
            |y0: i32, height: i32| Rect::new(x0, room.y0 + y0, x0 + space, room.y0 + y0 + height);
        for (y0, text) in (0..).step_by(pitch as usize).zip(verdict) {
            canvas.text(text, line(y0, pitch), Align::Left, Pen(size, self.tone.colour_or(WHITE)));
        }
        let first = above + (pitch - LINE) / 2;
        let last = line(first + LINE * (remarks.len() - 1) as i32, LINE);
        let within = Rect { x0: x0 + start, x1: x0 + start + caption, ..last };
        canvas.text(&self.caption, within, Align::Left, Pen(BODY, FAINT));
        draw_lines(canvas, line(first, LINE), &remarks);
        draw_lines(canvas, line(upper, LINE), &working);
        if is_cut {
            canvas.text("…", line(y1 - room.y0 - LINE, LINE), Align::Right, Pen(BODY, TEXT));
        }
        panel
    }

    /// If they are more than `most`, those around the cursor. Also gives whether they were.
    fn working_lines(&self, canvas: &Canvas, space: i32, most: usize) -> (Lines<'_>, bool) {
        let lines = flow(canvas, &self.working, 0, space);
        if lines.len() <= most {
            return (lines, false);
        }
        let lines = flow(canvas, &self.working, 0, space - BODY - 2);
        let cursor = lines.iter().position(|line| line.iter().any(|(_, chip)| chip.cursor));
        let first = first_visible(cursor.unwrap_or(0), most, lines.len());
        (lines[first..][..most].to_vec(), true)
    }
}

/// Sets chips in lines of `room`, the first from `x`. A label or a plus stays with what follows.
fn flow<'a>(canvas: &Canvas, chips: &'a [Chip], mut x: i32, room: i32) -> Lines<'a> {
    let mut lines: Lines = vec![Vec::new()];
    for (index, chip) in chips.iter().enumerate() {
        let next =
            chips.get(index + 1).filter(|_| chip.form == ChipForm::Label || chip.text == "+");
        let width = chip.width(canvas);
        if x > 0 && x + width + next.map_or(0, |next| chip.gap() + next.width(canvas)) > room {
            lines.push(Vec::new());
            x = 0;
        }
        let last = lines.len() - 1;
        lines[last].push((x, chip));
        x += width + chip.gap();
    }
    lines
}

fn draw_lines(canvas: &mut Canvas, first: Rect, lines: &Lines) {
    for (y0, line) in (first.y0 + 1..).step_by(LINE as usize).zip(lines) {
        for (x, chip) in line {
            let x0 = first.x0 + x;
            chip.draw(canvas, Rect::new(x0, y0, x0 + chip.width(canvas), y0 + LINE - 2));
        }
    }
}

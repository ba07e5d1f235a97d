//! The panel above the dice: the total, the roll in notation, flags, and a badge for each die.

use super::canvas::{Align, Canvas, Pen};
use super::chips::{Chip, draw_chips};
use super::page::band;
use super::theme::{
    BAD, CORNER, EDGE, FAINT, GOOD, INK, PANEL, RAISED, SMALL, TABLE_MARGINS, TEXT, UNKNOWN, WHITE,
};
use crate::raster::Rect;

/// Whether something is good news.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
}

/// A remark on the result, such as a natural 20.
#[derive(Clone, Debug, PartialEq)]
pub struct Flag {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Debug, Default)]
pub struct Header {
    /// None until there is a result.
    pub total: Option<String>,
    /// What the total counts, if it is not a sum.
    pub unit: String,
    /// A verdict, or a list of results, which takes the total's place.
    pub words: Option<String>,
    /// The name of a saved roll, or of a game's.
    pub name: String,
    pub roll: String,
    /// The most important first.
    pub flags: Vec<Flag>,
    pub chips: Vec<Chip>,
    /// What follows the badges: the modifier.
    pub tail: String,
}

/// Sets `words` as large as they fit at the panel's left. Returns where the rest of it starts.
fn draw_words(canvas: &mut Canvas, panel: Rect, words: &str) -> i32 {
    const PADDING: i32 = 14;
    /// Each size, with the most lines that the panel holds of it.
    const SIZES: [(i32, usize); 6] = [(44, 1), (36, 1), (30, 2), (24, 2), (20, 3), (SMALL, 4)];
    let room = panel.width() as i32 * 2 / 5;
    let is_unbroken = |size: i32| words.split(' ').all(|word| canvas.measure(word, size) <= room);
    let fits = |&(size, most): &(i32, usize)| {
        is_unbroken(size) && canvas.wrap(words, size, room).len() <= most
    };
    let (size, most) = SIZES.into_iter().find(fits).unwrap_or(SIZES[SIZES.len() - 1]);
    let mut lines = even_lines(canvas, words, size, room);
    if lines.len() > most {
        // The last line runs on, and so ends in an ellipsis.
        lines.truncate(most);
        lines[most - 1] = &words[words.rfind(lines[most - 1]).unwrap_or(0)..];
    }
    let width = lines.iter().map(|line| canvas.measure(line, size).min(room)).max().unwrap_or(0);
    let (x0, pitch) = (panel.x0 + PADDING, size + size / 7);
    let top = (panel.y0 + panel.y1 - pitch * lines.len() as i32) / 2;
    for (y0, line) in (top..).step_by(pitch as usize).zip(lines) {
        canvas.text(line, Rect::new(x0, y0, x0 + width, y0 + pitch), Align::Left, Pen(size, WHITE));
    }
    x0 + width + PADDING + 4
}

/// The fewest lines that fit in `room`: one for each clause, or else as narrow as they can be.
fn even_lines<'a>(canvas: &Canvas, words: &'a str, size: i32, room: i32) -> Vec<&'a str> {
    let count = canvas.wrap(words, size, room).len();
    let clauses: Vec<&str> = words.split_inclusive([',', '.']).map(str::trim).collect();
    if clauses.len() == count && clauses.iter().all(|it| canvas.measure(it, size) <= room) {
        return clauses;
    }
    let longest = words.split(' ').map(|word| canvas.measure(word, size)).max().unwrap_or(0);
    let mut tries = (longest..room).step_by(12).map(|width| canvas.wrap(words, size, width));
    tries.find(|lines| lines.len() == count).unwrap_or_else(|| canvas.wrap(words, size, room))
}

impl Header {
    pub fn draw(&self, canvas: &mut Canvas) {
        let panel = band(canvas, EDGE, TABLE_MARGINS[0]);
        canvas.fill(panel, CORNER, PANEL);
        let split = match &self.words {
            Some(words) => draw_words(canvas, panel, words),
            None => self.draw_total(canvas, panel),
        };
        let line = Rect::new(split, panel.y0 + 4, panel.x1 - 10, panel.y0 + 24);
        let caption = canvas.share_top_line(line);
        self.draw_caption(canvas, caption);
        let below = Rect { y0: line.y1 + 1, y1: panel.y1 - 3, ..line };
        draw_chips(canvas, below, &self.chips, &self.tail);
    }

    /// Returns where the rest of the panel starts.
    fn draw_total(&self, canvas: &mut Canvas, panel: Rect) -> i32 {
        const PADDING: i32 = 10;
        let (text, colour) = self.total.as_deref().map_or((UNKNOWN, FAINT), |total| (total, WHITE));
        let usual = (panel.width() as i32 * 2 / 11).min(132);
        let width = usual.max(canvas.measure(text, 24) + 2 * PADDING);
        let mut within = Rect { x0: panel.x0 + PADDING, x1: panel.x0 + width - PADDING, ..panel };
        let mut largest = 60;
        if !self.unit.is_empty() {
            (within.y1, largest) = (panel.y1 - 20, 52);
            let below = Rect { y0: panel.y1 - 26, y1: panel.y1 - 4, ..within };
            canvas.text(&self.unit, below, Align::Centre, Pen(SMALL, TEXT));
        }
        let size = canvas.size_to_fit(text, largest, within.width() as i32);
        canvas.text(text, within, Align::Centre, Pen(size, colour));
        panel.x0 + width
    }

    fn draw_caption(&self, canvas: &mut Canvas, mut line: Rect) {
        const LEAST_FOR_ROLL: i32 = 70;
        for flag in &self.flags {
            let pill = Rect { x0: line.x1 - canvas.measure(&flag.text, SMALL) - 14, ..line };
            if pill.x0 < line.x0 + LEAST_FOR_ROLL {
                break;
            }
            let (ground, ink) = match flag.tone {
                Tone::Plain => (RAISED, WHITE),
                Tone::Good => (GOOD, INK),
                Tone::Bad => (BAD, INK),
            };
            canvas.fill(pill, 8, ground);
            canvas.text(&flag.text, pill, Align::Centre, Pen(SMALL, ink));
            line.x1 = pill.x0 - 5;
        }
        if !self.name.is_empty() {
            // A long name gives way to the notation, down to half of the line.
            let kept = (canvas.measure(&self.roll, SMALL) + 10).min(line.width() as i32 / 2);
            let within = Rect { x1: line.x1 - kept, ..line };
            line.x0 += canvas.text(&self.name, within, Align::Left, Pen(SMALL, WHITE)) + 10;
        }
        canvas.text(&self.roll, line, Align::Left, Pen(SMALL, TEXT));
    }
}

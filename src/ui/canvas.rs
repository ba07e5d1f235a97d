//! A list of things to paint, made by screens that measure in layout units.
//!
//! A unit is one pixel at 752×560. Any other screen scales it, so each has at least as many units.

use super::theme::{BODY, SIDE};
use crate::font::{Font, MISSING};
use crate::raster::{Rect, Size};

/// The screen that the layout is made for.
const REFERENCE: Size = Size::new(752, 560);
/// The scale goes in steps of one in this many.
const SCALE_STEPS: i32 = 32;
/// The height of Inter's capitals and digits, in ems.
const CAP_HEIGHT: f32 = 0.727;
/// Accents stacked on one letter beyond this many are left out.
const MOST_ACCENTS: usize = 2;

/// One thing to paint, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub rect: Rect,
    pub colour: u32,
    pub form: Form,
}

#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// A rounded rectangle. It replaces what is under it, so translucent panels do not add up.
    Box {
        radius: i32,
    },
    Glyph {
        character: char,
        size: u16,
    },
}

/// The size and colour of a piece of text.
#[derive(Clone, Copy, Debug)]
pub struct Pen(pub i32, pub u32);

#[derive(Clone, Copy, Debug)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Canvas {
    pub(super) font: Font,
    pub(super) marks: Vec<Mark>,
    /// A character that the font lacks has been drawn, as a box.
    pub has_drawn_a_box: bool,
    size: Size,
    /// Pixels to [`SCALE_STEPS`] units.
    scale: i32,
}

impl Canvas {
    pub(super) fn new(size: Size) -> Self {
        let mut canvas =
            Self { font: Font::new(), marks: Vec::new(), has_drawn_a_box: false, size, scale: 1 };
        canvas.resize(size);
        canvas
    }

    pub(super) fn resize(&mut self, size: Size) {
        let scale = |pixels: usize, units: usize| SCALE_STEPS * pixels as i32 / units as i32;
        let scale = scale(size.width, REFERENCE.width).min(scale(size.height, REFERENCE.height));
        (self.size, self.scale) = (size, scale.max(1));
    }

    pub fn width(&self) -> i32 {
        self.size.width as i32 * SCALE_STEPS / self.scale
    }

    pub fn height(&self) -> i32 {
        self.size.height as i32 * SCALE_STEPS / self.scale
    }

    pub fn pixels(&self, units: i32) -> i32 {
        units * self.scale / SCALE_STEPS
    }

    /// The room for a panel across the screen, between two heights.
    pub fn band(&self, y0: i32, y1: i32) -> Rect {
        /// So that a row's two ends still read as one line.
        const WIDEST: i32 = 900;
        let side = SIDE.max((self.width() - WIDEST) / 2);
        Rect::new(side, y0, self.width() - side, y1)
    }

    pub(super) fn fill(&mut self, rect: Rect, radius: i32, colour: u32) {
        let [x0, y0, x1, y1] = [rect.x0, rect.y0, rect.x1, rect.y1].map(|v| self.pixels(v));
        let radius = self.pixels(radius).min((x1 - x0) / 2).min((y1 - y0) / 2);
        self.marks.push(Mark {
            rect: Rect::new(x0, y0, x1, y1),
            colour,
            form: Form::Box { radius },
        });
    }

    /// The width of a line of text.
    pub(super) fn measure(&self, text: &str, size: i32) -> i32 {
        let ems: f32 = text.chars().filter_map(|c| Some(self.font.shape(c)?.1)).sum();
        (ems * size as f32).ceil() as i32
    }

    /// The largest size up to `largest` at which `text` fits in `room`, or else the smallest
    /// allowed.
    pub(super) fn size_to_fit(&self, text: &str, largest: i32, room: i32) -> i32 {
        let fitting = room * largest / self.measure(text, largest).max(1);
        // Even sizes only, so that fewer bitmaps are made.
        if fitting >= largest { largest } else { (fitting & !1).max(BODY) }
    }

    /// The length in bytes of the longest start of `text` that fits in `room`.
    fn fitting_bytes(&self, text: &str, size: i32, room: i32) -> usize {
        let mut ems = 0.0;
        let overflows = |&(_, character): &(usize, char)| {
            ems += self.font.shape(character).map_or(0.0, |shaped| shaped.1);
            ems * size as f32 > room as f32
        };
        text.char_indices().find(overflows).map_or(text.len(), |(index, _)| index)
    }

    /// Breaks text into lines at blanks, or within a word that is wider than `room`.
    pub(super) fn wrap<'a>(&self, text: &'a str, size: i32, room: i32) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            while let Some(first) = rest.chars().next() {
                let mut end = self.fitting_bytes(rest, size, room).max(first.len_utf8());
                if end < rest.len() && !rest[end..].starts_with(' ') {
                    end = rest[..end].rfind(' ').filter(|&blank| blank > 0).unwrap_or(end);
                }
                lines.push(&rest[..end]);
                rest = rest[end..].trim_start();
            }
        }
        lines
    }

    /// Draws one line with its capitals centred on the height of `within`, cut short with an
    /// ellipsis if it is too wide. Returns the width that it took.
    pub(super) fn text(&mut self, text: &str, within: Rect, align: Align, pen: Pen) -> i32 {
        let (size, room) = (pen.0.max(BODY), within.width() as i32);
        let (mut text, mut ellipsis) = (text, "");
        if self.fitting_bytes(text, size, room) < text.len() {
            let room = room - self.measure("…", size);
            if room < 0 {
                return 0;
            }
            (text, ellipsis) = (text[..self.fitting_bytes(text, size, room)].trim_end(), "…");
        }
        let width = self.measure(text, size) + self.measure(ellipsis, size);
        let left = match align {
            Align::Left => within.x0,
            Align::Centre => within.x0 + (room - width + 1) / 2,
            Align::Right => within.x1 - width,
        };
        let size = self.pixels(size);
        let capitals = (size as f32 * CAP_HEIGHT).round() as i32;
        let baseline = (self.pixels(within.y0 + within.y1) + capitals) / 2;
        let characters = text.chars().chain(ellipsis.chars());
        self.set_line(characters, self.pixels(left), baseline, Pen(size, pen.1));
        width
    }

    /// Adds a mark for each glyph. Everything here is in pixels.
    fn set_line(&mut self, text: impl Iterator<Item = char>, left: i32, baseline: i32, pen: Pen) {
        let Pen(size, colour) = pen;
        let (mut x, mut letter, mut accents) = (left as f32, Rect::EMPTY, 0);
        for character in text {
            let Some((drawn, advance)) = self.font.shape(character) else { continue };
            self.has_drawn_a_box |= drawn == MISSING && character != MISSING;
            let character = drawn;
            let glyph = self.font.glyph(character, size as u16);
            let (mut x0, mut y0) = ((x + 0.5) as i32 + glyph.left, baseline + glyph.top);
            if advance == 0.0 {
                // A combining accent: centred on its letter, and lifted clear of a tall one.
                accents += 1;
                if accents > MOST_ACCENTS || letter.is_empty() {
                    continue;
                }
                x0 = (letter.x0 + letter.x1 - glyph.width + 1) / 2;
                if y0 + glyph.height < baseline - size / 3 {
                    y0 = y0.min(letter.y0 - glyph.height);
                }
            }
            let rect = Rect::new(x0, y0, x0 + glyph.width, y0 + glyph.height);
            (letter, accents) =
                if advance == 0.0 { (letter.union(rect), accents) } else { (rect, 0) };
            x += advance * size as f32;
            if !rect.is_empty() {
                let form = Form::Glyph { character, size: size as u16 };
                self.marks.push(Mark { rect, colour, form });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_stays_within_its_box() {
        let mut canvas = Canvas::new(REFERENCE);
        let within = Rect::new(100, 100, 250, 136);
        let stacked = format!("E{}x", "\u{301}".repeat(500));
        for text in [&"Wide 🎲".repeat(400), &stacked, "\u{301}\0\r\nПривет, мир и все"]
        {
            canvas.marks.clear();
            canvas.text(text, within, Align::Centre, Pen(BODY, !0));
            assert!((4..30).contains(&canvas.marks.len()));
            assert!(canvas.marks.iter().all(|m| m.rect.intersect(within.grow(1)) == m.rect));
        }
    }

    #[test]
    fn capitals_are_15_pixels_high_however_small_the_pen() {
        let (mut canvas, line) = (Canvas::new(REFERENCE), Rect::new(0, 0, 752, 30));
        canvas.text("ABCDEFGHIJKLMNOPQRSTUVWXYZ", line, Align::Left, Pen(1, !0));
        assert_eq!(canvas.marks.len(), 26);
        assert!(canvas.marks.iter().all(|mark| mark.rect.height() >= 15), "{:?}", canvas.marks);
        assert!(BODY as f32 * CAP_HEIGHT >= 15.0, "not counting the blur of their edges");
    }

    #[test]
    fn wrapping_keeps_every_word_and_fits() {
        let canvas = Canvas::new(REFERENCE);
        let text =
            "The card is full, so /a/very/long/path/without/blanks was not saved.\nPlay goes on.";
        let lines = canvas.wrap(text, BODY, 150);
        assert!(lines.iter().all(|line| canvas.measure(line, BODY) <= 150));
        assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
        assert_eq!(canvas.wrap("ab", BODY, 0), ["a", "b"]);
    }
}

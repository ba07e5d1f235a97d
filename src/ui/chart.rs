//! A bar chart: the odds of a roll, or the faces rolled so far.

use super::canvas::{Align, Canvas, Pen};
use super::theme::{ACCENT, BAR, BODY, FAINT, GOOD, LINE, OPAQUE, TEXT, WHITE};
use crate::raster::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Plain,
    /// Reaches the target.
    Good,
    /// This result.
    Marked,
    /// A die's own `0xRRGGBB`.
    Tinted(u32),
}

#[derive(Clone, Debug)]
pub struct Bar {
    pub label: String,
    pub height: f64,
    /// Written at the bar where there is room.
    pub figure: String,
    pub shade: Shade,
}

#[derive(Clone, Debug, Default)]
pub struct Chart {
    /// Sentences above the chart. Those that are not plain take their bars' colour.
    pub lines: Vec<(String, Shade)>,
    pub bars: Vec<Bar>,
    /// A height to rule a line at.
    pub level: Option<f64>,
    /// Said when there are no bars.
    pub empty: String,
}

impl Shade {
    fn colour_or(self, plain: u32) -> u32 {
        match self {
            Self::Plain => plain,
            Self::Good => GOOD,
            Self::Marked => ACCENT,
            Self::Tinted(rgb) => rgb | OPAQUE,
        }
    }
}

impl Chart {
    /// The most bars that stay apart on the smallest handheld.
    pub const MOST_BARS: usize = 120;

    pub fn draw(&self, canvas: &mut Canvas, mut body: Rect) {
        for (text, shade) in &self.lines {
            let line = Rect { y1: body.y0 + LINE, ..body };
            canvas.text(text, line, Align::Left, Pen(BODY, shade.colour_or(TEXT)));
            body.y0 += LINE;
        }
        let plot = Rect { y0: body.y0 + LINE + 4, y1: body.y1 - LINE, ..body };
        if self.bars.is_empty() {
            canvas.text(&self.empty, body, Align::Centre, Pen(BODY, FAINT));
        } else if !plot.is_empty() {
            self.draw_bars(canvas, plot);
        }
    }

    fn draw_bars(&self, canvas: &mut Canvas, plot: Rect) {
        let count = self.bars.len() as i32;
        let pitch = (plot.width() as i32 / count).clamp(1, 110);
        let left = plot.x0 + (plot.width() as i32 - pitch * count).max(0) / 2;
        let gap = (pitch / 6).max(i32::from(pitch > 2));
        let tallest = self.bars.iter().map(|bar| bar.height).fold(f64::MIN_POSITIVE, f64::max);
        let top = |height: f64| plot.y1 - (height / tallest * plot.height() as f64).ceil() as i32;
        let widest = |text: fn(&Bar) -> &str| {
            self.bars.iter().map(|bar| canvas.measure(text(bar), BODY)).max().unwrap_or(0)
        };
        let all_figures = widest(|bar| &bar.figure) + 8 <= pitch;
        let label_room = widest(|bar| &bar.label) * 5 / 4;
        let mut strides = [1, 2, 5, 10, 20, 30, 50].into_iter();
        let stride = strides.find(|stride| stride * pitch >= label_room).unwrap_or(100);
        // Text centred on a bar, but kept within the plot.
        let mut texts = Vec::new();
        let over = |canvas: &Canvas, index: i32, text: &str, y0: i32| {
            let width = canvas.measure(text, BODY);
            let x0 = (left + index * pitch + (pitch - width) / 2).min(plot.x1 - width).max(plot.x0);
            Rect::new(x0, y0, x0 + width, y0 + 22)
        };
        canvas.fill(Rect { y0: plot.y1, y1: plot.y1 + 1, ..plot }, 0, FAINT);
        for (index, bar) in (0..).zip(&self.bars) {
            let x0 = left + index * pitch + gap / 2;
            let column = Rect::new(x0, top(bar.height), x0 + pitch - gap, plot.y1).intersect(plot);
            let marked = bar.shade == Shade::Marked;
            if marked && column.height() < plot.height() / 6 {
                // A rare result has a bar too low to find, so a line points to it.
                let middle = (column.x0 + column.x1) / 2;
                canvas.fill(Rect::new(middle, plot.y0, middle + 1, plot.y1 - 28), 0, ACCENT);
            }
            if !column.is_empty() {
                canvas.fill(column, 0, bar.shade.colour_or(BAR));
            }
            if all_figures {
                // Bars gather round a level line, so their figures go to the foot, clear of it.
                let foot = if self.level.is_some() { plot.y1 - 2 } else { top(bar.height) };
                let within = over(canvas, index, &bar.figure, foot - 22);
                texts.push((&bar.figure, within, if marked { ACCENT } else { TEXT }));
            }
            let within = over(canvas, index, &bar.label, plot.y1 + 3);
            if marked {
                texts.insert(0, (&bar.label, within, ACCENT));
            } else if index % stride == 0 {
                texts.push((&bar.label, within, TEXT));
            }
        }
        // A line among the figures at the foot would strike them out.
        if let Some(y0) = self.level.map(top).filter(|&y0| !all_figures || y0 < plot.y1 - 26) {
            for x0 in (plot.x0..plot.x1 - 6).step_by(12) {
                canvas.fill(Rect::new(x0, y0, x0 + 6, y0 + 2), 0, WHITE);
            }
        }
        for (place, &(text, within, colour)) in texts.iter().enumerate() {
            let crowds = |&(_, earlier, its_colour): &(&String, Rect, u32)| {
                let gap = if its_colour == ACCENT && stride > 1 { 8 } else { 2 };
                earlier.overlaps(Rect { x0: within.x0 - gap, x1: within.x1 + gap, ..within })
            };
            if !texts[..place].iter().any(crowds) {
                canvas.text(text, within, Align::Left, Pen(BODY, colour));
            }
        }
    }
}

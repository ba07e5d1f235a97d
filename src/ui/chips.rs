//! Badges: one for a die, or one for all the dice that show a face.

use super::canvas::{Align, Canvas, Pen};
use super::page::{Hint, draw_page, draw_scroll_bar, first_visible};
use super::theme::{
    ACCENT, BODY, FAINT, GOOD, HELD_RING, INK, OPAQUE, RAISED, SMALL, TEXT, UNKNOWN, WHITE, dimmed,
    ink_on, lightened, visible,
};
use crate::raster::Rect;

/// One badge.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chip {
    /// Empty for a die that has not been read.
    pub text: String,
    /// In a tally: how many dice show this face.
    pub count: Option<String>,
    /// As `0xRRGGBB`.
    pub colour: u32,
    pub dropped: bool,
    pub hit: bool,
    pub missed: bool,
    pub held: bool,
    pub cursor: bool,
    /// It is the label of the badges that follow, and its count is their subtotal.
    pub is_label: bool,
}

/// The measures of the badges in one arrangement.
#[derive(Clone, Copy)]
struct Cut {
    rows: usize,
    height: i32,
    least_width: i32,
    text: i32,
    padding: i32,
    gap: i32,
}

/// A longer label is cut short.
const WIDEST_LABEL: i32 = 130;

/// From the largest to the smallest.
const CUTS: [Cut; 7] = [
    Cut { rows: 1, height: 38, least_width: 40, text: 24, padding: 6, gap: 5 },
    Cut { rows: 1, height: 36, least_width: 34, text: 22, padding: 4, gap: 3 },
    Cut { rows: 1, height: 32, least_width: 31, text: BODY, padding: 3, gap: 3 },
    Cut { rows: 2, height: 24, least_width: 36, text: BODY, padding: 5, gap: 3 },
    Cut { rows: 2, height: 24, least_width: 30, text: SMALL, padding: 4, gap: 3 },
    Cut { rows: 2, height: 24, least_width: 26, text: SMALL, padding: 2, gap: 3 },
    Cut { rows: 2, height: 24, least_width: 22, text: SMALL, padding: 2, gap: 2 },
];

impl Chip {
    /// The tightest cut leaves off a count's times sign, so that the faces of a d20 all fit.
    fn count(&self, cut: Cut) -> Option<&str> {
        let is_tightest = cut.least_width == CUTS[CUTS.len() - 1].least_width;
        self.count
            .as_deref()
            .map(|count| if is_tightest { count.trim_start_matches('×') } else { count })
    }

    fn face_width(&self, canvas: &Canvas, cut: Cut) -> i32 {
        (canvas.measure(&self.text, cut.text) + 2 * cut.padding).max(cut.least_width)
    }

    /// Of a label's own text.
    fn label_width(&self, canvas: &Canvas) -> i32 {
        canvas.measure(&self.text, SMALL).min(WIDEST_LABEL)
    }

    fn width(&self, canvas: &Canvas, cut: Cut) -> i32 {
        if self.is_label {
            let subtotal =
                self.count.as_ref().map_or(0, |it| canvas.measure(it, cut.text) + cut.gap + 2);
            let name =
                if self.text.is_empty() { -cut.gap } else { cut.gap + self.label_width(canvas) };
            return name + subtotal;
        }
        let count = |text: &str| canvas.measure(text, cut.text.min(BODY)) + 2 * cut.padding;
        self.face_width(canvas, cut) + self.count(cut).map_or(0, count)
    }

    fn draw(&self, canvas: &mut Canvas, x: i32, y: i32, cut: Cut) {
        let whole = Rect::new(x, y, x + self.width(canvas, cut), y + cut.height);
        if self.is_label {
            let name =
                Rect { x0: x + cut.gap, x1: x + cut.gap + self.label_width(canvas), ..whole };
            canvas.text(&self.text, name, Align::Left, Pen(SMALL, lightened(self.colour)));
            canvas.text(
                self.count.as_deref().unwrap_or(""),
                whole,
                Align::Right,
                Pen(cut.text, WHITE),
            );
            return;
        }
        let face = Rect { x1: x + self.face_width(canvas, cut), ..whole };
        let radius = cut.height / 4;
        let (ground, ink) = match (self.held, self.dropped || self.text.is_empty()) {
            (true, _) => (HELD_RING | OPAQUE, INK),
            (false, true) => (dimmed(self.colour), FAINT),
            (false, false) if self.missed => (dimmed(self.colour), TEXT),
            (false, false) => (visible(self.colour), ink_on(self.colour)),
        };
        if self.cursor {
            canvas.fill(whole.grow(3), radius + 3, ACCENT);
            canvas.fill(whole, radius, INK);
        }
        let inset = -i32::from(self.cursor);
        if let Some(count) = self.count(cut) {
            canvas.fill(whole.grow(inset), radius, RAISED);
            let rest = Rect { x0: face.x1, ..whole };
            canvas.text(count, rest, Align::Centre, Pen(cut.text.min(BODY), TEXT));
        }
        canvas.fill(face.grow(inset), radius, ground);
        let text = if self.text.is_empty() { UNKNOWN } else { &self.text };
        canvas.text(text, face, Align::Centre, Pen(cut.text, ink));
        if self.dropped {
            // Struck from side to side: a short stroke would turn a 1 into a plus.
            let level = (face.y0 + face.y1) / 2;
            canvas.fill(Rect::new(face.x0 + 1, level, face.x1 - 1, level + 1), 0, ink);
        } else if self.hit {
            let top = face.y1 - 1 - cut.height / 10;
            let underline = Rect::new(face.x0 + 5, top, face.x1 - 5, face.y1 - 1);
            canvas.fill(underline, 1, if self.held { INK } else { GOOD });
        }
    }
}

/// The row and the offset of each of some widths, when they flow into rows of `room`. Each comes
/// with the further room that it needs on its row.
fn flow(widths: impl Iterator<Item = (i32, i32)>, gap: i32, room: i32) -> Vec<(usize, i32)> {
    let (mut row, mut x) = (0, 0);
    let place = |(width, further): (i32, i32)| {
        if x > 0 && x + width + further > room {
            (row, x) = (row + 1, 0);
        }
        x += width + gap;
        (row, x - width - gap)
    };
    widths.map(place).collect()
}

/// For [`flow`]. A label is not parted from the badge that follows it.
fn widths(canvas: &Canvas, chips: &[Chip], cut: Cut) -> impl Iterator<Item = (i32, i32)> {
    chips.iter().enumerate().map(move |(index, chip)| {
        let next = chips.get(index + 1).filter(|next| chip.is_label && !next.is_label);
        (chip.width(canvas, cut), next.map_or(0, |next| cut.gap + next.width(canvas, cut)))
    })
}

/// Moves each label's subtotal behind its dice, where it reads as their sum and not as one more
/// die. A lone die that says it all needs none.
fn with_subtotals_last(chips: &[Chip]) -> Vec<Chip> {
    let mut moved: Vec<Chip> = Vec::new();
    for group in chips.chunk_by(|_, next| !next.is_label) {
        let start = moved.len();
        moved.extend_from_slice(group);
        if let [Chip { is_label: true, count: Some(subtotal), .. }, first, rest @ ..] = group {
            moved[start].count = None;
            let is_all_said = rest.is_empty()
                && first.count.is_none()
                && (first.dropped || first.text == *subtotal);
            let sum =
                Chip { count: Some(format!("={subtotal}")), is_label: true, ..Chip::default() };
            moved.extend((!is_all_said).then_some(sum));
        }
    }
    moved
}

/// Draws badges and then `tail` in `area`, as large as they fit. If even the smallest do not,
/// the rows around the cursor are shown, with an ellipsis.
pub fn draw_chips(canvas: &mut Canvas, area: Rect, chips: &[Chip], tail: &str) {
    let chips = &with_subtotals_last(chips);
    let arrange = |cut: Cut, room: i32| {
        let tail = (!tail.is_empty()).then(|| (canvas.measure(tail, cut.text) + 2, 0));
        (cut, flow(widths(canvas, chips, cut).chain(tail), cut.gap, room))
    };
    let rows_of = |places: &[(usize, i32)]| places.last().map_or(0, |place| place.0 + 1);
    let room = area.width() as i32;
    let mut arrangements = CUTS.into_iter().map(|cut| arrange(cut, room));
    let fitting = arrangements.find(|(cut, places)| rows_of(places) <= cut.rows);
    let (cut, places) = fitting.unwrap_or_else(|| arrange(CUTS[CUTS.len() - 1], room - SMALL - 2));
    let rows = rows_of(&places);
    let cursor = chips.iter().position(|chip| chip.cursor);
    let first = first_visible(cursor.map_or(0, |index| places[index].0), cut.rows, rows);
    let pitch = cut.height + 2;
    let top = (area.y0 + area.y1 - pitch * rows.min(cut.rows) as i32 + 2) / 2;
    let origin = |index: usize| {
        let &(row, x) = places.get(index)?;
        let row = row.checked_sub(first).filter(|&row| row < cut.rows)?;
        Some((area.x0 + x, top + row as i32 * pitch))
    };
    // The cursor's outline reaches over its neighbours, so it goes last.
    for index in (0..chips.len()).filter(|&index| Some(index) != cursor).chain(cursor) {
        if let Some((x, y)) = origin(index) {
            chips[index].draw(canvas, x, y, cut);
        }
    }
    if let Some((x, y)) = origin(chips.len()) {
        let within = Rect::new(x + 2, y, area.x1, y + cut.height);
        canvas.text(tail, within, Align::Left, Pen(cut.text, TEXT));
    }
    for (y, hidden) in [(top, first > 0), (top + pitch, first + cut.rows < rows)] {
        if hidden {
            canvas.text(
                "…",
                Rect { y0: y, y1: y + cut.height, ..area },
                Align::Right,
                Pen(SMALL, TEXT),
            );
        }
    }
}

/// A page with room for the whole tally of any result.
pub struct TallyPage {
    pub title: String,
    pub remark: String,
    /// The badges of each kind of die, under its name.
    pub groups: Vec<(String, Vec<Chip>)>,
    /// The first row to show.
    pub scroll: usize,
}

impl TallyPage {
    /// Returns the largest `scroll` that shows anything new.
    pub fn draw(&self, canvas: &mut Canvas, hints: &[Hint]) -> usize {
        const CUT: Cut =
            Cut { rows: 1, height: 28, least_width: 32, text: BODY, padding: 4, gap: 5 };
        const PITCH: i32 = CUT.height + CUT.gap;
        let widest = self.groups.iter().map(|(name, _)| canvas.measure(name, BODY) + 10).max();
        let names = widest.unwrap_or(0).clamp(64, 180);
        let body = draw_page(canvas, &self.title, &self.remark, hints);
        let mut placed = Vec::new();
        let mut rows = 0;
        for (name, chips) in &self.groups {
            let places = flow(widths(canvas, chips, CUT), CUT.gap, body.width() as i32 - names);
            placed.extend(chips.iter().zip(places).map(|(chip, at)| (name, chip, rows, at)));
            rows = placed.last().map_or(0, |&(_, _, start, (row, _))| start + row + 1);
        }
        let visible = (body.height() / PITCH as usize).max(1);
        let furthest = rows.saturating_sub(visible);
        let first = self.scroll.min(furthest);
        for (name, chip, start, (row, x)) in placed {
            if (first..first + visible).contains(&(start + row)) {
                let y = body.y0 + (start + row - first) as i32 * PITCH;
                if x == 0 && (row == 0 || start + row == first) {
                    let within = Rect::new(body.x0, y, body.x0 + names, y + CUT.height);
                    canvas.text(name, within, Align::Left, Pen(BODY, TEXT));
                }
                chip.draw(canvas, body.x0 + names + x, y, CUT);
            }
        }
        draw_scroll_bar(canvas, body, first, visible, rows);
        furthest
    }
}

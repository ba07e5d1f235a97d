//! The pieces that a result is set in: badges for dice, and the words and signs between them.

use super::canvas::{Align, Canvas, Pen};
use super::theme::{
    ACCENT, BAD, BODY, FAINT, GOOD, HELD_RING, INK, OPAQUE, RAISED, TEXT, Tone, UNKNOWN, WHITE,
    dimmed, ink_on, lightened, visible,
};
use crate::raster::Rect;

const PADDING: i32 = 4;
const NARROWEST_FACE: i32 = 30;
/// A longer label is cut short.
const WIDEST_LABEL: i32 = 160;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chip {
    pub form: ChipForm,
    /// Empty for a die that has not been read.
    pub text: String,
    /// Beside a face: how many dice show it, or what it counts as. Of a label: its subtotal.
    pub count: Option<String>,
    /// As `0xRRGGBB`.
    pub colour: u32,
    pub dropped: bool,
    /// Whether it is a hit, or a separate result that meets its target, if that is asked of it.
    pub passes: Option<bool>,
    pub held: bool,
    pub cursor: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ChipForm {
    #[default]
    Die,
    /// One of separate results: its number, and as its count its total.
    Result,
    /// That of the dice that follow.
    Label,
    /// A label with its subtotal.
    Part,
    /// A number, a sign or a word of the arithmetic.
    Sign,
    /// A remark on the result, such as a natural 20.
    Flag(Tone),
}

impl Chip {
    pub fn of(form: ChipForm, text: impl Into<String>) -> Self {
        Self { form, text: text.into(), ..Self::default() }
    }

    /// As it reads.
    pub fn words(&self) -> String {
        let mark = self.passes.filter(|_| self.form == ChipForm::Result);
        let pieces = [Some(&self.text[..]), self.count.as_deref(), mark.map(tick)];
        Vec::from_iter(pieces.into_iter().flatten()).join(" ")
    }

    /// The gap that follows it. A face and its count stand well apart from the next.
    pub(super) fn gap(&self) -> i32 {
        match self.form {
            ChipForm::Die if self.count.is_some() => 12,
            ChipForm::Part | ChipForm::Flag(_) => 10,
            _ => 5,
        }
    }

    pub(super) fn width(&self, canvas: &Canvas) -> i32 {
        let width = |text: &str| canvas.measure(text, BODY);
        match self.form {
            ChipForm::Sign => width(&self.text),
            ChipForm::Flag(_) => width(&self.text) + 3 * PADDING,
            ChipForm::Label => width(&self.text).min(WIDEST_LABEL),
            ChipForm::Part => width(&self.text).min(WIDEST_LABEL) + PADDING + width(&self.plate()),
            ChipForm::Die | ChipForm::Result => {
                let plate = width(&self.plate());
                self.face_width(canvas) + plate + 2 * PADDING * plate.signum()
            }
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, mut whole: Rect) {
        let pen = match self.form {
            ChipForm::Die | ChipForm::Result => return self.draw_badge(canvas, whole),
            ChipForm::Sign => Pen(BODY, WHITE),
            ChipForm::Label => Pen(BODY, lightened(self.colour)),
            ChipForm::Part => {
                whole.x1 -=
                    canvas.text(&self.plate(), whole, Align::Right, Pen(BODY, WHITE)) + PADDING;
                Pen(BODY, lightened(self.colour))
            }
            ChipForm::Flag(tone) => {
                canvas.fill(whole, 8, tone.colour_or(RAISED));
                Pen(BODY, if tone == Tone::Plain { WHITE } else { INK })
            }
        };
        canvas.text(&self.text, whole, Align::Centre, pen);
    }

    /// What stands beside its text.
    fn plate(&self) -> String {
        self.words()[self.text.len()..].trim().into()
    }

    fn face_width(&self, canvas: &Canvas) -> i32 {
        (canvas.measure(&self.text, BODY) + 2 * PADDING).max(NARROWEST_FACE)
    }

    fn draw_badge(&self, canvas: &mut Canvas, whole: Rect) {
        const RADIUS: i32 = 6;
        let is_die = self.form == ChipForm::Die;
        let face = Rect { x1: whole.x0 + self.face_width(canvas), ..whole };
        let (ground, ink) = match (self.held, self.dropped || self.text.is_empty()) {
            (true, _) => (HELD_RING | OPAQUE, INK),
            (false, true) => (dimmed(self.colour), FAINT),
            (false, false) if is_die && self.passes == Some(false) => (dimmed(self.colour), TEXT),
            (false, false) => (visible(self.colour), ink_on(self.colour)),
        };
        if self.cursor {
            canvas.fill(whole.grow(3), RADIUS + 3, ACCENT);
        }
        if self.count.is_some() {
            let (plate, ink) = match self.passes.filter(|_| !is_die) {
                Some(true) => (GOOD, INK),
                passes => (RAISED, passes.map_or(WHITE, |_| BAD)),
            };
            canvas.fill(whole, RADIUS, plate);
            canvas.text(
                &self.plate(),
                Rect { x0: face.x1, ..whole },
                Align::Centre,
                Pen(BODY, ink),
            );
        }
        canvas.fill(face, RADIUS, ground);
        let text = if self.text.is_empty() { UNKNOWN } else { &self.text };
        canvas.text(text, face, Align::Centre, Pen(BODY, ink));
        if self.dropped {
            // Struck from side to side: a short stroke would turn a 1 into a plus.
            let level = (face.y0 + face.y1) / 2;
            canvas.fill(Rect::new(face.x0 + 1, level - 1, face.x1 - 1, level + 1), 0, ink);
        } else if is_die && self.passes == Some(true) {
            let underline = Rect::new(face.x0 + 3, face.y1 - 4, face.x1 - 3, face.y1);
            canvas.fill(underline, 1, if self.held { INK } else { GOOD });
        }
    }
}

fn tick(passes: bool) -> &'static str {
    if passes { "✓" } else { "✗" }
}

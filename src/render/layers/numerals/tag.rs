//! From a low camera the face that counts is too flat to read. Its numeral then also stands above
//! the die.

use glam::{Vec2, Vec3};

use super::placement::{Placed, place_on_screen};
use super::print_counted;
use crate::raster::{Drawing, Rect};
use crate::render::assets::glyphs::Numeral;
use crate::render::context::FrameContext;
use crate::render::optics::body::Body;
use crate::render::optics::formulas::ramp;

// Taste.
/// It fades in as the cosine of the face with the eye falls between these.
const FLAT: (f32, f32) = (0.47, 0.44);
/// In world units: the side of a texel, and how far its middle is above the face.
const TEXEL: f32 = 0.008;
const RISE: f32 = 0.36;
/// It keeps some of its die's colour, which tells it from a neighbour's.
const WHITENESS: f32 = 0.62;

pub struct Tag<'a> {
    numeral: &'a Numeral,
    placed: Placed,
    opacity: f32,
}

impl<'a> Tag<'a> {
    pub fn new(body: &Body<'a>, context: &FrameContext) -> Option<Self> {
        let face = body.counted.filter(|_| !body.die.kind.shape().is_read_underneath())?;
        let top = context.look.layers.numerals.then(|| body.centre(face))?;
        let opacity = ramp((body.eye - top).normalize().y, FLAT.0, FLAT.1);
        let numeral = &body.decals.on_face(face).first().filter(|_| opacity > 0.0)?.numeral;
        let centre = context.view.project(body.die.pose.position + top + Vec3::Y * RISE);
        let placed =
            place_on_screen(numeral, centre, [Vec2::X, Vec2::Y].map(|it| it * TEXEL * body.scale));
        Some(Self { numeral, placed, opacity })
    }

    /// With room for its outline.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.placed.corners).grow(4)
    }

    pub fn paint(&self, drawing: &mut Drawing<'a>, body: &Body) {
        let colour = body.material.dye.lerp(Vec3::ONE, WHITENESS);
        print_counted(drawing, (self.numeral, &self.placed), body, colour, self.opacity);
    }
}

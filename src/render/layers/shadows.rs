//! A die's shadow, sharp where it touches the table and softer and paler with height,
//! and the light that glass focuses into it.

use glam::Vec3;

use super::blot::Blot;
use crate::raster::kernel::Corners;
use crate::raster::{Drawing, Ink, Rect};
use crate::render::bits::members;
use crate::render::context::FrameContext;
use crate::render::optics::body::Body;
use crate::render::optics::formulas::ramp;

// Taste: the shadow of the key light.
/// At full softness, the width of the penumbra for each unit of height.
const PENUMBRA: f32 = 0.8;
/// Above this height the penumbra grows no wider.
const HIGHEST_PENUMBRA: f32 = 2.2;
/// How fast the shadow pales, for each unit of height.
const PALING: f32 = 0.55;
/// Its darkness with the key light off, for each unit of that light, and at most.
const UNLIT_DARKNESS: f32 = 0.25;
const LIT_DARKNESS: f32 = 0.45;
const MOST_DARKNESS: f32 = 1.2;
/// How much of its dye clear glass leaves in its shadow.
const STAIN: f32 = 0.2;

// Taste: the contact shadow, where a die keeps the room's light off the table.
/// It starts when the die is this far above its resting height.
const CONTACT_HEIGHT: f32 = 0.6;
/// It lies under the faces that point upwards by more than this cosine, and is this much larger.
const CONTACT_FACES: f32 = 0.3;
const CONTACT_SIZE: f32 = 1.04;
/// Its blur on the table, and for each unit of height.
const CONTACT_BLUR: f32 = 0.1;
const CONTACT_PENUMBRA: f32 = 0.3;
const CONTACT_DARKNESS: f32 = 0.65;
/// The share of the room's light that clear glass lets through to the table.
const LET_THROUGH: f32 = 0.45;

// Taste: the caustic, which is modelled.
/// The least cosine with the lamp of a face that throws one.
const SQUARELY: f32 = 0.55;
/// The images gather at the shadow of a point this many inradii above the centre.
const FOCUS_HEIGHT: f32 = 0.55;
/// An image's size against its face, and how far it is moved back towards that face's side.
const IMAGE_SIZE: f32 = 0.62;
const IMAGE_SHIFT: f32 = 0.2;
/// Its blur on the table, and for each unit of height.
const CAUSTIC_BLUR: f32 = 0.02;
const CAUSTIC_PENUMBRA: f32 = 0.1;
const CAUSTIC_WHITENESS: f32 = 0.12;
const CAUSTIC_GAIN: f32 = 0.45;

// Cost.
const FAINTEST_CAUSTIC: f32 = 0.01;

pub struct Shadow<'a> {
    body: &'a Body<'a>,
    context: &'a FrameContext<'a>,
    /// What the key light casts.
    cast: Blot,
    /// Where the die keeps the room's light off the table, once it is close.
    contact: Option<(Blot, f32)>,
    pub bounds: Rect,
}

/// Where a point's shadow falls.
pub fn fall(point: Vec3, to_lamp: Vec3) -> Vec3 {
    point - to_lamp * (point.y / to_lamp.y)
}

/// From each corner's place on the table, and the width of the blur there in world units.
fn blot(body: &Body, context: &FrameContext, corners: impl Iterator<Item = (Vec3, f32)>) -> Blot {
    Blot::new(corners.map(|(point, width)| (context.view.project(point), width * body.scale)))
}

impl<'a> Shadow<'a> {
    pub fn new(body: &'a Body<'a>, context: &'a FrameContext<'a>) -> Self {
        let (position, to_lamp) = (body.die.pose.position, body.light.key.towards);
        let softness = PENUMBRA * context.look.shadow_softness;
        let lit = body.border(body.facing(to_lamp, 0.0)).map(|v| position + body.vertices.get(v));
        let cast = blot(
            body,
            context,
            lit.map(|p| (fall(p, to_lamp), softness * p.y.min(HIGHEST_PENUMBRA))),
        );

        let nearness = ramp(position.y - body.solid.inradius, CONTACT_HEIGHT, 0.0);
        let contact = (nearness > 0.0).then(|| {
            let corners = body.border(body.facing(Vec3::Y, CONTACT_FACES)).map(|vertex| {
                let offset = body.vertices.get(vertex);
                (
                    (position + offset * CONTACT_SIZE).with_y(0.0),
                    CONTACT_BLUR + CONTACT_PENUMBRA * (position.y + offset.y),
                )
            });
            (blot(body, context, corners), nearness * nearness)
        });
        let bounds =
            cast.bounds().union(contact.as_ref().map_or(Rect::EMPTY, |(blot, _)| blot.bounds()));
        Self { body, context, cast, contact, bounds }
    }

    pub fn paint(&self, drawing: &mut Drawing) {
        let (body, look) = (self.body, self.context.look);
        let (material, position) = (&body.material, body.die.pose.position);
        let clarity = material.clarity();
        let fade = 1.0 / (1.0 + PALING * (position.y - body.solid.inradius).max(0.0));
        let darkness = look.shadow_strength * fade;
        let stained = Ink::solid(material.dye * (STAIN * clarity * material.brightness));
        if let Some((blot, nearness)) = &self.contact
            && let Some(mask) = blot.cover(drawing, Corners::Mitred)
        {
            let darkness = CONTACT_DARKNESS * (1.0 - LET_THROUGH * clarity);
            mask.mix(&stained, darkness * look.shadow_strength * nearness);
        }
        if let Some(mask) = self.cast.cover(drawing, Corners::Round) {
            mask.mix(
                &stained,
                darkness * (UNLIT_DARKNESS + LIT_DARKNESS * look.key_light).min(MOST_DARKNESS),
            );
        }
        let focused = look.caustics * clarity * fade * fade * material.brightness;
        if focused > FAINTEST_CAUSTIC {
            self.paint_caustic(drawing, focused);
        }
    }

    /// Each face that the lamp shines on squarely throws its image, inverted as by a lens, into the
    /// far side of the shadow. The overlaps are brightest.
    fn paint_caustic(&self, drawing: &mut Drawing, strength: f32) {
        let Self { body, context, .. } = *self;
        let (position, key) = (body.die.pose.position, body.light.key);
        let focus = position + Vec3::Y * (FOCUS_HEIGHT * body.solid.inradius);
        let colour = body.material.dye.lerp(Vec3::ONE, CAUSTIC_WHITENESS)
            * key.colour.map(f32::sqrt)
            * strength;
        let blur = CAUSTIC_BLUR + CAUSTIC_PENUMBRA * position.y;
        for face in members(body.facing(key.towards, SQUARELY)) {
            let centre = body.centre(face);
            let corners = body.solid.faces[face].corners.iter().map(|&corner| {
                (
                    fall(
                        focus - body.vertices.get(corner) * IMAGE_SIZE + centre * IMAGE_SHIFT,
                        key.towards,
                    ),
                    blur,
                )
            });
            if let Some(mask) = blot(body, context, corners).cover(drawing, Corners::Round) {
                let squareness = ramp(body.normals.get(face).dot(key.towards), SQUARELY, 1.0);
                mask.add(&Ink::glow(colour * (CAUSTIC_GAIN * squareness)));
            }
        }
    }
}

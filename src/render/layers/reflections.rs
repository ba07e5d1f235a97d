//! A die's mirror image in the table's polish, fading and blurring with height.

use glam::{Vec2, Vec3};

use super::blot::Blot;
use crate::raster::kernel::Corners;
use crate::raster::{Affine, Drawing, Ink, Rect};
use crate::render::bits::members;
use crate::render::context::FrameContext;
use crate::render::optics::body::{Body, FaceSet, MOST_POINTS};
use crate::render::optics::formulas::schlick;

// Taste.
/// Nothing higher than this is mirrored.
const FADE_HEIGHT: f32 = 1.15;
/// The width of the blur, for each unit of height.
const BLUR: f32 = 0.22;
/// The image's strength from straight above. Fresnel's term adds to it at a glancing angle.
const HEAD_ON: f32 = 0.45;
/// How solid the image of glass is, and that of any other die.
const GLASS_SOLIDITY: f32 = 0.45;
const OPAQUE_SOLIDITY: f32 = 0.8;
/// A made-up light that tells the image's faces apart.
const LIGHT_FROM: Vec3 = Vec3::new(-0.8, 0.3, 0.5);
const MEAN_LIGHT: f32 = 0.7;
const LIGHT_CONTRAST: f32 = 0.3;

// Cost.
const FAINTEST_IMAGE: f32 = 0.004;
const FAINTEST_FACE: f32 = 0.03;
/// In pixels of the square round the image. The blur runs faces that have fewer into one.
const LEAST_FACE: f32 = 60.0;

/// That of an image in the floor, from the `cosine` between the eye and the vertical.
pub fn strength(cosine: f32, context: &FrameContext) -> f32 {
    context.look.floor_gloss * context.floor().gloss * (HEAD_ON + schlick(0.0, cosine).sqrt())
}

pub struct Mirror<'a> {
    body: &'a Body<'a>,
    /// The faces that the eye's own mirror image sees.
    faces: FaceSet,
    screen: [Vec2; MOST_POINTS],
    /// 1 on the table, and 0 at the height where the image is gone.
    fade: Affine,
    colour: Vec3,
    pub bounds: Rect,
}

impl<'a> Mirror<'a> {
    /// `None` if the die is too high to show.
    pub fn new(body: &'a Body<'a>, context: &FrameContext) -> Option<Self> {
        let (view, position) = (&context.view, body.die.pose.position);
        let flip = Vec3::new(1.0, -1.0, 1.0);
        let clearance = ((FADE_HEIGHT + body.solid.inradius - position.y) / FADE_HEIGHT).min(1.0);
        let strength = strength(body.eye.normalize().y, context) * clearance;
        if strength <= FAINTEST_IMAGE {
            return None;
        }
        let mut screen = [Vec2::ZERO; MOST_POINTS];
        let count = body.solid.vertices.len();
        for (vertex, at) in screen[..count].iter_mut().enumerate() {
            *at = view.project((position + body.vertices.get(vertex)) * flip);
        }
        // Seen from above, height barely moves the image, so the fade runs over the die's own
        // extent.
        let towards_eye = Vec3::Y.cross(-view.right) * body.solid.inradius;
        let foot = position.with_y(0.0);
        let fade = Affine::ramp(
            view.project(foot + towards_eye - Vec3::Y * FADE_HEIGHT),
            view.project(foot),
        );
        let solidity = if body.material.is_glass() { GLASS_SOLIDITY } else { OPAQUE_SOLIDITY };
        let blur = BLUR * (position.y + body.solid.circumradius) * body.scale;
        Some(Self {
            body,
            faces: body.seen_from(view.eye * flip - position),
            screen,
            fade,
            colour: body.material.dye * (strength * solidity * body.material.brightness),
            bounds: Rect::around(screen[..count].iter().copied()).grow((blur / 2.0) as i32),
        })
    }

    pub fn paint(&self, drawing: &mut Drawing) {
        let Self { body, screen, .. } = self;
        let height = |vertex: usize| body.die.pose.position.y + body.vertices.get(vertex).y;
        let blurred = |vertex: usize| (screen[vertex], BLUR * height(vertex) * body.scale);
        let across = 2.0 * body.solid.circumradius * body.scale / drawing.pitch();
        if across * across < LEAST_FACE * self.faces.count_ones() as f32 {
            return self.fill(
                drawing,
                &Blot::new(body.border(self.faces).map(blurred)),
                MEAN_LIGHT,
            );
        }
        for face in members(self.faces) {
            let blot = Blot::new(body.solid.faces[face].corners.iter().copied().map(blurred));
            let lit = MEAN_LIGHT + LIGHT_CONTRAST * body.normals.get(face).dot(LIGHT_FROM);
            self.fill(drawing, &blot, lit);
        }
    }

    fn fill(&self, drawing: &mut Drawing, blot: &Blot, lit: f32) {
        if blot.polygon.range(self.fade).1 > FAINTEST_FACE
            && let Some(mask) = blot.cover(drawing, Corners::Round)
        {
            mask.add(&Ink::glow(Vec3::ZERO).with_gradient(self.colour * lit, self.fade));
        }
    }
}

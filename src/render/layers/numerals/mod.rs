//! The numerals, on the near faces and, faintly, through the glass on the far ones.

mod placement;
pub mod tag;

use glam::{Vec2, Vec3};

use super::post::ToneMap;
use crate::raster::{Affine, Drawing, Ink, Polygon};
use crate::render::assets::decals::Decal;
use crate::render::assets::glyphs::{self, Numeral};
use crate::render::bits::members;
use crate::render::context::FrameContext;
use crate::render::optics::beam::Beam;
use crate::render::optics::body::Body;
use crate::render::optics::formulas::ramp;
use crate::render::scene::Emphasis;
use crate::settings::Look;
use placement::{Placed, place};

// Taste: the near faces.
/// The cosines of a face with the eye over which its numeral fades in.
const LEGIBLE: (f32, f32) = (0.2, 0.42);
/// A numeral has this much light in the dark, and this share of what falls on it, up to a limit.
const LEAST_LIGHT: f32 = 0.3;
const LIT_SHARE: f32 = 0.5;
const MOST_LIGHT: f32 = 2.0;
const OPACITY: f32 = 0.92;
/// Below 1 it takes a sharper mip level than the footprint asks for.
const BLUR: f32 = 0.85;

// Taste: the engraving.
/// How much of the groove's wall shows, in world units, and at the least in pixels.
const GROOVE: f32 = 0.014;
const LEAST_GROOVE: f32 = 0.9;
const GROOVE_SHADE: f32 = 0.6;
const LIP_WHITENESS: f32 = 0.55;
const LIP_OPACITY: f32 = 0.5;

// Taste: once a face counts.
/// Its numeral is taken nearly all the way to this white.
const COUNTED_WHITE: Vec3 = Vec3::new(0.68, 0.67, 0.63);
const COUNTED_WHITENESS: f32 = 0.94;
/// A dark edge keeps it legible on a highlight: two copies, moved by these pixels on a die of
/// `OUTLINE_SCALE` pixels to the unit.
const OUTLINE_SHIFTS: [Vec2; 2] = [Vec2::splat(-1.2), Vec2::splat(0.6)];
const OUTLINE_SCALE: f32 = 64.0;
const OUTLINE_DYE: f32 = 0.06;
const OUTLINE_OPACITY: f32 = 0.7;
/// The other numerals take on some of the dye, and dim.
const OUTSHONE_WHITENESS: f32 = 0.55;
const OUTSHONE_BRIGHTNESS: f32 = 0.8;
const OUTSHONE_OPACITY: f32 = 0.7;

// Taste: the far faces.
/// The cosines of a face with the beam over which its numeral fades in.
const FAR_LEGIBLE: (f32, f32) = (0.3, 0.6);
const FAR_LEVEL: f32 = 0.5;
const FAR_WHITENESS: f32 = 0.12;
/// The same for the one that counts, under a d4 with centred digits.
const FAR_COUNTED_LEVEL: f32 = 0.7;
const FAR_COUNTED_WHITENESS: f32 = 0.8;
const FAR_BLUR_BY_ROUGHNESS: f32 = 3.0;

// Cost.
const FAINTEST: f32 = 0.012;

/// What a numeral is filled with.
#[derive(Clone, Copy)]
pub struct Paint {
    /// The light that leaves it.
    pub light: Vec3,
    pub opacity: f32,
    /// Whether it is the result.
    pub counts: bool,
}

/// That of a `decal` on `face`.
pub fn paint_of(decal: &Decal, face: usize, body: &Body, look: &Look) -> Paint {
    let counts = body.counted == Some(decal.of_face);
    let light = light_on(body, body.normals.get(face), body.eye.normalize());
    let (light, opacity) = match body.counted {
        Some(_) if counts => (light.lerp(COUNTED_WHITE, COUNTED_WHITENESS), 1.0),
        Some(_) if !counts_underneath(body, look) => {
            let stain = (body.material.dye * body.material.dye).lerp(Vec3::ONE, OUTSHONE_WHITENESS);
            (light * stain * OUTSHONE_BRIGHTNESS, OUTSHONE_OPACITY)
        }
        _ => (light, OPACITY),
    };
    Paint { light, opacity, counts }
}

/// Paints the numerals of the faces that the eye sees.
pub fn paint<'a>(drawing: &mut Drawing<'a>, body: &Body<'a>, context: &FrameContext) {
    let (position, dye) = (body.die.pose.position, body.material.dye);
    let tone_map = ToneMap::new(context, position, body.material.brightness);
    let to_eye = body.eye.normalize();
    for face in members(body.front) {
        let normal = body.normals.get(face);
        let legibility = ramp(normal.dot(to_eye), LEGIBLE.0, LEGIBLE.1);
        if legibility == 0.0 {
            continue;
        }
        for decal in body.decals.on_face(face) {
            let placed = place(decal, body, |point| context.view.project(position + point));
            let numeral = (&*decal.numeral, &placed);
            let Paint { light, opacity, counts } = paint_of(decal, face, body, context.look);
            if counts {
                print_counted(drawing, numeral, body, tone_map.show(light), legibility);
                continue;
            }
            let paint = (Vec2::ZERO, tone_map.show(light), opacity * legibility);
            if body.is_coarse {
                print(drawing, numeral, &[paint]);
                continue;
            }
            // The groove's wall is dark on the side of the lamp, and lit on the other.
            let groove =
                towards_lamp(body, context, normal) * (GROOVE * body.scale).max(LEAST_GROOVE);
            let shaded = (groove, dye * OUTLINE_DYE, GROOVE_SHADE * legibility);
            let lit = (-groove, dye.lerp(Vec3::ONE, LIP_WHITENESS), LIP_OPACITY * legibility);
            print(drawing, numeral, &[lit, shaded, paint]);
        }
    }
}

/// The way to the lamp along a face, on the screen.
#[cold]
fn towards_lamp(body: &Body, context: &FrameContext, normal: Vec3) -> Vec2 {
    let along = body.light.key.towards.reject_from_normalized(normal);
    Vec2::new(along.dot(context.view.right), along.dot(context.view.down)).normalize_or_zero()
}

/// Prints the numeral that counts, with its dark edge.
#[cold]
fn print_counted<'a>(
    drawing: &mut Drawing<'a>,
    numeral: (&'a Numeral, &Placed),
    body: &Body,
    colour: Vec3,
    opacity: f32,
) {
    let (scale, dark) = ((body.scale / OUTLINE_SCALE).sqrt(), body.material.dye * OUTLINE_DYE);
    let [first, second] = OUTLINE_SHIFTS.map(|it| (it * scale, dark, OUTLINE_OPACITY * opacity));
    let paint = (Vec2::ZERO, colour, opacity);
    print(drawing, numeral, &[first, second, paint]);
}

/// Prints copies of a numeral, each with its shift, its colour and its opacity.
fn print<'a>(
    drawing: &mut Drawing<'a>,
    (numeral, Placed { corners, uv }): (&'a Numeral, &Placed),
    copies: &[(Vec2, Vec3, f32)],
) {
    let plane = numeral.texture.level(uv, BLUR);
    let outline = if may_repeat(numeral, uv) { Drawing::outline } else { Drawing::outline_roughly };
    for &(shift, colour, opacity) in copies {
        if outline(drawing, &corners.map(|corner| corner + shift)) {
            let uv = uv.map(|axis| axis.scaled(1.0, -axis.slope.dot(shift)));
            drawing.cover_with(plane, &uv).mix(&Ink::solid(colour), opacity);
        }
    }
}

/// The light that leaves a numeral on a face with this normal.
fn light_on(body: &Body, normal: Vec3, to_eye: Vec3) -> Vec3 {
    let (light, finish) = (&body.light, body.material.numerals);
    let mirrored = light.surroundings((-to_eye).reflect(normal), finish.roughness);
    let gloss = light.highlight(normal, to_eye, finish.roughness, finish.reflectance)
        + mirrored * (1.0 - finish.roughness);
    let lit = (light.matt(normal) * finish.diffuse).lerp(gloss, 1.0 - finish.diffuse);
    finish.colour * (LEAST_LIGHT + LIT_SHARE * lit.min(Vec3::splat(MOST_LIGHT)))
}

/// Whether a block of eight pixels that overhangs a numeral could reach its texture's next repeat.
fn may_repeat(numeral: &Numeral, [u, v]: &[Affine; 2]) -> bool {
    /// In texels: room for the outline's margins.
    const BESIDE_DIGITS: f32 = 8.0;
    let gap = |ink: f32| 1.0 - ink / glyphs::SIDE as f32;
    8.0 * u.slope.x.abs() > gap(numeral.width + BESIDE_DIGITS)
        || 8.0 * v.slope.x.abs() > gap(numeral.height)
}

/// Whether the numeral that counts is on the underside, as on a d4 with centred digits.
fn counts_underneath(body: &Body, look: &Look) -> bool {
    let is_counted = body.die.emphasis == Emphasis::Counted;
    body.die.kind.shape().is_read_underneath() && look.d4_centred && is_counted
}

/// Paints the numerals of the far `face` where `beam` shows it, within `polygon`.
pub fn paint_far<'a>(
    drawing: &mut Drawing<'a>,
    (body, look): (&Body<'a>, &Look),
    (beam, face, polygon): (&Beam, usize, &Polygon),
    strength: f32,
) {
    let counts = counts_underneath(body, look) && body.counted == Some(face);
    let (level, whiteness) = match counts {
        true => (FAR_COUNTED_LEVEL, FAR_COUNTED_WHITENESS),
        false => (FAR_LEVEL * look.far_numerals, FAR_WHITENESS),
    };
    let facing = body.normals.get(face).dot(beam.rays.direction);
    let level = strength * ramp(facing, FAR_LEGIBLE.0, FAR_LEGIBLE.1) * level;
    if level < FAINTEST {
        return;
    }
    let ink = Ink::glow(body.material.dye.lerp(Vec3::ONE, whiteness) * level);
    for decal in body.decals.on_face(face) {
        let Placed { corners, uv } = place(decal, body, |point| beam.project(point));
        if drawing.outline_near(polygon, &corners) {
            let blur = 1.0 + FAR_BLUR_BY_ROUGHNESS * body.material.finish.roughness;
            drawing
                .cover_with(decal.numeral.texture.level(&uv, blur * drawing.pitch()), &uv)
                .add(&ink);
        }
    }
}

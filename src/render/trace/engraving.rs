//! The numerals as a ray meets them: grooves in the faces, filled with paint.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::cost;
use super::hull::Hit;
use crate::render::assets::decals::Decal;
use crate::render::assets::glyphs::{Numeral, SIDE};
use crate::render::layers::numerals::{Paint, paint_of};
use crate::render::optics::body::Body;
use crate::render::optics::formulas::{luminance, ramp};
use crate::settings::Look;

// Taste.
/// How much of a groove's wall shows, in texels.
const WALL: f32 = 2.0;
/// How much darker the paint is under the wall that the lamp is behind.
const WALL_SHADE: f32 = 0.3;
/// A wall reflects totally, and so is a line round the paint that counts. No more light than this
/// comes through it, which shows only in pale glass.
const OUTLINE_LIGHT: f32 = 0.13;
/// A pixel is taken to be this wide in choosing a texture, since it has several samples.
const BLUR: f32 = 0.8;
/// A magnified outline is sharpened, between these coverages.
const SHARP_EDGE: (f32, f32) = (0.15, 0.85);
/// In texels: room for the walls beside the ink.
const MARGIN: f32 = 6.0;

/// One numeral on a die.
struct Groove {
    numeral: Arc<Numeral>,
    centre: Vec3,
    /// The texture's u and v for a unit along each axis of the world.
    axes: [Vec3; 2],
    /// In u and v: how far its walls reach from the middle, and a wall's width towards the lamp.
    reach: Vec2,
    to_lamp: Vec2,
    /// The texels that a pixel spans.
    footprint: f32,
    paint: Paint,
}

/// What a numeral does to a point of its face.
pub struct Mark {
    /// The share that is paint, and the light that leaves that.
    pub coverage: f32,
    pub light: Vec3,
    /// The share that is the wall round a result.
    outline: f32,
    pub counts: bool,
}

impl Mark {
    /// The light that leaves the point, if the bare face would give `light`.
    pub fn over(&self, light: Vec3) -> Vec3 {
        let kept = OUTLINE_LIGHT / luminance(light).max(OUTLINE_LIGHT);
        light.lerp(light * kept, self.outline).lerp(self.light, self.coverage)
    }
}

/// Those of a whole die, by face.
pub struct Engraving(Vec<Vec<Groove>>);

impl Engraving {
    pub fn new(body: &Body, look: &Look) -> Self {
        let on_face = |face: usize| {
            let decals = if look.layers.numerals { body.decals.on_face(face) } else { &[] };
            decals.iter().map(|decal| Groove::new(decal, face, body, look)).collect()
        };
        Self((0..body.solid.faces.len()).map(on_face).collect())
    }

    /// Whether the result is read on `face`.
    pub fn shows_result(&self, face: usize) -> bool {
        self.0[face].iter().any(|groove| groove.paint.counts)
    }

    /// As seen from outside.
    pub fn mark(&self, hit: &Hit, work: &mut u32) -> Option<Mark> {
        let (groove, uv) = self.find(hit)?;
        *work += 2 * cost::NUMERAL;
        let Groove { numeral, to_lamp, footprint, paint, .. } = groove;
        let blurred = numeral.texture.level_for(footprint.max(2.0));
        let [lampwards, away] = [uv + *to_lamp, uv - *to_lamp].map(|uv| blurred.at(uv));
        Some(Mark {
            coverage: ramp(groove.coverage(uv), SHARP_EDGE.0, SHARP_EDGE.1) * paint.opacity,
            light: paint.light * (1.0 - WALL_SHADE * ramp(away - lampwards, 0.0, 1.0)),
            outline: if paint.counts { ramp(lampwards + away, 0.0, 0.5) } else { 0.0 },
            counts: paint.counts,
        })
    }

    /// As seen from within, where it has no walls.
    pub fn back(&self, hit: &Hit, work: &mut u32) -> Option<Mark> {
        let (groove, uv) = self.find(hit)?;
        *work += cost::NUMERAL;
        let Paint { light, counts, .. } = groove.paint;
        Some(Mark { coverage: groove.coverage(uv), light, outline: 0.0, counts })
    }

    fn find(&self, hit: &Hit) -> Option<(&Groove, Vec2)> {
        // A d4's three overlap at their margins, where the nearest has the ink.
        let place =
            |groove: &Groove| Vec2::from(groove.axes.map(|it| it.dot(hit.point - groove.centre)));
        let grooves = self.0[hit.face].iter().map(|groove| (groove, place(groove)));
        let within = grooves.filter(|(groove, uv)| uv.abs().cmplt(groove.reach).all());
        let nearer =
            |a: &(&Groove, Vec2), b: &(&Groove, Vec2)| a.1.length_squared() < b.1.length_squared();
        let (groove, uv) = within.reduce(|a, b| if nearer(&a, &b) { a } else { b })?;
        Some((groove, uv + 0.5))
    }
}

impl Groove {
    fn new(decal: &Decal, face: usize, body: &Body, look: &Look) -> Self {
        let (numeral, side) = (decal.numeral.clone(), SIDE as f32);
        let axes = decal.texel.map(|it| body.rotation * it / (it.length_squared() * side));
        let to_lamp = Vec2::from(axes.map(|axis| axis.dot(body.light.key.towards)));
        let ink = Vec2::new(numeral.width, numeral.height) / 2.0;
        Self {
            centre: body.rotation * decal.centre,
            axes,
            reach: (ink + MARGIN) / side,
            to_lamp: to_lamp.normalize_or(Vec2::X) * (WALL / side),
            footprint: BLUR / (decal.texel[1].length() * body.scale),
            paint: paint_of(decal, face, body, look),
            numeral,
        }
    }

    fn coverage(&self, uv: Vec2) -> f32 {
        self.numeral.texture.level_for(self.footprint).at(uv)
    }
}

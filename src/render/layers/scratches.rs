//! Fine scratches, lit for each pixel from a normal map. Like real ones, they show only on
//! a face that nearly mirrors the lamp, and only where they run across the light.

use std::ops::Range;
use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::shapes::face_slopes;
use crate::raster::{Affine, Drawing, Ink, NormalMap};
use crate::render::bits::members;
use crate::render::optics::body::Body;
use crate::render::optics::formulas::ramp;
use crate::render::optics::light::Lamp;
use crate::render::optics::material::Material;
use crate::settings::Look;

// Taste: the map.
const SIDE: usize = 64;
/// The side of the map on a die, in world units: about a texel a pixel at the default view.
const SPAN: f32 = 0.9;
/// Traced scratches are this much finer, for the close-up.
const FINER: f32 = 1.6;
const SEED: u64 = 8;
const GROOVES: usize = 26;
/// A groove sets out in any direction, and takes steps of half a texel, turning a little at each.
const HEADINGS: Range<f32> = 0.0..6.3;
const STEP: f32 = 0.5;
const STEPS: Range<u32> = 14..70;
const BENDS: Range<f32> = -0.015..0.015;
const DEPTHS: Range<f32> = 0.3..1.0;
/// Each face shows the map from this much further on, so that no two look alike.
const SHIFT_A_FACE: f32 = 0.37;

// Taste: the light.
/// The cosines between a face and the lamp's half vector at which its scratches start to show, and
/// show fully.
const CATCHES_LIGHT: f32 = 0.9;
const FULLY_LIT: f32 = 0.98;
/// Scratches fade as the lamp's mirror image comes this near to the face's normal.
const SHORTEST_LEAN: f32 = 0.1;
const WHITENESS: f32 = 0.6;
const GAIN: f32 = 0.6;

// Cost.
/// This much is taken off their level, so that they are nearly gone when they stop being painted.
const LEVEL_FLOOR: f32 = 0.04;
const FAINTEST: f32 = 0.012;

/// Short curved grooves. Each leans the normal one way across itself, more in its middle.
static MAP: LazyLock<NormalMap> = LazyLock::new(|| {
    let mut random = ChaCha8Rng::seed_from_u64(SEED);
    let mut leans: Vec<Vec2> = vec![Vec2::ZERO; SIDE * SIDE];
    for _ in 0..GROOVES {
        // Two whole maps from the origin, so that no step makes a coordinate negative.
        let mut at = Vec2::new(random.random(), random.random()) * SIDE as f32 + 2.0 * SIDE as f32;
        let mut heading = Vec2::from_angle(random.random_range(HEADINGS));
        let bend = Vec2::from_angle(random.random_range(BENDS));
        let (steps, depth): (u32, f32) = (random.random_range(STEPS), random.random_range(DEPTHS));
        for step in 0..steps {
            let progress = step as f32 / steps as f32;
            let lean = heading.perp() * depth * 2.0 * progress * (1.0 - progress);
            // Shared between the four nearest texels.
            for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
                let texel = (at + corner).as_uvec2();
                let weight = (1.0 - (texel.as_vec2() - at).abs()).element_product();
                leans[texel.y as usize % SIDE * SIDE + texel.x as usize % SIDE] += lean * weight;
            }
            at += heading * STEP;
            heading = bend.rotate(heading);
        }
    }
    let bytes = |lean: &Vec2| lean.to_array().map(|part| (part * 127.0) as i8);
    NormalMap::new(SIDE, &leans.iter().map(bytes).collect::<Vec<[i8; 2]>>())
});

/// Whether a face is near enough to mirroring the lamp. `halfway` is the sum of the directions to
/// that and to the eye.
pub fn may_show(normal: Vec3, halfway: Vec3) -> bool {
    normal.dot(halfway).powi(2) > CATCHES_LIGHT * CATCHES_LIGHT * halfway.length_squared()
}

/// The scratches of one face. Places on it are from its first corner.
pub struct Wear {
    /// The map's axes, of unit length.
    pub axes: [Vec3; 2],
    shift: f32,
    /// The way to the lamp's mirror image along those axes, and how fully it lights the face.
    light: Vec2,
    lit: f32,
}

impl Wear {
    /// `side` is the face's first, and `half` the unit vector halfway between the eye and the lamp.
    pub fn new((face, normal): (usize, Vec3), side: Vec3, half: Vec3) -> Self {
        let along = side.normalize();
        let axes = [along, normal.cross(along)];
        let lean = Vec2::from(axes.map(|axis| axis.dot(half)));
        Self {
            axes,
            shift: face as f32 * SHIFT_A_FACE,
            light: lean / (lean.length() + SHORTEST_LEAN),
            lit: ramp(normal.dot(half), CATCHES_LIGHT, FULLY_LIT),
        }
    }

    /// What the deepest adds to a displayed colour.
    pub fn colour(&self, material: &Material, key: Lamp, look: &Look) -> Vec3 {
        let level = look.scratch_depth * self.lit * material.brightness - LEVEL_FLOOR;
        material.dye.lerp(Vec3::ONE, WHITENESS)
            * key.colour.map(f32::sqrt)
            * (GAIN * level.max(0.0))
    }

    /// The share of that at a place.
    pub fn at(&self, place: Vec2) -> f32 {
        MAP.lit(place * (FINER / SPAN) + self.shift, self.light).powi(2)
    }
}

pub fn paint(drawing: &mut Drawing, body: &Body, look: &Look) {
    let key = body.light.key;
    let half = (body.eye.normalize() + key.towards).normalize_or_zero();
    for face in members(body.front & body.facing(half, CATCHES_LIGHT)) {
        let corners = &body.solid.faces[face].corners;
        let sides = [1, 2].map(|n| body.vertices.get(corners[n]) - body.vertices.get(corners[0]));
        let wear = Wear::new((face, body.normals.get(face)), sides[0], half);
        let (colour, polygon) = (wear.colour(&body.material, key, look), body.polygon(face));
        if colour.max_element() > FAINTEST && drawing.outline(&polygon) {
            let uv = face_slopes(&polygon, sides, wear.axes)
                .map(|slope| Affine::through(polygon[0], wear.shift, slope / SPAN));
            drawing.cover_with_lit(&MAP, &uv, wear.light).add(&Ink::glow(colour));
        }
    }
}

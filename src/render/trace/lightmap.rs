//! How much light reaches each place of the floor near the dice, against a bare floor.
//!
//! What a die keeps off a point follows from its outline as seen from there: of the room's light
//! by Lambert's formula for a polygon, and of the lamp's by how far that is inside each side.
//! Photons then add what the glass lets through of the lamp.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use glam::{Vec2, Vec3};

use super::cost;
use super::object::Object;
use crate::easing::smoothstep;
use crate::raster::{lerp_pixels, pack};
use crate::render::optics::formulas::ramp;
use crate::settings::Look;

// Taste.
/// The lamp's light on the floor against the room's, at the usual strength of each. It leaves a
/// shadow a little violet.
const KEY_TO_ROOM: Vec3 = Vec3::new(1.05, 1.1, 0.98);
/// The lamp's angular radius, at the least and at full softness.
const LAMP_RADIUS: (f32, f32) = (0.02, 0.34);
/// The share of the room's light that comes through clear glass, and its path there.
const LET_THROUGH: f32 = 0.62;
const MEAN_PATH: f32 = 1.5;
/// The share of the lamp's light through rough glass that stays in its shadow.
const SCATTERED: f32 = 0.5;
/// The floor is never darker than this.
const DARKEST: f32 = 0.03;

// Cost.
/// Texels to a world unit: a share of the pixels to it, within limits.
const TEXELS_A_PIXEL: f32 = 0.2;
const DENSITIES: (f32, f32) = (15.0, 40.0);
const MOST_TEXELS: f32 = 100_000.0;
/// A die's light and shade fade out over this much of their disc.
const FADE: f32 = 0.5;

/// A texel is a displayed colour's factor, in which this is 1.
pub const NEUTRAL: u32 = 0x80_80_80;
/// Each channel of the photons' sum has this many bits, in which a bare floor's light is `FULL`.
const CHANNEL_BITS: u32 = 21;
const FULL: f32 = 16384.0;

/// Both workers write to it at once. Sums of integers do not depend on their order.
#[derive(Default)]
pub struct LightMap {
    /// The (x, z) of the first texel's centre.
    origin: Vec2,
    /// Texels to a world unit.
    pub density: f32,
    pub width: usize,
    pub height: usize,
    photons: Vec<AtomicU64>,
    texels: Vec<AtomicU32>,
}

/// The lamp's angular radius.
pub fn lamp_radius(look: &Look) -> f32 {
    LAMP_RADIUS.0 + (LAMP_RADIUS.1 - LAMP_RADIUS.0) * look.shadow_softness
}

/// How much of a die's light and shade reaches a place.
pub fn fade(object: &Object, place: Vec2) -> f32 {
    let (middle, reach) = object.influence;
    ramp(place.distance(middle), reach, reach - FADE)
}

impl LightMap {
    /// It holds the influence of all `objects`, and is empty without any.
    pub fn new(objects: &[Object]) -> Self {
        let Some(first) = objects.first() else { return Self::default() };
        let discs = || objects.iter().map(|object| object.influence);
        let origin = discs().fold(Vec2::MAX, |low, (middle, reach)| low.min(middle - reach));
        let size =
            discs().fold(Vec2::MIN, |high, (middle, reach)| high.max(middle + reach)) - origin;
        let density = (first.scale * TEXELS_A_PIXEL).clamp(DENSITIES.0, DENSITIES.1);
        let density = density.min((MOST_TEXELS / size.element_product()).sqrt());
        let [width, height] = (size * density).to_array().map(|side| side as usize + 2);
        let photons = (0..width * height).map(|_| AtomicU64::new(0)).collect();
        let texels = (0..width * height).map(|_| AtomicU32::new(NEUTRAL)).collect();
        Self { origin, density, width, height, photons, texels }
    }

    /// The texel before a place, and how far on it is in 256ths. `None` off the map.
    fn locate(&self, place: Vec2) -> Option<(usize, [u32; 2])> {
        let [x, y] =
            ((place - self.origin) * (self.density * 256.0)).to_array().map(|it| it as i32);
        let (column, row) = ((x >> 8) as usize, (y >> 8) as usize);
        let is_within = column < self.width.saturating_sub(1) && row < self.height - 1;
        is_within.then(|| (row * self.width + column, [x, y].map(|it| it as u32 & 255)))
    }

    /// The factor of a displayed colour at a place, as a pixel in which [`NEUTRAL`] is 1.
    pub fn at(&self, place: Vec2) -> u32 {
        let Some((first, [across, down])) = self.locate(place) else { return NEUTRAL };
        let texels = &self.texels[first..][..self.width + 2];
        let row = |left: usize| {
            lerp_pixels(texels[left].load(Relaxed), texels[left + 1].load(Relaxed), across)
        };
        lerp_pixels(row(0), row(self.width), down)
    }

    /// Lands a photon. Its `light` would be 1 if it lit one texel as the lamp lights a bare floor.
    pub fn catch(&self, place: Vec2, light: Vec3) {
        let Some((first, [across, down])) = self.locate(place) else { return };
        let [red, green, blue] = (light * (FULL / 64.0)).to_array().map(|it| u64::from(it as u32));
        let light = red << (2 * CHANNEL_BITS) | green << CHANNEL_BITS | blue;
        // The weights are in eighths, and add up to the 64 that the light was divided by.
        let (across, down) = ((across + 16) >> 5, (down + 16) >> 5);
        for (row, weight) in [(first, 8 - down), (first + self.width, down)] {
            self.photons[row].fetch_add(light * u64::from(weight * (8 - across)), Relaxed);
            self.photons[row + 1].fetch_add(light * u64::from(weight * across), Relaxed);
        }
    }

    /// Works out one texel, once all photons have landed. Those on the border stay neutral.
    pub fn develop(
        &self,
        (column, row): (usize, usize),
        objects: &[Object],
        look: &Look,
        work: &mut u32,
    ) {
        if !(1..self.width - 1).contains(&column) || !(1..self.height - 1).contains(&row) {
            return;
        }
        let place = self.origin + Vec2::new(column as f32, row as f32) / self.density;
        let (mut room, mut lamp, mut is_shaded) = (Vec3::ONE, Vec3::ONE, false);
        for object in objects {
            *work += cost::NEIGHBOUR;
            let (middle, reach) = object.influence;
            if place.distance_squared(middle) < reach * reach {
                *work += cost::SHADE + cost::EDGE * object.hull.solid.edges.len() as u32;
                let (of_room, of_lamp) = occlusion(object, place, lamp_radius(look));
                let (material, fade) = (&object.material, fade(object, place));
                let through = material.filter(MEAN_PATH) * LET_THROUGH;
                room *= 1.0 - (1.0 - through * material.clarity()) * (of_room * fade);
                let scattered = through * (SCATTERED * (material.clarity() - object.focus));
                lamp *= 1.0 - (1.0 - scattered) * (of_lamp * fade);
                is_shaded = true;
            }
        }
        if is_shaded {
            *work += cost::TEXEL;
            let index = row * self.width + column;
            let key_share = 1.0 - 1.0 / (1.0 + objects[0].key.colour * KEY_TO_ROOM);
            // Both settings are true to life at one half.
            let shade = (1.0 - room - (lamp - room) * key_share) * (2.0 * look.shadow_strength);
            let caustic = self.caustic(index) * key_share * (2.0 * look.caustics);
            let light = (1.0 - shade).max(Vec3::splat(DARKEST)) + caustic;
            self.texels[index].store(pack(light.map(f32::sqrt) * (128.0 / 255.0)), Relaxed);
        }
    }

    /// The photons' light at a texel, blurred 1-2-1 along both axes.
    fn caustic(&self, index: usize) -> Vec3 {
        let row = |middle: usize| {
            let [left, middle, right] =
                [middle - 1, middle, middle + 1].map(|it| self.photons[it].load(Relaxed));
            let sum = left + 2 * middle + right;
            Vec3::from(
                [2, 1, 0]
                    .map(|n| ((sum >> (n * CHANNEL_BITS)) as u32 % (1 << CHANNEL_BITS)) as f32),
            )
        };
        (row(index - self.width) + row(index) * 2.0 + row(index + self.width)) / (16.0 * FULL)
    }
}

/// The shares of the room's light and of the lamp's that a die hides from a place on the floor.
fn occlusion(object: &Object, place: Vec2, lamp_radius: f32) -> (f32, f32) {
    /// A resting die may have sunk a little into the floor.
    const BELOW: f32 = -0.02;
    let (hull, point) = (&object.hull, Vec3::new(place.x, BELOW, place.y) - object.position);
    let faces = hull.planes.iter().zip(0..);
    let seen: u32 = faces.map(|(plane, n)| u32::from(plane.height_of(point) > 0.0) << n).sum();
    let (mut of_room, mut of_lamp) = (0.0, 1.0);
    for edge in &hull.solid.edges {
        let [first, second] = edge.faces.map(|face| seen >> face & 1);
        if first != second {
            let [from, to] = edge.ends.map(|end| object.vertices[end] - point);
            let inward = if first == 1 { to.cross(from) } else { from.cross(to) };
            let (sine, cosine) = (inward.length().max(f32::MIN_POSITIVE), from.dot(to));
            let inward = inward / sine;
            of_room += angle(sine, cosine) * inward.y;
            of_lamp *= smoothstep(ramp(inward.dot(object.key.towards), -lamp_radius, lamp_radius));
        }
    }
    (ramp(of_room, 0.0, std::f32::consts::TAU), of_lamp)
}

/// `atan2` of a positive `sine`, to within 0.005. The library's takes several times as long.
fn angle(sine: f32, cosine: f32) -> f32 {
    use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};
    let slope = (sine - cosine.abs()) / (sine + cosine.abs());
    let acute = FRAC_PI_4 + slope * (0.9724 - 0.1919 * slope * slope);
    FRAC_PI_2 + (acute - FRAC_PI_2) * cosine.signum()
}

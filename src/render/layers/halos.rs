//! Bloom. Wherever a facet or a bevel is brighter than the screen can show, the excess
//! spreads around it.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use super::shapes::{parallelogram, radial};
use crate::raster::{Affine, Drawing, Ink, Plane, Rect};
use crate::render::optics::body::Body;
use crate::settings::Look;

// Taste.
/// The radius of a halo, in world units.
const RADIUS: f32 = 0.2;
/// Light above this level blooms.
const THRESHOLD: f32 = 0.8;
/// In pixels, for a die that is far away.
const LEAST_RADIUS: f32 = 5.0;
/// How sharply a halo peaks in its middle.
const PEAK: f32 = 9.0;
/// A highlight counts in full once its area is the square of the radius over this.
const FULL_AREAS: f32 = 6.0;
/// How hard the brightest halos are held back.
const RESTRAINT: f32 = 0.8;
const WHITENESS: f32 = 0.25;

// Cost.
/// A die has at most this many halos.
const MOST: usize = 3;
const FAINTEST: f32 = 0.015;
/// A halo ends where it adds less than one level of the screen.
const UNSEEN: f32 = 1.0 / 255.0;
/// In texels.
const PROFILE_SIDE: usize = 64;

/// The halo fills the middle half of this, so that blocks can overhang it.
static PROFILE: LazyLock<Plane> = LazyLock::new(|| {
    radial(PROFILE_SIDE, |half_radius| {
        let squared = 4.0 * half_radius * half_radius;
        (1.0 - squared).max(0.0).powi(2) / (1.0 + PEAK * squared)
    })
});

#[derive(Clone, Copy, Default)]
struct Glint {
    at: Vec2,
    light: Vec3,
    strength: f32,
}

/// The brightest highlights of one die.
pub struct Glints {
    /// Strongest first. The last is not painted: the others are measured from it, so that two
    /// glints trade places without a jump.
    strongest: [Glint; MOST + 1],
    radius: f32,
    gain: f32,
}

impl Glints {
    pub fn new(body: &Body, look: &Look) -> Self {
        let gain = if look.layers.halos { look.bloom * body.material.brightness } else { 0.0 };
        Self {
            strongest: Default::default(),
            radius: (RADIUS * body.scale).max(LEAST_RADIUS),
            gain,
        }
    }

    /// How far beyond the silhouette a halo can reach, in pixels.
    pub fn reach(&self) -> i32 {
        if self.gain > 0.0 { self.radius as i32 + 1 } else { 0 }
    }

    /// Whether `light` is bright enough to be worth an [`Glints::offer`].
    pub fn wants(&self, light: Vec3) -> bool {
        light.x > THRESHOLD || light.y > THRESHOLD || light.z > THRESHOLD
    }

    /// Notes a highlight that covers `area` square pixels. A large one is a sheen, not a glint, so
    /// area counts only up to a point.
    pub fn offer(&mut self, at: Vec2, light: Vec3, area: f32) {
        let share = (area * FULL_AREAS / (self.radius * self.radius)).min(1.0);
        let mut glint = Glint { at, light, strength: (light.max_element() - THRESHOLD) * share };
        for kept in &mut self.strongest {
            if glint.strength > kept.strength {
                std::mem::swap(kept, &mut glint);
            }
        }
    }

    /// The pixels of each halo.
    pub fn bounds(&self) -> impl Iterator<Item = Rect> {
        self.halos().map(|(glint, level)| Rect::around(self.square(glint, level)))
    }

    pub fn paint(&self, drawing: &mut Drawing) {
        for (glint, level) in self.halos() {
            if drawing.outline_roughly(&self.square(glint, level)) {
                let colour = (glint.light / glint.light.max_element())
                    .map(f32::sqrt)
                    .lerp(Vec3::ONE, WHITENESS);
                let uv = [Vec2::X, Vec2::Y]
                    .map(|axis| Affine::through(glint.at, 0.5, axis / (4.0 * self.radius)));
                drawing.cover_with(&PROFILE, &uv).add(&Ink::glow(colour * level));
            }
        }
    }

    /// The glints that bloom, each with the level of its halo.
    fn halos(&self) -> impl Iterator<Item = (&Glint, f32)> {
        let with_level = |index: usize| {
            let excess = self.strongest[index].strength - self.strongest[MOST].strength;
            (&self.strongest[index], self.gain * excess / (1.0 + RESTRAINT * excess))
        };
        (0..MOST).map(with_level).filter(|&(_, level)| level > FAINTEST)
    }

    /// Around the part of a halo that can be seen.
    ///
    /// With `q` the square of the share of the radius, the profile is `(1 − q)² / (1 + PEAK × q)`.
    /// Setting that to the `least` that shows gives a quadratic in `q`.
    fn square(&self, glint: &Glint, level: f32) -> [Vec2; 4] {
        let least = UNSEEN / level;
        let middle = 1.0 + PEAK * least / 2.0;
        let reach = self.radius * (middle - (middle * middle - 1.0 + least).sqrt()).sqrt();
        parallelogram(glint.at, Vec2::X * reach, Vec2::Y * reach)
    }
}

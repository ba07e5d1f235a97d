//! A ray's way through glass. At each face some of it may leave, and the rest is reflected.

use glam::Vec3;

use super::cost;
use super::hull::{Hit, Hull, Ray};
use crate::render::optics::formulas::{refract, transmittance};
use crate::settings::Look;

// Taste.
/// At full dispersion, blue's index is this much above green's, and red's below.
const MOST_DISPERSION: f32 = 0.035;

/// Light is traced in three bands. These are each one's shares of red, green and blue.
pub const BANDS: [Vec3; 3] =
    [Vec3::new(0.58, 0.26, 0.08), Vec3::new(0.34, 0.48, 0.34), Vec3::new(0.08, 0.26, 0.58)];
pub const GREEN: usize = 1;

/// The index of refraction for one of the bands.
pub fn ior_of(band: usize, look: &Look) -> f32 {
    (look.ior + (band as f32 - GREEN as f32) * look.dispersion * MOST_DISPERSION).max(1.0)
}

pub struct Walk {
    ray: Ray,
    ior: f32,
    /// How far it has gone in the glass.
    pub path: f32,
    /// The share of its light that is still inside, dye apart.
    pub share: f32,
    pub bounces: u32,
}

impl Walk {
    /// For a ray that arrives along `direction` at a `point` with this outward `normal`.
    pub fn new((point, normal): (Vec3, Vec3), direction: Vec3, ior: f32) -> Self {
        let direction = refract(direction, -normal, 1.0 / ior).map_or(direction, |it| it.0);
        Self { ray: Ray { origin: point, direction }, ior, path: 0.0, share: 1.0, bounces: 0 }
    }

    /// Goes on to the next face.
    pub fn advance(&mut self, hull: &Hull, work: &mut u32) -> Option<Hit> {
        *work += cost::CROSSING;
        let hit = hull.exit(&self.ray, work)?;
        self.path += hit.distance.max(0.0);
        Some(hit)
    }

    /// Turns back at that face. Gives the direction and the share of the light that leaves there,
    /// unless all is reflected.
    pub fn bounce(&mut self, hit: &Hit) -> Option<(Vec3, f32)> {
        let direction = self.ray.direction;
        self.ray = Ray { origin: hit.point, direction: direction.reflect(hit.normal) };
        self.bounces += 1;
        let (outside, cosine) = refract(direction, hit.normal, self.ior)?;
        let leaving = self.share * transmittance(self.ior, cosine);
        self.share -= leaving;
        Some((outside, leaving))
    }
}

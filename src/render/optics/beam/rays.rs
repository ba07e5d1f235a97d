//! A bundle of parallel rays, and the cell of a face whose rays leave the die together.

use glam::{Vec2, Vec3};

use crate::raster::{Affine, Polygon};
use crate::render::optics::body::Body;

/// Parallel rays, one for each point of the screen. Points are relative to the die's centre.
///
/// The ray of the screen's point `s` starts at `origin + steps · (s − anchor)`.
#[derive(Clone, Copy, Debug)]
pub struct Rays {
    /// The point of the screen whose ray passes through `origin`.
    pub anchor: Vec2,
    pub origin: Vec3,
    /// How the origin moves with the screen's x and y.
    pub steps: [Vec3; 2],
    pub direction: Vec3,
}

impl Rays {
    /// The same rays, started where they meet the plane `normal · point = distance`, and how far
    /// each has gone to get there.
    ///
    /// A ray from `o` meets the plane after `(distance − normal · o) / (normal · direction)`. That
    /// is affine in `o`, and so in the screen's x and y.
    pub fn advanced(&self, normal: Vec3, distance: f32) -> (Self, Affine) {
        let per_approach = 1.0 / self.direction.dot(normal);
        let gone = (distance - self.origin.dot(normal)) * per_approach;
        let slope = Vec2::from(self.steps.map(|step| -step.dot(normal) * per_approach));
        let steps = [0, 1].map(|axis| self.steps[axis] + self.direction * slope[axis]);
        let rays = Self { origin: self.origin + self.direction * gone, steps, ..*self };
        (rays, Affine::through(self.anchor, gone, slope))
    }

    /// Their mirror image in the plane `normal · point = distance`.
    pub(super) fn mirrored(&self, normal: Vec3, distance: f32) -> Self {
        Self {
            anchor: self.anchor,
            origin: self.origin.reflect(normal) + normal * (2.0 * distance),
            steps: self.steps.map(|step| step.reflect(normal)),
            direction: self.direction.reflect(normal),
        }
    }

    pub fn origin_at(&self, screen: Vec2) -> Vec3 {
        let offset = screen - self.anchor;
        self.origin + self.steps[0] * offset.x + self.steps[1] * offset.y
    }

    /// Rays from an eye are not quite parallel. This moves each one out from the anchor's, by the
    /// share `spread` of their distance, and anchors them at `screen`.
    fn diverged(&self, spread: f32, screen: Vec2) -> Self {
        let origin = self.origin_at(screen + (screen - self.anchor) * spread);
        Self { anchor: screen, origin, steps: self.steps.map(|s| s * (1.0 + spread)), ..*self }
    }
}

/// A part of a face whose rays all go one way: out of the die, or, where a total reflection is not
/// followed further, back into it. Then `transmitted` is 0.
///
/// Of the light that it shows, `transmitted` comes along `rays` and `reflected` along
/// `reflected_direction`. The rest has bounced too often to follow, and is the die's mean colour.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    /// On the screen.
    pub polygon: &'a Polygon,
    /// In square pixels.
    pub area: f32,
    /// From the last face that they meet, in their direction after it.
    pub rays: Rays,
    /// The length of each ray within the glass.
    pub path: Affine,
    pub transmitted: f32,
    /// The share that this face reflects.
    pub reflected: f32,
    pub reflected_direction: Vec3,
}

impl Cell<'_> {
    /// The rays where they meet the plane `normal · point = distance`, anchored at `screen`.
    pub fn arriving(
        &self,
        body: &Body,
        ior: f32,
        screen: Vec2,
        normal: Vec3,
        distance: f32,
    ) -> Rays {
        let (rays, outside) = self.rays.advanced(normal, distance);
        // A path in glass spreads rays as `path / ior` of air would: that is its apparent depth.
        let apparent = self.path.at(screen) / ior + outside.at(screen);
        rays.diverged(apparent / body.eye.length(), screen)
    }
}

//! Follows the light behind one face of a die, a beam at a time instead of a ray at a time.
//!
//! Rays run backwards, from the eye. `docs/dev/architecture.md` has a diagram.
//!
//! 1. A face is small and the eye far, so the rays through a face are nearly parallel. The face is
//!    flat, so Snell's law bends them all alike: inside they are one [`Beam`].
//! 2. Every point in the die lies on one ray of the beam, and so has a place on the screen. That
//!    map is the beam's `Projection`.
//! 3. The die is convex, so its far faces, projected like this, tile the beam without overlapping.
//!    Cutting the beam's polygon along their edges gives convex parts that each meet one plane.
//! 4. That plane bends all the rays of a part alike again. If they get out, the part is a [`Cell`].
//!    If they are totally reflected, it is a new and narrower beam, and goes back to step 2. One
//!    that is too small or has bounced too often ends as a cell too, which lets nothing through.
//!
//! Each step is affine in the screen's x and y. So is the point of the table that a cell shows, and
//! a cell is painted as one polygon with one texture mapping.

mod detail;
mod far_side;
mod projection;
mod rays;
#[cfg(test)]
mod tests;

use glam::{Vec2, Vec3};

use super::body::{Body, MOST_POINTS};
use super::formulas::{ramp, refract, transmittance};
use crate::raster::kernel::Points;
use crate::raster::{Clipper, Polygon};
use crate::render::bits::members;
use crate::render::scene::camera::View;
pub use detail::Detail;
use far_side::FarSide;
use projection::Projection;
pub use rays::{Cell, Rays};

// Cost.
/// A totally reflected part is shaded in one way above the least area that is followed, and in
/// another below it. So that nothing jumps, both fade to the die's mean colour at that area, from
/// their full weight at these multiples of it.
const FADE_ABOVE: f32 = 2.0;
const FADE_BELOW: f32 = 0.7;

/// The glass that a beam is in.
#[derive(Clone, Copy)]
pub struct Tracer<'a> {
    pub body: &'a Body<'a>,
    /// The index of refraction.
    pub ior: f32,
    pub detail: Detail,
}

/// What a beam works in, and then each of its mirror images in turn.
#[derive(Default)]
pub struct Scratch([Level; Detail::MOST_BOUNCES + 1]);

#[derive(Default)]
struct Level {
    corners: Points<MOST_POINTS>,
    parts: [Polygon; 2],
}

/// What is done with the parts of a face.
pub trait Visitor {
    fn cell(&mut self, cell: &Cell);

    /// The part `polygon` shows the inside of `face`, with no reflection on the way.
    fn far_face(&mut self, _beam: &Beam, _face: usize, _polygon: &Polygon) {}
}

/// Rays inside a die, and the way back from the die to the screen.
#[derive(Clone, Copy)]
pub struct Beam {
    pub rays: Rays,
    projection: Projection,
    /// How many total reflections lie behind it.
    bounces: u32,
    /// How much of what this beam sees is shown, against the die's mean colour.
    weight: f32,
}

impl Beam {
    /// The rays from the eye as they cross the plane through `centre` into the glass.
    pub fn entering(tracer: &Tracer, view: &View, (centre, normal): (Vec3, Vec3)) -> Self {
        let sight = centre - tracer.body.eye;
        let towards = sight.normalize();
        let direction =
            refract(towards, -normal, 1.0 / tracer.ior).map_or(towards, |(bent, _)| bent);

        // A pinhole puts a point at focal × (right, down) / depth. `x` and `y` are the gradients of
        // that at the centre, and `w` is the gradient of the depth, as a share of itself.
        let per_depth = 1.0 / sight.dot(view.forward);
        let slope = [view.right, view.down].map(|axis| sight.dot(axis) * per_depth);
        let x = (view.right - view.forward * slope[0]) * (view.focal * per_depth);
        let y = (view.down - view.forward * slope[1]) * (view.focal * per_depth);
        let w = view.forward * per_depth;

        // The step along the face that moves one pixel in x and none in y is square to both the
        // normal and `y`. Likewise for y.
        let per_area = 1.0 / x.dot(y.cross(normal));
        let rays = Rays {
            anchor: view.centre + Vec2::from(slope) * view.focal,
            origin: centre,
            steps: [y.cross(normal) * per_area, normal.cross(x) * per_area],
            direction,
        };
        let projection = Projection::new([x, y, w], (centre, normal), direction);
        Self { rays, projection, bounces: 0, weight: 1.0 }
    }

    /// Where on the screen the ray through a point is.
    pub fn project(&self, point: Vec3) -> Vec2 {
        self.rays.anchor + self.projection.apply(point)
    }

    /// Cuts `polygon` by the faces that the beam meets, and follows each part out of the die.
    ///
    /// It starts with the face behind the polygon's middle. Wherever a side of a face cuts some of
    /// the polygon away, the face across that side has its turn too, so faces that the beam misses
    /// cost nothing.
    pub fn trace(
        &self,
        tracer: &Tracer,
        polygon: &Polygon,
        scratch: &mut Scratch,
        visitor: &mut impl Visitor,
    ) {
        self.follow(tracer, polygon, &mut scratch.0, visitor);
    }

    fn follow(
        &self,
        tracer: &Tracer,
        polygon: &Polygon,
        levels: &mut [Level],
        visitor: &mut impl Visitor,
    ) {
        let (body, [Level { corners, parts }, deeper @ ..]) = (tracer.body, levels) else { return };
        let middle = polygon.iter().sum::<Vec2>() / polygon.len() as f32;
        let far_side = FarSide::new(body, (&self.rays, &self.projection), middle, corners);
        let mut clipper = Clipper::new(polygon, parts);
        let (mut waiting, mut done) = (far_side.first, 0);
        while let Some(face) = members(waiting & !done).next() {
            done |= 1 << face;
            clipper.reset();
            for (inside, neighbour) in far_side.sides(face) {
                if clipper.keep(inside) {
                    waiting |= 1 << neighbour;
                }
            }
            let plane = (body.normals.get(face), body.solid.distance(face));
            if self.meet(tracer, plane, clipper.part(), deeper, visitor) && self.bounces == 0 {
                visitor.far_face(self, face, clipper.part());
            }
        }
    }

    /// Follows a part of the beam from the plane `normal · point = distance`: out of the die, or
    /// back into it. Returns whether the part is large enough to show.
    fn meet(
        &self,
        tracer: &Tracer,
        (normal, distance): (Vec3, f32),
        polygon: &Polygon,
        deeper: &mut [Level],
        visitor: &mut impl Visitor,
    ) -> bool {
        let (area, least) = (polygon.area(), tracer.detail.least_followed);
        if area < tracer.detail.least_shown {
            return false;
        }
        let reflected_direction = self.rays.direction.reflect(normal);
        let (direction, transmitted, reflected) =
            match refract(self.rays.direction, normal, tracer.ior) {
                Some((outside, cosine)) => {
                    let transmitted = self.weight * transmittance(tracer.ior, cosine);
                    (outside, transmitted, self.weight - transmitted)
                }
                // Totally reflected, with no bounce left: it shows the room in that direction.
                None if self.bounces == tracer.detail.bounces => {
                    (reflected_direction, 0.0, self.weight)
                }
                // Totally reflected, and large enough to follow.
                None if area > least => {
                    let share = ramp(area, least, FADE_ABOVE * least);
                    self.mirrored(normal, distance, share).follow(tracer, polygon, deeper, visitor);
                    return true;
                }
                // Totally reflected, but a speck.
                None => {
                    (reflected_direction, 0.0, self.weight * ramp(area, least, FADE_BELOW * least))
                }
            };
        let (rays, path) = self.rays.advanced(normal, distance);
        let rays = Rays { direction, ..rays };
        let cell = Cell { polygon, area, rays, path, transmitted, reflected, reflected_direction };
        visitor.cell(&cell);
        true
    }

    /// The beam's mirror image in a plane, with a `share` of its weight. Its rays start as far
    /// behind the plane as they did before it, so distances along them keep counting on.
    fn mirrored(&self, normal: Vec3, distance: f32, share: f32) -> Self {
        Self {
            rays: self.rays.mirrored(normal, distance),
            projection: self.projection.mirrored(normal, distance),
            bounces: self.bounces + 1,
            weight: self.weight * share,
        }
    }
}

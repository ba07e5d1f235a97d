//! A convex solid with rounded edges, and where a ray meets it. Points are relative to its centre.
//!
//! A ray first meets the sharp solid. Near an edge it then goes on to the rounded one: with every
//! plane moved in by the radius, that is where the heights over them, taken as one vector, have
//! the radius as their length. That length is convex along a ray, so Newton's method cannot
//! overshoot.

use glam::Vec3;

use super::cost;
use crate::dice::Solid;
use crate::render::optics::body::Body;

/// Keeps a ray that runs along a face from dividing by zero.
const ASKEW: f32 = 1e-12;
/// The low bits of a distance carry its slab's index, so that one comparison of integers keeps
/// both. Comparing floats stalls an in-order core.
const INDEX_BITS: u32 = 0x1f;
/// No more faces than this meet at a corner.
const MOST_NEAR: usize = 8;
/// In radii: how far below a plane a ray may start and still be rounded by it, and how near to the
/// surface is near enough.
const REACH: f32 = 2.5;
const TOLERANCE: f32 = 0.04;
const MOST_STEPS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: Vec3,
    /// Of unit length.
    pub direction: Vec3,
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f32,
    pub point: Vec3,
    /// Outward.
    pub normal: Vec3,
    /// On an edge, one of its faces.
    pub face: usize,
    pub is_on_edge: bool,
}

#[derive(Clone, Copy)]
pub struct Plane {
    pub normal: Vec3,
    distance: f32,
}

impl Plane {
    pub fn height_of(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.distance
    }
}

/// The space between two opposite faces, which halves the planes that a ray is tested against.
#[derive(Clone, Copy)]
struct Slab {
    normal: Vec3,
    middle: f32,
    half_width: f32,
    /// The one that the normal points to, and the other.
    faces: [usize; 2],
}

/// How far along a ray the middles of two slabs are, and how much sooner and later their sides. Two
/// share one division, and fill each other's waits.
#[inline(always)]
fn crossings([first, second]: &[Slab; 2], ray: &Ray) -> [(f32, f32); 2] {
    let approaches = [first, second].map(|slab| slab.normal.dot(ray.direction) + ASKEW);
    let per_both = 1.0 / (approaches[0] * approaches[1]);
    [(first, approaches[1]), (second, approaches[0])].map(|(slab, other)| {
        let to_middle = (slab.middle - slab.normal.dot(ray.origin)) * other;
        (to_middle * per_both, (slab.half_width * other * per_both).abs())
    })
}

pub struct Hull {
    pub solid: &'static Solid,
    /// By face.
    pub planes: Vec<Plane>,
    /// An even number, of which the last may repeat the first.
    slabs: Vec<Slab>,
    radius: f32,
}

impl Hull {
    /// `radius` is that of the edges.
    pub fn new(body: &Body, radius: f32) -> Self {
        let solid = body.solid;
        let plane =
            |face: usize| Plane { normal: body.normals.get(face), distance: solid.distance(face) };
        let planes: Vec<Plane> = (0..solid.faces.len()).map(plane).collect();
        let slab = |(face, &Plane { normal, distance }): (usize, &Plane)| {
            let opposite = planes.iter().position(|other| other.normal.dot(normal) < -0.999);
            // A tetrahedron's slabs end beyond its corners.
            let depth = opposite.map_or(2.0 * solid.circumradius, |it| planes[it].distance);
            let (middle, half_width) = ((distance - depth) / 2.0, (distance + depth) / 2.0);
            let faces = [face, opposite.unwrap_or(face)];
            (face <= faces[1]).then_some(Slab { normal, middle, half_width, faces })
        };
        let mut slabs: Vec<Slab> = planes.iter().enumerate().filter_map(slab).collect();
        slabs.resize(slabs.len().next_multiple_of(2), slabs[0]);
        Self { solid, planes, slabs, radius: radius.min(solid.inradius / 2.0) }
    }

    /// Where a ray from outside goes in.
    pub fn entry(&self, ray: &Ray, work: &mut u32) -> Option<Hit> {
        // Positive floats compare as their bits do, and negative ones come below them all.
        let (mut last_in, mut first_out) = (0, i32::MAX);
        self.cross_slabs(ray, work, |index, middle, half| {
            last_in = last_in.max(((middle - half).to_bits() & !INDEX_BITS | index) as i32);
            first_out = first_out.min((middle + half).to_bits() as i32);
        });
        if last_in == 0 || last_in >= first_out {
            return None;
        }
        self.surface(ray, last_in as u32, -1.0, work)
    }

    /// Where a ray from inside comes out. `None` if it only grazes an edge.
    pub fn exit(&self, ray: &Ray, work: &mut u32) -> Option<Hit> {
        let mut first_out = f32::MAX.to_bits() & !INDEX_BITS;
        self.cross_slabs(ray, work, |index, middle, half| {
            first_out = first_out.min((middle + half).to_bits() & !INDEX_BITS | index);
        });
        self.surface(ray, first_out, 1.0, work)
    }

    #[inline(always)]
    fn cross_slabs(&self, ray: &Ray, work: &mut u32, mut take: impl FnMut(u32, f32, f32)) {
        *work += cost::INTERSECTION + cost::SLAB * self.slabs.len() as u32;
        for (pair, index) in self.slabs.as_chunks().0.iter().zip(0..) {
            let [first, second] = crossings(pair, ray);
            take(2 * index, first.0, first.1);
            take(2 * index + 1, second.0, second.1);
        }
    }

    /// From a distance with its slab's index. `way` is 1 for a ray on its way out, and else -1.
    fn surface(&self, ray: &Ray, indexed: u32, way: f32, work: &mut u32) -> Option<Hit> {
        let slab = &self.slabs[(indexed & INDEX_BITS) as usize];
        let face = slab.faces[usize::from(slab.normal.dot(ray.direction) * way < 0.0)];
        let distance = f32::from_bits(indexed & !INDEX_BITS);
        let (point, normal) = (ray.at(distance), self.planes[face].normal);
        let flat = Hit { distance, point, normal, face, is_on_edge: false };
        let is_near = |&other: &usize| self.planes[other].height_of(point) > -self.radius;
        if self.radius == 0.0 || !self.solid.faces[face].neighbours.iter().any(is_near) {
            return Some(flat);
        }
        *work += cost::ROUNDING;
        self.rounded(ray, flat, way)
    }

    #[inline(never)]
    fn rounded(&self, ray: &Ray, sharp: Hit, way: f32) -> Option<Hit> {
        // Each plane's normal, the height over it once it is moved in, and the ray's climb.
        let (mut near, mut count) = ([(Vec3::ZERO, 0.0, 0.0); MOST_NEAR], 0);
        for plane in &self.planes {
            let height = plane.height_of(sharp.point);
            if height > -REACH * self.radius && count < MOST_NEAR {
                near[count] = (plane.normal, height + self.radius, plane.normal.dot(ray.direction));
                count += 1;
            }
        }
        let (mut further, mut gradient) = (0.0, Vec3::ZERO);
        for _ in 0..MOST_STEPS {
            let mut squared = 0.0;
            gradient = Vec3::ZERO;
            for &(normal, height, climb) in &near[..count] {
                let height: f32 = height + climb * further;
                if height > 0.0 {
                    squared += height * height;
                    gradient += normal * height;
                }
            }
            let (length, climb) = (f32::sqrt(squared), gradient.dot(ray.direction));
            if climb * way <= 0.0 {
                return None;
            }
            if length < (1.0 + TOLERANCE) * self.radius {
                break;
            }
            further -= (length - self.radius) * length / climb;
        }
        let distance = sharp.distance + further;
        let normal = gradient.normalize();
        Some(Hit { distance, point: ray.at(distance), normal, is_on_edge: true, ..sharp })
    }
}

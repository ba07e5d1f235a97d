//! The faces that a beam can meet from inside its die, as they appear along it.

use glam::{Vec2, Vec3, Vec4};

use super::projection::Projection;
use super::rays::Rays;
use crate::raster::Affine;
use crate::raster::kernel::{self, Points};
use crate::render::bits::members;
use crate::render::optics::body::{Body, FaceSet, MOST_POINTS};

/// A ray that nears a face's plane more slowly than this runs along it.
const LEAST_APPROACH: f32 = 1e-4;

pub struct FarSide<'a> {
    body: &'a Body<'a>,
    anchor: Vec2,
    /// Each vertex's homogeneous place on the screen, relative to the anchor.
    corners: &'a Points<MOST_POINTS>,
    /// 1, or -1 where mirroring has reversed the order of every face's corners.
    winding: f32,
    /// The faces whose planes the rays approach.
    facing: FaceSet,
    /// The one that the ray through a chosen point meets.
    pub first: FaceSet,
}

impl<'a> FarSide<'a> {
    /// `first` is the face that the ray of the screen's point `middle` meets.
    #[inline]
    pub fn new(
        body: &'a Body<'a>,
        (rays, projection): (&Rays, &Projection),
        middle: Vec2,
        corners: &'a mut Points<MOST_POINTS>,
    ) -> Self {
        let winding = if projection.is_mirrored { -1.0 } else { 1.0 };
        let (facing, first) = faces_ahead(body, (rays.origin_at(middle), rays.direction), corners);
        kernel::transform(corners, &body.vertices, body.solid.vertices.len(), &projection.rows);
        Self { body, anchor: rays.anchor, corners, winding, facing, first }
    }

    /// For each side of `face` that can cut the beam: a function of the screen that is positive on
    /// the face's own side of it, and the face across it.
    ///
    /// The beam is inside the solid, so only an edge between two faces that it can meet cuts it.
    /// The line through two homogeneous points is their cross product `l`, and `l · (x, y, 1)` is
    /// zero on the line and has one sign on each side of it.
    #[inline]
    pub fn sides(&self, face: usize) -> impl Iterator<Item = (Affine, usize)> {
        let face = &self.body.solid.faces[face];
        let neighbours = face.neighbours.iter().copied().enumerate();
        neighbours.filter(|&(_, neighbour)| self.facing >> neighbour & 1 == 1).map(
            |(side, neighbour)| {
                let (from, to) =
                    (face.corners[side], *face.corners.get(side + 1).unwrap_or(&face.corners[0]));
                let line = self.corners.get(from).cross(self.corners.get(to)) * self.winding;
                (Affine::through(self.anchor, line.z, line.truncate()), neighbour)
            },
        )
    }
}

/// The faces whose planes a ray from `start` approaches, and the one that it reaches first. `dots`
/// is scratch space.
fn faces_ahead(
    body: &Body,
    (start, direction): (Vec3, Vec3),
    dots: &mut Points<MOST_POINTS>,
) -> (FaceSet, FaceSet) {
    // One call of the kernel takes the dot product of every normal with both vectors.
    let rows = [direction.extend(0.0), start.extend(0.0), Vec4::ZERO].map(|row| row.to_array());
    kernel::transform(dots, &body.normals, body.solid.faces.len(), &rows);
    let [approaches, heights, _] = &dots.0;

    // Comparing floats stalls an in-order core, but their bits compare alike.
    let approaches = &approaches[..body.solid.faces.len()];
    let is_ahead = |approach: &f32| approach.to_bits() as i32 > LEAST_APPROACH.to_bits() as i32;
    let facing = approaches.iter().rev().fold(0, |set, it| set << 1 | FaceSet::from(is_ahead(it)));
    // The ray gets to a face after `gap / approach`.
    let (mut first, mut least_gap, mut its_approach) = (0, 1.0, 0.0);
    for face in members(facing) {
        let (gap, approach) = (body.solid.distance(face) - heights[face], approaches[face]);
        if gap * its_approach < least_gap * approach {
            (first, least_gap, its_approach) = (1 << face, gap, approach);
        }
    }
    (facing, first)
}

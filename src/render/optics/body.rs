//! A die's geometry and light for one frame, worked out once for all its layers.

use std::sync::OnceLock;

use glam::{Mat3, Vec2, Vec3};

use super::light::Light;
use super::material::Material;
use crate::dice::{Shape, Solid};
use crate::raster::Polygon;
use crate::raster::kernel::{self, Points};
use crate::render::assets::decals::Decals;
use crate::render::context::FrameContext;
use crate::render::figure::Figure;
use crate::render::scene::{Die, Emphasis};

/// Faces of one die: bit `n` stands for face `n`.
pub type FaceSet = u32;

/// The most vertices, and the most faces, of any solid.
pub const MOST_POINTS: usize = FaceSet::BITS as usize;

/// Vectors are in the world's axes, and points are relative to the die's centre.
pub struct Body<'a> {
    pub die: &'a Die,
    pub solid: &'static Solid,
    pub decals: &'a Decals,
    pub rotation: Mat3,
    pub vertices: Points<MOST_POINTS>,
    pub normals: Points<MOST_POINTS>,
    /// Where each vertex appears.
    pub screen: [Vec2; MOST_POINTS],
    /// The faces that the eye sees.
    pub front: FaceSet,
    /// Where the eye is.
    pub eye: Vec3,
    /// Pixels to a world unit, at the centre.
    pub scale: f32,
    /// The face that counts, once the die has been read and kept.
    pub counted: Option<usize>,
    /// As [`FrameContext::is_coarse`].
    pub is_coarse: bool,
    pub material: Material,
    pub light: Light<'a>,
}

/// A solid's vertices and face normals as structures of arrays.
fn arrays(shape: Shape) -> &'static [Points<MOST_POINTS>; 2] {
    static ARRAYS: [OnceLock<[Points<MOST_POINTS>; 2]>; Shape::COUNT] =
        [const { OnceLock::new() }; Shape::COUNT];
    ARRAYS[shape as usize].get_or_init(|| {
        let Solid { vertices, faces, .. } = shape.solid();
        [
            Points::gather(vertices.iter().copied()),
            Points::gather(faces.iter().map(|face| face.normal)),
        ]
    })
}

impl<'a> Body<'a> {
    pub fn new(figure: &'a Figure, context: &FrameContext<'a>) -> Self {
        let Figure { die, skin, .. } = figure;
        let (solid, position) = (die.kind.solid(), die.pose.position);
        let rotation = Mat3::from_quat(die.pose.rotation);
        let mut body = Self {
            die,
            solid,
            decals: &skin.decals,
            rotation,
            vertices: Points::ZERO,
            normals: Points::ZERO,
            screen: [Vec2::ZERO; MOST_POINTS],
            front: 0,
            eye: context.view.eye - position,
            scale: context.view.focal / context.view.depth(position),
            counted: (die.emphasis == Emphasis::Counted)
                .then(|| die.kind.read(die.pose.rotation).face),
            is_coarse: context.is_coarse(),
            material: Material::of(figure, context.look),
            light: Light::at(position, context.room, context.look),
        };
        let rows = [0, 1, 2].map(|row| rotation.row(row).extend(0.0).to_array());
        let [vertices, normals] = arrays(die.kind.shape());
        kernel::transform(&mut body.vertices, vertices, solid.vertices.len(), &rows);
        kernel::transform(&mut body.normals, normals, solid.faces.len(), &rows);
        for vertex in 0..solid.vertices.len() {
            body.screen[vertex] = context.view.project(position + body.vertices.get(vertex));
        }
        body.front = body.seen_from(body.eye);
        body
    }

    /// How far a point is in front of the plane of `face`.
    pub fn height_over(&self, face: usize, point: Vec3) -> f32 {
        self.normals.get(face).dot(point) - self.solid.distance(face)
    }

    pub fn seen_from(&self, point: Vec3) -> FaceSet {
        self.faces_where(|face| self.normals.get(face).dot(point) > self.solid.distance(face))
    }

    /// The faces whose normal has a cosine of more than `least` with `direction`.
    pub fn facing(&self, direction: Vec3, least: f32) -> FaceSet {
        self.faces_where(|face| self.normals.get(face).dot(direction) > least)
    }

    fn faces_where(&self, holds: impl Fn(usize) -> bool) -> FaceSet {
        (0..self.solid.faces.len()).map(|face| FaceSet::from(holds(face)) << face).sum()
    }

    /// The vertices, in order, around a connected set of faces.
    pub fn border(&self, faces: FaceSet) -> impl Iterator<Item = usize> + Clone + use<> {
        // An edge is on the border if just one of its faces is in the set, and runs that face's
        // way.
        let (mut next, mut start, mut count) = ([0u8; MOST_POINTS], 0, 0);
        for edge in &self.solid.edges {
            let [first, second] = edge.faces.map(|face| faces >> face & 1 == 1);
            if first != second {
                let [from, to] = if first { edge.ends } else { [edge.ends[1], edge.ends[0]] };
                (next[from], start, count) = (to as u8, from, count + 1);
            }
        }
        std::iter::successors(Some(start), move |&vertex| Some(next[vertex].into())).take(count)
    }

    /// A face on the screen.
    pub fn polygon(&self, face: usize) -> Polygon {
        self.corners(face).collect()
    }

    /// The corners of that.
    pub fn corners(&self, face: usize) -> impl Iterator<Item = Vec2> {
        self.solid.faces[face].corners.iter().map(|&corner| self.screen[corner])
    }

    /// The middle of a face.
    pub fn centre(&self, face: usize) -> Vec3 {
        self.rotation * self.solid.faces[face].centre
    }
}

#[cfg(test)]
mod tests {
    use glam::{EulerRot, Quat};

    use super::*;

    #[test]
    fn every_solid_fits_the_renderers_arrays() {
        for shape in Shape::ALL {
            // This panics if there are too many vertices or faces.
            let ([_, normals], solid) = (arrays(shape), shape.solid());
            assert!(solid.faces.iter().all(|face| face.corners.len() <= Polygon::CAPACITY));
            for step in 0..500 {
                let angle = step as f32;
                let eye =
                    Quat::from_euler(EulerRot::XYZ, angle, angle * 0.37, 0.0) * Vec3::Z * 100.0;
                let is_seen = |face: usize| normals.get(face).dot(eye) > solid.distance(face);
                let outline =
                    solid.edges.iter().filter(|e| is_seen(e.faces[0]) != is_seen(e.faces[1]));
                assert!(
                    outline.count() <= Polygon::CAPACITY,
                    "raise Polygon::CAPACITY for {shape:?}"
                );
            }
        }
    }
}

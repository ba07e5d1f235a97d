//! Shapes that several layers paint.

use glam::{Quat, Vec2, Vec3};

use crate::raster::{Affine, Drawing, Plane, Rect};
use crate::render::scene::camera::View;

/// A square texture from its level at each distance from the middle, where the sides are at 1.
pub fn radial(side: usize, level: impl Fn(f32) -> f32) -> Plane {
    let texel = |index: usize| {
        let centre = Vec2::new((index % side) as f32, (index / side) as f32) + 0.5;
        (level((centre * (2.0 / side as f32) - 1.0).length()) * 255.0) as u8
    };
    Plane::new(side, &(0..side * side).map(texel).collect::<Vec<u8>>())
}

/// The corners of the parallelogram that reaches `u` and `v` either way from `centre`.
pub fn parallelogram(centre: Vec2, u: Vec2, v: Vec2) -> [Vec2; 4] {
    [centre - u - v, centre + u - v, centre + u + v, centre - u + v]
}

/// A square of the floor that holds one whole texture.
pub struct FloorSquare([Vec2; 4]);

impl FloorSquare {
    /// It reaches `half_side` from under `middle`, and is turned from the view's axes by `turn`.
    pub fn new(view: &View, middle: Vec3, half_side: f32, turn: f32) -> Self {
        let (middle, right) = (middle.with_y(0.0), Quat::from_rotation_y(turn) * view.right);
        let [u, v] = [right, right.cross(Vec3::Y)].map(|axis| {
            (view.project(middle + axis * half_side) - view.project(middle - axis * half_side))
                / 2.0
        });
        Self(parallelogram(view.project(middle), u, v))
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.0)
    }

    pub fn uv(&self) -> [Affine; 2] {
        let [origin, along_u, _, along_v] = self.0;
        Affine::frame(origin, along_u - origin, along_v - origin)
    }

    /// Makes `texture` the drawing's mask. `None` if the square misses `patch`.
    pub fn cover<'r, 'a>(
        &self,
        drawing: &'r mut Drawing<'a>,
        texture: &'a Plane,
    ) -> Option<&'r mut Drawing<'a>> {
        drawing.outline(&self.0).then(|| drawing.cover_with(texture, &self.uv()))
    }
}

/// How the distance along each of `axes` changes across a face on the screen. `sides` run in space
/// from its first corner to its second and its third.
pub fn face_slopes(face: &[Vec2], sides: [Vec3; 2], axes: [Vec3; 2]) -> [Vec2; 2] {
    let [s, t] = Affine::frame(face[0], face[1] - face[0], face[2] - face[0]);
    axes.map(|axis| s.slope * sides[0].dot(axis) + t.slope * sides[1].dot(axis))
}

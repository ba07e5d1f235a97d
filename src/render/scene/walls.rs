//! The tray's walls and the rail's fence, as the dice between them meet them.

use glam::{Vec2, Vec3};

use super::camera::View;
use crate::dice::Tray;
use crate::raster::Affine;

const FENCE_HEIGHT: f32 = 0.3;

/// The side of a wall that faces the dice: the plane `outward · point = distance`.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    pub outward: Vec3,
    pub distance: f32,
    pub height: f32,
}

impl Wall {
    pub fn of(tray: Tray) -> [Self; 4] {
        let half = Vec3::new(tray.half_width, 0.0, tray.half_depth);
        [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|outward| Self {
            outward,
            distance: outward.abs().dot(half),
            height: Tray::WALL_HEIGHT,
        })
    }

    /// The fence whose near side is at `z`, as it is met from `place`.
    pub fn fence(z: f32, place: Vec3) -> Self {
        let (outward, distance) =
            if place.z > z { (Vec3::NEG_Z, -z) } else { (Vec3::Z, z - Tray::FENCE) };
        Self { outward, distance, height: FENCE_HEIGHT }
    }

    /// How far a point is beyond it.
    pub fn beyond(&self, point: Vec3) -> f32 {
        self.outward.dot(point) - self.distance
    }

    /// A function of the screen that is positive past its upper edge, as seen from the dice.
    ///
    /// That edge and the eye span a plane, and a ray's side of a plane is affine in x and y.
    pub fn past_edge(&self, view: &View) -> Affine {
        let to_edge = Vec3::Y * (self.height - view.eye.y) - self.outward * self.beyond(view.eye);
        let normal = to_edge.cross(Vec3::Y.cross(self.outward));
        let slope = Vec2::new(normal.dot(view.right), normal.dot(view.down)) / view.focal;
        Affine::through(view.centre, normal.dot(view.forward), slope)
            .scaled(normal.dot(self.outward).signum(), 0.0)
    }
}

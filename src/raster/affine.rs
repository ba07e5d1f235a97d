//! Quantities that change linearly across the screen.

use glam::Vec2;

/// `offset + slope · point`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Affine {
    pub slope: Vec2,
    pub offset: f32,
}

impl Affine {
    /// The function that has `value` at `point`.
    pub fn through(point: Vec2, value: f32, slope: Vec2) -> Self {
        Self { slope, offset: value - slope.dot(point) }
    }

    /// The function that rises from 0 at `from` to 1 at `to`.
    pub fn ramp(from: Vec2, to: Vec2) -> Self {
        Self::through(from, 0.0, (to - from) / (to - from).length_squared().max(1e-6))
    }

    /// The coordinates in which `origin` is (0, 0), `origin + u` is (1, 0) and `origin + v` is
    /// (0, 1).
    pub fn frame(origin: Vec2, u: Vec2, v: Vec2) -> [Self; 2] {
        let inverse = 1.0 / u.perp_dot(v);
        [-v.perp(), u.perp()].map(|slope| Self::through(origin, 0.0, slope * inverse))
    }

    pub fn at(self, point: Vec2) -> f32 {
        self.offset + self.slope.dot(point)
    }

    /// This function times `factor`, plus `shift`.
    pub fn scaled(self, factor: f32, shift: f32) -> Self {
        Self { slope: self.slope * factor, offset: self.offset * factor + shift }
    }
}

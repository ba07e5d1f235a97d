//! Small convex polygons that live on the stack.

use std::ops::Deref;

use glam::Vec2;

use super::Affine;

/// The corners of a convex polygon. Any beyond the capacity are dropped.
#[derive(Clone, Copy, Debug, Default)]
pub struct Polygon {
    count: usize,
    corners: [Vec2; Self::CAPACITY],
}

impl Polygon {
    pub const CAPACITY: usize = 10;

    pub fn push(&mut self, corner: Vec2) {
        if let Some(slot) = self.corners.get_mut(self.count) {
            *slot = corner;
            self.count += 1;
        }
    }

    /// Makes this the part of `source` in which `side` is positive.
    pub fn clip_from(&mut self, source: &[Vec2], side: Affine) {
        self.count = 0;
        let Some(&last) = source.last() else { return };
        let (mut from, mut from_side) = (last, side.at(last));
        for &to in source {
            let to_side = side.at(to);
            if (from_side > 0.0) != (to_side > 0.0) {
                self.push(from + (to - from) * (from_side / (from_side - to_side)));
            }
            if to_side > 0.0 {
                self.push(to);
            }
            (from, from_side) = (to, to_side);
        }
    }

    /// Whether any corner is on the negative side.
    pub fn crosses(&self, side: Affine) -> bool {
        // Comparing floats stalls an in-order core, so their sign bits are gathered instead.
        self.iter().fold(0, |signs, &corner| signs | side.at(corner).to_bits()) >> 31 == 1
    }

    pub fn area(&self) -> f32 {
        doubled_area(self).abs() / 2.0
    }

    /// The centre of the area, which moves smoothly as corners come and go.
    pub fn centroid(&self) -> Vec2 {
        let [first, rest @ ..] = &**self else { return Vec2::ZERO };
        let (mut moment, mut area) = (Vec2::ZERO, 0.0);
        for pair in rest.windows(2) {
            let (a, b) = (pair[0] - *first, pair[1] - *first);
            moment += (a + b) * a.perp_dot(b);
            area += a.perp_dot(b);
        }
        if area == 0.0 { *first } else { *first + moment * (1.0 / (3.0 * area)) }
    }

    /// The least and the greatest value of `function` on the polygon.
    pub fn range(&self, function: Affine) -> (f32, f32) {
        self.iter().fold((f32::MAX, f32::MIN), |(least, most), &corner| {
            let value = function.at(corner);
            (if value < least { value } else { least }, if value > most { value } else { most })
        })
    }
}

impl Deref for Polygon {
    type Target = [Vec2];

    fn deref(&self) -> &[Vec2] {
        &self.corners[..self.count]
    }
}

impl FromIterator<Vec2> for Polygon {
    fn from_iter<I: IntoIterator<Item = Vec2>>(corners: I) -> Self {
        let mut polygon = Self::default();
        corners.into_iter().for_each(|corner| polygon.push(corner));
        polygon
    }
}

/// Twice a polygon's area, positive if it runs clockwise on the screen.
pub(super) fn doubled_area(polygon: &[Vec2]) -> f32 {
    let [first, rest @ ..] = polygon else { return 0.0 };
    rest.windows(2).map(|pair| (pair[0] - *first).perp_dot(pair[1] - *first)).sum()
}

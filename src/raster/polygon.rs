//! Small convex polygons that live on the stack.

use std::ops::Deref;

use glam::Vec2;

use super::Affine;
use super::extremes::Extremes;

/// The corners of a convex polygon.
#[derive(Clone, Copy, Debug, Default)]
pub struct Polygon {
    count: usize,
    corners: [Vec2; Self::CAPACITY],
}

impl Polygon {
    /// The most corners. A test of the renderer checks that every die's faces and outlines fit.
    pub const CAPACITY: usize = 16;

    /// Panics if the polygon is full.
    pub fn push(&mut self, corner: Vec2) {
        assert!(self.count < Self::CAPACITY, "too many corners: raise Polygon::CAPACITY");
        self.corners[self.count] = corner;
        self.count += 1;
    }

    /// Replaces its corners. That is quicker than making another, which must first be zeroed.
    pub fn set(&mut self, corners: impl IntoIterator<Item = Vec2>) {
        self.count = 0;
        corners.into_iter().for_each(|corner| self.push(corner));
    }

    /// Makes this the part of `source` in which `side` is positive.
    ///
    /// Each cut may add a corner, so no capacity is enough for every chain of cuts. A polygon that
    /// is full gives up the corner that adds least to its area.
    pub fn clip_from(&mut self, source: &[Vec2], side: Affine) {
        self.count = 0;
        let Some(&last) = source.last() else { return };
        let (mut from, mut from_side) = (last, side.at(last));
        for &to in source {
            let to_side = side.at(to);
            if is_positive(from_side) != is_positive(to_side) {
                self.push_clipped(from + (to - from) * (from_side / (from_side - to_side)));
            }
            if is_positive(to_side) {
                self.push_clipped(to);
            }
            (from, from_side) = (to, to_side);
        }
    }

    fn push_clipped(&mut self, corner: Vec2) {
        if self.count >= Self::CAPACITY {
            self.remove_flattest_corner();
        }
        self.push(corner);
    }

    #[cold]
    fn remove_flattest_corner(&mut self) {
        let tip = |corner: usize| doubled_area(&self[corner - 1..=corner + 1]).abs();
        let flattest = (1..self.count - 1).min_by(|&a, &b| tip(a).total_cmp(&tip(b))).unwrap_or(0);
        self.corners.copy_within(flattest + 1.., flattest);
        self.count -= 1;
    }

    /// The corners at which `side` is negative, as bits.
    #[inline]
    fn outside(&self, side: Affine) -> u32 {
        // Four at a time, so that none waits for the last. Comparing floats stalls an in-order
        // core, so their sign bits are gathered instead.
        let signs = |four: &[Vec2; 4]| {
            (0..4).fold(0, |signs, lane| signs | side.at(four[lane]).to_bits() >> 31 << lane)
        };
        let [first, others @ ..] = self.corners.as_chunks().0 else { return 0 };
        let others = others.iter().zip(1..self.count.div_ceil(4));
        others.fold(signs(first), |all, (four, group)| all | signs(four) << (4 * group))
            & ((1 << self.count) - 1)
    }

    /// As [`Polygon::clip_from`], given the corners that are `outside`, of which there are some.
    #[inline]
    fn cut_from(&mut self, source: &Self, side: Affine, outside: u32) {
        let count = source.count;
        let follows_outside = (outside << 1 | outside >> (count - 1)) & ((1 << count) - 1);
        let (entering, leaving) = (follows_outside & !outside, outside & !follows_outside);
        if entering == 0 {
            self.count = 0;
        } else if entering & (entering - 1) != 0 || count == Self::CAPACITY {
            // Rounding can put corners on either side by turns.
            self.clip_from(source, side);
        } else {
            let corner = |index: usize| source.corners[index % Self::CAPACITY];
            let [first, end] = [entering, leaving].map(|bit| bit.trailing_zeros() as usize);
            let crossing = |index: usize| {
                let (from, to) =
                    (corner(if index == 0 { count } else { index } - 1), corner(index));
                from + (to - from) * (side.at(from) / (side.at(from) - side.at(to)))
            };
            let [entry, exit] = [crossing(first), crossing(end)];
            self.corners[0] = entry;
            let (mut index, mut kept) = (first, 1);
            while index != end {
                self.corners[kept % Self::CAPACITY] = corner(index);
                (index, kept) = (if index + 1 == count { 0 } else { index + 1 }, kept + 1);
            }
            (self.corners[kept % Self::CAPACITY], self.count) = (exit, kept + 1);
        }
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
        self.iter().map(|&corner| function.at(corner)).fold(Extremes::NONE, Extremes::with).get()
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
        polygon.set(corners);
        polygon
    }
}

/// Cuts a polygon down one line at a time, and copies it only when a line does cross it.
pub struct Clipper<'a> {
    whole: &'a Polygon,
    /// Each cut writes to the buffer that the last one did not.
    buffers: &'a mut [Polygon; 2],
    cuts: usize,
}

impl<'a> Clipper<'a> {
    pub fn new(whole: &'a Polygon, buffers: &'a mut [Polygon; 2]) -> Self {
        Self { whole, buffers, cuts: 0 }
    }

    /// Goes back to the whole polygon.
    pub fn reset(&mut self) {
        self.cuts = 0;
    }

    /// What is left.
    pub fn part(&self) -> &Polygon {
        if self.cuts == 0 { self.whole } else { &self.buffers[self.cuts % 2] }
    }

    /// Keeps the part in which `side` is positive. Returns whether that took any away.
    #[inline]
    pub fn keep(&mut self, side: Affine) -> bool {
        let outside = self.part().outside(side);
        if outside != 0 {
            let [even, odd] = &mut *self.buffers;
            let (source, target) = match self.cuts {
                0 => (self.whole, odd),
                cuts if cuts % 2 == 1 => (&*odd, even),
                _ => (&*even, odd),
            };
            target.cut_from(source, side, outside);
            self.cuts += 1;
        }
        outside != 0
    }
}

/// By its bits, which is quicker than comparing it.
fn is_positive(value: f32) -> bool {
    value.to_bits() as i32 > 0
}

/// The least and the greatest corner of the box around some points.
pub(super) fn corners_around(points: impl IntoIterator<Item = Vec2>) -> (Vec2, Vec2) {
    let both = |(x, y): (Extremes, Extremes), point: Vec2| (x.with(point.x), y.with(point.y));
    let (x, y) = points.into_iter().fold((Extremes::NONE, Extremes::NONE), both);
    let ((left, right), (top, bottom)) = (x.get(), y.get());
    (Vec2::new(left, top), Vec2::new(right, bottom))
}

/// Twice a polygon's area, positive if it runs clockwise on the screen.
pub(super) fn doubled_area(polygon: &[Vec2]) -> f32 {
    let [first, rest @ ..] = polygon else { return 0.0 };
    rest.windows(2).map(|pair| (pair[0] - *first).perp_dot(pair[1] - *first)).sum()
}

#[cfg(test)]
mod tests {
    use std::f32::consts::{PI, TAU};

    use super::*;

    #[test]
    fn a_polygon_cut_by_more_lines_than_it_has_room_for_keeps_its_shape() {
        let square: Polygon =
            [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|c| c * 9.0).into_iter().collect();
        let buffers = &mut Default::default();
        let mut clipper = Clipper::new(&square, buffers);
        for step in 0..3 * Polygon::CAPACITY {
            let outward = Vec2::from_angle(step as f32 * TAU * 0.382);
            clipper.keep(Affine::through(outward, 0.0, -outward));
        }
        assert_eq!(clipper.part().len(), Polygon::CAPACITY);
        assert!((clipper.part().area() / PI - 1.0).abs() < 0.03, "{}", clipper.part().area());
    }

    #[test]
    #[should_panic(expected = "Polygon::CAPACITY")]
    fn too_many_corners_are_refused() {
        let _: Polygon = std::iter::repeat_n(Vec2::ZERO, Polygon::CAPACITY + 1).collect();
    }
}

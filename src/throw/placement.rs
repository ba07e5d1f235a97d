//! Finding places for dice on the floor of the tray. Points are (x, z).

use std::f32::consts::PI;

use glam::{UVec2, Vec2, Vec3Swizzles};
use rand::seq::SliceRandom;

use super::TableDie;
use super::random::{self, RandomSource};
use crate::dice::{Kind, Pose, Tray};

/// Dice whose centres are this far apart cannot touch: the width of a d4's bounding sphere.
pub const SPACING: f32 = 1.65;
/// The distance between the points that are searched for clear floor.
const SEARCH_STEP: f32 = 0.3;
/// With less floor than this for each die, too many land on one another.
const FLOOR_PER_DIE: f32 = 3.5;

/// The rectangle of floor that dice land on.
#[derive(Clone, Copy, Debug)]
pub struct Zone {
    pub centre: Vec2,
    pub half: Vec2,
}

impl Zone {
    /// How many dice fit along it and across it, in any pose.
    pub fn grid(self) -> UVec2 {
        (self.half * 2.0 / SPACING).as_uvec2()
    }

    /// How many dice can be thrown onto it without crowding.
    pub fn capacity(self) -> usize {
        let by_area = 4.0 * self.half.max(Vec2::ZERO).element_product() / FLOOR_PER_DIE;
        (by_area as usize).min(self.grid().element_product() as usize)
    }
}

/// How far a grid of points is from the dice that stay put.
pub struct Clearance {
    zone: Zone,
    /// Each point, and the radius of the largest die that fits there.
    points: Vec<(Vec2, f32)>,
}

impl Clearance {
    pub fn new<'a>(zone: Zone, dice: impl IntoIterator<Item = &'a TableDie>) -> Self {
        let reach = zone.half - SPACING / 2.0;
        let steps = (reach * 2.0 / SEARCH_STEP).ceil().as_uvec2();
        let points = (0..=steps.y)
            .flat_map(|row| (0..=steps.x).map(move |column| Vec2::new(column as f32, row as f32)))
            .map(|cell| (zone.centre + reach * (2.0 * cell / steps.as_vec2() - 1.0), f32::MAX))
            .collect();
        let mut clearance = Self { zone, points };
        for die in dice {
            clearance.occupy(die.pose.position.xz(), die.kind.solid().circumradius);
        }
        clearance
    }

    pub fn occupy(&mut self, centre: Vec2, radius: f32) {
        for (point, room) in &mut self.points {
            let free = point.distance(centre) - radius;
            if free < *room {
                *room = free;
            }
        }
    }

    /// The nearest point with room for `radius`, away from the walls if that costs little.
    /// Where there is none, the point with the most room.
    pub fn nearest(&self, from: Vec2, radius: f32) -> Vec2 {
        let mut best = (f32::MAX, self.zone.centre);
        for &(point, room) in &self.points {
            let cost = if room >= radius {
                let to_wall = (self.zone.half - (point - self.zone.centre).abs()).min_element();
                point.distance_squared(from) + if to_wall < 1.0 { 1.0 } else { 0.0 }
            } else {
                1e4 - room
            };
            if cost < best.0 {
                best = (cost, point);
            }
        }
        best.1
    }
}

/// Places where no two bounding spheres meet: one in each of `count` cells of a grid, which is
/// loosened so that no rows show.
pub fn scatter(zone: Zone, count: usize, rng: &mut RandomSource) -> Vec<Vec2> {
    let (half, grid) = (zone.half, zone.grid());
    let pitch = half * 2.0 / grid.as_vec2();
    let mut points: Vec<Vec2> = (0..grid.x * grid.y)
        .map(|cell| Vec2::new((cell % grid.x) as f32, (cell / grid.x) as f32))
        .map(|cell| (cell + 0.5) * pitch - half)
        .collect();
    points.shuffle(rng);
    points.truncate(count);
    let reach = (half - SPACING / 2.0 - 0.15).max(Vec2::ZERO);
    for index in (0..12).flat_map(|_| 0..count) {
        let moved = points[index] + random::in_rectangle(rng, Vec2::splat(0.5));
        let moved = moved.clamp(-reach, reach);
        let is_clear = |other: usize| points[other].distance_squared(moved) >= SPACING * SPACING;
        if (0..count).all(|other| other == index || is_clear(other)) {
            points[index] = moved;
        }
    }
    points.into_iter().map(|point| zone.centre + point).collect()
}

/// The place of die `index` among `count` set out in centred rows, in reading order.
pub fn in_rows(tray: Tray, index: usize, count: usize) -> Vec2 {
    let rows = count.div_ceil((tray.half_width * 2.0 / 1.9) as usize);
    let columns = count.div_ceil(rows);
    let (row, column) = (index / columns, index % columns);
    let in_row = columns.min(count - row * columns);
    let centred = |at: usize, of: usize| at as f32 - (of - 1) as f32 / 2.0;
    let row_pitch = (tray.half_depth * 2.0 / rows as f32).min(1.8);
    Vec2::new(centred(column, in_row) * 1.8, centred(row, rows) * row_pitch)
}

/// A die at `place` that shows `value`, with the numeral upright in the default view.
pub fn presented(kind: Kind, value: i32, place: Vec2) -> Pose {
    let face = kind.values().iter().position(|&printed| printed == value).unwrap_or(0);
    let top = kind.resting(face, 0.0, 0.0, 0.0).rotation * kind.shape().upwards(face);
    kind.resting(face, place.x, place.y, PI - top.x.atan2(top.z))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Shape;

    #[test]
    fn a_cell_holds_any_die() {
        assert!(Shape::ALL.iter().all(|shape| shape.solid().circumradius * 2.0 < SPACING));
    }

    #[test]
    fn rows_stay_inside_the_tray_and_apart() {
        for count in 1..=Tray::CAPACITY {
            let tray = Tray::for_count(count);
            for index in 0..count {
                let place = in_rows(tray, index, count);
                let reach = place.abs() + SPACING / 2.0;
                assert!(reach.x <= tray.half_width && reach.y <= tray.half_depth);
                assert!(
                    (0..index).all(|other| in_rows(tray, other, count).distance(place) > SPACING)
                );
            }
        }
    }

    #[test]
    fn a_presented_die_points_its_first_corner_away_from_the_player() {
        for kind in [Kind::D4, Kind::D8, Kind::D10, Kind::D12, Kind::D20] {
            let pose = presented(kind, 3, Vec2::ZERO);
            let reading = kind.read(pose.rotation);
            let face = &kind.solid().faces[reading.face];
            let top = pose.rotation * (kind.solid().vertices[face.corners[0]] - face.centre);
            assert_eq!(reading.value, 3);
            assert!(top.normalize().z < -0.999, "{kind:?}");
        }
    }
}

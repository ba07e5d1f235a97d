//! What is printed on each face. Numerals, badges and totals all come from this one table.

use std::sync::OnceLock;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Shape, Solid};

/// A kind of physical die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    D2,
    D3,
    D4,
    D6,
    D8,
    D10,
    D12,
    D20,
    #[serde(rename = "dF")]
    Fate,
    /// The 00 to 90 die of a percentile pair.
    Tens,
    /// The 0 to 9 die of a percentile pair.
    Units,
}

/// Where a die is. `rotation` turns the numbered solid into the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
}

/// What a die shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// The face that counts: the top one, or the one that a d4 lies on.
    pub face: usize,
    pub value: i32,
    /// How far that face is from level.
    pub tilt_degrees: f32,
}

impl Kind {
    pub const ALL: [Self; 11] = [
        Self::D2,
        Self::D3,
        Self::D4,
        Self::D6,
        Self::D8,
        Self::D10,
        Self::D12,
        Self::D20,
        Self::Fate,
        Self::Tens,
        Self::Units,
    ];

    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        ["d2", "d3", "d4", "d6", "d8", "d10", "d12", "d20", "dF", "tens", "units"][self as usize]
    }

    pub fn shape(self) -> Shape {
        match self {
            Self::D4 => Shape::Tetrahedron,
            Self::D2 | Self::D3 | Self::D6 | Self::Fate => Shape::Cube,
            Self::D8 => Shape::Octahedron,
            Self::D10 | Self::Tens | Self::Units => Shape::Trapezohedron,
            Self::D12 => Shape::Dodecahedron,
            Self::D20 => Shape::Icosahedron,
        }
    }

    pub fn solid(self) -> &'static Solid {
        self.shape().solid()
    }

    /// The value of each face, in the order of [`Solid::faces`].
    pub fn values(self) -> &'static [i32] {
        static VALUES: [OnceLock<Vec<i32>>; 11] = [const { OnceLock::new() }; 11];
        VALUES[self as usize].get_or_init(|| {
            let value = |rank: i32| match self {
                Self::D2 => rank / 3 + 1,
                Self::D3 => rank / 2 + 1,
                Self::Fate => rank / 2 - 1,
                Self::D10 if rank == 0 => 10,
                Self::D10 | Self::Units => rank,
                Self::Tens => rank * 10,
                _ => rank + 1,
            };
            ranks(self.shape()).into_iter().map(value).collect()
        })
    }

    /// What a face of this value has printed on it. A d10's 10 is printed 0; a blank is empty.
    pub fn numeral(self, value: i32) -> String {
        match (self, value) {
            (Self::D10, 10) => "0".into(),
            (Self::Fate, 0) => String::new(),
            _ => self.badge(value),
        }
    }

    /// What the badge of a die showing this value says.
    pub fn badge(self, value: i32) -> String {
        match (self, value) {
            (Self::Tens, 0) => "00".into(),
            (Self::Fate, 1) => "+".into(),
            (Self::Fate, -1) => "\u{2212}".into(),
            _ => value.to_string(),
        }
    }

    /// Whether the numeral carries a mark, because upside down it is another one on this die.
    pub fn is_marked(self, value: i32) -> bool {
        matches!(value, 6 | 9) && self.values().contains(&9)
    }

    /// The way that the face that counts points.
    pub fn counting_direction(self) -> Vec3 {
        if self == Self::D4 { Vec3::NEG_Y } else { Vec3::Y }
    }

    /// Reads a die from its face normals.
    pub fn read(self, rotation: Quat) -> Reading {
        let direction = rotation.inverse() * self.counting_direction();
        let face = self.solid().face_towards(direction);
        let normal = self.solid().faces[face].normal;
        let tilt = normal.cross(direction).length().atan2(normal.dot(direction));
        Reading { face, value: self.values()[face], tilt_degrees: tilt.to_degrees() }
    }

    /// The pose at rest at (`x`, `z`) in which `face` counts, turned `yaw` radians about the vertical.
    pub fn resting(self, face: usize, x: f32, z: f32, yaw: f32) -> Pose {
        let solid = self.solid();
        let level = Quat::from_rotation_arc(solid.faces[face].normal, self.counting_direction());
        Pose {
            position: Vec3::new(x, solid.inradius, z),
            rotation: (Quat::from_rotation_y(yaw) * level).normalize(),
        }
    }
}

/// Numbers the faces from 0 so that opposite faces have a constant sum.
///
/// One face of each opposite pair takes the next rank listed, which mixes high and low on every
/// side. On the trapezohedron those faces share a pole, so the odd numbers meet there.
fn ranks(shape: Shape) -> Vec<i32> {
    let leading: &[i32] = match shape {
        Shape::Tetrahedron => return vec![0, 1, 2, 3],
        Shape::Cube => &[0, 1, 2],
        Shape::Octahedron => &[0, 5, 3, 6],
        Shape::Trapezohedron => &[1, 7, 3, 5, 9],
        Shape::Dodecahedron => &[0, 9, 7, 3, 10, 5],
        Shape::Icosahedron => &[19, 3, 8, 12, 1, 14, 6, 17, 10, 4],
    };
    let solid = shape.solid();
    let count = solid.faces.len();
    let mut ranks: Vec<i32> = vec![-1; count];
    let mut next = leading.iter();
    for face in (0..count).step_by(2).chain((1..count).step_by(2)) {
        if ranks[face] < 0
            && let Some(&rank) = next.next()
        {
            ranks[face] = rank;
            ranks[solid.face_towards(-solid.faces[face].normal)] = count as i32 - 1 - rank;
        }
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(kind: Kind) -> Vec<i32> {
        let mut values = kind.values().to_vec();
        values.sort();
        values
    }

    #[test]
    fn every_value_is_printed_equally_often() {
        for kind in [Kind::D4, Kind::D6, Kind::D8, Kind::D10, Kind::D12, Kind::D20] {
            assert_eq!(sorted(kind), (1..=kind.values().len() as i32).collect::<Vec<_>>());
        }
        assert_eq!(sorted(Kind::D2), [1, 1, 1, 2, 2, 2]);
        assert_eq!(sorted(Kind::D3), [1, 1, 2, 2, 3, 3]);
        assert_eq!(sorted(Kind::Fate), [-1, -1, 0, 0, 1, 1]);
        assert_eq!(sorted(Kind::Units), (0..10).collect::<Vec<_>>());
        assert_eq!(sorted(Kind::Tens), (0..100).step_by(10).collect::<Vec<_>>());
    }

    #[test]
    fn opposite_faces_have_the_traditional_sum() {
        let sums = [(Kind::D6, 7), (Kind::D8, 9), (Kind::D10, 9), (Kind::D12, 13), (Kind::D20, 21)];
        for (kind, sum) in sums {
            let printed = |face: usize| kind.numeral(kind.values()[face]).parse::<i32>().unwrap();
            for (index, face) in kind.solid().faces.iter().enumerate() {
                assert_eq!(printed(index) + printed(kind.solid().face_towards(-face.normal)), sum);
            }
        }
    }

    #[test]
    fn a_d10s_odd_faces_meet_at_one_pole() {
        for (face, value) in Kind::D10.solid().faces.iter().zip(Kind::D10.values()) {
            assert_eq!(face.corners[0] == 0, value % 2 == 1);
        }
    }

    #[test]
    fn six_and_nine_are_marked_only_where_both_occur() {
        assert!(Kind::D10.is_marked(6) && Kind::D20.is_marked(9) && Kind::Units.is_marked(9));
        assert!(!Kind::D8.is_marked(6) && !Kind::D20.is_marked(16));
    }

    #[test]
    fn a_resting_die_reads_its_face_and_touches_the_table() {
        for kind in Kind::ALL {
            for face in 0..kind.values().len() {
                let pose = kind.resting(face, 1.0, 2.0, 0.7);
                let reading = kind.read(pose.rotation);
                assert_eq!(reading.face, face);
                assert!(reading.tilt_degrees < 0.05);
                let heights = kind.solid().vertices.iter().map(|&v| (pose.rotation * v).y);
                assert!((heights.fold(0.0, f32::min) + pose.position.y).abs() < 1e-3);
                let tipped = kind.read(Quat::from_rotation_x(0.1) * pose.rotation);
                assert!((tipped.tilt_degrees - 5.73).abs() < 0.05);
            }
        }
    }
}

//! What follows from a die's row of the catalogue: its values, its numerals, and how it is read.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use glam::{Quat, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::catalogue::{Faces, Kind};
use super::{Hue, Shape, Solid};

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
    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn shape(self) -> Shape {
        self.row().shape
    }

    pub fn solid(self) -> &'static Solid {
        self.shape().solid()
    }

    /// The value of each numbered face, in the order of [`Solid::faces`].
    pub fn values(self) -> &'static [i32] {
        static VALUES: [OnceLock<Vec<i32>>; Kind::COUNT] = [const { OnceLock::new() }; Kind::COUNT];
        VALUES[self as usize].get_or_init(|| {
            let different: Vec<i32> = match self.row().faces {
                Faces::Numbered(highest) => (1..=highest).collect(),
                Faces::Listed(faces) => faces.iter().map(|&(value, _)| value).collect(),
            };
            let ranks = self.shape().ranks();
            let is_fair = ranks.len().is_multiple_of(different.len());
            assert!(is_fair, "the values of the {} do not divide its faces", self.name());
            let repeats = ranks.len() / different.len();
            ranks.into_iter().map(|rank| different[rank / repeats]).collect()
        })
    }

    /// Each value once, in rising order. All are equally likely.
    pub(crate) fn distinct_values(self) -> Vec<i32> {
        BTreeSet::from_iter(self.values().iter().copied()).into_iter().collect()
    }

    /// The smallest die that counts from 1 to `size` or further.
    pub(crate) fn reaching(size: i32) -> Option<Self> {
        let reaches = |kind: &Self| *kind.range().start() == 1 && *kind.range().end() >= size;
        Self::ALL.into_iter().filter(reaches).min_by_key(|kind| *kind.range().end())
    }

    /// From its lowest value to its highest.
    pub(crate) fn range(self) -> RangeInclusive<i32> {
        match self.row().faces {
            Faces::Numbered(highest) => 1..=highest,
            Faces::Listed(faces) => {
                let values = || faces.iter().map(|&(value, _)| value);
                values().fold(i32::MAX, i32::min)..=values().fold(i32::MIN, i32::max)
            }
        }
    }

    /// What a face of this value has printed on it. A d10's 10 is printed 0; a blank is empty.
    pub fn numeral(self, value: i32) -> String {
        let listed = match self.row().faces {
            Faces::Numbered(_) => None,
            Faces::Listed(faces) => faces.iter().find(|&&(listed, _)| listed == value),
        };
        listed.map_or_else(|| value.to_string(), |&(_, text)| text.into())
    }

    /// What the badge of a die showing this value says: its numeral, unless that leaves out digits
    /// of the value, as a d10's 0 and a blank do.
    pub fn badge(self, value: i32) -> String {
        let (numeral, number) = (self.numeral(value), value.to_string());
        if number.ends_with(&numeral) { number } else { numeral }
    }

    /// Whether the numeral is underlined, because upside down it reads as another.
    pub fn is_marked(self, value: i32) -> bool {
        matches!(&*self.numeral(value), "6" | "9")
    }

    /// The way that the face that counts points.
    pub fn counting_direction(self) -> Vec3 {
        if self.shape().is_read_underneath() { Vec3::NEG_Y } else { Vec3::Y }
    }

    /// Reads a die from its face normals.
    pub fn read(self, rotation: Quat) -> Reading {
        let direction = rotation.inverse() * self.counting_direction();
        let face = self.solid().face_towards(direction);
        let normal = self.solid().faces[face].normal;
        let tilt = normal.cross(direction).length().atan2(normal.dot(direction));
        Reading { face, value: self.values()[face], tilt_degrees: tilt.to_degrees() }
    }

    /// The pose at rest at (`x`, `z`) in which `face` counts, turned `yaw` radians about the
    /// vertical.
    pub fn resting(self, face: usize, x: f32, z: f32, yaw: f32) -> Pose {
        let solid = self.solid();
        let level = Quat::from_rotation_arc(solid.faces[face].normal, self.counting_direction());
        Pose {
            position: Vec3::new(x, solid.inradius, z),
            rotation: (Quat::from_rotation_y(yaw) * level).normalize(),
        }
    }
}

impl Hue {
    /// The colour that a kind of die has unless the roll needs to tell it apart.
    pub fn of(kind: Kind) -> Self {
        kind.row().hue
    }
}

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Kind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let named = Self::ALL.into_iter().find(|kind| kind.name() == name);
        named.ok_or_else(|| de::Error::custom(format_args!("there is no die {name:?}")))
    }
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
    fn every_kind_has_a_name_of_its_own() {
        for kind in Kind::ALL {
            assert_eq!(serde_json::from_value::<Kind>(kind.name().into()).unwrap(), kind);
        }
    }

    #[test]
    fn opposite_faces_have_the_traditional_sum() {
        let sum = |kind: Kind| match kind.row().faces {
            Faces::Numbered(highest) if !kind.shape().is_read_underneath() => {
                Some((kind, highest + 1))
            }
            _ => None,
        };
        for (kind, sum) in Kind::ALL.into_iter().filter_map(sum).chain([(Kind::D10, 9)]) {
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
    fn six_and_nine_are_marked_on_every_die() {
        assert!(Kind::D10.is_marked(6) && Kind::D20.is_marked(9) && Kind::Units.is_marked(9));
        assert!(Kind::D6.is_marked(6) && Kind::D8.is_marked(6) && !Kind::D20.is_marked(16));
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
